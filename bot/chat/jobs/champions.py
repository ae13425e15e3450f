"""Giving the champion's role, and taking it back."""

from contextlib import suppress
from functools import partial

import discord

from bot.chat.jobs.notices import words_in
from bot.chat.jobs.rounds import Rounds, until_next_hour
from bot.chat.sending import rest, roles
from bot.chat.sending.background import BackgroundSender
from bot.service.daily import champions
from bot.service.events import Event, ServerChanged
from bot.service.resources import Resources
from bot.views.server import show_role_trouble
from data.role_grants import Grant

_ask = partial(rest.with_retries, priority=rest.Priority.BACKGROUND)


class ChampionJobs:
    def __init__(
        self, client: discord.AutoShardedClient, background: BackgroundSender, resources: Resources
    ) -> None:
        self._client = client
        self._background = background
        self._resources = resources
        # When each server was last seen to, by the hour. A change there removes its entry.
        self._seen_to: dict[int, float] = {}
        self.rounds = Rounds(background, resources.clock, self._look)

    def hear(self, event: Event) -> None:
        if isinstance(event, ServerChanged):
            self.server_changed(event.server)

    def server_changed(self, server: int) -> None:
        self._seen_to.pop(server, None)
        self.rounds.soon()

    async def _look(self) -> float:
        now = self._resources.clock()
        for server in await champions.servers_with_roles(self._resources):
            guild, hour = self._client.get_guild(server), now // 3600
            if guild and not guild.unavailable and self._seen_to.get(server) != hour:
                self._seen_to[server] = hour
                with rest.optional("give or take back a role"):
                    await self._see_to(guild)
        return until_next_hour(now)

    async def _see_to(self, guild: discord.Guild) -> None:
        server, to_take, to_give = await champions.due(self._resources, guild.id)
        troubles = [await self._take_back(guild, each) for each in to_take]
        if server.champion_role:
            # Asked each time, since the role may have been given powers after it was named.
            troubles.append(roles.why_not_give(guild, server.champion_role))
            for grant, begun in () if troubles[-1] else to_give.items():
                await self._give(guild, grant, begun=begun)
        trouble = next(filter(None, troubles), "")
        if trouble != server.role_trouble:
            is_news = await champions.note_trouble(self._resources, guild.id, trouble)
            if trouble and is_news and server.daily_channel:
                reply = show_role_trouble(words_in(guild), trouble)
                await self._background.post(server.daily_channel, reply)

    async def _give(self, guild: discord.Guild, grant: Grant, *, begun: bool) -> None:
        with suppress(discord.NotFound):
            member = await _ask(partial(guild.fetch_member, grant.holder))
            # One who holds it from somebody else is left out of the record, and so keeps it.
            if begun or member.get_role(grant.role) is None:
                await champions.note_given(self._resources, guild.id, grant, confirmed=False)
                await _ask(partial(member.add_roles, discord.Object(grant.role)))
                await champions.note_given(self._resources, guild.id, grant, confirmed=True)

    async def _take_back(self, guild: discord.Guild, grant: Grant) -> str:
        """Return why it cannot be done, if so."""
        if role := guild.get_role(grant.role):
            if trouble := roles.why_not_manage(guild, role):
                return trouble
            with suppress(discord.NotFound):
                member = await _ask(partial(guild.fetch_member, grant.holder))
                await _ask(partial(member.remove_roles, role))
        await champions.note_gone(self._resources, guild.id, grant)
        return ""
