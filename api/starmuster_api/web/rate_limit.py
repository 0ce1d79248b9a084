"""How many requests each client address may make in a minute."""

import contextlib
import functools
import ipaddress
import math
import time
from typing import TYPE_CHECKING

from starlette.types import Scope

from starmuster_api.settings import Settings
from starmuster_api.web.problems import HttpProblem, too_many

if TYPE_CHECKING:
    from limits import RateLimitItem
    from limits.strategies import RateLimiter

CHARACTERS_PER_REQUEST = 100


class RateLimit:
    def __init__(self, settings: Settings) -> None:
        self._per_minute = settings.rate_limit
        self._loopback_too = settings.rate_limit_loopback

    @functools.cached_property
    def _limiter(self) -> tuple["RateLimiter", "RateLimitItem"]:
        # Imported late: a server that only loopback reaches never needs it.
        from limits import RateLimitItemPerMinute, storage, strategies

        window = strategies.FixedWindowRateLimiter(storage.MemoryStorage())
        return window, RateLimitItemPerMinute(self._per_minute)

    def charge_characters(self, scope: Scope, count: int) -> None:
        """A batch is charged by its size, on top of the request itself."""
        if count >= CHARACTERS_PER_REQUEST:
            self.charge(scope, count // CHARACTERS_PER_REQUEST)

    def charge(self, scope: Scope, cost: int = 1) -> None:
        client = scope["client"][0] if scope.get("client") else ""
        if not self._per_minute or (_is_loopback(client) and not self._loopback_too):
            return
        if cost > 1 and cost >= self._per_minute:
            most = self._per_minute * CHARACTERS_PER_REQUEST
            detail = f"This server's rate limit allows under {most:,} characters in one request."
            raise HttpProblem(413, "too-large", detail)
        limiter, allowance = self._limiter
        if limiter.test(allowance, client, cost=cost):
            limiter.hit(allowance, client, cost=cost)
            return
        wait = max(1, math.ceil(limiter.get_window_stats(allowance, client)[0] - time.time()))
        detail = f"The limit is {self._per_minute:,} requests a minute. Try again in {wait} s."
        raise too_many("rate-limited", detail, wait)


@functools.lru_cache(maxsize=1024)
def _is_loopback(host: str) -> bool:
    with contextlib.suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return False
