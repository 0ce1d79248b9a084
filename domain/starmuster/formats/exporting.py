"""Writes characters in other tools' formats.

A ruleset offers a format by having a module of that name in its `formats/` folder, with
`write(document, book) -> Written`. Its `view` module, with `view(sheet, content) -> View`, gives it
both Markdown and HTML.
"""

import functools
import importlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from starmuster.core.document import Document
from starmuster.core.errors import InvalidInput
from starmuster.core.rulebook import AnyRulebook
from starmuster.core.ruleset import AnyRuleset
from starmuster.core.text import name_key, suggestion
from starmuster.formats import html_sheet, markdown_sheet
from starmuster.formats.view import Imprint, View, imprint_of, name_of

AnyDocument = Document[Any, Any, Any]


@dataclass(frozen=True)
class Written:
    """`left_out` names, in our own ASCII words, what this character has and the text lacks."""

    text: str
    left_out: tuple[str, ...] = ()


@dataclass(frozen=True)
class Format:
    media_type: str
    extension: str
    # Joins several characters' texts into one file.
    join: Callable[[list[str]], str] = "\n".join
    # For a format that is drawn from the ruleset's view.
    draw: Callable[[View, Imprint], str] | None = None
    # Takes the text and a title, and adds what a file needs only once.
    wrap: Callable[[str, str], str] = lambda text, _: text


FORMATS = {
    "text": Format("text/plain", "txt"),
    "markdown": Format("text/markdown", "md", draw=markdown_sheet.draw),
    "html": Format("text/html", "html", draw=html_sheet.draw, wrap=html_sheet.page),
    "foundry": Format("application/json", "json", lambda actors: f"[{','.join(actors)}]"),
    "roll20": Format("text/plain", "txt", "".join),
}


@functools.cache
def formats_of(ruleset: AnyRuleset) -> list[str]:
    folder = Path(__file__).parent.parent / ruleset.id / "formats"
    modules = {name: "view" if kind.draw else name for name, kind in FORMATS.items()}
    return [name for name, module in modules.items() if (folder / f"{module}.py").exists()]


def module_of(ruleset: AnyRuleset, name: str) -> ModuleType:
    return importlib.import_module(f"starmuster.{ruleset.id}.formats.{name}")


def format_named(ruleset: AnyRuleset, asked: str) -> str:
    names = formats_of(ruleset)
    if name_key(asked) not in names:
        hint = suggestion(asked, names)
        raise InvalidInput(f"{ruleset.title} has no format {asked[:80]!r}.{hint}")
    return name_key(asked)


def export(book: AnyRulebook, characters: AnyDocument | list[AnyDocument], name: str) -> Written:
    """Takes whole documents, as `generate` and `completed` give them."""
    name = format_named(book.ruleset, name)
    kind = FORMATS[name]
    if not isinstance(characters, list):
        written = _write(characters, book, name)
        return Written(kind.wrap(written.text, name_of(characters["sheet"])), written.left_out)
    parts = [_write(document, book, name) for document in characters]
    left_out = dict.fromkeys(missing for part in parts for missing in part.left_out)
    text = kind.join([part.text for part in parts])
    return Written(kind.wrap(text, f"{book.ruleset.title} crew"), tuple(left_out))


def beyond_the_sheet(document: AnyDocument) -> tuple[str, ...]:
    """What a format loses by holding only the sheet."""
    held = {
        "how the character was built": True,
        "the events of play": document["build"].get("play"),
        "meta": document["meta"],
    }
    return tuple(part for part, present in held.items() if present)


def _write(document: AnyDocument, book: AnyRulebook, name: str) -> Written:
    draw = FORMATS[name].draw
    if draw is None:
        written: Written = module_of(book.ruleset, name).write(document, book)
        return written
    view = module_of(book.ruleset, "view").view(document["sheet"], book.content)
    left_out = beyond_the_sheet(document)
    return Written(draw(view, imprint_of(document, book.ruleset.title, left_out)), left_out)
