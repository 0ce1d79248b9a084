"""Whether some way through school and service offers all that a sheet holds, all at once."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from starmuster.tyconian.content.model import TyconianContent
from starmuster.tyconian.evaluate.sheet_check.age_and_pension import years_listed
from starmuster.tyconian.evaluate.sheet_check.attribute_history import Growth
from starmuster.tyconian.evaluate.sheet_check.facts import Case, Held, Route
from starmuster.tyconian.solve.matching import Matching
from starmuster.tyconian.solve.offers import (
    Offer,
    second_awards,
    service_offers,
    youth_offers,
    youthful_best,
)

# By Edu and the time left after school, what the careers offer.
ServiceOffers = dict[tuple[int, int, bool], list[Offer]]


class Need(NamedTuple):
    """Something on the sheet that took awards or rolls. With no name, any of them would do."""

    kind: Literal["benefit", "attribute", "skill"]
    name: str | None
    amount: int
    held: Held | None = None
    # Whether it must come in a noble occupation, or outside one; None for either.
    noble: bool | None = None


class Gap(NamedTuple):
    need: Need
    short: int
    on_offer: bool


class Shortfall(NamedTuple):
    """What one route leaves unexplained."""

    gaps: list[Gap]
    # The needs that compete for too few awards, and how many those are.
    rivals: list[Need]
    available: int
    # Whether there would be too few awards even if each could go on anything.
    too_many: bool
    # The most cash that the rolls left can give, if the sheet has more.
    cash: int | None

    @property
    def size(self) -> int:
        return sum(gap.short for gap in self.gaps) + (self.cash is not None)


def least_shortfall(
    case: Case, growth: Growth, routes: list[Route], service: ServiceOffers
) -> Shortfall | None:
    """None if some route explains the whole sheet. `service` is shared by the races tried."""
    needs = list(_needs(case, growth))
    if not needs and not case.paper.get("cash"):
        return None
    best = youthful_best(case.content, growth)
    tried: dict[tuple[int, bool], list[Counter[str]]] = {}
    least: Shortfall | None = None
    for route in routes:
        time = _time_left(case, route)
        if len(routes) > 1:
            schools = Counter(s.name for s in route.schools if s.awards or s.education)
            if any(schools <= fuller for fuller in tried.setdefault(time, [])):
                continue
            tried[time].append(schools)
        key = growth.best["Edu"], *time
        if key not in service:
            service[key] = service_offers(case, *key)
            service[key] += second_awards(case.content, service[key])
        found = _share_out(case, needs, youth_offers(case, growth, route, best) + service[key])
        if found is None:
            return None
        if least is None or found.size < least.size:
            least = found
    return least


def _time_left(case: Case, route: Route) -> tuple[int, bool]:
    """How many terms that the sheet does not list would fit, and whether a mishap would."""
    unlisted = sum(stint.most - stint.fewest for stint in case.stints)
    if case.age is None:
        return unlisted, True
    procedure = case.content.procedure
    years = case.age - years_listed(case) - route.years
    return min(unlisted, years // procedure.term_years), years >= procedure.mishap_years


def _needs(case: Case, growth: Growth) -> Iterator[Need]:
    """What comes last is what gets the blame, so the highest skills come last."""
    for name, places in sorted(case.benefits.items(), key=lambda each: each[0] or ""):
        yield Need("benefit", name, len(places))
    yield from _soc_needs(case, growth)
    for name, gain in growth.gains.items():
        if name != "Soc":
            yield Need("attribute", name, gain)
    for held in case.skills:
        if held.level:
            yield Need("skill", held.name, held.level, held)


def _soc_needs(case: Case, growth: Growth) -> Iterator[Need]:
    """Soc up to a Noble's entry comes before it, and Soc past the common maximum within it."""
    gain, rolled = growth.gains.get("Soc", 0), growth.rolled["Soc"]
    entry = [
        s.occupation.nobility.entry_soc
        for s in case.stints
        if s.occupation and s.occupation.nobility
    ]
    before = max(min(entry, default=0) - rolled, 0) if len(case.stints) > 1 else 0
    common = max(rolled, case.content.procedure.common_soc_maximum)
    within = max(min(case.scores.get("Soc", 0) - common, gain), 0)
    for amount, noble in ((before, False), (within, True), (gain - before - within, None)):
        if amount > 0:
            yield Need("attribute", "Soc", amount, None, noble)


def _sources(need: Need, offers: list[Offer], content: TyconianContent) -> list[int]:
    name = need.name
    if need.kind == "benefit":
        return [
            index
            for index, offer in enumerate(offers)
            if offer.benefits is not None and (name is None or name in offer.benefits)
        ]
    if name is None:
        return [index for index, offer in enumerate(offers) if offer.benefits is None]
    ways = content.ways_to_learn.get(name, (name,))
    sources = [index for index, offer in enumerate(offers) if not offer.names.isdisjoint(ways)]
    if need.noble is None:
        return sources
    return [index for index in sources if offers[index].noble in (None, need.noble)]


def _share_out(case: Case, needs: list[Need], offers: list[Offer]) -> Shortfall | None:
    matching = Matching([offer.size for offer in offers])
    sources = [_sources(need, offers, case.content) for need in needs]
    gaps = [
        Gap(need, short, bool(own))
        for need, own in zip(needs, sources, strict=True)
        if (short := matching.meet(need.amount, own))
    ]
    spent = set(matching.spent)
    cash = _most_cash(case.paper.get("cash", 0), offers, matching)
    if not gaps and cash is None:
        return None
    return Shortfall(
        gaps,
        [need for need, own in zip(needs, sources, strict=True) if own and spent.issuperset(own)],
        sum(offers[index].size for index in spent),
        sum(need.amount for need in needs) > sum(offer.size for offer in offers),
        cash,
    )


def _most_cash(claimed: int, offers: list[Offer], matching: Matching) -> int | None:
    """Takes the richest rolls first, which is the best that can be done; None once it is enough."""
    found = 0
    for index in sorted(range(len(offers)), key=lambda index: -offers[index].cash):
        offer = offers[index]
        if found >= claimed or not offer.cash:
            break
        found += offer.cash * (offer.size - matching.meet(offer.size, [index]))
    return None if found >= claimed else found
