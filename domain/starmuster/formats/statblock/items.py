"""Splits a list such as `Pilot-3 Medic 1, Vehicle (Grav) 2 (Racing 1)` into its items."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from starmuster.formats.statblock.lines import STAND_INS, has_content

_HIDDEN = "\0"
_BRACKET = re.compile(r"[()\[\]]")
_NOTE = re.compile(r"\x00\x01*+")
_SEPARATOR = re.compile(r";|(?<![0-9]),|,(?![0-9]{3}(?![0-9]))|\.(?: (?![0-9])|$)|[)\]]")
_LEVEL_WORD = r"(?:level|lvl|lv)\.?"
_BRACKETED_LEVEL = re.compile(rf"[(\[] ?(?:{_LEVEL_WORD} ?)?([0-9]++%?) ?[)\]]", re.IGNORECASE)
_AFTER_LEVEL = re.compile(
    rf"(?<=[0-9%])(?: ?\x00\x01*+)*+(?: ?[/&] ?| - | )(?=[^\W\d_]|[{STAND_INS}])(?![bc]p\b|banked)",
    re.IGNORECASE,
)
_LEVEL_FIRST = re.compile(rf" ?(?:and )?(?:{_LEVEL_WORD} ?)?\+?([0-9]++)[ :\-]{{1,3}}", re.I)
_LEVEL_LAST = re.compile(r"(?<![0-9])(?<![0-9][.,/])([0-9]++)(?: ?%)?$")
_CHANCE_LAST = re.compile(r"(?<=[0-9])[ :=\-]{1,3}([0-9]{1,4} ?%)$")
_BEFORE_LEVEL = re.compile(rf"(?: skill)?(?:[ :\-]{{1,3}}(?:at )?{_LEVEL_WORD})?$", re.IGNORECASE)
_AND = re.compile(r"^(?:and|&|plus) ", re.IGNORECASE)


class Item(NamedTuple):
    """One entry of a list.

    `bare` is its text outside brackets. `before` and `after` are the bracketed notes on each side
    of its level.
    """

    text: str
    bare: str
    name: str
    level: str | None
    before: list[str]
    after: list[str]

    @property
    def notes(self) -> list[str]:
        return [part for note in self.before + self.after for part in parts_of(note)]


def outline(text: str) -> str:
    """The text with every bracketed part blanked out, and its length unchanged."""
    pieces, depth, start = [], 0, 0
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in "([":
            if not depth:
                pieces.append(text[start : bracket.start()])
                start = bracket.start()
            depth += 1
        elif depth and not (depth := depth - 1):
            pieces.append(_HIDDEN.ljust(bracket.end() - start, "\1"))
            start = bracket.end()
    pieces.append(_HIDDEN.ljust(len(text) - start, "\1") if depth else text[start:])
    return "".join(pieces)


def parts_of(text: str) -> list[str]:
    """Splits a text at the commas, semicolons and full stops that are outside brackets."""
    cuts = [(0, 0), *(found.span() for found in _SEPARATOR.finditer(outline(text))), (len(text), 0)]
    parts = (text[start:end].strip() for (_, start), (end, _) in pairwise(cuts))
    return [part for part in parts if has_content(part)]


def items_of(text: str, *, rated: bool) -> Iterator[Item]:
    """Splits a list into items. If it is `rated`, a level ends an item even with no comma."""
    if not rated:
        yield from map(item_of, parts_of(text))
        return
    for part in parts_of(_BRACKETED_LEVEL.sub(r" \1", text)):
        part = " ".join(part.split())
        ends = () if _LEVEL_FIRST.match(part) else _AFTER_LEVEL.finditer(outline(part))
        for start, end in pairwise([0, *(found.end() for found in ends), len(part)]):
            yield item_of(part[start:end].rstrip(" /&-"))


def item_of(text: str) -> Item:
    text = _AND.sub("", text)
    flat = outline(text)
    last_digit = max(map(flat.rfind, "0123456789"))
    before: list[str] = []
    after: list[str] = []
    for note in _NOTE.finditer(flat):
        inner = text[note.start() + 1 : note.end()]
        inner = inner[:-1] if inner.endswith((")", "]")) else inner
        (after if 0 <= last_digit < note.start() else before).append(inner.strip())
    name = bare = " ".join(_NOTE.sub(" ", flat).split())
    if chance := _CHANCE_LAST.search(name):
        after.append(chance[1])
        name = name[: chance.start()]
    if found := _LEVEL_LAST.search(name):
        name = _BEFORE_LEVEL.sub("", name[: found.start()].rstrip(" :=+-"), count=1)
    elif found := _LEVEL_FIRST.match(name):
        name = name[found.end() :]
    return Item(text, bare, name.strip(' :=-"'), found[1] if found else None, before, after)
