"""Calls to Discord that may fail or never answer."""

import asyncio
import logging
from collections.abc import Awaitable
from typing import TypeVar

import aiohttp
import discord

log = logging.getLogger(__name__)

T = TypeVar("T")

# TimeoutError is an OSError.
FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
# Longer than a channel's rate-limit window, which discord.py sits out inside the call.
PATIENCE_SECONDS = 15.0


async def within(call: Awaitable[T], seconds: float = PATIENCE_SECONDS) -> T:
    async with asyncio.timeout(seconds):
        return await call


async def best_effort(purpose: str, call: Awaitable[T]) -> T | None:
    """For a call that play can do without."""
    try:
        return await within(call)
    except FAILURES as error:
        note_failure(purpose, error)
        return None


def is_lasting(error: Exception) -> bool:
    """Whether the same request would be refused again."""
    return isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429


def note_failure(purpose: str, error: Exception) -> None:
    """Status and code only: the text of an error can quote a message or a token."""
    if isinstance(error, discord.HTTPException):
        level = logging.INFO if error.status == 404 else logging.WARNING
        log.log(level, "Could not %s: HTTP %s, code %s", purpose, error.status, error.code)
    else:
        log.warning("Could not %s: %s", purpose, type(error).__name__)
