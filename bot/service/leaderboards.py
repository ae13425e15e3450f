"""A server's standings in the dailies."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.service.player import Player
from bot.settings import LEADERBOARD, Preferences
from data import dailies
from data.dailies import Wins
from freecell.variants import Variant


@dataclass(frozen=True, slots=True)
class Standing:
    """A line of a leaderboard. Helped wins rank apart, after the others."""

    name: str
    helped: bool
    rank: int
    wins: int
    moves: int
    undos: int
    seconds: float


async def of_day(player: Player, day: str, variant: Variant) -> list[Standing]:
    wins = await _listed(player, day, day, variant)
    return _ranked(wins, lambda each: (each.moves, each.undos, each.seconds))


async def of_all_time(player: Player, variant: Variant | None) -> list[Standing]:
    wins = await _listed(player, "", player.today, variant)
    return _ranked(wins, lambda each: (-each.count,))


async def _listed(player: Player, first: str, last: str, variant: Variant | None) -> list[Wins]:
    server = player.server().id
    async with player.database.read(slow=True) as tx:
        wins = await dailies.wins_in(tx, server, first, last, variant)
    return [each for each in wins if Preferences(each.preferences)[LEADERBOARD]]


def _ranked(wins: list[Wins], score: Callable[[Wins], tuple[float, ...]]) -> list[Standing]:
    standings = []
    for helped in (False, True):
        ranks: dict[tuple[float, ...], int] = {}
        group = (each for each in wins if each.helped == helped)
        for place, each in enumerate(sorted(group, key=lambda w: (score(w), w.last_won_at)), 1):
            rank = ranks.setdefault(score(each), place)
            figures = (each.count, each.moves, each.undos, each.seconds)
            standings.append(Standing(each.name, helped, rank, *figures))
    return standings
