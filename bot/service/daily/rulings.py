"""What a manager can do about a doubtful win: look at it, void it, or exclude its player."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.service.daily import dailies, event_standings, posts, standings
from bot.service.daily.standings import day_period, week_period
from bot.service.days import day_after, end_of
from bot.service.errors import RefusedError
from bot.service.events import Change
from bot.service.player import Player
from bot.service.servers import managed_by
from bot.service.visibility import is_open
from bot.service.workers.limits import REPLAY_COST
from data import dailies as stored
from data import events, members, periods, rulings
from data.dailies import Entry
from data.engines import Transaction
from data.records import Origin
from data.rulings import Void
from freecell.game import Game
from freecell.variants import VARIANTS, Variant


@dataclass(frozen=True, slots=True)
class Case:
    """One member's ranked wins of one day, and the rulings on them."""

    player: int
    # None for someone who has never played here.
    name: str | None
    excluded: bool
    day: str
    closed: bool
    wins: list[Entry]
    # The keys of the games whose win is void.
    voided: set[str]


@dataclass(frozen=True, slots=True)
class Overview:
    # Today's and yesterday's, those that came in the fewest messages first.
    wins: list[Entry]
    # Names by player.
    excluded: dict[int, str]
    voids: list[tuple[Void, str]]


async def _wins(tx: Transaction, server: int, first: str, last: str) -> list[Entry]:
    """Of someone who keeps off the leaderboards, only a win that had taken its place before."""

    async def is_ranked(win: Entry) -> bool:
        if standings.is_listed(win):
            return True
        placed = await periods.entrants(tx, server, day_period(win.day))
        return (win.variant, win.player) in (placed or ())

    entries = await stored.entries(tx, server, first, last, None)
    for event in await events.of_server(tx, server, end_of(day_after(first, -1))):
        played = await event_standings.entries(tx, event)
        entries += [each for each in played if first <= each.day <= last]
    return [each for each in entries if each.moves is not None and await is_ranked(each)]


async def overview(manager: Player) -> Overview:
    server, today = managed_by(manager).id, manager.today
    async with manager.database.read(slow=True) as tx:
        wins = await _wins(tx, server, day_after(today, -1), today)
        everyone = await members.of_server(tx, server)
        excluded = await rulings.excluded(tx, server, everyone)
        voids = await rulings.voids(tx, server)
    return Overview(
        sorted(wins, key=lambda each: (each.messages or each.moves, each.seconds)),
        {player: everyone[player].name for player in sorted(excluded)},
        [(each, everyone[each.player].name) for each in voids if each.player in everyone],
    )


async def case_of(manager: Player, player: int, day: str | None = None) -> Case:
    """With no day: today if the member has won today, and otherwise yesterday."""
    server, today = managed_by(manager).id, manager.today
    first, last = day or day_after(today, -1), day or today
    async with manager.database.read(slow=True) as tx:
        wins = [each for each in await _wins(tx, server, first, last) if each.player == player]
        day = max((each.day for each in wins), default=first)
        member = await members.find(tx, server, player)
        excluded = await rulings.excluded(tx, server, [player])
        voids = await rulings.voids(tx, server, day, day)
    return Case(
        player,
        member and member.name,
        bool(excluded),
        day,
        closed=day < today,
        wins=[each for each in wins if each.day == day],
        voided={each.variant for each in voids if each.player == player},
    )


def _wins_in(case: Case, variant: Variant | None) -> list[Entry]:
    wins = [each for each in case.wins if variant is None or each.variant == variant.key]
    if not wins:
        raise RefusedError("no_ranked_win", day=case.day)
    return wins


async def watch(
    manager: Player, player: int, day: str, variant: Variant | None
) -> tuple[Entry, Origin, Game]:
    """Also for a member whose board is private. The privacy page says so."""
    case = await case_of(manager, player, day)
    if not case.closed:
        raise RefusedError("secret")
    win = min(_wins_in(case, variant), key=lambda each: bool(each.event))
    async with manager.database.read() as tx:
        if win.event:
            games = await events.games_as_long_as_win(tx, win.event, player, win.stage or 0)
            save = await dailies.first_won(tx, games)
        else:
            save = await dailies.winning_game(tx, player, day, VARIANTS[win.variant])
    if save and is_open(save.origin, manager.now):
        raise RefusedError("secret")
    if save is None or not standings.is_listed(win):
        raise RefusedError("no_winners_game")
    manager.charge(REPLAY_COST)
    game = await manager.history(save)
    manager.end_turn()
    return win, save.origin, game


async def void(manager: Player, player: int, day: str | None, variant: Variant | None) -> Case:
    case = await case_of(manager, player, day)
    games = [each.variant for each in _wins_in(case, variant)]
    return await _set_voids(manager, case, games, in_force=True)


async def exclude(manager: Player, player: int) -> Case:
    return await _set_excluded(manager, player, in_force=True)


async def include(manager: Player, player: int) -> Case:
    return await _set_excluded(manager, player, in_force=False)


async def unvoid(manager: Player, player: int, day: str | None) -> Case:
    """With no day, the latest that has a void."""
    async with manager.database.read() as tx:
        voids = await rulings.voids(tx, managed_by(manager).id)
    day = next(
        (each.day for each in voids if each.player == player and day in {None, each.day}), None
    )
    if day is None:
        raise RefusedError("no_ruling")
    case = await case_of(manager, player, day)
    return await _set_voids(manager, case, case.voided, in_force=False)


async def _set_voids(manager: Player, case: Case, games: Iterable[str], *, in_force: bool) -> Case:
    server = managed_by(manager).id
    async with manager.resources.change() as change:
        await change.tx.lock("server", server)
        for game in games:
            void = Void(case.player, case.day, game)
            await rulings.set_void(change.tx, server, void, in_force=in_force)
        await _unsettle(change, server, {case.day})
    return await _settled(manager, case.player, case.day)


async def _set_excluded(manager: Player, player: int, *, in_force: bool) -> Case:
    server = managed_by(manager).id
    async with manager.resources.change() as change:
        await change.tx.lock("server", server)
        await rulings.set_excluded(change.tx, server, player, in_force=in_force)
        await _unsettle(change, server, await stored.days_played(change.tx, player))
    return await _settled(manager, player, None)


async def _unsettle(change: Change, server: int, days: set[str]) -> None:
    """Have the places of those days and their weeks worked out again, and the posts rewritten."""
    for period in sorted({*map(day_period, days), *map(week_period, days)}):
        await periods.note_change(change.tx, server, period)
    await posts.note_change(change, server, ruling=True)


async def _settled(manager: Player, player: int, day: str | None) -> Case:
    while await standings.settle(manager.resources, manager.today, manager.server().id):
        pass
    return await case_of(manager, player, day)
