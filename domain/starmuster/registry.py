"""The rulesets that exist: the built-in ones, and any that other packages register."""

import functools
from collections.abc import Sequence
from importlib.metadata import EntryPoint, entry_points

from starmuster.core.errors import InvalidInput
from starmuster.core.packs import Pack
from starmuster.core.rulebook import AnyRulebook, Rulebook
from starmuster.core.ruleset import AnyRuleset, Ruleset
from starmuster.core.text import name_key, suggestion

ENTRY_POINT_GROUP = "starmuster.rulesets"

# Entry points, so that a ruleset is imported only when it is first asked for.
_BUILT_IN = (
    EntryPoint("starfarer", "starmuster.starfarer.ruleset:RULESET", ENTRY_POINT_GROUP),
    EntryPoint("tyconian", "starmuster.tyconian.ruleset:RULESET", ENTRY_POINT_GROUP),
    EntryPoint("frontiers", "starmuster.frontiers.ruleset:RULESET", ENTRY_POINT_GROUP),
)


def _registered() -> dict[str, EntryPoint]:
    """By `name_key`. The first to take a name keeps it, so no package replaces a built-in."""
    installed = sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda point: point.name)
    found: dict[str, EntryPoint] = {}
    for point in (*_BUILT_IN, *installed):
        found.setdefault(name_key(point.name), point)
    return found


_ENTRY_POINTS = _registered()
RULESET_IDS = tuple(point.name for point in _ENTRY_POINTS.values())


def ruleset(name: str) -> AnyRuleset:
    """The ruleset with this id, in any spelling."""
    if name_key(name) not in _ENTRY_POINTS:
        detail = f"There is no ruleset {name!r}.{suggestion(name, RULESET_IDS)}"
        raise InvalidInput.at("/ruleset", detail)
    return _loaded(name_key(name))


def rulebook(name: str, packs: Sequence[Pack] = ()) -> AnyRulebook:
    """A ruleset with its built-in content and any packs, ready to use."""
    return Rulebook(ruleset(name), packs) if packs else _built_in(ruleset(name))


@functools.cache
def _loaded(key: str) -> AnyRuleset:
    point = _ENTRY_POINTS[key]
    found = point.load()
    if not (isinstance(found, Ruleset) and found.id == point.name == key):
        raise TypeError(
            f"{point.value} must be a Ruleset whose id is its entry point's name, "
            f"in lower-case letters and digits: {key!r}."
        )
    return found


@functools.cache
def _built_in(rules: AnyRuleset) -> AnyRulebook:
    return Rulebook(rules)
