"""Making a winning line look like a player's. A change is kept only if the line still wins."""

from freecell.game import play, position_after, wins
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


def without_round_trips(position: Position, mode: AutoPlay, line: Line) -> Line:
    """Leave cards where they are, if the line takes them away only to put them back."""
    now, index = position, 0
    while index < len(line):
        away, rest = line[index], line[index + 1 :]
        touching = (n for n, move in enumerate(rest) if away.source in {move.source, move.target})
        back = next(touching, None)
        if back is not None and (rest[back].source, rest[back].target) == (
            away.target,
            away.source,
        ):
            # Whatever was built on them meanwhile is built on them where they stay.
            shorter = (
                *with_places_swapped(rest[:back], away.source, away.target),
                *rest[back + 1 :],
            )
            if wins(now, shorter, mode):
                line = line[:index] + shorter
                continue
        now, index = position_after(now, away, mode), index + 1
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
