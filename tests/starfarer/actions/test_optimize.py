"""The cheapest legal build that reaches some levels."""

import random
from itertools import product

import pytest

from starmuster import InvalidInput, Unsatisfiable
from tests.starfarer.helpers import ATTRIBUTES_FIRST, BOOK, costing, on_sheet, skill, trait
from tests.starfarer.random_inputs import CONTENT, ORDERS, SKILLS, random_options


def target(name, level, specialization=None, **more):
    return {"skill": name, "level": level, **more} | (
        {"specialization": specialization} if specialization else {}
    )


def optimize(*targets, **more):
    return BOOK.act("optimize", {"targets": list(targets), **more})


def reached(sheet, wanted):
    held = on_sheet(sheet, wanted["skill"], wanted.get("category"))
    own = [s for s in held.get("specializations", ()) if s["name"] == wanted.get("specialization")]
    return own[0]["effective"] if own else held["level"]


@pytest.mark.parametrize(
    ("targets", "cost"),
    [
        ([target("Unarmed Combat", 7, "Judo")], 21),  # 5 and 2, against 7 with AGL 5 at 38.
        ([target("Unarmed Combat", 7)], 38),
        ([target("Unarmed Combat", 2, "Judo")], 3),
        ([target("Unarmed Combat", 7, "Judo"), target("Unarmed Combat", 7, "Karate")], 27),
        ([target("Unarmed Combat", 7), target("Dodge", 7)], 66),  # One AGL 5 serves both.
        ([target("Acrobatics", 4)], 16),  # With Athletics 3.
        ([target("Riding", 2)], 6),
        ([target("Computer", 3)], 0),
        ([target("Computer", 5, "Security")], 6),
        ([target("Weapon: Ranged", 6, "MLA Pistol")], 16),
        ([target("Psychometabolism", 8, "Weapon Bond")], 52),
        ([target("Psychometabolism", 2, "Weapon Bond")], 27),
    ],
)
def test_the_cheapest_way_is_found(targets, cost):
    answer = optimize(*targets)
    assert (answer["cost"], answer["affordable"], answer["quote"]["verdict"]) == (
        cost,
        True,
        "legal",
    )
    assert sum(line["cost"] for line in answer["quote"]["lines"]) == cost


def triangle(level):
    return level * (level + 1) // 2


def brute_force(acrobatics, catwalk, athletics, climbing, level, paid_only):
    """The least shortfall, then cost, over every level of AGL and of two skills that hang on it."""
    best = []
    for agility, low, high in product(range(4, 11), range(11), range(11)):
        first, second = max(0, catwalk - high), max(0, climbing - low)
        attributes = 2 * triangle(agility) - 20
        if (
            high >= acrobatics
            and low >= athletics
            and 2 * first <= high + 1
            and 2 * second <= low + 1
            and triangle(high) <= 2 * triangle(low)
            and triangle(low) <= attributes + (0 if paid_only else 20)
        ):
            skills = triangle(high) + triangle(low) + 2 * triangle(first) + 2 * triangle(second)
            for order in ORDERS:
                base = dict(zip(order, (10 * level, 8 * level, 6 * level), strict=True))
                short = max(0, skills - base["skills"] - 5) + max(
                    0, attributes - base["attributes"]
                )
                best.append((short, attributes + skills))
    return min(best)


def test_the_answer_is_that_of_brute_force():
    shortfalls = 0
    for seed in range(150):
        rng = random.Random(seed)
        wanted = [rng.randint(1, most) for most in (8, 15, 7, 14)]
        level, paid_only = rng.randint(5, 14), rng.random() < 0.3
        names = [
            ("Acrobatics", None),
            ("Acrobatics", "Catwalk"),
            ("Athletics", None),
            ("Athletics", "Climbing"),
        ]
        answer = optimize(
            *(target(name, n, special) for (name, special), n in zip(names, wanted, strict=True)),
            proficiency_level=level,
            options={"limiting_counts_free_levels": not paid_only},
        )
        assert (answer["shortfall"], answer["cost"]) == brute_force(*wanted, level, paid_only)
        shortfalls += not answer["affordable"]
    assert 20 < shortfalls < 130


def test_any_targets_are_reached_and_the_verdict_agrees_with_the_shortfall():
    for seed in range(200):
        rng = random.Random(seed)
        targets = []
        for entry, category in rng.choices(SKILLS, k=rng.randint(1, 10)):
            names = [None, *entry.specializations, *entry.categories.get(category, ())]
            where = {"category": category} if category else {}
            targets.append(target(entry.name, rng.randint(1, 7), rng.choice(names), **where))
        options = random_options(rng) | {"template_required": False}
        answer = optimize(*targets, options=options, proficiency_level=rng.randint(10, 20))
        assert all(reached(answer["quote"]["sheet"], each) >= each["level"] for each in targets)
        assert (answer["quote"]["verdict"] == "legal") == answer["affordable"]


def test_priorities_follow_the_need():
    answer = optimize(
        target("Dodge", 9), options={"limiting_counts_free_levels": False}, proficiency_level=6
    )
    assert (answer["build"]["priorities"], answer["affordable"]) == (ATTRIBUTES_FIRST, True)


def test_a_dearer_build_that_fits_beats_a_cheaper_one_that_does_not():
    targets = [
        target("Unarmed Combat", 8, "Judo"),
        target("Dodge", 8, "Gunfire"),
        target("Stealth", 8, "Urban"),
    ]
    assert optimize(*targets)["cost"] == 81
    styles = [target("Unarmed Combat", 8, style) for style in ("Judo", "Karate", "Boxing")]
    assert optimize(*styles)["cost"] == 44  # AGL 5, the skill at 7 and three styles at 1.
    full = {
        "priorities": ["skills", "attributes", "advantages"],
        "attributes": {"STR": 9, "END": 5},
    }
    answer = optimize(*styles, build=full)
    assert (answer["cost"], answer["affordable"]) == (51, True)  # The skill at 5, styles at 3.


def test_a_shortfall_is_said_with_its_size():
    answer = optimize(target("Dodge", 10), target("Stealth", 10), proficiency_level=8)
    assert (answer["affordable"], answer["shortfall"], answer["cost"]) == (False, 25, 146)
    assert "25 points short" in answer["message"]
    assert answer["quote"]["pools"]["skills"]["remaining"] == -25


def test_a_build_is_added_to_and_its_flaws_pay():
    build = {
        "name": "Desiree",
        "proficiency_level": 5,
        "attributes": {"agility": 5},
        "skills": [skill("dodge", 4, banked=3), skill("Xenobotany", 1, limited_by="RES")],
        "flaws": [trait("Debt", 4)],
        "perks": costing(3),
    }
    answer = optimize(
        target("Dodge", 7), target("Stealth", 7), target("Xenobotany", 3), build=build
    )
    assert (answer["cost"], answer["affordable"]) == (15 + 28 + 5, True)
    assert answer["build"]["skills"][0] == skill("dodge", 7, banked=0)
    assert all(answer["build"][field] == build[field] for field in ("name", "flaws", "perks"))


def test_buying_back_a_sold_attribute_counts_its_flaw_points():
    answer = optimize(target("Dodge", 5), build={"attributes": {"AGL": 3}})
    assert (answer["cost"], answer["build"]["attributes"]["AGL"]) == (8 + 15, 4)


def test_a_templates_choice_falls_on_a_target():
    alone = optimize(target("Computer", 1), build={"templates": ["Coalition Marine"]})
    with_medicine = optimize(target("Medicine", 2), build={"templates": ["Coalition Marine"]})
    assert with_medicine["quote"]["verdict"] == "legal"
    assert with_medicine["quote"]["pools"] == alone["quote"]["pools"]


@pytest.mark.parametrize(
    ("error", "pointer", "request_"),
    [
        (Unsatisfiable, "/targets/1", {"targets": [target("Law", 1), target("Dodge", 11)]}),
        (Unsatisfiable, "/targets/0", {"targets": [target("Dodge", 16, "Gunfire")]}),
        (Unsatisfiable, "/targets/0", {"targets": [target("Telepathy", 11)]}),
        (
            Unsatisfiable,
            "/targets/0",
            {"targets": [target("Dodge", 10)], "options": {"half_pool_cap": True}},
        ),
        (
            Unsatisfiable,
            "/targets/0",
            {
                "targets": [target("Ouro", 2)],
                "build": {"skills": [skill("Ouro", 1, limited_by="Ouro")]},
            },
        ),
        (InvalidInput, "/targets/0/skill", {"targets": [target("Steath", 1)]}),
        (InvalidInput, "/targets/0/category", {"targets": [target("Vehicle", 4)]}),
        (InvalidInput, "/targets/0/specialization", {"targets": [target("Dodge", 4, "Judo")]}),
        (
            InvalidInput,
            "/build/perks/0",
            {"targets": [target("Law", 1)], "build": {"perks": [trait("X")]}},
        ),
        (InvalidInput, "/targets", {"targets": [target(s.name, 1) for s in CONTENT.skills][:31]}),
    ],
)
def test_what_cannot_be_reached_is_refused_at_the_target(error, pointer, request_):
    with pytest.raises(error) as refusal:
        BOOK.act("optimize", request_)
    assert refusal.value.errors[0]["pointer"] == pointer
