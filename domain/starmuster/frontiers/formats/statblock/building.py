"""Makes the build that a block describes, choosing what the block does not say."""

from typing import Any, cast

from starmuster.core.arithmetic import tidy
from starmuster.core.shapes import MAX_NUMBER
from starmuster.core.text import listed
from starmuster.formats.importing import checked
from starmuster.formats.statblock.history import Event, buy_gear, death, in_parts, reach_credits
from starmuster.frontiers.content.entries import ATTRIBUTES, PHYSICAL
from starmuster.frontiers.evaluate.character import examine
from starmuster.frontiers.evaluate.state import Character
from starmuster.frontiers.formats.statblock.choosing import Plan, paid
from starmuster.frontiers.formats.statblock.paying import Payment, Purse
from starmuster.frontiers.formats.statblock.play_events import ability_named, harm, wind_back
from starmuster.frontiers.formats.statblock.reader import FrontiersReader
from starmuster.frontiers.formats.statblock.training import (
    Learnt,
    make_plan,
    read_learnt,
    ref_of,
)
from starmuster.frontiers.rules.scores import Scores, nearest_rollable
from starmuster.frontiers.schemas.build import FrontiersBuild
from starmuster.frontiers.schemas.sheet import FrontiersFigured
from starmuster.frontiers.solve.targets import skill_entry

Build = dict[str, Any]


class FrontiersImporter(FrontiersReader):
    def document(self) -> dict[str, Any]:
        self._settle_race()
        build: Build = self.picked("name", "race", "gender", "role", "description", "age")
        for field in ("advantages", "disadvantages", "contacts"):
            build |= {field: self.lists[field]} if field in self.lists else {}
        if earned := self.found.get("earned", 0):
            build["earned_xp"] = min(earned, MAX_NUMBER)
        bare = self._examined(build)
        race = bare.race
        scores = self._final_scores(bare)
        learnt = read_learnt(self, race)
        advances = wind_back(self, race, scores, learnt)
        purse = self._purse(bare, scores)
        plan = make_plan(self, purse, learnt)
        payment = self._as_stated(purse, learnt) if self.payments else self._chosen(purse, plan)
        build |= self._purchases(plan, payment, learnt)
        play = in_parts({"event": "award"}, earned - MAX_NUMBER) + advances
        build["play"] = play + self._belongings(build)
        self._settle_xp(build, payment)
        character = self._examined(build)
        build["play"] += self._edge(character) + harm(self) + death(self)
        if learnt.conversions or "old_psa" in self.found:
            self._report_conversion(character)
        return {
            "build": {k: v for k, v in build.items() if v or v == 0},
            "sheet": self._claims(learnt),
        }

    def _examined(self, build: Build) -> Character:
        document = checked(self.book, {"build": build, "options": self.options})
        options = self.book.options_for(document)
        return examine(cast(FrontiersBuild, document["build"]), self.content, options)

    def _settle_race(self) -> None:
        if "race" not in self.found:
            shown = {ability["name"] for ability in self.lists.get("racial_abilities", ())}
            abilities_of = self.content.abilities_of
            race = max(self.content.races, key=lambda race: len(shown & abilities_of[race].keys()))
            self.found["race"] = race.name
            self.assumed.append(f"Race: {race.name}.")
        entry = self.content.races.find(self.found["race"])
        if entry and "age" not in self.found:
            self.assumed.append(f"Age: {entry.prime_age}, the prime of a {entry.name}.")

    def _final_scores(self, bare: Character) -> Scores:
        """The scores shown, with the race's own for any racial ability that is not."""
        scores = {name: score for name, score in bare.scores.items() if name not in ATTRIBUTES}
        for ability in self.lists.get("racial_abilities", ()):
            if ability["name"] in scores and "score" in ability:
                scores[ability["name"]] = ability["score"]
        return self.scores | scores

    def _purse(self, bare: Character, scores: Scores) -> Purse:
        content, race = self.content, bare.race
        loss = bare.years * content.aging.loss
        targets = {name: score + loss * (name in PHYSICAL) for name, score in scores.items()}
        if absent := [name for name in ATTRIBUTES if name not in targets]:
            given = {name: targets[name] for name in ATTRIBUTES if name in targets}
            targets = nearest_rollable(given, race, content) | targets
            self.assumed.append(
                f"The block gives no {listed(absent, 'or')}; an ordinary roll is taken."
            )
        bp = sum(held.points for _, held in bare.disadvantages)
        bp -= sum(held.points for _, held in bare.advantages)
        xp = int(bare.breakdown.bases["xp"])
        claims = self.picked(
            "friends", "acquaintances", *(() if self.at_creation else ("unspent",))
        )
        return Purse(content, bare.options, race, bare.qualities, targets, claims, bp, xp)

    def _as_stated(self, purse: Purse, learnt: Learnt) -> Payment:
        raises: dict[str, Scores] = {"bp": {}, "xp": {}}
        bp_levels = {}
        for pool, items in self.payments.items():
            for line, item in items:
                self.line = line
                name = ability_named(self, item, purse.targets)
                key = ref_of(self, item, purse.race)[0].key
                if item.level and name:
                    raises[pool][name] = self.number(item.level)
                elif item.level and pool == "bp" and key in learnt.skills:
                    bp_levels[key] = self.number(item.level)
                else:
                    self.leave(item.text)
        starting = {
            name: purse.targets[name] - raises["bp"].get(name, 0) - raises["xp"].get(name, 0)
            for name in ATTRIBUTES
        }
        return Payment(0, 0, starting, raises["bp"], raises["xp"], bp_levels)

    def _chosen(self, purse: Purse, plan: Plan) -> Payment:
        payment = paid(purse, plan)
        if payment.bp_raises or payment.xp_raises:
            scores = ", ".join(f"{name} {payment.starting[name]}" for name in ATTRIBUTES)
            self.assumed.append(f"Starting scores: {scores}.")
        by_bp = [f"{name} +{points}" for name, points in payment.bp_raises.items()]
        levels = payment.bp_levels
        by_bp += [f"{ref.label} +{levels[ref.key]}" for ref, _ in plan.skills if ref.key in levels]
        by_xp = [f"{name} +{points}" for name, points in payment.xp_raises.items()]
        for pool, bought in (("BP", by_bp), ("XP", by_xp)):
            if bought:
                self.assumed.append(f"{pool} paid for {listed(bought)}.")
        return payment

    def _purchases(self, plan: Plan, payment: Payment, learnt: Learnt) -> Build:
        content, levels = self.content, plan.training.levels
        skills = [
            skill_entry(ref, level, payment.bp_levels.get(ref.key, 0))
            for ref, level in learnt.skills.values()
            if level > levels.get(ref.key, -1 if ref.custom or not self.at_creation else 0)
        ]
        suites = [
            {"name": s.name, "level": n} for s, n in (plan.suites | learnt.suites).items() if n
        ]
        stated = self.lists.get("psas", [])
        return {
            "attributes": {name: payment.starting[name] for name in ATTRIBUTES},
            "psas": stated + [psa.name for psa in plan.psas if psa.name not in stated],
            "bp_raises": payment.bp_raises,
            "xp_raises": payment.xp_raises,
            "suites": suites
            + [s for s in self.lists.get("suites", ()) if s["name"] not in content.suites],
            "skills": skills + [skill_entry(ref, level) for ref, level in learnt.repeats],
        }

    def _belongings(self, build: Build) -> list[Event]:
        dice = self.content.rolls.credits
        build["gear"], price, events = buy_gear(self, dice.highest)
        if "credits" not in self.found:
            return events
        rolled = max(dice.lowest, min(price + self.found["credits"], dice.highest))
        build["starting_credits"] = rolled
        return events + reach_credits(self, rolled - price)

    def _settle_xp(self, build: Build, payment: Payment) -> None:
        """XP in hand, with none said to be earned, show a character who has earned the rest too."""
        if (
            unseen := payment.spare - self.found.get("unspent", payment.spare)
        ) > 0 and not self.at_creation:
            del self.found["unspent"]
            self.assumed.append(f"The block shows no use for {unseen} spent XP; they stay in hand.")
        elif "unspent" in self.found and "earned" not in self.found:
            earned = int(payment.over) + self.found["unspent"] - payment.spare
            if earned > 0:
                build["earned_xp"] = min(earned, MAX_NUMBER)
                build["play"] = in_parts({"event": "award"}, earned - MAX_NUMBER) + build["play"]
                self.assumed.append(f"{earned} XP were earned in play.")

    def _edge(self, character: Character) -> list[Event]:
        given = self.found.get("edge_given", 0)
        spent = character.edge + given - self.found.get("edge", character.edge + given)
        if spent > 0:
            self.assumed.append(f"{spent} Edge was spent in play.")
        return in_parts({"event": "gain_edge"}, given) + in_parts({"event": "spend_edge"}, spent)

    def _report_conversion(self, character: Character) -> None:
        if old := self.found.get("old_psa"):
            self.assumed.append(f"Alpha Dawn's {old} PSA has no like here; PSAs follow the skills.")
        nouns = {"bp": "BP", "skill_points": "skill points", "xp": "XP"}
        sides = [
            f"{tidy(abs(left))} {nouns[pool]} {'under' if left > 0 else 'over'}"
            for pool, left in character.left.items()
            if left
        ]
        self.assumed.append(f"Converted from Alpha Dawn: {listed(sides) or 'exactly on'} budget.")

    def _claims(self, learnt: Learnt) -> dict[str, Any]:
        claims = {
            "attributes": self.scores,
            "figured": self.picked(*FrontiersFigured.__annotations__),
            "racial_abilities": self.lists.get("racial_abilities"),
            "profession": self.found.get("profession"),
            "skills": learnt.claims,
            "xp": self.picked("earned", "unspent"),
            "gear": [item for item in self.held_gear() if "damage" in item],
        }
        return {field: claim for field, claim in claims.items() if claim} | self.picked("credits")
