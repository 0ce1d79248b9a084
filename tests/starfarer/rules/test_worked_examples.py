"""The examples that the source works through, and the figures that its formulas give."""

import pytest

from tests.starfarer.helpers import (
    ATTRIBUTES_FIRST,
    BOOK,
    costing,
    found,
    on_sheet,
    quote,
    sheet,
    skill,
    spent,
    trait,
)

JUDO = skill("Unarmed Combat", 5, None, {"Judo": 2})
PISTOL = skill("Weapon: Ranged", 4, "Projectile Pistol", {"MLA Pistol": 2})


@pytest.mark.parametrize(
    ("entry", "costs", "effective"), [(JUDO, [15, 6], 7), (PISTOL, [10, 6], 6)]
)
def test_a_specialization_costs_double_and_adds_to_its_skill(entry, costs, effective):
    answer = quote(skills=[entry])
    held = on_sheet(answer["sheet"], entry["name"], entry.get("category"))
    assert [line["cost"] for line in answer["lines"]] == costs
    assert held["specializations"][0]["effective"] == effective
    assert answer["verdict"] == "legal"


def test_psychometabolism_5_with_weapon_bond_3_costs_52():
    answer = quote(psionics=[skill("Psychometabolism", 5, None, {"Weapon Bond": 3})])
    assert [line["cost"] for line in answer["lines"]] == [30, 22]
    assert answer["pools"]["advantages"]["spent"] == 52
    assert answer["verdict"] == "legal"


def test_weapon_bond_4_breaks_the_cap():
    assert found(
        quote(psionics=[skill("Psychometabolism", 5, None, {"Weapon Bond": 4})]),
        "specialization_cap",
    )


def test_desiree_puts_two_points_in_karma_and_banks_three():
    build = {"attributes": {"ESS": 5}, "perks": [trait("Salvaged Implant", cost=6, essence=-3)]}
    assert sheet(**build)["figured"]["karma"] == 2
    answer = quote(**build, karma_bought=2, skills=[PISTOL | {"banked": 3}])
    assert answer["sheet"]["attributes"]["ESS"] == 2
    assert (answer["sheet"]["figured"]["karma"], answer["sheet"]["figured"]["karma_limit"]) == (
        4,
        4,
    )
    pistol = next(line for line in answer["lines"] if line["pointer"] == "/build/skills/0")
    assert (pistol["cost"], pistol["level"], pistol["next_cost"]) == (13, 4, 2)
    assert answer["verdict"] == "needs_approval"


def test_figured_values_with_every_attribute_at_4():
    assert sheet()["figured"] == {
        "mass": 6,
        "resilience": 9,
        "initiative": 6,
        "stun_limit": 4,
        "shock": [6, 12, 18, 24, 30, 36],
        "move_bonus": 3,
        "walking": 7,
        "running": 18,
        "sprinting": 27,
        "encumbrance": 16,
        "karma": 3,
        "karma_limit": 8,
    }


def test_shock_multiples_come_from_the_exact_fraction():
    shock = sheet(attributes={"STR": 6, "WIL": 5, "END": 5})["figured"]["shock"]
    assert shock == [22 / 3, 15, 22, 29, 37, 44]


@pytest.mark.parametrize(
    ("build", "figure", "value"),
    [
        ({"attributes": {"PER": 5}}, "initiative", 7),
        ({"attributes": {"END": 5}}, "stun_limit", 5),
        ({"attributes": {"STR": 5}}, "resilience", 9),
        ({"attributes": {"STR": 6}}, "resilience", 10),
        ({"skills": [skill("Movement", 1)]}, "move_bonus", 3),
        ({"skills": [skill("Move", 2)]}, "move_bonus", 4),
        ({"skills": [skill("Movement", 2)]}, "walking", 8),
        ({"abilities": [trait("Large Frame", 2)]}, "mass", 8),
        ({"abilities": [trait("Large Frame", 2)]}, "sprinting", 29),
        ({"abilities": [trait("Huge", cost=20, size=4)]}, "encumbrance", 24),
        ({"flaws": [trait("Small Frame", 2)]}, "mass", 4),
        ({"perks": [trait("Muscle Graft", 2)]}, "resilience", 10),
        ({"perks": [trait("Muscle Graft", 2)]}, "encumbrance", 16),
        ({"perks": [trait("Muscle Graft", 2)]}, "karma_limit", 4),
    ],
)
def test_figured_values_follow_their_formulas(build, figure, value):
    assert sheet(**build)["figured"][figure] == value


@pytest.mark.parametrize(
    ("size", "rounding", "tops"),
    [
        (-2, "down", [2, 4, 6, 8, 10, 12]),
        (0, "down", [3, 6, 9, 12, 15, 18]),
        (0, "up", [3, 6, 9, 12, 15, 18]),
        (1, "down", [3, 7, 10, 14, 17, 21]),
        (1, "up", [4, 7, 11, 14, 18, 21]),
        (4, "down", [5, 10, 15, 20, 25, 30]),
    ],
)
def test_wound_levels_end_at_halves_of_mass(size, rounding, tops):
    options = {"damage_rounding": rounding}
    *bounded, mortal = sheet(abilities=[trait("Size", cost=0, size=size)], options=options)[
        "wound_levels"
    ]
    assert [level["highest"] for level in bounded] == tops
    assert [level["lowest"] for level in bounded] == [1] + [top + 1 for top in tops[:-1]]
    assert mortal == {"name": "mortal", "lowest": tops[4] + 1}


def test_head_chest_and_abdomen_are_the_vital_regions_of_seven():
    tracks = sheet()["damage_tracks"]
    assert [track["name"] for track in tracks if track["vital"]] == ["Head", "Chest", "Abdomen"]
    assert len(tracks) == 7


@pytest.mark.parametrize(
    ("level", "points"), list(enumerate([-18, -14, -8, 0, 10, 22, 36, 52, 70, 90, 134, 182], 1))
)
def test_the_attribute_table(level, points):
    pools = quote(attributes={"STR": level})["pools"]
    assert (pools["attributes"]["spent"], pools["flaws"]["spent"]) == (
        max(0, points),
        max(0, -points),
    )


@pytest.mark.parametrize(("level", "bases"), [(5, (50, 40, 30)), (20, (200, 160, 120))])
def test_the_areas_get_10_8_and_6_points_a_proficiency_level(level, bases):
    pools = quote(proficiency_level=level, priorities=ATTRIBUTES_FIRST)["pools"]
    assert tuple(pools[area]["base"] for area in ATTRIBUTES_FIRST) == bases
    assert pools["flaws"]["base"] == bases[2]


def test_four_attributes_sold_to_1_pass_the_flaw_cap():
    answer = quote(attributes=dict.fromkeys(["STR", "END", "AGL", "DEX"], 1))
    assert answer["pools"]["flaws"] == {"base": 60, "budget": 60, "spent": 72, "remaining": -12}
    assert found(answer, "flaw_cap")


@pytest.mark.parametrize(("advantages", "breaks"), [(100, False), (101, True)])
def test_flaw_points_may_not_lift_the_secondary_area_above_the_primary(advantages, breaks):
    answer = quote(
        priorities=["skills", "advantages", "attributes"],
        skills=[skill(f"Lore {n}", 4) for n in range(10)],
        perks=costing(advantages),
        flaws=costing(21),
    )
    assert bool(found(answer, "area_order")) == breaks
    assert not found(answer, "overspent")


def test_a_template_of_40_points_with_10_of_flaws_has_age_modifier_8_and_bonus_12():
    draft = {"attributes": {"END": 10}, "skills": {"Survival": 30}, "flaws": costing(10)}
    design = BOOK.act("design-template", draft)
    assert (design["total"], design["age_modifier"], design["bonus"]) == (40, 8, 12)


@pytest.mark.parametrize(
    ("build", "points"),
    [
        ({"skills": [skill("Native Language", 6)]}, 6),
        ({"skills": [skill("Computer", 0)]}, -6),
        ({"skills": [skill("Computer Operation", 3)]}, 0),
        ({"skills": [skill("Vehicle", 3, "Wheeled")]}, 0),
        ({"skills": [skill("Vehicle", 3, "GE")]}, 6),
        ({"skills": [skill("Vehicle", 3, "GE")], "free_vehicle": "ge"}, 0),
        ({"skills": [skill("Language", 5, "Spanish")]}, 15),
        ({"skills": [skill("Language", 5, "spanish")], "native_language": "Spanish"}, 0),
        ({"skills": [skill("Native Language", 6)], "native_language": "Spanish"}, 6),
        ({"skills": [skill("Area Knowledge", 4, "Mars")], "home_planet": "Mars"}, 4),
        ({"skills": [skill("Knowledge", 3, "Home Planet", {"Home Region": 1})]}, -4),
        ({"skills": [skill("Knowledge", 3, "Home Planet", {"Tharsis": 2})]}, 6),
        (
            {
                "skills": [skill("Knowledge", 3, "Home Planet", {"Tharsis": 2})],
                "home_region": "Tharsis",
            },
            0,
        ),
    ],
)
def test_free_skills_cost_or_refund_the_difference(build, points):
    assert spent("skills", **build) == points
    assert spent("flaws", **build) == 0


def test_a_blank_build_has_the_free_skills():
    assert [(s["name"], s.get("category"), s["level"]) for s in sheet()["skills"]] == [
        ("Computer", None, 3),
        ("Knowledge", "Home Planet", 3),
        ("Language", "Native", 5),
        ("Vehicle", "Wheeled", 3),
    ]
    assert on_sheet(sheet(), "Knowledge", "Home Planet")["specializations"] == [
        {"name": "Home Region", "level": 2, "effective": 5}
    ]


def test_the_example_build_is_legal():
    assert quote(**BOOK.ruleset.example_build)["verdict"] == "legal"


def test_reason_limits_every_language_but_the_native_one():
    assert quote(skills=[skill("Native Language", 6)])["verdict"] == "legal"
    assert quote(skills=[skill("Language", 6, "Keth")])["verdict"] == "illegal"


@pytest.mark.parametrize(("level", "verdict"), [(4, "needs_approval"), (5, "illegal")])
def test_a_limiting_skill_may_be_named_with_its_category(level, verdict):
    # The free Vehicle 3 allows 12 CP.
    stunts = skill("Stunt Driving", level, limited_by="Vehicle (Wheeled)")
    assert quote(skills=[stunts])["verdict"] == verdict
