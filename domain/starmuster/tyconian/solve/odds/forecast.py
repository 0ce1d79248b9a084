"""A plan's start, checked once, and what any occupation holds from there."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any, cast

from starmuster.core.arithmetic import exact
from starmuster.core.errors import InvalidInput, pointer_to
from starmuster.core.rulebook import AnyRulebook
from starmuster.core.text import counted
from starmuster.tyconian.content.entries import Occupation
from starmuster.tyconian.content.model import TyconianContent
from starmuster.tyconian.content.throws import ATTRIBUTES, ONE_DIE
from starmuster.tyconian.rules.courses import at_best
from starmuster.tyconian.rules.life import Life
from starmuster.tyconian.schemas.plan import (
    TyconianAwardSources,
    TyconianBasis,
    TyconianOdds,
    TyconianProspects,
    TyconianRankOdds,
    TyconianStart,
)
from starmuster.tyconian.solve.odds.aging import aging_odds
from starmuster.tyconian.solve.odds.planned_schools import follow
from starmuster.tyconian.solve.odds.population import Population
from starmuster.tyconian.solve.odds.schooling import Schooled
from starmuster.tyconian.solve.odds.service import Service


class Outlook:
    """`place` is the pointer to `start` within `request`."""

    def __init__(
        self, book: AnyRulebook, request: Mapping[str, Any], start: TyconianStart, place: str
    ) -> None:
        content: TyconianContent = book.content
        options = book.options_for(request)
        if "race" in start:
            race = content.races.require(start["race"], "race", f"{place}/race")
        else:
            race = content.races.entries[0]
        given = _given(content, start.get("attributes", {}), f"{place}/attributes")
        self._life = life = at_best(Life(race, content, options))
        follow(life, _school_names(start, f"{place}/school"), given)
        self._terms = terms = start.get("terms", 1)
        self._population = Population(race, given, content)
        self._schooled = Schooled(self._population, life)
        self._years = sum(school.years for school in life.schools_tried)
        self._years += terms * content.procedure.term_years
        passed = content.aging.between(race.lifespan, life.age, life.age + self._years)
        self._losses, self._old_age = aging_odds(self._population, [band for _, band in passed])
        self.basis: TyconianBasis = {
            "race": race.name,
            "attributes": given,
            "averaged": [name for name in ATTRIBUTES if name not in given],
            "terms": terms,
            "schools": self._schooled.odds,
            "options": options.copy(),
            "content": book.version,
            "packs": book.packs[:],
        }

    def prospects(self, occupation: Occupation) -> TyconianProspects:
        life, terms = self._life, self._terms
        content = life.content
        service = Service(occupation, terms, self._population, self._schooled, life)
        later_terms = (terms - 1) * occupation.term_awards(False)
        sources = {
            "schools": Fraction(sum(len(school.awards) for school in life.schools_tried)),
            "entry": Fraction(len(occupation.entry_awards)),
            "ranks": service.rank_awards,
            "terms": Fraction(occupation.term_awards(True) + later_terms),
            "special_duty": service.special_duties * content.procedure.special_duty_awards,
        }
        rolls, faces = content.mustering.rolls(terms), ONE_DIE.sides
        return {
            "occupation": occupation.name,
            "origin": occupation.origin_of_throws,
            "free_entry": service.free_entry,
            "commission": service.commissioned,
            "years": self._years,
            "age": life.age + self._years,
            "awards": exact(sum(sources.values(), Fraction(0))),
            "award_sources": cast(TyconianAwardSources, {k: exact(n) for k, n in sources.items()}),
            "muster_rolls": rolls,
            "cash": exact(Fraction(rolls * sum(occupation.cash[:faces]), faces)),
            "cash_with_bonus": exact(Fraction(rolls * sum(occupation.cash[-faces:]), faces)),
            "cash_origin": occupation.origin,
            "pension": content.mustering.pension(terms),
            "aging_losses": {name: exact(loss) for name, loss in self._losses.items()},
            "odds": self._odds(occupation, service),
            "obstacles": list(self._obstacles(occupation, service)),
        }

    def _odds(self, occupation: Occupation, service: Service) -> TyconianOdds:
        throws = service.throws
        as_officer = (chance for (officer, _), chance in service.ranks.items() if officer)
        odds: TyconianOdds = {
            "graduation": exact(self._schooled.chance),
            "acceptance": exact(throws["acceptance"]),
            "survival": exact(throws["survival"]),
            "special_duty": exact(throws["special_duty"]),
            "reenlistment": exact(throws["reenlistment"]),
            "complete": exact(service.by_term[-1]),
            "by_term": [exact(chance) for chance in service.by_term],
            "officer": exact(sum(as_officer, Fraction(0))),
            "ranks": list(_ranks(occupation, service)) if len(service.ranks) > 1 else [],
            "old_age": exact(self._old_age),
        }
        if occupation.position:
            odds["position"] = exact(throws["position"])
        if occupation.promotion:
            odds["promotion"] = exact(throws["promotion"])
        return odds

    def _obstacles(self, occupation: Occupation, service: Service) -> Iterator[str]:
        ways, most = self._population.ways, self._life.options["max_terms"]
        for school in self._life.schools_tried:
            for name, least in school.needs.items():
                if max(ways[name][True]) < least:
                    yield f"{school.name} needs {name} {least} or more."
        if occupation.nobility and not service.throws["acceptance"]:
            yield f"{occupation.name} needs Soc {occupation.nobility.entry_soc} or more."
        if self._terms > most:
            yield f"After {counted(most, 'term')}, only a 12 to re-enlist gives another."


def _ranks(occupation: Occupation, service: Service) -> Iterator[TyconianRankOdds]:
    left = Fraction(1)
    for (officer, rank), chance in service.ranks.items():
        shown = exact(chance)
        odds: TyconianRankOdds = {
            "officer": officer,
            "rank": rank,
            "exact": shown["exact"],
            "value": shown["value"],
            "at_least": exact(left),
        }
        if title := occupation.title(officer, rank):
            odds["title"] = title
        left -= chance
        yield odds


def _school_names(start: TyconianStart, place: str) -> list[tuple[str, str]]:
    sent = start.get("school") or []
    if isinstance(sent, str):
        return [(sent, place)]
    return [(name, f"{place}/{index}") for index, name in enumerate(sent)]


def _given(content: TyconianContent, sent: Mapping[str, int], place: str) -> dict[str, int]:
    given: dict[str, int] = {}
    most = content.procedure.attribute_maximum
    for written, score in sent.items():
        pointer = place + pointer_to(written)
        name = content.attributes.require(written, "attribute", pointer).name
        if not 1 <= score <= most:
            raise InvalidInput.at(pointer, f"{name} must be from 1 to {most}.")
        if given.setdefault(name, score) != score:
            raise InvalidInput.at(pointer, f"{name} is given as both {given[name]} and {score}.")
    return {name: given[name] for name in ATTRIBUTES if name in given}
