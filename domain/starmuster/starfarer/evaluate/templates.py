"""Checks that a build has the templates it needs, not too many, and all that they give."""

from starmuster.core.findings import Patch, add, remove
from starmuster.core.text import listed
from starmuster.starfarer.content.resolved_templates import Package
from starmuster.starfarer.evaluate.creation import Creation
from starmuster.starfarer.evaluate.writing import trait_entry
from starmuster.starfarer.rules.templates import Grant, holder_of
from starmuster.starfarer.rules.traits import HeldSkill, HeldTrait, split_points


def check_templates(creation: Creation) -> None:
    required = _check_required(creation)
    if len(creation.character.templates) > 1:
        _check_count(creation, required)
    if creation.character.templates:
        _check_minimums(creation)


def _check_required(creation: Creation) -> list[Package]:
    character, findings = creation.character, creation.findings
    content, required = character.content, []
    for index, name in enumerate(character.options["required_templates"]):
        template = content.templates.find(name)
        if template is None:
            message = content.templates.unknown(name, "template")
            findings.error("unknown_name", f"/options/required_templates/{index}", message)
        elif (package := content.packages[template.name]) not in required:
            required.append(package)
            if package not in character.templates:
                message = f"The GM requires the {package.name} template."
                fix = creation.append("templates", package.name)
                findings.error("template_required", creation.place("templates"), message, fix)
    if character.options["template_required"] and not any(
        package.kind == "archetype" for package in (*character.templates, *required)
    ):
        archetypes = [p for p in content.packages.values() if p.kind == "archetype"]
        nearest = min(archetypes, key=lambda package: _lacking(creation, package), default=None)
        fix = creation.append("templates", nearest.name) if nearest else []
        message = "The GM requires an archetype template."
        findings.error("template_required", creation.place("templates"), message, fix)
    return required


def _lacking(creation: Creation, package: Package) -> int:
    """Roughly the CP that taking the template would add to the build."""
    character = creation.character
    price, skills = character.content.prices.attributes, character.skills
    return (
        sum(max(0, cp - price[character.attributes[name]]) for name, cp in package.attributes)
        + sum(
            max(0, cp - (skills[r.key].cost if r.key in skills else 0)) for r, cp in package.skills
        )
        + sum(e.cost * level for e, level, _ in package.traits if not holder_of(character, e))
    )


def _check_count(creation: Creation, required: list[Package]) -> None:
    """Templates that the GM requires need no approval, so they count first."""
    templates, findings = creation.character.templates, creation.findings
    first: dict[str, Package] = {}
    for package in sorted(
        templates, key=lambda p: (p not in required, "" if p.kind == "archetype" else p.name)
    ):
        pointer, earlier = templates[package], first.setdefault(package.kind, package)
        other_race = first.get({"xeno": "geno", "geno": "xeno"}.get(package.kind, ""))
        if earlier is not package and package.kind != "archetype":
            message = f"{earlier.name} and {package.name} are both {package.kind} races; take one."
            findings.error("template_count", pointer, message, [remove(pointer)])
        elif package in required:
            continue
        elif earlier is not package:
            message = f"{package.name} is an archetype beyond the first, {earlier.name}."
            findings.approval("template_count", pointer, message)
        elif other_race:
            message = f"{other_race.name} and {package.name} are both races, which is rare."
            findings.approval("template_count", pointer, message)


def _check_minimums(creation: Creation) -> None:
    character, grants = creation.character, creation.grants
    for name, grant in grants.attributes.items():
        level = character.attributes[name]
        if level < grant.amount:
            fix = creation.set_attribute(name, grant.amount)
            pointer = character.attribute_pointers.get(name, "")
            _report(creation, grant, pointer, f"{name} {grant.amount}", level, fix)
    for field, skills, granted in (
        ("skills", character.skills, grants.skills),
        ("psionics", character.psionics, grants.psionics),
    ):
        for key, grant in granted.items():
            skill = skills.get(key) or HeldSkill(grants.refs[key], None)
            if skill.points < grant.amount:
                wanted = f"{skill.ref.label} {_with_banked(*split_points(grant.amount))}"
                has = _with_banked(skill.level, skill.banked)
                fix = creation.set_skill(skill, grant.amount, field)
                _report(creation, grant, skill.pointer, wanted, has, fix)
    for entry, grant in grants.traits.items():
        trait = holder_of(character, entry)
        if trait is None:
            new = HeldTrait(entry.kind, entry.name, entry, grants.subjects[entry])
            new.set_level(grant.amount)
            wanted = f"{entry.name} {grant.amount}" if new.has_levels else entry.name
            _report(
                creation, grant, "", wanted, "none", creation.append(entry.kind, trait_entry(new))
            )
        elif trait.level < grant.amount:
            fix = [add(f"{trait.pointer}/level", grant.amount)]
            _report(
                creation, grant, trait.pointer, f"{entry.name} {grant.amount}", trait.level, fix
            )


def _with_banked(level: int, banked: int) -> str:
    return f"{level} with {banked} CP banked" if banked else str(level)


def _report(
    creation: Creation, grant: Grant, pointer: str, wanted: str, has: int | str, fix: Patch
) -> None:
    sources = grant.sources
    verb = "gives" if len(sources) == 1 else "together give"
    message = f"{listed([source.name for source in sources])} {verb} {wanted}; the build has {has}."
    pointer = pointer or creation.character.templates[sources[0]]
    creation.findings.error("template_minimum", pointer, message, fix, sources[0].origin)
