"""The one place where the service's parts are made and joined."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cached_property

from starmuster_api.campaigns.editions import Library
from starmuster_api.campaigns.keys import hash_of, owner_key
from starmuster_api.settings import Settings
from starmuster_api.shelf import Shelf
from starmuster_api.storage.errors import Unavailable
from starmuster_api.storage.location import locate
from starmuster_api.storage.store import Store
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
        self.store = Store(locate(settings))
        self.library = Library()

    @cached_property
    def owner_hash(self) -> str:
        return hash_of(owner_key(self.settings))

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        _ = self.owner_hash
        # A worker that starts while the database is away still serves the open routes.
        with suppress(Unavailable):
            self.store.prepare()
        try:
            yield
        finally:
            self.store.close()
