"""The rulesets that exist. Each is imported when first asked for."""

import functools
import importlib
from collections.abc import Sequence

from starmuster.core.errors import InvalidInput
from starmuster.core.packs import Pack
from starmuster.core.rulebook import AnyRulebook, Rulebook
from starmuster.core.ruleset import AnyRuleset
from starmuster.core.text import name_key, suggestion

RULESET_IDS = ("starfarer", "tyconian", "frontiers")


def ruleset(name: str) -> AnyRuleset:
    if name_key(name) not in RULESET_IDS:
        detail = f"There is no ruleset {name!r}.{suggestion(name, RULESET_IDS)}"
        raise InvalidInput.at("/ruleset", detail)
    found: AnyRuleset = importlib.import_module(f"starmuster.{name_key(name)}.ruleset").RULESET
    return found


def rulebook(name: str, packs: Sequence[Pack] = ()) -> AnyRulebook:
    """A ruleset with its built-in content and any packs, ready to use."""
    return Rulebook(ruleset(name), packs) if packs else _built_in(ruleset(name))


@functools.cache
def _built_in(rules: AnyRuleset) -> AnyRulebook:
    return Rulebook(rules)
