"""One admitted call inside one transaction, and what it answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from starmuster import registry
from starmuster.core.ruleset import AnyRuleset
from starmuster_api.campaigns.access import Caller
from starmuster_api.campaigns.editions import Edition, terms_of
from starmuster_api.campaigns.shapes import Terms
from starmuster_api.web.call import Call
from starmuster_api.web.problems import HttpProblem

if TYPE_CHECKING:
    from starmuster_api.campaigns.revisions import Draft
    from starmuster_api.storage.records import Records
    from starmuster_api.storage.tables import CampaignRow, CharacterRow


class Visit:
    """`campaign` and `row` are the campaign and character that the path names, if it does."""

    campaign: "CampaignRow"
    row: "CharacterRow"

    def __init__(self, call: Call, db: "Records", caller: Caller, body: bytes) -> None:
        self.call = call
        self.db = db
        self.caller = caller
        self.body = body
        self.query = call.query
        self.library = call.services.library
        # Revisions that the call's work has made, which are stored when it ends.
        self.drafts: list[Draft] = []

    @property
    def names_character(self) -> bool:
        return hasattr(self, "row")

    @property
    def ruleset(self) -> AnyRuleset:
        return registry.ruleset(self.campaign.ruleset)

    def edition(self, edition: str | None = None) -> Edition:
        """The campaign's own, unless another is named."""
        return self.library.edition(self.db, self.campaign.id, edition or self.campaign.edition)

    def terms(self, edition: str | None = None) -> Terms:
        """Of the campaign's own edition, unless another is named. The caller may change them."""
        return terms_of(self.db, self.campaign.id, edition or self.campaign.edition)

    def check_revision(self, revision: int, *, required: bool = False) -> None:
        sent = ",".join(self.call.headers.getlist("if-match"))
        tags = {tag.strip().removeprefix("W/").strip('"') for tag in sent.split(",")} - {""}
        if not tags and required:
            detail = "Send the ETag that you last read as If-Match, so that no change is lost."
            raise HttpProblem(428, "precondition-required", detail)
        if tags and not tags & {"*", str(revision)}:
            detail = f"This has changed since you read it; it is now at revision {revision}."
            raise HttpProblem(412, "stale", detail)


@dataclass(frozen=True, slots=True)
class Answer:
    """A value of None has no body. `secrets` join the value once, and are never stored."""

    value: Any = None
    headers: Mapping[str, str] = field(default_factory=dict)
    secrets: Mapping[str, str] = field(default_factory=dict)


def etag(revision: int) -> dict[str, str]:
    return {"ETag": f'"{revision}"'}


def conflict(kind: str, detail: str) -> HttpProblem:
    return HttpProblem(409, kind, detail)
