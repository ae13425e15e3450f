"""Making an ordered search's line use the first empty place wherever that wins too."""

from freecell.errors import IllegalMoveError
from freecell.game import play
from freecell.moves import Area, Move, Place
from freecell.position import Position
from freecell.variants import AutoPlay

Line = tuple[Move, ...]


def tidied(position: Position, line: Line) -> Line:
    """The same win under eager auto-play, with empty places exchanged where it does no harm."""
    for index in range(len(line)):
        target = line[index].target
        empty = position.empty_cells if target.area is Area.CELL else position.empty_columns
        if target in empty[1:]:
            rest = _exchanged(line[index:], target, empty[0])
            if _wins(position, rest):
                line = line[:index] + rest
        position = play(position, line[index], AutoPlay.EAGER).position
    return line


def _exchanged(line: Line, one: Place, other: Place) -> Line:
    swap = {one: other, other: one}
    return tuple(
        Move(swap.get(move.source, move.source), swap.get(move.target, move.target), move.count)
        for move in line
    )


def _wins(position: Position, line: Line) -> bool:
    try:
        for move in line:
            position = play(position, move, AutoPlay.EAGER).position
    except IllegalMoveError:
        return False
    return position.won
