"""Typed moves that can be read in more than one way, and which reading a position takes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from freecell.errors import FreeCellError, IllegalMoveError, UnreadableMoveError
from freecell.game import Step, play
from freecell.intents import resolve
from freecell.moves import CELLS, COLUMNS, HOME, Area, Move
from freecell.notation import Intent, parse_moves, split_moves, without_verb
from freecell.position import Position
from freecell.variants import AutoPlay

_STANDARD_MOVE = re.compile(r"([1-8a-d])([1-8a-dh])(?:v([1-9a-d]))?")
# Nobody types more without a comma, and each costs a reading.
_MOST_PAIRS = 50
_STANDARD_PLACES = dict(zip("12345678abcdh", (*COLUMNS, *CELLS, HOME), strict=True))
# A move from a lettered cell, with a space in it. `c 1` is cell 1.
_CELL_AND_PLACE = re.compile(r"(?!c [1-4])[a-d] [1-8a-dh]")


@dataclass(frozen=True, slots=True)
class Reading:
    """Each move's text, and what it means."""

    moves: tuple[tuple[str, Intent], ...]
    # Published solutions move no more cards into an empty column than the cells could hold.
    as_published: bool = False


@dataclass(frozen=True, slots=True)
class Phrase:
    """The text between two commas. Its first legal reading counts, as a rule."""

    text: str
    readings: tuple[Reading, ...]
    # One word without `m`, for which two legal readings that differ are refused.
    lone: bool = False


class ChainError(Exception):
    """One move of several failed, so none was made."""

    def __init__(self, number: int, text: str, cause: FreeCellError) -> None:
        super().__init__(number, text, cause)
        self.number, self.text, self.cause = number, text, cause
        self.code = cause.code


class AmbiguousMoveError(Exception):
    """The text names either of two legal moves in the position."""

    code = "ambiguous"

    def __init__(self, text: str, position: Position, moves: Sequence[Move]) -> None:
        super().__init__(text)
        self.text, self.position, self.moves = text, position, moves


def read_phrases(text: str, *, after_m: bool) -> list[Phrase]:
    """Raise UnreadableMoveError, or ChainError if there are several moves."""
    parts = [without_verb(part) for part in split_moves(text)]
    if not parts:
        raise UnreadableMoveError("no_move")
    words = [word for part in parts for word in part.split()]
    standard_line = len(words) > 1 and all(map(_STANDARD_MOVE.fullmatch, words))
    # After `m`, words that could all be cards or columns are that first.
    standard_first = standard_line and not (after_m and all(map(_is_usual, parts)))
    phrases = []
    for number, part in enumerate(parts, 1):
        standard = _standard(part, as_published=standard_line)
        try:
            usual = _usual(part)
        except UnreadableMoveError as error:
            usual = []
            if not standard and not _pairs(part):
                if len(parts) == 1:
                    raise
                raise ChainError(number, part, error) from error
        readings = [*standard, *usual] if standard_first else [*usual, *standard]
        lone = not after_m and len(words) == 1
        phrases.append(Phrase(part, tuple(readings + ([] if standard else _pairs(part))), lone))
    return phrases


def _usual(part: str) -> list[Reading]:
    return [Reading(((part, parse_moves(part)[0]),))]


def _is_usual(part: str) -> bool:
    try:
        return bool(_usual(part))
    except UnreadableMoveError:
        return False


def _standard(part: str, *, as_published: bool) -> list[Reading]:
    moves = []
    for word in [part.replace(" ", "")] if _CELL_AND_PLACE.fullmatch(part) else part.split():
        match = _STANDARD_MOVE.fullmatch(word)
        if match is None:
            return []
        source, target = _STANDARD_PLACES[match[1]], _STANDARD_PLACES[match[2]]
        moves.append((word, Intent(source, target, int(match[3], 16) if match[3] else None)))
    return [Reading(tuple(moves), as_published)] if moves else []


def _pairs(part: str) -> list[Reading]:
    """Moves of two words each, whose commas were left out."""
    words = part.split()
    texts = [f"{source} {target}" for source, target in zip(words[::2], words[1::2], strict=False)]
    if not 2 <= len(texts) <= _MOST_PAIRS or len(words) % 2 or not all(map(_is_usual, texts)):
        return []
    moves = tuple((text, parse_moves(text)[0]) for text in texts)
    whole = all(intent.target is not None and intent.count is None for _, intent in moves)
    return [Reading(moves)] if whole else []


def play_phrases(position: Position, phrases: Sequence[Phrase], mode: AutoPlay) -> list[Step]:
    """The steps, up to a win; raise IllegalMoveError, ChainError or AmbiguousMoveError."""
    steps: list[Step] = []
    for phrase in phrases:
        try:
            steps += _play_phrase(position, phrase, mode)
        except ChainError as error:
            several = len(phrases) > 1 or error.text != phrase.text
            if not several:
                raise error.cause from None
            raise ChainError(len(steps) + error.number, error.text, error.cause) from None
        position = steps[-1].position
        if position.won:
            break
    return steps


def _play_phrase(position: Position, phrase: Phrase, mode: AutoPlay) -> list[Step]:
    legal: list[list[Step]] = []
    failures: list[ChainError] = []
    for reading in phrase.readings:
        try:
            legal.append(_play_reading(position, reading, mode))
        except ChainError as error:
            failures.append(error)
        if legal and not phrase.lone:
            break
    if not legal:
        # The reading that got furthest is the likeliest to be what was meant.
        # For a lone word such as `5d`, that is not a card which could never be picked up.
        raise max(failures, key=lambda f: (f.number, phrase.lone and f.code != "not_a_run"))
    moves = list(dict.fromkeys(steps[0].move for steps in legal if steps[0].move))
    if len(moves) > 1:
        raise AmbiguousMoveError(phrase.text, position, moves)
    return legal[0]


def _play_reading(position: Position, reading: Reading, mode: AutoPlay) -> list[Step]:
    steps = []
    for number, (text, intent) in enumerate(reading.moves, 1):
        try:
            move = resolve(position, intent)
            into_empty = move.target.area is Area.COLUMN and not position.cards_at(move.target)
            if reading.as_published and into_empty and intent.count is None:
                move = replace(move, count=min(move.count, len(position.empty_cells) + 1))
            steps.append(play(position, move, mode))
        except IllegalMoveError as error:
            raise ChainError(number, text, error) from error
        position = steps[-1].position
        # Published solutions often go on past the win.
        if position.won:
            break
    return steps
