"""The character that the search starts from."""

from starmuster.core.errors import InvalidInput
from starmuster.core.findings import Findings
from starmuster.starfarer.build import StarfarerBuild
from starmuster.starfarer.character import Character
from starmuster.starfarer.completing import meet_limits, meet_templates
from starmuster.starfarer.content import StarfarerContent
from starmuster.starfarer.goal import Goal
from starmuster.starfarer.options import StarfarerOptions
from starmuster.starfarer.reading import read_character


def starting_character(
    build: StarfarerBuild, content: StarfarerContent, options: StarfarerOptions
) -> Character:
    """Refuses a build with entries that cannot be read, since they could not be kept."""
    findings = Findings(content.rules)
    character = read_character(build, content, options, findings)
    for finding in findings.items:
        if finding["severity"] == "error":
            raise InvalidInput.at(finding["pointer"], finding["message"])
    return character


def complete(character: Character, goals: list[Goal]) -> None:
    """Adds what the build lacks of its templates and limiting traits, and templates required."""
    content, options = character.content, character.options
    for index, name in enumerate(options["required_templates"]):
        pointer = f"/options/required_templates/{index}"
        character.templates.setdefault(content.package(name, pointer), "")
    if options["template_required"] and all(p.kind != "archetype" for p in character.templates):
        detail = "The GM requires an archetype template; name one in the build's templates."
        raise InvalidInput.at("/build/templates", detail)
    wanted = {goal.skill.ref.key for goal in goals}
    meet_templates(character, favoured=wanted)
    meet_limits(character, [*character.skills.values(), *character.psionics.values()])
