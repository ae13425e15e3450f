"""Which servers a player's dailies count in."""

from collections.abc import Sequence

from bot.service.daily import posts, standings
from bot.service.daily.standings import day_period, week_period
from bot.service.days import day_of, monday_of, number_of
from bot.service.events import Change
from bot.service.player import Player
from bot.service.resources import Resources
from data import dailies, members, periods, puzzles, sign_ins


async def note_presence(player: Player) -> None:
    """Any command in a server shows that the player is in it."""
    caller, stored = player.caller, player.stored
    names = caller.name, caller.username or stored.username or ""
    is_known = (stored.name_here, stored.username) == names
    if caller.server is not None and not (caller.at_table or is_known):
        await add(player.resources, caller.server, player.id, *names)


async def add(resources: Resources, server: int, player: int, name: str, username: str) -> None:
    """Add or rename a member. What they have won today and this week counts there at once."""
    today = day_of(resources.clock())
    async with resources.change() as change:
        tx = change.tx
        # Without the lock, this and a win in another process could each miss the other's row.
        await tx.lock("player", player)
        await members.add(tx, server, player, name, username, number_of(today))
        won = await dailies.days_won(tx, player)
        if today in won:
            await periods.note_win(tx, player, day_period(today), server)
        if today in won or await puzzles.has_solved(tx, player, today):
            await posts.note_change(change, server)
        if any(monday_of(today) <= day <= today for day in won):
            await periods.note_win(tx, player, week_period(today), server)


async def remove(resources: Resources, server: int, player: int) -> None:
    async with resources.change() as change:
        await members.remove(change.tx, server, player)
        await sign_ins.leave_server(change.tx, server, player)
        await _note_change(change, server)


async def servers_of(resources: Resources, player: int) -> list[int]:
    async with resources.database.read() as tx:
        return await members.servers_of(tx, player)


async def unchecked(
    resources: Resources, shards: Sequence[int], shard_count: int, most: int
) -> list[tuple[int, int]]:
    """Each server and player of whom it is not known today whether they are still there."""
    today = number_of(day_of(resources.clock()))
    async with resources.database.read(slow=True) as tx:
        return await members.unchecked(tx, today, shards, shard_count, most)


async def note_checked(resources: Resources, checked: Sequence[tuple[int, int]]) -> None:
    async with resources.database.write() as tx:
        for server, player in checked:
            await members.set_checked(tx, server, player, number_of(day_of(resources.clock())))


async def settle_places(player: Player) -> list[int]:
    """Make closed periods final in the player's servers, and return those servers.

    It comes before `forget`, so that nobody moves up into the player's places.
    """
    servers = await servers_of(player.resources, player.id)
    for server in servers:
        while await standings.settle(player.resources, player.today, server):
            pass
    return servers


async def refresh_results(player: Player, servers: Sequence[int] | None = None) -> None:
    """Have today's results posts rewritten, after the player has joined or left the listings."""
    if servers is None:
        servers = await servers_of(player.resources, player.id)
    if servers:
        async with player.resources.change() as change:
            for server in sorted(servers):
                await _note_change(change, server)


async def _note_change(change: Change, server: int) -> None:
    await periods.note_change(change.tx, server, day_period(day_of(change.now)))
    await posts.note_change(change, server)
