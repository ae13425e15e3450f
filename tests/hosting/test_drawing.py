import asyncio
import os
import time
from contextlib import closing
from functools import partial

import psutil
import pytest

from bot.service.workers import drawing
from bot.service.workers.drawing import DrawingError, DrawingPool


async def test_a_job_that_fails_hangs_or_kills_the_worker_spoils_no_later_picture(monkeypatch):
    with closing(DrawingPool(in_process=True)) as pool:
        await pool.ready()
        jobs = [partial(bytes, 1), partial(bytes, -1), partial(bytes, 2)]
        first, failed, last = await asyncio.gather(*map(pool.draw, jobs), return_exceptions=True)
        assert (first, last) == (b"\0", b"\0\0")
        assert "negative count" in str(failed)
        with pytest.raises(DrawingError, match=r"pickle|local object"):
            await pool.draw(lambda: b"")
        assert pool.replacements == 0

        monkeypatch.setattr(pool, "_workload", drawing.BOARDS._replace(seconds=0.1))
        assert await pool.draw(partial(time.sleep, 60)) is None
        monkeypatch.setattr(pool, "_workload", drawing.BOARDS._replace(seconds=60))
        assert await pool.draw(partial(bytes, 3)) == b"\0\0\0"
        assert pool.replacements == 1

        assert await pool.draw(partial(os._exit, 1)) is None
        assert await pool.draw(os.getpid) not in {None, os.getpid()}


async def test_the_replay_worker_is_replaced_when_it_dies_and_stops_when_idle():
    briefly_kept = drawing.REPLAYS._replace(idle_seconds=0.05)
    with closing(DrawingPool(in_process=True, workload=briefly_kept)) as worker:
        assert await worker.draw(partial(os._exit, 1)) is None
        first, second = await asyncio.gather(worker.draw(os.getpid), worker.draw(os.getpid))
        assert first == second != os.getpid()
        async with asyncio.timeout(10):
            while psutil.pid_exists(first):  # noqa: ASYNC110
                await asyncio.sleep(0.02)


async def test_where_no_process_can_be_made_a_thread_draws(monkeypatch, caplog):
    def refuse(*_):
        raise OSError("no semaphores here")

    monkeypatch.setattr(drawing, "ProcessPoolExecutor", refuse)
    with closing(DrawingPool(in_process=True)) as pool:
        assert await pool.draw(os.getpid) == os.getpid()
    assert "no semaphores here" in caplog.text
