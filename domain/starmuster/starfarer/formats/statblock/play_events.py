"""Events that take a character from creation to what the block shows."""

from typing import Any

from starmuster.core.text import name_key
from starmuster.formats.statblock.history import Event
from starmuster.formats.statblock.items import Item
from starmuster.starfarer.content.entries import TRAIT_NOUNS, TraitField
from starmuster.starfarer.formats.statblock.entries import Fields, ref_of, skill_from, trait_from
from starmuster.starfarer.formats.statblock.reader import StarfarerReader
from starmuster.starfarer.rules.character import trait_key


class Winder:
    """Puts a build back as `At creation` says that it stood, noting the events that undo that."""

    def __init__(self, reader: StarfarerReader, build: dict[str, Any]) -> None:
        self._reader = reader
        self._content = reader.content
        self._build = build
        self._losses: list[Event] = []
        self._attributes: list[Event] = []
        self._gains: list[Event] = []
        self._skills: list[tuple[int, list[Event]]] = []
        self.karma: int | None = None
        self._held_skills = {
            ref_of(self._content, entry).key: entry
            for field in ("skills", "psionics")
            for entry in build.get(field, ())
        }
        self._held_traits = {
            self._key(kind, entry): entry for kind in TRAIT_NOUNS for entry in build.get(kind, ())
        }

    def events(self) -> list[Event]:
        """In an order that meets every limit on the way: a limiting trait rises first."""
        self._reader.read_creation(self._take)
        for kind in TRAIT_NOUNS:
            self._build[kind] = [each for each in self._build.get(kind, ()) if each.get("level", 1)]
        skills = [
            event for _, events in sorted(self._skills, key=lambda s: s[0]) for event in events
        ]
        return self._losses + self._attributes + self._gains + skills

    def _take(self, item: Item) -> bool:
        reader, attributes = self._reader, self._build["attributes"]
        if item.level is None:
            return False
        if name_key(item.name) == "karma":
            self.karma = reader.number(item.level)
        elif (name := item.name.upper()) in attributes:
            now, attributes[name] = attributes[name], reader.number(item.level)
            if now != attributes[name]:
                self._attributes.append({"event": "spend", "attribute": name, "level": max(now, 1)})
        elif trait := trait_from(reader, item, None):
            self._trait(*trait)
        elif (then := skill_from(reader, item)) and ref_of(
            self._content, then
        ).key in self._held_skills:
            self._skill(then)
        else:
            return False
        return True

    def _key(self, kind: TraitField, entry: Fields) -> str:
        known = self._content.traits.find(entry["name"])
        return trait_key(kind, entry["name"], known, entry.get("subject"))

    def _trait(self, kind: TraitField, then: Fields) -> None:
        now = self._held_traits.get(self._key(kind, then))
        change = (now.get("level", 1) if now else 0) - then["level"]
        event = {TRAIT_NOUNS[kind]: then["name"], "levels": abs(change)}
        event |= {"subject": then["subject"]} if "subject" in then else {}
        if now and change > 0:
            own = {field: now[field] for field in ("essence", "size") if field in now}
            self._gains.append({"event": "gain"} | event | own)
        elif change < 0:
            self._losses.append({"event": "lose"} | event)
        if now:
            now.clear()
            now |= then
        else:
            self._build.setdefault(kind, []).append(then)

    def _skill(self, then: Fields) -> None:
        now = self._held_skills[ref_of(self._content, then).key]
        named = {"psionic" if now["name"] in self._content.psionics else "skill": now["name"]}
        named |= {"category": now["category"]} if "category" in now else {}
        events: list[Event] = []
        banked = now.get("banked", 0) - then.get("banked", 0) * (now["level"] == then["level"])
        if now["level"] != then["level"]:
            events.append({"event": "spend"} | named | {"level": max(now["level"], 1)})
        if banked > 0:
            events.append({"event": "bank"} | named | {"amount": banked})
        earlier = {name_key(s["name"]): s["level"] for s in then.get("specializations", ())}
        events += [
            {"event": "spend"} | named | {"specialization": each["name"], "level": each["level"]}
            for each in now.get("specializations", ())
            if each["level"] > earlier.get(name_key(each["name"]), 0)
        ]
        self._skills.append((self._depth(now), events))
        now.clear()
        now |= then

    def _depth(self, entry: Fields) -> int:
        """How many skills stand between this one and the attribute that limits them."""
        skills, depth = self._content.skills, 0
        skill = skills.find(entry.get("limited_by") or ref_of(self._content, entry).limit or "")
        while skill and depth < len(skills):
            skill, depth = skills.find(skill.limited_by), depth + 1
        return depth
