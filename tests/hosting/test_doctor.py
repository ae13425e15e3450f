import asyncio
import ssl
import subprocess

import pytest

from bot.hosting.doctor import examine
from data.engines import open_database
from tests import extras
from tests.databases import setting
from tests.loopback import Permission, Portal
from tests.loopback.process import BotProcess
from tests.postgres import PASSWORD

TRIAL = {"channel", "board", "edit", "replay", "delete"}


async def findings(channel=None):
    return [finding async for finding in examine(channel)]


@pytest.mark.parametrize(
    ("portal", "state", "subject", "named"),
    [
        (Portal(interactions_endpoint_url="https://bot.invalid"), "FAIL", "endpoint", "Endpoint"),
        (Portal(requires_code_grant=True), "FAIL", "invite", "Code Grant"),
        (Portal.new(), "note", "install", "bot scope"),
        (Portal(install_types={1}), "note", "install", "Guild Install is off"),
    ],
)
async def test_each_portal_setting_that_harms_play_is_named(discord, portal, state, subject, named):
    discord.portal = portal
    (finding,) = (each for each in await findings() if each.state != "ok")
    assert (finding.state, finding.subject) == (state, subject)
    assert named in finding.advice


@pytest.mark.engines("postgresql")
async def test_postgresql_is_checked_without_showing_its_password(discord, saves, monkeypatch):
    async def about_the_database():
        (line,) = (str(each) for each in await findings() if each.subject == "database")
        assert PASSWORD not in line
        return line

    assert "will be set up" in await about_the_database()
    async with open_database(saves):
        assert "is sound and writable" in await about_the_database()
    monkeypatch.setenv("FREECELL_DB", setting(saves).replace("freecell:", "guarded:"))
    assert (await about_the_database()).startswith("FAIL")


async def test_an_untrusted_certificate_is_named(discord, tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    making = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -days 1"
    command = [extras.program("openssl"), *making.split(), "-keyout", key, "-out", certificate]
    await asyncio.to_thread(subprocess.run, command, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    async with await asyncio.start_server(lambda *_: None, "127.0.0.1", 0, ssl=context) as server:
        port = server.sockets[0].getsockname()[1]
        monkeypatch.setenv("FREECELL_API_URL", f"https://127.0.0.1:{port}")
        (failure,) = (each for each in await findings() if each.state == "FAIL")
    assert "does not trust the certificate of 127.0.0.1 (self" in failure.advice


async def test_a_trial_in_a_channel_reports_each_step_and_leaves_nothing(discord, saves):
    channel, seen = discord.add_channel(discord.add_guild()), []
    discord.inject("DELETE", "/messages", hook=lambda _: seen.extend(channel.bot_messages))
    discord.portal.requires_code_grant = True
    doctor = BotProcess(discord, saves)
    assert await doctor.run("doctor", "--channel", str(channel.id)) == 1
    states = [line.split()[:2] for line in doctor.output.splitlines()]
    assert [subject for state, subject in states if state != "ok"] == ["invite"]
    steps = [subject for _, subject in states if subject in TRIAL]
    assert steps == ["channel", "board", "edit", "replay", "delete", "delete"]
    board, replay = seen
    assert board.buttons
    assert "Move 2" in board.attachments[0].alt
    assert replay.attachments[0].data.startswith(b"GIF")
    assert "discord.py 2." in doctor.output
    assert discord.token not in doctor.output
    assert not channel.bot_messages
    assert not discord.refused
    assert not saves.exists()


async def test_a_trial_says_which_step_failed_and_still_tidies_up(discord):
    guild = discord.add_guild()

    async def failures(channel):
        return [str(each) for each in await findings(channel) if each.state != "ok"]

    assert "code 10003" in (await failures(12345))[0]
    assert "holds no messages" in (await failures(discord.add_channel(guild, forum=True).id))[0]
    (refused,) = await failures(discord.add_channel(guild, Permission.VIEW).id)
    assert refused.startswith("FAIL  board     HTTP 403, code 50013")
    assert "attach files" in refused
    channel = discord.add_channel(guild)
    discord.inject("PATCH", "/messages", status=400, code=50035)
    assert await failures(channel.id) == ["FAIL  edit      HTTP 400, code 50035: Injected fault."]
    assert not channel.bot_messages
