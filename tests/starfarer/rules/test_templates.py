"""Templates: stacking, choices, bonuses and age."""

import pytest

from tests.starfarer.helpers import (
    BOOK,
    book_with,
    costing,
    errors,
    found,
    on_sheet,
    quote,
    skill,
)

PISTOL = "Weapon: Ranged (Energy Pistol)"


def template(name, kind="archetype", **package):
    return {"name": name, "kind": kind, **package}


def choice(points, *skills):
    return {"points": points, "skills": list(skills)}


HOMEBREW = book_with(
    templates=[
        template("Cadet", skills={PISTOL: 3}),
        template("Gunslinger", "geno", skills={PISTOL: 3}),
        template("Clerk", skills={"Computer": 6}),
        template("Brute", attributes={"STR": 10}),
        template("Ogre", "xeno", attributes={"STR": 10}),
        template("Titan", "geno", attributes={"STR": 90}),
        template("Gymnast", skills={"Athletics": 6}),
        template("Either", choices=[choice(3, "Dodge", "Law"), choice(3, "Dodge", "Stealth")]),
        template("Veteran", skills={"Dodge": 20, "Law": 20, "Stealth": 20, "Tactics": 18}),
        template("Seer", psionics={"Extrasensory": 7}),
    ]
)


def lacking(templates, **build):
    return found(quote(HOMEBREW, templates=templates, **build), "template_minimum")


def pistol(level, **more):
    return [skill("Weapon: Ranged", level, "Energy Pistol", **more)]


def test_points_from_two_templates_add_up_and_levels_do_not():
    both = ["Cadet", "Gunslinger"]
    answer = quote(HOMEBREW, templates=both, skills=pistol(3))
    assert not errors(answer)
    assert answer["pools"]["skills"]["spent"] == 6
    assert on_sheet(answer["sheet"], "Weapon: Ranged", "Energy Pistol")["templates"] == both
    (finding,) = lacking(both, skills=pistol(2, banked=2))
    assert "Cadet and Gunslinger" in finding["message"]
    assert not lacking(["Cadet"], skills=pistol(2))
    assert lacking(["Cadet"], skills=pistol(1, banked=1))


def test_template_points_count_on_top_of_free_levels_and_the_remainder_is_banked():
    assert lacking(["Clerk"], skills=[skill("Computer", 4, banked=1)])
    assert not lacking(["Clerk"], skills=[skill("Computer", 4, banked=2)])


def test_attribute_and_psionic_points_reach_whole_levels():
    assert lacking(["Brute", "Ogre"], attributes={"STR": 5})
    assert not lacking(["Brute", "Ogre"], attributes={"STR": 6})
    assert lacking(["Seer"], psionics=[skill("Extrasensory", 2)])
    assert not lacking(["Seer"], psionics=[skill("Extrasensory", 3)])


@pytest.mark.parametrize(
    ("levels", "enough"),
    [
        ({"Dodge": 2, "Law": 2}, True),
        ({"Dodge": 2, "Stealth": 2}, True),
        ({"Dodge": 3}, True),
        ({"Dodge": 2}, False),
        ({"Law": 3}, False),
    ],
)
def test_choices_fall_on_any_skills_that_can_bear_them(levels, enough):
    assert (
        bool(lacking(["Either"], skills=[skill(n, level) for n, level in levels.items()])) != enough
    )


def test_a_template_does_not_lift_a_trait_past_ten_without_approval():
    answer = quote(HOMEBREW, templates=["Titan"], attributes={"STR": 11}, proficiency_level=20)
    assert found(answer, "attribute_above_ten")
    assert answer["verdict"] == "needs_approval"


def test_a_limiting_skill_from_a_template_counts():
    skills = [skill("Athletics", 3), skill("Acrobatics", 4)]
    assert quote(HOMEBREW, templates=["Gymnast"], skills=skills)["verdict"] == "legal"


@pytest.mark.parametrize(("flaws", "over"), [(19, False), (20, True)])
def test_flaws_sell_backs_and_bonuses_share_one_cap(flaws, over):
    answer = quote(
        HOMEBREW,
        proficiency_level=5,
        templates=["Gymnast"],
        attributes={"STR": 3},
        flaws=costing(flaws),
    )
    assert answer["pools"]["flaws"]["spent"] == flaws + 8 + 3
    assert len(found(answer, "flaw_cap")) == over
    for finding in found(answer, "flaw_cap"):
        assert all(
            word in finding["message"] for word in ("31", "30", "Homebrew", "STR", "Gymnast")
        )


@pytest.mark.parametrize(
    ("templates", "youngest", "oldest"),
    [
        (["Cadet"], 17, 33),
        (["Veteran"], 18, 38),  # 78 CP: age modifier 12, so 5d5.
        (["Veteran", "Cadet"], 20, 40),  # Cadet's bonus is 2.
        (["Cadet", "Veteran"], 29, 45),
        (["Titan"], 17, 33),
    ],
)
def test_archetypes_move_the_starting_age(templates, youngest, oldest):
    ages = range(youngest - 1, oldest + 2)
    allowed = [
        age for age in ages if not found(quote(HOMEBREW, templates=templates, age=age), "age")
    ]
    assert allowed == list(range(youngest, oldest + 1))


def test_a_race_template_names_the_race():
    races = [
        quote(templates=names)["sheet"]["race"] for names in ([], ["Envoy"], ["envoy", "keth"])
    ]
    assert races == ["Human", "Human", "Keth"]


def test_deriving_a_templated_character_again_moves_nothing():
    document = first = BOOK.generate({"seed": "t", "race": "Keth", "templates": ["Free Trader"]})
    for _ in range(3):
        checked = BOOK.read_document(document)
        document = BOOK.derive(checked, BOOK.evaluate(checked).sheet)
    assert document == first
