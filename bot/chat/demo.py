"""The real bot behind a Discord-like page on loopback."""

import threading
import webbrowser
from contextlib import closing
from pathlib import Path

from bot.app import Application
from bot.chat.client import FreeCellClient
from bot.config import SetupError
from bot.logs import hide_voice_warnings
from bot.service.resources import Resources
from data.engines import open_database

_PATIENCE_SECONDS = 120


async def serve_demo(saves: Path, port: int | None, *, open_browser: bool) -> None:
    try:
        import simcord
    except ImportError:
        raise SetupError(
            'The demo needs an extra. In the checkout, run: pip install ".[demo]"'
        ) from None
    hide_voice_warnings()
    async with open_database(saves) as database:
        with closing(Resources(database)) as resources:
            client = FreeCellClient(Application(resources), reads_chat=True, shard_count=1)
            async with simcord.run(
                client, settle_timeout=_PATIENCE_SECONDS, check_errors=False
            ) as env:
                if client.user:
                    await client.user.edit(username="FreeCell")
                you, rival = env.create_user("you"), env.create_user("rival")
                guild = env.create_guild("Card table", owner=you)
                channel = guild.create_text_channel("freecell")
                viewers = [guild.add_member(you), guild.add_member(rival)]
                await viewers[0].slash(channel, "new", game="freecell", deal=1)
                try:
                    async with env.preview(
                        channel, viewers=viewers, layout="channel", port=port
                    ) as page:
                        _show(page.url, open_browser)
                        await page.wait_closed()
                except (OSError, simcord.SetupError) as error:
                    raise SetupError(f"The demo page could not start: {error}") from None


def _show(url: str, open_browser: bool) -> None:
    print(f"The demo is at {url}", flush=True)  # noqa: T201
    print("Tap the buttons, type `m 3 c1`, or use /hint. Ctrl+C stops it.", flush=True)  # noqa: T201
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
