"""Turns one item of a list into a build's skill, psionic, ability, perk or flaw."""

from typing import Any

from starmuster.formats.statblock.character import CharacterReader
from starmuster.formats.statblock.facts import IS, pattern
from starmuster.formats.statblock.items import Item, items_of, parts_of
from starmuster.starfarer.content.entries import TRAIT_NOUNS, TraitField
from starmuster.starfarer.content.indexes import SkillRef, custom_skill
from starmuster.starfarer.content.model import StarfarerContent

Fields = dict[str, Any]

_BANKED = pattern(rf"\+?([0-9]++)(?: ?cp)? banked|banked{IS}([0-9]++)(?: ?cp)?")
_BARE_NUMBER = pattern(r"[+\-]?[0-9]++")
_LIMITED_BY = pattern(r"limited by (.++)")
_OWN_FIGURE = pattern(
    rf"(essence|ess|size|minimum){IS}([+\-]?)([0-9]++)|([+\-]?)([0-9]++) ?(cp|points?|pts)"
)
_FIELD_OF = {"ess": "essence", "cp": "cost", "point": "cost", "points": "cost", "pts": "cost"}
_KIND_OF = {noun: kind for kind, noun in TRAIT_NOUNS.items()}


def ref_of(content: StarfarerContent, entry: Fields) -> SkillRef:
    name, category = entry["name"], entry.get("category")
    if psionic := content.psionics.find(name):
        return content.psionic_refs[psionic.name]
    return content.skill_index.find(name, category) or custom_skill(name, category)


def skill_from(reader: CharacterReader, item: Item) -> Fields | None:
    """`Vehicle (GE) 4 (Racing 2, 1 banked)`, or a psionic with its uses."""
    content: StarfarerContent = reader.book.content
    name, notes = reader.shown(item.name), item.before + item.after
    if name is None or item.level is None:
        return None
    ref = ref_of(content, {"name": name})
    takes_category = ref.lacks_category or (ref.entry is None and name not in content.psionics)
    if takes_category and item.before and not item.before[0][-1:].isdigit():
        category = reader.shown(notes.pop(0))
        ref = ref_of(content, {"name": name} | ({"category": category} if category else {}))
    # `Native Language` means the character's own, which only the build can tell.
    entry: Fields = {"name": name if ref.lacks_category else ref.name}
    entry |= {"category": ref.category} if ref.category else {}
    entry["level"] = reader.number(item.level)
    parts = [part for note in notes for part in parts_of(note)]
    reader.leave_notes(item, [part for part in parts if not _detail(reader, entry, part)])
    return entry


def _detail(reader: CharacterReader, skill: Fields, note: str) -> bool:
    if skill["name"] not in reader.book.content.psionics:
        if banked := _BANKED.fullmatch(note):
            skill["banked"] = reader.number(banked[1] or banked[2])
            return True
        if (limit := _LIMITED_BY.fullmatch(note)) and (name := reader.shown(limit[1])):
            skill["limited_by"] = name
            return True
    items = list(items_of(note, rated=True))
    if not all(item.level and reader.shown(item.name) for item in items):
        return False
    for item in items:
        add_specialization(reader, skill, item)
    return True


def add_specialization(reader: CharacterReader, skill: Fields, item: Item) -> None:
    content: StarfarerContent = reader.book.content
    name, level = reader.literals.show(item.name), reader.number(item.level or "0")
    psionic = skill["name"] in content.psionics
    use = content.psionic_specializations.find(name) if psionic else None
    name = use.name if use else ref_of(content, skill).specialization_named(name) or name
    if level > skill["level"] > 0:
        level -= skill["level"]
        reader.assumed.append(
            f"{name} {item.level} counts its skill; the specialization is {level}."
        )
    special: Fields = {"name": name, "level": level}
    allowed = ("minimum", "cost") if psionic else ()
    reader.leave_notes(
        item, [n for n in item.notes if not _own_figure(reader, special, n, allowed)]
    )
    skill.setdefault("specializations", []).append(special)


def trait_from(
    reader: CharacterReader, item: Item, kind: TraitField | None
) -> tuple[TraitField, Fields] | None:
    """The catalog decides the kind; failing that a note such as `(perk)`, and then `kind`."""
    traits, name, notes = reader.book.content.traits, reader.shown(item.name), item.notes
    head, _, tail = item.name.partition(":")
    if name and name not in traits and head in traits and tail:
        name, notes = head, [tail.strip(), *notes]
    known = traits.find(name or "")
    noted = next((_KIND_OF[note] for note in notes if note in _KIND_OF), None)
    kind = known.kind if known else noted or kind
    if name is None or kind is None:
        return None
    entry: Fields = {"name": known.name if known else name}
    if item.level:
        entry["level"] = reader.number(item.level)
    elif number := next(filter(_BARE_NUMBER.fullmatch, notes), None):
        # `Wealth (2)` is a level; outside the catalog it is the cost that the entry needs.
        entry["level" if known else "cost"] = reader.number(number)
        notes.remove(number)
    allowed = ("cost", *{"abilities": ["size"], "perks": ["essence"], "flaws": []}[kind])
    rest = [n for n in notes if n not in _KIND_OF and not _own_figure(reader, entry, n, allowed)]
    if rest and (subject := reader.shown(", ".join(rest))):
        entry["subject"] = subject
    else:
        reader.leave_notes(item, rest)
    return kind, entry


def _own_figure(
    reader: CharacterReader, entry: Fields, note: str, allowed: tuple[str, ...]
) -> bool:
    found = _OWN_FIGURE.fullmatch(note)
    word = (found[1] or found[6]).lower() if found else ""
    field = _FIELD_OF.get(word, word)
    if found is None or field not in allowed:
        return False
    value = reader.number(found[3] or found[5])
    entry[field] = -value if field == "essence" or (field == "size" and found[2] == "-") else value
    return True
