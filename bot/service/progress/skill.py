"""Skill: the mean of the weekly leaderboard's points, over the last deals that were new."""

from collections.abc import Sequence
from statistics import fmean

from bot.service.daily.standings import points
from data import history
from data.engines import Transaction
from data.history import FirstGo

DEALS = 20
FEWEST_DEALS = 5
# Room for those that are still being played.
_SPARE = 10


async def decided(tx: Transaction, player: int, now: float, game: str, most: int) -> list[FirstGo]:
    """The oldest first. An unwon deal counts once it is resigned, closed, or left for another."""
    found = await history.first_goes(tx, player, now, game, most + _SPARE)

    def is_decided(order: int, each: FirstGo) -> bool:
        is_over = each.closes_at <= now if each.closes_at else order > 0
        return each.moves is not None or bool(each.resigned) or is_over

    return [each for order, each in enumerate(found) if is_decided(order, each)][:most][::-1]


def figure(goes: Sequence[FirstGo]) -> int | None:
    return round(fmean(map(points, goes[-DEALS:]))) if len(goes) >= FEWEST_DEALS else None


async def trend(tx: Transaction, player: int, now: float, game: str, length: int) -> list[int]:
    """The figure after each of the latest deals, ending with the present one."""
    goes = await decided(tx, player, now, game, length + DEALS - 1)
    figures = (figure(goes[:end]) for end in range(1, len(goes) + 1))
    return [each for each in figures if each is not None][-length:]
