"""A request with its names resolved, and the clashes that need no arithmetic to see."""

from dataclasses import dataclass, field
from typing import Any, cast

from starmuster.core.errors import InvalidInput, Unsatisfiable, pointer_to
from starmuster.core.findings import Finding, Findings
from starmuster.core.shapes import MAX_NUMBER
from starmuster.core.text import name_key
from starmuster.starfarer.build import StarfarerBuild
from starmuster.starfarer.character import Character
from starmuster.starfarer.content import StarfarerContent
from starmuster.starfarer.entries import Race, Role
from starmuster.starfarer.options import StarfarerOptions
from starmuster.starfarer.packages import Package
from starmuster.starfarer.reading import read_character
from starmuster.starfarer.reading_skills import needs_category
from starmuster.starfarer.request import StarfarerRequest
from starmuster.starfarer.skill_index import SkillRef
from starmuster.starfarer.writing import skill_entry

# The constraints that can cost points, or rule a choice out.
_BINDING = (
    "base",
    "race",
    "templates",
    "min_attributes",
    "min_skills",
    "min_age",
    "max_age",
)


@dataclass(slots=True)
class Brief:
    content: StarfarerContent
    options: StarfarerOptions
    # The base, with the request's name, role, gender and proficiency level.
    start: StarfarerBuild
    # The constraints to name when they cannot all be met.
    pointers: list[str]
    role: Role | None = None
    race: Race | None = None
    templates: list[Package] = field(default_factory=list)
    attributes: dict[str, int] = field(default_factory=dict)
    # A skill that lacks its category may take any.
    skills: list[tuple[SkillRef, int]] = field(default_factory=list)
    psionics: list[tuple[SkillRef, int]] = field(default_factory=list)
    youngest: int = 0
    oldest: int = MAX_NUMBER

    @property
    def has_archetype(self) -> bool:
        return any(package.kind == "archetype" for package in self.templates)

    def new_character(self, findings: Findings | None = None) -> Character:
        findings = findings or Findings(self.content.rules)
        return read_character(self.start, self.content, self.options, findings)


def brief_of(
    request: StarfarerRequest, content: StarfarerContent, options: StarfarerOptions
) -> Brief:
    pointers = [f"/{name}" for name in _BINDING if name in request]
    pointers += [f"/options/{name}" for name in _binding_options(options)]
    brief = Brief(content, options, _start(request, content), pointers)
    if "role" in brief.start:
        brief.role = content.roles.find(brief.start["role"])
    if pointers:
        findings = Findings(content.rules)
        base = brief.new_character(findings)
        refuse_faults(findings.items, "/base")
        _read_templates(brief, request, base)
        _read_minimums(brief, request, base)
        _read_ages(brief, request)
        _read_play(brief)
        _list_advanced(brief, base)
    return brief


def _binding_options(options: StarfarerOptions) -> list[str]:
    required = (
        ("template_required", options["template_required"]),
        ("required_templates", options["required_templates"]),
    )
    return [name for name, value in required if value]


def refuse_faults(findings: list[Finding], place: str) -> None:
    """A generated character is legal, so a base may hold nothing that is not."""
    for finding in findings:
        if finding["severity"] != "note":
            pointer = finding["pointer"].replace("/build", place, 1)
            needs = " It needs a GM's approval." if finding["severity"] == "approval" else ""
            detail = f"No legal character can be made of this. {finding['message']}{needs}"
            raise Unsatisfiable(detail, pointer)


def _start(request: StarfarerRequest, content: StarfarerContent) -> StarfarerBuild:
    base = request.get("base", {})
    given: dict[str, Any] = {}
    if "role" in request:
        given["role"] = content.roles.require(request["role"], "role", "/role").name
    if "proficiency_level" in request:
        content.prices.require_proficiency(request["proficiency_level"])
        given["proficiency_level"] = request["proficiency_level"]
    if "name" in request:
        given["name"] = request["name"]
    if "gender" in request:
        given["gender"] = request["gender"]
    for name, value in given.items():
        kept = base.get(name, value)
        role = content.roles.find(str(kept)) if name == "role" else None
        if name_key(role.name if role else str(kept)) != name_key(str(value)):
            detail = f"The {name.replace('_', ' ')} is {value}, and the base's is {kept}."
            raise Unsatisfiable(detail, f"/{name}", f"/base/{name}")
    return cast(StarfarerBuild, {**given, **base})


def _read_templates(brief: Brief, request: StarfarerRequest, base: Character) -> None:
    content = brief.content
    wanted = {p: place.replace("/build", "/base", 1) for p, place in base.templates.items()}
    required = []
    for place, names in (
        ("/options/required_templates", brief.options["required_templates"]),
        ("/templates", request.get("templates", ())),
    ):
        for index, name in enumerate(names):
            template = content.templates.require(name, "template", f"{place}/{index}")
            wanted.setdefault(content.packages[template.name], f"{place}/{index}")
            required += [template.name] if place.startswith("/options") else []
    if "race" in request:
        race = brief.race = content.races.require(request["race"], "race", "/race")
        own = race.template and content.packages[content.templates[race.template].name]
        for package, pointer in wanted.items():
            if package.kind != "archetype" and package is not own:
                detail = f"The race is {race.name}, and {package.name} is another race's template."
                raise Unsatisfiable(detail, "/race", pointer)
    for archetypes, noun in ((True, "archetype"), (False, "race template")):
        same = [package for package in wanted if (package.kind == "archetype") == archetypes]
        if len(same) > 1 and any(package.name not in required for package in same):
            detail = f"{same[0].name} and {same[1].name}: a legal character has one {noun}."
            raise Unsatisfiable(detail, *(wanted[package] for package in same))
    brief.templates = list(wanted)


def _read_minimums(brief: Brief, request: StarfarerRequest, base: Character) -> None:
    content = brief.content
    limit = content.prices.normal_limit
    for name, level in request.get("min_attributes", {}).items():
        pointer = pointer_to("min_attributes", name)
        known = content.attributes.require(name, "attribute", pointer).name
        brief.attributes[known] = max(level, brief.attributes.get(known, 0))
    for name, level in request.get("min_skills", {}).items():
        pointer = pointer_to("min_skills", name)
        ref, psionic = base.find_skill(name), content.psionics.find(name)
        if level > limit:
            raise Unsatisfiable(f"{name} {level} is above {limit} and needs approval.", pointer)
        if psionic and not ref:
            if level and not brief.options["psionics"]:
                detail = f"{psionic.name} is a psionic, and psionics are switched off."
                raise Unsatisfiable(detail, pointer, "/options/psionics")
            brief.psionics += [(content.psionic_refs[psionic.name], level)] if level else []
        elif ref is None or ref.entry is None:
            raise InvalidInput.at(pointer, content.skills.unknown(name, "skill"))
        elif ref.has_unlisted_category:
            raise InvalidInput.at(pointer, needs_category(ref))
        elif level:
            brief.skills.append((ref, level))
    brief.skills.sort(key=lambda wanted: (wanted[0].lacks_category, wanted[0].key, wanted[1]))


def _read_ages(brief: Brief, request: StarfarerRequest) -> None:
    youngest, oldest = request.get("min_age", 0), request.get("max_age", MAX_NUMBER)
    if youngest > oldest:
        raise Unsatisfiable(
            f"min_age {youngest} is above max_age {oldest}.", "/min_age", "/max_age"
        )
    if "age" in brief.start:
        age = brief.start["age"]
        if not youngest <= age <= oldest:
            bound = "min_age" if age < youngest else "max_age"
            raise Unsatisfiable(f"The base is aged {age}, past {bound}.", f"/{bound}", "/base/age")
        youngest = oldest = age
    brief.youngest, brief.oldest = youngest, oldest


def _read_play(brief: Brief) -> None:
    """Minimums are met at creation, so nothing that happens later may undo one."""
    for index, event in enumerate(brief.start.get("play", ())):
        pointer = f"/base/play/{index}"
        if event["event"] == "death":
            raise Unsatisfiable("A generated character is alive.", pointer)
        if event["event"] in ("gain", "lose") and {"STR", "ESS"} & brief.attributes.keys():
            detail = "A least STR or ESS cannot be asked of a base that the story has changed."
            raise Unsatisfiable(detail, pointer, "/min_attributes")


def _list_advanced(brief: Brief, base: Character) -> None:
    """Lists what experience raised, so that it stays at the level that its events start from."""
    attributes: dict[str, int] = {}
    skills: dict[str, Any] = {}
    for event in brief.start.get("play", ()):
        if event["event"] == "spend" and "attribute" in event:
            entry = brief.content.attributes.find(event["attribute"])
            if entry and entry.name not in base.attribute_pointers:
                attributes[entry.name] = base.attributes[entry.name]
        elif (event["event"] == "spend" or event["event"] == "bank") and "skill" in event:
            ref = base.find_skill(event["skill"], event.get("category"))
            if ref and not ref.lacks_category and not (skill := base.skill(ref)).pointer:
                skills[ref.key] = skill_entry(ref, skill.level)
    if attributes:
        brief.start["attributes"] = brief.start.get("attributes", {}) | attributes
    if skills:
        brief.start["skills"] = [*brief.start.get("skills", ()), *skills.values()]
