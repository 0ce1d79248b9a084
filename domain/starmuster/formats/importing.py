"""Reads a character from a pasted stat block or a Foundry actor.

A ruleset's `formats/statblock` has `read(text, book) -> Reading` and an `EXAMPLE`; its
`formats/foundry` has `read(source, book) -> Reading` and the `ACTOR_TYPE`.
"""

import functools
from dataclasses import dataclass, field
from typing import Annotated, Any, Generic, cast

from starmuster.core.contract import contract_of
from starmuster.core.document import BuildT, Document, OptionsT, Report, SheetT
from starmuster.core.reading import decode
from starmuster.core.rulebook import AnyRulebook
from starmuster.core.ruleset import AnyRuleset
from starmuster.core.shapes import Shape, about
from starmuster.formats.exporting import module_of


@dataclass
class Reading:
    """`document` is one that validate would take: a build, and the figures read as its sheet."""

    document: dict[str, Any]
    assumed: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)


class Imported(Shape, Generic[BuildT, SheetT, OptionsT]):
    """The character as read. Its sheet holds the figures claimed; the report's is derived."""

    character: Document[BuildT, SheetT, OptionsT]
    report: Report[SheetT, OptionsT]
    assumed: Annotated[list[str], about("What the text left out, and what was chosen for it.")]
    unread: Annotated[list[str], about("Lines that were not understood.")]


@functools.cache
def imported_shape(ruleset: AnyRuleset) -> Any:
    contract = contract_of(ruleset)
    character = contract.document_input
    return contract.shape(Imported, "Imported", character=character, report=contract.report)


def import_character(book: AnyRulebook, source: bytes | str) -> Imported[Any, Any, Any]:
    text = decode(source) if isinstance(source, bytes) else source
    kind = "foundry" if text.lstrip().startswith("{") else "statblock"
    reading: Reading = module_of(book.ruleset, kind).read(text, book)
    document = book.read_document({"ruleset": book.ruleset.id} | reading.document)
    return {
        "character": cast(Document[Any, Any, Any], document),
        "report": book.report(document, book.evaluate(document, claims=True)),
        "assumed": reading.assumed,
        "unread": reading.unread,
    }
