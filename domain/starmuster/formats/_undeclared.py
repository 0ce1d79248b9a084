"""Finds the formats of a ruleset that does not declare them yet."""

import functools
import importlib
from typing import Any

from starmuster.core.exchange import ActorImport, AnyFormats, Formats, StatBlockImport
from starmuster.core.ruleset import AnyRuleset


@functools.cache
def declared(ruleset: AnyRuleset) -> AnyFormats:
    if ruleset.formats is not None:
        return ruleset.formats

    def module(name: str) -> Any:
        return importlib.import_module(f"starmuster.{ruleset.id}.formats.{name}")

    foundry = module("foundry")
    found = importlib.import_module("starmuster.formats.declaration").declare_formats(
        text=module("text").write,
        view=module("view").view,
        foundry=foundry.write.__self__,
        roll20=module("roll20").write if ruleset.id == "frontiers" else None,
    )
    return Formats(
        writers=found.writers,
        stat_block=StatBlockImport(module("statblock").read, module("statblock").EXAMPLE),
        actor=ActorImport(foundry.read, lambda _: foundry.ACTOR_TYPE),
    )
