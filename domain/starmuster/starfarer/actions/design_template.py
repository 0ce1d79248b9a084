"""Prices a draft template."""

from typing import Annotated, NotRequired

from pydantic import Field

from starmuster.core.errors import InvalidInput, pointer_to
from starmuster.core.findings import Finding, Findings
from starmuster.core.rulebook import AnyRulebook
from starmuster.core.ruleset import Action
from starmuster.core.shapes import ByName, Count, Items, Name, Shape, Text, about
from starmuster.starfarer.content.entries import TRAIT_NOUNS, TemplateKind
from starmuster.starfarer.content.indexes import custom_skill
from starmuster.starfarer.evaluate.reading import read_traits
from starmuster.starfarer.evaluate.reading_skills import needs_category, review_skill
from starmuster.starfarer.rules.character import Character
from starmuster.starfarer.rules.prices import template_age_modifier, template_bonus
from starmuster.starfarer.schemas.build import StarfarerAbility, StarfarerFlaw, StarfarerPerk


class StarfarerDraftChoice(Shape):
    """CP that go into one skill from a short list."""

    points: Count
    skills: Annotated[list[Name], Field(min_length=1, max_length=5)]


class StarfarerTemplateDraft(Shape, total=False):
    """A template as a pack would hold it. Attributes, skills and psionics are in CP."""

    name: Name
    description: Text
    kind: TemplateKind
    attributes: ByName[Count]
    skills: Annotated[ByName[Count], about("With any category: `Vehicle (Starship)`.")]
    choices: Items[StarfarerDraftChoice]
    psionics: ByName[Count]
    abilities: Items[StarfarerAbility]
    perks: Items[StarfarerPerk]
    flaws: Items[StarfarerFlaw]


class StarfarerTemplateCosts(Shape):
    """What the template takes from each area, and the flaw points that its flaws give."""

    attributes: int
    skills: int
    advantages: int
    flaws: int


class StarfarerTemplateDesign(Shape):
    """A draft's figures."""

    name: NotRequired[str]
    costs: StarfarerTemplateCosts
    total: Annotated[int, about("All its CP but flaws.")]
    age_modifier: int
    bonus: Annotated[int, about("Flaw points for taking it, on top of its flaws.")]
    findings: Annotated[list[Finding], about("Entries that need a GM's approval, and notes.")]


def _review_skills(character: Character, draft: StarfarerTemplateDraft, findings: Findings) -> None:
    named = [(name, pointer_to("skills", name)) for name in draft.get("skills", {})]
    for index, choice in enumerate(draft.get("choices", ())):
        named += [(name, f"/choices/{index}/skills/{n}") for n, name in enumerate(choice["skills"])]
    for name, pointer in named:
        ref = character.find_skill(name) or custom_skill(name)
        if ref.lacks_category:
            raise InvalidInput.at(pointer, needs_category(ref))
        review_skill(character, ref, pointer, findings)


def _review_attributes(
    character: Character, draft: StarfarerTemplateDraft, findings: Findings
) -> None:
    content = character.content
    for name, points in draft.get("attributes", {}).items():
        pointer = pointer_to("attributes", name)
        known = content.attributes.require(name, "attribute", pointer).name
        level = content.prices.attribute_reaching(points)
        if (price := content.prices.attributes[level]) != points:
            message = (
                f"{points} CP is no whole level: it takes {known} {level}, which costs {price}."
            )
            findings.note("template_minimum", pointer, message)


def _run(book: AnyRulebook, draft: StarfarerTemplateDraft) -> StarfarerTemplateDesign:
    character = Character({}, book.content, book.options_for({}))
    findings = Findings(book.content.rules)
    _review_attributes(character, draft, findings)
    _review_skills(character, draft, findings)
    for name in draft.get("psionics", {}):
        character.content.psionics.require(name, "psionic", pointer_to("psionics", name))
    for kind in TRAIT_NOUNS:
        read_traits(character, kind, draft.get(kind, ()), findings)
    for finding in findings.items:
        finding["pointer"] = finding["pointer"].removeprefix("/build")
        finding.pop("fix", None)
        if finding["severity"] == "error":
            raise InvalidInput.at(finding["pointer"], finding["message"])
    spent = character.spending()
    choices = sum(choice["points"] for choice in draft.get("choices", ()))
    costs: StarfarerTemplateCosts = {
        "attributes": sum(draft.get("attributes", {}).values()),
        "skills": sum(draft.get("skills", {}).values()) + choices,
        "advantages": sum(draft.get("psionics", {}).values()) + spent["advantages"],
        "flaws": spent["flaws"],
    }
    total = costs["attributes"] + costs["skills"] + costs["advantages"]
    design: StarfarerTemplateDesign = {
        "costs": costs,
        "total": total,
        "age_modifier": template_age_modifier(total),
        "bonus": template_bonus(total, costs["flaws"]),
        "findings": findings.items,
    }
    if "name" in draft:
        design["name"] = draft["name"]
    return design


ACTION = Action(
    name="design-template",
    summary="Price a draft template",
    description=(
        "Gives a draft's cost by area, its age modifier and its bonus. A draft with a name and a "
        "kind, made of catalog entries, can go into a pack's `templates` as it is."
    ),
    request_type=StarfarerTemplateDraft,
    answer_type=StarfarerTemplateDesign,
    example={
        "name": "Belt Miner",
        "kind": "archetype",
        "attributes": {"END": 10},
        "skills": {"Profession (Miner)": 10, "Hostile Environs": 10, "Demolition": 3},
        "choices": [{"points": 3, "skills": ["Mechanic", "Vehicle (Small Craft)"]}],
        "perks": [{"name": "Ship Share"}],
        "flaws": [{"name": "Debt", "level": 2}, {"name": "Bad Temper"}],
    },
    run=_run,
)
