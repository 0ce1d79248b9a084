"""Works out which dice and awards an outline of a life needs in order to meet a goal."""

from collections.abc import Container, Iterable
from functools import partial
from itertools import chain

from starmuster.tyconian.content.model import Menu
from starmuster.tyconian.content.throws import LOWEST_ROLL, ONE_DIE
from starmuster.tyconian.rules.courses import Studies
from starmuster.tyconian.rules.life import Career
from starmuster.tyconian.solve.allocation import Chances, Claim, share_out
from starmuster.tyconian.solve.constraints import Goal
from starmuster.tyconian.solve.reach import reach_of
from starmuster.tyconian.solve.schedule import Stage, Stint, awards_in
from starmuster.tyconian.solve.skill_room import Room
from starmuster.tyconian.solve.start import Start

# The stage of a ceiling that awards may pass at once.
_ONLY_AS_ROLLED = -1


class Plan:
    """`stages` is indexed by how many careers the character has entered."""

    def __init__(
        self, goal: Goal, start: Start, room: Room, studies: Studies, stints: list[Stint]
    ) -> None:
        life = start.life
        self.goal, self.start, self.studies, self.stints = goal, start, studies, stints
        self.content = life.content
        self._reach = reach_of(life.content)
        self.stages = [Stage(None) for _ in range(len(life.careers) + (not start.serving))]
        # Bounds on rolled scores; a ceiling holds until the stage's mishap.
        self.floors: dict[str, int] = {}
        self.ceilings: dict[str, tuple[int, int]] = {}
        self.best_education = False
        # The skills that will, or may, come with no choice.
        self.automatic: list[str] = []
        self._levels: dict[str, int] = {}
        self._sure: list[Chances] = []
        self._lucky: list[Chances] = []
        self._highest = start.highest
        # Awards of Soc that the first career must give for a noble second to be open.
        self._climb = 0
        self._edu_goal = 0
        self._room = room
        entering = (
            name for s in stints[bool(start.serving) :] for name in s.occupation.entry_awards
        )
        self._strays = room.strays(chain(studies.awards, entering))
        # Room was sought for skills that a life already at its limit would have lost instead.
        self.is_crowded = False

    def work_out(self, edu_goal: int = 0) -> bool:
        """False if even the best dice fall short. Call it once."""
        is_enough = self._claim_chances(edu_goal)
        # Their claims point back here, and the garbage collector would stall a later request.
        self._sure, self._lucky = [], []
        return is_enough

    def _claim_chances(self, edu_goal: int) -> bool:
        goal, start = self.goal, self.start
        held, self._edu_goal = start.life.skills, edu_goal
        self._levels = {name: level - held.get(name, 0) for name, level in goal.skills.items()}
        self._levels["Int"] = 0
        if not (self._allow_mishaps() and self._cap_edu() and self._bound_scores(edu_goal)):
            return False
        edu = max(self._study(), edu_goal)
        ranked = any(c.officer and c.rank >= goal.min_rank for c in start.life.careers)
        ranked = ranked or not goal.min_rank
        for index, stint in enumerate(self.stints):
            ranked |= self._serve(index, stint, edu, 0 if ranked else goal.min_rank)
        if not (ranked and self._enough_cash()):
            return False
        room, highest = self._room, self._highest
        self.is_crowded = room.turns_on(self._strays, highest)
        levels = room.with_mind(self._levels, highest, self.automatic, self._strays)
        if not share_out(levels, self._sure + self._lucky):
            return False
        for name, score in room.ample_rolls(highest, self.automatic).items():
            self._floor(name, score)
        return True

    def _cap_edu(self) -> bool:
        """A high Edu brings background skills, for which the skill limit may have no room."""
        edu = self._room.best_edu(self._strays)
        self.is_crowded = edu is None
        if edu is not None and edu < self._highest["Edu"]:
            self.ceilings["Edu"] = edu, self.ceilings.get("Edu", (0, _ONLY_AS_ROLLED))[1]
            self._highest = self._highest | {"Edu": edu}
        return edu is not None

    def _floor(self, attribute: str, score: int) -> None:
        self.floors[attribute] = max(self.floors.get(attribute, 0), score)

    def _allow_mishaps(self) -> bool:
        """A survival roll that its modifiers make certain needs a low score to be missed."""
        for stage, stint in enumerate(self.stints, len(self.stages)):
            throw = stint.occupation.survival
            if not stint.mishap or throw.needed(self._highest) > LOWEST_ROLL:
                continue
            for each in throw.modifiers:
                if each.bonus > 0 and self.start.lowest[each.attribute] < each.lowest:
                    ceiling = min(each.lowest - 1, self._highest[each.attribute])
                    self.ceilings[each.attribute] = ceiling, stage
                    self._highest = self._highest | {each.attribute: ceiling}
            if throw.needed(self._highest) <= LOWEST_ROLL:
                return False
        return True

    def _bound_scores(self, edu_goal: int) -> bool:
        """Dice give what they can of each score; awards must give the rest."""
        goal, start, lost = self.goal, self.start, 0
        for school in self.studies.attempts:
            for name, least in school.needs.items():
                self._floor(name, least)
        for stint in self.stints[bool(start.serving) :]:
            if nobility := stint.occupation.nobility:
                self._floor("Soc", nobility.entry_soc + lost)
                self._climb_to(nobility.entry_soc + lost)
            lost += stint.occupation.soc_loss
        if any(least > self._highest[name] for name, least in self.floors.items()):
            return False
        targets = goal.attributes | {"Edu": max(goal.attributes.get("Edu", 0), edu_goal)}
        for name, target in targets.items():
            least = target + lost if name == "Soc" and target > 1 else target
            self._floor(name, least)
            self._levels[name] = least - self._highest[name]
            if target > start.life.maximums.get(name, target):
                return False
        return True

    def _climb_to(self, soc: int) -> None:
        first, short = self.stints[0], soc - self._highest["Soc"]
        offered = "Soc" in self.content.term_menus[first.occupation][0].allowed
        if short > 0 and offered and first.terms and not first.occupation.nobility:
            self._climb, self._highest = short, self._highest | {"Soc": soc}

    def _study(self) -> int:
        """Adds the chances of childhood and school, and gives the best Edu after them."""
        content, start, stage = self.content, self.start, self.stages[0]
        if not start.has_background:
            rolled, menu = start.life.rolled, content.background_menu
            least = content.background.count(rolled.get("Edu", start.lowest["Edu"]))
            most = content.background.count(rolled.get("Edu", self._highest["Edu"]))
            self._offer(
                self._sure,
                menu.allowed,
                least - start.used("background", "awards"),
                0,
                partial(stage.want, menu),
            )
            self._offer(self._lucky, menu.allowed, most - least, 0, partial(self._bright, least))
        self._grant(self.studies.awards, 0)
        gain = sum(
            gain.gain(gain.dice.count * gain.dice.sides if gain.dice else 0, self._highest)
            for school in self.studies.schools
            if (gain := school.education)
        )
        self._offer(self._sure, ("Edu",), gain, 0, self._study_hard)
        return self._highest["Edu"] + gain

    def _bright(self, usual: int, names: list[str]) -> None:
        table = self.content.background
        self.stages[0].want(self.content.background_menu, names)
        scores = range(self._highest["Edu"] + 1)
        self._floor("Edu", next(edu for edu in scores if table.count(edu) >= usual + len(names)))

    def _study_hard(self, names: list[str]) -> None:
        self.best_education = True
        for school in self.studies.schools:
            for each in school.education.modifiers if school.education else ():
                self._floor(each.attribute, each.lowest)

    def _serve(self, index: int, stint: Stint, edu: int, min_rank: int) -> bool:
        """Adds a career's chances, and says whether it can reach the rank."""
        (occupation, terms, mishap), content, number = stint, self.content, len(self.stages)
        career = None if index else self.start.serving
        if career is None:
            career = Career(occupation)
            self._grant(occupation.entry_awards, number)
            if number == 1 and occupation in self.studies.commissions:
                career.officer, career.rank = True, 1
                self._grant(occupation.rank_awards(True, 1), number)
        self.stages.append(stage := Stage(occupation, career.terms + terms, mishap))

        menus = content.term_menus[occupation]
        allowed, claim = menus[min(edu, len(menus) - 1)].allowed, partial(self._train, stage, menus)
        start, per_duty = self.start, content.procedure.special_duty_awards
        used = 0 if index else start.used("term", "awards") + self._climb
        stage.want(None, [] if index else ["Soc"] * self._climb)
        sure = awards_in(occupation, career.terms, terms)
        self._offer(self._sure, allowed, sure - used, number, claim)
        if self.start.life.options["skill_limit"] != "levels":
            # Skills come from the career before childhood, unless every level counts.
            self._sure = self._sure[-1:] + self._sure[:-1]
        if mishap:
            count = occupation.mishap_awards(not stage.terms) - (0 if terms else used)
            self._offer(self._sure, allowed, count, number, claim, after_mishap=True)
        duties = terms - (not index and start.missed("special_duty", occupation.special_duty))
        self._offer(self._lucky, allowed, duties * per_duty - max(used - sure, 0), number, claim)
        rows = dict(self._reach.benefit_rows[occupation])
        if self._edu_goal:
            rows.pop("Edu", None)  # It would come too late to open a table.
        if rows:
            count, claim = content.mustering.rolls(stage.terms), partial(stage.roll_for, rows)
            count -= 0 if index else start.used("muster_out", "rolls")
            self._offer(self._lucky, rows, count, number, claim, after_mishap=True)
        return self._rise(career, terms, min_rank)

    def _rise(self, career: Career, terms: int, min_rank: int) -> bool:
        occupation, stage, number = career.occupation, self.stages[-1], len(self.stages) - 1
        now = career.rank if career.officer else 0
        if career is self.start.serving and not now:
            terms -= self.start.missed("position", occupation.position)
        best = now or int(bool(occupation.position and terms))
        if best and occupation.promotion:
            if career is self.start.serving and (
                now or not self.start.missed("position", occupation.position)
            ):
                terms -= self.start.missed("promotion", occupation.promotion)
            best = min(best + terms, occupation.top_rank(True))
        if best >= min_rank:
            stage.rank = min_rank
        for rank in range(now + 1, best + 1):
            if rank <= stage.rank:
                self._grant(occupation.rank_awards(True, rank), number)
                continue
            for written in occupation.rank_awards(True, rank):
                if isinstance(name := self.content.automatic[written], str):
                    self.automatic.append(name)
                    self._offer(self._lucky, (name,), 1, number, partial(stage.reach, rank))
        if occupation.nobility and occupation.nobility.promotion_soc:
            first = max(now, 1)
            claim = partial(stage.reach, first + 1)
            self._offer(self._lucky, ("Soc",), best - first, number, claim)
        return best >= min_rank

    def _train(self, stage: Stage, menus: list[Menu], names: list[str]) -> None:
        stage.want(None, names)
        for edu, menu in enumerate(menus):
            if menu.allowed.issuperset(names):
                self._floor("Edu", edu)
                self.best_education |= edu > self._highest["Edu"]
                return

    def _grant(self, awards: Iterable[str], stage: int) -> None:
        for written in awards:
            award = self.content.automatic[written]
            if isinstance(award, str):
                self.automatic.append(award)
                self._levels[award] = self._levels.get(award, 0) - 1
            else:
                self._offer(self._sure, award.allowed, 1, stage, partial(self._pick, stage, award))

    def _pick(self, stage: int, menu: Menu, names: list[str]) -> None:
        self.stages[stage].want(menu, names)

    def _offer(
        self,
        chances: list[Chances],
        allowed: Container[str],
        count: int,
        stage: int,
        claim: Claim,
        after_mishap: bool = False,
    ) -> None:
        """Notes chances to gain levels, less those that a ceiling or the limit on Soc rules out."""
        barred = [
            name
            for name, (_, until) in self.ceilings.items()
            if stage < until or (stage == until and not after_mishap)
        ]
        if self._levels.get("Soc", 0) > 0:
            occupation = self.stages[stage].occupation if stage < len(self.stages) else None
            common = not (occupation and occupation.nobility)
            if common and self.goal.attributes["Soc"] > self.content.procedure.common_soc_maximum:
                barred.append("Soc")
        if barred:
            allowed = [name for name in self._levels if name in allowed and name not in barred]
        chances.append(Chances(allowed, max(count, 0), claim))

    def _enough_cash(self) -> bool:
        rolls, cash = self.content.mustering.rolls, self.start.life.cash
        for stage in self.stages:
            if self.goal.cash > cash and stage.occupation:
                cash += rolls(stage.terms) * max(stage.occupation.cash[: ONE_DIE.sides])
        return cash >= self.goal.cash
