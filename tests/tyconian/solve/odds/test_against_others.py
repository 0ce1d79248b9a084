"""The odds against icepool, against enumeration, and against the lifepath itself."""

import itertools
import math
import random
from collections import Counter
from fractions import Fraction as F

import icepool
import pytest

from starmuster.tyconian.rules import education, enlistment
from starmuster.tyconian.rules.life import Life
from starmuster.tyconian.rules.lifepath import live
from starmuster.tyconian.rules.source import Source
from starmuster.tyconian.solve.odds.population import enhancement_ways
from tests.tyconian.evaluate.sheet_check.helpers import BOOK, book_with, faults, skills
from tests.tyconian.solve.odds.helpers import SEVENS, fraction, quote, ranks

CONTENT = BOOK.content
TWO = 2 @ icepool.d6

# The rules' table again: target and (bonus, attribute, least score) for each throw.
THROWS = {
    "Soldier": [
        (5, (1, "Dex", 6), (2, "End", 5)),
        (5, (2, "Edu", 6)),
        (5, (1, "End", 7)),
        (6, (1, "Edu", 7)),
        (7,),
    ],
    "Navy": [
        (8, (1, "Int", 8), (2, "Edu", 9)),
        (5, (2, "Int", 7)),
        (10, (1, "Soc", 9)),
        (8, (1, "Edu", 8)),
        (6,),
    ],
    "Merchant": [
        (7, (1, "Str", 7), (2, "Int", 6)),
        (5, (2, "Int", 7)),
        (4, (1, "Int", 6)),
        (10, (1, "Int", 9)),
        (4,),
    ],
}
TOP_ENLISTED = {"Soldier": 5, "Navy": 5, "Merchant": 4}


def makes(throw, scores):
    target, *modifiers = throw
    return TWO + sum(bonus for bonus, name, least in modifiers if scores[name] >= least) >= target


@pytest.mark.parametrize("occupation", THROWS)
@pytest.mark.parametrize("score", [5, 7, 9])
def test_icepool_gives_the_same_odds_and_ranks(occupation, score):
    scores = dict.fromkeys(SEVENS, score)
    accept, survive, position, promotion, stay = (makes(t, scores) for t in THROWS[occupation])

    def term(state, placed, promoted):
        officer, rank = (True, 1) if placed and not state[0] else state
        return officer, min(rank + promoted, 6 if officer else TOP_ENLISTED[occupation])

    final = icepool.Die([(False, 0)])
    for _ in range(7):
        final = icepool.map(term, final, position, promotion, star=False)
    answer = quote(occupation, 7, attributes=scores)
    assert ranks(answer) == {state: final.probability(state) for state in final.outcomes()}
    complete = accept & (7 @ survive == 7) & (6 @ stay == 6)
    assert fraction(answer["odds"]["complete"]) == complete.probability(True)


def enhancement_chances():
    """Every run of rolls, leaving out repeats and third extra rolls, which change nothing."""
    chances = Counter()

    def roll(held, due, chance):
        fresh = [name for name in ("Str", "End", "Dex", "Int") if name not in held]
        if len(held) == due:
            chances[held] += chance
            return
        faces = 10 + 2 * len(fresh) + (2 if due < 4 else 0)
        chances[held] += chance * F(10, faces)
        for name in fresh:
            roll(held | {name}, due, chance * F(2, faces))
        if due < 4:
            roll(held, due + 1, chance * F(2, faces))

    roll(frozenset(), 1, F(1))
    return chances


def test_five_ninths_of_neo_humans_have_no_enhancement():
    ways = enhancement_ways(CONTENT.races["Neo-Human"].enhancements)
    chances = {held: F(n, sum(ways.values())) for held, n in ways.items()}
    assert chances[frozenset()] == F(5, 9)
    assert chances == enhancement_chances()


def every_roll(race, names):
    race = CONTENT.races[race]
    chances = Counter()
    for held, chance in (enhancement_chances() if race.enhancements else {(): 1}).items():
        for rolls in itertools.product(*(race.dice[name].ways.items() for name in names)):
            scores = tuple(
                n + 3 * (name in held) for name, (n, _) in zip(names, rolls, strict=True)
            )
            ways = math.prod(ways for _, ways in rolls)
            chances[scores] += chance * F(ways, math.prod(race.dice[n].outcomes for n in names))
    return chances


@pytest.mark.parametrize(
    ("race", "left_out", "occupation", "school"),
    [
        ("Human", ("Int", "Edu"), "Navy", "Doctorate"),
        ("Neo-Human", ("Str", "Int"), "Pirate", "Military Academy"),
        ("Neo-Human", ("Dex", "End"), "Soldier", None),
        ("Kisha", ("Dex", "Soc"), "Aviator", ["Naval Academy", "Flight School"]),
        ("Tyconian", ("Int", "Soc"), "Noble", "Medical School"),
        ("Sussarian", ("End", "Soc"), "Rogue", None),
    ],
)
def test_attributes_left_out_are_the_average_of_every_roll(race, left_out, occupation, school):
    given = {name: 7 for name in SEVENS if name not in left_out}
    plain, finished = Counter(), Counter()
    for scores, chance in every_roll(race, left_out).items():
        held = given | dict(zip(left_out, scores, strict=True))
        one = quote(occupation, 6, race=race, attributes=held, school=school)
        for name in ("graduation", "acceptance", "survival", "complete", "old_age"):
            plain[name] += chance * fraction(one["odds"][name])
        weight = chance * fraction(one["odds"]["complete"])
        finished["awards"] += weight * fraction(one["awards"])
        finished.update({rung: weight * share for rung, share in ranks(one).items()})
    answer = quote(occupation, 6, race=race, attributes=given, school=school)
    assert {name: fraction(answer["odds"][name]) for name in plain} == plain
    expected = {key: total / plain["complete"] for key, total in finished.items() if total}
    assert ranks(answer) | {"awards": fraction(answer["awards"])} == expected


class OffPlanError(Exception):
    pass


class Follower(Source):
    """Fair dice, following a plan. No award goes on an attribute, and Edu is held as given."""

    def __init__(self, life, rng, given, schools, occupation, terms):
        super().__init__(life)
        self.rng, self.given, self.wanted = rng, given, terms
        self.schools = [CONTENT.schools[name] for name in schools]
        self.plan = CONTENT.occupations[occupation]

    def dice(self, count=2, sides=6):
        return sum(int(self.rng.random() * sides) + 1 for _ in range(count))

    def school(self):
        life = self.life
        life.attributes["Edu"] = life.rolled["Edu"]
        if sum(each.graduated for each in life.education) < len(life.schools_tried):
            raise OffPlanError
        if len(life.schools_tried) == len(self.schools):
            return None
        if education.why_barred(life, school := self.schools[len(life.schools_tried)]):
            raise OffPlanError
        return self.try_school(school)

    def occupation(self):
        if self.life.careers:
            return None
        if enlistment.why_barred(self.life, self.plan):
            raise OffPlanError
        return self.try_occupation(self.plan)

    def term(self, career):
        if career.terms == self.wanted:
            return None
        if not career.status.may_stay:
            raise OffPlanError
        return self.begin("term")

    def scores(self, step, dice):
        return {
            n: self.given.get(n) or self.dice(d.count, d.sides) + d.bonus for n, d in dice.items()
        }

    def enhancement(self, step, table):
        return self.dice(1, 20)

    def throw(self, step, field, needed):
        return self.dice()

    def education(self, step, dice):
        return self.dice(dice.count, dice.sides)

    def saves(self, step, band):
        return {name: self.dice() for name in band.saves}

    def award(self, step, menu):
        if menu is CONTENT.background_menu:
            return None
        return self.rng.choice([name for name in menu.options if name in CONTENT.skills.by_name])

    def muster(self, step, career):
        return {"table": "cash", "roll": self.dice(1)}


def assert_near(observed, expected):
    """Within four standard errors."""
    mean = sum(observed) / len(observed)
    spread = math.sqrt(sum((each - mean) ** 2 for each in observed)) / len(observed)
    assert abs(mean - expected) <= 4 * spread + 3 / len(observed)


def follow(race, given, schools, occupation, terms, count):
    rng, finishers = random.Random(occupation), []
    options = BOOK.default_options | {"skill_limit": "off"}
    for _ in range(count):
        life = Life(CONTENT.races[race], CONTENT, options)
        try:
            live(life, Follower(life, rng, given, schools, occupation, terms))
        except OffPlanError:
            continue
        finishers.append(life)
    return finishers


@pytest.mark.parametrize(
    ("race", "given", "schools", "occupation", "terms"),
    [
        ("Human", {}, [], "Merchant", 3),
        ("Neo-Human", {}, [], "Pirate", 2),
        ("Tyconian", {"Soc": 10}, ["Naval Academy", "Flight School"], "Aviator", 2),
        ("Tyconian", {}, ["College", "Graduate School", "Graduate School"], "Scientist", 3),
        ("Tyconian", {"Soc": 11}, [], "Noble", 7),
    ],
)
def test_the_lifepath_plays_out_at_these_odds(race, given, schools, occupation, terms):
    answer = quote(occupation, terms, race=race, attributes=given, school=schools)
    lives = follow(race, given, schools, occupation, terms, 10_000)
    assert_near([1] * len(lives) + [0] * (10_000 - len(lives)), answer["odds"]["complete"]["value"])
    assert_near([sum(life.skills.values()) for life in lives], answer["awards"]["value"])
    assert_near([life.cash for life in lives], answer["cash"]["value"])
    assert {(life.age, life.pension) for life in lives} == {(answer["age"], answer["pension"])}
    for rung, chance in ranks(answer).items():
        assert_near([(c.officer, c.rank) == rung for life in lives for c in life.careers], chance)


def test_the_lifepath_ages_at_these_odds():
    given = {"Int": 9, "Dex": 12, "End": 12, "Str": 2}
    answer = quote("Doctor", 5, attributes=given)
    lives = follow("Human", given, [], "Doctor", 5, 5000)
    assert_near([not life.alive for life in lives], answer["odds"]["old_age"]["value"])
    assert_near(
        [12 - life.attributes["Dex"] for life in lives], answer["aging_losses"]["Dex"]["value"]
    )


@pytest.mark.parametrize(
    ("content", "figure", "before", "after"),
    [
        ({"procedure": {"term_years": 3}}, "age", 38, 33),
        ({"mustering": {"pension_per_term": 3000}}, "pension", 10000, 15000),
    ],
)
def test_one_number_moves_generation_replay_odds_and_paper(content, figure, before, after):
    book = book_with(**content)
    scout = {"careers": [{"occupation": "Scout", "terms": 5, "mishap": False}], "education": []}
    for rules, right, wrong in ((BOOK, before, after), (book, after, before)):
        made = rules.batch({"seed": "one", "count": 20, "occupation": "Scout", "terms": 5})
        document = min(made, key=lambda each: each["sheet"]["age"])
        assert document["sheet"][figure] == right
        assert rules.validate({"build": document["build"]})["sheet"][figure] == right
        assert quote("Scout", 5, rules)[figure] == right
        assert not faults(scout | {figure: right}, rules)
        assert faults(scout | {figure: wrong}, rules)


def test_one_more_award_a_term_moves_generation_replay_odds_and_paper():
    book = book_with(occupations=[{"name": "Scout", "first_term_awards": 3}])
    request = {"seed": "one", "occupation": "Scout", "terms": 1}
    build = book.generate(request)["build"]
    term = next(step for step in build["steps"] if step["step"] == "term")
    assert len(term["awards"]) in (3, 5)
    assert [each.validate({"build": build})["verdict"] for each in (book, BOOK)] == [
        "legal",
        "illegal",
    ]
    assert fraction(quote("Scout", book=book)["awards"]) == fraction(quote("Scout")["awards"]) + 1
    sheet = {"age": 22, "careers": [{"occupation": "Scout", "terms": 1}], "skills": skills(Pilot=6)}
    assert faults(sheet)
    assert not faults(sheet, book)
