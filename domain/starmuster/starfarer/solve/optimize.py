"""The character that the search starts from."""

from starmuster.core.errors import InvalidInput
from starmuster.core.findings import Findings
from starmuster.starfarer.content.model import StarfarerContent
from starmuster.starfarer.evaluate.reading import read_character
from starmuster.starfarer.rules.character import Character
from starmuster.starfarer.schemas.build import StarfarerBuild
from starmuster.starfarer.schemas.options import StarfarerOptions
from starmuster.starfarer.solve.minimums import meet_limits, meet_templates
from starmuster.starfarer.solve.targets import Goal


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
