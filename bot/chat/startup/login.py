"""Reaching Discord with the token, and saying why that failed."""

import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from http import HTTPStatus

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket

from bot.chat.sending import rest
from bot.config import Settings, SetupError

_LOGIN_SECONDS = 30
_BAD_TOKEN = (
    "Discord refused DISCORD_TOKEN. On the Bot page of your application at "
    "https://discord.com/developers/applications, press Reset Token, and give the new one to "
    "freecell-bot setup. The application's id and its client secret are not the token."
)
_BAD_SHARDS = (
    "Discord refused the number of shards. Unset FREECELL_SHARD_COUNT and FREECELL_SHARD_IDS, or "
    "raise the count to at least one for every 2,500 servers."
)
_ADVICE_BY_CLOSE_CODE = {4004: _BAD_TOKEN, 4010: _BAD_SHARDS, 4011: _BAD_SHARDS}


class UnreachableError(Exception):
    """Discord did not answer; starting again later may work."""


@asynccontextmanager
async def logged_in(settings: Settings) -> AsyncIterator[discord.Client]:
    """A client that makes requests, but opens no gateway and so uses up no login."""
    token = settings.required_token()
    if settings.api_url and settings.gateway_url:
        # discord.py has no public way to be pointed at a stand-in.
        discord.http.Route.BASE = settings.api_url.rstrip("/")
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url)
    hide_voice_warnings()
    async with discord.Client(
        intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none()
    ) as client:
        with explained():
            await rest.within(client.login(token), _LOGIN_SECONDS)
        yield client


@contextmanager
def explained() -> Iterator[None]:
    """Turn a failure to connect into SetupError or UnreachableError, with advice."""
    try:
        yield
    except discord.LoginFailure:
        raise SetupError(_BAD_TOKEN) from None
    except discord.ConnectionClosed as error:
        if error.code in _ADVICE_BY_CLOSE_CODE:
            raise SetupError(_ADVICE_BY_CLOSE_CODE[error.code]) from None
        raise UnreachableError(f"Discord closed the gateway with code {error.code}.") from None
    except (*rest.FAILURES, discord.GatewayNotFound) as error:
        raise UnreachableError(_advice(error)) from None


def _advice(error: Exception) -> str:
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        reason = getattr(error.certificate_error, "verify_message", "not verified")
        return (
            f"This machine does not trust the certificate of {error.host} ({reason}). Check its "
            "clock, and install its root certificates: the ca-certificates package on Linux, or "
            "Install Certificates.command on macOS. Behind a proxy that inspects traffic, point "
            "SSL_CERT_FILE at the proxy's certificate."
        )
    if not isinstance(error, discord.HTTPException):
        return f"Could not connect to Discord ({type(error).__name__}). Check the network."
    if error.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return f"Discord is having trouble (HTTP {error.status}). Try again later."
    return (
        f"Discord turned this machine away (HTTP {error.status}). It blocks an address for a "
        "while after too many refused requests, also for other programs' that share it. "
        "Try again later."
    )


def _not_about_voice(record: logging.LogRecord) -> bool:
    return "voice will NOT be supported" not in record.getMessage()


def hide_voice_warnings() -> None:
    """discord.py warns of missing voice libraries, which this bot has no use for."""
    logging.getLogger("discord.client").addFilter(_not_about_voice)
