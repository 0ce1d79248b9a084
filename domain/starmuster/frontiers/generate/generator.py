"""Makes legal characters that meet a request exactly."""

from starmuster.core.errors import Unsatisfiable
from starmuster.core.text import listed
from starmuster.frontiers.content.model import FrontiersContent
from starmuster.frontiers.generate.enabling_advantages import aids_for
from starmuster.frontiers.generate.fitting import Strain
from starmuster.frontiers.generate.maker import Made, Maker
from starmuster.frontiers.schemas.options import FrontiersOptions
from starmuster.frontiers.schemas.request import FrontiersRequest
from starmuster.frontiers.solve.constraints import Demands

_CLASHING = (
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
_TRIES_WITH_A_BASE = 8


class Generator:
    """Raises at once if no character meets the request; after that, `make` cannot fail."""

    def __init__(
        self, request: FrontiersRequest, content: FrontiersContent, options: FrontiersOptions
    ) -> None:
        self._demands, self._options = Demands(request, content), options
        self._maker = Maker(self._demands, options, Strain.LIGHT, ())
        if self._demands.need_a_search:
            self._maker, self._proof = self._least_strained()

    def _least_strained(self) -> tuple[Maker, str]:
        """A maker that works, and a seed that it is known to work for."""
        demands, options = self._demands, self._options
        aid_sets, refusal = aids_for(demands, options), None
        for strain in Strain:
            for aids in aid_sets[:]:
                maker = Maker(demands, options, strain, aids)
                for attempt in range(1 if demands.base_has_advanced else _TRIES_WITH_A_BASE):
                    if maker.made(f"proof {attempt}", "proof"):
                        return maker, f"proof {attempt}"
                    # A lack of points does not depend on the seed.
                    if not maker.clash:
                        break
                if maker.clash:
                    raise maker.clash
                if bar := maker.bar_to_every_race:
                    aid_sets.remove(aids)
                    refusal = refusal if aids else bar
        raise refusal if refusal and not aid_sets else self._shortfall()

    def _shortfall(self) -> Unsatisfiable:
        demands, cap = self._demands, self._options["max_disadvantage_points"]
        fields = [field for field in _CLASHING if field in demands.request]
        oldest = min(demands.oldest, max(race.lifespan for race in demands.races))
        burden = "any number of" if cap is None else f"up to {cap} BP of" if cap else "no"
        return Unsatisfiable(
            f"No character has the points for the request's {listed(fields)}, even with the best "
            f"rolls, an age of up to {oldest} and {burden} disadvantages. Ask for less, or allow "
            "more earned_xp.",
            *(f"/{field}" for field in fields),
        )

    def make(self, seed: str) -> Made:
        for attempt in range(_TRIES_WITH_A_BASE):
            if made := self._maker.made(f"{seed}/{attempt}" if attempt else seed, seed):
                return made
        made = self._maker.made(self._proof, seed)
        if made is None:
            raise self._shortfall()
        return made
