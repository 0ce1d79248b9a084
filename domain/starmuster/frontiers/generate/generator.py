"""Makes legal characters that meet a request exactly."""

from starmuster.core.errors import Unsatisfiable
from starmuster.core.text import listed
from starmuster.frontiers.content.model import FrontiersContent
from starmuster.frontiers.generate.enabling_advantages import enabling_advantages
from starmuster.frontiers.generate.maker import CharacterMaker, Made
from starmuster.frontiers.generate.relaxation import Relaxation
from starmuster.frontiers.generate.roles import suitable_roles
from starmuster.frontiers.schemas.options import FrontiersOptions
from starmuster.frontiers.schemas.request import FrontiersRequest
from starmuster.frontiers.solve.constraints import Constraints

# The constraints that a lack of points is blamed on.
_COSTLY_FIELDS = (
    "min_attributes",
    "min_skills",
    "base",
    "min_age",
    "profession",
    "psas",
    "race",
    "max_age",
    "earned_xp",
)
# A base can break a rule under some rolls and not under others.
_TRIES_WITH_A_BASE = 8


class Generator:
    """Raises at once if no character meets the request; after that, `make` cannot fail."""

    def __init__(
        self, request: FrontiersRequest, content: FrontiersContent, options: FrontiersOptions
    ) -> None:
        self._constraints = constraints = Constraints(request, content)
        self._options = options
        self._roles = suitable_roles(constraints)
        self._maker = CharacterMaker(
            constraints, self._roles, options, Relaxation.FEW_DISADVANTAGES
        )
        # A seed with which the maker is known to succeed.
        self._safe_seed = ""
        if constraints.need_a_search:
            self._find_least_relaxation()

    def make(self, seed: str) -> Made:
        """The build and the sheet that a seed gives."""
        for attempt in range(_TRIES_WITH_A_BASE):
            if made := self._maker.make(f"{seed}/{attempt}" if attempt else seed, seed):
                return made
        if made := self._maker.make(self._safe_seed, seed):
            return made
        raise self._too_few_points(exact=True)

    def _find_least_relaxation(self) -> None:
        """Settles on the first relaxation and enabling advantages that give a character."""
        constraints, options = self._constraints, self._options
        choices = enabling_advantages(constraints, options)
        obstacle, exact = None, True
        for relaxation in Relaxation:
            for advantages in choices[:]:
                self._maker = CharacterMaker(
                    constraints, self._roles, options, relaxation, advantages
                )
                if self._find_safe_seed():
                    return
                if relaxation is Relaxation.ANY_DISADVANTAGES:
                    exact = exact and self._maker.searched_exactly
                if self._maker.obstacle_to_every_race:
                    choices.remove(advantages)
                    obstacle = obstacle if advantages else self._maker.obstacle_to_every_race
        raise obstacle if obstacle and not choices else self._too_few_points(exact=exact)

    def _find_safe_seed(self) -> bool:
        """False for a lack of points, which no seed changes. Raises if the base breaks a rule."""
        maker = self._maker
        for attempt in range(1 if self._constraints.base_has_advanced else _TRIES_WITH_A_BASE):
            self._safe_seed = f"proof {attempt}"
            if maker.make(self._safe_seed, "proof"):
                return True
            if not maker.fault_in_base:
                break
        if maker.fault_in_base:
            raise maker.fault_in_base
        return False

    def _too_few_points(self, *, exact: bool) -> Unsatisfiable:
        constraints, cap = self._constraints, self._options["max_disadvantage_points"]
        fields = [field for field in _COSTLY_FIELDS if field in constraints.request]
        oldest = min(constraints.oldest, max(race.lifespan for race in constraints.races))
        allowed = "any number of" if cap is None else f"up to {cap} BP of" if cap else "no"
        detail = (
            f"No character has the points for the request's {listed(fields)}, even with the best "
            f"rolls, an age of up to {oldest} and {allowed} disadvantages. Ask for less, or allow "
            "more earned_xp."
        )
        # With no cap, the last relaxation has BP for everything and so misses nothing.
        if not exact and cap is not None:
            detail += " The request is too large to try every way, so one may have been missed."
        return Unsatisfiable(detail, *(f"/{field}" for field in fields))
