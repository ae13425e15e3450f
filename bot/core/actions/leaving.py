"""Telling a player how to get back to the games that another is about to replace."""

from bot.core.turn import Turn
from data import slots
from data.records import Origin, Status


async def ways_back(turn: Turn, coming: Origin) -> str:
    """Ask before the new game is stored."""
    displaces = await slots.has_moves_in(turn.database, turn.caller.id, coming.slot)
    put_away = turn.words("game.put_away") if displaces else ""
    return f"{put_away} {way_to_switch_back(turn, coming)}".strip()


def way_to_switch_back(turn: Turn, coming: Origin) -> str:
    left = turn.save
    if left and left.status is Status.PLAYING and left.moves and left.origin.slot != coming.slot:
        return turn.words("game.kept", slot=left.origin.slot)
    return ""
