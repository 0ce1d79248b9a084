"""Infers the free categories that a stat block does not name, from the skills that it lists."""

from starmuster.core.shapes import JsonObject
from starmuster.core.text import name_key
from starmuster.starfarer.content.entries import FreeLevels, SkillEntry
from starmuster.starfarer.content.model import StarfarerContent


def name_free_categories(build: JsonObject, content: StarfarerContent) -> list[str]:
    """Adds the native language, home and free vehicle to a build. Returns what it assumed."""
    assumed = []
    for entry, free, _ in content.free_skills:
        if free.named_by is None:
            continue
        skills = build.get("skills", ())
        listed = [skill for skill in skills if skill["name"] == entry.name and "category" in skill]
        if free.named_by not in build and (category := _free_category(listed, entry, free)):
            build[free.named_by] = category
            assumed.append(f"The free {entry.name} is {category}.")
        home = build.get(free.named_by) or free.category or ""
        if "home_region" not in build and (region := _home_region(listed, home, free)):
            build["home_region"] = region
            assumed.append(f"The home region is {region}.")
    return assumed


def _free_category(listed: list[JsonObject], entry: SkillEntry, free: FreeLevels) -> str | None:
    """The highest category that could be the free one, unless the usual one is listed."""
    if any(skill["category"] == free.category for skill in listed):
        return None
    levels: dict[str, int] = {
        skill["category"]: skill["level"]
        for skill in listed
        if skill["level"] >= free.level and _could_be_free(skill["category"], entry, free)
    }
    return max(levels, key=levels.__getitem__, default=None)


def _could_be_free(category: str, entry: SkillEntry, free: FreeLevels) -> bool:
    if free.choices:
        return category in free.choices
    # A home planet is none of the catalog's own fields of knowledge.
    return not free.specialization or category not in entry.categories


def _home_region(listed: list[JsonObject], home: str, free: FreeLevels) -> str | None:
    """The home planet's first specialization that is high enough, unless the usual is listed."""
    if not free.specialization:
        return None
    specializations = [
        specialization
        for skill in listed
        if name_key(skill["category"]) == name_key(home)
        for specialization in skill.get("specializations", ())
    ]
    if any(name_key(each["name"]) == name_key(free.specialization) for each in specializations):
        return None
    high = (each["name"] for each in specializations if each["level"] >= free.specialization_level)
    return next(high, None)
