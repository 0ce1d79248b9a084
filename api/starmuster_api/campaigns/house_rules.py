"""What a GM sends about options, level, packs and content, made into an edition."""

import orjson
from sqlmodel import Session

from starmuster import InvalidInput, registry
from starmuster.core.shapes import JsonObject
from starmuster_api.campaigns import jobs, repository
from starmuster_api.campaigns.access import Access
from starmuster_api.campaigns.editions import Edition, digest_of
from starmuster_api.campaigns.schemas import ContentRef, Terms
from starmuster_api.packs import repository as packs


async def edition_asked(
    access: Access, campaign: str, ruleset: str, present: str | None, sent: JsonObject
) -> Edition:
    """The `present` edition, or the ruleset's defaults, with what was sent. Writes nothing."""
    figures = {
        name: sent[name] for name in registry.ruleset(ruleset).campaign_fields if name in sent
    }

    def compose(session: Session) -> Edition:
        book = registry.rulebook(ruleset)
        latest: ContentRef = {"version": book.version, "digest": digest_of(book.data)}
        terms: Terms = {
            "ruleset": ruleset,
            "content": latest,
            "packs": [],
            "options": book.default_options,
            "fields": {},
        }
        if present:
            terms |= repository.terms_of(session, campaign, present)
        if "content" in sent:
            terms["content"] = _content_named(session, campaign, latest, sent["content"])
        if "packs" in sent:
            terms["packs"] = packs.packs_named(session, campaign, sent["packs"])
        terms["options"] = terms["options"] | sent.get("options", {})
        terms["fields"] = {k: v for k, v in (terms["fields"] | figures).items() if v is not None}
        unsaved = {latest["digest"]: orjson.dumps(book.data)}
        return repository.edition_for(session, campaign, terms, unsaved)

    edition = access.services.editions.keep(await access.session.read(compose))
    has_house_rules = figures or sent.get("options")
    await access.run(jobs.check_playable if has_house_rules else jobs.check_content, edition)
    return edition


def _content_named(session: Session, campaign: str, latest: ContentRef, version: str) -> ContentRef:
    earlier = (edition.terms["content"] for edition in repository.editions_of(session, campaign))
    for content in (latest, *earlier):
        if content["version"] == version:
            return content
    detail = f"Use {latest['version']}, or a version that this campaign has had."
    raise InvalidInput.at("/content", detail)
