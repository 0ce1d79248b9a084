"""Who is calling, and whether they may. What a caller may not see is a 404, like what is not."""

import hmac
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from starmuster_api.campaigns.keys import hash_of
from starmuster_api.campaigns.shapes import Summary
from starmuster_api.campaigns.stamps import is_id
from starmuster_api.web.problems import HttpProblem, not_found

if TYPE_CHECKING:
    from starmuster_api.storage.records import Records
    from starmuster_api.storage.tables import CampaignRow, CharacterRow

# The least role that a route needs. On a character, `player` means its own player.
Need = Literal["reader", "player", "gm", "owner"]
_RANKS = {"reader": 0, "player": 1, "gm": 2, "owner": 3}
_WHO = {"player": "a player or a GM", "gm": "a GM", "owner": "the server's owner"}


@dataclass(frozen=True, slots=True)
class Caller:
    role: str
    member: str | None = None
    campaign: str | None = None

    @property
    def id(self) -> str:
        return self.member or "owner"

    @property
    def is_gm(self) -> bool:
        return self.role in ("gm", "owner")

    @property
    def audiences(self) -> tuple[str, ...] | None:
        """Those that the caller belongs to; None for a GM, who belongs to all."""
        return None if self.is_gm else ("all", self.id)

    def sees(self, summary: Summary) -> bool:
        return self.audiences is None or audience_of(summary) in self.audiences

    def must_be(self, need: Need) -> None:
        if _RANKS[self.role] < _RANKS[need]:
            raise forbidden(f"Only {_WHO[need]} can do this; this key is a {self.role}'s.")


OWNER = Caller("owner")


def audience_of(summary: Summary) -> str:
    if summary["hidden"] or summary["deleted"]:
        return summary["member"] or "owner"
    return "all"


def forbidden(detail: str, pointer: str = "") -> HttpProblem:
    if pointer:
        return HttpProblem(
            403, "forbidden", detail, errors=[{"pointer": pointer, "detail": detail}]
        )
    return HttpProblem(403, "forbidden", detail)


def _unauthorized(detail: str) -> HttpProblem:
    return HttpProblem(401, "unauthorized", detail, headers={"WWW-Authenticate": "Bearer"})


@dataclass(frozen=True, slots=True)
class Credential:
    """The hash of the key that was sent. The key itself goes no further."""

    key_hash: str
    is_owner: bool

    @classmethod
    def of(cls, authorization: str, owner_hash: str) -> "Credential":
        words = authorization.split()
        if len(words) != 2 or words[0].lower() != "bearer":
            raise _unauthorized("This needs a key, in the header `Authorization: Bearer KEY`.")
        key_hash = hash_of(words[1])
        return cls(key_hash, hmac.compare_digest(key_hash, owner_hash))

    def caller(self, db: "Records") -> Caller:
        """Looked up every time, so that a revoked key stops at once on every worker."""
        if self.is_owner:
            return OWNER
        member = db.members.find(key_hash=self.key_hash)
        if member is None:
            raise _unauthorized("This key is unknown, or was replaced or revoked.")
        return Caller(member.role, member.id, member.campaign_id)


def campaign_for(
    db: "Records", caller: Caller, campaign: str, *, deleted_too: bool = False
) -> "CampaignRow":
    mine = is_id(campaign) and caller.campaign in (None, campaign)
    row = db.campaigns.find(id=campaign) if mine else None
    statuses = ("live", "deleted") if deleted_too and caller.is_gm else ("live",)
    if row is None or row.status not in statuses:
        raise not_found("There is no such campaign.")
    return row


def character_for(
    db: "Records", caller: Caller, character: str, *, deleted_too: bool = False
) -> tuple["CampaignRow", "CharacterRow"]:
    row = db.characters.find(id=character) if is_id(character) else None
    if (
        row is not None
        and caller.campaign in (None, row.campaign_id)
        and caller.sees(row.summary)
        and (deleted_too or not row.summary["deleted"])
        and (campaign := db.campaigns.get(id=row.campaign_id)).status == "live"
    ):
        return campaign, row
    raise not_found("There is no such character.")
