"""What every check of a new character works on, and the patches that their fixes are made of."""

from dataclasses import dataclass
from typing import Any

from starmuster.core.costs import CostBreakdown
from starmuster.core.errors import pointer_to
from starmuster.core.findings import Findings, Patch, add, remove, replace
from starmuster.starfarer.content.resolved_templates import Package
from starmuster.starfarer.evaluate.writing import skill_entry
from starmuster.starfarer.rules.character import Character
from starmuster.starfarer.rules.prices import triangle
from starmuster.starfarer.rules.templates import Grants
from starmuster.starfarer.rules.traits import HeldSkill, split_points
from starmuster.starfarer.schemas.build import StarfarerBuild


@dataclass(slots=True)
class Creation:
    build: StarfarerBuild
    character: Character
    grants: Grants
    breakdown: CostBreakdown
    findings: Findings

    def place(self, field: str) -> str:
        """The pointer to a field of the build, or to the build if it lacks the field."""
        return f"/build/{field}" if field in self.build else "/build"

    def append(self, field: str, entry: Any) -> Patch:
        if field in self.build:
            return [add(f"/build/{field}/-", entry)]
        return [add(f"/build/{field}", [entry])]

    def set_attribute(self, name: str, level: int) -> Patch:
        if pointer := self.character.attribute_pointers.get(name):
            return [replace(pointer, level)]
        if "attributes" in self.build:
            return [add("/build/attributes" + pointer_to(name), level)]
        return [add("/build/attributes", {name: level})]

    def set_skill(self, skill: HeldSkill, points: int, field: str = "skills") -> Patch:
        """Puts a skill or psionic at a place on the cost chart."""
        level, banked = split_points(points)
        if not skill.pointer:
            return self.append(field, skill_entry(skill.ref, level, banked))
        patch = [replace(f"{skill.pointer}/level", level)] if level != skill.level else []
        if banked != skill.banked:
            place = f"{skill.pointer}/banked"
            patch.append(add(place, banked) if banked else remove(place))
        return patch

    def lower_skill(self, skill: HeldSkill, most: int) -> Patch:
        """To the highest whole level within `most`, or to what templates give if that is more."""
        return self.set_skill(skill, max(triangle(split_points(most)[0]), self.granted(skill)))

    def granted(self, skill: HeldSkill) -> int:
        grant = self.grants.skills.get(skill.ref.key) or self.grants.psionics.get(skill.ref.key)
        return grant.amount if grant else 0

    def drop_templates(self, packages: list[Package]) -> Patch:
        return removals([self.character.templates[package] for package in packages])

    def clear_copies(self) -> None:
        """A fix that changes an entry also drops its copies, or one would stand in its place."""
        shadowed = self.character.shadowed
        for finding in self.findings.items:
            if "fix" in finding and finding["rule"] != "duplicate":
                paths = [step["path"].split("/") for step in finding["fix"]]
                # An entry's pointer has three steps, and a specialization's five.
                entries = dict.fromkeys("/".join(path[:end]) for path in paths for end in (4, 6))
                copies = [remove(copy) for entry in entries for copy in shadowed.get(entry, ())]
                finding["fix"] = in_safe_order(finding["fix"] + copies)


def removals(pointers: list[str]) -> Patch:
    """Last first, so that no removal moves the place of another."""

    def position(pointer: str) -> list[str]:
        return [part.zfill(6) for part in pointer.split("/")]

    return [remove(pointer) for pointer in sorted(pointers, key=position, reverse=True)]


def in_safe_order(patch: Patch) -> Patch:
    """Changes first and removals last, since a removal moves what follows it in its list."""
    changes = [step for step in patch if step["op"] != "remove"]
    return changes + removals([step["path"] for step in patch if step["op"] == "remove"])
