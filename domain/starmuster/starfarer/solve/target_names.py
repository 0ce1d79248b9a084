"""Finds the specialization that a request names where a skill could stand."""

import re

from starmuster.core.errors import InvalidInput
from starmuster.core.text import listed, name_key
from starmuster.starfarer.content.indexes import SkillRef
from starmuster.starfarer.rules.character import Character

_OWNER_AND_NAME = re.compile(r"(.+)\(([^()]+)\)\s*|(.+)[:/,](.+)")
_MOST_OWNERS_NAMED = 8


def specialization_meant(
    character: Character, text: str, pointer: str
) -> tuple[SkillRef, str] | None:
    """`Judo`, `Unarmed Combat (Judo)` or `Vehicle (Starship): Docking`, as its owner and name."""
    content, name = character.content, text
    owners = content.specialization_owners.get(name_key(text), [])
    if not owners and (match := _OWNER_AND_NAME.fullmatch(text)):
        owner, name = match[1] or match[3], match[2] or match[4]
        psionic = content.psionics.find(owner)
        ref = content.psionic_refs[psionic.name] if psionic else character.find_skill(owner)
        owners = [ref] if ref and not ref.has_unlisted_category else []
    found = {ref: name for owner in owners for ref in having_specialization(character, owner, name)}
    if len(found) > 1:
        ways = [f"'{ref.label}: {name.strip()}'" for ref in list(found)[:_MOST_OWNERS_NAMED]]
        detail = f"Several skills have this specialization; write {listed(ways, 'or')}."
        raise InvalidInput.at(pointer, detail)
    return next(iter(found.items()), None)


def having_specialization(character: Character, owner: SkillRef, name: str) -> list[SkillRef]:
    """The owner if it has the specialization; if it lacks its category, each that has."""
    refs = character.content.skill_index.families[owner.family] if owner.lacks_category else [owner]
    return [ref for ref in refs if ref.specialization_named(name)]
