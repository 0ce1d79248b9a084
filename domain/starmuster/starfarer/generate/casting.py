"""The roles, races and templates that suit what a request leaves open."""

from collections.abc import Iterator
from itertools import product

from starmuster.core.text import name_key
from starmuster.starfarer.content import StarfarerContent
from starmuster.starfarer.entries import AbilityEntry, Race, Role
from starmuster.starfarer.generate.brief import Brief
from starmuster.starfarer.generate.plan import Casting
from starmuster.starfarer.generate.tables import Tables
from starmuster.starfarer.packages import Package


def fitting_roles(brief: Brief, tables: Tables) -> list[Role]:
    """Those whose templates, key skill or gifts the request asks for; otherwise all."""
    if brief.role:
        return [brief.role]
    if not brief.pointers:
        return tables.roles
    levels = {ref.key: level for ref, level in brief.skills}
    levels |= {ref.family: level for ref, level in brief.skills if ref.lacks_category}
    if "skills" in brief.start:
        held = brief.new_character().skills
        levels |= {key: skill.level for key, skill in held.items() if skill.level > skill.free}

    def fit(role: Role) -> tuple[bool, int, int]:
        profile = tables.profile(role, brief.content)
        keys = profile.key_skills
        return (
            any(package in brief.templates for package in profile.archetypes),
            max(levels.get(key.key, 0) or levels.get(key.family, 0) for key in keys),
            any(ref.key in levels for ref in profile.skills),
        )

    fits = {role: fit(role) for role in dict.fromkeys(tables.roles)}
    best = max(fits.values())
    return [role for role in tables.roles if fits[role] == best]


def fitting_races(brief: Brief, tables: Tables) -> list[Race]:
    """A race with no template adds none to those that the brief has already."""
    content = brief.content
    plain = content.race_by_template[None]
    if brief.race:
        return [brief.race]
    if "templates" in brief.start or any(p.kind != "archetype" for p in brief.templates):
        return [plain]
    if "abilities" in brief.start and (races := _races_with_abilities(brief)):
        return races
    if "gender" not in brief.start:
        return tables.races
    gender = name_key(brief.start["gender"])
    styles = content.name_styles
    races = tables.races
    return [r for r in races if gender in map(name_key, styles[r.name_style].genders)] or races


def _races_with_abilities(brief: Brief) -> list[Race]:
    """The races whose templates give the most of the base's restricted abilities."""
    held = [trait.entry for trait in brief.new_character().traits.values()]
    restricted = [e for e in held if isinstance(e, AbilityEntry) and "standard" not in e.open_to]
    given = {
        race: sum(entry in restricted for entry, _, _ in package.traits)
        for race in brief.content.races
        for package in templates_of(race, brief.content)
        if restricted and all(package.kind in entry.open_to for entry in restricted)
    }
    return [race for race, count in given.items() if count == max(given.values())]


def templates_of(race: Race, content: StarfarerContent) -> tuple[Package, ...]:
    return (content.packages[content.templates[race.template].name],) if race.template else ()


def castings(brief: Brief, tables: Tables, races: list[Race]) -> Iterator[Casting]:
    """Every way to settle what the brief leaves open, the plainest first."""
    content = brief.content
    # A race only adds to the cost, so a second one is worth trying only for its Strength.
    plainest, *others = sorted(dict.fromkeys(races), key=lambda race: race.template is not None)
    strong = [
        race
        for race in (others if "STR" in brief.attributes else ())
        if any(entry.strength > 0 for p in templates_of(race, content) for entry, _, _ in p.traits)
    ]
    archetypes: list[tuple[Package, ...]] = [()]
    if brief.options["template_required"] and not brief.has_archetype:
        archetypes = [(p,) for p in content.packages.values() if p.kind == "archetype"]
    aids = [
        (entry, level)
        for entry in tables.strengthening
        for level in range(1, entry.max_level + 1)
        if "STR" in brief.attributes
    ]
    for aid, race, archetype in product([None, *aids], [plainest, *strong], archetypes):
        yield Casting(templates_of(race, brief.content) + archetype, aid)
