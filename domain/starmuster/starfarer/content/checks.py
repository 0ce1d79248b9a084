"""Checks content, so that no pack that loads can stop the evaluator or the generator."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from starmuster.core.content import missing
from starmuster.core.errors import FieldError
from starmuster.core.text import name_key
from starmuster.starfarer.content.entries import TRAIT_NOUNS, SkillEntry
from starmuster.starfarer.rules.prices import specialization_cap

if TYPE_CHECKING:
    from starmuster.starfarer.content.model import StarfarerContent

Faults = Iterator[FieldError]

MAX_LIMIT_CHAIN = 6
MAX_AGE_MODIFIER = 40
# The figured values are written in terms of these.
_NEEDED_ATTRIBUTES = ("STR", "END", "AGL", "DEX", "WIL", "PER", "ESS")


def content_faults(content: "StarfarerContent") -> Faults:
    """Each stage leans on tables that only the stages before it make safe to build."""
    for stage in (_names, _skills, _traits, _templates, _template_sizes, _races, _roles, _rest):
        faults = list(stage(content))
        if faults:
            yield from faults
            return


def _fault(pointer: str, detail: str) -> FieldError:
    return {"pointer": pointer, "detail": detail}


def _names(content: "StarfarerContent") -> Faults:
    for name in _NEEDED_ATTRIBUTES:
        if name not in content.attributes.by_name:
            yield _fault("/attributes", f"The figured values need the attribute {name}.")
    for index, skill in enumerate(content.skills):
        if skill.name in content.attributes.by_name:
            yield _fault(f"/skills/{index}", f"{skill.name} is an attribute too.")
    for kinds in (("skills", "psionics"), ("abilities", "perks", "flaws")):
        taken: dict[str, str] = {}
        for kind in kinds:
            for index, entry in enumerate(getattr(content, kind)):
                for spelling in (entry.name, *entry.aliases):
                    holder = taken.setdefault(name_key(spelling), kind)
                    if holder != kind:
                        yield _fault(f"/{kind}/{index}", f"{spelling!r} is in {holder} too.")


def _skills(content: "StarfarerContent") -> Faults:
    for index, skill in enumerate(content.skills):
        place = f"/skills/{index}"
        limit = content.skill_index.limit_named(skill.limited_by)
        if limit not in content.attributes.by_name:
            names = [skill.limited_by]
            yield from missing(content.skills, "attribute or skill", names, f"{place}/limited_by")
        for _ in range(MAX_LIMIT_CHAIN):
            above = content.skill_index.families.get(limit)
            limit = (above[0].limit or limit) if above else limit
        if limit in content.skills.by_name:
            detail = f"Limiting skills must lead to an attribute within {MAX_LIMIT_CHAIN} steps."
            yield _fault(f"{place}/limited_by", detail)
        if len(set(map(name_key, skill.categories))) < len(skill.categories):
            yield _fault(f"{place}/categories", "A category is listed twice.")
        for detail in _free_level_faults(skill, content):
            yield _fault(f"{place}/free", detail)


def _free_level_faults(skill: SkillEntry, content: "StarfarerContent") -> Iterator[str]:
    free = skill.free
    if free is None:
        return
    if (free.category or skill.categories) and free.category not in skill.categories:
        yield "The free category must be one of the skill's own, or absent if it has none."
    if free.choices and free.category not in free.choices:
        yield "The free category must be among the choices."
    if any(choice not in skill.categories for choice in free.choices):
        yield "Each choice must be one of the skill's categories."
    if free.level > content.prices.normal_limit:
        yield f"A free level may not be above {content.prices.normal_limit}."
    if free.specialization_level > specialization_cap(free.level):
        yield "The free specialization may not be above half the free level."


def _traits(content: "StarfarerContent") -> Faults:
    for kind, catalog in content.trait_catalogs.items():
        for index, trait in enumerate(catalog):
            yield from missing(content.traits, "trait", trait.excludes, f"/{kind}/{index}/excludes")
    for index, use in enumerate(content.psionic_specializations):
        place = f"/psionic_specializations/{index}/psionic"
        yield from missing(content.psionics, "psionic", [use.psionic], place)


def _unknown_skills(content: "StarfarerContent", names: Iterable[str], pointer: str) -> Faults:
    for name in names:
        ref = content.skill_index.find(name)
        if ref is None or ref.entry is None:
            yield _fault(pointer, content.skills.unknown(name, "skill"))
        elif ref.lacks_category or ref.has_unlisted_category:
            known = ", ".join(ref.entry.categories)
            yield _fault(pointer, f"Write {ref.name} (category), with one of: {known}.")


def _templates(content: "StarfarerContent") -> Faults:
    for index, template in enumerate(content.templates):
        place = f"/templates/{index}"
        attributes = f"{place}/attributes"
        yield from missing(content.attributes, "attribute", template.attributes, attributes)
        yield from missing(content.psionics, "psionic", template.psionics, f"{place}/psionics")
        yield from _unknown_skills(content, template.skills, f"{place}/skills")
        for number, choice in enumerate(template.choices):
            yield from _unknown_skills(content, choice.skills, f"{place}/choices/{number}/skills")
        for kind, catalog in content.trait_catalogs.items():
            for number, trait in enumerate(getattr(template, kind)):
                entry, pointer = catalog.find(trait.name), f"{place}/{kind}/{number}"
                if entry is None:
                    yield _fault(pointer, catalog.unknown(trait.name, TRAIT_NOUNS[kind]))
                elif trait.level > entry.max_level:
                    yield _fault(pointer, f"{entry.name} goes up to level {entry.max_level}.")


def _template_sizes(content: "StarfarerContent") -> Faults:
    for index, package in enumerate(content.packages.values()):
        if package.age_modifier > MAX_AGE_MODIFIER:
            detail = f"The age modifier is {package.age_modifier}; the limit is {MAX_AGE_MODIFIER}."
            yield _fault(f"/templates/{index}", detail)


def _races(content: "StarfarerContent") -> Faults:
    taken = set()
    for index, race in enumerate(content.races):
        place = f"/races/{index}"
        style = f"{place}/name_style"
        yield from missing(content.name_styles, "name style", [race.name_style], style)
        template = content.templates.find(race.template) if race.template else None
        if race.template and (template is None or template.kind == "archetype"):
            yield _fault(f"{place}/template", f"There is no race template {race.template!r}.")
        elif template in taken:
            yield _fault(f"{place}/template", "Each race needs a race template of its own.")
        taken.add(template)
    if None not in taken:
        yield _fault("/races", "One race must have no template: it is that of a build with none.")


def _roles(content: "StarfarerContent") -> Faults:
    if not any(role.weight for role in content.roles):
        yield _fault("/roles", "At least one role with a weight above 0 is needed.")
    for index, role in enumerate(content.roles):
        place = f"/roles/{index}"
        if role.key_skill not in content.skills:
            yield from _unknown_skills(content, [role.key_skill], f"{place}/key_skill")
        yield from _unknown_skills(content, role.skills, f"{place}/skills")
        for field, catalog, noun in (
            ("attributes", content.attributes, "attribute"),
            ("weak_attributes", content.attributes, "attribute"),
            ("traits", content.traits, "trait"),
            ("signature", content.traits, "trait"),
            ("avoids", content.traits, "trait"),
            ("templates", content.templates, "template"),
            ("gear", content.gear, "gear"),
        ):
            yield from missing(catalog, noun, getattr(role, field), f"{place}/{field}")


def _rest(content: "StarfarerContent") -> Faults:
    region = [content.body.default_region]
    yield from missing(content.regions, "region", region, "/body/default_region")
    for index, item in enumerate(content.gear):
        if item.skill:
            yield from _unknown_skills(content, [item.skill], f"/gear/{index}/skill")
    for index, crew in enumerate(content.crews):
        for number, member in enumerate(crew.members):
            place = f"/crews/{index}/members/{number}"
            if "role" in member:
                yield from missing(content.roles, "role", [member["role"]], f"{place}/role")
            if "race" in member:
                yield from missing(content.races, "race", [member["race"]], f"{place}/race")
            templates = member.get("templates", ())
            yield from missing(content.templates, "template", templates, f"{place}/templates")
