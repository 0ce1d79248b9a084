"""Spends what a plan leaves: flaws, attributes, advantages, skills and karma, in that order."""

from collections.abc import Container

from starmuster.core.stream import Stream
from starmuster.starfarer.generate.budget import Plan
from starmuster.starfarer.generate.roles import Profile, Tables
from starmuster.starfarer.generate.skills import Trainer
from starmuster.starfarer.generate.traits import Picker
from starmuster.starfarer.rules.budgets import ByArea, Funding, fund, shortfall
from starmuster.starfarer.rules.prices import LOWEST_ATTRIBUTE
from starmuster.starfarer.solve.base import story_traits
from starmuster.starfarer.solve.constraints import Brief

_ATTRIBUTE_MISSES = 3
_ADVANTAGES = 4
_SLACK = 2


def _fixed_attributes(plan: Plan, brief: Brief) -> Container[str]:
    """Those that the base states. If it states all and leaves points, free levels may rise."""
    character = plan.character
    stated, prices = character.attribute_pointers, character.content.prices
    if (
        len(stated) < len(character.attributes)
        or plan.targets["attributes"] - plan.spent["attributes"] < prices.first_attribute_step
        or brief.start.get("play")
    ):
        return stated
    return [name for name in stated if character.attributes[name] != prices.attribute_start]


class Spender:
    __slots__ = (
        "bases",
        "brief",
        "character",
        "fixed",
        "picker",
        "plan",
        "profile",
        "spent",
        "steps",
        "stream",
    )

    def __init__(
        self, plan: Plan, brief: Brief, profile: Profile, tables: Tables, stream: Stream, age: int
    ) -> None:
        self.plan = plan
        self.brief = brief
        self.profile = profile
        self.stream = stream
        self.character = plan.character
        self.spent = plan.spent
        self.bases = plan.character.bases()
        self.steps = plan.character.content.prices.attribute_steps
        self.fixed = _fixed_attributes(plan, brief)
        self.picker = Picker(plan.character, profile, tables, stream, age)
        if "play" in brief.start:
            self.picker.barred.update(story_traits(brief.start, brief.content))

    def spend(self) -> None:
        character, spent, picker = self.character, self.spent, self.picker
        if "flaws" not in self.brief.start:
            self._take_flaws()
        self._buy_attributes()
        self._buy_advantages()
        self._buy_skills()
        funding = self._funding(spent)
        if funding.needed > spent["flaws"]:
            spent["flaws"] += picker.draw(self.profile.flaws, funding.needed - spent["flaws"])
            lacking, room = funding.needed - spent["flaws"], character.flaw_cap - spent["flaws"]
            spent["flaws"] += picker.sweep(lacking, room, flaws=True)
            self._sell_attributes(funding.needed)
        if "karma_bought" not in self.brief.start:
            unspent = sum(funding.left.values()) + max(0, spent["flaws"] - funding.needed)
            character.karma_bought = min(unspent, character.karma_room(picker.essence))

    def _funding(self, spent: ByArea) -> Funding:
        character = self.character
        movable = character.content.prices.movable
        return fund(self.bases, spent, character.karma_bought, movable)

    def _spare_flaw_points(self) -> int:
        """Those in hand that no area has been promised."""
        targets, spent = self.plan.targets, self.spent
        promised = {area: max(targets[area], spent[area]) for area in targets}
        return max(0, spent["flaws"] - self._funding(promised).needed)

    def _ceiling(self, area: str) -> int:
        """The most that flaw points may lift an area to."""
        order = self.character.order
        rank = order.index(area)
        if not rank:
            return self.bases[area] + self.character.flaw_cap
        higher = order[rank - 1]
        return max(self.bases[higher], self.spent[higher])

    def _budget(self, area: str) -> int:
        """An area's target, with the spare flaw points that skills will have no room for."""
        target = self.plan.targets[area]
        # An area that is to spend less than its base has promised the rest to skills or karma.
        if area != self.character.order[0] or target < self.bases[area]:
            return target
        skills_room = max(0, self._ceiling("skills") - self.plan.targets["skills"])
        return target + max(0, self._spare_flaw_points() - skills_room // 2)

    def _take_flaws(self) -> None:
        """A typical NPC has a flaw or two, and now and then a weak attribute."""
        character, spent, stream = self.character, self.spent, self.stream
        spent["flaws"] += self.picker.signature(character.flaw_cap - spent["flaws"], flaws=True)
        room = character.flaw_cap // 2 - spent["flaws"]
        held = [trait.kind for trait in character.traits.values()].count("flaws")
        if room > 0 and held < 3:
            taken = self.picker.draw(self.profile.flaws, room * 2 // 3, 1 + stream.below(3 - held))
            spent["flaws"] += taken
            room -= taken
        if self.profile.weak_attributes and not stream.below(5):
            self._sell_back(stream.pick(self.profile.weak_attributes), room)

    def _sell_attributes(self, needed: int) -> None:
        """For flaw points that the catalog's flaws cannot give."""
        character, spent = self.character, self.spent
        for name in reversed(self.profile.ranked_attributes):
            for _ in range(character.content.prices.attribute_start):
                if spent["flaws"] < needed:
                    self._sell_back(name, character.flaw_cap - spent["flaws"])

    def _sell_back(self, name: str, room: int) -> None:
        """One level, if nothing that the character has or was asked for depends on it."""
        character = self.character
        prices, level = character.content.prices, character.attributes[name] - 1
        gain = prices.attributes[level + 1] - prices.attributes[level]
        if (
            level < prices.attribute_start
            and level >= max(LOWEST_ATTRIBUTE, self.brief.minimums.attributes.get(name, 0))
            and gain <= room
            and name != "ESS"
            and not (name == "STR" and character.effects().strength)
            and name not in character.attribute_pointers
            and all(
                skill.points <= character.allowances(name)[level]
                for skill in character.skills.values()
                if skill.limit == name and (skill.level > skill.free or skill.banked)
            )
        ):
            character.attributes[name] = level
            self.spent["flaws"] += gain

    def _step(self, name: str) -> int | None:
        """What one more level of an attribute costs, if it is one that may be raised."""
        return None if name in self.fixed else self.steps.get(self.character.attributes[name])

    def _raise_within(self, name: str, budget: int) -> bool:
        step = self._step(name)
        if step is None or self.spent["attributes"] + step > budget:
            return False
        self.character.attributes[name] += 1
        self.spent["attributes"] += step
        return True

    def _buy_attributes(self) -> None:
        character, spent, below = self.character, self.spent, self.stream.below
        budget, deck = self._budget("attributes"), self.profile.attributes
        families = character.content.skill_index.families
        key = self.profile.key_skills[0].limit or ""
        while key in families:
            key = families[key][0].limit or ""
        start = character.content.prices.attribute_start
        for _ in range(start + 1 + character.proficiency // 10 - character.attributes[key]):
            self._raise_within(key, budget)
        if not character.allowances(key)[character.attributes[key]]:
            self._top_up(key, urgent=True)
        misses = 0
        while misses < _ATTRIBUTE_MISSES:
            misses += not self._raise_within(deck[below(len(deck))], budget)
        # The cheapest steps use up the rest; the role's own attributes win ties.
        levels = character.attributes
        raisable = [
            name
            for name in self.profile.ranked_attributes
            if levels[name] >= start and name not in self.fixed
        ]
        while raisable:
            name = min(raisable, key=levels.__getitem__)
            if not self._raise_within(name, budget):
                if spent["attributes"] < self.plan.targets["attributes"]:
                    left = self.bases["attributes"] - spent["attributes"]
                    self._top_up(name, urgent=left > character.content.prices.movable)
                return

    def _top_up(self, name: str, *, urgent: bool) -> None:
        """One more step, with flaw points in hand or, if it is urgent, with more flaws."""
        character, targets, spent = self.character, self.plan.targets, self.spent
        total = spent["attributes"] + (self._step(name) or 0)
        # An area ranked after it has been promised that attributes will reach their target.
        if spent["attributes"] < targets["attributes"] > self.bases["attributes"]:
            self._raise_within(name, total)
            return
        if total > self._ceiling("attributes"):
            return
        movable = character.content.prices.movable
        after = {"attributes": total, "flaws": character.flaw_cap if urgent else spent["flaws"]}
        # Advantages may have to give skills the CP that attributes were to give.
        yielding = max(spent["advantages"], targets["advantages"] - movable)
        for advantages in (targets["advantages"], yielding)[: 1 + urgent]:
            trial = targets | after | {"advantages": advantages}
            if shortfall(self.bases, trial, character.karma_bought, movable) <= 0:
                targets["advantages"] = advantages
                self._raise_within(name, total)
                return

    def _buy_advantages(self) -> None:
        character, spent, picker = self.character, self.spent, self.picker
        left = self._budget("advantages") - spent["advantages"]
        if left <= 0:
            return
        points = left
        left -= picker.signature(left, flaws=False)
        if character.options["psionics"] and (
            character.psionics or self.stream.below(100) < self.profile.role.psionic_chance
        ):
            left -= picker.psionics(left * 3 // 4)
        movable = character.content.prices.movable
        stranded = self.plan.targets["attributes"] - spent["attributes"]
        stranded -= min(movable, max(0, self.bases["skills"] + movable - spent["skills"]))
        karma = max(character.karma_bought, stranded)
        picker.allow_cyberware(self.brief.minimums.attributes.get("ESS", 0), karma)
        # A last point or two are better left for skills or karma than spent on a trifle.
        slack = 0 if self.plan.targets["advantages"] > self.bases["advantages"] else _SLACK
        left -= picker.draw(self.profile.advantages, left, _ADVANTAGES + left // 40)
        left -= picker.deepen(left, flaws=False)
        if left > slack:
            left -= picker.draw(self.profile.advantages, left, enough=slack)
        if left > slack:
            left -= picker.sweep(left, left, flaws=False)
        spent["advantages"] += points - left

    def _buy_skills(self) -> None:
        character, spent, base = self.character, self.spent, self.bases["skills"]
        movable, karma = character.content.prices.movable, character.karma_bought
        unspent = overspent = 0
        for area in ("attributes", "advantages"):
            if (left := self.bases[area] - spent[area]) > 0:
                unspent += left
            else:
                overspent -= left
        flaw_points = max(spent["flaws"], self.plan.needed)
        moved = min(movable, unspent)
        lift = max(0, min(flaw_points - overspent, self._ceiling("skills") - base))
        budget = base + min(moved + lift, unspent - overspent + flaw_points - karma)
        trainer = Trainer(
            character, self.stream, max(budget, self.plan.targets["skills"]) - spent["skills"]
        )
        points = trainer.left
        if points > 0:
            trainer.train(self.profile, self.picker.tables)
        spent["skills"] += points - trainer.left
