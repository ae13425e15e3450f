"""How dailies are scored, and who ranks above whom."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from data.dailies import Entry, WinCount

# What ranks a day's wins: the lowest first, and each figure breaks a tie in the one before.
DAY_ORDER = ("moves", "undos", "seconds")
POINTS_AT_PAR = 100
LEAST_FOR_A_WIN = 30
FOR_A_HELPED_WIN = 20
FOR_PLAYING = 5


@dataclass(slots=True)
class Standing:
    """A line of a leaderboard. Wins with help are a second list, except in a week's points."""

    player: int
    name: str
    helped: bool = False
    # None for someone who came to the server after the places were final.
    rank: int | None = None
    wins: int = 0
    points: int = 0
    moves: int = 0
    par: int | None = None
    undos: int = 0
    seconds: float = 0


class Rank(NamedTuple):
    place: int
    among: int
    # False when it is among all of the bot's players.
    in_server: bool


def points(entry: Entry) -> int:
    """From par, and not from the place, so that nobody's points depend on another player."""
    if entry.moves is None:
        return FOR_PLAYING
    if entry.helped:
        return FOR_A_HELPED_WIN
    return max(POINTS_AT_PAR * (entry.par or 0) // max(entry.moves, 1), LEAST_FOR_A_WIN)


def is_champion(place: int | None, wins: int) -> bool:
    """Of one game's week in one server. Points for merely playing crown nobody."""
    return place == 1 and wins > 0


def of_day(entries: Iterable[Entry], names: Mapping[int, str]) -> list[Standing]:
    """Only players in `names` are ranked, here and below."""
    standings = [
        Standing(
            each.player,
            names[each.player],
            bool(each.helped),
            wins=1,
            moves=each.moves,
            par=each.par,
            undos=each.undos or 0,
            seconds=each.seconds or 0,
        )
        for each in entries
        if each.moves is not None and each.player in names
    ]
    return _ranked(standings, attrgetter(*DAY_ORDER))


def of_week(entries: Iterable[Entry], names: Mapping[int, str]) -> list[Standing]:
    by_player: defaultdict[int, list[Entry]] = defaultdict(list)
    for each in entries:
        by_player[each.player].append(each)
    standings = [
        Standing(
            player,
            names[player],
            wins=sum(each.moves is not None for each in played),
            points=sum(map(points, played)),
        )
        for player, played in by_player.items()
        if player in names
    ]
    return _ranked(standings, lambda each: (-each.points,))


def of_all_time(counts: Iterable[WinCount], names: Mapping[int, str]) -> list[Standing]:
    standings = [
        Standing(each.player, names[each.player], bool(each.helped), wins=each.wins)
        for each in counts
        if each.player in names
    ]
    return _ranked(standings, lambda each: (-each.wins,))


def _ranked(
    standings: list[Standing], score: Callable[[Standing], tuple[float, ...]]
) -> list[Standing]:
    """Equal scores share a rank."""
    standings.sort(key=lambda each: (each.helped, score(each), each.player))
    for helped in (False, True):
        ranks: dict[tuple[float, ...], int] = {}
        for place, each in enumerate((each for each in standings if each.helped == helped), 1):
            each.rank = ranks.setdefault(score(each), place)
    return standings
