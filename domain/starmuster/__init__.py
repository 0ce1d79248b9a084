"""Generates, validates and prices characters: `rulebook("tyconian").generate({"seed": "a"})`."""

from starmuster.core.errors import InvalidInput, StarmusterError, Unsatisfiable
from starmuster.core.packs import Pack
from starmuster.core.rulebook import Rulebook
from starmuster.registry import RULESET_IDS, rulebook

__all__ = [
    "RULESET_IDS",
    "InvalidInput",
    "Pack",
    "Rulebook",
    "StarmusterError",
    "Unsatisfiable",
    "rulebook",
]
