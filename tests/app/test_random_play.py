"""Three players type and tap at random, across midnights. Nothing may break, and nothing leak."""

import asyncio
import random
from dataclasses import fields, is_dataclass
from functools import partial
from itertools import count

import pytest

from bot.service import dealing
from bot.service.contests import challenges, races
from bot.views.reply import Role
from freecell import solver
from freecell.position import Position
from tests.app.conftest import taps_of
from tests.databases import rows
from tests.lines import commands

STEPS = 400
DEALS = "SELECT g.id, deal FROM games g JOIN attempts a ON a.id = g.attempt"
# Late positions of different games can be alike.
MOST_HOME = 26
TYPED = """
    new, new 1, new halfcell, new 5 2 cells, new forecell 1, new easy, play, board, restart,
    resign, resume, switch daily, switch race, switch challenge, switch practice, switch past,
    switch freecell, undo, undo all, redo, hint, check, rescue, home, m 3, m 1 c, m 1 2, steps 3 c,
    limit, share, thread, export, export moves, import #1 3a, daily, daily halfcell,
    daily yesterday, leaderboard, leaderboard week, stats, stats <@2>, race, race halfcell,
    race join, race start, race start, race leave, challenge, challenge <@1>, challenge play,
    challenge play, challenge decline, challenge list, tutorial, help, settings, settings text on,
    settings text off, settings private on, settings private off, autoplay off, autoplay eager,
    review try, forget, forget confirm
"""
LINES = [line.strip() for line in TYPED.split(",")]
# Chance alone seldom gets a race started, so every hundredth step opens with these.
OPENINGS = [
    (0, "race"),
    (1, "race join"),
    (1, "race start"),
    (2, "daily"),
    (0, "challenge"),
    (2, "challenge play"),
]


def positions_in(value):
    if isinstance(value, Position):
        yield value
    elif isinstance(value, partial):
        yield from positions_in([*value.args, *value.keywords.values()])
    elif isinstance(value, list | tuple):
        for each in value:
            yield from positions_in(each)
    elif is_dataclass(value):
        yield from positions_in([getattr(value, field.name) for field in fields(value)])


def all_text(reply):
    picture = reply.picture and (reply.picture.name, reply.picture.alt, reply.picture.draw)
    return repr((reply.text_with_picture_in_words(), reply.buttons, reply.document, picture))


def next_line(chance, seat):
    """Sometimes sound moves, so that games get somewhere and are won."""
    game = seat.last and seat.last.game
    if game and game.playing and chance.random() < 0.2:
        line = solver.solve(game.position, game.autoplay, quick=True).moves
        moves = commands(game.position, line[: chance.choice([3, None])], game.autoplay)
        return ", ".join(moves) or "resign"
    return chance.choice(LINES)


async def act(chance, seat, shown):
    """Tap a button on any recent message, or type something, now and then in a DM."""
    caller = seat.caller if chance.random() > 0.1 else seat.elsewhere(server=None, channel=9).caller
    taps = [tap for reply in shown[-chance.choice([2, 20]) :] for tap in taps_of(reply).values()]
    # An animation takes a second to draw.
    taps = [tap for tap in taps if not tap.command.endswith(("replay", "best"))]
    if taps and chance.random() < 0.35:
        seat.last = await seat.app.tap(caller, chance.choice(taps))
    else:
        seat.last = await seat.app.command(caller, next_line(chance, seat))
    return seat.last


@pytest.mark.parametrize("seed", [1])
async def test_nothing_breaks_or_leaks(app, seat, clock, saves, caplog, monkeypatch, seed):
    chance, numbers = random.Random(seed), count(1_000_000_001)
    monkeypatch.setattr(dealing, "random_numbers", lambda last: numbers)
    seats = [seat(locale, locale=locale, may_start_threads=True) for locale in ("en", "de", "es")]
    shown, game_with, kinds = [], {}, set()
    for step in range(STEPS):
        clock.advance(seconds=chance.choices([5, 600, 50_000], [96, 2, 2])[0])
        await races.close_overdue(app.resources)
        await challenges.close_overdue(app.resources)
        openings = [] if step % 100 else OPENINGS
        replies = [await app.command(seats[who].caller, text) for who, text in openings]
        acting = chance.sample(seats, chance.choice([1, 1, 1, 2]))
        replies += await asyncio.gather(*(act(chance, each, shown) for each in acting))
        assert not [record for record in caplog.records if record.levelname == "ERROR"]
        shown += replies
        hidden = dict(rows(saves, f"{DEALS} WHERE closes_at > {clock.now}"))
        for reply in replies:
            game = reply.game
            if game and game.open and game.position.cards_home < MOST_HOME:
                game_with[game.position.columns] = game.id
                kinds.add(game.origin.kind)
            assert not [deal for deal in hidden.values() if deal and str(deal) in all_text(reply)]
            if not reply.secret:
                drawn = positions_in(reply.picture and reply.picture.draw)
                assert hidden.keys().isdisjoint(game_with.get(each.columns) for each in drawn)
                assert not (reply.role is Role.BOARD and reply.table is None and game.open)
    assert kinds >= {"daily", "race", "challenge"}
