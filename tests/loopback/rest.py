"""A REST request's way: faults, the token, rate limits, its route, and the record."""

import asyncio
import inspect
import re
import time
from collections import defaultdict
from functools import partial

import orjson
from aiohttp import web

from tests.loopback import bodies
from tests.loopback.errors import VIOLATIONS, ApiError, Code, Refusal
from tests.loopback.routes import ROUTES
from tests.loopback.trouble import Window

PREFIX = "/api/v10"
_TOO_MANY_REQUESTS = 429


def _json(payload, status=200, headers=None):
    # discord.py reads JSON only if the type has no charset after it.
    return web.Response(
        body=orjson.dumps(payload),
        status=status,
        headers=headers,
        content_type="application/json",
    )


def _slow_down(seconds, *, everywhere=False, headers=None):
    # Without `Via`, discord.py takes a 429 for a ban by Cloudflare and does not retry.
    headers = {**(headers or {}), "Via": "1.1 google", "Retry-After": str(int(seconds) + 1)}
    headers["X-RateLimit-Scope"] = "global" if everywhere else "user"
    if everywhere:
        headers["X-RateLimit-Global"] = "true"
    payload = {"message": "Rate limited", "retry_after": seconds, "global": everywhere}
    return _json(payload, _TOO_MANY_REQUESTS, headers)


class Rest:
    """`channel_rate` counts each method in each channel; neither rate counts interactions."""

    def __init__(self, world, interactions, channel_rate, global_rate):
        self._world = world
        self.channel_rate, self.global_rate = channel_rate, global_rate
        self.faults = []
        self.closing = asyncio.Event()
        self._windows = defaultdict(Window)
        self._routes = [
            (re.compile(pattern), handler) for pattern, handler in (*interactions.routes, *ROUTES)
        ]

    async def serve(self, request):
        path = request.path.removeprefix(PREFIX)
        try:
            raw = await request.content.read()
        except ConnectionError:
            return web.Response(status=400)
        answer = partial(self._answer, request, path, raw)
        failure = await self.suffer(request, path, answer)
        return answer() if failure is None else failure

    async def suffer(self, request, path, take_effect=None):
        """Record the request, and return what a fault answers in its place, if one does."""
        line = f"{request.method} {path}"
        self._world.requests.append(line)
        if (fault := self._fault_for(request.method, path)) is None:
            return None
        if fault.hook and inspect.isawaitable(result := fault.hook(line)):
            await result
        await asyncio.sleep(fault.delay)
        if not fault.fails:
            return None
        if fault.applied and take_effect:
            take_effect()
        return await self._fail(request, fault)

    def _fault_for(self, method, path):
        for fault in self.faults:
            if fault.method in {method, "*"} and re.search(fault.path, path):
                fault.hits += 1
                if fault.hits == fault.times:
                    self.faults.remove(fault)
                return fault
        return None

    async def _fail(self, request, fault):
        if fault.hang:
            await self.closing.wait()
        if fault.status == _TOO_MANY_REQUESTS:
            return _slow_down(fault.retry_after)
        if fault.status is None and request.transport:
            request.transport.abort()
        return _json({"code": fault.code, "message": "Injected fault"}, fault.status or 500)

    def _answer(self, request, path, raw):
        line, headers = f"{request.method} {path}", {}
        try:
            if not path.startswith(("/interactions/", "/webhooks/")):
                if request.headers.get("Authorization") != f"Bot {self._world.token}":
                    raise ApiError(Code.UNAUTHORIZED)
                if (limited := self._limit(request.method, path, headers)) is not None:
                    self._world.refused.append(Refusal(line, limited.status, 0, "rate limit"))
                    return limited
            payload = self._route(line, bodies.parse(request.headers.get("Content-Type", ""), raw))
        except ApiError as error:
            refusal = Refusal(line, error.code.status, error.code, str(error))
            self._world.refused.append(refusal)
            if error.code in VIOLATIONS:
                self._world.violations.append(refusal)
            return _json({"code": error.code, "message": str(error)}, refusal.status, headers)
        with_response = request.query.get("with_response") in {"1", "true"}
        if payload is None or (path.endswith("/callback") and not with_response):
            return web.Response(status=204, headers=headers)
        return _json(payload, headers=headers)

    def _route(self, line, body):
        for pattern, handler in self._routes:
            if match := pattern.fullmatch(line):
                return handler(self._world, body, *match.groups())
        raise ApiError(Code.UNKNOWN_ROUTE)

    def _limit(self, method, path, headers):
        """A 429 if the request is over a rate. Add its bucket's state to `headers`."""
        if self.global_rate:
            left, seconds = self._windows["global"].take(self.global_rate)
            if left < 0:
                return _slow_down(seconds, everywhere=True)
        if not path.startswith("/channels/"):
            return None
        if self.channel_rate:
            most = self.channel_rate.requests
            left, seconds = self._windows[method, path.split("/")[2]].take(self.channel_rate)
        else:
            # Told of no bucket, discord.py sends a channel's requests one at a time.
            most, left, seconds = 10_000, 9_999, 1.0
        headers |= {
            "X-RateLimit-Bucket": method,
            "X-RateLimit-Limit": str(most),
            "X-RateLimit-Remaining": str(max(left, 0)),
            "X-RateLimit-Reset": f"{time.time() + seconds:.3f}",
            "X-RateLimit-Reset-After": f"{seconds + 0.001:.3f}",
        }
        return _slow_down(seconds, headers=headers) if left < 0 else None
