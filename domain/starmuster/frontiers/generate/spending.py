"""Spends what a draft has left, as someone in its role would."""

from collections.abc import Iterable

from starmuster.core import effort
from starmuster.core.shapes import MAX_LIST_LENGTH
from starmuster.core.stream import Stream
from starmuster.frontiers.content.entries import ATTRIBUTES, Suite
from starmuster.frontiers.content.indexes import SkillRef
from starmuster.frontiers.evaluate.state import HeldSkill
from starmuster.frontiers.generate.draft import Draft
from starmuster.frontiers.rules import aging, budgets, limits, prices, suites
from starmuster.frontiers.rules.starting_scores import Scores

_HOBBY_LEVELS = (1, 2, 2, 2, 3)
# The level to which the role's key skill is taken before anything else is bought.
_KEY_SKILL_LEVEL = 3
# While XP last, they keep age from taking a score below this.
_FRAIL_SCORE = 30
# Past this many points in the key skill, a veteran spreads out more than climbs.
_EXPERT_POINTS = 30
# Shares of the points in hand, in twelfths.
_SUITE_SHARE = 6
_KEY_SKILL_SHARES = (5, 6, 7)
_LIKED_SKILL_SHARES = (3, 4, 6)
# The share of earned XP that goes to the role's scores, in twelfths.
_SCORE_SHARE = 2


class Spender:
    """Spends one draft's BP, and then its skill points and XP."""

    def __init__(self, draft: Draft, stream: Stream) -> None:
        self._draft, self._stream = draft, stream
        self._content, self._role = draft.content, draft.role
        self._skills = draft.content.role_skills[draft.role]
        self._losses = aging.score_losses(draft.years, draft.content)
        priced = draft.priced_skills()
        self._training = priced.training
        self._bp = draft.bp_before_skills() - priced.bp
        self._drafted_price = priced.points
        # The most that suites and skills may cost, and what is left of that.
        self._most = self._points = 0

    def spend(self, earned_xp: int) -> dict[str, int]:
        """Adds the purchases to the draft, and gives the level of every skill that it knows."""
        draft, content, role = self._draft, self._content, self._role
        self._spend_bp()
        logic = draft.starting["LOG"] + draft.bp_raises.get("LOG", 0)
        skill_points = budgets.skill_points(logic, content, draft.options)
        skill_points += budgets.profession_bonus(draft.psas, content).points
        all_xp = aging.xp_for_years(draft.years, content) + earned_xp

        def xp_left() -> int:
            return all_xp - sum(draft.xp_raises.values())

        def xp_to_spare(skills_price: int) -> int:
            xp = xp_left()
            return xp - budgets.xp_spent_on_skills(skills_price, skill_points, xp)

        if all_xp:
            self._offset_age(xp_to_spare(self._drafted_price))
            for_scores = min(earned_xp * _SCORE_SHARE // 12, xp_to_spare(self._drafted_price))
            self._raise(draft.xp_raises, role.attributes, for_scores)
        self._most = budgets.most_for_skills(skill_points, xp_left())
        self._points = self._most - self._drafted_price
        self._buy_suite()
        self._buy_skills()
        last_xp = xp_to_spare(self._most - self._points)
        self._raise(draft.xp_raises, (*role.attributes, *ATTRIBUTES), last_xp)
        return self._training.levels

    def _score(self, name: str) -> int:
        draft = self._draft
        start = draft.starting.get(name) or self._content.racial_scores[draft.race][name]
        raised = draft.bp_raises.get(name, 0) + draft.xp_raises.get(name, 0)
        return start + raised - self._losses.get(name, 0)

    def _raise(self, raises: Scores, names: Iterable[str], points: int) -> int:
        """Raises each score in turn as far as it goes, and gives the points spent."""
        left = points
        for name in names:
            if left <= 0:
                break
            more = min(left, limits.room_to_raise(self._score(name)))
            if more > 0 and name not in self._draft.kept:
                raises[name] = raises.get(name, 0) + more
                left -= more
        return points - left

    def _offset_age(self, xp: int) -> None:
        """Buys back what makes a score frail, and half of what age took from the role's scores."""
        draft = self._draft
        for name in self._losses:
            starting, score = draft.starting[name], self._score(name)
            wanted = min(starting, _FRAIL_SCORE) - score
            if name in self._role.attributes:
                wanted = max(wanted, (starting - score) // 2)
            xp -= self._raise(draft.xp_raises, (name,), min(wanted, xp))

    def _spend_bp(self) -> None:
        """On the key skill if BP can buy it, on a few hobbies, and then on a score."""
        draft, role, stream = self._draft, self._role, self._stream
        self._learn_with_bp(self._skills.key, _KEY_SKILL_LEVEL)
        for ref in stream.sample(self._skills.background, stream.between(2, 3)):
            self._learn_with_bp(ref, stream.pick(_HOBBY_LEVELS))
        if self._bp >= 1:
            first = stream.pick((*role.attributes, *self._content.racial_scores[draft.race]))
            self._raise(draft.bp_raises, (first, *role.attributes, *ATTRIBUTES), int(self._bp))

    def _learn_with_bp(self, ref: SkillRef, highest: int) -> None:
        training, skills = self._training, self._draft.skills
        if ref.key in skills or len(skills) >= MAX_LIST_LENGTH or not training.bp_can_buy(ref):
            return
        free = training.levels.get(ref.key, 0)
        for level in range(limits.nearest_level(highest, self._content), free, -1):
            if (price := prices.bp_price(free, level, self._content)) <= self._bp:
                self._bp -= price
                skills[ref.key] = HeldSkill(ref, level, level - free)
                training.learn(ref, level)
                return

    def _buy_suite(self) -> None:
        """The first of the role's suites that the draft may buy, unless it has one."""
        draft, content = self._draft, self._content
        for name in () if draft.suites else self._role.suites:
            suite = content.suites[name]
            level = self._suite_level(suite, self._points * _SUITE_SHARE // 12)
            had = [draft.skills[key] for key in content.suite_skills[suite] if key in draft.skills]
            if (
                level
                and suites.may_buy(suite, self._training)
                and not any(s.bp_levels for s in had)
            ):
                draft.suites[suite] = level
                if had:
                    # The suite makes the skills that the draft has cheaper.
                    priced = draft.priced_skills()
                    self._training, self._points = priced.training, self._most - priced.points
                else:
                    self._points -= suites.buy({suite: level}, self._training)
                return

    def _suite_level(self, suite: Suite, points: int) -> int:
        """A suite is basic training, so above level 1 it stays one under what the points buy."""
        content, level = self._content, 0
        while (
            level < content.top_level and prices.suite_price(suite, 0, level + 1, content) <= points
        ):
            level += 1
        return level - 1 if level > 1 else level

    def _buy_skills(self) -> None:
        """The key skill first, then the role's other skills below it, then whatever is cheap."""
        stream, top, key = self._stream, self._content.top_level, self._skills.key
        training = self._training
        share = self._points * stream.pick(_KEY_SKILL_SHARES) // 12
        self._buy(key, min(share, (share + 2 * _EXPERT_POINTS) // 3), top)
        self._buy(key, self._points, min(_KEY_SKILL_LEVEL, top))
        below_key = max(1, training.levels.get(key.key, 0) - 1)
        for ref in self._skills.liked:
            if self._points <= 0:
                return
            if stream.chance(5 if ref.key in training.psa_skills else 2, 6):
                share = self._points * stream.pick(_LIKED_SKILL_SHARES) // 12
                self._buy(ref, max(1, share), below_key)
        self._use_up(training.psa_skills, below_key)
        if self._points > 2:
            self._use_up([key.key], top)
            self._use_up(training.psa_skills, top)
            self._use_up(self._content.skills.by_name, top)

    def _use_up(self, names: Iterable[str], highest: int) -> None:
        """Tries each skill once, in a random order, with half of what is left or the last few."""
        left, refs = list(names), self._content.skill_index.refs
        effort.spend(len(left))
        while left and (points := self._points) > 0:
            ref = refs[left.pop(self._stream.below(len(left)))]
            self._buy(ref, max(points // 2, min(points, 3)), highest)

    def _buy(self, ref: SkillRef, points: int, highest: int) -> None:
        """Raises a skill as far as the points go, and no further than `highest`."""
        training, draft, content = self._training, self._draft, self._content
        now = training.levels.get(ref.key, 0)
        if now >= highest or ref.key in draft.kept or training.is_barred(ref):
            return
        in_psa, had = training.in_psa(ref), draft.skills.get(ref.key)
        level, price = now, 0
        for higher in range(now + 1, highest + 1):
            if (dearer := prices.skill_price(now, higher, in_psa, content)) > points:
                break
            level, price = higher, dearer
        if level > now and (had or len(draft.skills) < MAX_LIST_LENGTH):
            self._points -= price
            draft.skills[ref.key] = HeldSkill(ref, level, had.bp_levels if had else 0)
            training.learn(ref, level)
