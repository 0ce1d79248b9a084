"""A whole campaign as JSON Lines: every revision and every version of content, but no key."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field, JsonValue

from starmuster.core.shapes import Name, Shape, Text, about
from starmuster_api.campaigns.shapes import Detail, Digest, Id, Role, Summary, Terms, Time
from starmuster_api.web.responses import json_line

if TYPE_CHECKING:
    from starmuster_api.storage.records import Records
    from starmuster_api.storage.tables import CampaignRow


class CampaignLine(Shape):
    """The first line."""

    kind: Literal["campaign"]
    format: Literal[1]
    id: Id
    ruleset: Name
    edition: Digest
    name: Name
    description: Text
    strict: bool
    created_at: Time


class ContentLine(Shape):
    """A version of the built-in content or of a pack."""

    kind: Literal["content"]
    digest: Digest
    data: dict[str, JsonValue]


class EditionLine(Shape):
    """Content, packs and house rules that the campaign has had together."""

    kind: Literal["edition"]
    id: Digest
    terms: Terms


class PackLine(Shape):
    """An uploaded version of a pack."""

    kind: Literal["pack"]
    id: Id
    digest: Digest
    name: Name
    version: Name
    description: Text
    created_at: Time


class MemberLine(Shape):
    """A member, without their key."""

    kind: Literal["member"]
    id: Id
    role: Role
    name: Text
    revoked: bool
    created_at: Time


class RevisionLine(Shape):
    """A character's revisions stand together, in order."""

    kind: Literal["revision"]
    summary: Summary
    detail: Detail


class EndLine(Shape):
    """The last line, without which the file is known to be cut short."""

    kind: Literal["end"]
    lines: Annotated[int, about("How many lines come before it.")]


AnyLine = CampaignLine | ContentLine | EditionLine | PackLine | MemberLine | RevisionLine | EndLine
ArchiveLine: Any = Annotated[AnyLine, Field(discriminator="kind")]


def _line(kind: str, shape: Any, row: object, **given: Any) -> bytes:
    """Only the shape's fields leave the database."""
    given["kind"] = kind
    fields = shape.__annotations__
    return json_line(
        {name: given[name] if name in given else getattr(row, name) for name in fields}
    )


def _lines(db: "Records", campaign: "CampaignRow") -> Iterator[bytes]:
    own = {"campaign_id": campaign.id}
    yield _line("campaign", CampaignLine, campaign, format=1)
    for digest in db.content_digests(campaign.id):
        yield _line("content", ContentLine, db.contents.get(**own, digest=digest))
    yield from (_line("edition", EditionLine, row) for row in db.editions.all(**own))
    yield from (_line("pack", PackLine, row) for row in db.packs.all(**own))
    yield from (_line("member", MemberLine, row) for row in db.members.all(**own))
    for summary, detail in db.every_revision(campaign.id):
        yield f'{{"kind":"revision","summary":{summary},"detail":{detail}}}\n'.encode()


def archive_of(db: "Records", campaign: "CampaignRow") -> Iterator[bytes]:
    count = 0
    for line in _lines(db, campaign):
        count += 1
        yield line
    yield json_line({"kind": "end", "lines": count})
