"""Faults that other character tools have shipped, and what holds for any build."""

import copy
import random

import jsonpointer
import pytest

from starmuster import InvalidInput
from tests.starfarer.helpers import BOOK, costing, found, on_sheet, quote, skill, spent
from tests.starfarer.random_inputs import random_build, random_options


@pytest.mark.parametrize(("level", "error"), [(1, False), (0, True), (-1, True)])
def test_selling_an_attribute_below_1_pays_no_more(level, error):
    answer = quote(attributes={"STR": level})
    assert answer["pools"]["flaws"]["spent"] == 18
    assert bool(found(answer, "attribute_range")) == error


def test_dropping_a_flaw_whose_points_are_spent_overspends():
    assert not found(quote(perks=costing(65), flaws=costing(5)), "overspent")
    assert found(quote(perks=costing(65)), "overspent")


def test_spellings_of_one_skill_are_one_skill_and_a_duplicate():
    skills = [skill("Stealth", 2), skill("stealth", 3), skill(" STEALTH ", 1)]
    answer = quote(skills=skills)
    assert [s["level"] for s in answer["sheet"]["skills"] if s["name"] == "Stealth"] == [3]
    assert {f["pointer"] for f in found(answer, "duplicate")} == {
        "/build/skills/0",
        "/build/skills/2",
    }
    assert spent("skills", skills=skills) == 6


def test_two_specializations_of_one_skill_keep_their_own_levels():
    answer = quote(skills=[skill("Unarmed Combat", 5, None, {"Karate": 1, "Judo": 3})])
    held = on_sheet(answer["sheet"], "Unarmed Combat")["specializations"]
    assert [(each["name"], each["effective"]) for each in held] == [("Judo", 8), ("Karate", 6)]


@pytest.mark.parametrize("field", ["abilities", "perks", "flaws"])
def test_a_negative_cost_is_refused(field):
    with pytest.raises(InvalidInput) as refusal:
        quote(**{field: costing(-1)})
    assert refusal.value.errors[0]["pointer"] == f"/build/{field}/0/cost"


def documents(count):
    for seed in range(count):
        rng = random.Random(seed)
        yield rng, {"build": random_build(rng), "options": random_options(rng)}


def test_shuffling_a_builds_lists_changes_nothing():
    def gist(answer):
        findings = sorted((f["rule"], f["severity"]) for f in answer["findings"])
        return answer["pools"], answer["sheet"], findings

    compared = 0
    for rng, document in documents(400):
        before = BOOK.quote(document)
        if found(before, "duplicate"):
            continue
        for field in ("skills", "psionics", "abilities", "perks", "flaws"):
            rng.shuffle(document["build"].get(field, []))
            for entry in document["build"].get(field, []):
                rng.shuffle(entry.get("specializations", []))
        assert gist(BOOK.quote(document)) == gist(before)
        compared += 1
    assert compared > 100


def test_shuffling_duplicates_changes_no_pool():
    for rng, document in documents(300):
        before = BOOK.quote(document)["pools"]
        for field in ("skills", "psionics", "abilities", "perks", "flaws"):
            rng.shuffle(document["build"].get(field, []))
        assert BOOK.quote(document)["pools"] == before


def test_pools_sum_their_lines_and_every_pointer_leads_somewhere():
    for _, document in documents(300):
        checked = BOOK.read_document(document)
        untouched = copy.deepcopy(checked)
        answer = BOOK.quote_of(checked)
        assert checked == untouched
        for name, pool in answer["pools"].items():
            assert pool["spent"] == sum(n["cost"] for n in answer["lines"] if n["pool"] == name)
        for item in answer["lines"] + answer["findings"]:
            jsonpointer.resolve_pointer(document, item["pointer"])


def test_an_area_is_overspent_exactly_when_its_pool_is_below_zero():
    for _, document in documents(300):
        answer = BOOK.quote(document)
        below = any(pool["remaining"] < 0 for n, pool in answer["pools"].items() if n != "flaws")
        assert bool(found(answer, "overspent")) == below


def test_the_largest_figures_that_fit_the_shape_get_findings():
    top = 1000
    uses = [{"name": f"Use {n}", "level": top, "minimum": top} for n in range(30)]
    answer = quote(
        attributes={"STR": top, "RES": top, "ESS": -top},
        skills=[
            skill(
                f"Lore {n}", top, None, {"Deep": top}, banked=top, limited_by=f"Lore {(n + 1) % 50}"
            )
            for n in range(50)
        ],
        psionics=[{"name": "Telepathy", "level": top, "specializations": uses}],
        perks=[{"name": "Husk", "cost": top, "essence": -top}],
        abilities=[{"name": "Speck", "cost": top, "size": -top}],
        karma_bought=top,
        play=[{"event": "award", "amount": top}] * 9 + [{"event": "spend", "attribute": "STR"}],
    )
    assert {"overspent", "essence", "karma_limit", "advancement"} <= {
        f["rule"] for f in answer["findings"]
    }
    assert answer["sheet"]["figured"]["mass"] == 2
