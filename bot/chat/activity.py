"""What the Activity needs of Discord: who a player is, and who is in an instance."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from http import HTTPStatus
from importlib.metadata import version
from typing import Any, NamedTuple, Self

import aiohttp
import discord
from discord.http import Route

from bot.chat.client import FreeCellClient
from bot.chat.sending import rest
from bot.config import Settings
from bot.service.caller import Caller
from bot.service.errors import RefusedError
from bot.service.table.company import Instance

log = logging.getLogger(__name__)

_SECONDS = 5.0
# After a 429 that names no time, or once Discord has refused the client secret.
_PAUSE_SECONDS = 60.0


class Credentials(NamedTuple):
    application: int
    client_secret: str
    bot_token: str
    # The table's, by which the bot names itself.
    address: str

    @classmethod
    def of(cls, settings: Settings, application: int) -> Self:
        secret = settings.client_secret.get_secret_value().strip() if settings.client_secret else ""
        return cls(application, secret, settings.required_token(), settings.web_url or "")

    @property
    def headers(self) -> dict[str, str]:
        """Discord may block a request without this form of name."""
        return {"User-Agent": f"DiscordBot ({self.address}, {version('freecell-bot')})"}

    def exchange_form(self, code: str) -> dict[str, str]:
        client = {"client_id": str(self.application), "client_secret": self.client_secret}
        return {"grant_type": "authorization_code", "code": code, **client}


async def is_secret_right(credentials: Credentials) -> bool:
    """Discord judges the secret before the code, so a made-up code tells, and grants nothing."""
    timeout, form = aiohttp.ClientTimeout(total=_SECONDS), credentials.exchange_form("none")
    async with (
        aiohttp.ClientSession(headers=credentials.headers, timeout=timeout) as http,
        http.post(f"{Route.BASE}/oauth2/token", data=form) as response,
    ):
        if response.status not in {HTTPStatus.BAD_REQUEST, HTTPStatus.UNAUTHORIZED}:
            raise discord.HTTPException(response, None)
        return response.status == HTTPStatus.BAD_REQUEST


class ActivityRequests:
    """discord.py has no calls for these. A player's access token is used once, and dropped."""

    def __init__(
        self, credentials: Credentials, client: Callable[[], FreeCellClient | None]
    ) -> None:
        self._credentials = credentials
        self._client = client
        self._exchanges_resume_at = 0.0

    async def user_with(self, code: str) -> Caller | None:
        if time.monotonic() < self._exchanges_resume_at:
            raise RefusedError("activity_busy")
        form = self._credentials.exchange_form(code)
        with _as_refusal():
            async with self._session() as http:
                async with http.post(f"{Route.BASE}/oauth2/token", data=form) as response:
                    if response.status == HTTPStatus.BAD_REQUEST:
                        return None
                    token = (await self._answer(response))["access_token"]
                bearer = {"Authorization": f"Bearer {token}"}
                async with http.get(f"{Route.BASE}/users/@me", headers=bearer) as response:
                    user = await self._answer(response)
            return Caller(int(user["id"]), user.get("global_name") or user["username"])

    async def _answer(self, response: aiohttp.ClientResponse) -> dict[str, Any]:
        """Refusals count towards a ban of the bot's address, so none is repeated at once."""
        if response.status == HTTPStatus.UNAUTHORIZED:
            log.error("Discord refused a sign-in to the Activity. Check DISCORD_CLIENT_SECRET.")
        if response.status in {HTTPStatus.UNAUTHORIZED, HTTPStatus.TOO_MANY_REQUESTS}:
            pause = float(response.headers.get("Retry-After", _PAUSE_SECONDS))
            self._exchanges_resume_at = time.monotonic() + pause
        if not response.ok:
            raise discord.HTTPException(response, None)
        answer: dict[str, Any] = await response.json()
        return answer

    async def instance(self, instance: str) -> Instance | None:
        with _as_refusal():
            found = await rest.within(self._fetch_instance(instance), _SECONDS)
            if found is None:
                return None
            server, channel = found["location"].get("guild_id"), found["location"]["channel_id"]
            return Instance(
                frozenset(map(int, found["users"])), server and int(server), int(channel)
            )

    async def _fetch_instance(self, instance: str) -> dict[str, Any] | None:
        application, token = self._credentials.application, self._credentials.bot_token
        address = f"{Route.BASE}/applications/{application}/activity-instances/{instance}"
        async with (
            self._session() as http,
            http.get(address, headers={"Authorization": f"Bot {token}"}) as response,
        ):
            if response.status == HTTPStatus.NOT_FOUND:
                return None
            if not response.ok:
                raise discord.HTTPException(response, None)
            found: dict[str, Any] = await response.json()
            return found

    async def placed_in(self, instance: Instance, user: Caller) -> Caller:
        """Where the bot has not been added, there is no server, as in a DM."""
        client, user = self._running(), replace(user, channel=instance.channel)
        if instance.server is None:
            return user
        with _as_refusal():
            try:
                # Another process may have this server's shard, and then none of it is cached here.
                guild = client.get_guild(instance.server) or await rest.within(
                    client.fetch_guild(instance.server), _SECONDS
                )
            except (discord.NotFound, discord.Forbidden):
                return user
            member = await rest.within(guild.fetch_member(user.id), _SECONDS)
            parent = await _parent_of(guild, instance.channel)
        return replace(user, name=member.display_name, server=guild.id, parent_channel=parent)

    def _running(self) -> FreeCellClient:
        client = self._client()
        if client is None or client.user is None:
            raise RefusedError("activity_down")
        return client

    def _session(self) -> aiohttp.ClientSession:
        """Through the bot's rate limiter, which paces the requests that carry its token."""
        return aiohttp.ClientSession(
            headers=self._credentials.headers,
            trace_configs=[self._running().limiter.trace],
            timeout=aiohttp.ClientTimeout(total=_SECONDS),
        )


async def _parent_of(guild: discord.Guild, channel: int) -> int | None:
    try:
        found = guild.get_channel_or_thread(channel) or await rest.within(
            guild.fetch_channel(channel), _SECONDS
        )
    except (discord.Forbidden, discord.InvalidData):
        return None
    return found.parent_id if isinstance(found, discord.Thread) else None


@contextmanager
def _as_refusal() -> Iterator[None]:
    """An answer that lacks what the documentation promises counts as an outage."""
    try:
        yield
    except (*rest.FAILURES, KeyError, TypeError, ValueError) as error:
        rest.note_failure("sign a player in to the Activity", error)
        status = getattr(error, "status", None)
        limited = isinstance(error, discord.RateLimited) or status == HTTPStatus.TOO_MANY_REQUESTS
        raise RefusedError("activity_busy" if limited else "activity_down") from None
