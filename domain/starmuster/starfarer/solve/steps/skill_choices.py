"""The solver's choices that are not a matter of levels. Each combination of them is a branch."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from starmuster.starfarer.content.indexes import SkillRef
from starmuster.starfarer.rules import limits, templates
from starmuster.starfarer.rules.character import Character
from starmuster.starfarer.rules.templates import Choice
from starmuster.starfarer.rules.traits import HeldSkill
from starmuster.starfarer.solve.steps.minimums import Leads
from starmuster.starfarer.solve.targets import Targets


@dataclass(slots=True)
class Branch:
    """The skills that templates' choices may fall on, and the limiting categories to raise."""

    template_choices: Sequence[Choice]
    leads: Leads


def preferred_branch(character: Character, pick: int) -> Branch:
    """One branch. `pick` decides which skill comes first in each choice, and so wins a tie."""
    turned = []
    for choice in templates.choices_of(character) if character.templates else ():
        pick, first = divmod(pick, len(choice.skills))
        skills = [*choice.skills[first:], *choice.skills[:first]]
        turned.append(Choice(skills, choice.points, choice.template))
    return Branch(turned, {})


def every_branch(character: Character, targets: Targets) -> Iterator[Branch]:
    """Every combination of a skill for each template choice and a lead for each limiting skill."""
    limiting = {skill.limit for skill in character.skills.values()}
    limiting |= character.content.skill_index.limiting_traits
    options = _choice_options(character, limiting)
    leads = _lead_options(targets, limiting)
    for template_choices in product(*options):
        for refs in product(*leads):
            yield Branch(template_choices, {ref.family: ref for ref in refs if ref})


def _choice_options(character: Character, limiting: set[str | None]) -> list[list[Choice]]:
    """For each choice in the templates, the ways to narrow it that are worth trying."""
    choices = templates.choices_of(character)
    if templates.grants_of(character, choices).choices_met:
        return [[choice] for choice in choices]
    granted = templates.grants_of(character, ()).skills
    offers = Counter(ref.key for choice in choices for ref in choice.skills)

    def is_unrelated(ref: SkillRef, points: int) -> bool:
        """Whether the skill would cost just these points, and bear on nothing else."""
        if ref.key in character.skills or ref.key in granted or offers[ref.key] > 1:
            return False
        allowed = limits.allowed_points(character, HeldSkill(ref, ref.limit)) or 0
        return ref.family not in limiting and points <= allowed

    options = []
    for choice in choices:
        # Unrelated skills are as good as each other, so the first stands for them all.
        repeats = [ref for ref in choice.skills if is_unrelated(ref, choice.points)][1:]
        refs = [ref for ref in choice.skills if ref not in repeats]
        options.append([Choice([ref], choice.points, choice.template) for ref in refs])
    return options


def _lead_options(targets: Targets, limiting: set[str | None]) -> list[list[SkillRef | None]]:
    """For each limiting skill with categories: None for its highest, then its targets' categories.

    Raising a category with a specialization to reach saves on that, so it can beat the highest.
    """
    leads: dict[str, list[SkillRef | None]] = {}
    for target in targets.specialized:
        if target.ref.category and target.ref.family in limiting:
            leads.setdefault(target.ref.family, [None]).append(target.ref)
    return list(leads.values())
