"""The one place where the service's parts are made and joined."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starmuster_api.settings import Settings
from starmuster_api.shelf import Shelf
from starmuster_api.web.metrics import Metrics
from starmuster_api.web.rate_limit import RateLimit
from starmuster_api.web.workload import Workload


class Services:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.shelf = Shelf(settings.packs)
        self.workload = Workload(settings)
        self.rate_limit = RateLimit(settings)
        self.metrics = Metrics()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        yield
