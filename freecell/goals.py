"""What a puzzle on a full board asks for, in place of a win."""

from enum import StrEnum, auto

from freecell.position import Position


class Goal(StrEnum):
    ACES = auto()
    COLUMN = auto()

    def is_reached(self, position: Position) -> bool:
        return all(position.foundations) if self is Goal.ACES else not all(position.columns)
