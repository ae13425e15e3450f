"""From a line of text to a command with its arguments."""

import difflib
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from bot.service.errors import RefusedError
from bot.service.limits import MAX_CHAIN, MAX_COMMAND_LENGTH
from bot.views.words import Echo
from freecell.errors import FreeCellError, UnreadableMoveError
from freecell.moves import PLACES_BY_NAME
from freecell.notation import Intent, parse_moves, split_moves, tidy
from freecell.variants import VARIANTS, AutoPlay

Reader = Callable[[str], object]


@dataclass(frozen=True, slots=True)
class Command:
    name: str
    arguments: dict[str, object] = field(default_factory=dict)


class UnknownCommandError(RefusedError):
    """The text does not even begin with a command."""


class ChainError(Exception):
    """One move of several failed, so none was made."""

    def __init__(self, number: int, text: str, cause: FreeCellError) -> None:
        super().__init__(number, text, cause)
        self.number, self.text, self.cause = number, text, cause


def _number(word: str) -> int | None:
    return int(word) if re.fullmatch(r"[0-9]{1,18}", word) else None


def _deal(word: str) -> int | None:
    """Any integer, so that one out of range is refused as such."""
    return int(word) if re.fullmatch(r"-?[0-9]{1,40}", word) else None


def _one_of(*words: str) -> Reader:
    return {word: word for word in words}.get


_GAME: Reader = VARIANTS.get
_MODE: Reader = {mode.value: mode for mode in AutoPlay}.get

# Each word goes to the first unfilled argument that can read it, so their order is free.
_TYPED: dict[str, Mapping[str, Reader]] = {
    "new": {"game": _GAME, "number": _deal, "mode": _MODE},
    "switch": {"game": _GAME, "event": _one_of("daily", "race")},
    "undo": {"count": _number},
    "redo": {"count": _number},
    "autoplay": {"mode": _MODE},
    "help": {"topic": _one_of("more", "all", "commands", "moves")},
    "rules": {"game": _GAME},
    "limit": {"cells": _number, "columns": _number},
    "export": {"what": _one_of("moves", "board")},
    "daily": {"game": _GAME},
    "leaderboard": {"game": _GAME, "period": _one_of("today", "all"), "page": _number},
    "race": {"game": _GAME, "action": _one_of("join", "leave", "start", "board"), "race": _number},
    "forget": {"answer": _one_of("confirm", "cancel")},
    **{name: {} for name in ("board", "resume", "restart", "resign", "hint", "check", "rescue")},
    **{name: {} for name in ("review", "share", "replay", "stats", "thread")},
}
_TAPPED: dict[str, Mapping[str, Reader]] = {
    "pick": {"source": PLACES_BY_NAME.get, "target": PLACES_BY_NAME.get},
    "menu": {},
    "remove": {},
    "same": {"game_id": _number},
    "lesson": {"page": _number},
    "run": {
        **dict.fromkeys(("page", "game_id", "number", "count"), _number),
        **dict.fromkeys(("source", "target"), PLACES_BY_NAME.get),
    },
}
_WITH_WORDS = ("settings", "server")
COMMAND_NAMES = ("move", "steps", "import", *_WITH_WORDS, *_TYPED)
_ALIASES = {"m": "move", "u": "undo", "h": "hint", "setting": "settings", "rule": "rules"}

_IMPORT = re.compile(r"[\s`]*import\b:?(.*)", re.IGNORECASE | re.DOTALL)
_NAME = re.compile(r"([a-z]+)(.*)", re.DOTALL)
_SPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\b(free|half|fore)[ -]cell\b", r"\1cell"),
        (r"\bbaker(?:['’]?s)?(?:[ _]?game)?\b", "bakers"),
        (r"\ball[ -]?time\b", "all"),
        (r"\b(?:game|deal|page)\b|#", " "),
    )
]


def parse(text: str, *, tapped: bool = False) -> Command:
    """Raise RefusedError, UnreadableMoveError or ChainError unless all the text is a command."""
    if imported := _IMPORT.match(text):
        return Command("import", {"text": imported[1]})
    match = _NAME.match(tidy(text[: MAX_COMMAND_LENGTH + 1]))
    name, rest = (_ALIASES.get(match[1], match[1]), match[2]) if match else ("", "")
    readers = _TAPPED.get(name) if tapped and name in _TAPPED else _TYPED.get(name)
    if readers is None and name not in COMMAND_NAMES:
        raise _unknown(text, name)
    if len(text) > MAX_COMMAND_LENGTH:
        raise RefusedError("too_long", limit=MAX_COMMAND_LENGTH)
    if readers is not None:
        return Command(name, _read(name, readers, rest))
    if name == "server":
        # As typed, since a prefix may be any punctuation.
        return Command(name, {"words": text.lower().partition(name)[2].replace("`", "").split()})
    if name == "settings":
        return Command(name, {"words": rest.replace(":", " ").replace("=", " ").split()})
    moves = _moves(rest) if rest.strip() or name == "move" else []
    return Command(name, {"moves": moves})


def as_command(text: str) -> str:
    """For the box on a board, where a move needs no `m`."""
    match = _NAME.match(tidy(text).lstrip("!/"))
    named = match is not None and _ALIASES.get(match[1], match[1]) in COMMAND_NAMES
    return text.strip().lstrip("!/") if named else f"m {text}"


def _read(name: str, readers: Mapping[str, Reader], rest: str) -> dict[str, object]:
    for pattern, replacement in _SPELLINGS:
        rest = pattern.sub(replacement, rest)
    arguments: dict[str, object] = {}
    for word in rest.split():
        for argument, reader in readers.items():
            if argument not in arguments and (value := reader(word)) is not None:
                arguments[argument] = value
                break
        else:
            raise RefusedError("bad_word", word=Echo(word), command=name)
    return arguments


def _moves(text: str) -> list[tuple[str, Intent]]:
    parts = split_moves(text)
    if not parts:
        raise UnreadableMoveError("no_move")
    if len(parts) > MAX_CHAIN:
        raise RefusedError("chain_too_long", limit=MAX_CHAIN)
    moves = []
    for number, part in enumerate(parts, 1):
        try:
            moves.append((part, parse_moves(part)[0]))
        except UnreadableMoveError as error:
            if len(parts) == 1:
                raise
            raise ChainError(number, part, error) from error
    return moves


def _unknown(text: str, name: str) -> UnknownCommandError:
    if len(text) < 40:
        try:
            _moves(text)
        except (ChainError, UnreadableMoveError):
            pass
        else:
            return UnknownCommandError("did_you_mean", nearest=Echo(f"m {tidy(text)}"))
    if close := difflib.get_close_matches(name[:20], COMMAND_NAMES, n=1):
        return UnknownCommandError("did_you_mean", nearest=Echo(close[0]))
    return UnknownCommandError("unknown_command")
