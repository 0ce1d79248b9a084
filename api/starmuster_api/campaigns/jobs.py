"""Jobs that read a campaign's settings and check its house rules."""

from pydantic import ConfigDict, JsonValue, with_config

from starmuster import InvalidInput, StarmusterError, registry
from starmuster.core.errors import FieldError
from starmuster.core.reading import read
from starmuster.core.ruleset import AnyRuleset
from starmuster.core.shapes import JsonObject, Name, Shape, TypeHint
from starmuster.core.text import name_key
from starmuster_api.campaigns.editions import Edition
from starmuster_api.campaigns.schemas import CampaignChange, NewCampaign, for_ruleset


@with_config(ConfigDict(extra="ignore"))
class _WhichRuleset(Shape):
    ruleset: Name


@with_config(ConfigDict(extra="ignore"))
class _OptionsAsSent(Shape, total=False):
    options: dict[str, JsonValue]


def read_new_campaign(body: bytes) -> JsonObject:
    return _read(NewCampaign, registry.ruleset(read(_WhichRuleset, body)["ruleset"]), body)


def read_change(ruleset: str, body: bytes) -> JsonObject:
    return _read(CampaignChange, registry.ruleset(ruleset), body)


def _read(shape: TypeHint, ruleset: AnyRuleset, body: bytes) -> JsonObject:
    try:
        sent: JsonObject = read(for_ruleset(shape, ruleset), body)
    except InvalidInput as error:
        redirected = [_redirected(fault, ruleset) for fault in error.errors]
        raise error if redirected == error.errors else InvalidInput.of(redirected) from None
    if "options" in sent:
        # Checking fills in every default, so the body as sent says which options were meant.
        named = read(_OptionsAsSent, body).get("options", {})
        sent["options"] = {name: sent["options"][name] for name in named if name in sent["options"]}
    return sent


def _redirected(fault: FieldError, ruleset: AnyRuleset) -> FieldError:
    """For a level or starting XP that is sent among the options, or under another name."""
    for name in ruleset.campaign_fields:
        alike = name_key(fault["pointer"]).endswith(name.rpartition("_")[2])
        if alike and fault["pointer"] != f"/{name}":
            return {**fault, "detail": f"Send this as `{name}`, beside `options` and not in it."}
    return fault


def check_content(edition: Edition) -> None:
    """Raises InvalidInput, pointing into the pack at fault."""
    edition.checked()


def check_playable(edition: Edition) -> None:
    book = edition.checked()
    try:
        book.generator({})
    except StarmusterError as error:
        detail = f"No legal character could be made under these rules. {error.detail}"
        raise InvalidInput(detail, error.errors) from None
