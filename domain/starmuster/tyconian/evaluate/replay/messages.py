"""What a replay's findings and breakdown lines say, and the rule that each field answers to."""

from starmuster.tyconian.content.model import Menu
from starmuster.tyconian.rules.life import MISHAP, Life
from starmuster.tyconian.rules.source import Step

RULE_OF_ROLL = {
    "admission": "education",
    "success": "education",
    "education": "education",
    "honours": "education",
    "acceptance": "enlistment",
    "survival": "survival",
    "position": "rank",
    "promotion": "rank",
    "special_duty": "skill_awards",
    "reenlistment": "reenlistment",
}
# Each list in a step: its rule, and what one entry is called.
LISTS = {
    "enhancements": ("enhancements", "enhancement roll"),
    "awards": ("skill_awards", "award"),
    "aging": ("age", "aging check"),
    "rolls": ("mustering_out", "mustering-out roll"),
}


def step_label(step: Step, life: Life) -> str:
    """For a school or a term that has just ended."""
    if step["step"] == "school":
        last = life.education[-1]
        return last.school.name if last.graduated else f"{last.school.name}, failed"
    career = life.careers[-1]
    if career.outlook is MISHAP:
        return f"{career.occupation.name} term {career.terms + 1}, cut short"
    return f"{career.occupation.name} term {career.terms}"


def not_offered(name: str, menu: Menu, life: Life) -> str:
    message = f"{name} is not offered by {menu.label}"
    for way in life.content.ways_to_learn.get(name, ()):
        if way in menu.allowed:
            return f"{message}; {way} is, and includes it."
    for edu, later in enumerate(menu.by_edu or ()):
        if name in later.allowed:
            return f"{message} below Edu {edu}; Edu is {life.attributes['Edu']}."
    return f"{message}."


def barred(name: str, rule: str, life: Life) -> str:
    if rule == "skill_range":
        return f"{name} is already at {life.skills[name]}, the highest level."
    if rule == "skill_limit":
        held = "skills" if life.options["skill_limit"] == "distinct" else "skill levels"
        limit = life.attributes["Int"] + life.attributes["Edu"]
        return f"There is no room for {name}: Int + Edu allow {limit} {held}."
    score, ceiling = life.attributes[name], life.ceiling(name)
    return f"{name} stays {score}: an award cannot lift it past {ceiling} here."
