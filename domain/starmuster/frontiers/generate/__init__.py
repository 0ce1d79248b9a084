"""Makes legal characters that meet a request exactly."""

from copy import deepcopy

from starmuster.core.errors import Unsatisfiable
from starmuster.core.findings import Finding
from starmuster.core.stream import Stream
from starmuster.frontiers.build import FrontiersBuild
from starmuster.frontiers.content import FrontiersContent
from starmuster.frontiers.entries import PHYSICAL, Race, Role
from starmuster.frontiers.evaluate import evaluate, examine
from starmuster.frontiers.evaluate.character import Character
from starmuster.frontiers.events import ADVANCES
from starmuster.frontiers.generate.burdens import MOST_BURDEN
from starmuster.frontiers.generate.demands import Demands
from starmuster.frontiers.generate.draft import Draft
from starmuster.frontiers.generate.fitting import Fitter, OfferBook
from starmuster.frontiers.generate.persona import draw_contacts, draw_race, equip, introduce
from starmuster.frontiers.generate.quirks import add_quirks
from starmuster.frontiers.generate.rolling import cast, natural_scores, natural_years, role_psas
from starmuster.frontiers.generate.spending import Spender
from starmuster.frontiers.options import FrontiersOptions
from starmuster.frontiers.request import FrontiersRequest
from starmuster.frontiers.sheet import FrontiersSheet

_SEARCHED = ("min_attributes", "min_skills", "base", "min_age", "profession")
_CLASHING = (*_SEARCHED, "psas", "race", "max_age", "earned_xp")
# A base is half made, so these are what finishing it may mend.
_MENDABLE = ("overspent", "suite_psa", "contacts", "belongings")
_TRIES_WITH_A_BASE = 8

_Made = tuple[FrontiersBuild, FrontiersSheet]


class Generator:
    """Raises at once if no character meets the request; after that, `make` cannot fail."""

    def __init__(
        self, request: FrontiersRequest, content: FrontiersContent, options: FrontiersOptions
    ) -> None:
        self._content, self._options = content, options
        self._demands = Demands(request, content)
        self._searched = not request.keys().isdisjoint(_SEARCHED)
        # Each advance in play was priced on creation as it stands, so creation is then over.
        self._closed = any(e["event"] in ADVANCES for e in self._demands.base.get("play", ()))
        self._fitters: dict[Race, Fitter | None] = {}
        self._offers: OfferBook = {}
        # Why a race was ruled out, and why a finished base was.
        self._bar: Unsatisfiable | None = None
        self._clash: Unsatisfiable | None = None
        if self._searched:
            self._proof = self._proving_seed()

    def _proving_seed(self) -> str:
        """A seed that is known to work, for the rare one that does not."""
        for attempt in range(_TRIES_WITH_A_BASE if self._demands.base else 1):
            if self._made(f"proof {attempt}", "proof"):
                return f"proof {attempt}"
            if not any(self._fitters.values()):
                break
        bar = None if any(self._fitters.values()) else self._bar
        raise self._clash or bar or self._shortfall()

    def _shortfall(self) -> Unsatisfiable:
        demands = self._demands
        pointers = [f"/{field}" for field in _CLASHING if field in demands.request]
        oldest = min(demands.oldest, max(race.lifespan for race in demands.races))
        return Unsatisfiable(
            f"No character has the points for {', '.join(p[1:] for p in pointers)} together, even "
            f"with the best rolls, an age of up to {oldest} and up to {MOST_BURDEN} BP of "
            "disadvantages. Ask for less, or allow more earned_xp.",
            *pointers,
        )

    def make(self, seed: str) -> _Made:
        for attempt in range(_TRIES_WITH_A_BASE):
            if made := self._made(f"{seed}/{attempt}" if attempt else seed, seed):
                return made
        made = self._made(self._proof, seed)
        if made is None:
            raise self._shortfall()
        return made

    def _made(self, seed: str, names_seed: str) -> _Made | None:
        demands, dice = self._demands, Stream(seed)
        role, rolls = cast(demands.roles, self._content, dice)
        races = demands.races[:]
        while races:
            race = draw_race(races, dice)
            build = deepcopy(demands.base) if demands.base else {}
            build["role"] = self._role_name(role)
            if "earned_xp" in demands.request:
                build["earned_xp"] = demands.earned_xp
            names = Stream(names_seed, "names")
            introduce(build, race, demands, names)
            if self._closed:
                build["race"] = race.name
            elif draft := self._draft(race, role, rolls, dice):
                self._finish(build, draft, role, dice, names)
            else:
                races.remove(race)
                continue
            result = evaluate(build, self._content, self._options)
            if not demands.base or self._passes(result.findings.items, result.sheet, race):
                return build, result.sheet
            races.remove(race)
        return None

    def _role_name(self, drawn: Role) -> str:
        asked = self._demands.role_name
        return asked if asked and asked not in self._content.roles else drawn.name

    def _finish(
        self, build: FrontiersBuild, draft: Draft, role: Role, dice: Stream, names: Stream
    ) -> None:
        content, options, demands = self._content, self._options, self._demands
        add_quirks(draft, role, "contacts" in build, content, options, dice)
        spender = Spender(draft, role, content, options, dice)
        spender.spend(demands.earned_xp)
        draft.write(build)
        if "contacts" not in build:
            build["contacts"] = draw_contacts(draft, role, content, options, names)
        equip(build, role, spender.training.levels, content, dice)

    def _draft(self, race: Race, role: Role, rolls: list[int], dice: Stream) -> Draft | None:
        content, demands = self._content, self._demands
        if self._searched:
            fitter = self._fitter(race)
            return fitter.draft(role, rolls, dice) if fitter else None
        scores = natural_scores(rolls, race, role, content, dice)
        years = natural_years(demands.earned_xp, dice)
        years = min(years, min(demands.oldest, race.lifespan) - race.prime_age)
        if years and content.aging.loss:
            years = min(years, min([scores[name] for name in PHYSICAL]) // 2 // content.aging.loss)
        return Draft(race, years, scores, role_psas(role, demands.psas, None, content, dice))

    def _fitter(self, race: Race) -> Fitter | None:
        if race not in self._fitters:
            self._fitters[race] = None
            base = self._examined_base(race)
            fitter = Fitter(base, self._demands, self._offers) if base else None
            if fitter and self._can_start(fitter, race):
                self._fitters[race] = fitter
        return self._fitters[race]

    def _examined_base(self, race: Race) -> Character | None:
        build: FrontiersBuild = {**self._demands.base, "race": race.name, "play": []}
        base = examine(build, self._content, self._options, unfinished=True)
        if bar := _first_error([f for f in base.findings.items if f["rule"] not in _MENDABLE]):
            self._bar = bar
        return None if bar else base

    def _can_start(self, fitter: Fitter, race: Race) -> bool:
        demands = self._demands
        if not fitter.has_rolls():
            named = f"A {race.name}" if len(demands.races) == 1 else "No race"
            verb = "cannot" if len(demands.races) == 1 else "can"
            detail = f"{named} {verb} start with the base's scores."
            self._bar = Unsatisfiable(detail, "/base/attributes", *demands.sent("race"))
            return False
        if (demands.profession or demands.base.get("suites")) and not fitter.has_slots():
            detail = "The PSA slots cannot hold all that the PSAs, profession and suites need."
            self._bar = Unsatisfiable(detail, *demands.sent("psas", "profession", "suites"))
            return False
        return True

    def _passes(self, findings: list[Finding], sheet: FrontiersSheet, race: Race) -> bool:
        """A base can break rules in ways that no plan foresees, so its result is checked."""
        if error := _first_error(findings):
            self._clash = error
            return False
        if not sheet["alive"]:
            self._clash = Unsatisfiable("The base is dead.", "/base/play")
            return False
        if unmet := self._demands.unmet_by(sheet, race):
            detail = "The base has advanced in play, so its creation can no longer change."
            self._clash = Unsatisfiable(detail, "/base/play", *unmet)
        return not unmet


def _first_error(findings: list[Finding]) -> Unsatisfiable | None:
    for finding in findings:
        if finding["severity"] == "error":
            pointer = finding["pointer"].replace("/build", "/base", 1)
            return Unsatisfiable(f"The base is illegal: {finding['message']}", pointer)
    return None
