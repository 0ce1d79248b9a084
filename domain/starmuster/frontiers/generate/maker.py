"""Makes one character for a request: drafts it, spends what is left, and evaluates it."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from typing import NamedTuple

from starmuster.core import effort, merging
from starmuster.core.document import BuildBase
from starmuster.core.errors import Unsatisfiable
from starmuster.core.findings import Finding
from starmuster.core.persona import fill_persona
from starmuster.core.ruleset import Evaluation
from starmuster.core.shapes import MAX_LIST_LENGTH
from starmuster.core.stream import Stream
from starmuster.frontiers.content.entries import Race, Role
from starmuster.frontiers.evaluate.character import character_state, evaluate_character
from starmuster.frontiers.evaluate.state import Character
from starmuster.frontiers.generate.draft import Draft
from starmuster.frontiers.generate.enabling_advantages import Advantages
from starmuster.frontiers.generate.extra_disadvantages import ExtraDisadvantages
from starmuster.frontiers.generate.fitting import Fitter, SkillSearchKey
from starmuster.frontiers.generate.gear import equip
from starmuster.frontiers.generate.persona import draw_contacts
from starmuster.frontiers.generate.quirks import add_quirks
from starmuster.frontiers.generate.relaxation import Relaxation
from starmuster.frontiers.generate.roles import (
    TableScores,
    draw_race,
    roll_psas,
    roll_role_and_scores,
    roll_years,
    scores_for_role,
)
from starmuster.frontiers.generate.spending import Spender
from starmuster.frontiers.generate.targets import has_room_for_contacts
from starmuster.frontiers.rules import aging
from starmuster.frontiers.schemas.build import FrontiersBuild
from starmuster.frontiers.schemas.options import FrontiersOptions
from starmuster.frontiers.schemas.sheet import FrontiersSheet
from starmuster.frontiers.solve.constraints import Constraints
from starmuster.frontiers.solve.nearest_scores import nearest_scores
from starmuster.frontiers.solve.skill_search import SkillSearch

# A base is half made, so it may break these rules: finishing it can mend them.
_MENDABLE_RULES = ("overspent", "suite_psa", "contacts")
_STEPS_FOR_A_CHARACTER = 250
_STEPS_FOR_AN_ENTRY = 10


class Made(NamedTuple):
    build: FrontiersBuild
    sheet: FrontiersSheet


class CharacterMaker:
    """Works under one relaxation. Every character gets `advantages`, after those of the base."""

    def __init__(
        self,
        constraints: Constraints,
        roles: Sequence[Role],
        options: FrontiersOptions,
        relaxation: Relaxation,
        advantages: Advantages = (),
    ) -> None:
        self._constraints, self._content, self._options = constraints, constraints.content, options
        self._roles, self._relaxation, self._advantages = roles, relaxation, advantages
        # None for a race that cannot meet the request however many points it has.
        self._fitters: dict[Race, Fitter | None] = {}
        self._skill_searches: dict[SkillSearchKey, SkillSearch] = {}
        self._extras: ExtraDisadvantages | None = None
        # Why the last such race cannot.
        self._obstacle: Unsatisfiable | None = None
        # Why the last finished base was turned down.
        self.fault_in_base: Unsatisfiable | None = None

    @property
    def obstacle_to_every_race(self) -> Unsatisfiable | None:
        """A reason for failing that more points would not remove."""
        return None if any(self._fitters.values()) else self._obstacle

    @property
    def searched_exactly(self) -> bool:
        """Whether a lack of points is certain, since no search was cut short."""
        return all(search.exact for search in self._skill_searches.values())

    def make(self, seed: str, names_seed: str) -> Made | None:
        """None if no race has the points, or if the finished base breaks a rule."""
        constraints, dice = self._constraints, Stream(seed)
        role, rolls = roll_role_and_scores(self._roles, self._content, dice)
        races = constraints.races[:]
        while races:
            race = draw_race(races, dice)
            races.remove(race)
            self._spend_steps()
            build = self._build(race, role, rolls, dice, names_seed)
            if build is None:
                continue
            result = evaluate_character(build, self._content, self._options, nearest_scores)
            fault = self._fault(build, result, race) if constraints.base else None
            if fault is None:
                return Made(build, result.sheet)
            self.fault_in_base = fault
            # A draft already suits its race, so only an undrafted base may do better as another.
            if not constraints.base_has_advanced:
                break
        return None

    def _spend_steps(self) -> None:
        base, skills = self._constraints.base, self._constraints.min_skills
        entries = len(skills) + sum(len(part) for part in base.values() if isinstance(part, list))
        effort.spend(_STEPS_FOR_A_CHARACTER + _STEPS_FOR_AN_ENTRY * entries)

    def _build(
        self, race: Race, role: Role, rolls: TableScores, dice: Stream, names_seed: str
    ) -> FrontiersBuild | None:
        constraints, content, options = self._constraints, self._content, self._options
        draft = None
        if not constraints.base_has_advanced:
            draft = self._draft(race, role, rolls, dice)
            if draft is None:
                return None
        build = deepcopy(constraints.base) if constraints.base else {}
        persona: BuildBase = build
        persona.update({"role": role.name, **constraints.persona})
        if "earned_xp" in constraints.request:
            build["earned_xp"] = constraints.earned_xp
        names = Stream(names_seed, "names")
        fill_persona(build, content.name_style(race), content.manners, names)
        if draft is None:
            build["race"] = race.name
            return build
        add_quirks(draft, role, "contacts" in build, content, options, dice)
        levels = Spender(draft, role, content, options, dice).spend(constraints.earned_xp)
        draft.write_into(build)
        if "contacts" not in build:
            build["contacts"] = draw_contacts(draft, role, content, options, names)
        equip(build, role, levels, content, dice)
        return build

    def _draft(self, race: Race, role: Role, rolls: TableScores, dice: Stream) -> Draft | None:
        constraints, content = self._constraints, self._content
        if constraints.need_a_search:
            if race not in self._fitters:
                self._fitters[race] = self._fitter(race)
            fitter = self._fitters[race]
            return fitter.draft(role, rolls, dice) if fitter else None
        scores = scores_for_role(rolls, race, role, content, dice)
        years = roll_years(constraints.earned_xp, dice)
        years = min(years, aging.years_past_prime(constraints.oldest, race))
        # Age is left to take no more than half of any score.
        while years and any(
            2 * n > scores[at] for at, n in aging.score_losses(years, content).items()
        ):
            years -= 1
        return Draft(race, years, scores, roll_psas(role, constraints, dice))

    def _fitter(self, race: Race) -> Fitter | None:
        constraints = self._constraints
        build: FrontiersBuild = {
            **constraints.base,
            "race": race.name,
            "earned_xp": constraints.earned_xp,
            "advantages": [*constraints.base.get("advantages", ()), *self._advantages],
            "play": [],
        }
        base = character_state(build, self._content, self._options)
        findings = base.review.findings.items
        if obstacle := _refusal(f for f in findings if f["rule"] not in _MENDABLE_RULES):
            self._obstacle = obstacle
            return None
        if self._extras is None:
            few = self._relaxation is Relaxation.FEW_DISADVANTAGES
            taken = list(base.disadvantages.values())
            self._extras = ExtraDisadvantages(taken, self._content, self._options, few=few)
        fitter = Fitter(base, constraints, self._relaxation, self._extras, self._skill_searches)
        if obstacle := self._obstacle_to(fitter, base):
            self._obstacle = obstacle
            return None
        return fitter

    def _obstacle_to(self, fitter: Fitter, base: Character) -> Unsatisfiable | None:
        constraints = self._constraints
        if fitter.scores.impossible_pairs:
            who = f"A {base.race.name} cannot" if len(constraints.races) == 1 else "No race can"
            detail = f"{who} start with the base's scores."
            return Unsatisfiable(detail, "/base/attributes", *constraints.sent("race"))
        if (constraints.profession or base.suites) and not fitter.has_psa_slots():
            detail = "The PSA slots cannot hold all that the PSAs, profession and suites need."
            return Unsatisfiable(detail, *constraints.sent("psas", "profession", "suites"))
        if not has_room_for_contacts(base, fitter.scores.targets):
            detail = "The base names more contacts than the highest PER and LDR give."
            return Unsatisfiable(detail, "/base/contacts")
        return None

    def _fault(
        self, build: FrontiersBuild, result: Evaluation[FrontiersSheet], race: Race
    ) -> Unsatisfiable | None:
        """A base can break rules in ways that no draft foresees, so its result is checked."""
        findings = result.findings.items
        if not result.sheet["alive"]:
            raise Unsatisfiable("The base is dead.", "/base/play")
        unknown_name = _refusal(
            finding for finding in findings if finding["rule"] == "unknown_name"
        )
        if unknown_name and not self._constraints.base_has_advanced:
            # No other race or roll would know the name.
            raise unknown_name
        if error := _refusal(findings):
            return error
        lists = build.get("advantages", ()), build.get("disadvantages", ()), build.get("skills", ())
        if max(map(len, lists)) > MAX_LIST_LENGTH:
            detail = f"Finishing the base would take a list of more than {MAX_LIST_LENGTH} entries."
            return Unsatisfiable(detail, "/base")
        if unmet := self._constraints.unmet_by(result.sheet, race):
            detail = "The base has advanced in play, so its creation can no longer change."
            return Unsatisfiable(detail, "/base/play", *unmet)
        return None


def _refusal(findings: Iterable[Finding]) -> Unsatisfiable | None:
    """The refusal for the first error among some findings on a base."""
    errors = (finding for finding in findings if finding["severity"] == "error")
    return next(map(merging.base_refusal, errors), None)
