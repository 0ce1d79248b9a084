"""The solver finds lives that are known to exist, and claims a proof only when it has one."""

import copy
import random

import pytest

from starmuster import Unsatisfiable
from starmuster.core import effort
from starmuster.tyconian.evaluate.sheet import sheet_of
from starmuster.tyconian.rules.life import Life
from starmuster.tyconian.rules.lifepath import live
from tests.tyconian.evaluate.sheet_check.helpers import Wild, any_options
from tests.tyconian.evaluate.sheet_check.test_soundness import ODD_CONTENT
from tests.tyconian.helpers import BOOK, book_with, born, enlist, levels
from tests.tyconian.solve.test_constraints import assert_meets, read_off

LEVELS = {"skill_limit": "levels"}


def test_lives_that_fill_int_and_edu_are_found():
    full = []
    for request in ({}, {"terms": 13}):
        for made in BOOK.batch({"seed": "full", "count": 500, "options": LEVELS, **request}):
            scores = made["sheet"]["attributes"]
            if sum(levels(made["sheet"]).values()) >= scores["Int"] + scores["Edu"]:
                full.append(read_off(made["sheet"]))
    assert len(full) > 400
    for asked in full:
        assert_meets(BOOK.generate({**asked, "options": LEVELS, "seed": "other"}), asked)


@pytest.mark.parametrize(
    "asked",
    [
        # The background skills must all be wanted ones, or the 27 levels would not fit.
        {
            "race": "Tyconian",
            "occupation": "Rogue",
            "terms": 13,
            "max_age": 70,
            "min_attributes": {"Str": 14, "Dex": 14, "End": 15, "Int": 15, "Edu": 12},
            "min_skills": {"Admin": 1, "Bribery": 4, "Broker": 2, "Carousing": 3, "Leader": 1}
            | {"Legal": 3, "Liaison": 1, "Persuasion": 4, "Streetwise": 3, "Trader": 5},
        },
        # A Soldier cannot raise Int, so the Tactics of rank 3 must come when there is no room.
        {
            "race": "Sussarian",
            "occupation": "Soldier",
            "terms": 15,
            "min_rank": 6,
            "min_skills": {"Combat Rifleman": 7, "Forensic": 4, "Hunting": 15, "Leader": 1},
        },
    ],
    ids=["background", "late rank"],
)
def test_no_room_goes_to_a_skill_that_is_not_wanted(asked):
    for made in BOOK.batch({**asked, "options": LEVELS, "seed": 1, "count": 3}):
        assert_meets(made, asked)


@pytest.mark.parametrize("pack", ["", *ODD_CONTENT])
def test_a_life_that_was_lived_is_never_called_impossible(pack):
    book = book_with(**ODD_CONTENT[pack]) if pack else BOOK
    found, tried = 0, 0
    for seed in range(120):
        dice, options = random.Random(seed), any_options(seed)
        life = Life(dice.choice(book.content.races.entries), book.content, options)
        live(life, source := Wild(life, dice))
        if not life.alive or len(source.steps) > 30:
            continue
        asked = read_off(sheet_of(life, {"role": "pilot"})) | {"options": options, "seed": seed}
        if seed % 2:
            steps = copy.deepcopy(source.steps[: dice.randint(1, len(source.steps))])
            asked["base"] = {"race": life.race.name, "steps": steps}
        tried += 1
        try:
            assert book.validate(book.generate(asked))["verdict"] == "legal"
            found += 1
        except Unsatisfiable as refusal:
            assert "No legal life was found" in str(refusal), asked
    assert found >= 0.95 * tried > 50


def test_a_search_that_ends_without_proof_says_so():
    # Only a mishap ends a life at 20, and this Doctor's Int makes the survival roll certain.
    asked = {"base": {"steps": born(Int=8)}, "occupation": "Doctor", "max_age": 20}
    with pytest.raises(Unsatisfiable, match="No legal life was found with"):
        BOOK.generate(asked)


def test_an_occupation_that_refused_is_entered_in_the_next_round():
    base = {"steps": [*born(Str=2, Dex=2, End=2, Int=2), enlist("Navy", 2)]}
    made = BOOK.generate({"base": base, "occupation": "Navy", "seed": 1})
    assert_meets(made, {"occupation": "Navy"})
    tried = [step["occupation"] for step in made["build"]["steps"] if step["step"] == "enlist"]
    assert len(set(tried)) == len(tried) - 1 == 11


@pytest.mark.parametrize(
    "work",
    [
        lambda: BOOK.generate(
            {"min_skills": {"Demolition": 9, "Riding": 9, "Legal": 9}, "terms": 5}
        ),
        lambda: BOOK.act("careers", {"terms": 50, "race": "Neo-Human", "school": "Doctorate"}),
    ],
    ids=["a refusal", "long odds"],
)
def test_hard_work_counts_its_steps(work):
    with pytest.raises(effort.TooManySteps), effort.limited_to(5000):
        work()


@pytest.mark.parametrize("asked", [{}, {"terms": 7}, {"min_rank": 2, "min_skills": {"Pilot": 2}}])
def test_ordinary_work_takes_few_steps(asked):
    for seed in range(30):
        with effort.limited_to(5000):
            made = BOOK.generate({"seed": seed, **asked})
        with effort.limited_to(5000):
            assert BOOK.validate({"sheet": made["sheet"]})["verdict"] == "legal"
            assert BOOK.quote(made)["verdict"] == "legal"
