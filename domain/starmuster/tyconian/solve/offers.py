"""The most that a life can have been offered: every throw made, and every award its to choose."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from starmuster.tyconian.content.entries import EducationGain, Occupation
from starmuster.tyconian.content.model import TyconianContent
from starmuster.tyconian.content.throws import ATTRIBUTES, ONE_DIE, Scores
from starmuster.tyconian.evaluate.sheet_check.attribute_history import Growth
from starmuster.tyconian.evaluate.sheet_check.facts import Case, Route, Stint, candidates
from starmuster.tyconian.rules.life import Career, Life

_EDU, _SOC = frozenset(["Edu"]), frozenset(["Soc"])
_NO_MODIFIER_HOLDS = dict.fromkeys(ATTRIBUTES, -1)


class Offer(NamedTuple):
    """`size` awards or mustering-out rolls, each good for any one of `names`."""

    names: frozenset[str]
    size: int
    # Whether it comes in a noble occupation; None if that is unknown.
    noble: bool | None = False
    # For mustering-out rolls: the benefits on the table, and the best row of cash.
    benefits: frozenset[str] | None = None
    cash: int = 0


def raised_in_youth(content: TyconianContent) -> frozenset[str]:
    """What background and schools can raise before a first occupation."""
    if "raised in youth" not in content.derived:
        awards = (name for school in content.schools for name in school.awards)
        names = (*content.leaves(awards), *content.background_menu.options, "Edu")
        content.derived["raised in youth"] = frozenset(names)
    raised: frozenset[str] = content.derived["raised in youth"]
    return raised


def youthful_best(content: TyconianContent, growth: Growth) -> dict[str, int]:
    raised, rolled = raised_in_youth(content), growth.rolled
    return {k: n if k in raised else min(n, rolled[k]) for k, n in growth.best.items()}


def youth_offers(case: Case, growth: Growth, route: Route, best: Scores) -> list[Offer]:
    content = case.content
    rolled_edu = min(growth.rolled["Edu"], growth.best["Edu"])
    offers = [Offer(content.background_menu.allowed, content.background.count(rolled_edu))]
    for school in route.schools:
        offers += _automatic(content, school.awards, False)
        if school.education:
            offers.append(Offer(_EDU, _best_gain(school.education, best)))
    return offers


def _best_gain(education: EducationGain, best: Scores) -> int:
    roll = education.dice.highest - education.dice.bonus if education.dice else 0
    roll += sum(max(m.bonus, 0) for m in education.modifiers if m.lowest <= best[m.attribute])
    return education.gain(roll, _NO_MODIFIER_HOLDS)


def _automatic(content: TyconianContent, awards: Iterable[str], noble: bool) -> Iterator[Offer]:
    for written in awards:
        award = content.automatic[written]
        yield Offer(frozenset([award]) if isinstance(award, str) else award.allowed, 1, noble)


def service_offers(case: Case, edu: int, more_terms: int, mishap: bool) -> list[Offer]:
    """`more_terms` are left for careers of unknown length; `mishap`, time for one not listed."""
    content = case.content
    offers: list[Offer] = []
    further: list[tuple[Offer, Offer]] = []
    for stint in case.stints:
        most = min(stint.most, stint.fewest + more_terms)
        cut_short = mishap if stint.mishap is None else stint.mishap
        each = [
            _career(case, stint, occupation, edu, most, cut_short)
            for occupation in candidates(stint, content)
        ]
        own, term, roll = each[0] if len(each) == 1 else _whichever(each)
        offers += own
        offers.append(roll._replace(size=content.mustering.rolls(stint.fewest)))
        if most > stint.fewest:
            further.append((term, roll))
    if further:
        more_terms = min(more_terms, sum(stint.most - stint.fewest for stint in case.stints))
        for alike in zip(*further, strict=True):
            offers.append(_either(alike, more_terms * max(offer.size for offer in alike)))
    return [offer for offer in offers if offer.size]


def _career(
    case: Case, stint: Stint, occupation: Occupation, edu: int, most: int, cut_short: bool
) -> tuple[list[Offer], Offer, Offer]:
    """What its sure terms offer, then the awards and the mustering-out rolls of one term more."""
    content, nobility = case.content, occupation.nobility
    noble, duty = nobility is not None, content.procedure.special_duty_awards
    first, later = occupation.term_awards(True), occupation.term_awards(False)
    awards = stint.fewest * (later + duty)
    if stint.fewest or (most and first > later):
        awards += first - later
    if cut_short:
        awards += max(occupation.mishap_awards(not n) for n in (stint.fewest, most))
    menu = content.term_menus[occupation][edu].allowed

    officer = min(stint.officer_rank, most + 1, occupation.top_rank(True))
    enlisted = min(stint.enlisted_rank, most, occupation.top_rank(False))
    granted = list(occupation.entry_awards)
    for is_officer, top in ((True, officer), (False, enlisted)):
        for rank in range(1, top + 1):
            granted += occupation.rank_awards(is_officer, rank)
    offers = [*_automatic(content, granted, noble), Offer(menu, awards, noble)]
    if nobility:
        position = max(nobility.position_soc - nobility.entry_soc, 0) if officer else 0
        promotions = min(most, enlisted + max(officer - 1, 0))
        offers.append(Offer(_SOC, position + promotions * nobility.promotion_soc, True))
    return offers, Offer(menu, later + duty, noble), _muster(case, occupation, officer)


def _muster(case: Case, occupation: Occupation, officer_rank: int) -> Offer:
    """One term's rolls."""
    content = case.content
    gambler = content.cash_bonus_skill
    gambles = not case.skills_known or any(held.name in (gambler, None) for held in case.skills)
    key = ("muster offer", occupation, officer_rank, gambles)
    if key not in content.derived:
        life = Life(content.races.entries[0], content, case.options)
        life.skills = {gambler: 1} if gambles else {}
        career = Career(occupation, officer=officer_rank > 0, rank=officer_rank)
        rows = ONE_DIE.highest + life.may_add_bonus(career, "benefits")
        benefits = [content.benefits[name] for name in occupation.benefits[:rows]]
        content.derived[key] = Offer(
            frozenset(content.leaves(name for benefit in benefits for name in benefit.awards)),
            content.mustering.rolls(1),
            occupation.nobility is not None,
            frozenset(benefit.name for benefit in benefits),
            max(occupation.cash[: ONE_DIE.highest + life.may_add_bonus(career, "cash")]),
        )
    offer: Offer = content.derived[key]
    return offer


def _whichever(careers: list[tuple[list[Offer], Offer, Offer]]) -> tuple[list[Offer], Offer, Offer]:
    """At least as much as any one of several careers offers."""
    own, terms, rolls = zip(*careers, strict=True)
    most = max(sum(offer.size for offer in offers) for offers in own)
    return (
        [_either([offer for offers in own for offer in offers], most)],
        _either(terms, max(offer.size for offer in terms)),
        _either(rolls, rolls[0].size),
    )


def _either(offers: Iterable[Offer], size: int) -> Offer:
    names, _, noble, benefits, cash = zip(*offers, strict=True)
    return Offer(
        frozenset().union(*names),
        size,
        noble[0] if len(set(noble)) == 1 else None,
        None if benefits[0] is None else frozenset().union(*benefits),
        max(cash),
    )


def second_awards(content: TyconianContent, offers: list[Offer]) -> list[Offer]:
    """A pack's benefit may hold several awards, so its roll can be worth more than one."""
    if "extra benefit awards" not in content.derived:
        most = max((len(benefit.awards) for benefit in content.benefits), default=0)
        content.derived["extra benefit awards"] = max(most - 1, 0)
    extra = content.derived["extra benefit awards"]
    rolls = (offer for offer in offers if extra and offer.benefits is not None)
    return [Offer(offer.names, offer.size * extra, offer.noble) for offer in rolls]
