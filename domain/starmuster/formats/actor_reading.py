"""Reads a Foundry actor: ours whole, with any edits as claims, and any other as a stat block."""

import html
import re
from collections import Counter
from collections.abc import Container, Iterable
from typing import Any

import orjson

from starmuster.core.document import Meta
from starmuster.core.errors import InvalidInput
from starmuster.core.reading import read
from starmuster.core.rulebook import AnyRulebook
from starmuster.core.shapes import MAX_NAME_LENGTH
from starmuster.formats.actors import GameSystem, Json, Shown
from starmuster.formats.exporting import module_of
from starmuster.formats.importing import Reading
from starmuster.formats.view import name_of, one_line, paragraphs

# The number that an actor shows for an entry of each list, where it is not the level.
_NUMBER = {"gear": "quantity", "racial_abilities": "score", "damage_tracks": "damage"}
_LINE_END = re.compile(r"</(?:p|li|h\d|div|tr)>|<br[^<>]*>")
_TAG = re.compile(r"<[^<>]*>")
_SEPARATORS = re.compile(r"[,;]")


def read_actor(system: GameSystem, source: str, book: AnyRulebook) -> Reading:
    actor: Json = read(system.actor_type, source)
    written_for = actor.get("_stats", {}).get("systemId") or system.id
    if written_for != system.id:
        detail = f"This actor is for {written_for[:80]!r}; {book.ruleset.title} uses {system.id}."
        raise InvalidInput.at("/_stats/systemId", detail)
    actor.setdefault("items", [])
    for item in actor["items"]:
        item.setdefault("system", {})
    if "starmuster" in actor.get("flags", {}):
        return _read_ours(system, actor, book)
    lines, unread = system.stat_block(actor)
    reading: Reading = module_of(book.ruleset, "statblock").read("\n".join(lines), book)
    reading.unread += unread
    # The name goes round the stat block, where it might be taken for a rank or a figure.
    if name := one_line(actor["name"])[:MAX_NAME_LENGTH]:
        for part in ("build", "sheet"):
            if part in reading.document:
                reading.document[part]["name"] = name
    return reading


def _read_ours(system: GameSystem, actor: Json, book: AnyRulebook) -> Reading:
    """Only what differs from a fresh export is an edit: the system may cap or default the rest."""
    document: Json = actor["flags"]["starmuster"]
    if isinstance(document.get("meta"), str):
        meta: Any = Meta
        document["meta"] = read(meta, document["meta"])
    derived = book.evaluate(document).sheet
    contents, items = system.contents(derived, book.content)
    fresh = system.shown({"system": contents, "items": items})
    given = {place for place, value in fresh if value is not None}
    unchanged = {*fresh, *(figure for figure in system.defaults if figure[0] not in given)}
    shown = system.shown(actor)

    sheet = orjson.loads(orjson.dumps(derived))
    labelled = system.labelled(sheet)
    reading = Reading({**document, "build": book.build_of(document), "sheet": sheet})
    if (name := one_line(actor["name"])) and name != name_of(sheet):
        sheet["name"] = name[:MAX_NAME_LENGTH]
    edits = [(place, value) for place, value in shown if (place, value) not in unchanged]
    kept = {place for place, _ in shown}
    for place, _ in fresh:
        if place[0] in labelled and place not in kept:
            reading.assumed.append(f"The actor has lost {place[-1]}, which is taken as 0.")
            edits.append((place, 0))
    for place, value in edits:
        field, label = place[0], place[-1]
        if value is None:
            continue
        if len(place) == 1:
            sheet[field] = value
        elif field not in labelled:
            sheet.setdefault(field, {})[label] = value
        elif label in labelled[field]:
            labelled[field][label][_NUMBER.get(field, "level")] = value
        else:
            sheet.setdefault(field, []).append({"name": label, _NUMBER.get(field, "level"): value})
    return reading


def label_of(item: Json) -> str:
    return one_line(item["name"])[:MAX_NAME_LENGTH]


def gear_shown(items: Iterable[Json], kinds: Container[str]) -> Shown:
    """A second item of one name adds to the first."""
    held: Counter[str] = Counter()
    for item in items:
        if item["type"] in kinds:
            held[label_of(item)] += item["system"].get("quantity", 1) or 0
    return [(("gear", label), quantity) for label, quantity in held.items()]


def figures_under(shown: Shown, field: str) -> Json:
    return {place[-1]: value for place, value in shown if place[0] == field and value is not None}


def listing(heading: str, entries: Iterable[str]) -> list[str]:
    """A stat block's line of entries, or no line if there are none."""
    joined = ", ".join([_SEPARATORS.sub(" ", entry) for entry in entries])
    return [f"{heading}: {joined}"] if joined else []


def gear_listing(shown: Shown) -> list[str]:
    held = figures_under(shown, "gear").items()
    return listing("Gear", (name if n == 1 else f"{name} x{n}" for name, n in held if n > 0))


def other_items(items: Iterable[Json], known: Container[str]) -> list[str]:
    return [one_line(f"{it['type']}: {it['name']}") for it in items if it["type"] not in known]


def plain_lines(*rich_texts: str | None) -> list[str]:
    text = _LINE_END.sub("\n", "\n".join(filter(None, rich_texts)))
    return paragraphs(html.unescape(_TAG.sub("", text)))
