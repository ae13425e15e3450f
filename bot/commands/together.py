"""A channel's shared board."""

import re
from typing import NamedTuple

from bot.commands import listening
from bot.commands.arguments import GAME, Text, keyword
from bot.commands.declaration import Section, command
from bot.commands.parser import Call, TypedMoves, Wording, read_moves
from bot.commands.play.games import CELLS, DEAL, LEVEL, MODE, fits, terms_from
from bot.commands.request import Request
from bot.service import together as boards
from bot.service.errors import RefusedError
from bot.service.session import Audience
from bot.service.together import Together
from bot.views.descriptions import terms_in_words
from bot.views.reply import Reply
from bot.views.together import (
    COMMAND,
    show_moves_from,
    show_together,
    show_together_replay,
    together_replay,
)
from freecell.moves import PLACES_BY_NAME
from freecell.variants import AutoPlay, Variant

NAMES = frozenset({"together", COMMAND})

_ACTIONS = {
    "undo": boards.undo,
    "hint": boards.hint,
    "rescue": boards.rescue,
    "restart": boards.restart,
    "end": boards.end,
}
_ACTION = keyword("action", *_ACTIONS, described_as="together_action")
# What a player's usual commands mean when they are plainly said to the shared board.
# To restart or end it for everyone takes `together`, or its own menu.
_AS_ACTION = {
    "undo": "undo",
    "hint": "hint",
    "check": "hint",
    "rescue": "rescue",
    "board": "show",
    "home": "finish",
}


@(
    command("together", Section.TOGETHER, Audience.CHANNEL)
    .taking(GAME)
    .taking(DEAL)
    .taking(MODE)
    .taking(CELLS)
    .taking(LEVEL)
    .taking(_ACTION)
)
async def together(
    request: Request,
    game: Variant | None,
    deal: int | None,
    mode: AutoPlay | None,
    cells: int | None,
    level: str | None,
    action: str | None,
) -> Reply:
    player, words = request.player, request.words
    found = await boards.here(player)
    if found is None:
        if action or player.caller.at_table:
            raise RefusedError("table_none_shared" if player.caller.at_table else "together_none")
        terms = terms_from(game or player.variant, mode, cells, level)
        return show_together(await boards.begin(player, terms, deal, words.language))
    if deal not in {None, found.board.deal} or not fits(
        found.board.terms, game, mode, cells, level
    ):
        raise RefusedError("together_other", game=terms_in_words(words, found.board.terms))
    return show_together(await _ACTIONS[action](player, found) if action else found)


@together.meant_when
async def _together_is_meant(request: Request, *asked: object) -> bool | None:
    """The word alone is talk, unless there is a board here."""
    return True if set(asked) != {None} or await boards.here(request.player) else None


class Aimed(NamedTuple):
    """What is to be done to one state of one board."""

    board: int
    version: int
    action: str


def _read_aimed(text: str) -> Aimed:
    match = re.fullmatch(r"\s*([0-9]{1,18}) ([0-9]{1,18}) (.*)", text, re.DOTALL)
    if match is None:
        raise RefusedError("old_button")
    return Aimed(int(match[1]), int(match[2]), match[3])


@command(COMMAND, None, Audience.CHANNEL).taking(Text(_read_aimed))
async def shared(request: Request, aimed: Aimed) -> Reply:
    """A tap on the board, a reply to its message, or a move at a table that shows it."""
    player = request.player
    found = await boards.here(player, aimed.board)
    if found is None:
        raise RefusedError("together_none")
    if aimed.action == "show":
        return show_together(found)
    if aimed.action == "replay":
        boards.allow_replay(player, found)
        return show_together_replay(found, player.id, await player.animate(together_replay(found)))
    boards.require_current(found, aimed.version)
    return await _act(request, found, aimed.action)


async def _act(request: Request, found: Together, action: str) -> Reply:
    if action in _ACTIONS:
        return show_together(await _ACTIONS[action](request.player, found))
    if source := action.startswith("pick ") and PLACES_BY_NAME.get(action.removeprefix("pick ")):
        return show_moves_from(request.words, found, source)
    if action == "finish":
        return show_together(await boards.finish(request.player, found))
    if action == "own":
        raise RefusedError("together_not_here")
    return show_together(await boards.move(request.player, found, read_moves(action).phrases))


def action_meant(text: str, *, tapped: bool = False) -> str | None:
    """For text that is plainly said to a shared board; None if it is about something else.

    Whatever would move the player's own cards is never None, so that it cannot reach them. If it
    is only talk, it is empty.
    """
    parsed = listening.read(text, tapped=True) if tapped else listening.read_addressed(text)
    if not isinstance(parsed, Call):
        return None
    match parsed.command.name, parsed.values:
        case "move", [TypedMoves(phrases=phrases)]:
            return ", ".join(phrase.text for phrase in phrases)
        case name, _ if name in _AS_ACTION:
            action = _AS_ACTION[name]
        case _ if parsed.command.signature.moves_cards:
            action = "own"
        case _:
            return None
    # "I give up" or "oops" under the board is only talk.
    return "" if parsed.wording is Wording.TALK and action != "finish" else action
