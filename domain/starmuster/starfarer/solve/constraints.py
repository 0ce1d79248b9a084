"""A request with its names resolved, and the clashes that need no arithmetic to see."""

from dataclasses import dataclass, field
from typing import Any, cast

from starmuster.core.errors import Unsatisfiable
from starmuster.core.findings import Findings
from starmuster.core.shapes import MAX_NUMBER
from starmuster.core.text import name_key
from starmuster.starfarer.content.entries import Race, Role
from starmuster.starfarer.content.model import StarfarerContent
from starmuster.starfarer.content.resolved_templates import Package
from starmuster.starfarer.evaluate.reading import read_character
from starmuster.starfarer.rules.character import Character
from starmuster.starfarer.schemas.build import StarfarerBuild
from starmuster.starfarer.schemas.options import StarfarerOptions
from starmuster.starfarer.schemas.request import StarfarerRequest
from starmuster.starfarer.solve.base import (
    Base,
    base_of,
    check_play,
    list_advanced,
    refuse_faults,
)
from starmuster.starfarer.solve.request_minimums import Minimums, minimums_of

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
_BINDING_OPTIONS = ("template_required", "required_templates")
# Trials times the size of a request, which keeps the time to refuse one small at any size.
_MOST_WORK = 8000
# An entry outside the catalog is slow to read, since near names are sought for it.
_CUSTOM_ENTRY_WORK = 20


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
    minimums: Minimums = field(default_factory=Minimums)
    base: Base = field(default_factory=Base)
    youngest: int = 0
    oldest: int = MAX_NUMBER

    @property
    def has_archetype(self) -> bool:
        return "archetype" in [package.kind for package in self.templates]

    @property
    def most_trials(self) -> int:
        """How many plans may be tried; for a request of any real size, all that there are."""
        size = (
            len(self.minimums.skills)
            + self.base.size
            + _CUSTOM_ENTRY_WORK * len(self.base.approvals)
        )
        return max(2, _MOST_WORK // max(size, _CUSTOM_ENTRY_WORK))

    def new_character(self, findings: Findings | None = None) -> Character:
        findings = findings or Findings(self.content.rules)
        return read_character(self.start, self.content, self.options, findings)


def brief_of(
    request: StarfarerRequest, content: StarfarerContent, options: StarfarerOptions
) -> Brief:
    pointers = [f"/{name}" for name in _BINDING if name in request]
    pointers += [f"/options/{name}" for name in _BINDING_OPTIONS if options.get(name)]
    brief = Brief(content, options, _start(request, content), pointers)
    if "role" in brief.start:
        brief.role = content.roles.find(brief.start["role"])
    if pointers:
        findings = Findings(content.rules)
        character = brief.new_character(findings)
        refuse_faults(f for f in findings.items if f["severity"] == "error")
        _read_templates(brief, request, character)
        brief.minimums = minimums_of(request, character)
        _read_ages(brief, request)
        if "base" in request:
            check_play(brief.start, brief.minimums.attributes)
            list_advanced(brief.start, character)
            brief.base = base_of(brief.start, content, options)
    return brief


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
            package = content.package(name, f"{place}/{index}")
            wanted.setdefault(package, f"{place}/{index}")
            required += [package] if place.startswith("/options") else []
    if "race" in request:
        race = brief.race = content.races.require(request["race"], "race", "/race")
        own = race.template and content.package(race.template)
        for package, pointer in wanted.items():
            if package.kind != "archetype" and package is not own:
                detail = f"The race is {race.name}, and {package.name} is another race's template."
                raise Unsatisfiable(detail, "/race", pointer)
    for archetypes, noun in ((True, "archetype"), (False, "race template")):
        same = [package for package in wanted if (package.kind == "archetype") == archetypes]
        settled = any(all(p in group for p in same) for group in (required, base.templates))
        if len(same) > 1 and not settled:
            detail = f"{same[0].name} and {same[1].name}: a legal character has one {noun}."
            raise Unsatisfiable(detail, *(wanted[package] for package in same))
    brief.templates = list(wanted)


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
