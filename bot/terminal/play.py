"""Playing from standard input, on the bot's own saves."""

import asyncio
import hashlib
import json
import re
import sys
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, closing
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from pathlib import Path

from babel.dates import format_timedelta
from rich.console import Console
from rich.text import Text

from bot.app import Application
from bot.config import SetupError
from bot.service.caller import Caller
from bot.service.resources import Resources
from bot.service.visibility import VisibleGame
from bot.terminal.text_board import text_board
from bot.views.reply import Reply
from data.engines import Address, open_database

_MARKUP = re.compile(
    r"```\n?(?P<block>.*?)\n?```|`(?P<code>[^`]*)`|\*\*(?P<bold>.*?)\*\*", re.DOTALL
)
_TIMESTAMP = re.compile(r"<t:([0-9]+):[A-Za-z]>")
_MARKUP_STYLES = {"block": "", "code": "cyan", "bold": "bold"}


def player_id(user: str) -> int:
    """A Discord id is itself; any other name gets an id that no Discord user has."""
    if re.fullmatch(r"[0-9]{1,19}", user) and int(user) < 2**63:
        return int(user)
    return -1 - int.from_bytes(hashlib.sha256(user.encode(errors="replace")).digest()[:7])


@dataclass(frozen=True, slots=True)
class Terminal:
    app: Application
    caller: Caller
    png: Path | None
    as_json: bool
    console: Console

    async def answer(self, line: str) -> None:
        reply = await self.app.command(self.caller, line.replace("\\n", "\n"))
        await self._write_picture(reply)
        if reply.picture and (reply.words.spoken or reply.facts.keys() & {"stats", "journey"}):
            reply.text = reply.text_with_picture_in_words()
        reply.text = _TIMESTAMP.sub(partial(_in_words, reply.words.language), reply.text)
        if self.as_json:
            game = reply.game and self._game(reply.game)
            answer = {"ok": reply.ok, "text": reply.text, "game": game, **reply.facts}
            sys.stdout.write(json.dumps(answer) + "\n")
            sys.stdout.flush()
        else:
            self._print(reply)

    async def _write_picture(self, reply: Reply) -> None:
        picture = reply.picture
        if picture and picture.name.endswith(".gif"):
            path = self.png.with_suffix(".gif") if self.png else Path("freecell-replay.gif")
            _replace(path, picture.draw())
            reply.text += " " + reply.words("terminal.replay_saved", path=str(path))
            picture = reply.picture = None
        if self.png and picture is None and reply.game:
            picture = (await self.app.command(self.caller, "board")).picture
        if self.png and picture:
            _replace(self.png, picture.draw())

    def _game(self, save: VisibleGame) -> dict[str, object]:
        position = save.position
        return {
            "variant": save.variant.key,
            "deal": save.origin.deal,
            "kind": str(save.origin.kind),
            "autoplay": save.autoplay.value,
            "moves": save.moves,
            "par": save.par,
            "status": save.status.value,
            "columns": [list(map(str, column)) for column in position.columns],
            "cells": [card and str(card) for card in position.cells],
            "foundations": [list(map(str, pile)) for pile in position.foundations],
        }

    def _print(self, reply: Reply) -> None:
        words = reply.words
        if reply.table and not words.spoken:
            self.console.print(Text("\n") + text_board(words, *reply.table), "")
        self.console.print(_styled(reply.text, "" if reply.ok else "yellow"), soft_wrap=True)


def _replace(path: Path, data: bytes) -> None:
    """Whole or not at all, since a viewer may be watching the file."""
    unfinished = path.with_name(f".{path.name}.partial")
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)
        else:
            unfinished.write_bytes(data)
            unfinished.replace(path)
    except OSError as error:
        raise SetupError(f"Cannot write the picture to {path}: {error.strerror}.") from None


def _in_words(language: str, timestamp: re.Match[str]) -> str:
    """As Discord would show it: "in 2 days"."""
    ahead = timedelta(seconds=int(timestamp[1]) - time.time())
    return format_timedelta(ahead, add_direction=True, locale=language.replace("-", "_"))


def _styled(markdown: str, style: str) -> Text:
    text, offset = Text(style=style), 0
    for match in _MARKUP.finditer(markdown):
        kind = match.lastgroup or "block"
        text.append(markdown[offset : match.start()]).append(match[kind], _MARKUP_STYLES[kind])
        offset = match.end()
    return text.append(markdown[offset:])


def _show_progress(text: str, secret: bool) -> None:
    if sys.stderr.isatty():
        Console(stderr=True).print(text, style="dim")


def _lines(*, prompt: bool) -> Iterator[str]:
    while True:
        if prompt:
            sys.stdout.write("> ")
            sys.stdout.flush()
        if not (line := sys.stdin.buffer.readline()):
            return
        yield line.decode(errors="replace").rstrip("\r\n")


def play(saves: Address, user: str, png: Path | None, *, as_json: bool) -> None:
    if png and (png.is_dir() or not png.absolute().parent.is_dir()):
        raise SetupError(f"--png {png} must name a file in a folder that exists.")
    interactive = sys.stdin.isatty() and not as_json
    stack = AsyncExitStack()
    # The loop runs only while a line is being answered, so Ctrl+C at the prompt just works.
    with asyncio.Runner() as runner:
        database = runner.run(stack.enter_async_context(open_database(saves)))
        try:
            app = Application(stack.enter_context(closing(Resources(database))))
            caller = Caller(player_id(user), in_terminal=True, show_progress=_show_progress)
            terminal = Terminal(app, caller, png, as_json, Console(highlight=False))
            if interactive:
                current = runner.run(app.command(caller, "board"))
                if current.ok:
                    runner.run(terminal.answer("board"))
                terminal.console.print(_styled(current.words("terminal.welcome"), "dim"))
            for line in _lines(prompt=interactive):
                if not as_json and line.strip().lower() in {"quit", "exit", "q"}:
                    break
                if as_json or line.strip():
                    runner.run(terminal.answer(line))
        finally:
            runner.run(stack.aclose())
