"""The deal's number in a title."""

import re
from typing import NamedTuple

from freecell.deals import LAST_DEAL
from freecell.formats.errors import FormatError
from freecell.formats.solutions.standard import is_move
from freecell.formats.text import Line, blanked, is_prose
from freecell.formats.titles.remarks import FIGURES, holds_play
from freecell.formats.titles.stated_rules import CELL_COUNT, game_names
from freecell.variants import VARIANTS

_NUMBER = r"(?P<number>[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?!\w|[./-][0-9])[:.]?"
_AFTER_SIGN = re.compile(r"(?:#\s?|[?&](?:deal|game)=)" + _NUMBER)
_AT_START = re.compile(r"^[\s=*_~\[\"-]*(?![0-9]+:[^\s,])" + _NUMBER)
_TITLE_WORD = re.compile("a|deal|for|game|microsoft|ms|my|of|solution|solved|the|to|windows")
_MOVING = re.compile(r"(?<!solution )\b(?:to|from|in|into|on)\s+(?:the\s+|a\s+)?$", re.IGNORECASE)
_PLURAL = re.compile(r"\s+(?!by\b|bakers\b)(?:[a-z]+\s+)?[a-z]{2,}s\b")
_SENTENCE_GOES_ON = re.compile(
    r"\s+(?!by\b)(?:(?:[a-z]{2,}\s+){2}[a-z]{3}|(?:[a-z]+\s+)?(?:are|is|was|were|left|of|more)\b)"
)


class DealNumber(NamedTuple):
    """It ends at `end` in that line. One that is not `sure` stands in a sentence."""

    digits: str
    line_index: int
    end: int
    sure: bool

    def value(self, lines: list[Line]) -> int:
        digits = self.digits.replace(",", "").lstrip("0")
        if not digits or len(digits) > len(str(LAST_DEAL)) or int(digits) > LAST_DEAL:
            raise FormatError("no_such_deal", line=lines[self.line_index].number, last=LAST_DEAL)
        return int(digits)


def find_deal(lines: list[Line]) -> DealNumber | None:
    """The surest number above the moves: a title may hold a year or a count as well."""
    words = rf"\b(?P<word>game|deal)|\b(?P<weak>no\.?|number)|{game_names().pattern}"
    after_word = re.compile(rf"(?:{words})[:,]?\s+{_NUMBER}", re.IGNORECASE)
    has_moves = any(map(is_move, [word for line in lines for word in line.words][1:]))
    found = []
    for index, line in enumerate(lines):
        text = blanked(FIGURES, blanked(CELL_COUNT, line.raw), "x")
        for rank, pattern in enumerate((_AFTER_SIGN, after_word, _AT_START)):
            if match := pattern.search(text):
                sure = pattern is _AFTER_SIGN or _is_title(match, has_moves=has_moves)
                number = DealNumber(match["number"], index, match.end(), sure)
                found.append((not sure, rank, index, number))
        if holds_play(line) and not is_prose(line.text):
            break
    return min(found)[-1] if found else None


def _is_title(match: re.Match[str], *, has_moves: bool) -> bool:
    """Whether the words around a number are a title's, and not a sentence's."""
    before, after = match.string[: match.start()], match.string[match.end() :]
    following = next(iter(after.split()), "")
    goes_on = following.isalpha() and not is_move(following)
    if match.re is _AT_START:
        counts_things = not has_moves and _PLURAL.match(after)
        return not goes_on or not (counts_things or _SENTENCE_GOES_ON.match(after))
    if not match["word"] and _MOVING.search(before[-40:]):
        return False
    if all(map(_is_title_word, re.findall(r"[^\W\d_]+", before.rpartition(":")[2]))):
        return True
    return not match["weak"] and not goes_on


def _is_title_word(word: str) -> bool:
    is_name = word[0].isupper() and word != "I"
    return is_name or word in VARIANTS or _TITLE_WORD.fullmatch(word) is not None
