"""The export and import formats that a ruleset declares, and what they return."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic

from starmuster.core.action import RulebookT
from starmuster.core.contract import Contract
from starmuster.core.document import AnyDocument
from starmuster.core.shapes import JsonObject, TypeHint


@dataclass(frozen=True)
class Written:
    """An exported text. `left_out` names, in ASCII, what the character has and the text lacks."""

    text: str
    left_out: tuple[str, ...] = ()


@dataclass
class Reading:
    """An imported character. `document` holds a build, and the figures read as its sheet."""

    document: JsonObject
    assumed: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class StatBlockImport(Generic[RulebookT]):
    """How a ruleset reads a pasted stat block, with an example for the schema."""

    read: Callable[[str, RulebookT], Reading]
    example: str


@dataclass(frozen=True)
class ActorImport(Generic[RulebookT]):
    """How a ruleset reads a Foundry actor, and the actor's shape for the schema."""

    read: Callable[[str, RulebookT], Reading]
    shape: Callable[[Contract], TypeHint]


@dataclass(frozen=True, kw_only=True)
class Formats(Generic[RulebookT]):
    """A ruleset's writers by format name, and its importers. `declare_formats` makes one."""

    writers: Mapping[str, Callable[[AnyDocument, RulebookT], Written]] = field(default_factory=dict)
    stat_block: StatBlockImport[RulebookT] | None = None
    actor: ActorImport[RulebookT] | None = None


AnyFormats = Formats[Any]
