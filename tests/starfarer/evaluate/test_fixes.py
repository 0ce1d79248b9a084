"""Every error carries a patch that clears it."""

import random

import pytest

from tests.starfarer.helpers import BOOK, book_with, errors, found, patched, skill, trait
from tests.starfarer.random_inputs import random_build, random_options


def illegal_documents(count):
    for seed in range(count):
        rng = random.Random(seed)
        yield rng, {"build": random_build(rng), "options": random_options(rng)}


def remains(finding, before, after):
    """Pointers shift when a list changes, so an entry's finding is known by its message."""

    def is_same(other):
        whole_area = finding["rule"] in ("overspent", "area_order", "flaw_cap", "essence")
        field = "pointer" if whole_area else "message"
        in_play = [each["pointer"].startswith("/build/play") for each in (finding, other)]
        return (
            other["rule"] == finding["rule"] and other[field] == finding[field] and not in_play[1]
        )

    return sum(map(is_same, after)) >= sum(map(is_same, before))


def test_each_fix_applies_to_the_document_as_sent_and_clears_its_finding():
    rules = set()
    for _, document in illegal_documents(150):
        before = errors(BOOK.validate(document))
        for finding in before:
            mended = patched(document, finding)
            if finding["pointer"].startswith("/build/play"):
                assert len(mended["build"]["play"]) == len(document["build"]["play"]) - 1
            elif finding["rule"] == "duplicate":
                assert len(found(BOOK.validate(mended), "duplicate")) < len(
                    found({"findings": before}, "duplicate")
                )
            else:
                assert not remains(finding, before, errors(BOOK.validate(mended))), finding
            rules.add(finding["rule"])
    assert len(rules) > 20


def test_repeated_fixes_in_any_order_reach_a_character_with_no_error():
    for rng, document in illegal_documents(120):
        for _ in range(150):
            if not (faults := errors(BOOK.validate(document))):
                break
            document = patched(document, rng.choice(faults))
        assert not faults


def fix_of(rule, book=BOOK, **build):
    (finding,) = found(book.validate({"build": build}), rule)
    return [(step["op"], step["path"], step.get("value")) for step in finding["fix"]]


FOURS = [skill(name, 4) for name in ("Law", "Dodge", "Gaming", "Charm", "Artist", "History")]
FIVES = [skill(name, 5) for name in ("Stealth", "Tactics", "Survival")]


@pytest.mark.parametrize(
    ("rule", "build", "fix"),
    [
        (
            "specialization_cap",
            {"skills": [skill("Unarmed Combat", 5, None, {"Judo": 4})]},
            [("replace", "/build/skills/0/specializations/0/level", 3)],
        ),
        (
            "limiting_trait",
            {"skills": [skill("Acting", 8)]},
            [("replace", "/build/skills/0/level", 5)],
        ),
        (
            "banked",
            {"skills": [skill("Dodge", 2, banked=4)]},
            [("replace", "/build/skills/0/level", 3), ("add", "/build/skills/0/banked", 1)],
        ),
        (
            "category_required",
            {"skills": [skill("Weapon: Ranged", 2, None, {"Stunner": 1})]},
            [("add", "/build/skills/0/category", "Energy Pistol")],
        ),
        (
            "overspent",
            {"skills": [*FOURS, *FIVES, skill("Medicine", 2)]},
            [("remove", "/build/skills/9", None)],
        ),
        (
            "overspent",
            {"perks": [trait("Starship", 2), trait("Wealth", 3), trait("Contacts", 4)]},
            [("replace", "/build/perks/2/level", 2)],
        ),
        (
            "overspent",
            {"attributes": {"str": 9, "END": 6}},
            [("replace", "/build/attributes/END", 5)],
        ),
        (
            "flaw_cap",
            {
                "proficiency_level": 5,
                "attributes": {"STR": 1},
                "flaws": [trait("Debt", 4), trait("Stubborn")],
            },
            [("remove", "/build/flaws/1", None)],
        ),
        (
            "essence",
            {"perks": [trait("Reflex Booster"), trait("Cybereyes"), trait("Muscle Graft", 2)]},
            [("remove", "/build/perks/2", None)],
        ),
    ],
)
def test_a_fix_gives_up_as_little_as_it_can(rule, build, fix):
    assert fix_of(rule, **build) == fix


def test_a_cut_spares_the_attribute_that_a_skill_depends_on():
    build = {"attributes": {"STR": 9, "END": 6}, "skills": [skill("Survival", 8)]}
    assert fix_of("overspent", **build) == [("replace", "/build/attributes/STR", 8)]


def test_a_skill_that_a_template_holds_up_gets_its_limiting_trait_raised():
    book = book_with(templates=[{"name": "Star", "kind": "archetype", "skills": {"Acting": 28}}])
    fix = fix_of("limiting_trait", book, templates=["Star"], skills=[skill("Acting", 7)])
    assert fix == [("add", "/build/attributes", {"CHM": 5})]


def test_a_template_too_dear_for_its_area_gets_other_priorities():
    ship = {"name": "Owner", "kind": "archetype", "perks": [trait("Starship", 2)]}
    build = {"proficiency_level": 5, "templates": ["Owner"], "perks": [trait("Starship", 2)]}
    ((_, path, order),) = fix_of("overspent", book_with(templates=[ship]), **build)
    assert (path, order) == ("/build/priorities", ["skills", "advantages", "attributes"])


def test_a_fix_drops_the_sheet_that_it_outdates():
    document = BOOK.generate({"seed": "f"})
    document["build"]["karma_bought"] = 99
    (finding,) = found(BOOK.validate(document), "karma_limit")
    assert "sheet" not in patched(document, finding)
