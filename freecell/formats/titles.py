"""The words around a game: the rules that they state, where they end, and the deal's number."""

import re
from itertools import pairwise
from typing import NamedTuple

from freecell.cards import DECK
from freecell.deals import LAST_DEAL
from freecell.formats.errors import FormatError
from freecell.formats.solutions.standard import is_move, is_packed, resembles_move
from freecell.formats.text import WORD, Line, blanked, is_card, is_prose, is_underline, split_at
from freecell.variants import VARIANTS, Variant

# An export puts this in its title. Without it, the moves of an unfinished game could be legal
# both with and without auto-play, and lead to different positions.
EXPLICIT_MARK = "(every move written)"
SAYS_ROWS = re.compile(r"\b(?:rows|reihen|filas)\b", re.IGNORECASE)

# In a file that is not Unicode, such as Windows-1252, a curly apostrophe is read as a space.
_APOSTROPHE = "['’ ]"
_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_COUNT = "|".join(["[0-9]{1,2}", "no", *_NUMBER_WORDS])
_CELL_COUNT = re.compile(
    rf"""\bnumfcs[ ]?=[ ]?([0-9]{{1,2}})\b
       | --freecells-num[ =]([0-9]{{1,2}})\b
       | \b(?:free[ ]?)?cells[ ]?[:=][ ]?([0-9])(?!\S)
       | (?<![\w\#.])({_COUNT})(?:[ -](?:free[ -]?)?cells|[ -]cell|-free[ -]?cell)\b
       | (?:(?<=\()|(?<=with[ ])|(?<=[,;-][ ]))({_COUNT})[ ]free[ -]?cell\b
       | (?<=[0-9][ ])(1|one)[ ]free[ -]?cell\b""",
    re.IGNORECASE | re.VERBOSE,
)

COMMENT = re.compile(r"(?<!\S)#(?! ?[0-9])")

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
_MOVE_IN_WORDS = re.compile(
    r"""\b(?:move|put)\b.{1,40}\b(?:on|to|onto|into)\b
      | (?<!solution[ ])\b(?:to|onto|into)[ ](?:an?[ ]|the[ ])?(?:cell|column|stack|foundation|home)
      | \b[1-8a-d][ ]?(?:to|->|→)[ ]?[1-8a-dh]\b""",
    re.IGNORECASE | re.VERBOSE,
)

_NUMBER = r"(?P<number>[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?!\w|[./-][0-9])[:.]?"
_AFTER_SIGN = re.compile(r"(?:#\s?|[?&](?:deal|game)=)" + _NUMBER)
_AT_START = re.compile(r"^[\s=*_~\[\"-]*(?![0-9]+:[^\s,])" + _NUMBER)
_TITLE_WORD = re.compile("a|deal|for|game|microsoft|ms|my|of|solution|solved|the|to|windows")
_MOVING = re.compile(r"(?<!solution )\b(?:to|from|in|into|on)\s+(?:the\s+|a\s+)?$", re.IGNORECASE)
_PLURAL = re.compile(r"\s+(?!by\b|bakers\b)(?:[a-z]+\s+)?[a-z]{2,}s\b")
_SENTENCE_GOES_ON = re.compile(
    r"\s+(?!by\b)(?:(?:[a-z]{2,}\s+){2}[a-z]{3}|(?:[a-z]+\s+)?(?:are|is|was|were|left|of|more)\b)"
)


def _names(variant: Variant) -> str:
    # "Baker" alone is more often a player's name than the game's.
    names = sorted({variant.key, variant.name.lower(), *variant.spellings} - {"baker"}, key=len)
    return "|".join(
        re.escape(name).replace("'", _APOSTROPHE).replace("\\ ", r"\s+") for name in reversed(names)
    )


# A group for each game, in the order of `VARIANTS`.
_GAME_GROUPS = "|".join(f"({_names(variant)})" for variant in VARIANTS.values())
# "Freecell Solver" and "freecell-bot" name programs, not games.
_GAME_NAMES = re.compile(rf"\b(?:{_GAME_GROUPS})\b(?![ -](?:solver|bot))", re.IGNORECASE)
_OTHER_SOLITAIRES = re.compile(r"\b(?:klondike|spider|seahaven|eight[ -]off)\b", re.IGNORECASE)


class StatedRules(NamedTuple):
    variant: Variant | None
    cells: int | None = None
    cells_line: int = 0


def stated_rules(lines: list[Line]) -> StatedRules:
    """The first game that the lines name, and the first number of cells."""
    games = (_named_game(blanked(_CELL_COUNT, line.raw)) for line in lines)
    variant = next(filter(None, games), None)
    for line in lines:
        if match := _CELL_COUNT.search(line.raw):
            count = match[match.lastindex or 0].lower().replace("no", "zero")
            cells = int(count) if count.isdigit() else _NUMBER_WORDS.index(count)
            return StatedRules(variant, cells, line.number)
    return StatedRules(variant)


def other_solitaire(lines: list[Line]) -> str | None:
    """The name of a well-known game that is not played here, unless one that is comes with it."""
    found = next(filter(None, (_OTHER_SOLITAIRES.search(line.raw) for line in lines)), None)
    return found[0] if found and not stated_rules(lines).variant else None


def states_only_rules(line: Line) -> bool:
    """Whether the line has only what may follow `import`: the game, its cells, or `rows`."""
    text = _GAME_NAMES.sub("", _CELL_COUNT.sub("", line.raw))
    return not WORD.search(SAYS_ROWS.sub("", text))


def _named_game(text: str) -> Variant | None:
    match = _GAME_NAMES.search(text)
    return list(VARIANTS.values())[(match.lastindex or 0) - 1] if match else None


def is_comment(line: Line) -> bool:
    """Whether the line begins with `#`, and neither ends in a move nor holds a board."""
    if not COMMENT.match(line.text):
        return False
    return not is_move(line.words[-1]) and sum(map(is_card, line.words)) <= len(DECK) // 2


def holds_play(line: Line) -> bool:
    """Whether the line has what could be part of a board or a solution."""
    words = Line(0, blanked(_FIGURES, line.raw.replace("(", " ").replace(")", " "), "x")).words
    likeness = [is_move(word) or is_card(word) for word in words]
    return (
        likeness == [True]
        or _MOVE_IN_WORDS.search(line.raw) is not None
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
    with_moves = [i for i, line in enumerate(lines) if any(map(resembles_move, line.words))]
    for index, line in enumerate(lines):
        if not line.text or is_underline(line.text) or is_comment(line):
            continue
        text = line.raw
        for phrases in (_CELL_COUNT, _FIGURES, _REMARK):
            text = blanked(phrases, text, "x")
        if not (is_prose(text) or COMMENT.match(line.text) or (continued and not index)):
            return TitleEnd(lines[:index], doubtful, lines[index:])
        words = list(WORD.finditer(text))
        moves_below = bool(with_moves) and index < with_moves[-1]
        for place, word in enumerate(words):
            following = words[place + 1][0] if place + 1 < len(words) else ""
            if _starts_moves(word[0], following, first=not place, moves_below=moves_below):
                title, moves = split_at(lines, index, word.start())
                return TitleEnd(title, doubtful, moves)
            if is_packed(word[0]) or (resembles_move(word[0]) and not _is_count(word[0])):
                doubtful.append(Line(line.number, word[0]))
    return TitleEnd(lines, doubtful, [])


def _is_count(word: str) -> bool:
    return word.isdigit() and not is_move(word)


def _starts_moves(word: str, following: str, *, first: bool, moves_below: bool) -> bool:
    """A word that looks like a move stays in the title if it is amid the title or ends it."""
    if not resembles_move(word):
        return False
    if len(word) > len("26v4"):
        return True
    if following.isalpha() and not (resembles_move(following) or is_card(following)):
        return first and not word.isdigit()
    if first:
        return True
    if _is_count(word):
        return len(word) > 1 and bool(following)
    return bool(following) or not moves_below


class DealNumber(NamedTuple):
    """`end` is its offset in the line. A number in the midst of a sentence is not `sure`."""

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
    """The number above the moves that is likeliest to be the deal, and not a year or a count."""
    words = rf"\b(?P<word>game|deal)|\b(?P<weak>no\.?|number)|{_GAME_NAMES.pattern}"
    after_word = re.compile(rf"(?:{words})[:,]?\s+{_NUMBER}", re.IGNORECASE)
    has_moves = any(map(is_move, [word for line in lines for word in line.words][1:]))
    found = []
    for index, line in enumerate(lines):
        text = blanked(_FIGURES, blanked(_CELL_COUNT, line.raw), "x")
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
        # In `37 1a 2b`, the number may as well be the first move.
        if is_move(match[0].strip()) and is_move(following):
            return False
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
