"""Writes characters in other tools' formats, through the writers that a ruleset declares."""

from collections.abc import Callable
from dataclasses import dataclass

from starmuster.core.contract import contract_of
from starmuster.core.document import AnyDocument
from starmuster.core.errors import InvalidInput
from starmuster.core.exchange import Written
from starmuster.core.rulebook import AnyRulebook
from starmuster.core.ruleset import AnyRuleset
from starmuster.core.shapes import TypeHint
from starmuster.core.text import name_key, suggestion
from starmuster.formats import html_sheet
from starmuster.formats.view import name_of


@dataclass(frozen=True)
class Format:
    media_type: str
    extension: str
    # Joins several characters' texts into one file.
    join: Callable[[list[str]], str] = "\n".join
    # Takes the text and a title, and adds what a file needs only once.
    wrap: Callable[[str, str], str] = lambda text, _: text


FORMATS = {
    "text": Format("text/plain", "txt"),
    "markdown": Format("text/markdown", "md"),
    "html": Format("text/html", "html", wrap=html_sheet.page),
    "foundry": Format("application/json", "json", lambda actors: f"[{','.join(actors)}]"),
    "roll20": Format("text/plain", "txt", "".join),
}


def formats_of(ruleset: AnyRuleset) -> list[str]:
    """The names of the formats that a ruleset exports."""
    return list(ruleset.formats.writers)


def actor_type(ruleset: AnyRuleset) -> TypeHint | None:
    """The shape of a ruleset's Foundry actor, if it has that format."""
    actor = ruleset.formats.actor
    return actor.shape(contract_of(ruleset)) if actor else None


def format_named(ruleset: AnyRuleset, asked: str) -> str:
    names = formats_of(ruleset)
    if name_key(asked) not in names:
        hint = suggestion(asked, names)
        raise InvalidInput(f"{ruleset.title} has no format {asked[:80]!r}.{hint}")
    return name_key(asked)


def export(book: AnyRulebook, characters: AnyDocument | list[AnyDocument], name: str) -> Written:
    """Writes one character or several. Each is whole, as from `generate` or `completed`."""
    name = format_named(book.ruleset, name)
    kind, write = FORMATS[name], book.ruleset.formats.writers[name]
    if not isinstance(characters, list):
        written = write(characters, book.for_document(characters))
        return Written(kind.wrap(written.text, name_of(characters["sheet"])), written.left_out)
    parts = [write(document, book.for_document(document)) for document in characters]
    left_out = dict.fromkeys(missing for part in parts for missing in part.left_out)
    text = kind.join([part.text for part in parts])
    return Written(kind.wrap(text, f"{book.ruleset.title} crew"), tuple(left_out))


def parts_not_on_sheet(document: AnyDocument) -> tuple[str, ...]:
    """What a format loses by holding only the sheet."""
    held = {
        "how the character was built": True,
        "the events of play": document["build"].get("play"),
        "meta": document["meta"],
    }
    return tuple(part for part, present in held.items() if present)
