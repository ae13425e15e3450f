"""Discord's rate limits, and the 429s that enforce them."""

import math
import re
import time
from collections import defaultdict
from typing import NamedTuple

import orjson
from aiohttp import web

_IDS = re.compile(r"\d+")


class Rate(NamedTuple):
    requests: int
    seconds: float


GLOBAL_RATE = Rate(50, 1)
INVALID_RATE = Rate(10_000, 600)
# Discord publishes none of the rest. The channel's are what bot authors report from its headers.
CHANNEL_RATE = Rate(5, 5)
DELETE_RATE = Rate(5, 1)
OLD_EDIT_RATE = Rate(3, 20)


class Window:
    """Counts requests against a rate, starting again when its time is up."""

    def __init__(self):
        self._ends, self._used = 0.0, 0

    def take(self, rate):
        """The requests left, negative if this one is over, and the seconds to the reset."""
        now = time.monotonic()
        if now >= self._ends:
            self._ends, self._used = now + rate.seconds, 0
        self._used += 1
        return rate.requests - self._used, self._ends - now


def json_response(payload, status=200, headers=None):
    # discord.py reads JSON only if the type has no charset after it.
    return web.Response(
        body=orjson.dumps(payload),
        status=status,
        headers=headers,
        content_type="application/json",
    )


def too_many(seconds, scope="user", *, code=0, headers=None, via=True):
    """A 429. `scope` is Discord's "user", "shared" or "global", or else "cloudflare".

    Cloudflare's may come with no `seconds`, and Discord's without the undocumented `Via`.
    """
    retry_after = {"Retry-After": str(math.ceil(seconds))} if seconds else {}
    if scope == "cloudflare":
        page = "<html><title>Access denied</title>Error 1015: You are being rate limited</html>"
        return web.Response(text=page, status=429, headers=retry_after, content_type="text/html")
    # `Via` is how discord.py tells Discord's own 429 from Cloudflare's.
    headers = {**(headers or {}), **retry_after, "X-RateLimit-Scope": scope}
    headers |= {"Via": "1.1 google"} if via else {}
    if scope == "global":
        headers["X-RateLimit-Global"] = "true"
    payload = {"message": "Rate limited", "retry_after": seconds, "global": scope == "global"}
    return json_response(payload | ({"code": code} if code else {}), 429, headers)


class Limits:
    """Set a rate to None to lift it. Only Cloudflare's block applies to interactions.

    `channel_rate` counts each route in each channel, and `invalid` the answers of 401, 403 and 429.
    """

    def __init__(self, channel_rate, global_rate):
        self.channel_rate, self.global_rate = channel_rate, global_rate
        self.old_edit_rate, self.invalid_rate = OLD_EDIT_RATE, INVALID_RATE
        self.invalid = 0
        self._windows = defaultdict(Window)
        self._blocked_until = {"global": 0.0, "cloudflare": 0.0}

    def block(self, seconds, scope="global"):
        """Answer every request with a 429 for a while: Discord's "global", or "cloudflare"."""
        self._blocked_until[scope] = time.monotonic() + seconds

    def blocked(self, scope):
        seconds = self._blocked_until[scope] - time.monotonic()
        return too_many(seconds, scope) if seconds > 0 else None

    def count(self, response):
        shared = response.headers.get("X-RateLimit-Scope") == "shared"
        if response.status in {401, 403, 429} and not shared:
            self.invalid += 1
            if self._windows["invalid"].take(self.invalid_rate)[0] == 0:
                self.block(3600, "cloudflare")

    def wait_for_old_edit(self, channel):
        """The seconds before a message over an hour old may be edited here, or 0."""
        left, seconds = self._windows["old", channel.id].take(self.old_edit_rate)
        return seconds if left < 0 else 0

    def check(self, method, path, headers):
        """A 429 if the request is over a rate. Add its bucket's state to `headers`."""
        if (refusal := self.blocked("global")) is not None:
            return refusal
        if self.global_rate:
            left, seconds = self._windows["global"].take(self.global_rate)
            if left < 0:
                return too_many(seconds, "global")
        bucket, rate = method + _IDS.sub("", path), None
        if path.startswith("/channels/") and (rate := self.channel_rate) and method == "DELETE":
            rate = DELETE_RATE
        if rate:
            most = rate.requests
            left, seconds = self._windows[bucket, path.split("/")[2]].take(rate)
        else:
            # Told of no bucket, discord.py sends a route's requests one at a time.
            most, left, seconds = 1000, 999, 0.0
        headers |= {
            "X-RateLimit-Bucket": bucket,
            "X-RateLimit-Limit": str(most),
            "X-RateLimit-Remaining": str(max(left, 0)),
            "X-RateLimit-Reset": f"{time.time() + seconds:.3f}",
            "X-RateLimit-Reset-After": f"{seconds + 0.001:.3f}",
        }
        return too_many(seconds, headers=headers) if left < 0 else None
