"""Moves in standard notation, in both of its dialects."""

import re
from enum import StrEnum
from typing import NamedTuple

from freecell.deals import deal as deal_position
from freecell.errors import IllegalMoveError
from freecell.formats.boards import board_lines
from freecell.formats.errors import FormatError, quote
from freecell.formats.text import Line
from freecell.game import Game, opening, play
from freecell.intents import resolve
from freecell.moves import CELLS, COLUMNS, HOME, Area, Move
from freecell.notation import Intent
from freecell.position import Position
from freecell.rules import apply_move, run_length
from freecell.variants import AutoPlay

# An unfinished game may replay in both dialects, to different positions, so its title tells.
EXPLICIT_MARK = "(every move written)"

_PLACES = dict(zip("12345678abcdh", (*COLUMNS, *CELLS, HOME), strict=True))
_LETTERS = {place: letter for letter, place in _PLACES.items()}
_MOVE = re.compile(r"([1-8a-d])([1-8a-dh])(?:v([0-9a-f]{1,2}))?")
_MISTYPED_MOVE = re.compile(r"[0-9]\w?|[a-z][0-9]|[1-8a-d][1-8a-dh]v[0-9]*|[1-8][a-dh]\S+")
_MOVES_PER_LINE = 10


class Dialect(StrEnum):
    """People's catalogues leave out the safe automatic moves; `fc-solve` writes every move."""

    CATALOGUE = "catalogue"
    EXPLICIT = "explicit"


class _Attempt(NamedTuple):
    dialect: Dialect
    game: Game
    failure: FormatError | None


def is_move(word: str) -> bool:
    return _MOVE.fullmatch(word.lower()) is not None


def resembles_move(word: str) -> bool:
    """Whether to refuse the word if it is no move, where a name would be passed over."""
    return is_move(word) or _MISTYPED_MOVE.fullmatch(word.lower()) is not None


def replay(
    start: Position, lines: list[Line], *, explicit: bool, max_moves: int
) -> tuple[Game, Dialect | None]:
    """Play the moves in the dialect that wins, or else in the one that gets further."""
    written = [Line(line.number, word) for line in lines for word in line.words]
    if not written:
        return Game.begin(start, AutoPlay.OFF), None
    dialects = [Dialect.EXPLICIT] if explicit else [Dialect.CATALOGUE, Dialect.EXPLICIT]
    if any("v" in word.text.lower() for word in written):
        dialects.reverse()
    attempts = [_attempt(start, written, dialect, max_moves) for dialect in dialects]
    best = max(attempts, key=lambda attempt: (attempt.game.position.won, attempt.game.moves))
    if best.failure:
        raise best.failure
    return best.game, best.dialect


def _attempt(start: Position, written: list[Line], dialect: Dialect, max_moves: int) -> _Attempt:
    autoplay = AutoPlay.SAFE if dialect is Dialect.CATALOGUE else AutoPlay.OFF
    steps = [opening(start, AutoPlay.OFF)]
    failure = None
    for number, (line, word) in enumerate(written, 1):
        position = steps[-1].position
        if position.won:
            break
        if (match := _MOVE.fullmatch(word.lower())) is None:
            failure = FormatError("bad_move", line=line, number=number, text=quote(word))
            break
        if number > max_moves:
            failure = FormatError("too_many_moves", line=line, limit=max_moves)
            break
        try:
            steps.append(play(position, _meaning(position, match, dialect), autoplay))
        except IllegalMoveError as reason:
            failure = FormatError(
                "illegal_move", line=line, number=number, text=word, reason=reason
            )
            break
    return _Attempt(dialect, Game(start, tuple(steps)), failure)


def _meaning(position: Position, written: re.Match[str], dialect: Dialect) -> Move:
    source, target = _PLACES[written[1]], _PLACES[written[2]]
    if written[3]:
        return Move(source, target, int(written[3], 16))
    if target.area is not Area.COLUMN:
        return Move(source, target)
    if position.cards_at(target):
        return resolve(position, Intent(source, target))
    if dialect is Dialect.EXPLICIT:
        return Move(source, target)
    run = run_length(position.variant, position.cards_at(source))
    return Move(source, target, min(run, len(position.empty_cells) + 1))


def write_moves(game: Game, deal: int | None) -> str:
    """Every move, automatic ones too, under the deal's number or else its board."""
    position, name = game.start, game.start.variant.name
    if deal is not None and deal_position(deal, position.variant) == position:
        lines = [f"{name} #{deal} {EXPLICIT_MARK}"]
    else:
        lines = [f"{name} {EXPLICIT_MARK}", *board_lines(position)]
    words = []
    for step in game.steps:
        for move in step.all_moves:
            counted = move.count > 1 and not position.cards_at(move.target)
            count = f"v{move.count:x}" if counted else ""
            words.append(_LETTERS[move.source] + _LETTERS[move.target] + count)
            position = apply_move(position, move)
    lines += (
        " ".join(words[first : first + _MOVES_PER_LINE])
        for first in range(0, len(words), _MOVES_PER_LINE)
    )
    return "\n".join(lines) + "\n"
