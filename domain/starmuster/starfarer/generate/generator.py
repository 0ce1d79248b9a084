"""Makes legal characters that meet a request.

A plan holds the least that the request demands; what the pools have left is then spent by role.
"""

from collections.abc import Iterator
from itertools import cycle, islice

from starmuster.core.errors import Unsatisfiable
from starmuster.core.findings import Finding, Findings
from starmuster.core.stream import Stream
from starmuster.starfarer.content.model import StarfarerContent
from starmuster.starfarer.content.resolved_templates import Package
from starmuster.starfarer.evaluate.character import judge
from starmuster.starfarer.evaluate.writing import written
from starmuster.starfarer.generate.budget import Plan
from starmuster.starfarer.generate.candidates import (
    Casting,
    castings,
    fitting_races,
    fitting_roles,
    templates_of,
)
from starmuster.starfarer.generate.persona import identity, kit, rolled_age
from starmuster.starfarer.generate.plan import plan_for
from starmuster.starfarer.generate.roles import Profile, tables_of
from starmuster.starfarer.generate.spending import Spender
from starmuster.starfarer.schemas.build import StarfarerBuild
from starmuster.starfarer.schemas.options import StarfarerOptions
from starmuster.starfarer.schemas.request import StarfarerRequest
from starmuster.starfarer.schemas.sheet import StarfarerSheet
from starmuster.starfarer.solve.base import refuse_faults, spends_credits, stated_levels
from starmuster.starfarer.solve.constraints import brief_of

_TRIES = 4
_PROOF_TRIES = 10
# Years on top of a role's usual age, so that not everyone is in their twenties.
_SENIORITY = (0, 0, 0, 0, 0, 4, 4, 10, 18, 28)
_PLAINEST = Casting()

# A character, and the findings that rule it out.
_Made = tuple[StarfarerBuild, StarfarerSheet, list[Finding]]


class Generator:
    """One way to meet the request is proved at set-up, so that no seed can fail later."""

    def __init__(
        self, request: StarfarerRequest, content: StarfarerContent, options: StarfarerOptions
    ) -> None:
        self._content = content
        self._tables = tables_of(content)
        self._brief = brief = brief_of(request, content, options)
        self._roles = fitting_roles(brief, self._tables)
        self._races = fitting_races(brief, self._tables)
        self._proof: tuple[Casting, Profile, str] | None = None
        self._least_flaws = 0
        self._least_levels: dict[str, int] = {}
        if brief.pointers:
            self._prove()

    def character(self, seed: str) -> tuple[StarfarerBuild, StarfarerSheet]:
        stream = Stream(seed)
        profile = self._tables.profile(stream.pick(self._roles), self._content)
        for plan in islice(self._plans(profile, stream), _TRIES):
            build, sheet, faults = self._finish(plan, profile, stream, seed)
            if not faults:
                return build, sheet
        return self._last_resort(profile, seed)

    def _prove(self) -> None:
        brief, tables = self._brief, self._tables
        profile = tables.profile(self._roles[0], self._content)
        faults: list[Finding] = []
        tries = min(_PROOF_TRIES, brief.most_trials)
        for attempt, (casting, plan) in enumerate(islice(self._plain_plans(), tries)):
            seed, self._least_levels = str(attempt), stated_levels(plan.character)
            faults = self._finish(plan, profile, Stream(seed), seed)[2]
            if not faults:
                self._proof, self._least_flaws = (casting, profile, seed), plan.needed
                return
        if "/base" in brief.pointers:
            refuse_faults(faults)
        detail = f"No legal character meets all of this. {faults[0]['message']}"
        raise Unsatisfiable(detail, *brief.pointers)

    def _plain_plans(self) -> Iterator[tuple[Casting, Plan]]:
        """A plan for each casting that has one, round and round; if none has, the first refusal."""
        brief, tables = self._brief, self._tables
        refusals, workable = [], []
        for casting in castings(brief, tables, self._races):
            try:
                plan = plan_for(brief, tables, casting)
            except Unsatisfiable as refusal:
                refusals.append(refusal)
            else:
                workable.append(casting)
                yield casting, plan
        if not workable:
            detail = "There is no archetype template to take."
            raise refusals[0] if refusals else Unsatisfiable(detail, "/options/template_required")
        for casting in cycle(workable):
            yield casting, plan_for(brief, tables, casting)

    def _plans(self, profile: Profile, stream: Stream) -> Iterator[Plan]:
        """The role's own wishes first, then fewer and fewer of them."""
        brief, below = self._brief, stream.below
        race = templates_of(stream.pick(self._races), self._content)
        archetype: tuple[Package, ...] = ()
        required = brief.options["template_required"]
        if not brief.has_archetype and profile.archetypes:
            wanted = required or ("templates" not in brief.start and below(2))
            archetype = (stream.pick(profile.archetypes),) if wanted else ()
        proved = self._proof[0] if self._proof else _PLAINEST
        least = proved.templates and tuple(p for p in proved.templates if p.kind == "archetype")
        age = 0 if "flaws" in brief.start else profile.role.usual_age + stream.pick(_SENIORITY)
        wishes = Casting(race + (archetype or least), proved.aids, profile, below(256), age)
        if plan := self._comfortable(wishes):
            yield plan
        if plan := self._comfortable(wishes._replace(templates=race + least, age=0)):
            yield plan
        if plan := self._comfortable(proved._replace(profile=profile)):
            yield plan
        while True:  # The caller takes a bounded number.
            yield plan_for(brief, self._tables, proved)

    def _comfortable(self, casting: Casting) -> Plan | None:
        """Its plan, unless a mere wish would pile on flaws or change what the base states."""
        try:
            plan = plan_for(self._brief, self._tables, casting)
        except Unsatisfiable:
            return None
        if self._least_levels and any(
            level > self._least_levels[pointer]
            for pointer, level in stated_levels(plan.character).items()
        ):
            return None
        most = max(plan.spent["flaws"], self._least_flaws + plan.character.proficiency)
        return plan if plan.needed <= most else None

    def _finish(
        self, plan: Plan, profile: Profile, stream: Stream, seed: str, *, spend: bool = True
    ) -> _Made:
        brief, character = self._brief, plan.character
        age = rolled_age(character, brief, profile, stream)
        if spend:
            Spender(plan, brief, profile, self._tables, stream, age).spend()
        start = identity(character, brief, profile, seed)
        start["age"] = age
        start.update(brief.start)
        build = written(character, start)
        # Events that spend credits count on all that the character started with.
        if "gear" not in build and not spends_credits(brief.start):
            build["gear"] = kit(character, profile, self._tables, stream)
        result = judge(build, character, Findings(self._content.rules))
        return build, result.sheet, brief.base.faults_among(result.findings.items)

    def _last_resort(self, profile: Profile, seed: str) -> tuple[StarfarerBuild, StarfarerSheet]:
        """The character that was proved, under this seed's name; with no constraints, a blank."""
        brief, tables = self._brief, self._tables
        if self._proof:
            casting, profile, attempt = self._proof
            made = self._finish(plan_for(brief, tables, casting), profile, Stream(attempt), seed)
        else:
            made = self._finish(
                plan_for(brief, tables, _PLAINEST), profile, Stream(seed), seed, spend=False
            )
        return made[:2]
