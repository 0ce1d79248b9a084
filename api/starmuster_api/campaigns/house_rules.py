"""What a GM sends about options, level, packs and content, made into an edition."""

from collections.abc import Mapping
from typing import Any

from pydantic import ConfigDict, with_config

from starmuster import InvalidInput, StarmusterError, registry
from starmuster.core.errors import FieldError
from starmuster.core.reading import read
from starmuster.core.ruleset import AnyRuleset
from starmuster.core.shapes import Shape
from starmuster.core.text import name_key
from starmuster_api.campaigns.editions import Edition, digest_of, keep_content, keep_edition
from starmuster_api.campaigns.shapes import ContentRef, PackContentRef, Terms
from starmuster_api.campaigns.visit import Visit

Sent = Mapping[str, Any]


@with_config(ConfigDict(extra="ignore"))
class _OptionsAsSent(Shape, total=False):
    options: dict[str, Any]


def read_settings(shape: Any, ruleset: AnyRuleset, body: bytes) -> Sent:
    try:
        sent: Sent = read(shape, body)
    except InvalidInput as error:
        redirected = [_redirected(fault, ruleset) for fault in error.errors]
        raise error if redirected == error.errors else InvalidInput.of(redirected) from None
    return sent


def _redirected(fault: FieldError, ruleset: AnyRuleset) -> FieldError:
    """For a level or starting XP that is sent among the options, or under another name."""
    for name in ruleset.campaign_fields:
        alike = name_key(fault["pointer"]).endswith(name.rpartition("_")[2])
        if alike and fault["pointer"] != f"/{name}":
            return {**fault, "detail": f"Send this as `{name}`, beside `options` and not in it."}
    return fault


def _built_in(ruleset: str) -> ContentRef:
    book = registry.rulebook(ruleset)
    return {"version": book.version, "digest": digest_of(book.data)}


def first_terms(ruleset: str) -> Terms:
    content, options = _built_in(ruleset), registry.rulebook(ruleset).default_options
    return {"ruleset": ruleset, "content": content, "packs": [], "options": options, "fields": {}}


def edition_asked(visit: Visit, campaign: str, terms: Terms, sent: Sent) -> Edition:
    """`terms` with the changes that were sent. This writes nothing."""
    ruleset = registry.ruleset(terms["ruleset"])
    # Checking fills in every default, so the body as sent says which options were meant.
    named = read(_OptionsAsSent, visit.body).get("options", {})
    given = {name: sent[name] for name in ruleset.campaign_fields if name in sent}
    changed: Terms = {
        "ruleset": ruleset.id,
        "content": _content_named(visit, sent["content"])
        if "content" in sent
        else terms["content"],
        "packs": packs_named(visit, sent["packs"]) if "packs" in sent else terms["packs"],
        "options": terms["options"] | {name: sent["options"][name] for name in named},
        "fields": {name: v for name, v in (terms["fields"] | given).items() if v is not None},
    }
    edition = visit.library.compile(visit.db, campaign, changed, registry.rulebook(ruleset.id).data)
    if named or given:
        _refuse_unplayable(edition)
    return edition


def keep(visit: Visit, campaign: str, edition: Edition) -> None:
    ruleset = edition.terms["ruleset"]
    if edition.terms["content"] == _built_in(ruleset):
        keep_content(visit.db, campaign, registry.rulebook(ruleset).data)
    keep_edition(visit.db, campaign, edition)


def _refuse_unplayable(edition: Edition) -> None:
    try:
        edition.book.generator({})
    except StarmusterError as error:
        detail = f"No legal character could be made under these rules. {error.detail}"
        raise InvalidInput(detail, error.errors) from None


def _content_named(visit: Visit, version: str) -> ContentRef:
    latest = _built_in(visit.campaign.ruleset)
    editions = visit.db.editions.all(campaign_id=visit.campaign.id)
    known: list[ContentRef] = [latest, *(edition.terms["content"] for edition in editions)]
    for content in known:
        if content["version"] == version:
            return content
    detail = f"Use {latest['version']}, or a version that this campaign has had."
    raise InvalidInput.at("/content", detail)


def packs_named(visit: Visit, refs: list[dict[str, str]]) -> list[PackContentRef]:
    rows = visit.db.packs.all(campaign_id=visit.campaign.id)
    uploaded = {(name_key(row.name), row.version): row for row in rows}
    packs: dict[str, PackContentRef] = {}
    for index, ref in enumerate(refs):
        row = uploaded.get((name_key(ref["name"]), ref["version"]))
        if row is None:
            raise InvalidInput.at(f"/packs/{index}", "That version of that pack is not uploaded.")
        if name_key(row.name) in packs:
            raise InvalidInput.at(f"/packs/{index}", "Use one version of each pack.")
        packs[name_key(row.name)] = {"name": row.name, "version": row.version, "digest": row.digest}
    return list(packs.values())
