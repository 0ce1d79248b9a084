"""Builds as people get them wrong: each slip gets its own finding, and a fix that mends it."""

import pytest

from tests.tyconian.helpers import (
    BOOK,
    SAVED,
    SEVENS,
    academy,
    book_with,
    born,
    college,
    document,
    enlist,
    errors,
    mended,
    muster,
    report,
    school,
    scout,
    term,
)

BACKGROUND = born()[1]


def rolled(scores):
    return [{"step": "attributes", "scores": scores}, BACKGROUND, *scout()]


def saved(saves):
    return [*born(), *scout(4)[:-2], term("Recon", "Recon", aging=[saves]), muster(1, 1, 1, 1)]


def trained(*awards, **rolls):
    return [*born(), enlist("Scout"), term(*awards, **rolls), muster(1)]


def mustered(table):
    return [*born(), *scout()[:-1], muster({"table": table, "roll": 1, "bonus": True})]


NO_PSI = {name: score for name, score in SEVENS.items() if name != "Psi"}
ODD_SCHOOL = school("Zzz", 2)
# The steps, the rule, the pointer under /build/steps, and what the message says.
SLIPS = [
    (rolled(SEVENS | {"Luck": 7}), "unknown_name", "0/scores/Luck", "no attribute 'Luck'"),
    (rolled({"strength": 7} | SEVENS), "duplicate", "0/scores/Str", "Str is given twice"),
    (rolled(NO_PSI), "attribute_range", "0", "The roll for Psi is missing"),
    (saved(SAVED | {"Int": 9}), "age", "6/aging/0/Int", "No roll for Int is due"),
    ([*born(), ODD_SCHOOL, *scout()], "unknown_name", "2/school", "no school 'Zzz'"),
    ([*born(), term("Recon"), *scout()], "life_order", "2", "must follow acceptance"),
    ([*born(), *scout()[:-1], school("College", 2), muster(1)], "life_order", "4", "has passed"),
    (trained("Recon", "Robotics"), "skill_awards", "3/awards/1", "below Edu 8; Edu is 7"),
    (trained("Recon", "Revolver"), "skill_awards", "3/awards/1", "Handgun is, and includes it"),
    (trained("Recon", "Legal"), "skill_awards", "3/awards/1", "by the Scout tables."),
    (trained("Recon", special_duty=12), "skill_awards", "3/awards", "4 awards here, not 1"),
    (mustered("cash"), "mustering_out", "4/rolls/0/bonus", "needs Gambling"),
    (mustered("benefits"), "mustering_out", "4/rolls/0/bonus", "needs officer rank 5"),
]


@pytest.mark.parametrize(("steps", "rule", "place", "said"), SLIPS, ids=[row[3] for row in SLIPS])
def test_a_slip_gets_one_error_whose_fix_makes_the_life_legal(steps, rule, place, said):
    sent = document(*steps)
    (finding,) = BOOK.validate(sent)["findings"]
    assert (finding["rule"], finding["pointer"]) == (rule, f"/build/steps/{place}")
    assert said in finding["message"]
    assert BOOK.validate(mended(sent, finding))["verdict"] == "legal"


@pytest.mark.parametrize(
    ("written", "meant"), [("Revolver", "Handgun"), ("Vehicle", "Grav Vehicle"), ("Legal", "Recon")]
)
def test_the_fix_for_an_award_keeps_to_what_was_meant_or_else_to_a_skill_held(written, meant):
    steps = [*born(["Recon"] * 4), enlist("Scout"), term("Recon", written), muster(1)]
    (finding,) = report(*steps)["findings"]
    assert finding["fix"][0]["value"] == meant


def test_a_bonus_that_is_not_allowed_is_not_counted():
    assert report(*mustered("cash"))["sheet"]["cash"] == 5000


def test_an_empty_build_is_a_human_whose_life_one_fix_writes():
    checked = BOOK.validate({"build": {}})
    assert (errors(checked), checked["sheet"]["race"]) == ([("unfinished_life", "/build")], "Human")
    assert BOOK.validate(mended({"build": {}}, checked["findings"][0]))["verdict"] == "legal"


def test_a_life_too_long_to_finish_has_no_fix_that_the_shape_would_refuse():
    rounds = [enlist(each.name, 2) for each in BOOK.content.occupations if each.acceptance] * 46
    for refusals, has_fix in ((495, True), (496, False)):
        (finding,) = report(*born(Dex=2, End=2), *rounds[:refusals])["findings"]
        assert (finding["rule"], "fix" in finding) == ("unfinished_life", has_fix)


def test_a_build_holds_steps_or_paper_and_not_both():
    checked = report(*born(), *scout(), paper={"age": 22})
    assert errors(checked) == [("life_order", "/build/paper")]


def test_paper_takes_what_it_lacks_from_the_build_and_keeps_its_gear():
    paper = {"cash": 100, "gear": [{"name": "dagger", "quantity": 2}, {"name": "Rope"}]}
    build = {"name": "Ana", "race": "kisha", "role": "PILOT", "paper": paper, "play": []}
    made = BOOK.validate({"build": build})["sheet"]
    assert [made[k] for k in ("name", "race", "role", "cash")] == ["Ana", "Kisha", "pilot", 100]
    assert {item["name"]: item["quantity"] for item in made["gear"]} == {"Dagger": 2, "Rope": 1}
    build["paper"] = {"race": "Darid"}
    assert BOOK.validate({"build": build})["sheet"]["race"] == "Darid"


def finished(*steps, book=BOOK, **settings):
    """The steps once every fix has been applied."""
    sent = document(*steps, **settings)
    for _ in range(4):
        if findings := book.validate(sent)["findings"]:
            sent = mended(sent, findings[0])
    assert book.validate(sent)["verdict"] == "legal"
    return sent["build"]["steps"]


def test_a_fix_enters_the_occupation_that_a_school_opens():
    assert finished(*born(Soc=8), academy("Naval"))[3] == {"step": "enlist", "occupation": "Navy"}


def test_a_fix_gives_a_neo_human_no_enhancement():
    assert finished(*born(), *scout(), race="Neo-Human")[0]["enhancements"] == [1]


def test_a_fix_just_makes_each_aging_save():
    steps = [*born(), *scout(4)[:-2], term("Recon", "Recon"), muster(1, 1, 1, 1)]
    assert finished(*steps)[6]["aging"] == [{"Str": 8, "Dex": 7, "End": 8}]


def test_a_fix_never_rolls_the_12_that_would_force_another_term():
    book = book_with(occupations=[{"name": "Scout", "reenlistment": {"target": 12}}])
    assert (
        finished(*trained("Recon", "Recon", reenlistment=None), book=book)[3]["reenlistment"] == 11
    )


def test_the_step_in_which_old_age_kills_is_still_checked():
    last = term("Recon", "Recon", aging=[SAVED | {"Str": 2}], reenlistment=None)
    steps = [*born(Str=2), *scout(3)[:-1], last | {"reenlistment": 11}, last]
    assert errors(report(*steps)) == []
    steps[7] = steps[6]
    assert errors(report(*steps)) == [("reenlistment", "/build/steps/7/reenlistment")]


ROGUE, SCOUT = {"occupation": "criminal", "terms": 1}, {"occupation": "Scout", "terms": 2}


@pytest.mark.parametrize(
    ("claim", "mismatches"),
    [
        ({"upp": "777786"}, []),
        ({"upp": "777787"}, ["/sheet/upp"]),
        ({"upp": "777786-8"}, ["/sheet/upp"]),
        ({"careers": [ROGUE, SCOUT]}, []),
        ({"careers": [ROGUE | {"terms": 2}]}, ["/sheet/careers/0/terms"]),
        ({"careers": [{"occupation": "Spy"}]}, ["/sheet/careers/0"]),
        ({"education": [{"school": "OTC"}, {"school": "University", "graduated": True}]}, []),
    ],
    ids=str,
)
def test_a_claim_may_leave_out_psi_and_list_careers_and_schools_in_any_order(claim, mismatches):
    second = [enlist("Rogue"), term("Stealth", "Stealth", aging=[SAVED]), muster(1)]
    sent = document(*born(), college(), school("OTC"), *scout(2), *second) | {"sheet": claim}
    assert errors(BOOK.validate(sent)) == [("sheet_mismatch", place) for place in mismatches]
