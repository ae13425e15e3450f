"""What the words around a game say: its rules and its deal number, and where they end."""

import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from freecell.cards import DECK
from freecell.deals import LAST_DEAL
from freecell.formats.errors import FormatError
from freecell.formats.solutions.standard import is_move, is_packed, resembles_move
from freecell.formats.text import WORD, Line, is_card, is_prose, is_underline
from freecell.variants import VARIANTS, Variant

# An unfinished game may replay in two dialects, to different positions, so its title tells.
EXPLICIT_MARK = "(every move written)"
COMMENT = re.compile(r"(?<!\S)#(?! ?[0-9])")

SAYS_ROWS = re.compile(r"\b(?:rows|reihen|filas)\b", re.IGNORECASE)

_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_COUNT = "|".join(["[0-9]{1,2}", "no", *_NUMBER_WORDS])
_CELLS = re.compile(
    rf"""\bnumfcs[ ]?=[ ]?([0-9]{{1,2}})\b
       | --freecells-num[ =]([0-9]{{1,2}})\b
       | \b(?:free[ ]?)?cells[ ]?[:=][ ]?([0-9])(?!\S)
       | (?<![\w\#.])({_COUNT})(?:[ -](?:free[ -]?)?cells|[ -]cell|-free[ -]?cell)\b
       | (?:(?<=\()|(?<=with[ ])|(?<=[,;-][ ]))({_COUNT})[ ]free[ -]?cell\b
       | (?<=[0-9a-z][ ])(?<!game[ ])(?<!deal[ ])(1|one)[ ]free[ -]?cell\b""",
    re.IGNORECASE | re.VERBOSE,
)
_UNITS = r"tr(?:y|ies)|attempts?|moves?|cards?|times?|steps?|sec(?:ond)?s?|min(?:ute)?s?|states?"
# Numbers that a title gives for something else than a deal or a move.
_FIGURES = re.compile(
    rf"""\b(?:attempts?|att\.?|try|tries|score|time|level|par|version)
         [ ]?(?:[:=\#][ ]?|(?![1-8]{{2}}\b))[0-9]+(?::[0-9]+)*\b
       | \bmoves[ ]?[:=][ ]?[0-9]+\s*$
       | (?<![\w\#])[0-9]+[ -](?:{_UNITS})\b
       | \b[0-9]+(?:[-/.][0-9]+){{2}}\b""",
    re.IGNORECASE | re.VERBOSE,
)
_REMARK = re.compile(r"\((?=[^()]{0,80}[^\W\d_]{3})[^()]{0,160}\)")


def _names(variant: Variant) -> str:
    names = sorted({variant.key, variant.name.lower(), *variant.spellings} - {"baker"}, key=len)
    return "|".join(
        re.escape(name).replace("'", "['’]").replace("\\ ", r"\s+") for name in reversed(names)
    )


_NUMBER = r"(?P<number>[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?!\w|[./-][0-9])[:.]?"
_AFTER_SIGN = re.compile(r"#\s?" + _NUMBER)
_AT_START = re.compile(r"^[\s=*_~\[\"-]*" + _NUMBER)
_TITLE_WORDS = {
    "a",
    "for",
    "microsoft",
    "ms",
    "my",
    "of",
    "solution",
    "solved",
    "the",
    "to",
    "windows",
}
_MOVING = re.compile(r"(?<!solution )\b(?:to|from|in|into|on)\s+(?:the\s+|a\s+)?$", re.IGNORECASE)
_SENTENCE_GOES_ON = re.compile(
    r"\s+(?!by\b)(?:(?:[a-z]{2,}\s+){2}[a-z]{3}|(?:[a-z]+\s+)?(?:are|is|was|were|left|of|more)\b)"
)


class Title(NamedTuple):
    variant: Variant | None
    cells: int | None
    cells_line: int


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


def read_title(lines: list[Line]) -> Title:
    """The first game that the lines name, and the first number of cells."""
    games = (_named_game(_blanked(_CELLS, line.raw)) for line in lines)
    variant = next(filter(None, games), None)
    for line in lines:
        if match := _CELLS.search(line.raw):
            count = match[match.lastindex or 0].lower().replace("no", "zero")
            return Title(
                variant, int(count) if count.isdigit() else _NUMBER_WORDS.index(count), line.number
            )
    return Title(variant, None, 0)


def states_only_rules(line: Line) -> bool:
    """Whether the line has only what may follow `import`: the game, its cells, or `rows`."""
    text = _game_pattern(tuple(VARIANTS.values())).sub("", _CELLS.sub("", line.raw))
    return not WORD.search(SAYS_ROWS.sub("", text))


def _named_game(text: str) -> Variant | None:
    match = _game_pattern(tuple(VARIANTS.values())).search(text)
    return list(VARIANTS.values())[(match.lastindex or 0) - 1] if match else None


@cache
def _game_pattern(variants: tuple[Variant, ...]) -> re.Pattern[str]:
    """A group for each game. "Freecell Solver" and "freecell-bot" name programs."""
    names = "|".join(f"({_names(variant)})" for variant in variants)
    return re.compile(rf"\b(?:{names})\b(?![ -](?:solver|bot))", re.IGNORECASE)


def find_deal(lines: list[Line]) -> DealNumber | None:
    """The surest number above the moves: a title may hold a year or a count as well."""
    games = _game_pattern(tuple(VARIANTS.values())).pattern
    after_word = re.compile(
        rf"(?:\b(?P<word>game|deal)|\b(?P<weak>no\.?|number)|{games})[:,]?\s+{_NUMBER}",
        re.IGNORECASE,
    )
    found = []
    for index, line in enumerate(lines):
        text = _blanked(_FIGURES, _blanked(_CELLS, line.raw), "x")
        for rank, pattern in enumerate((_AFTER_SIGN, after_word, _AT_START)):
            if match := pattern.search(text):
                sure = pattern is _AFTER_SIGN or _is_title(match)
                found.append(
                    (not sure, rank, index, DealNumber(match["number"], index, match.end(), sure))
                )
        if holds_play(line) and not is_prose(line.text):
            break
    return min(found)[-1] if found else None


def _is_title(match: re.Match[str]) -> bool:
    """Whether the words around a number are a title's, and not a sentence's."""
    before, after = match.string[: match.start()], match.string[match.end() :]
    if match.re is _AT_START:
        return not _SENTENCE_GOES_ON.match(after) or any(map(is_move, after.split()[:2]))
    if not match["word"] and _MOVING.search(before[-40:]):
        return False
    words = re.findall(r"[^\W\d_]+", before.rpartition(":")[2])
    known = (*_TITLE_WORDS, "game", "deal", *VARIANTS)
    if all(word.lower() in known or (word[0].isupper() and word != "I") for word in words):
        return True
    following = after.split()[:1]
    return not match["weak"] and not (
        following and following[0].isalpha() and not is_move(following[0])
    )


def _blanked(pattern: re.Pattern[str], text: str, filler: str = " ") -> str:
    """The text with each match overwritten, so that offsets stay the same."""
    return pattern.sub(lambda match: filler * len(match[0]), text)


def is_comment(line: Line) -> bool:
    """A line after `#` that does not end in a move or hold a board."""
    if not COMMENT.match(line.text):
        return False
    return not is_move(line.words[-1]) and sum(map(is_card, line.words)) <= len(DECK) // 2


def holds_play(line: Line) -> bool:
    """Whether the line has what could be part of a board or a solution."""
    words = Line(0, _blanked(_FIGURES, line.raw.replace("(", " ").replace(")", " "), "x")).words
    likeness = [is_move(word) or is_card(word) for word in words]
    return (
        likeness == [True]
        or any(map(all, pairwise(likeness)))
        or any(is_packed(word) and not word.isdigit() for word in words)
    )


class TitleEnd(NamedTuple):
    """`doubtful` are the title's words that could be moves, but stand alone among its others."""

    title: list[Line]
    doubtful: list[Line]
    moves: list[Line]


def split_title_from_moves(lines: list[Line], *, continued: bool) -> TitleEnd:
    """`continued`: the first line is the rest of the one that gave the deal."""
    doubtful: list[Line] = []
    last_moves = max(
        (i for i, line in enumerate(lines) if any(map(resembles_move, line.words))), default=0
    )
    for index, line in enumerate(lines):
        if not line.text or is_underline(line.text) or is_comment(line):
            continue
        titled = (continued and not index) or is_prose(line.text) or COMMENT.match(line.text)
        text = _blanked(_REMARK, _blanked(_FIGURES, _blanked(_CELLS, line.raw, "x"), "x"), "x")
        if not titled and text == line.raw:
            return TitleEnd(lines[:index], doubtful, lines[index:])
        words = list(WORD.finditer(text))
        for place, word in enumerate(words):
            if not resembles_move(word[0]):
                continue
            following = words[place + 1][0] if place + 1 < len(words) else ""
            in_prose = (
                following.isalpha() and not resembles_move(following) and not is_card(following)
            )
            if (
                word[0].isdigit()
                and not is_move(word[0])
                and len(word[0]) < 3
                and (in_prose or (place and (not following or len(word[0]) == 1)))
            ):
                continue
            alone = in_prose if following else index < last_moves
            if (
                alone
                and len(word[0]) <= len("26v4")
                and (place or (in_prose and word[0].isdigit()))
            ):
                doubtful.append(Line(line.number, word[0]))
                continue
            title = [*lines[:index], line.part(0, word.start())]
            return TitleEnd(title, doubtful, [line.part(word.start()), *lines[index + 1 :]])
    return TitleEnd(lines, doubtful, [])
