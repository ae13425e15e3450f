"""Asking Discord who is in a server, one member at a time, which needs no privileged intent."""

from functools import partial

import discord

from bot.chat.sending import rest
from bot.chat.sending.rest import Priority
from bot.chat.shards import own_shards
from bot.service.daily import memberships
from bot.service.resources import Resources

_UNKNOWN_MEMBER = 10007
_UNKNOWN_USER = 10013
_CHECKS_AT_ONCE = 60


class MembershipChecks:
    def __init__(self, client: discord.AutoShardedClient, resources: Resources) -> None:
        self._client = client
        self._resources = resources

    async def check(self, guild: discord.Guild, player: int) -> str | None:
        """Their username, or "" if Discord cannot say. None if they have left, and are dropped."""
        try:
            return (await _fetch(guild, player)).name
        except rest.FAILURES as error:
            if _has_left(error):
                await memberships.remove(self._resources, guild.id, player)
                return None
            rest.note_failure("look up a member", error)
        return ""

    async def check_some(self) -> bool:
        """Check a batch of those who have not been checked today. True if more remain."""
        shards, count = own_shards(self._client), self._client.shard_count or 1
        due = await memberships.unchecked(self._resources, shards, count, _CHECKS_AT_ONCE)
        for server, player in due:
            guild = self._client.get_guild(server)
            if guild and not guild.unavailable:
                await self.check(guild, player)
        if due:
            await memberships.note_checked(self._resources, due)
        return len(due) == _CHECKS_AT_ONCE


async def _fetch(guild: discord.Guild, player: int) -> discord.Member:
    return await rest.with_retries(partial(guild.fetch_member, player), Priority.BACKGROUND)


def _has_left(error: Exception) -> bool:
    return rest.code_of(error) in {_UNKNOWN_MEMBER, _UNKNOWN_USER}
