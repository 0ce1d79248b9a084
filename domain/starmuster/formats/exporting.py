"""Writes characters in other tools' formats.

A ruleset offers a format by having a module of that name in its `formats/` folder, with
`write(document, book) -> Written`.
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
from starmuster.core.text import suggestion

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


FORMATS = {
    "text": Format("text/plain", "txt"),
    "markdown": Format("text/markdown", "md"),
    "html": Format("text/html", "html"),
    "foundry": Format("application/json", "json", lambda actors: f"[{','.join(actors)}]"),
    "roll20": Format("text/plain", "txt"),
}


@functools.cache
def formats_of(ruleset: AnyRuleset) -> list[str]:
    folder = Path(__file__).parent.parent / ruleset.id / "formats"
    return [name for name in FORMATS if (folder / f"{name}.py").exists()]


def module_of(ruleset: AnyRuleset, name: str) -> ModuleType:
    return importlib.import_module(f"starmuster.{ruleset.id}.formats.{name}")


def export(book: AnyRulebook, characters: AnyDocument | list[AnyDocument], name: str) -> Written:
    """Takes whole documents, as `generate` and `derive` give them."""
    names = formats_of(book.ruleset)
    if name not in names:
        raise InvalidInput(f"{book.ruleset.title} has no format {name!r}.{suggestion(name, names)}")
    write: Callable[[AnyDocument, AnyRulebook], Written] = module_of(book.ruleset, name).write
    if not isinstance(characters, list):
        return write(characters, book)
    parts = [write(document, book) for document in characters]
    left_out = dict.fromkeys(missing for part in parts for missing in part.left_out)
    return Written(FORMATS[name].join([part.text for part in parts]), tuple(left_out))
