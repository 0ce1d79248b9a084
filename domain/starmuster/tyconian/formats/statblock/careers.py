"""Gathers careers from facts that a block gives in any order."""

from collections.abc import Mapping
from typing import Any

from starmuster.core.text import name_key
from starmuster.tyconian.content.entries import Occupation, terms_to_reach
from starmuster.tyconian.content.model import TyconianContent


class Careers:
    """A fact joins the latest career, unless that has one of its kind: then another begins."""

    def __init__(self, content: TyconianContent) -> None:
        self._content = content
        self._held: list[dict[str, Any]] = []
        self.titles = {
            name_key(title): title
            for each in content.occupations
            for title in (*each.enlisted_titles, *each.officer_titles)
        }

    def add(self, **fields: Any) -> bool:
        if not self._held or any(self._held[-1].get(k, v) != v for k, v in fields.items()):
            self._held.append({})
        self._held[-1] |= fields
        return True

    def has_occupation(self) -> bool:
        return any("occupation" in career for career in self._held)

    def occupation_or_title(self, words: str) -> bool:
        """`Agent` is a Spy's title, and also another name for the Spy."""
        occupation, title = self._content.occupations.find(words), self.titles.get(name_key(words))
        latest = self._held[-1].get("occupation") if self._held else None
        if occupation and not (title and latest == occupation.name):
            return self.add(occupation=occupation.name)
        return self.title(words)

    def title(self, words: str) -> bool:
        title = self.titles.get(name_key(words))
        return title is not None and self.add(title=title)

    def listed(self) -> list[dict[str, Any]]:
        """A career that gives no rank takes the one that its title stands for."""
        for career in self._held:
            occupation = self._content.occupations.find(career.get("occupation", ""))
            if occupation and "rank" not in career and "officer" not in career:
                career |= rank_of(occupation, career)
        return self._held


def rank_of(occupation: Occupation, career: Mapping[str, Any]) -> dict[str, Any]:
    """Empty unless exactly one rank has the title; an occupation with no ranks has no title.

    Empty too if the terms given cannot reach that rank: our ladder may not be the writer's, so
    the title alone is a doubt, where the rank would break a printed rule.
    """
    title, terms = career.get("title"), career.get("terms", 0)
    ranks = [
        {"officer": officer, "rank": rank}
        for officer in (False, True)
        for rank in range(officer, occupation.top_rank(officer) + 1)
        if occupation.title(officer, rank) == title and terms_to_reach(officer, rank) <= terms
    ]
    return ranks[0] if len(ranks) == 1 else {}
