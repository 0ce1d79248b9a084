"""A quick, generous count of the wanted levels that an outline has on offer."""

from collections.abc import Iterable

from starmuster.tyconian.rules.courses import Studies
from starmuster.tyconian.rules.life import MAX_OCCUPATIONS
from starmuster.tyconian.solve.constraints import Goal
from starmuster.tyconian.solve.reach import reach_of
from starmuster.tyconian.solve.schedule import Lineup
from starmuster.tyconian.solve.start import Start


class Supply:
    """`levels` are those that the goal still lacks. Edu is left out, since schools give so much."""

    def __init__(self, goal: Goal, start: Start, levels: dict[str, int]) -> None:
        content = start.life.content
        self._start, self._gives = start, reach_of(content).gives
        self._levels = levels = {name: count for name, count in levels.items() if name != "Edu"}
        ranks = [career.rank for career in start.life.careers if career.officer]
        self._promotions = goal.min_rank - max(ranks, default=1)
        self._raises = sum(count for name, count in levels.items() if name in start.highest)
        self._wanted = sum(levels.values())
        if not start.has_background:
            childish = sum(
                n for name, n in levels.items() if name in content.background_menu.allowed
            )
            self._wanted -= min(childish, content.background.count(start.highest["Edu"]))
        self._by_lineup: dict[Lineup | None, tuple[int, int, int]] = {}

    def _useful(self, awards: Iterable[str]) -> int:
        return sum(not self._levels.keys().isdisjoint(self._gives[name]) for name in awards)

    def _offered_by(self, lineup: Lineup | None) -> tuple[int, int, int]:
        """The most for entering its occupations, for each full term and for each mishap."""
        content = self._start.life.content
        entering, per_term, per_mishap = [], 0, 0
        for each in content.occupations if lineup is None else lineup:
            granted = (each.entry_awards, *each.officer_awards.values())
            first_term = max(each.first_term_awards - each.awards, 0)
            entering.append(sum(map(self._useful, granted)) + first_term)
            ennobled = bool(each.nobility and "Soc" in self._levels)
            per_term = max(per_term, each.awards + content.procedure.special_duty_awards + ennobled)
            per_mishap = max(per_mishap, each.mishap_awards(False))
        return sum(sorted(entering)[-MAX_OCCUPATIONS:]), per_term, per_mishap

    def could_do(
        self, studies: Studies, terms: int, mishaps: int, lineup: Lineup | None = None
    ) -> bool:
        """With no lineup, whether the best occupations could."""
        if terms < self._promotions:
            return False
        if self._wanted <= terms:
            return True
        if lineup not in self._by_lineup:
            self._by_lineup[lineup] = self._offered_by(lineup)
        entering, per_term, per_mishap = self._by_lineup[lineup]
        short = self._wanted - entering - terms * per_term - mishaps * per_mishap
        if self._raises:
            life, serving = self._start.life, self._start.serving
            rolls = life.content.mustering.rolls(terms + (serving.terms if serving else 0))
            short -= min(rolls, self._raises)
        return short <= 0 or (
            short <= len(studies.awards) and short <= self._useful(studies.awards)
        )
