"""Makes the build that a block describes, choosing what the block does not say."""

from typing import Any, cast

from starmuster.core.findings import Findings
from starmuster.core.shapes import MAX_NUMBER
from starmuster.core.text import name_key
from starmuster.formats.importing import checked
from starmuster.formats.statblock.history import buy_gear, death, in_parts, reach_credits
from starmuster.starfarer.content.entries import TRAIT_NOUNS, FreeLevels, SkillEntry
from starmuster.starfarer.evaluate.reading import read_character
from starmuster.starfarer.formats.statblock.entries import Fields
from starmuster.starfarer.formats.statblock.play_events import Winder
from starmuster.starfarer.formats.statblock.reader import FREE_CATEGORIES, StarfarerReader
from starmuster.starfarer.rules.budgets import shortfall
from starmuster.starfarer.rules.character import Character
from starmuster.starfarer.rules.prices import level_for
from starmuster.starfarer.schemas.build import StarfarerBuild
from starmuster.starfarer.schemas.options import Order, allowed_orders
from starmuster.starfarer.schemas.sheet import StarfarerFigured

Build = dict[str, Any]
# A basic shock of 22/3 may be written 7.3.
_SHOCK_TOLERANCE = 0.05


class StarfarerImporter(StarfarerReader):
    def document(self) -> dict[str, Any]:
        build = self.picked("name", "gender", "role", "description", "age", *FREE_CATEGORIES)
        build |= self.picked("proficiency_level", "priorities")
        for field in ("templates", "skills", "psionics", *TRAIT_NOUNS):
            build |= {field: self.lists[field]} if field in self.lists else {}
        for entry, free, _ in self.content.free_skills:
            self._name_free_category(build, entry, free)
        build["attributes"], shown = self._attributes(self._character(build))
        winder = Winder(self, build)
        advances = winder.events()
        character = self._character(build)
        effects = character.effects()
        karma = self.found.get("karma", 0) if winder.karma is None else winder.karma
        bought = karma - level_for(character.karma_limit(effects.essence))
        build["karma_bought"] = character.karma_bought = max(0, bought)
        self._choose_pools(build, character, effects.years)
        funds = character.starting_credits(effects)
        build["gear"], price, gained = buy_gear(self, funds)
        earned = self.found.get("earned", self.found.get("experience", 0))
        play = in_parts({"event": "award"}, earned) + advances + gained
        build["play"] = play + reach_credits(self, funds - price)
        sheet = self.book.evaluate(self._checked(build)).sheet
        build["play"] += self._karma_and_harm(
            sheet["figured"]["karma"], played=winder.karma is not None
        )
        build = {field: value for field, value in build.items() if value or field == "age"}
        return {"build": build, "sheet": self._claims(shown, sheet)}

    def _checked(self, build: Build) -> Any:
        return checked(self.book, {"build": build, "options": self.options})

    def _character(self, build: Build) -> Character:
        document, content = self._checked(build), self.content
        options = self.book.options_for(document)
        sent = cast(StarfarerBuild, document["build"])
        return read_character(sent, content, options, Findings(content.rules))

    def _name_free_category(self, build: Build, entry: SkillEntry, free: FreeLevels) -> None:
        """Unless the block lists the usual one, the likeliest that it does list is the free one."""
        field = free.named_by
        held = [
            each
            for each in build.get("skills", ())
            if each["name"] == entry.name and "category" in each
        ]
        if field and field not in build and all(each["category"] != free.category for each in held):
            fitting = [each for each in held if _could_be_free(each, entry, free)]
            if fitting:
                build[field] = max(fitting, key=lambda each: each["level"])["category"]
                self.assumed.append(f"The free {entry.name} is {build[field]}.")
        if field and free.specialization and "home_region" not in build:
            home = name_key(build.get(field) or free.category or "")
            specials = [
                s
                for each in held
                if name_key(each["category"]) == home
                for s in each.get("specializations", ())
            ]
            names = [s["name"] for s in specials if s["level"] >= free.specialization_level]
            if names and all(
                name_key(s["name"]) != name_key(free.specialization) for s in specials
            ):
                build["home_region"] = names[0]
                self.assumed.append(f"The home region is {names[0]}.")

    def _attributes(self, character: Character) -> tuple[dict[str, int], dict[str, int]]:
        """The levels bought, and those claimed with modifiers. A lone figure is the latter."""
        effects = character.effects()
        modifiers = {"STR": effects.strength, "ESS": effects.essence}
        bought, shown = {}, {}
        for name, score in self.scores.items():
            modifier, other = modifiers.get(name, 0), self.other_scores.get(name)
            if other is not None and other == score + modifier:
                score, other = other, score
            level = score - modifier if other is None else other
            bought[name], shown[name] = max(-MAX_NUMBER, min(level, MAX_NUMBER)), score
        if absent := [name for name in character.attributes if name not in bought]:
            start = self.content.prices.attribute_start
            self.assumed.append(f"Attributes not given stand at {start}: {', '.join(absent)}.")
        return bought, shown

    def _choose_pools(self, build: Build, character: Character, years: int) -> None:
        """The level nearest the usual one, and the first order, that pay for the character."""
        prices, spent = self.content.prices, character.spending()
        levels = range(prices.lowest_proficiency, prices.highest_proficiency + 1)
        orders = (character.order,) if "priorities" in build else allowed_orders(character.options)

        def misfit(choice: tuple[int, Order]) -> tuple[int, int, bool, int]:
            character.proficiency, character.order = choice
            short = shortfall(character.bases(), spent, character.karma_bought, prices.movable)
            short = max(0, short) + max(0, spent["flaws"] - character.flaw_cap)
            skills = character.skills.values()
            capped = sum(s.points > (character.half_pool(s) or s.points) for s in skills)
            dice = character.age_dice(years)
            aged = not dice.lowest <= build.get("age", dice.lowest) <= dice.highest
            return short, capped, aged, abs(choice[0] - prices.default_proficiency)

        tried = [character.proficiency] if "proficiency_level" in build else levels
        level, order = min(((level, order) for level in tried for order in orders), key=misfit)
        if "proficiency_level" not in build:
            build["proficiency_level"] = level
            self.assumed.append(f"Proficiency level: {level}.")
        if "priorities" not in build:
            build["priorities"] = list(order)
            self.assumed.append(f"Priorities: {', '.join(order)}.")

    def _karma_and_harm(self, karma: int, *, played: bool) -> list[Fields]:
        change = self.found.get("karma", karma) - karma
        events: list[Fields] = []
        if change < 0 or (change and played):
            events.append({"event": "karma", "amount": change})
            self.assumed.append(f"Karma changed by {change} in play.")
        for track in self.lists.get("damage_tracks", ()):
            events += in_parts({"event": "damage", "location": track["name"]}, track["damage"])
        return events + death(self)

    def _claims(self, attributes: dict[str, int], sheet: Fields) -> Fields:
        figured = self.picked(*StarfarerFigured.__annotations__)
        if shock := figured.get("shock"):
            exact = sheet["figured"]["shock"][0]
            rounded = abs(shock[0] - exact) < (_SHOCK_TOLERANCE if shock[0] % 1 else 0.5)
            shock[0] = exact if rounded else shock[0]
        tops = zip(sheet["wound_levels"], self.found.get("wound_levels", ()), strict=False)
        claims = {
            "attributes": attributes,
            "figured": figured,
            "wound_levels": [{"name": level["name"], "highest": top} for level, top in tops],
            "damage_tracks": self.lists.get("damage_tracks"),
            "gear": [item for item in self.held_gear() if "damage" in item],
        }
        given = self.picked("credits", "experience")
        if (race := self.found.get("race")) and name_key(race) not in name_key(sheet["race"]):
            given["race"] = race
        return {field: claim for field, claim in claims.items() if claim} | given


def _could_be_free(skill: Fields, entry: SkillEntry, free: FreeLevels) -> bool:
    """A home planet is none of the catalog's own fields of knowledge."""
    if free.choices:
        return bool(skill["category"] in free.choices and skill["level"] >= free.level)
    is_place = not free.specialization or skill["category"] not in entry.categories
    return bool(is_place and skill["level"] >= free.level)
