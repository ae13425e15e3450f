"""Registering the commands, and what may stand in the way of a start."""

import asyncio
import copy
import socket
from pathlib import Path
from unittest.mock import AsyncMock

import pytest
from discord import SessionStartLimits

from bot.chat import client
from bot.chat.startup import registration
from bot.chat.startup.login import UnreachableError
from bot.config import Settings, SetupError
from bot.hosting import launch
from tests.hosting.conftest import serving
from tests.loopback import Portal
from tests.loopback.process import BotProcess
from tests.web.driving import free_port


def overwrites(discord):
    return sum(line.startswith("PUT /applications") for line in discord.requests)


@pytest.mark.parametrize(
    ("installs", "contexts", "links"),
    [
        ({0}, {0, 1}, ["Invite"]),
        ({0, 1}, {0, 1, 2}, ["Invite", "Add"]),
        ({1}, {0, 1, 2}, ["Add"]),
    ],
)
async def test_only_what_the_application_supports_is_registered(
    discord, capsys, installs, contexts, links
):
    discord.portal = Portal(install_types=installs)
    async with serving(discord):
        await discord.ready()
    assert set(discord.commands["new"]["integration_types"]) == installs
    assert set(discord.commands["new"]["contexts"]) == contexts
    assert ("server" in discord.commands) == (0 in installs)
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == links
    assert not discord.refused


async def test_commands_are_registered_only_when_changed_and_an_entry_point_stays(discord):
    discord.enable_activities()
    entry_point = discord.commands["launch"]

    async def overwrites_at_a_start():
        before = overwrites(discord)
        async with serving(discord):
            return overwrites(discord) - before

    assert await overwrites_at_a_start() == 1
    assert await overwrites_at_a_start() == 0
    german = discord.commands["new"]["description_localizations"].pop("de")
    assert await overwrites_at_a_start() == 1
    assert discord.commands["new"]["description_localizations"]["de"] == german
    assert discord.commands["launch"] | {"version": ""} == entry_point | {"version": ""}
    assert not discord.refused


OPTION = {"type": 4, "name": "cells", "description": "Cells", "required": False, "min_value": 0}
COMMAND = {"type": 1, "name": "limit", "description": "Limit", "contexts": [0, 1], "nsfw": False}


@pytest.mark.parametrize(
    ("command", "option", "same"),
    [
        ({"id": "1", "version": "2", "name_localizations": None, "nsfw": None}, {}, True),
        ({"contexts": [1, 0], "default_member_permissions": "32"}, {"required": None}, True),
        ({"default_member_permissions": "0"}, {}, False),
        ({"contexts": [0]}, {}, False),
        ({"name": "limits"}, {}, False),
        ({}, {"min_value": None}, False),
        ({}, {"required": True}, False),
        ({}, {"choices": [{"name": "none", "value": 0}]}, False),
    ],
)
def test_discords_spelling_of_a_command_is_no_change(command, option, same):
    ours = COMMAND | {"default_member_permissions": 32, "options": [OPTION]}
    theirs = copy.deepcopy(ours) | command | {"options": [OPTION | option]}
    assert registration.same_commands([ours], [theirs]) is same


@pytest.mark.parametrize(
    "trouble",
    [{"status": 400, "code": 50035}, {"status": 503}, {"status": 429, "retry_after": 1}],
    ids=lambda trouble: str(trouble["status"]),
)
async def test_play_starts_while_registering_fails_and_it_is_tried_again(
    discord, monkeypatch, trouble
):
    monkeypatch.setattr(registration, "FIRST_RETRY_SECONDS", 0.05)
    monkeypatch.setattr(client, "_REGISTER_SECONDS", 0.05)
    fault = discord.inject("PUT", "/commands", times=None, **trouble)
    async with serving(discord):
        ann = discord.add_player()
        assert (await ann.say(ann.dm, "new 1")).attachments
        await discord.until(lambda: fault.hits)
        assert not discord.commands
        discord.rest.faults.clear()
        await discord.ready()
        assert (await ann.slash(ann.dm, "board")).attachments


async def test_only_the_process_with_shard_0_registers(discord):
    discord.shards = 2
    async with serving(discord, shard_count=2, shard_ids=[1]):
        assert not any("/commands" in line for line in discord.requests)


async def test_a_portal_setting_that_breaks_play_is_logged_at_the_start(discord, caplog):
    discord.portal.requires_code_grant = True
    async with serving(discord):
        (error,) = (record for record in caplog.records if record.levelname == "ERROR")
        assert "Code Grant" in error.message


@pytest.mark.parametrize(
    ("status", "advice"), [(503, "Discord is having trouble"), (403, "turned this machine away")]
)
async def test_a_failed_login_names_its_cause(discord, status, advice):
    discord.inject("GET", "/users/@me", status=status, times=None)
    with pytest.raises(UnreachableError, match=advice):
        await launch.serve(Settings())


async def test_shards_that_the_gateway_refuses_are_a_setting_to_mend(discord, monkeypatch):
    monkeypatch.setattr(discord.gateway, "_identify", lambda *_: 4011)
    with pytest.raises(SetupError, match="FREECELL_SHARD_COUNT"):
        await launch.serve(Settings())


async def test_a_database_server_that_is_down_is_worth_another_start(discord, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"postgres://ann:hunter2@127.0.0.1:{closed.getsockname()[1]}/saves"
        bot = BotProcess(discord, tmp_path / "unused.db", FREECELL_DB=address)
        assert await bot.run() == 1
    assert "postgresql://ann@127.0.0.1" in bot.output
    assert not any(word in bot.output for word in ("hunter2", "Traceback"))


async def test_a_start_waits_when_few_logins_are_left(discord, monkeypatch, caplog):
    few = SessionStartLimits(total=1000, remaining=5, reset_after=3_600_000, max_concurrency=1)
    fetch = AsyncMock(return_value=few)
    monkeypatch.setattr(client.FreeCellClient, "fetch_session_start_limits", fetch)
    async with serving(discord, connects=False):
        await discord.until(lambda: "Waiting 3600 s to connect" in caplog.text)
        await asyncio.sleep(0.2)
    assert not discord.gateway.counts["identify"]


@pytest.mark.parametrize("shards", [1, 7])
def test_a_restart_loop_cannot_use_up_the_days_logins(shards):
    remaining, seconds_left, pauses = 1000, 86_400, []
    while seconds_left > 0:
        limits = SessionStartLimits(
            total=1000, remaining=remaining, reset_after=seconds_left * 1000, max_concurrency=1
        )
        pauses.append(launch.login_pause(limits, shards=shards))
        seconds_left -= pauses[-1] + 1
        remaining -= shards
    assert remaining > 0
    assert not any(pauses[: 500 // shards])
    assert max(pauses) < 200 * shards


async def test_an_unverified_activity_is_launched_only_for_those_who_can_open_it(
    discord, tmp_path, monkeypatch
):
    developer, member = discord.add_player("developer"), discord.add_player("member")
    small, large = (discord.add_channel(discord.add_guild(member_count=n)) for n in (24, 25))
    without_bot = discord.add_channel(discord.add_guild(has_bot=False, member_count=25))
    discord.portal.team, discord.activities.verified = [developer.user], False
    discord.enable_activities()
    (tmp_path / "output").mkdir()
    (tmp_path / "output/index.mjs").touch()
    monkeypatch.setenv("DISCORD_CLIENT_SECRET", discord.activities.client_secret)
    address = f"http://127.0.0.1:{free_port()}/"
    async with serving(discord, web_url=address, activity_sdk=tmp_path):
        await discord.until(lambda: "web" in discord.commands)
        for place in (small, developer.dm):
            assert await developer.slash(place, "web") in discord.activities.instances
        for who, place in ((member, small), (developer, large), (developer, without_bot)):
            assert address in (await who.slash(place, "web")).text
    assert not discord.violations


async def test_a_container_refuses_saves_that_are_on_no_volume(discord):
    bot = BotProcess(discord, Path("/no-volume/saves.db"), FREECELL_IN_CONTAINER="1")
    assert await bot.run() == 2
    assert "-v freecell:/no-volume" in bot.output
    assert not discord.requests
    Settings(in_container=True, db="/dev/shm/saves.db").require_lasting_saves()
