"""The content, packs and house rules that a character stays on, and their compiled rulebooks."""

import threading
from collections import OrderedDict
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import orjson

from starmuster import InvalidInput, Pack, registry
from starmuster.core.content import ContentData
from starmuster.core.document import PackRef
from starmuster_api.campaigns.rulebook import CampaignRulebook
from starmuster_api.campaigns.shapes import ContentRef, Terms
from starmuster_api.campaigns.stamps import fingerprint, sha256
from starmuster_api.web.problems import HttpProblem

if TYPE_CHECKING:
    from starmuster_api.storage.records import Records

MAX_COMPILED = 16


@dataclass(frozen=True)
class Edition:
    id: str
    terms: Terms
    book: CampaignRulebook


def digest_of(data: ContentData) -> str:
    return sha256(orjson.dumps(data))


def pack_refs(terms: Terms) -> list[PackRef]:
    return [{"name": pack["name"], "version": pack["version"]} for pack in terms["packs"]]


def keep_content(db: "Records", campaign: str, data: ContentData) -> None:
    digest = digest_of(data)
    if digest not in db.content_digests(campaign):
        db.contents.add(campaign_id=campaign, digest=digest, data=data)


def keep_edition(db: "Records", campaign: str, edition: Edition) -> None:
    if db.editions.find(campaign_id=campaign, id=edition.id) is None:
        db.editions.add(campaign_id=campaign, id=edition.id, terms=edition.terms)


def terms_of(db: "Records", campaign: str, edition: str) -> Terms:
    terms: Terms = db.editions.get(campaign_id=campaign, id=edition).terms
    return terms


class Library:
    """Keeps the rulebooks last used. An id is a digest of the terms, so none can go stale."""

    def __init__(self) -> None:
        self._compiled: OrderedDict[str, Edition] = OrderedDict()
        self._lock = threading.Lock()

    def __contains__(self, edition: str) -> bool:
        return edition in self._compiled

    def edition(self, db: "Records", campaign: str, edition: str) -> Edition:
        try:
            return self._known(edition) or self.compile(
                db, campaign, terms_of(db, campaign, edition)
            )
        except InvalidInput as error:
            detail = f"This release cannot evaluate that content; upgrade it. {error.detail}"
            raise HttpProblem(409, "content-too-old", detail) from None

    def compile(self, db: "Records", campaign: str, terms: Terms, *unsaved: ContentData) -> Edition:
        """Raises InvalidInput, pointing into the pack at fault."""
        edition_id = fingerprint(terms)
        if known := self._known(edition_id):
            return known
        at_hand = {digest_of(data): data for data in unsaved}

        def data_of(ref: ContentRef) -> Any:
            digest = ref["digest"]
            return at_hand.get(digest) or db.contents.get(campaign_id=campaign, digest=digest).data

        ruleset = registry.ruleset(terms["ruleset"])
        book = CampaignRulebook(
            ruleset,
            [Pack(data_of(pack)) for pack in terms["packs"]],
            data=_completed(data_of(terms["content"]), ruleset.built_in_data),
            version=terms["content"]["version"],
            house_options=terms["options"],
            figures=terms["fields"],
        )
        edition = Edition(edition_id, terms, book)
        with self._lock:
            self._compiled[edition_id] = edition
            if len(self._compiled) > MAX_COMPILED:
                self._compiled.popitem(last=False)
        return edition

    def _known(self, edition: str) -> Edition | None:
        with self._lock:
            if edition in self._compiled:
                self._compiled.move_to_end(edition)
            return self._compiled.get(edition)


def _completed(stored: ContentData, today: ContentData) -> ContentData:
    """Adds the kinds, table fields and rules that today's code needs; changes nothing stored."""
    data = today | stored
    for kind, table in today.items():
        if isinstance(table, dict) and isinstance(data[kind], dict):
            data[kind] = data[kind] | {k: v for k, v in table.items() if k not in data[kind]}
    if isinstance(rules := data["rules"], list):
        named = [rule.get("name") for rule in rules if isinstance(rule, dict)]
        data["rules"] = rules + [rule for rule in today["rules"] if rule["name"] not in named]
    return data
