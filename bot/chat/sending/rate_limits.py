"""Keeping every request within Discord's limits, through discord.py's `http_trace`.

discord.py follows each route's bucket, but only reacts to the global limit, and a call that is
cancelled while it sleeps on a global 429 blocks every later request for good. So in a call that
has a timeout (`rest.within`), a 429 or 5xx is raised from here before discord.py can sleep on it.
"""

import asyncio
import logging
import math
import re
import time
from collections import Counter, deque
from collections.abc import Callable
from typing import Any

import aiohttp
import discord

from bot.chat.sending import rest
from bot.chat.sending.rest import Priority

# Background work gets every fifth request, so that heavy typing cannot stop races or the daily.
_BACKGROUND_EVERY = 5
_BACKGROUND_FIRST = (Priority.BACKGROUND, Priority.ANSWER, Priority.TIDYING)
log = logging.getLogger(__name__)

# Together the 50 that Discord allows in any second.
REQUESTS_PER_SECOND, _BURST = 45, 5
# Discord blocks the address at 10,000 invalid requests in ten minutes.
_INVALID_SECONDS = 600
INVALID_TO_HOLD_BACKGROUND, INVALID_TO_HOLD_ALL = 1000, 5000
_INVALID_STATUSES = {401, 403, 429}
# A request fails at once if its route is closed for longer.
_LONGEST_WAIT_SECONDS = 120
_CALLBACK_SECONDS = 3
# How long to hold everything for a ban that does not say how long it lasts.
_BAN_SECONDS = 120
_TIGHT_QUEUE_SECONDS, _TIGHT_FOR_SECONDS = 0.25, 3
_MESSAGE_ID = re.compile(r"(?<=/messages/)\d+")

_Request = aiohttp.TraceRequestStartParams | aiohttp.TraceRequestEndParams


class Pacer:
    """A token bucket with a queue for each priority.

    `held_for` gives the seconds for which nothing may be sent.
    """

    def __init__(self, rate: float, burst: float, held_for: Callable[[], float]) -> None:
        self.rate, self._burst, self._held_for = rate, burst, held_for
        self._tokens, self._filled_at = burst, time.monotonic()
        self._queues: dict[Priority, deque[asyncio.Future[None]]] = {
            priority: deque() for priority in Priority
        }
        self._granted = 0
        self._timer: asyncio.TimerHandle | None = None

    @property
    def waiting(self) -> dict[Priority, int]:
        return {priority: len(queue) for priority, queue in self._queues.items()}

    async def wait(self, priority: Priority) -> None:
        turn = asyncio.get_running_loop().create_future()
        self._queues[priority].append(turn)
        self._grant()
        await turn

    def _grant(self) -> None:
        now = time.monotonic()
        self._tokens = min(self._burst, self._tokens + (now - self._filled_at) * self.rate)
        self._filled_at = now
        held = self._held_for()
        while not held and self._tokens >= 1 and (turn := self._next()):
            if not turn.cancelled():
                turn.set_result(None)
                self._tokens -= 1
                self._granted += 1
        if self._timer:
            self._timer.cancel()
        if any(self._queues.values()):
            delay = max(held, (1 - self._tokens) / self.rate, 0.001)
            self._timer = asyncio.get_running_loop().call_later(delay, self._grant)

    def _next(self) -> asyncio.Future[None] | None:
        order = Priority if (self._granted + 1) % _BACKGROUND_EVERY else _BACKGROUND_FIRST
        for priority in order:
            if self._queues[priority]:
                return self._queues[priority].popleft()
        return None


class RateLimiter:
    """`share` is this process's part of the token's allowance.

    `requests` counts those sent, `limited` the 429s by scope, and `invalid` the answers that count
    towards a block of the address.
    """

    def __init__(self, share: float = 1.0) -> None:
        self.requests = self.invalid = 0
        self.limited: Counter[str] = Counter()
        self._pacer = Pacer(
            REQUESTS_PER_SECOND * share, max(_BURST * share, 1), lambda: self.blocked_seconds
        )
        self._holds_background = math.ceil(INVALID_TO_HOLD_BACKGROUND * share)
        self._holds_all = math.ceil(INVALID_TO_HOLD_ALL * share)
        self._invalid_times: deque[float] = deque(maxlen=self._holds_all)
        self._token_opens = self._address_opens = self._tight_until = 0.0
        self._route_opens: dict[str, float] = {}
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._before)
        self.trace.on_request_end.append(self._after)

    @property
    def waiting(self) -> dict[str, int]:
        """Requests that wait for their turn, by priority."""
        return {each.name.lower(): count for each, count in self._pacer.waiting.items()}

    @property
    def blocked_seconds(self) -> float:
        """How much longer typed messages cannot be answered."""
        blocked = max(self._token_opens, self._address_opens) - time.monotonic()
        return max(blocked, self._until_fewer_invalid(self._holds_all))

    @property
    def blocks_interactions(self) -> bool:
        """Whether an interaction that arrives now cannot be acknowledged in time."""
        return self._address_opens - time.monotonic() > _CALLBACK_SECONDS

    @property
    def tight(self) -> bool:
        """Whether requests have lately had to queue."""
        return time.monotonic() < self._tight_until

    async def wait_for_background(self) -> None:
        """Work that nobody waits for stops first when many requests have been invalid."""
        while seconds := self._until_fewer_invalid(self._holds_background):  # noqa: ASYNC110
            await asyncio.sleep(seconds)

    def _until_fewer_invalid(self, count: int) -> float:
        if len(self._invalid_times) < count:
            return 0
        return max(self._invalid_times[-count] + _INVALID_SECONDS - time.monotonic(), 0)

    async def _before(
        self, session: aiohttp.ClientSession, context: object, sent: aiohttp.TraceRequestStartParams
    ) -> None:
        if not _is_api(sent):
            return
        attempt, loop = rest.current_attempt(), asyncio.get_running_loop()
        _set_timeout(attempt, None)
        await self._wait_for_route(sent)
        if _uses_token(sent):
            if sum(self._pacer.waiting.values()) > self._pacer.rate * _TIGHT_QUEUE_SECONDS:
                self._tight_until = time.monotonic() + _TIGHT_FOR_SECONDS
            await self._pacer.wait(attempt.priority if attempt else Priority.ANSWER)
        if attempt and attempt.latest is not None and loop.time() > attempt.latest:
            raise discord.RateLimited(0)
        _set_timeout(attempt, 0)
        self.requests += 1

    async def _wait_for_route(self, sent: _Request) -> None:
        opens = self._route_opens.get(_route(sent), 0) if self._route_opens else 0
        if not _uses_token(sent):
            opens = max(opens, self._address_opens)
        if (seconds := opens - time.monotonic()) > 0:
            is_callback = sent.url.path.endswith("/callback")
            if seconds > (_CALLBACK_SECONDS if is_callback else _LONGEST_WAIT_SECONDS):
                raise discord.RateLimited(seconds)
            await asyncio.sleep(seconds)

    async def _after(
        self, session: aiohttp.ClientSession, context: object, sent: aiohttp.TraceRequestEndParams
    ) -> None:
        if not _is_api(sent):
            return
        response, attempt = sent.response, rest.current_attempt()
        status, headers = response.status, response.headers
        if status in _INVALID_STATUSES and headers.get("X-RateLimit-Scope") != "shared":
            self._count_invalid()
        # discord.py sits out the rest of a used-up bucket before it returns.
        _set_timeout(attempt, _seconds(headers.get("X-RateLimit-Reset-After")))
        if status == 429 or status >= 500:
            body = await _error_body(response)
            self._note_retry_after(sent, body)
            if attempt:
                raise discord.HTTPException(response, body)

    def _count_invalid(self) -> None:
        was_held = self._until_fewer_invalid(self._holds_background)
        self.invalid += 1
        self._invalid_times.append(time.monotonic())
        if not was_held and self._until_fewer_invalid(self._holds_background):
            log.warning("Discord has refused many requests lately, so the bot is sending less")

    def _note_retry_after(self, sent: aiohttp.TraceRequestEndParams, body: dict[str, Any]) -> None:
        headers, now = sent.response.headers, time.monotonic()
        seconds = _seconds(body.get("retry_after")) or _seconds(headers.get("Retry-After"))
        scope = None
        if sent.response.status == 429:
            scope = _scope(sent.response, body)
            seconds = seconds or (_BAN_SECONDS if scope == "cloudflare" else 1)
            self.limited[scope] += 1
            log.warning("Discord asked for a wait of %.1f s (%s limit)", seconds, scope)
        if scope == "cloudflare":
            self._address_opens = max(self._address_opens, now + seconds)
        elif scope == "global" and _uses_token(sent):
            self._token_opens = max(self._token_opens, now + seconds)
        # The limit on editing old messages leaves the route open for newer ones.
        elif seconds and body.get("code") != rest.TOO_MANY_OLD_EDITS:
            self._route_opens = {route: at for route, at in self._route_opens.items() if at > now}
            self._route_opens[_route(sent)] = now + seconds


def _uses_token(sent: _Request) -> bool:
    return sent.headers.get("Authorization", "").startswith("Bot ")


def _is_api(sent: _Request) -> bool:
    """The same session also opens the gateway and fetches attachments."""
    path = sent.url.path
    return _uses_token(sent) or "/interactions/" in path or "/webhooks/" in path


def _route(sent: _Request) -> str:
    return sent.method + _MESSAGE_ID.sub("", sent.url.path)


def _scope(response: aiohttp.ClientResponse, body: dict[str, Any]) -> str:
    """Discord's own 429 has the documented header or body. Cloudflare's ban has neither."""
    named = response.headers.get("X-RateLimit-Scope")
    if named is None and "retry_after" not in body:
        return "cloudflare"
    if named == "global" or body.get("global"):
        return "global"
    return "shared" if named == "shared" else "route"


def _set_timeout(attempt: rest.Attempt | None, extra: float | None) -> None:
    """Start the attempt's timeout again with `extra` seconds added, or stop it with None."""
    if attempt and not attempt.timeout.expired():
        now = asyncio.get_running_loop().time()
        attempt.timeout.reschedule(None if extra is None else now + attempt.seconds + extra)


def _seconds(value: object) -> float:
    try:
        seconds = float(str(value))
    except ValueError:
        return 0
    return seconds if 0 < seconds < math.inf else 0


async def _error_body(response: aiohttp.ClientResponse) -> dict[str, Any]:
    """Empty for a proxy's page of HTML."""
    try:
        body = await response.json(content_type=None)
    except ValueError:
        return {}
    return body if isinstance(body, dict) else {}
