"""What a title says of the rules: the game, and its number of cells."""

import re
from functools import cache
from typing import NamedTuple

from freecell.formats.text import WORD, Line, blanked
from freecell.variants import VARIANTS, Variant

# An unfinished game may replay in two dialects, to different positions, so its title tells.
EXPLICIT_MARK = "(every move written)"
SAYS_ROWS = re.compile(r"\b(?:rows|reihen|filas)\b", re.IGNORECASE)

# In a file that is not Unicode, such as Windows-1252, a curly apostrophe is read as a space.
_APOSTROPHE = "['’ ]"
_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_COUNT = "|".join(["[0-9]{1,2}", "no", *_NUMBER_WORDS])
CELL_COUNT = re.compile(
    rf"""\bnumfcs[ ]?=[ ]?([0-9]{{1,2}})\b
       | --freecells-num[ =]([0-9]{{1,2}})\b
       | \b(?:free[ ]?)?cells[ ]?[:=][ ]?([0-9])(?!\S)
       | (?<![\w\#.])({_COUNT})(?:[ -](?:free[ -]?)?cells|[ -]cell|-free[ -]?cell)\b
       | (?:(?<=\()|(?<=with[ ])|(?<=[,;-][ ]))({_COUNT})[ ]free[ -]?cell\b
       | (?<=[0-9][ ])(1|one)[ ]free[ -]?cell\b""",
    re.IGNORECASE | re.VERBOSE,
)


class StatedRules(NamedTuple):
    variant: Variant | None
    cells: int | None = None
    cells_line: int = 0


def stated_rules(lines: list[Line]) -> StatedRules:
    """The first game that the lines name, and the first number of cells."""
    games = (_named_game(blanked(CELL_COUNT, line.raw)) for line in lines)
    variant = next(filter(None, games), None)
    for line in lines:
        if match := CELL_COUNT.search(line.raw):
            count = match[match.lastindex or 0].lower().replace("no", "zero")
            cells = int(count) if count.isdigit() else _NUMBER_WORDS.index(count)
            return StatedRules(variant, cells, line.number)
    return StatedRules(variant)


def states_only_rules(line: Line) -> bool:
    """Whether the line has only what may follow `import`: the game, its cells, or `rows`."""
    text = game_names().sub("", CELL_COUNT.sub("", line.raw))
    return not WORD.search(SAYS_ROWS.sub("", text))


def game_names() -> re.Pattern[str]:
    """A group for each game, in the order of `VARIANTS`."""
    return _pattern_for(tuple(VARIANTS.values()))


def _named_game(text: str) -> Variant | None:
    match = game_names().search(text)
    return list(VARIANTS.values())[(match.lastindex or 0) - 1] if match else None


@cache
def _pattern_for(variants: tuple[Variant, ...]) -> re.Pattern[str]:
    # "Freecell Solver" and "freecell-bot" name programs.
    names = "|".join(f"({_names(variant)})" for variant in variants)
    return re.compile(rf"\b(?:{names})\b(?![ -](?:solver|bot))", re.IGNORECASE)


def _names(variant: Variant) -> str:
    # Baker alone is more often the player.
    names = sorted({variant.key, variant.name.lower(), *variant.spellings} - {"baker"}, key=len)
    return "|".join(
        re.escape(name).replace("'", _APOSTROPHE).replace("\\ ", r"\s+") for name in reversed(names)
    )
