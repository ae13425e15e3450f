"""How dailies are scored, who ranks above whom in a server, and when places become final."""

from calendar import monthrange
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from bot.service.days import day_numbered, day_of, monday_of, number_of
from bot.service.resources import Resources
from bot.settings import LEADERBOARD, PRIVATE, Preferences
from data import dailies, members, periods, rulings
from data.dailies import Entry
from data.engines import Transaction
from data.history import FirstGo
from data.members import Member
from data.periods import Period, Unsettled
from data.players import decode_preferences
from data.records import Result
from freecell.variants import VARIANTS, Variant

# What ranks a day's wins: the lowest first, and each figure breaks a tie in the one before.
DAY_ORDER = ("moves", "undos", "seconds")
POINTS_AT_PAR = 100
LEAST_FOR_A_WIN = 30
FOR_A_HELPED_WIN = 20
FOR_PLAYING = 5
# Few enough that another player's slow read never waits long behind one statement.
_MEMBERS_AT_ONCE = 25
_PERIODS_AT_ONCE = 100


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
    # Of the latest win that counts.
    won_at: float = 0


class Rank(NamedTuple):
    place: int
    among: int
    # False when it is among all of the bot's players.
    in_server: bool
    # Who was first until the player's latest win.
    passed: str | None = None


def points(entry: Entry | FirstGo | Result) -> int:
    """From par, and not from the place, so that nobody's points depend on another player."""
    if entry.moves is None:
        return FOR_PLAYING
    if entry.helped:
        return FOR_A_HELPED_WIN
    return max(POINTS_AT_PAR * (entry.par or 0) // max(entry.moves, 1), LEAST_FOR_A_WIN)


def is_champion(place: int | None, wins: int) -> bool:
    """Of one game's week in one server. Points for merely playing crown nobody."""
    return place == 1 and wins > 0


def _rank_day(entries: Iterable[Entry], names: Mapping[int, str]) -> list[Standing]:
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
            won_at=each.won_at or 0,
        )
        for each in entries
        if each.moves is not None and each.player in names
    ]
    return _ranked(standings, attrgetter(*DAY_ORDER))


def by_points(entries: Iterable[Entry], names: Mapping[int, str]) -> list[Standing]:
    by_player: defaultdict[int, list[Entry]] = defaultdict(list)
    for each in entries:
        by_player[each.player].append(each)
    standings = [
        Standing(
            player,
            names[player],
            wins=sum(each.moves is not None for each in played),
            points=sum(map(points, played)),
            won_at=max(each.won_at or 0 for each in played),
        )
        for player, played in by_player.items()
        if player in names
    ]
    return _ranked(standings, lambda each: (-each.points,))


def by_time(entries: Iterable[Entry], names: Mapping[int, str]) -> list[Standing]:
    """The most wins without help, and then the least time for those."""
    found: dict[int, Standing] = {}
    for each in entries:
        if each.player in names:
            line = found.setdefault(each.player, Standing(each.player, names[each.player]))
            if each.moves is not None and not each.helped:
                line.wins, line.seconds = line.wins + 1, line.seconds + (each.seconds or 0)
                line.won_at = max(line.won_at, each.won_at or 0)
    return _ranked([*found.values()], lambda each: (-each.wins, each.seconds))


def rank_of(player: int, standings: Sequence[Standing]) -> Rank | None:
    own = next((each for each in standings if each.player == player), None)
    if own is None or own.rank is None:
        return None
    second = standings[1] if own.rank == 1 and not own.helped and len(standings) > 1 else None
    # One who came second with a later win was never passed.
    was_first = second and second.rank == 2 and 0 < second.won_at <= own.won_at
    passed = second.name if second and was_first else None
    return Rank(own.rank, max(len(standings), own.rank), in_server=True, passed=passed)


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


@dataclass(frozen=True, slots=True)
class Leaderboard:
    """`played` and `won` also count those who opted out of being listed."""

    variant: Variant
    standings: list[Standing]
    played: int
    won: int


def day_period(day: str) -> Period:
    return Period(1, number_of(day))


def week_period(day: str) -> Period:
    return Period(7, number_of(monday_of(day)))


def month_period(day: str) -> Period:
    """Its places are never made final."""
    return Period(monthrange(int(day[:4]), int(day[5:7]))[1], number_of(f"{day[:7]}-01"))


async def of_period(
    resources: Resources, server: int, period: Period, variant: Variant
) -> Leaderboard:
    async with resources.database.read(slow=True) as tx:
        return await read(tx, server, period, variant, day_of(resources.clock()))


async def read(
    tx: Transaction, server: int, period: Period, variant: Variant, today: str, own: int = 0
) -> Leaderboard:
    """The player `own` is ranked even if they opted out."""
    board = _leaderboard(period, variant, await _entries(tx, server, period, variant), own)
    closed = period.first_day + period.days <= number_of(today)
    if closed and (final := await periods.places(tx, server, period, variant.key)) is not None:
        for each in board.standings:
            each.rank = final.get(each.player) or None
    return board


async def of_every_game(resources: Resources, server: int, period: Period) -> list[Leaderboard]:
    """Ranked afresh from the results, even where the places are final."""
    async with resources.database.read(slow=True) as tx:
        return _of_each_game(period, await _entries(tx, server, period, None))


def _of_each_game(period: Period, entries: Sequence[Entry]) -> list[Leaderboard]:
    return [
        _leaderboard(period, variant, [each for each in entries if each.variant == key])
        for key, variant in VARIANTS.items()
    ]


async def of_all_time(resources: Resources, server: int, variant: Variant | None) -> list[Standing]:
    async with resources.database.read(slow=True) as tx:
        everyone = await members.of_server(tx, server)
        for player in await rulings.excluded(tx, server, everyone):
            del everyone[player]
    names = {player: each.name for player, each in everyone.items() if is_listed(each)}
    ids, counts = list(names), []
    for start in range(0, len(ids), _MEMBERS_AT_ONCE):
        some = ids[start : start + _MEMBERS_AT_ONCE]
        async with resources.database.read(slow=True) as tx:
            counts += await dailies.win_counts(tx, server, (some[0], some[-1]), variant)
    standings = [
        Standing(each.player, names[each.player], bool(each.helped), wins=each.wins)
        for each in counts
        if each.player in names
    ]
    return _ranked(standings, lambda each: (-each.wins,))


async def settle(resources: Resources, today: str, server: int | None = None) -> bool:
    """Make the latest periods before that day final, in one server or all. True if more remain."""
    async with resources.database.read(slow=True) as tx:
        due = await periods.unsettled(tx, number_of(today), server, _PERIODS_AT_ONCE)
    for each in due:
        await _settle(resources, each)
    return len(due) == _PERIODS_AT_ONCE


async def _settle(resources: Resources, due: Unsettled) -> None:
    """After a ruling a period is settled again, but only among those it was first settled with.

    So someone who is ruled out keeps a row, with the place 0.
    """
    async with resources.database.read(slow=True) as tx:
        counted, ruled_out = await _judged(tx, due.server, due.period, None)
        entrants = await periods.entrants(tx, due.server, due.period)
    if entrants is None:
        entrants = {(each.variant, each.player) for each in ruled_out}
    else:
        counted = [each for each in counted if (each.variant, each.player) in entrants]
    places = dict.fromkeys(entrants, 0) | {
        (board.variant.key, each.player): each.rank or 0
        for board in _of_each_game(due.period, counted)
        for each in board.standings
    }
    async with resources.database.write() as tx:
        await periods.settle(tx, due, [(*entrant, place) for entrant, place in places.items()])


async def _entries(
    tx: Transaction, server: int, period: Period, variant: Variant | None
) -> list[Entry]:
    return (await _judged(tx, server, period, variant))[0]


async def is_ruled_out(tx: Transaction, server: int, day: str) -> bool:
    """Whether rulings have left that day without a win."""
    counted, ruled_out = await _judged(tx, server, day_period(day), None)
    return any(each.moves for each in ruled_out) and not any(each.moves for each in counted)


async def _judged(
    tx: Transaction, server: int, period: Period, variant: Variant | None
) -> tuple[list[Entry], list[Entry]]:
    first, last = day_numbered(period.first_day), day_numbered(period.first_day + period.days - 1)
    return await judge(tx, server, await dailies.entries(tx, server, first, last, variant))


async def judge(
    tx: Transaction, server: int, entries: Sequence[Entry]
) -> tuple[list[Entry], list[Entry]]:
    """The entries that count, and those that a manager has ruled out."""
    excluded = await rulings.excluded(tx, server, {each.player for each in entries})
    voids = set(await rulings.voids(tx, server, min((each.day for each in entries), default="9")))
    if not (excluded or voids):
        return list(entries), []
    counted: list[Entry] = []
    ruled_out: list[Entry] = []
    for each in entries:
        out = each.player in excluded or (each.player, each.day, each.variant) in voids
        (ruled_out if out else counted).append(each)
    return counted, ruled_out


def _leaderboard(
    period: Period, variant: Variant, entries: Sequence[Entry], own: int = 0
) -> Leaderboard:
    standings = (_rank_day if period.days == 1 else by_points)(entries, listed_names(entries, own))
    won = sum(each.moves is not None for each in entries)
    return Leaderboard(variant, standings, len(entries), won)


def listed_names(entries: Iterable[Entry], own: int = 0) -> dict[int, str]:
    last = {each.player: each for each in entries}
    return {player: each.name for player, each in last.items() if player == own or is_listed(each)}


def is_listed(player: Member | Entry) -> bool:
    return preferences_in(player.preferences)[LEADERBOARD]


def is_public(preferences: str) -> bool:
    """Whether others may see more of the player than their dailies."""
    chosen = preferences_in(preferences)
    return chosen[LEADERBOARD] and not chosen[PRIVATE]


# Bounded, and a pure function of the text.
@lru_cache(maxsize=1000)
def preferences_in(stored: str) -> Preferences:
    return Preferences(decode_preferences(stored))
