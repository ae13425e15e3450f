"""A server's standings in the dailies, and making those of a closed day or week final."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from bot.service.daily import ranking
from bot.service.daily.ranking import Standing
from bot.service.days import day_numbered, day_of, monday_of, number_of
from bot.service.resources import Resources
from bot.settings import LEADERBOARD, Preferences
from data import dailies, members, periods
from data.dailies import Entry
from data.engines import Transaction
from data.members import Member
from data.periods import Period, Unsettled
from data.players import decode_preferences
from freecell.variants import VARIANTS, Variant

# Few enough that another player's slow read never waits long behind one statement.
_MEMBERS_AT_ONCE = 25
_PERIODS_AT_ONCE = 100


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


async def of_period(
    resources: Resources, server: int, period: Period, variant: Variant
) -> Leaderboard:
    async with resources.database.read(slow=True) as tx:
        return await read(tx, server, period, variant, day_of(resources.clock()))


async def read(
    tx: Transaction, server: int, period: Period, variant: Variant, today: str, own: int = 0
) -> Leaderboard:
    """The player `own` is ranked even if they opted out."""
    board = _ranked(period, variant, await _entries(tx, server, period, variant), own)
    closed = period.first_day + period.days <= number_of(today)
    if closed and (final := await periods.places(tx, server, period, variant.key)) is not None:
        for each in board.standings:
            each.rank = final.get(each.player)
    return board


async def of_every_game(resources: Resources, server: int, period: Period) -> list[Leaderboard]:
    """Ranked afresh from the results, even where the places are final."""
    async with resources.database.read(slow=True) as tx:
        entries = await _entries(tx, server, period, None)
    return [
        _ranked(period, variant, [each for each in entries if each.variant == key])
        for key, variant in VARIANTS.items()
    ]


async def of_all_time(resources: Resources, server: int, variant: Variant | None) -> list[Standing]:
    async with resources.database.read(slow=True) as tx:
        everyone = await members.of_server(tx, server)
    names = {player: each.name for player, each in everyone.items() if _is_listed(each)}
    ids, counts = list(names), []
    for start in range(0, len(ids), _MEMBERS_AT_ONCE):
        some = ids[start : start + _MEMBERS_AT_ONCE]
        async with resources.database.read(slow=True) as tx:
            counts += await dailies.win_counts(tx, server, (some[0], some[-1]), variant)
    return ranking.of_all_time(counts, names)


async def settle(resources: Resources, today: str, server: int | None = None) -> bool:
    """Make the latest periods before that day final, in one server or all. True if more remain."""
    async with resources.database.read(slow=True) as tx:
        due = await periods.unsettled(tx, number_of(today), server, _PERIODS_AT_ONCE)
    for each in due:
        await _settle(resources, each)
    return len(due) == _PERIODS_AT_ONCE


async def _settle(resources: Resources, due: Unsettled) -> None:
    placed = [
        (board.variant.key, each.player, each.rank)
        for board in await of_every_game(resources, due.server, due.period)
        for each in board.standings
        if each.rank
    ]
    async with resources.database.write() as tx:
        await periods.settle(tx, due, placed)


async def _entries(
    tx: Transaction, server: int, period: Period, variant: Variant | None
) -> list[Entry]:
    first, last = day_numbered(period.first_day), day_numbered(period.first_day + period.days - 1)
    return await dailies.entries(tx, server, first, last, variant)


def _ranked(
    period: Period, variant: Variant, entries: Sequence[Entry], own: int = 0
) -> Leaderboard:
    names = {each.player: each.name for each in entries if each.player == own or _is_listed(each)}
    standings = (ranking.of_day if period.days == 1 else ranking.of_week)(entries, names)
    won = sum(each.moves is not None for each in entries)
    return Leaderboard(variant, standings, len(entries), won)


def _is_listed(player: Member | Entry) -> bool:
    return preferences_in(player.preferences)[LEADERBOARD]


# Bounded, and a pure function of the text.
@lru_cache(maxsize=1000)
def preferences_in(stored: str) -> Preferences:
    return Preferences(decode_preferences(stored))
