"""One try at a character for a request: drafted, finished, then evaluated."""

from collections.abc import Sized
from copy import deepcopy

from starmuster.core.errors import Unsatisfiable
from starmuster.core.findings import Finding
from starmuster.core.shapes import MAX_LIST_LENGTH
from starmuster.core.stream import Stream
from starmuster.frontiers.content.entries import PHYSICAL, Race, Role
from starmuster.frontiers.evaluate.character import evaluate, examine
from starmuster.frontiers.evaluate.state import Character
from starmuster.frontiers.generate.draft import Draft
from starmuster.frontiers.generate.enabling_advantages import Aids
from starmuster.frontiers.generate.fitting import Fitter, OfferBook, Strain
from starmuster.frontiers.generate.persona import draw_contacts, draw_race, equip, introduce
from starmuster.frontiers.generate.quirks import add_quirks
from starmuster.frontiers.generate.roles import cast, natural_scores, natural_years, role_psas
from starmuster.frontiers.generate.spending import Spender
from starmuster.frontiers.schemas.build import FrontiersBuild
from starmuster.frontiers.schemas.options import FrontiersOptions
from starmuster.frontiers.schemas.sheet import FrontiersSheet
from starmuster.frontiers.solve.constraints import Demands

# A base is half made, so these are what finishing it may mend.
_MENDABLE = ("overspent", "suite_psa", "contacts")

Made = tuple[FrontiersBuild, FrontiersSheet]


class Maker:
    """`aids` are advantages that every character gets, after those of the base."""

    def __init__(
        self, demands: Demands, options: FrontiersOptions, strain: Strain, aids: Aids
    ) -> None:
        self._demands, self._content, self._options = demands, demands.content, options
        self._strain, self._aids = strain, aids
        self._fitters: dict[Race, Fitter | None] = {}
        self._offers: OfferBook = {}
        # Why a race was ruled out, and why a finished base was.
        self._bar: Unsatisfiable | None = None
        self.clash: Unsatisfiable | None = None

    @property
    def bar_to_every_race(self) -> Unsatisfiable | None:
        """A reason that more points would not remove."""
        return None if any(self._fitters.values()) else self._bar

    def made(self, seed: str, names_seed: str) -> Made | None:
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
            if demands.base_has_advanced:
                build["race"] = race.name
            elif draft := self._draft(race, role, rolls, dice):
                self._finish(build, draft, role, dice, names)
            else:
                races.remove(race)
                continue
            result = evaluate(build, self._content, self._options)
            if not demands.base or self._passes(build, result.findings.items, result.sheet, race):
                return build, result.sheet
            # A draft already suits its race, so only an undrafted base may do better as another.
            if not demands.base_has_advanced:
                break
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
        if demands.need_a_search:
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
            fitter = Fitter(base, self._demands, self._strain, self._offers) if base else None
            if fitter and self._can_start(fitter, race):
                self._fitters[race] = fitter
        return self._fitters[race]

    def _examined_base(self, race: Race) -> Character | None:
        build: FrontiersBuild = {**self._demands.base, "race": race.name, "play": []}
        build["advantages"] = [*build.get("advantages", ()), *self._aids]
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
        if not fitter.has_room_for_contacts():
            detail = "The base names more contacts than the highest PER and LDR give."
            self._bar = Unsatisfiable(detail, "/base/contacts")
            return False
        return True

    def _passes(
        self, build: FrontiersBuild, findings: list[Finding], sheet: FrontiersSheet, race: Race
    ) -> bool:
        """A base can break rules in ways that no plan foresees, so its result is checked."""
        if not sheet["alive"]:
            raise Unsatisfiable("The base is dead.", "/base/play")
        unknown = _first_error([f for f in findings if f["rule"] == "unknown_name"])
        if unknown and not self._demands.base_has_advanced:
            # No other race or roll would know the name.
            raise unknown
        if error := _first_error(findings):
            self.clash = error
            return False
        if any(len(part) > MAX_LIST_LENGTH for part in _bought_lists(build)):
            detail = f"Finishing the base would take a list of more than {MAX_LIST_LENGTH} entries."
            self.clash = Unsatisfiable(detail, "/base")
            return False
        if unmet := self._demands.unmet_by(sheet, race):
            detail = "The base has advanced in play, so its creation can no longer change."
            self.clash = Unsatisfiable(detail, "/base/play", *unmet)
        return not unmet


def _bought_lists(build: FrontiersBuild) -> tuple[Sized, ...]:
    return build.get("advantages", ()), build.get("disadvantages", ()), build.get("skills", ())


def _first_error(findings: list[Finding]) -> Unsatisfiable | None:
    for finding in findings:
        if finding["severity"] == "error":
            pointer = finding["pointer"].replace("/build", "/base", 1)
            return Unsatisfiable(f"The base is illegal: {finding['message']}", pointer)
    return None
