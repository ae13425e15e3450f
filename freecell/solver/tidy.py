"""Making a winning line look like a player's. A change is kept only if the line still wins."""

from freecell.game import play, wins
from freecell.moves import Area, Move, with_places_swapped
from freecell.position import Position
from freecell.variants import AutoPlay

Line = tuple[Move, ...]


def without_detours(position: Position, mode: AutoPlay, line: Line) -> Line:
    """Join two moves in a row of the same cards: a beam may have dropped the direct one."""
    for index in reversed(range(len(line) - 1)):
        first, second = line[index : index + 2]
        if first.target == second.source and first.count == second.count:
            direct = Move(first.source, second.target, first.count)
            shorter = (*line[:index], direct, *line[index + 2 :])
            if wins(position, shorter, mode):
                line = shorter
    return line


def with_first_empty_places(position: Position, line: Line) -> Line:
    """For an ordered search under eager auto-play, which tries every empty place."""
    for index in range(len(line)):
        target = line[index].target
        empty = position.empty_cells if target.area is Area.CELL else position.empty_columns
        if target in empty[1:]:
            rest = with_places_swapped(line[index:], target, empty[0])
            if wins(position, rest, AutoPlay.EAGER):
                line = line[:index] + rest
        position = play(position, line[index], AutoPlay.EAGER).position
    return line
