"""Which servers a player's dailies count in."""

from collections.abc import Sequence

from bot.service.daily import leaderboards
from bot.service.daily.leaderboards import day_period, week_period
from bot.service.days import day_of, monday_of, number_of
from bot.service.player import Player
from bot.service.resources import Resources
from data import dailies, members, periods


async def note_presence(player: Player) -> None:
    """Any command in a server shows that the player is in it."""
    if player.server_id is not None and player.stored.name_here != player.name:
        await add(player.resources, player.server_id, player.id, player.name)


async def add(resources: Resources, server: int, player: int, name: str) -> None:
    """Or rename. What the player has won this week and today counts there at once."""
    today = day_of(resources.clock())
    async with resources.database.write() as tx:
        # Or a win in another process could miss this row, while this misses the win.
        await tx.lock("player", player)
        await members.add(tx, server, player, name, number_of(today))
        won = await dailies.days_won(tx, player)
        if today in won:
            await periods.note_win(tx, player, day_period(today), server)
        if any(monday_of(today) <= day <= today for day in won):
            await periods.note_win(tx, player, week_period(today), server)


async def remove(resources: Resources, server: int, player: int) -> None:
    async with resources.database.write() as tx:
        await members.remove(tx, server, player)
        await periods.note_change(tx, server, day_period(day_of(resources.clock())))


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
    """Before `forget`, so that nobody moves up in a closed day or week. Return the servers."""
    servers = await servers_of(player.resources, player.id)
    for server in servers:
        while await leaderboards.settle(player.resources, player.today, server):
            pass
    return servers


async def refresh_results(player: Player, servers: Sequence[int] | None = None) -> None:
    """Have today's results shown afresh in the player's servers, once they may not be named."""
    if servers is None:
        servers = await servers_of(player.resources, player.id)
    if servers:
        async with player.database.write() as tx:
            for server in sorted(servers):
                await periods.note_change(tx, server, day_period(player.today))
