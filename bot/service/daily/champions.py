"""Who is to hold the champion's role, and what the bot has given so far."""

from typing import NamedTuple

from bot.service.daily import standings
from bot.service.daily.standings import is_champion, week_period
from bot.service.days import day_after, day_of
from bot.service.resources import Resources
from bot.service.servers import featured_game
from data import role_grants, servers
from data.role_grants import Grant
from data.servers import Server


class Due(NamedTuple):
    server: Server
    to_take: list[Grant]
    # With whether the bot has begun to give it before, in which case the role is its own doing.
    to_give: dict[Grant, bool]


async def servers_with_roles(resources: Resources) -> list[int]:
    async with resources.database.read(slow=True) as tx:
        return await role_grants.servers(tx)


async def due(resources: Resources, server_id: int) -> Due:
    """The role belongs to last week's champions in the featured game."""
    today, wanted = day_of(resources.clock()), []
    async with resources.database.read(slow=True) as tx:
        server, given = (
            await servers.load(tx, server_id),
            await role_grants.of_server(tx, server_id),
        )
        if role := server.champion_role:
            period = week_period(day_after(today, -7))
            week = await standings.read(tx, server_id, period, featured_game(server), today)
            wanted = [Grant(s.player, role) for s in week.standings if is_champion(s.rank, s.wins)]
    to_give = {each: each in given for each in wanted if not given.get(each)}
    return Due(server, [each for each in given if each not in wanted], to_give)


async def note_given(resources: Resources, server: int, grant: Grant, *, confirmed: bool) -> None:
    async with resources.database.write() as tx:
        await role_grants.store(tx, server, grant, confirmed=confirmed)


async def note_gone(resources: Resources, server: int, grant: Grant) -> None:
    async with resources.database.write() as tx:
        await role_grants.delete(tx, server, grant)


async def note_trouble(resources: Resources, server: int, code: str) -> bool:
    """Whether it is news."""
    async with resources.database.write() as tx:
        return await role_grants.set_trouble(tx, server, code)
