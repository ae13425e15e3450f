"""Boards and solutions in other programs' formats."""

import re
from dataclasses import replace

from bot.commands.arguments import Option, OptionType, Text, game_names, keyword, one_of
from bot.commands.declaration import Section, command
from bot.commands.request import Request
from bot.service.errors import RefusedError
from bot.service.play import import_export
from bot.service.play.games import Begun
from bot.views.play import beginnings
from bot.views.play.beginnings import warning
from bot.views.reply import Reply
from freecell import formats
from freecell.formats import Reading
from freecell.solver import Verdict
from freecell.variants import MOST_CELLS, VARIANTS

_FIRST_WORD = re.compile(r"[ \t]*([a-z]+)\b(?!s?\s*:)", re.IGNORECASE)
_NOTATION = re.compile(r"\b(?:(?:10|[2-9atjqk])[cdhs♣♦♥♠]|[1-8a-d][1-8a-dh])(?!\w)", re.IGNORECASE)
_DEAL = re.compile(
    r"#\s*[0-9]|^[\s`]*[0-9]*[\s`]*$|[0-9]:[1-8]{1,9}[a-dhr]|[0-9] \w+ (?:free)?cells?\b"
)
_OPTIONS = (
    Option("game", choices=game_names, typed_as="{}\n"),
    Option(
        "cells",
        OptionType.NUMBER,
        least=0,
        most=MOST_CELLS,
        typed_as="{} cells\n",
        described_as="cell_count",
    ),
    Option("text"),
    Option("file", OptionType.FILE, typed_as=""),
)


@command("export", Section.FILES, at_table=True).taking(keyword("what", "board", "moves"))
async def export(request: Request, what: str | None) -> Reply:
    player = request.player
    if what == "moves":
        text = await import_export.export_moves(player)
    else:
        text = import_export.export_board(player)
    # Nothing but the block, because a phone copies the whole message.
    reply = Reply(f"```\n{text.rstrip()}\n```", request.words, document=text)
    reply.reopen, reply.facts["export"] = f"export {what or 'board'}", text
    return reply


@command("import", Section.FILES, at_table=True).taking(
    Text(lambda text: text.removeprefix(":"), lambda: _OPTIONS, unlimited=True)
)
async def import_game(request: Request, text: str) -> Reply:
    player, upload = request.player, request.caller.upload
    first = _FIRST_WORD.match(text)
    named = VARIANTS.get(first[1].lower()) if first else None
    size = upload.size if upload else len(text.encode(errors="replace"))
    if size > formats.MAX_BYTES:
        raise RefusedError("import_too_large", limit=formats.MAX_BYTES // 1024)
    rest = text[first.end() if first and named else 0 :]
    if not upload and not rest.strip(" \t\r\n`"):
        raise RefusedError("usage", command="import")
    player.charge()
    caption = ""
    if upload:
        # Without the game's name, since the file's own title may name another.
        caption, text = rest, formats.decode(await upload.read())
    imported = await import_export.read(player, text, named or player.variant, caption)
    if named:
        notes = tuple(note for note in imported.notes if note.code != "looks_like")
        imported = replace(imported, notes=notes)
    return await _begin(request, imported)


@import_game.meant_when
async def _import_is_meant(request: Request, text: str) -> bool | None:
    """It takes free text, but "import taxes are up" is only talk."""
    like_a_game = _DEAL.search(text) or len(_NOTATION.findall(text)) >= 3
    return None if like_a_game or request.caller.upload else False


@command("reread", None).taking(
    one_of("reading", {each.value: each for each in Reading}, Reading.COLUMNS, offered=())
)
async def reread(request: Request, reading: Reading) -> Reply:
    had_moves = request.player.game().moves
    imported = await import_export.read_other_way(request.player, reading)
    return await _begin(
        request, imported, request.words("import.without_moves") if had_moves else ""
    )


async def _begin(request: Request, imported: formats.Imported, *lines: str) -> Reply:
    words = request.words
    begun = await import_export.begin(request.player, imported.game, imported.deal)
    remarks = beginnings.remarks(words, imported, has_buttons=not request.caller.in_terminal)
    reply = await show_imported(
        request, begun, beginnings.what_was_read(words, imported), *remarks, *lines
    )
    if imported.reading and imported.other:
        game = request.player.game()
        reply.buttons = beginnings.with_other_reading(reply.buttons, words, game, imported.reading)
    return reply


async def show_imported(request: Request, begun: Begun, said: str, *lines: str) -> Reply:
    words = request.words
    lost = begun.verdict is Verdict.LOST and not request.player.game().moves
    return await request.board(
        f"{said} {words('import.unranked')}",
        *lines,
        warning(words, begun) if lost else "",
        await request.way_back(),
    )
