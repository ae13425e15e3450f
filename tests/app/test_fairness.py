"""The order of searches, without timing them."""

import asyncio
import threading
from functools import partial

from bot.service.workers.queues import Workers
from freecell import solver


async def test_one_players_queue_of_searches_holds_up_nobody(app, ann):
    release = threading.Event()
    pool = app.resources.solver_pool
    queue = [asyncio.create_task(pool.run(999, release.wait)) for _ in range(11)]
    try:
        await ann.say("new halfcell")
        assert (await ann.say("hint")).facts["hint"]["command"]
    finally:
        release.set()
        await asyncio.gather(*queue)


async def test_players_who_fill_every_thread_are_served_in_turn():
    workers, order = Workers("test", threads=1, most_each=9, most_in_all=99), []
    await asyncio.gather(*(workers.run(who, partial(order.append, who)) for who in (1, 1, 1, 2, 2)))
    workers.close()
    assert order == [1, 2, 1, 2, 1]


async def test_a_search_that_is_running_or_has_failed_is_not_repeated(ann, bob, monkeypatch):
    asked = []

    def gives_up(position, mode, **options):
        asked.append(position)
        return solver.Solution(solver.Verdict.UNKNOWN)

    monkeypatch.setattr(solver, "solve", gives_up)
    await asyncio.gather(ann.say("new forecell 136"), bob.say("new forecell 136"))
    for text in ("hint", "check", "hint"):
        assert (await ann.say(text)).facts["hint"]["verdict"] == "unknown"
    assert len(asked) == 1
