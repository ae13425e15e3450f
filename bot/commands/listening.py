"""Which messages in a server's chat are meant for the bot, and which are only talk.

In a server's channel, these are answered:

- A command after `!`, whatever follows it; one with a game's name in it: in any allowed channel.
- Nothing but a move, legal or not, or a command's name, such as `back`: if the last thing that you
  did there was for the bot, within 30 minutes. A single digit, a question, and in the middle of a
  game `stop`, `next` or `again` are taken for talk.
- `challenge @player`; `race` while a race is open there: in any allowed channel.
- A move with its `m`: if you have a game, or the bot has just answered you there.
- A legal move without `m`: if you played there in the last 30 minutes.
- Another command, such as `hint`: if you used the bot there in the last 30 minutes, or reply to it.
- A command that is also ordinary talk, once you have talked about something else: after `!`, or in
  a reply to the bot; `play` also when the tutorial has just ended.
"""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

from bot.catalogues import fold, phrases
from bot.commands.parser import (
    Call,
    MistypedError,
    ParseError,
    TypedMoves,
    UnknownCommandError,
    Wording,
    is_only_a_name,
    parse,
)
from bot.commands.play.moves import could_be_talk
from bot.commands.request import Request
from bot.service import accounts, servers
from bot.service.coach import tutorial
from bot.service.errors import RefusedError
from bot.service.kinds import finding
from bot.service.player import Player
from bot.service.session import Refusal
from freecell.errors import UnreadableMoveError
from freecell.notation import plain, tidy
from freecell.phrases import ChainError
from freecell.variants import Variant

_MOVE_SLIPS = {"no_such_column", "no_such_cell", "too_many_places"}
_MOVE_WITHOUT_SPACES = re.compile(r"m?(?!(.)\1)(?:c[1-4]|10|[1-9a-dtjqk])(?:c[1-4]|[1-8a-dfhs])")

# A command, or why the text is not one.
Parsed = Call | Refusal


# A button's text is short, and means the same every time.
_parse_button = lru_cache(maxsize=4096)(partial(parse, tapped=True))


def read(text: str, *, tapped: bool = False) -> Parsed:
    try:
        return _parse_button(text) if tapped else parse(text)
    except ParseError as error:
        return error


def read_addressed(text: str) -> Parsed:
    """Text that is certainly for the bot, where a prefix does no harm."""
    bare = without_prefix(text, "!") or without_prefix(text, "/")
    return read(bare or text)


def without_prefix(text: str, prefix: str) -> str | None:
    """The rest of a message that begins with the prefix, perhaps in backticks."""
    bare = text.lstrip().lstrip("`").lstrip()
    if prefix and unicodedata.normalize("NFKC", bare[: len(prefix)]).lower() == prefix:
        return bare[len(prefix) :]
    return None


@dataclass(frozen=True, slots=True)
class Overheard:
    """A message read without a prefix, and after each one that a server could have chosen."""

    text: str
    by_prefix: dict[str, Parsed]
    answering_bot: bool


def overheard(text: str, *, answering_bot: bool) -> Overheard | None:
    """None for most talk, which therefore costs no query."""
    by_prefix = {"": read(text)}
    if longest := servers.PREFIX.match(plain(text[:40]).lstrip().lstrip("`").lstrip().lower()):
        for prefix in (longest[0], longest[0][:-1]):
            if rest := without_prefix(text, prefix):
                by_prefix[prefix] = read(rest)
    if all(isinstance(parsed, UnknownCommandError) for parsed in by_prefix.values()):
        return None
    return Overheard(text, by_prefix, answering_bot)


class Exchange(NamedTuple):
    """When the bot last answered a player in a channel, and whether they have talked since."""

    at: float
    talked_since: bool = False


async def meant_for_bot(
    request: Request, message: Overheard, last: Exchange | None
) -> Parsed | None:
    """`last` is None unless the bot has answered this player here just now."""
    player = request.player
    server = player.server()
    prefixed = bool(server.prefix) and server.prefix in message.by_prefix
    parsed = message.by_prefix[server.prefix if prefixed else ""]
    anywhere = isinstance(parsed, Call) and parsed.command.signature.anywhere
    if isinstance(parsed, UnknownCommandError) or not (
        anywhere or servers.is_allowed_channel(player)
    ):
        return None
    follows_on = last and not last.talked_since and not _is_an_aside(message.text, player)
    if prefixed or (follows_on and _is_only_a_command(message.text, parsed, player)):
        return parsed
    in_conversation = message.answering_bot or last is not None or accounts.is_playing_here(player)
    if isinstance(parsed, Refusal):
        return parsed if in_conversation and _is_near_miss(parsed) else None
    judge = parsed.command.is_meant
    meant = await judge(request, *parsed.values) if judge else None
    if meant is None:
        meant = _names_a_game(parsed) or (
            message.answering_bot if _may_be_talk(message.text, parsed) else in_conversation
        )
    return parsed if meant else None


def is_said_to_a_board(text: str) -> bool | None:
    """For a reply to a board that anyone may play on. False for talk, None for other commands.

    Whatever would move the player's own cards is never None, so that it cannot reach them.
    """
    parsed = read_addressed(text)
    if not (isinstance(parsed, Call) and parsed.command.signature.on_board):
        return None
    # "I give up" or "oops" under the board is only talk.
    return parsed.wording is not Wording.TALK or parsed.command.name == "home"


def is_plainly_a_command(message: Overheard) -> bool:
    """For when nothing can be looked up: whether a player would expect an answer to it."""
    for prefix, parsed in message.by_prefix.items():
        if isinstance(parsed, Call) and (prefix or parsed.wording is not Wording.TALK):
            moves = [value for value in parsed.values if isinstance(value, TypedMoves)]
            return all(each.after_m for each in moves)
    return False


def _is_an_aside(text: str, player: Player) -> bool:
    """A question, or in the middle of a game a word such as `next`, is likelier said to others."""
    word, game = fold(tidy(text)), player.current_game
    mid_game = game is not None and game.playing and not tutorial.is_in(player)
    is_question = bool(word) and text.rstrip().endswith("?")
    return is_question or (mid_game and word in phrases("spelling.asides"))


def _is_only_a_command(text: str, parsed: Parsed, player: Player) -> bool:
    """Whether it is nothing but a move, legal or not, or a command's name, or `help` and a word."""
    match parsed:
        case Call(values=[TypedMoves() as typed]):
            wordlike = _is_a_word(tidy(text)) and not _starts_from_a_card(text, player)
            return not (could_be_talk(typed) or wordlike)
        case RefusedError(code="no_such_topic", facts={"words": 1}):
            return True
    return is_only_a_name(text)


def _starts_from_a_card(text: str, player: Player) -> bool:
    """Whether it is a move from a cell that holds one, as `ah` is just after `3a`."""
    word, board = tidy(text), finding.in_front(player)
    cells = dict(zip("abcd", board.cards.position.cells, strict=False)) if board else {}
    return _MOVE_WITHOUT_SPACES.fullmatch(word) is not None and bool(cells.get(word[0]))


def looks_like_a_move(text: str) -> bool:
    match read(text):
        case Call(values=[TypedMoves() as typed]):
            return not could_be_talk(typed)
    return False


def _is_a_word(move: str) -> bool:
    """Whether a move only happens to be readable as one, as `ah`, `4th` and `420` are."""
    listed = move in phrases("spelling.moves_that_are_words")
    return listed or (move.isalnum() and not _MOVE_WITHOUT_SPACES.fullmatch(move))


def _may_be_talk(text: str, call: Call) -> bool:
    """A word that is also talk is not, once a deal's number follows it."""
    numbered = call.command.name == "new" and text[0].isalpha() and re.search("[0-9]", text)
    return call.wording is Wording.TALK and not numbered


def _names_a_game(call: Call) -> bool:
    """A game's name alone may be the answer to "what are you playing?"."""
    named = any(isinstance(value, Variant) for value in call.values)
    return named and not (call.command.name == "play" and call.wording is Wording.ALIAS)


def _is_near_miss(error: Exception) -> bool:
    if isinstance(error, ChainError):
        return error.number > 1 or error.cause.code in _MOVE_SLIPS
    if isinstance(error, RefusedError):
        return isinstance(error, MistypedError) or error.code == "chain_too_long"
    return isinstance(error, UnreadableMoveError) and error.code in _MOVE_SLIPS
