"""The stored shapes with the rulesets' own types filled in, for checking and for the schema."""

import functools
import operator
from collections.abc import Callable
from typing import Annotated, Any, Literal

from starmuster import RULESET_IDS, registry
from starmuster.core.contract import contract_of
from starmuster.core.ruleset import AnyRuleset
from starmuster.core.shapes import Shape, about, fields_of, reshape
from starmuster_api.campaigns.shapes import (
    Campaign,
    CampaignChange,
    NewCampaign,
    Next,
    StoredCharacter,
)

annotated: Any = Annotated
literal: Any = Literal
list_of: Any = list


class Page(Shape):
    """One page of a list."""

    items: Any
    next: Next


def page_of(item: Any, name: str) -> Any:
    return reshape(Page, name, items=list_of[item])


def rulesets() -> list[AnyRuleset]:
    return [registry.ruleset(name) for name in RULESET_IDS]


def any_ruleset(shape_for: Callable[[AnyRuleset], Any]) -> Any:
    """The campaign says which member of the union applies."""
    return functools.reduce(operator.or_, map(shape_for, rulesets()))


def _campaign_shape(shared: Any, ruleset: AnyRuleset) -> Any:
    build = fields_of(ruleset.build_type)
    fields = {
        name: annotated[build[name] | None, about("For players' characters; null: the default.")]
        for name in ruleset.campaign_fields
    }
    if "ruleset" in fields_of(shared):
        fields["ruleset"] = literal[ruleset.id]
    return contract_of(ruleset).shape(shared, shared.__name__, **fields)


@functools.cache
def new_campaign(ruleset: AnyRuleset) -> Any:
    return _campaign_shape(NewCampaign, ruleset)


@functools.cache
def campaign_change(ruleset: AnyRuleset) -> Any:
    return _campaign_shape(CampaignChange, ruleset)


@functools.cache
def any_campaign() -> Any:
    return any_ruleset(functools.partial(_campaign_shape, Campaign))


@functools.cache
def any_document() -> Any:
    return any_ruleset(lambda ruleset: contract_of(ruleset).document)


@functools.cache
def any_event() -> Any:
    return any_ruleset(lambda ruleset: ruleset.event_type)


@functools.cache
def stored_character() -> Any:
    return reshape(StoredCharacter, "StoredCharacter", character=any_document())
