"""The roles, races and templates that suit what a request leaves open."""

from collections.abc import Iterable, Iterator
from itertools import islice, product
from typing import NamedTuple

from starmuster.core.text import name_key
from starmuster.starfarer.content.entries import Race, Role, TraitEntry
from starmuster.starfarer.content.model import StarfarerContent
from starmuster.starfarer.content.resolved_templates import Package
from starmuster.starfarer.generate.roles import Profile, Tables
from starmuster.starfarer.solve.constraints import Brief

_MOST_AIDS = 27
# An attribute asked for at this level says what the character is for.
_TELLING_LEVEL = 7

# Traits that add Strength, each with its level.
Aids = tuple[tuple[TraitEntry, int], ...]


class Casting(NamedTuple):
    """The choices that a brief leaves open and that change what it costs."""

    templates: tuple[Package, ...] = ()
    aids: Aids = ()
    # With a profile, the role's categories and priorities are preferred to the cheapest.
    profile: Profile | None = None
    # Picks among a template's choices, and among a skill's categories.
    preference: int = 0
    age: int = 0
    sells_free_skills: bool = False


def fitting_roles(brief: Brief, tables: Tables) -> list[Role]:
    """Those whose templates, skills or attributes the request asks for; otherwise all."""
    if brief.role:
        return [brief.role]
    roles = tables.roles
    if not brief.options["psionics"]:
        roles = [role for role in roles if role.psionic_chance < 100] or roles
    if not brief.pointers:
        return roles
    least = brief.minimums
    levels = {wanted.ref.key: wanted.level for wanted in least.skills}
    if "skills" in brief.start:
        held = brief.new_character().skills
        levels |= {key: skill.level for key, skill in held.items() if skill.level > skill.free}
    high = [name for name, level in least.attributes.items() if level >= _TELLING_LEVEL]

    def fit(role: Role) -> tuple[bool, int, int, int]:
        profile = tables.profile(role, brief.content)
        return (
            any(package in brief.templates for package in profile.archetypes),
            max(levels.get(key.key, 0) or levels.get(key.family, 0) for key in profile.key_skills),
            sum(name in profile.attributes for name in high),
            any(ref.key in levels or ref.family in levels for ref in profile.skills),
        )

    fits = {role: fit(role) for role in dict.fromkeys(roles)}
    best = max(fits.values())
    return [role for role in roles if fits[role] == best]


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
    restricted = [entry for entry in held if entry and not entry.is_open_to(())]
    given = {
        race: sum(entry in restricted for entry, _, _ in package.traits)
        for race in brief.content.races
        for package in templates_of(race, brief.content)
        if restricted and all(entry.is_open_to([package.kind]) for entry in restricted)
    }
    return [race for race, count in given.items() if count == max(given.values())]


def templates_of(race: Race, content: StarfarerContent) -> tuple[Package, ...]:
    return (content.package(race.template),) if race.template else ()


def castings(brief: Brief, tables: Tables, races: list[Race]) -> Iterator[Casting]:
    """Ways to settle what the brief leaves open, the plainest first."""
    for sells in (False, True):
        for templates, aids in islice(_templates_and_aids(brief, tables, races), brief.most_trials):
            yield Casting(templates, aids, sells_free_skills=sells)


def _templates_and_aids(
    brief: Brief, tables: Tables, races: list[Race]
) -> Iterator[tuple[tuple[Package, ...], Aids]]:
    content = brief.content
    strengthening = tables.strengthening if "STR" in brief.minimums.attributes else []
    # A race only adds to the cost, so a second one is worth trying only for its Strength.
    plainest, *others = [
        templates_of(race, content)
        for race in sorted(dict.fromkeys(races), key=lambda race: race.template is not None)
    ]
    strong = [race for race in others if strengthening and _strength(race)]
    # A base's restricted abilities stand with the GM's approval if no race can be paid for.
    none: list[tuple[Package, ...]] = [()] if plainest and not brief.race else []
    first, lacking = True, _strength_lacking(brief) if strengthening else 0
    for archetype, race in product(_archetypes(brief), [plainest, *strong, *none]):
        kinds = [package.kind for package in (*brief.templates, *race)]
        levels = [
            [(entry, level) for level in range(entry.max_level + 1)]
            for entry in strengthening
            if entry.is_open_to(kinds)
        ]
        for aids in islice(product(*levels), _MOST_AIDS):
            # The plainest is tried whatever it lacks, since its refusal says what is wrong.
            if first or _strength(race + archetype, aids) >= lacking:
                yield race + archetype, tuple(aid for aid in aids if aid[1])
            first = False


def _strength(templates: Iterable[Package], aids: Aids = ()) -> int:
    """The most that these can add."""
    given = [(entry, level) for package in templates for entry, level, _ in package.traits]
    return sum(max(0, entry.strength) * level for entry, level in (*given, *aids))


def _strength_lacking(brief: Brief) -> int:
    """What the least STR asks beyond the normal limit and all that the brief has already."""
    character = brief.new_character()
    bought = max(character.attributes["STR"], brief.content.prices.normal_limit)
    held = character.effects().strength + _strength(brief.templates)
    return brief.minimums.attributes["STR"] - bought - held


def _archetypes(brief: Brief) -> list[tuple[Package, ...]]:
    """Unless the GM requires one, an archetype is worth trying only for its age dice."""
    if brief.has_archetype:
        return [()]
    every = [package for package in brief.content.packages.values() if package.kind == "archetype"]
    if brief.options["template_required"]:
        return [(package,) for package in every]
    level = brief.start.get("proficiency_level", brief.content.prices.default_proficiency)
    return [(), *((p,) for p in every if brief.youngest and p.age_modifier > level)]
