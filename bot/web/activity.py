"""Signing in inside Discord. Nothing that a page says of its user or its channel is believed.

Discord's client gives the page a code that works once. The bot exchanges it for an access token,
asks Discord whose that is, and drops the token. It then asks which channel that instance of the
Activity is in, and who is there. It believes nothing that the page says of either, and asks again
every 30 seconds and when a page's connection opens or closes. Such a sign-in is accepted only from
Discord's address for the Activity.
"""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from bot.service.caller import Caller
from bot.service.errors import RefusedError
from bot.service.resources import Resources
from bot.service.table import sign_ins
from bot.service.table.company import Instance
from bot.service.table.sign_ins import Admitted
from bot.service.workers.limits import Allowance
from bot.web.messages import Hello

# Anyone can send a made-up code, and each costs a request that Discord may count against the bot.
CODE_BURST, CODES_PER_SECOND = 60, 2.0
_ANYONE = 0


class Discord(Protocol):
    """If Discord cannot answer, each raises RefusedError: `activity_busy` or `activity_down`."""

    async def user_with(self, code: str) -> Caller | None:
        """Who authorised the code; None if it is made up, expired or used."""

    async def instance(self, instance: str) -> Instance | None:
        """None if it has ended, or never was."""

    async def placed_in(self, instance: Instance, user: Caller) -> Caller:
        """The user as they would be if they used a command in that channel."""


@dataclass(frozen=True, slots=True)
class Activity:
    application: int
    # The folder of Discord's npm package.
    sdk: Path
    discord: Discord

    @property
    def origin(self) -> str:
        """That of the page behind Discord's proxy."""
        return f"https://{self.application}.discordsays.com"


class Door:
    def __init__(self, discord: Discord, resources: Resources) -> None:
        self._discord = discord
        self._resources = resources
        self._codes = Allowance(CODE_BURST, CODES_PER_SECOND, time.monotonic)

    async def admit(self, hello: Hello, instance: str) -> tuple[Admitted, Instance | None]:
        """By a new code, or after a lost connection by the session that one led to."""
        if hello.code is None:
            return await self._admit_again(hello, instance)
        try:
            self._codes.spend(_ANYONE)
        except RefusedError:
            raise RefusedError("activity_busy") from None
        user = await self._discord.user_with(hello.code)
        if user is None:
            raise RefusedError("activity_refused")
        found = _holding(await self._discord.instance(instance), user.id)
        caller = await self._discord.placed_in(found, user)
        return await sign_ins.admit_known(self._resources, caller, hello.session), found

    async def _admit_again(self, hello: Hello, instance: str) -> tuple[Admitted, Instance | None]:
        admitted = await sign_ins.admit(self._resources, None, hello.session)
        try:
            found = await self._discord.instance(instance)
        except RefusedError:
            # The player's own moves need not wait for Discord. Company does.
            return admitted, None
        found = _holding(found, admitted.sign_in.player)
        if found.channel != admitted.sign_in.seat.channel:
            raise RefusedError("activity_not_there")
        return admitted, found


def _holding(instance: Instance | None, player: int) -> Instance:
    if instance is None or player not in instance.users:
        raise RefusedError("activity_not_there")
    return instance
