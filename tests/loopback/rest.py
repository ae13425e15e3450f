"""A REST request's way: faults, the token, rate limits, its route, and the record."""

import asyncio
import inspect
import re
from functools import partial

from aiohttp import web

from tests.loopback import activities, application, bodies, routes
from tests.loopback.errors import VIOLATIONS, ApiError, Code, Refusal
from tests.loopback.limits import json_response, too_many

PREFIX = "/api/v10"
_TOO_MANY_REQUESTS = 429
# discord.py sends these with no name of its own.
_BY_WEBHOOK = ("/interactions/", "/webhooks/")
_WITHOUT_TOKEN = (*_BY_WEBHOOK, "/oauth2/token")
_USER_AGENT = re.compile(r"DiscordBot \(\S+,? \S+\)")


class Rest:
    def __init__(self, world, interactions):
        self._world = world
        self.faults = []
        self.closing = asyncio.Event()
        self._routes = [
            (re.compile(pattern), handler)
            for pattern, handler in (
                *interactions.routes,
                *routes.ROUTES,
                *application.ROUTES,
                *activities.ROUTES,
            )
        ]

    async def serve(self, request):
        path = request.path.removeprefix(PREFIX)
        try:
            raw = await request.content.read()
        except ConnectionError:
            return web.Response(status=400)
        answer = partial(self._answer, request, path, raw)
        failure = await self.suffer(request, path, answer)
        response = answer() if failure is None else failure
        self._world.limits.count(response)
        return response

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
            return too_many(fault.retry_after, fault.scope, code=fault.code, via=fault.via)
        if fault.status is None and request.transport:
            request.transport.abort()
        return json_response({"code": fault.code, "message": "Injected fault"}, fault.status or 500)

    def _answer(self, request, path, raw):
        line, headers, limits = f"{request.method} {path}", {}, self._world.limits
        try:
            if not _USER_AGENT.match(request.headers.get("User-Agent", "")) and not path.startswith(
                _BY_WEBHOOK
            ):
                raise ApiError(Code.NO_USER_AGENT)
            limited = limits.blocked("cloudflare")
            authorization = request.headers.get("Authorization", "")
            if limited is None and line == "GET /users/@me" and authorization.startswith("Bearer"):
                return json_response(activities.bearer(self._world, authorization))
            if limited is None and not path.startswith(_WITHOUT_TOKEN):
                if authorization != f"Bot {self._world.token}":
                    raise ApiError(Code.UNAUTHORIZED)
                limited = limits.check(request.method, path, headers)
            if limited is not None:
                self._world.refused.append(Refusal(line, limited.status, 0, "rate limit"))
                return limited
            body = bodies.parse(request.headers.get("Content-Type", ""), raw, request.query)
            payload = self._route(line, body)
        except ApiError as error:
            refusal = Refusal(line, error.code.status, error.code, str(error))
            self._world.refused.append(refusal)
            if error.code in VIOLATIONS:
                self._world.violations.append(refusal)
            if refusal.status == _TOO_MANY_REQUESTS:
                return too_many(error.retry_after, code=error.code, headers=headers)
            payload = {"code": error.code, "message": str(error)}
            return json_response(payload, refusal.status, headers)
        with_response = request.query.get("with_response") in {"1", "true"}
        if payload is None or (path.endswith("/callback") and not with_response):
            return web.Response(status=204, headers=headers)
        return json_response(payload, headers=headers)

    def _route(self, line, body):
        for pattern, handler in self._routes:
            if match := pattern.fullmatch(line):
                return handler(self._world, body, *match.groups())
        raise ApiError(Code.UNKNOWN_ROUTE)
