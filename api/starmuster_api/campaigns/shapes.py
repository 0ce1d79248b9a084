"""The JSON of stored things. A field typed `Any` is filled in with each ruleset's in `contract`."""

from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field, JsonValue

from starmuster.core.document import PackRef
from starmuster.core.findings import Finding, Verdict
from starmuster.core.shapes import Name, Shape, Text, about
from starmuster_api.campaigns.stamps import ID_PATTERN

MAX_PAGE = 200
USUAL_PAGE = 50
MAX_TAGS = 20
MAX_PACKS_IN_USE = 20
MAX_REVISION = 2**31 - 1

Id = Annotated[str, Field(pattern=ID_PATTERN)]
Digest = Annotated[str, Field(pattern="^[0-9a-f]{32,64}$")]
Time = Annotated[str, about("In UTC, as RFC 3339.", pattern=r"^[0-9-]{10}T[0-9:.]{12}Z$")]
RevisionNumber = Annotated[int, Field(ge=1, le=MAX_REVISION)]
Author = Annotated[str, about("A member's id, or `owner`.", max_length=28)]
Role = Literal["gm", "player", "reader"]
Tags = Annotated[list[Name], Field(max_length=MAX_TAGS)]
Next = Annotated[str | None, about("The `cursor` of the next page; null on the last.")]
EditionId = Annotated[Digest, about("Names one set of content, packs and house rules.")]
Action = Literal[
    "create",
    "replace",
    "describe",
    "delete",
    "undelete",
    "restore",
    "record",
    "undo",
    "approve",
    "withdraw",
    "accept",
    "reopen",
    "upgrade",
]


class PageQuery(Shape, total=False):
    cursor: Annotated[Id, about("The `next` of the page before.")]
    limit: Annotated[int, about(f"Items a page; {USUAL_PAGE} if left out.", ge=1, le=MAX_PAGE)]


class CampaignChange(Shape, total=False):
    """Only what is sent changes, option by option. Characters follow when they are upgraded."""

    name: Name
    description: Text
    strict: Annotated[bool, about("Refuse to save an illegal character.")]
    options: Any
    packs: Annotated[
        list[PackRef], about("The uploaded packs to use, in order.", max_length=MAX_PACKS_IN_USE)
    ]
    content: Annotated[Name, about("`latest_content`, or a version that the campaign has had.")]


class NewCampaign(Shape):
    """A campaign plays one ruleset, under its own house rules."""

    name: Name
    ruleset: Any
    description: NotRequired[Text]
    strict: NotRequired[Annotated[bool, about("Refuse to save an illegal character.")]]
    options: NotRequired[Any]


class Standing(Shape):
    """Whose key made this call."""

    role: Literal["owner", "gm", "player", "reader"]
    member: Id | None


class Campaign(Shape):
    """A campaign, and the rules that its new characters get."""

    id: Id
    revision: int
    name: str
    description: str
    ruleset: Any
    strict: bool
    options: Any
    content: str
    latest_content: Annotated[str, about("The version of this release's built-in content.")]
    packs: list[PackRef]
    edition: EditionId
    deleted: bool
    you: Standing
    created_at: Time
    updated_at: Time


class NewMember(Shape):
    """A `gm` runs the campaign, a `player` changes their own characters, a `reader` reads."""

    role: Role
    name: NotRequired[Name]


class Member(Shape):
    """Someone in a campaign. Their characters stay theirs when their key is replaced."""

    id: Id
    role: Role
    name: Text
    revoked: bool
    has_key: Annotated[bool, about("False once revoked, and after an import.")]
    created_at: Time


class MemberWithKey(Member):
    """A member and their new key."""

    key: NotRequired[Annotated[str, about("Given once: not even a replay of this call has it.")]]


class PackVersion(Shape):
    """One uploaded version of a homebrew pack."""

    id: Id
    name: Name
    version: Name
    description: Text
    in_use: Annotated[bool, about("Whether the campaign's new characters get it.")]
    created_at: Time


class Summary(Shape):
    """A character at one revision, without its document."""

    id: Id
    campaign: Id
    revision: RevisionNumber
    verdict: Verdict
    name: Text
    race: Text
    role: Text | None
    alive: bool
    member: Annotated[Id | None, about("Whose it is; null for the owner's.")]
    hidden: Annotated[bool, about("Seen only by GMs and its own member.")]
    tags: Tags
    accepted: Annotated[bool, about("A GM has accepted it, so changes need approval.")]
    unwitnessed: Annotated[bool, about("No GM has vouched for its dice.")]
    deleted: bool
    edition: Annotated[Digest, about("Differs from the campaign's when an upgrade is due.")]
    action: Annotated[Action, about("What made this revision.")]
    by: Author
    created_at: Time
    updated_at: Time


class StoredFinding(Finding):
    """A finding about a stored character. One that a GM has settled is a note."""

    id: Annotated[Digest, about("Follows the entry's values, not its place in a list.")]
    settled: NotRequired[Literal["approved", "waived"]]


class StoredCharacter(Summary):
    """A character at one revision."""

    findings: list[StoredFinding]
    character: Any


class CharacterChange(Shape, total=False):
    """Only what is sent changes. A player may change only `tags`."""

    tags: Tags
    hidden: bool
    member: Annotated[Id | None, about("Hand the character to this member.")]


class Difference(Shape):
    """One value that differs. A side that lacks it is left out."""

    pointer: str
    before: NotRequired[JsonValue]
    after: NotRequired[JsonValue]


class Signature(Shape):
    """Who did something, and when."""

    by: Author
    at: Time


class Approval(Signature):
    """A finding that a GM has approved, or waived if it is an error."""

    id: Annotated[Digest, about("The finding's.")]
    rule: Name
    message: str
    reason: Text
    revision: Annotated[RevisionNumber, about("The revision that the GM saw.")]


class Acceptance(Signature):
    """The creation that a GM last accepted."""

    revision: RevisionNumber
    creation: Digest


class EntryMark(Signature):
    """Who made one entry of the ledger."""

    sealed: Annotated[bool, about("Only a GM can undo it.")]


class Detail(Shape):
    """The rest of a revision. `findings` are the rules' own, before any approval."""

    character: Any
    findings: list[StoredFinding]
    marks: Annotated[list[EntryMark], about("One for each event in `play`.")]
    approvals: list[Approval]
    creation: Annotated[Digest, about("Of the build, less play and what may change freely.")]
    acceptance: Acceptance | None
    dice: Annotated[Digest | None, about("Of the build's rolled fields, if it has any.")]
    witnessed: Annotated[Digest | None, about("The `dice` that a GM vouches for.")]
    secret_seed: Annotated[bool, about("A GM's seed would let others generate its siblings.")]


class ContentRef(Shape):
    """The built-in content at one version."""

    version: Name
    digest: Digest


class PackContentRef(ContentRef):
    """A pack at one version."""

    name: Name


class Terms(Shape):
    """All that a character is evaluated against."""

    ruleset: Name
    content: ContentRef
    packs: Annotated[list[PackContentRef], Field(max_length=MAX_PACKS_IN_USE)]
    options: dict[str, JsonValue]
    fields: Annotated[dict[str, int], about("Build fields that the campaign sets.")]
