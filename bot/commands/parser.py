"""From a line of text, in any of the languages, to a command with its values."""

import difflib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from bot.catalogues import fold, phrases
from bot.commands.arguments import Text, Word, games_by_spelling
from bot.commands.declaration import AnyCommand, commands
from bot.service.errors import RefusedError
from bot.service.workers.limits import MAX_CHAIN, MAX_COMMAND_LENGTH
from bot.views.words import Echo
from freecell.errors import FreeCellError, UnreadableMoveError
from freecell.notation import plain, split_moves, tidy
from freecell.phrases import ChainError, Phrase, read_phrases

ParseError = (ChainError, FreeCellError, RefusedError)

_LONGEST_PHRASE = 4
# No command has more, so longer text is refused without trying each reading of each word.
_MOST_WORDS = 16
_LEADING_WORDS = re.compile(r"[^\W\d_]+(?:['’ -]+[^\W\d_]+){0,3}")
_WORD_END = re.compile(r"[^\W\d_]+")
# A number or a mention that could not be read.
_GARBLED = re.compile(r"-?[0-9]|@")
_FROM_LETTERED_CELL = re.compile(
    r"[a-d](?:[1-8a-dh](?:v[1-9a-d])?\b| [1-8a-dh]\s*(?:,|$))", re.IGNORECASE
)
_STARTS_LIKE_A_MOVE = re.compile(r"[0-9]|[a-dtjqk][0-9cdhs♣♦♥♠]\b|c ?[0-9]")


@dataclass(frozen=True, slots=True)
class TypedMoves:
    phrases: list[Phrase]
    after_m: bool


def read_moves(text: str, *, after_m: bool = True) -> TypedMoves:
    if len(split_moves(text)) > MAX_CHAIN:
        raise RefusedError("chain_too_long", limit=MAX_CHAIN)
    if re.search(r"[^\W\d]{2}| a ", text):
        text = fold(text)
        for pattern, english in _translations():
            text = pattern.sub(english, text)
    read = read_phrases(text, after_m=after_m)
    if sum(len(phrase.readings[0].moves) for phrase in read) > MAX_CHAIN:
        raise RefusedError("chain_too_long", limit=MAX_CHAIN)
    return TypedMoves(read, after_m)


@cache
def _translations() -> list[tuple[re.Pattern[str], str]]:
    def any_of(key: str) -> str:
        return "|".join(map(re.escape, sorted(phrases(f"spelling.{key}"), key=len, reverse=True)))

    nouns = [
        (re.compile(rf"(?<![a-z])(?:{any_of(word)})(?![a-z])"), word)
        for word in ("cell", "home", "column")
    ]
    # Only before another word, since the Spanish "a" at the end would be a cell.
    joining = re.compile(rf"(?<=\s)(?:{any_of('to')})(?=[ \t]+[^\s,;])")
    return [*nouns, (joining, "to")]


class UnknownCommandError(RefusedError):
    """The text may well be ordinary talk, or for another bot, even after the prefix."""


class MistypedError(RefusedError):
    """The text is so near a command that a player is answered even without the prefix."""


class Wording(Enum):
    NAME = auto()
    # Another word for the command, or none at all.
    ALIAS = auto()
    # An alias that is also ordinary talk.
    TALK = auto()


@dataclass(frozen=True, slots=True)
class Call:
    command: AnyCommand
    values: tuple[object, ...]
    wording: Wording = Wording.NAME


class _Head(NamedTuple):
    command: AnyCommand
    wording: Wording
    is_name: bool = False


def parse(text: str, *, tapped: bool = False) -> Call:
    """Raise one of `ParseError` unless all the text is a command. Buttons have a few more."""
    return _parse(_trimmed(text), tapped=tapped, suggesting=True)


def is_only_a_name(text: str) -> bool:
    """Whether the text is a command's name or alias, and nothing else."""
    head, rest = _split(_trimmed(text), tapped=False)
    return head is not None and not tidy(rest)


def _trimmed(text: str) -> str:
    return plain(text).lstrip("` \t\r\n¿¡")


def _parse(text: str, *, tapped: bool, suggesting: bool) -> Call:
    head, rest = _split(text, tapped=tapped)
    if head is None:
        return _without_name(text, suggesting=suggesting)
    arguments = head.command.signature.arguments
    unlimited = any(isinstance(each, Text) and each.unlimited for each in arguments)
    if len(text) > MAX_COMMAND_LENGTH and not unlimited:
        raise RefusedError("too_long", limit=MAX_COMMAND_LENGTH)
    if arguments and isinstance(arguments[0], Text):
        return Call(head.command, (arguments[0].read(rest),), head.wording)
    words = [each for each in arguments if isinstance(each, Word)]
    values, unread = _read_words(words, _words_in(rest))
    if unread:
        raise _bad_word(head, words, _words_in(rest), unread)
    return Call(head.command, values, head.wording)


@lru_cache(maxsize=2)
def _heads(declared: tuple[AnyCommand, ...]) -> dict[str, _Head]:
    """A command's own name wins over another's alias."""
    heads: dict[str, _Head] = {}
    for wording, table in ((Wording.ALIAS, "alias"), (Wording.TALK, "talk")):
        for each in declared:
            heads |= dict.fromkeys(phrases(f"{table}.{each.key}"), _Head(each, wording))
    for each in declared:
        is_talk = each.name in phrases(f"talk.{each.key}")
        heads[each.name] = _Head(each, Wording.TALK if is_talk else Wording.NAME, is_name=True)
    return heads


def _typed_heads() -> dict[str, _Head]:
    return _heads(tuple(each for each in commands().values() if each.signature.section))


def _split(text: str, *, tapped: bool) -> tuple[_Head | None, str]:
    """The longest name or alias that the text begins with, and the rest as typed."""
    # `b1` is a move from cell b, and not the alias `b` with a number.
    if _FROM_LETTERED_CELL.match(text):
        return None, ""
    heads = _heads(tuple(commands().values())) if tapped else _typed_heads()
    if leading := _LEADING_WORDS.match(text):
        for word in reversed(list(_WORD_END.finditer(leading[0]))):
            phrase = " ".join(fold(text[: word.end()]).split())
            if phrase in heads:
                return heads[phrase], text[word.end() :]
            if phrase in games_by_spelling():
                return _Head(commands()["play"], Wording.ALIAS), text
    if deal := re.match(r"# ?([0-9]+)", text):
        # "#1" is more often praise than a deal.
        return _Head(commands()["new"], Wording.ALIAS if len(deal[1]) > 1 else Wording.TALK), text
    return heads.get(text.rstrip("` \t\r\n")), ""


def _words_in(text: str) -> list[str]:
    return fold(tidy(text)).replace("#", " ").split()


def _read_words(
    arguments: Sequence[Word[object]], words: list[str]
) -> tuple[tuple[object, ...], list[str]]:
    """The values, and the words that were not read.

    The longest phrase goes to the first unfilled argument that can read it.
    """
    values: dict[int, object] = {}
    unread, start = [], 0
    while start < min(len(words), _MOST_WORDS):
        readings = (
            (end, index, argument.read(" ".join(words[start:end])))
            for end in range(min(start + _LONGEST_PHRASE, len(words)), start, -1)
            for index, argument in enumerate(arguments)
            if index not in values
        )
        if found := next((each for each in readings if each[2] is not None), None):
            start, index, values[index] = found
            continue
        if words[start] not in phrases("spelling.filler"):
            unread.append(words[start])
        start += 1
    unread += words[start:]
    return tuple(values.get(index, each.default) for index, each in enumerate(arguments)), unread


def _bad_word(
    head: _Head, arguments: Sequence[Word[object]], words: list[str], unread: list[str]
) -> RefusedError:
    name = head.command.name
    if head.wording is Wording.TALK:
        kind = RefusedError if head.is_name else UnknownCommandError
        return kind("bad_word", word=Echo(unread[0]), command=name)
    known = [spelling for argument in arguments for spelling in argument.known()]
    mended = [nearest(word, known) if word in unread else word for word in words[:8]]
    complete = [word for word in mended if word]
    if len(complete) == len(words) and not _read_words(arguments, complete)[1]:
        return MistypedError(
            "misspelt", word=Echo(unread[0]), nearest=Echo(" ".join([name, *complete]))
        )
    # Nobody says these in passing, nor follows a command with a garbled number or mention.
    plainly_meant = len(unread) == 1 and (
        name in phrases("spelling.unmistakable")
        or (head.wording is Wording.NAME and bool(arguments) and _GARBLED.match(unread[0]))
    )
    if plainly_meant:
        return MistypedError("bad_word", word=Echo(unread[0]), command=name)
    if name == "help":
        return RefusedError("no_such_topic", word=Echo(" ".join(words)), words=len(words))
    return RefusedError("bad_word", word=Echo(unread[0]), command=name)


def nearest(word: str, known: Iterable[str]) -> str | None:
    """What the word is a slip for. Short words are too like each other to tell."""
    candidates = [each for each in known if min(len(each), len(word)) >= 4]
    slips = [each for each in candidates if _is_slip(word, each)]
    close = slips or difflib.get_close_matches(word[:30], candidates, n=1, cutoff=0.8)
    return close[0] if close else None


def _is_slip(word: str, meant: str) -> bool:
    """Two letters swapped, or one typed twice: slips that seldom make another word."""
    places = range(len(meant)) if len(word) - len(meant) in {0, 1} else ()
    swapped = (meant[:n] + meant[n : n + 2][::-1] + meant[n + 2 :] for n in places)
    doubled = (meant[: n + 1] + meant[n:] for n in places)
    return word != meant and (word in swapped or word in doubled)


def _without_name(text: str, *, suggesting: bool) -> Call:
    if len(text) > MAX_COMMAND_LENGTH:
        raise UnknownCommandError("too_long", limit=MAX_COMMAND_LENGTH)
    try:
        return Call(commands()["move"], (read_moves(text, after_m=False),), Wording.ALIAS)
    except (ChainError, RefusedError, UnreadableMoveError) as error:
        if _STARTS_LIKE_A_MOVE.match(text.lower()):
            raise UnknownCommandError("bad_move", reason=error) from error
    raise _unknown(text) if suggesting else UnknownCommandError("unknown_command")


def _unknown(text: str) -> RefusedError:
    """Suggest a command only if it would work as suggested."""
    first, *rest = _words_in(text[:60]) or [""]
    heads = _typed_heads()
    meant = nearest(first, [*heads, *games_by_spelling()]) if len(rest) < 4 else None
    if meant is None:
        return UnknownCommandError("unknown_command")
    suggestion = " ".join([meant, *rest])
    try:
        call = _parse(suggestion, tapped=False, suggesting=False)
    except ParseError:
        return UnknownCommandError("unknown_command")
    long_word = len(meant) >= 8 and not first.startswith(meant[:-1])
    sure = call.wording is not Wording.TALK and (_is_slip(first, meant) or long_word)
    return (MistypedError if sure else UnknownCommandError)(
        "did_you_mean", nearest=Echo(suggestion)
    )
