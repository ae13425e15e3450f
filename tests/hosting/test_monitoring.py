"""The health check and the metrics, over their real port."""

import asyncio
import os
import socket
import sqlite3
from contextlib import closing

import aiohttp
import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot.config import Settings, SetupError
from bot.hosting import launch, monitoring
from tests.hosting.conftest import serving


class Monitor:
    def __init__(self, session):
        self._session = session
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]

    async def problems(self):
        async with self._session.get(f"http://127.0.0.1:{self.port}/health") as response:
            answer = await response.json()
        assert (response.status, answer["ok"]) == (503 if answer["problems"] else 200, response.ok)
        return answer["problems"]

    async def until(self, **problems):
        async with asyncio.timeout(30):
            while await self.problems() != problems:  # noqa: ASYNC110
                await asyncio.sleep(0.05)

    async def metrics(self):
        """Values by name and labels, as in `figures["freecell_shard_up", "0"]`."""
        async with self._session.get(f"http://127.0.0.1:{self.port}/metrics") as response:
            families = text_string_to_metric_families(await response.text())
        return {
            (sample.name, *sample.labels.values()) if sample.labels else sample.name: sample.value
            for family in families
            for sample in family.samples
        }


@pytest.fixture
async def monitor(monkeypatch):
    monkeypatch.setattr(monitoring, "_FRESH_SECONDS", 0)
    async with aiohttp.ClientSession() as session:
        yield Monitor(session)


def listening():
    connections = psutil.Process(os.getpid()).net_connections()
    return {tuple(each.laddr) for each in connections if each.status == psutil.CONN_LISTEN}


async def test_the_port_is_off_by_default_and_on_loopback_when_on(discord, monitor):
    before = listening()
    async with serving(discord):
        assert listening() == before
    async with serving(discord, health_port=monitor.port):
        assert listening() - before == {("127.0.0.1", monitor.port)}
        with pytest.raises(SetupError, match=r"in use.*FREECELL_HEALTH_PORT"):
            await launch.serve(Settings(health_port=monitor.port))


async def test_health_fails_while_starting_disconnected_and_stopping(discord, monitor):
    proceed = asyncio.Event()
    login = discord.inject("GET", "/users/@me", hook=lambda _: proceed.wait())
    async with serving(discord, connects=False, health_port=monitor.port) as bot:
        await discord.until(lambda: login.hits)
        assert await monitor.problems() == {"bot": "starting"}
        proceed.set()
        await monitor.until()

        resume, discord.gateway._resume = discord.gateway._resume, lambda *_: None
        discord.gateway.drop()
        await monitor.until(gateway="shards not connected: 0")
        figures = await monitor.metrics()
        assert figures["freecell_shard_up", "0"] == figures["freecell_healthy"] == 0
        discord.gateway._resume = resume
        await discord.until(lambda: discord.gateway.counts["heartbeat"] > 1)
        discord.gateway.drop()
        await monitor.until()

        proceed.clear()
        ann = discord.add_player()
        sending = discord.inject("POST", "/messages", hook=lambda _: proceed.wait())
        answer = ann.say(ann.dm, "new 1")
        await discord.until(lambda: sending.hits)
        bot.cancel()
        await monitor.until(bot="stopping")
        proceed.set()
        assert (await answer).attachments


async def test_health_fails_while_sqlite_is_locked(discord, saves, monitor):
    async with serving(discord, health_port=monitor.port):
        await monitor.until()
        with closing(sqlite3.connect(saves)) as other:
            other.execute("BEGIN IMMEDIATE")
            figures = await monitor.metrics()
        assert figures["freecell_database_up"] == figures["freecell_healthy"] == 0
        await monitor.until()


@pytest.mark.engines("postgresql")
async def test_health_fails_while_postgresql_hangs(discord, postgres, monitor, monkeypatch):
    monkeypatch.setattr(monitoring, "DATABASE_SECONDS", 1)
    async with serving(discord, health_port=monitor.port):
        await monitor.until()
        with postgres.frozen():
            assert await monitor.problems() == {"database": "no answer in 1 s"}
        await monitor.until()


async def test_metrics_count_commands_and_429s_and_health_fails_while_blocked(
    discord, monitor, monkeypatch
):
    monkeypatch.setattr(launch, "_FINISH_SECONDS", 0)
    async with serving(discord, health_port=monitor.port):
        ann = discord.add_player()
        await ann.slash(ann.dm, "new", deal=1)
        await ann.slash(ann.dm, "move", move="3 c1")
        await ann.slash(ann.dm, "move", move="c4 1")
        discord.inject("POST", "/messages", status=429)
        await ann.say(ann.dm, "a word that must not become a label")
        figures = await monitor.metrics()
        assert figures["freecell_commands_total", "move", "ok"] == 1
        assert figures["freecell_commands_total", "move", "refused"] == 1
        assert figures["freecell_command_seconds_count", "move"] == 2
        assert figures["freecell_answer_seconds_count"] == 3
        assert figures["freecell_answer_seconds_sum"] > 0
        assert figures["freecell_rate_limited_total", "route"] == 1
        assert figures["freecell_invalid_requests_total"] == 1
        assert figures["freecell_healthy"] == figures["freecell_shard_up", "0"] == 1
        assert "word" not in str(figures)

        discord.limits.block(60, "global")
        ann.say(ann.dm, "board")
        await discord.until(lambda: any(each.status == 429 for each in discord.refused))
        await monitor.until(sending="blocked by a rate limit")
        figures = await monitor.metrics()
        assert 10 < figures["freecell_sending_blocked_seconds"] <= 61
        assert figures["freecell_queue_depth", "messages"] == 1
