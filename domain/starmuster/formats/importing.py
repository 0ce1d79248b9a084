"""Reads a character from a pasted stat block, a Foundry actor or one of our own documents.

A ruleset's `formats/statblock` has `read(text, book) -> Reading` and an `EXAMPLE`; its
`formats/foundry` has `read(source, book) -> Reading` and the `ACTOR_TYPE`.
"""

import functools
import re
from dataclasses import dataclass, field
from typing import Annotated, Any, Generic, cast

from starmuster.core.contract import contract_of
from starmuster.core.document import BuildT, Document, OptionsT, Report, SheetT
from starmuster.core.errors import InvalidInput
from starmuster.core.reading import decode, read
from starmuster.core.rulebook import AnyRulebook, Checked
from starmuster.core.ruleset import AnyRuleset
from starmuster.core.shapes import Shape, about
from starmuster.formats.exporting import module_of

# JSON as it is pasted: after a byte-order mark, or inside a code fence.
_JSON = re.compile(r"[\s\ufeff]*+(?:```\w*+\s*+)?(?=\{|\[\s*+\{)")
_DOCUMENT_FIELDS = ("ruleset", "build", "sheet")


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


def checked(book: AnyRulebook, document: dict[str, Any]) -> Checked:
    """Checks a document made from a user's text. They never saw it, so no error points into it."""
    try:
        return book.read_document(document)
    except InvalidInput as error:
        first = error.errors[0]
        words = [part for part in first["pointer"].split("/")[2:] if not part.isdigit()]
        what = " ".join(words).replace("_", " ")
        raise InvalidInput(f"The {what} in the text cannot be taken. {first['detail']}") from None


def _reading(book: AnyRulebook, text: str) -> Reading:
    kind, opening = "statblock", _JSON.match(text)
    if opening:
        kind, text = "foundry", text[opening.end() :].rstrip().removesuffix("```")
        if text.startswith("["):
            raise InvalidInput("The text holds a list. Send one character at a time.")
        fields = read(dict[str, Any], text)
        if "system" not in fields and any(name in fields for name in _DOCUMENT_FIELDS):
            return Reading(fields)
    reading: Reading = module_of(book.ruleset, kind).read(text, book)
    return reading


def import_character(book: AnyRulebook, source: bytes | str) -> Imported[Any, Any, Any]:
    reading = _reading(book, decode(source) if isinstance(source, bytes) else source)
    document = book.read_document({"ruleset": book.ruleset.id} | reading.document)
    return {
        "character": cast(Document[Any, Any, Any], document),
        "report": book.report(document, book.evaluate(document, claims=True)),
        "assumed": reading.assumed,
        "unread": reading.unread,
    }
