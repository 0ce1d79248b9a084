"""What schools, ranks and mustering out give, and what gear and limits take."""

import pytest

from tests.tyconian.helpers import (
    BOOK,
    SAVED,
    academy,
    book_with,
    born,
    college,
    document,
    enlist,
    errors,
    graduate_school,
    levels,
    mended,
    muster,
    report,
    school,
    scout,
    sheet,
    term,
)


def benefits(*dice):
    return muster(*({"table": "benefits", "roll": die} for die in dice))


@pytest.mark.parametrize(
    ("dice", "held", "wits"),
    [
        ((1, 4), ["Low Passage", "Weapon"], 7),
        ((1, 1), ["Low Passage", "Low Passage"], 7),
        ((6, 6), ["Scout Ship"], 7),
        ((2, 6), ["Scout Ship"], 8),
    ],
)
def test_a_benefit_is_a_thing_or_a_raise_and_a_ship_comes_once(dice, held, wits):
    made = sheet(*born(), *scout(2)[:-1], benefits(*dice))
    assert (made["benefits"], made["attributes"]["Int"], made["cash"]) == (held, wits, 0)


def soldier(terms):
    """Position and promotion in the first term, and promotion in each after it."""
    first = term("Recon", "Recon", position=12, promotion=12)
    later = [term("Recon", promotion=12, aging=[SAVED] * (n > 3)) for n in range(2, terms + 1)]
    return [*born(), enlist("Soldier"), first, *later]


@pytest.mark.parametrize(("terms", "rank", "tactics"), [(1, 2, None), (2, 3, 1), (5, 6, 1)])
def test_promotion_to_major_gives_a_soldier_tactics(terms, rank, tactics):
    made = sheet(*soldier(terms))
    assert (made["careers"][0]["rank"], levels(made).get("Tactics")) == (rank, tactics)


def test_nobody_rolls_for_promotion_at_the_top():
    assert errors(report(*soldier(6), muster(*[1] * 6))) == [("rank", "/build/steps/8/promotion")]


def test_graduate_school_gives_a_masters_and_then_a_doctorate():
    made = sheet(*born(), college(), graduate_school(), graduate_school())
    assert [each.get("degree") for each in made["education"]] == [None, "Master's", "Doctorate"]


def test_a_commission_does_not_hold_where_only_a_degree_gave_entry():
    studies = [academy("Naval"), graduate_school(), graduate_school()]
    entry = enlist("Scientist", None, awards=["Computer"])
    assert not sheet(*born(Soc=8), *studies, entry)["careers"][0]["officer"]


def test_flight_school_carries_a_commission_but_gives_none():
    book = book_with(schools=[{"name": "Flight School", "after": ["College"]}])
    studies = [college(), school("Flight School", success=12)]
    entry = enlist("Aviator", None, awards=["Helicopter"])
    made = book.validate(document(*born(), *studies, entry))["sheet"]
    assert (made["careers"][0]["officer"], made["careers"][0]["rank"]) == (False, 0)


FULL = born(["ATV", "Bow", "Sling", "Recon"], Int=2, Edu=2)


def test_at_the_skill_limit_a_held_skill_still_rises_and_a_new_one_is_refused():
    assert levels(sheet(*FULL, enlist("Scout"), term("Recon", "Recon")))["Recon"] == 3
    sent = document(*FULL, enlist("Scout"), term("Recon", "Survey"), muster(1))
    (finding,) = BOOK.validate(sent)["findings"]
    assert finding["message"] == "There is no room for Survey: Int + Edu allow 4 skills."
    assert BOOK.validate(mended(sent, finding))["verdict"] == "legal"


def test_an_award_that_nothing_on_offer_can_take_is_lost():
    book = book_with(
        occupations=[{"name": "Scout", "tables": [{"name": "T", "awards": ["Legal"]}]}]
    )
    assert book.validate(document(*FULL, enlist("Scout"), term(), muster(1)))["verdict"] == "legal"
    sent = document(*FULL, enlist("Scout"), term("Legal", "Legal"), muster(1))
    (finding,) = book.validate(sent)["findings"]
    assert book.validate(mended(sent, finding))["verdict"] == "legal"


def test_a_skill_at_its_maximum_stays_there():
    terms = [term("Recon", "Recon", "Recon", "Recon", special_duty=12)] * 3
    checked = report(*born(["Recon"] * 4), enlist("Scout"), *terms, muster(1, 1, 1))
    assert errors(checked) == [("skill_range", "/build/steps/5/awards/3")]
    assert levels(checked["sheet"])["Recon"] == 15


def test_the_fiftieth_term_has_no_reenlistment_roll_and_is_the_last():
    book = book_with(races=[{"name": "Human", "lifespan": 1000}])
    served = [term("Str", "Str", reenlistment=12)] * 49 + [term("Str", "Str", reenlistment=None)]
    sent = document(*born(), enlist("Scout"), *served, muster(*[1] * 50))
    assert book.validate(sent)["verdict"] == "legal"


def test_a_quote_labels_each_award_with_the_level_it_reaches_and_counts_years_in_play():
    steps = [*born(), enlist("Scout"), term("Pilot", "Str"), muster(1)]
    quoted = BOOK.quote(document(*steps, play=[{"event": "years", "years": 3}]))
    labels = [line["label"] for line in quoted["lines"] if line["pool"] == "awards"]
    assert labels == ["ATV 1", "ATV 2", "ATV 3", "ATV 4", "Pilot 2", "Str"]
    assert quoted["pools"]["years"] == {"base": 7, "budget": 7, "spent": 7, "remaining": 0}


def with_gear(*costs):
    """The Scout musters out with Cr5,000."""
    gear = [{"name": f"Thing {n}", "cost": cost} for n, cost in enumerate(costs)]
    return document(*born(), *scout(), gear=gear)


def test_gear_is_paid_for_from_mustering_out_cash():
    assert BOOK.validate(with_gear(1200, 300))["sheet"]["cash"] == 3500


@pytest.mark.parametrize(
    ("costs", "kept"),
    [
        ((100, 5000), [5000]),
        ((1, 5000), [5000]),
        ((4000, 100, 1500), [4000, 100]),
        ((4000, 100, 4500, 3000), [100, 4500]),
        ((4000, 4100, 4200, 100), [4200, 100]),
    ],
)
def test_the_fix_for_too_much_gear_cuts_little(costs, kept):
    sent = with_gear(*costs)
    (finding,) = [f for f in BOOK.validate(sent)["findings"] if f["severity"] == "error"]
    assert [item["cost"] for item in mended(sent, finding)["build"]["gear"]] == kept


@pytest.mark.parametrize(("rolled", "after"), [(10, 11), (11, 11), (12, 12)])
def test_a_nobles_position_lifts_soc_to_11_and_no_further(rolled, after):
    served = term("Liaison", "Liaison", position=12, promotion=2)
    assert sheet(*born(Soc=rolled), enlist("Noble", None), served)["attributes"]["Soc"] == after


def test_a_cascade_with_no_room_is_lost_and_the_next_one_is_still_chosen():
    book = book_with(benefits=[{"name": "Weapon", "awards": ["Science", "Physical"]}])
    full = born(["ATV", "Bow", "Sling", "Handgun"], Int=2, Edu=2)
    rolled = muster({"table": "benefits", "roll": 4}) | {"awards": ["Str"]}
    checked = book.validate(document(*full, enlist("Scout"), term("Dex", "Dex"), rolled))
    assert (checked["verdict"], checked["sheet"]["attributes"]["Str"]) == ("legal", 8)
