"""Spends what a draft has left, as someone in its role would."""

from collections.abc import Iterable, Sequence

from starmuster.core.arithmetic import Points
from starmuster.core.shapes import MAX_LIST_LENGTH
from starmuster.core.stream import Stream
from starmuster.frontiers.content.entries import ATTRIBUTES, HIGHEST_SCORE, PHYSICAL, Role
from starmuster.frontiers.content.indexes import SkillRef
from starmuster.frontiers.content.model import FrontiersContent
from starmuster.frontiers.generate.draft import Draft
from starmuster.frontiers.rules.prices import Training, own_bp, own_skill_points, profession_of
from starmuster.frontiers.rules.scores import Scores
from starmuster.frontiers.schemas.options import FrontiersOptions

_HOBBY_LEVELS = (1, 2, 2, 2, 3)
_KEY_SKILL_BP_LEVELS = 3
# Age is left to take a score no lower than this, while XP last.
_FRAIL = 30
# Past this many points in the key skill, a veteran spreads out more than climbs.
_EXPERTISE = 30
# In twelfths of the points in hand.
_SUITE_SHARE, _KEY_SKILL_SHARES, _SKILL_SHARES, _TRAINING_SHARE = 6, (5, 6, 7), (3, 4, 6), 2


def spare_bp(draft: Draft, content: FrontiersContent, options: FrontiersOptions) -> Points:
    """Before what skills take."""
    bp: Points = own_bp(draft.starting["INT"], content, options) - sum(draft.bp_raises.values())
    for held in draft.disadvantages:
        bp += held.points
    for held in draft.advantages:
        bp -= held.points
    return bp


def priced(draft: Draft, content: FrontiersContent) -> tuple[Training, Points, int]:
    """The draft's training, and the BP and the points that its suites and skills take."""
    training = Training(content, draft.race, draft.psas, draft.advantages + draft.disadvantages)
    bp: Points = 0
    points = 0
    for suite in sorted(draft.suites, key=lambda suite: bool(suite.within)):
        points += training.suite_price(suite, training.suite_level(suite), draft.suites[suite])
        training.raise_suite(suite, draft.suites[suite])
    for ref, level, bp_levels in draft.skills.values():
        free = training.levels.get(ref.key, 0)
        bp += training.bp_price(free, free + bp_levels)
        points += training.price(ref, free + bp_levels, level)
        training.learn(ref, level)
    return training, bp, points


class Spender:
    def __init__(
        self,
        draft: Draft,
        role: Role,
        content: FrontiersContent,
        options: FrontiersOptions,
        stream: Stream,
    ) -> None:
        self._draft, self._role, self._stream = draft, role, stream
        self._content, self._options = content, options
        self.training, bp, self._spent = priced(draft, content)
        self._bp = spare_bp(draft, content, options) - bp
        self._points = 0
        self._key, self._liked, self._background = content.skills_of[role]

    def spend(self, earned_xp: int) -> None:
        draft, content, role = self._draft, self._content, self._role
        self._spend_bp()
        logic = draft.starting["LOG"] + draft.bp_raises.get("LOG", 0)
        own = (
            own_skill_points(logic, content, self._options) + profession_of(draft.psas, content)[1]
        )
        xp = content.aging.xp_after(draft.years) + earned_xp - sum(draft.xp_raises.values())
        spare_xp = xp - max(0, self._spent - own)
        if spare_xp:
            used = self._offset_age(spare_xp)
            drill = min(earned_xp * _TRAINING_SHARE // 12, spare_xp - used)
            used += drill - self._raise(draft.xp_raises, role.attributes, drill)
            xp -= used
        self._points = own + xp - self._spent
        self._buy_suite()
        self._buy_skills()
        self._raise(draft.xp_raises, (*role.attributes, *ATTRIBUTES), min(self._points, xp))

    def _score(self, name: str) -> int:
        draft = self._draft
        start = draft.starting.get(name) or self._content.abilities_of[draft.race][name] or 0
        loss = self._content.aging.loss_after(draft.years) if name in PHYSICAL else 0
        return start + draft.bp_raises.get(name, 0) + draft.xp_raises.get(name, 0) - loss

    def _raise(self, raises: Scores, names: Iterable[str], points: int) -> int:
        """Fills each score in turn, and gives back what is left."""
        for name in names:
            if points <= 0:
                break
            more = 0 if name in self._draft.kept else min(points, HIGHEST_SCORE - self._score(name))
            if more > 0:
                raises[name] = raises.get(name, 0) + more
                points -= more
        return points

    def _offset_age(self, xp: int) -> int:
        draft, left = self._draft, xp
        for name in PHYSICAL:
            wanted = min(draft.starting[name], _FRAIL) - self._score(name)
            if name in self._role.attributes:
                wanted = max(wanted, (draft.starting[name] - self._score(name)) // 2)
            if (wanted := min(wanted, left)) > 0:
                left -= wanted - self._raise(draft.xp_raises, (name,), wanted)
        return xp - left

    def _spend_bp(self) -> None:
        draft, role, stream = self._draft, self._role, self._stream
        self._learn_by_bp(self._key, _KEY_SKILL_BP_LEVELS)
        for ref in stream.sample(self._background, stream.between(2, 3)):
            self._learn_by_bp(ref, stream.pick(_HOBBY_LEVELS))
        if self._bp >= 1:
            racial = [n for n, score in self._content.abilities_of[draft.race].items() if score]
            first = stream.pick((*role.attributes, *racial))
            self._raise(draft.bp_raises, (first, *role.attributes, *ATTRIBUTES), int(self._bp))

    def _learn_by_bp(self, ref: SkillRef, most: int) -> None:
        training, skills = self.training, self._draft.skills
        if ref.key in skills or len(skills) >= MAX_LIST_LENGTH or not training.open_to_bp(ref):
            return
        free = training.levels.get(ref.key, 0)
        for level in range(min(most, self._content.top_level), free, -1):
            if (price := training.bp_price(free, level)) <= self._bp:
                self._bp -= price
                skills[ref.key] = ref, level, level - free
                training.learn(ref, level)
                return

    def _buy_suite(self) -> None:
        draft, content, training = self._draft, self._content, self.training
        budget = self._points * _SUITE_SHARE // 12
        for name in () if draft.suites else self._role.suites:
            suite = content.suites[name]
            level = training.level_within(0, budget // suite.price, True)
            # A suite is basic training: it stays a level under what the rest could buy.
            level -= level > 1
            had = [draft.skills[key] for key in content.members[suite] if key in draft.skills]
            if level > 0 and training.offers(suite) and not any(by_bp for _, _, by_bp in had):
                draft.suites[suite] = level
                if had:
                    self.training, _, spent = priced(draft, content)
                    self._points -= spent - self._spent
                else:
                    self._points -= training.suite_price(suite, 0, level)
                    training.raise_suite(suite, level)
                return

    def _buy(self, ref: SkillRef, budget: int, most: int) -> None:
        """Up to the highest level that the budget reaches."""
        training, draft = self.training, self._draft
        now = training.levels.get(ref.key, 0)
        if now >= most or ref.key in draft.kept or ref.group in training.barred:
            return
        inside = training.in_psa(ref)
        level = min(most, training.level_within(now, budget, inside))
        if level > now and (len(draft.skills) < MAX_LIST_LENGTH or ref.key in draft.skills):
            self._points -= training.table_price(now, level, inside)
            had = draft.skills.get(ref.key)
            draft.skills[ref.key] = ref, level, had[2] if had else 0
            training.levels[ref.key] = level

    def _buy_skills(self) -> None:
        stream, top, key = self._stream, self._content.top_level, self._key
        share = self._points * stream.pick(_KEY_SKILL_SHARES) // 12
        self._buy(key, min(share, (share + 2 * _EXPERTISE) // 3), top)
        self._buy(key, self._points, min(top, _KEY_SKILL_BP_LEVELS))
        most = max(1, self.training.levels.get(key.key, 0) - 1)
        for ref in self._liked:
            if self._points <= 0:
                return
            if stream.chance(5 if ref.key in self.training.taught else 2, 6):
                self._buy(ref, max(1, self._points * stream.pick(_SKILL_SHARES) // 12), most)
        self._use_up(list(self.training.taught), most)
        if self._points > 2:
            self._use_up([key.key], top)
            self._use_up(list(self.training.taught), top)
            self._use_up(list(self._content.skills.by_name), top)

    def _use_up(self, names: Sequence[str], most: int) -> None:
        """Each skill once, in a random order, with half of what is left or all of the last few."""
        left, refs = list(names), self._content.skill_index.refs
        while left and self._points > 0:
            ref = refs[left.pop(self._stream.below(len(left)))]
            self._buy(ref, max(self._points // 2, min(self._points, 3)), most)
