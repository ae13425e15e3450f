"""Calls to Discord that may fail or never answer.

A post that fails or is not answered is tried up to four times with the same nonce, so Discord shows
it once.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import IntEnum
from typing import NamedTuple, TypeVar

import aiohttp
import discord

log = logging.getLogger(__name__)

T = TypeVar("T")

# TimeoutError is an OSError.
FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
TIMEOUT_SECONDS = 10.0
TOO_MANY_OLD_EDITS = 30046
OPENING_DMS_TOO_FAST = 40003
UNKNOWN_MESSAGE = 10008
# The bot lacks Attach Files, or Discord has limited the server's uploads.
_FILE_REFUSED = {50013, 400001}
MOST_TRIES = 4
FIRST_PAUSE_SECONDS = 0.25


class Priority(IntEnum):
    """Which requests go first when some must wait."""

    ANSWER = 0
    BACKGROUND = 1
    TIDYING = 2


class Attempt(NamedTuple):
    """What the rate limiter needs to know about the call that is making a request."""

    task: object
    timeout: asyncio.Timeout
    seconds: float
    priority: Priority
    # The loop's time after which the request must not be sent.
    latest: float | None


_attempt: ContextVar[Attempt | None] = ContextVar("attempt", default=None)


def current_attempt() -> Attempt | None:
    """The task is compared, since one that was started during a call inherits its context."""
    attempt = _attempt.get()
    return attempt if attempt and attempt.task is asyncio.current_task() else None


async def within(
    call: Awaitable[T],
    seconds: float = TIMEOUT_SECONDS,
    priority: Priority = Priority.ANSWER,
    latest: float | None = None,
) -> T:
    """One try. Time spent waiting for a rate limit does not count against `seconds`."""
    async with asyncio.timeout(seconds) as timeout:
        token = _attempt.set(Attempt(asyncio.current_task(), timeout, seconds, priority, latest))
        try:
            return await call
        finally:
            _attempt.reset(token)


async def with_retries(
    call: Callable[[], Awaitable[T]],
    priority: Priority = Priority.ANSWER,
    *,
    seconds: float = TIMEOUT_SECONDS,
    repeatable_for: float | None = None,
) -> T:
    """Try a call a few times. discord.py does not retry too: the rate limiter prevents that.

    A try that may have taken effect is repeated for at most `repeatable_for` seconds, and its
    error is the one raised if the later tries fail too.
    """
    uncertain: Exception | None = None
    latest, tries = None, 0
    while True:
        try:
            return await within(call(), seconds, priority, latest)
        except FAILURES as error:
            tries += 1
            if is_lasting(error):
                raise
            if uncertain is None and may_have_arrived(error):
                uncertain = error
                if repeatable_for is not None:
                    latest = asyncio.get_running_loop().time() + repeatable_for
            if tries == MOST_TRIES or isinstance(error, discord.RateLimited):
                raise uncertain or error from None
            # After a 429 the rate limiter holds the next try for as long as Discord asked.
            if getattr(error, "status", None) != 429:
                await asyncio.sleep(FIRST_PAUSE_SECONDS * 2 ** (tries - 1))


@contextmanager
def optional(purpose: str) -> Iterator[None]:
    """For calls that play can do without: a failure is logged, and ends the block."""
    try:
        yield
    except FAILURES as error:
        note_failure(purpose, error)


async def persist(
    purpose: str, call: Callable[[], Awaitable[object]], priority: Priority = Priority.ANSWER
) -> None:
    """An optional call, with retries."""
    with optional(purpose):
        await with_retries(call, priority)


def code_of(error: Exception) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def may_be_about_a_file(error: Exception) -> bool:
    return code_of(error) in _FILE_REFUSED


def is_lasting(error: Exception) -> bool:
    """Whether the same request would be refused again."""
    if not isinstance(error, discord.HTTPException):
        return False
    return error.code == TOO_MANY_OLD_EDITS or (error.status < 500 and error.status != 429)


def may_have_arrived(error: Exception) -> bool:
    """Whether Discord may have acted on the request, and only its answer was lost."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 and error.status != 503
    return not isinstance(error, discord.RateLimited | aiohttp.ClientConnectorError)


def note_failure(purpose: str, error: Exception) -> None:
    """Status and code only: the text of an error can quote a message or a token."""
    if isinstance(error, discord.HTTPException):
        level = logging.INFO if error.status == 404 else logging.WARNING
        log.log(level, "Could not %s: HTTP %s, code %s", purpose, error.status, error.code)
    else:
        log.warning("Could not %s: %s", purpose, type(error).__name__)
