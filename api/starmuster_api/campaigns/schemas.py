"""The JSON of campaigns."""

import functools
from typing import Annotated, Literal, NotRequired

from pydantic import Field, JsonValue

from starmuster.core.contract import contract_of
from starmuster.core.document import PackRef
from starmuster.core.ruleset import AnyRuleset
from starmuster.core.shapes import Name, Shape, Text, TypeHint, about, fields_of, subscript
from starmuster_api.members.caller import CallerRole
from starmuster_api.schemas import Digest, Id, Time, any_ruleset

MAX_PACKS_IN_USE = 20

Strict = Annotated[bool, about("Refuse to save an illegal character.")]


class CampaignChange(Shape, total=False):
    """Only what is sent changes, option by option. Characters follow when they are upgraded."""

    name: Name
    description: Text
    strict: Strict
    options: dict[str, JsonValue]
    packs: Annotated[
        list[PackRef], about("The uploaded packs to use, in order.", max_length=MAX_PACKS_IN_USE)
    ]
    content: Annotated[Name, about("`latest_content`, or a version that the campaign has had.")]


class NewCampaign(Shape):
    """A campaign plays one ruleset, under its own house rules."""

    name: Name
    ruleset: str
    description: NotRequired[Text]
    strict: NotRequired[Strict]
    options: NotRequired[dict[str, JsonValue]]


class Standing(Shape):
    """Whose key made this call."""

    role: CallerRole
    member: Id | None


class Campaign(Shape):
    """A campaign, and the rules that its new characters get."""

    id: Id
    revision: int
    name: str
    description: str
    ruleset: str
    strict: bool
    options: dict[str, JsonValue]
    content: str
    latest_content: Annotated[str, about("The version of this release's built-in content.")]
    packs: list[PackRef]
    edition: Annotated[Digest, about("Names one set of content, packs and house rules.")]
    deleted: bool
    you: Standing
    created_at: Time
    updated_at: Time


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


@functools.cache
def for_ruleset(shared: TypeHint, ruleset: AnyRuleset) -> TypeHint:
    """A campaign shape with one ruleset's options, and its level or starting XP."""
    build, meaning = fields_of(ruleset.build_type), "For players' characters; null: the default."
    fields = {
        name: subscript(Annotated, build[name] | None, about(meaning))
        for name in ruleset.campaign_fields
    }
    if "ruleset" in fields_of(shared):
        fields["ruleset"] = subscript(Literal, ruleset.id)
    return contract_of(ruleset).shape(shared, shared.__name__, **fields)


def for_any_ruleset(shared: TypeHint) -> TypeHint:
    return any_ruleset(functools.partial(for_ruleset, shared))
