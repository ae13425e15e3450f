"""Typed moves, in any of the catalogues' languages."""

import re
from dataclasses import dataclass
from functools import cache

from bot.catalogues import fold, phrases
from bot.service.errors import RefusedError
from bot.service.workers.limits import MAX_CHAIN
from freecell.notation import split_moves
from freecell.phrases import Phrase, read_phrases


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
