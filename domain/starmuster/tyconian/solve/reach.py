"""The most that content can give a life, for ruling outlines out quickly."""

from starmuster.tyconian.content.entries import Occupation
from starmuster.tyconian.content.model import TyconianContent
from starmuster.tyconian.content.throws import ONE_DIE


class Reach:
    def __init__(self, content: TyconianContent) -> None:
        occupations = content.occupations
        # All that each automatic award, and each occupation, can raise.
        self.gives = {name: content.leaves([name]) for name in content.automatic}
        self.teaches = {each: _taught_by(each, content) for each in occupations}
        self.benefit_rows = {each: _benefit_rows(each, content) for each in occupations}
        # Plans steer only officers' promotions, so they cannot count on these.
        by_rank = (awards for each in occupations for awards in each.enlisted_awards.values())
        self.unplanned = frozenset(content.leaves(name for awards in by_rank for name in awards))
        # The Edu that opens every table.
        self.top_gate = max(table.min_edu for each in occupations for table in each.tables)


def reach_of(content: TyconianContent) -> Reach:
    if Reach not in content.derived:
        content.derived[Reach] = Reach(content)
    reach: Reach = content.derived[Reach]
    return reach


def _taught_by(occupation: Occupation, content: TyconianContent) -> frozenset[str]:
    names = [*occupation.entry_awards, *(["Soc"] if occupation.nobility else [])]
    names += [name for awards in occupation.officer_awards.values() for name in awards]
    names += [name for benefit in occupation.benefits for name in content.benefits[benefit].awards]
    return content.term_menus[occupation][-1].allowed.union(content.leaves(names))


def _benefit_rows(occupation: Occupation, content: TyconianContent) -> dict[str, int]:
    """The die that gives each award on the benefits table."""
    return {
        award: row
        for row, name in enumerate(occupation.benefits[: ONE_DIE.sides], 1)
        for written in content.benefits[name].awards
        if isinstance(award := content.automatic[written], str)
    }
