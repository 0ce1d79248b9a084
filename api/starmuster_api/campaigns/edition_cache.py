"""Keeps the editions last used, each with its compiled rulebook."""

from collections import OrderedDict

from starmuster_api.campaigns import repository
from starmuster_api.campaigns.editions import Edition
from starmuster_api.database.sessions import RequestSession
from starmuster_api.rulebooks import MAX_COMPILED


class EditionCache:
    """Used only on the event loop, so it needs no lock."""

    def __init__(self) -> None:
        self._editions: OrderedDict[str, Edition] = OrderedDict()

    async def get(self, session: RequestSession, campaign: str, edition: str) -> Edition:
        known = self._editions.get(edition)
        return self.keep(known or await session.read(repository.load_edition, campaign, edition))

    def keep(self, edition: Edition) -> Edition:
        """Gives the equal edition that is kept already, if there is one."""
        kept = self._editions.setdefault(edition.id, edition)
        self._editions.move_to_end(edition.id)
        if len(self._editions) > MAX_COMPILED:
            self._editions.popitem(last=False)
        return kept
