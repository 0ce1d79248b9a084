"""Reads a build's skills and psionics, with their specializations."""

from collections.abc import Mapping, Sequence
from typing import Any

from starmuster.core.findings import Findings, add, remove
from starmuster.core.text import suggestion
from starmuster.starfarer.content.indexes import SkillRef, custom_skill
from starmuster.starfarer.rules.character import Character
from starmuster.starfarer.rules.traits import HeldSkill, HeldSpecialization
from starmuster.starfarer.schemas.build import StarfarerPsionic, StarfarerSkill

_Listed = dict[str, tuple[SkillRef, str, Mapping[str, Any]]]


def set_aside(character: Character, label: str, lesser: str, kept: str, findings: Findings) -> None:
    """Reports the lesser of two entries for one trait; the other stands, wherever it is listed."""
    shadowed = character.shadowed
    copies = shadowed[kept] = shadowed.pop(lesser, []) or shadowed.get(kept, [])
    copies.append(lesser)
    findings.error("duplicate", lesser, f"{label} is listed more than once.", [remove(lesser)])


def _worth(sent: Mapping[str, Any]) -> tuple[int, int, list[tuple[int, str]], str]:
    specials = sorted((each["level"], each["name"]) for each in sent.get("specializations", ()))
    return sent["level"], sent.get("banked", 0), specials, sent.get("limited_by", "")


def _list_again(
    character: Character,
    listed: _Listed,
    ref: SkillRef,
    pointer: str,
    sent: Mapping[str, Any],
    findings: Findings,
) -> None:
    _, earlier_pointer, earlier = listed[ref.key]
    if _worth(sent) > _worth(earlier):
        listed[ref.key], pointer = (ref, pointer, sent), earlier_pointer
    kept, kept_pointer, _ = listed[ref.key]
    set_aside(character, kept.label, pointer, kept_pointer, findings)


def read_skills(character: Character, entries: list[StarfarerSkill], findings: Findings) -> None:
    listed: _Listed = {}
    exact = character.content.skill_index.exact
    for index, entry in enumerate(entries):
        name, category, pointer = entry["name"], entry.get("category"), f"/build/skills/{index}"
        ref = (
            exact.get((name, category))
            or character.find_skill(name, category)
            or custom_skill(name, category)
        )
        if ref.key in listed:
            _list_again(character, listed, ref, pointer, entry, findings)
        else:
            listed[ref.key] = ref, pointer, entry
    for ref, pointer, sent in listed.values():
        skill = character.skill(ref)
        skill.set_level(sent["level"], sent.get("banked", 0))
        skill.pointer, skill.sent = pointer, sent
        if not ref.listed or ("category" in sent and not ref.category):
            _check_category(skill, sent, findings)
            review_skill(character, ref, pointer, findings)
        if "limited_by" in sent:
            _read_limit(character, skill, sent["limited_by"], findings)
        if "specializations" in sent:
            _read_specializations(character, skill, sent["specializations"], findings)
    character.recount_highest()


def needs_category(ref: SkillRef) -> str:
    known = ", ".join(ref.entry.categories if ref.entry else ())
    wanted = (
        "a category, such as" if ref.entry and ref.entry.open_ended else "one of its categories"
    )
    return f"{ref.name} needs {wanted}: {known}."


def _check_category(skill: HeldSkill, sent: Mapping[str, Any], findings: Findings) -> None:
    ref, pointer = skill.ref, skill.pointer
    if ref.entry is None or ref.category is not None:
        return
    if ref.lacks_category:
        named = [special["name"] for special in sent.get("specializations", ())]
        categories = ref.entry.categories
        likeliest = max(categories, key=lambda name: sum(n in categories[name] for n in named))
        fix = [add(f"{pointer}/category", likeliest)]
        findings.error("category_required", pointer, needs_category(ref), fix)
    else:
        place = f"{pointer}/category"
        message = f"{ref.name} has no categories; a narrower field is a specialization."
        findings.error("category_required", place, message, [remove(place)])


def review_skill(character: Character, ref: SkillRef, pointer: str, findings: Findings) -> None:
    """Asks for approval of a skill or category that the catalog lacks."""
    entry = ref.entry
    if entry is None:
        unknown = character.content.skills.unknown(ref.name, "skill")
        findings.approval("custom_entry", pointer, f"{unknown} It is priced as any skill.")
    elif ref.category and ref.has_unlisted_category:
        hint = suggestion(ref.category, entry.categories)
        message = f"{ref.name} has no category {ref.category!r} in the catalog.{hint}"
        findings.approval("custom_entry", pointer, message, origin=entry.origin)


def _read_limit(character: Character, skill: HeldSkill, name: str, findings: Findings) -> None:
    ref, limit = skill.ref, character.content.skill_index.limit_named(name)
    if limit not in character.attributes and (limiting := character.find_skill(name)):
        limit = limiting.family
    if limit == ref.limit:
        return
    skill.limit = limit
    if ref.entry:
        message = f"{ref.name} is limited by {ref.limit} in the catalog, not by {name}."
        fix = [remove(f"{skill.pointer}/limited_by")]
        findings.approval("custom_entry", skill.pointer, message, fix, ref.entry.origin)


def read_psionics(
    character: Character, entries: list[StarfarerPsionic], findings: Findings
) -> None:
    content = character.content
    listed: _Listed = {}
    for index, entry in enumerate(entries):
        pointer, known = f"/build/psionics/{index}", content.psionics.find(entry["name"])
        if known is None:
            message = content.psionics.unknown(entry["name"], "psionic")
            findings.error("unknown_name", pointer, message, [remove(pointer)])
        elif known.name in listed:
            _list_again(
                character, listed, content.psionic_refs[known.name], pointer, entry, findings
            )
        else:
            listed[known.name] = content.psionic_refs[known.name], pointer, entry
    for ref, pointer, sent in listed.values():
        psionic = character.psionic(ref)
        psionic.set_level(sent["level"])
        psionic.pointer, psionic.sent = pointer, sent
        _read_specializations(character, psionic, sent.get("specializations", ()), findings)


def _read_specializations(
    character: Character, skill: HeldSkill, entries: Sequence[Mapping[str, Any]], findings: Findings
) -> None:
    for index, sent in enumerate(entries):
        pointer = f"{skill.pointer}/specializations/{index}"
        special = character.specialization(skill, sent["name"])
        if special.sent and sent["level"] <= special.level:
            set_aside(character, special.name, pointer, special.pointer, findings)
            continue
        if special.sent:
            set_aside(character, special.name, special.pointer, pointer, findings)
        special.level, special.pointer, special.sent = sent["level"], pointer, sent
    for special in skill.specializations.values():
        if special.sent is None:
            continue
        if skill.ref.is_psionic:
            _review_psionic_use(skill, special, special.sent, findings)
        else:
            review_specialization(skill, special, special.pointer, findings)


def unknown_specialization(ref: SkillRef, name: str) -> str:
    hint = suggestion(name, ref.specializations)
    return f"{ref.label} has no specialization {name!r} in the catalog.{hint}"


def review_specialization(
    skill: HeldSkill, special: HeldSpecialization, pointer: str, findings: Findings
) -> None:
    """A skill outside the catalog is approved whole, with its specializations."""
    ref, entry = skill.ref, skill.ref.entry
    if entry and not (special.name in ref.specializations or entry.open_ended or special.free):
        message = f"{unknown_specialization(ref, special.name)} It is priced as any other."
        findings.approval("custom_entry", pointer, message, origin=entry.origin)


def _review_psionic_use(
    psionic: HeldSkill, special: HeldSpecialization, sent: Mapping[str, Any], findings: Findings
) -> None:
    pointer, known = special.pointer, special.name in psionic.ref.specializations
    usual = {"minimum": special.minimum, "cost": special.price(special.level)}
    own = [field for field in usual if field in sent and (not known or sent[field] != usual[field])]
    if own:
        special.minimum, special.own_cost = sent.get("minimum", special.minimum), sent.get("cost")
    if known and own:
        figures = " and ".join(f"{field} {usual[field]}" for field in own)
        message = f"{special.name} has {figures} in the catalog."
        findings.approval("custom_entry", pointer, message, [remove(f"{pointer}/{f}") for f in own])
    elif not known:
        unknown = unknown_specialization(psionic.ref, special.name)
        if own:
            message = f"{unknown} It counts as {special.price(special.level)} CP."
            findings.approval("custom_entry", pointer, message)
        else:
            message = f"{unknown} One outside it needs a `minimum` or a `cost`."
            findings.error("unknown_name", pointer, message, [remove(pointer)])
