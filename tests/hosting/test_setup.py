"""`freecell-bot setup`, as a host meets it in a real terminal."""

import asyncio
import os
import pty
import sys
from contextlib import asynccontextmanager, suppress

import pytest

from tests.loopback import Loopback, Portal
from tests.loopback.process import BotProcess, environment
from tests.web.driving import free_port


class Terminal:
    """`screen` is all that has been shown, echoes included."""

    def __init__(self, discord, process, keys):
        self._discord, self._process, self._keys = discord, process, keys
        self.screen, self._read = "", 0

    def take_output(self):
        with suppress(OSError):
            self.screen += os.read(self._keys, 9999).decode().replace("\r", "")

    async def shows(self, text):
        def found():
            return self.screen.replace("\n", " ").find(text, self._read) + 1

        try:
            self._read = await self._discord.until(found) + len(text) - 1
        except TimeoutError:
            pytest.fail(f"No {text!r} in:\n{self.screen}")

    async def answer(self, question, typed=""):
        await self.shows(question)
        await self.shows(": ")
        os.write(self._keys, f"{typed}\n".encode())

    async def exit_code(self):
        return await asyncio.wait_for(self._process.wait(), 30)


@pytest.fixture
async def discord():
    async with Loopback(message_content=False, portal=Portal.new()) as server:
        yield server
        assert not server.violations


@pytest.fixture
def terminal(discord, saves, tmp_path):
    @asynccontextmanager
    async def terminal(*arguments, **settings):
        settings = discord.environment | {"DISCORD_TOKEN": ""} | settings
        keys, far_end = pty.openpty()
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "bot", *arguments),
            **dict.fromkeys(("stdin", "stdout", "stderr"), far_end),
            env=environment(saves, FREECELL_ACTIVITY_SDK="sdk", **settings),
            cwd=tmp_path,
            # Or a hidden question would go to the terminal in which the tests run.
            start_new_session=True,
        )
        opened, loop = Terminal(discord, process, keys), asyncio.get_running_loop()
        loop.add_reader(keys, opened.take_output)
        try:
            yield opened
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
            loop.remove_reader(keys)
            os.close(keys)
            os.close(far_end)
        for secret in (discord.token, discord.activities.client_secret, "Traceback"):
            assert secret not in opened.screen

    return terminal


@pytest.mark.usefixtures("compiled")
async def test_a_first_start_goes_from_nothing_to_a_running_bot(discord, terminal, tmp_path):
    async with terminal() as host:
        await host.answer("Set it up now?")
        await host.answer("Paste the token", "not-the-token")
        await host.shows("Discord refused")
        assert not (tmp_path / ".env").exists()
        await host.answer("Paste the token", f' DISCORD_TOKEN="Bot {discord.token}" ')
        await host.answer("Make these changes?")
        await host.shows(f"oauth2/authorize?client_id={discord.bot.id}")
        await host.answer("Set that up now?")
        await discord.ready()
    assert (tmp_path / ".env").read_text() == f"DISCORD_TOKEN={discord.token}\n"
    assert (tmp_path / ".env").stat().st_mode & 0o777 == 0o600
    assert (discord.message_content, discord.portal) == (True, Portal(redirects=()))
    assert "Left to do" not in host.screen


async def test_the_table_and_the_activity_are_checked_a_step_at_a_time(discord, terminal, tmp_path):
    kept = f"# Mine\nFREECELL_CONTACT='a b'\nDISCORD_TOKEN={discord.token}\nOTHER=1"
    (file := tmp_path / ".env").write_text(kept, "utf-8-sig", newline="\r\n")
    address, secret = f"http://127.0.0.1:{free_port()}/", discord.activities.client_secret
    async with terminal("setup") as host:
        await host.answer("Make these changes?", "n")
        await host.shows("Message Content intent is off")
        await host.answer("Set that up now?", "y")
        await host.answer("Its address", "http://cards.example.org")
        await host.shows("must begin with https://")
        await host.answer("Its address", f"localhost:{free_port()}")
        await host.shows("No answer from https://localhost")
        await host.answer("Check again?", "n")
        await host.answer("Save this address anyway?")
        await host.answer("Its address", address)
        await host.shows("The table opens there")
        await host.answer("Set that up now?", "y")
        await host.shows("needs Discord's SDK")
        (tmp_path / "sdk/output").mkdir(parents=True)
        (tmp_path / "sdk/output/index.mjs").touch()
        await host.answer("Check again?")
        await host.answer("Have you done that?")
        await host.shows("Enable Activities")
        await host.answer("Check again?")
        await host.shows("Enable Activities")
        discord.enable_activities()
        await host.answer("Check again?")
        await host.shows("add the redirect")
        discord.portal.redirects = ("https://127.0.0.1",)
        await host.answer("Check again?")
        await host.answer("Paste the secret", "wrong")
        await host.answer("Try another?")
        await host.answer("Paste the secret", secret)
        await host.answer("Has Discord verified")
        assert await host.exit_code() == 0
    written = f"{kept}\nFREECELL_WEB_URL={address}\nDISCORD_CLIENT_SECRET={secret}\n"
    assert (file.read_text(), file.stat().st_mode & 0o777) == (written, 0o600)
    assert not any(each.startswith("PATCH") for each in discord.requests)

    async with terminal("setup") as host:
        await host.answer("Make these changes?")
        await host.answer("Change its address?")
        await host.answer("Has Discord verified", "y")
        assert await host.exit_code() == 0
    assert file.read_text() == f"{written}FREECELL_ACTIVITY_FOR=everyone\n"


async def test_a_wrong_token_in_the_environment_is_named(discord, terminal):
    async with terminal("setup", DISCORD_TOKEN="outdated") as host:
        await host.answer("Paste the token", discord.token)
        await host.shows("also set in the environment")
        assert await host.exit_code() == 2


async def test_without_a_terminal_it_asks_nothing_and_names_what_is_missing(discord, saves):
    blank, known = BotProcess(discord, saves, DISCORD_TOKEN=""), BotProcess(discord, saves)
    assert [await blank.run("setup"), await known.run("setup")] == [2, 0]
    assert "DISCORD_TOKEN is not set" in blank.output
    for named in ("Message Content", "FREECELL_WEB_URL", "oauth2/authorize"):
        assert named in " ".join(known.output.split())
    assert discord.portal == Portal.new()


async def test_a_wrong_address_is_removed_and_stopping_says_how_to_go_on(terminal, tmp_path):
    (tmp_path / ".env").write_text("FREECELL_WEB_URL=ftp://127.0.0.1/")
    async with terminal("setup") as host:
        await host.answer("Remove that address?")
        await host.answer("Paste the token", "\N{END OF TRANSMISSION}")
        await host.shows("To carry on, run: freecell-bot setup")
        assert await host.exit_code() == 1
    assert (tmp_path / ".env").read_text() == "FREECELL_WEB_URL=\n"
