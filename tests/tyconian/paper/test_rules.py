"""Each rule on both sides of its boundary: the last sheet that passes, and the first to fail."""

import pytest

from tests.tyconian.paper.helpers import ILA, check, faults, mended, skills, summary

HUMAN = {"race": "Human"}
COLLEGE = {"school": "College", "graduated": True, "honours": False}
NAVAL = {"school": "Naval Academy", "graduated": True}
GRADUATE = {"school": "Graduate School", "graduated": True}
MEDICAL = {"school": "Medical School", "graduated": True}


def served(occupation, terms=None, **more):
    career = {"occupation": occupation, **({} if terms is None else {"terms": terms}), **more}
    return {"careers": [career]}


def careers(*names, terms=1):
    return {"careers": [{"occupation": name, "terms": terms} for name in names]}


def scores(**values):
    return {"attributes": values}


def rolled(**values):
    return {"rolled_attributes": values}


def schools(*entries):
    return {"education": list(entries)}


def knows(**levels):
    return {"skills": skills(**levels)}


def officer(occupation, terms, rank, **more):
    return served(occupation, terms, officer=True, rank=rank, **more)


SCOUT = HUMAN | served("Scout", 1) | {"age": 22}
SEVEN = ["ATV", "Handgun", "Brawling", "Stealth", "Recon", "Bow", "Admin"]
MIND = HUMAN | scores(Int=3, Edu=3) | {"age": 30}

# name: (what both sheets share, what passes, what does not, rule, origin)
ERRORS = {
    "no attribute passes 15": ({}, scores(Str=15), scores(Str=16), "attribute_range", "printed"),
    "Soc stops at 1": ({}, scores(Soc=1), scores(Soc=0), "social_standing", "printed"),
    "a Human rolls 12 at most": (
        HUMAN,
        rolled(Str=12),
        rolled(Str=13),
        "attribute_range",
        "printed",
    ),
    "a Neo-Human's Str may be enhanced, and Edu not": (
        {"race": "Neo-Human"},
        rolled(Str=15),
        rolled(Edu=13),
        "attribute_range",
        "printed",
    ),
    "a young Kisha has Dex 9 or more": (
        {"race": "Kisha", "age": 37},
        scores(Dex=9),
        scores(Dex=8),
        "attribute_range",
        "printed",
    ),
    "a Kisha first saves at 38": (
        {"race": "Kisha"} | scores(Dex=8),
        {"age": 38},
        {"age": 37},
        "attribute_range",
        "printed",
    ),
    "a Tyconian first saves at 68": (
        {"race": "Tyconian"} | scores(End=1),
        {"age": 68},
        {"age": 67},
        "attribute_range",
        "printed",
    ),
    "two critical ages take two points": (
        HUMAN | rolled(Str=9) | {"age": 38},
        scores(Str=7),
        scores(Str=6),
        "attribute_range",
        "printed",
    ),
    "Edu never falls": (rolled(Edu=9), scores(Edu=9), scores(Edu=8), "attribute_range", "printed"),
    "no one race rolls both": (
        rolled(Edu=15),
        rolled(Edu=15, Str=10),
        rolled(Edu=15, Str=11),
        "attribute_range",
        "printed",
    ),
    "a score stays under its lowered maximum": (
        {"maximums": {"Str": 11}},
        scores(Str=11),
        scores(Str=12),
        "attribute_range",
        "printed",
    ),
    "a maximum falls only by aging": (
        HUMAN | {"age": 34},
        {"maximums": {"Str": 14}},
        {"maximums": {"Str": 13}},
        "age",
        "printed",
    ),
    "an attribute at 0 is death": (
        scores(Str=0),
        {"alive": False},
        {"alive": True},
        "age",
        "printed",
    ),
    "the UPP agrees with the attributes": (
        scores(Int=11),
        {"upp": "685B97"},
        {"upp": "685A97"},
        "upp",
        "base_game",
    ),
    "a world code is no UPP": ({}, {"upp": "C63942-B"}, {"upp": "C639422-B"}, "upp", "base_game"),
    "a UPP alone gives the attributes": (
        {},
        {"upp": "F77777"},
        {"upp": "G77777"},
        "attribute_range",
        "printed",
    ),
    "a term takes four years": (served("Scout", 3), {"age": 30}, {"age": 29}, "age", "printed"),
    "a mishap takes two": (
        served("Scout", 1, mishap=True),
        {"age": 24},
        {"age": 23},
        "age",
        "printed",
    ),
    "everyone has served a little": ({}, {"age": 20}, {"age": 19}, "age", "printed"),
    "rank implies terms, and so years": (
        officer("Navy", None, 6),
        {"age": 38},
        {"age": 37},
        "age",
        "printed",
    ),
    "position and promotion share a term": (
        {},
        officer("Navy", 2, 3),
        officer("Navy", 2, 4),
        "rank",
        "printed",
    ),
    "the enlisted rise one rank a term": (
        {},
        served("Navy", 2, officer=False, rank=2),
        served("Navy", 2, officer=False, rank=3),
        "rank",
        "printed",
    ),
    "officers count from 1": ({}, officer("Navy", 1, 1), officer("Navy", 1, 0), "rank", "printed"),
    "an officer with no term had a commission": (
        officer("Navy", 0, 1),
        schools(NAVAL),
        schools(),
        "rank",
        "printed",
    ),
    "only a mishap ends a first term": (
        {},
        served("Spy", 0, mishap=True),
        served("Spy", 0, mishap=False),
        "survival",
        "printed",
    ),
    "terms are not negative": ({}, served("Spy", 0), served("Spy", -1), "reenlistment", "printed"),
    "one change of occupation": (
        {},
        careers("Spy", "Navy"),
        careers("Spy", "Navy", "Scout"),
        "career_change",
        "printed",
    ),
    "never the same occupation again": (
        {},
        careers("Navy", "Army"),
        careers("Marines", "Army"),
        "career_change",
        "printed",
    ),
    "at least one occupation": ({}, careers("Spy"), careers(), "unfinished_life", "printed"),
    "only a Noble's Soc rises past 10": (
        served("Navy", 4) | rolled(Soc=9),
        scores(Soc=10),
        scores(Soc=11),
        "social_standing",
        "printed",
    ),
    "a rolled 12 stands": (
        served("Navy", 4),
        scores(Soc=12),
        scores(Soc=13),
        "social_standing",
        "printed",
    ),
    "a Noble has Soc 10": (
        served("Noble", 1),
        scores(Soc=10),
        scores(Soc=9),
        "noble_entry",
        "printed",
    ),
    "a Noble from the start rolled it": (
        served("Noble", 1) | schools(),
        rolled(Soc=10),
        rolled(Soc=9),
        "noble_entry",
        "printed",
    ),
    "a Noble's rank lifts Soc": (
        officer("Noble", 3, 3),
        scores(Soc=13),
        scores(Soc=12),
        "social_standing",
        "ruling",
    ),
    "four terms give no pension": (
        served("Scout", 4),
        {"pension": 0},
        {"pension": 8000},
        "pension",
        "printed",
    ),
    "five terms give Cr10,000": (
        served("Scout", 5) | {"alive": True},
        {"pension": 10000},
        {"pension": 0},
        "pension",
        "printed",
    ),
    "terms in two occupations do not pool": (
        careers("Spy", "Navy", terms=3),
        {"pension": 0},
        {"pension": 12000},
        "pension",
        "printed",
    ),
    "two pensions add": (
        careers("Spy", "Navy", terms=5) | {"alive": True},
        {"pension": 20000},
        {"pension": 10000},
        "pension",
        "printed",
    ),
    "a pension implies years": ({"pension": 12000}, {"age": 42}, {"age": 41}, "pension", "printed"),
    "a pension is whole terms": ({}, {"pension": 14000}, {"pension": 15000}, "pension", "printed"),
    "one benefit a term": (
        served("Scout", 2),
        {"benefits": ["Weapon"] * 2},
        {"benefits": ["Weapon"] * 3},
        "mustering_out",
        "printed",
    ),
    "cash is not negative": ({}, {"cash": 0}, {"cash": -1}, "belongings", "project"),
    "a skill stops at 15": ({}, knows(Pilot=15), knows(Pilot=16), "skill_range", "printed"),
    "level 0 is accepted": (SCOUT, knows(Forgery=0), knows(Forgery=-1), "skill_range", "printed"),
    "a cascade is never a skill": (
        {},
        knows(Handgun=1),
        knows(Gun_Combat=1),
        "unresolved_cascade",
        "printed",
    ),
    "an attribute is never a skill": (
        {},
        knows(Stealth=1),
        knows(Str=1),
        "skill_awards",
        "printed",
    ),
    "an alias is the same skill": (
        {},
        knows(Medic=1, Mechanic=2),
        knows(Medic=1, MEDICINE=2),
        "duplicate",
        "ruling",
    ),
    "Int + Edu limits skills": (
        MIND,
        knows(**dict.fromkeys(SEVEN[:6], 1), Admin=0),
        knows(**dict.fromkeys(SEVEN, 1)),
        "skill_limit",
        "ruling",
    ),
    "aging takes no skill away": (
        MIND | knows(**dict.fromkeys(SEVEN, 1)),
        {"age": 66},
        {"age": 65},
        "skill_limit",
        "ruling",
    ),
    "one college or academy": (
        {},
        schools(COLLEGE),
        schools(COLLEGE, NAVAL),
        "education",
        "printed",
    ),
    "Graduate School twice": (
        {},
        schools(COLLEGE, GRADUATE, GRADUATE),
        schools(COLLEGE, *[GRADUATE] * 3),
        "education",
        "printed",
    ),
    "Medical School takes honours": (
        {},
        schools(COLLEGE | {"honours": True}, MEDICAL),
        schools(COLLEGE, MEDICAL),
        "education",
        "printed",
    ),
    "Flight School takes academy graduates": (
        {},
        schools(NAVAL, {"school": "Flight School"}),
        schools(COLLEGE, {"school": "Flight School"}),
        "education",
        "printed",
    ),
    "failure ends schooling": (
        {},
        schools(COLLEGE, GRADUATE),
        schools(COLLEGE | {"graduated": False}, GRADUATE),
        "education",
        "printed",
    ),
    "OTC or NOTC": (
        {},
        schools(COLLEGE, {"school": "OTC"}),
        schools(COLLEGE, {"school": "OTC"}, {"school": "NOTC"}),
        "education",
        "printed",
    ),
    "a Doctor went to Medical School": (
        {"titles": ["doctor"]},
        schools(NAVAL, MEDICAL),
        schools(NAVAL),
        "titles",
        "printed",
    ),
    "a Knight has Soc 11": (
        {"titles": ["Knight"]},
        scores(Soc=11),
        scores(Soc=10),
        "titles",
        "printed",
    ),
    "only a Kisha has wings": (
        {"traits": ["wings"]},
        {"race": "kisha"},
        HUMAN,
        "race_traits",
        "printed",
    ),
    "a race is one of the six": (
        {},
        {"race": "neo human"},
        {"race": "Vargr"},
        "unknown_name",
        "project",
    ),
    "an occupation is one of the twelve": (
        {},
        served("police"),
        served("Belter"),
        "unknown_name",
        "project",
    ),
}

# A one-term Scout: Pilot on entry, 2 awards and 2 for special duty, and 4 background at Edu 8.
PLAIN_SCOUT = SCOUT | scores(Edu=8)
APPROVALS = {
    "a term's awards are few": (
        PLAIN_SCOUT,
        knows(Pilot=5),
        knows(Pilot=6),
        "skill_awards",
        "project",
    ),
    "all awards together": (
        PLAIN_SCOUT,
        knows(Pilot=5, ATV=4),
        knows(Pilot=5, ATV=6),
        "skill_awards",
        "base_game",
    ),
    "Edu 9 gives a fifth background skill": (
        SCOUT | knows(ATV=5),
        rolled(Edu=9),
        rolled(Edu=8),
        "skill_awards",
        "project",
    ),
    "attribute gains take awards too": (
        PLAIN_SCOUT | knows(Pilot=5),
        scores(Str=12),
        scores(Str=13),
        "skill_awards",
        "project",
    ),
    "a gain hidden by aging still took an award": (
        HUMAN
        | served("Scout", 4)
        | {"age": 34}
        | scores(Str=12)
        | knows(Navigation=16 - 1, Survey=1),
        {"maximums": {"Str": 15}},
        {"maximums": {"Str": 14}},
        "skill_awards",
        "project",
    ),
    "a mishap gives half a term's awards": (
        PLAIN_SCOUT | knows(Pilot=6) | schools(),
        {"age": 24},
        {"age": 22},
        "skill_awards",
        "project",
    ),
    "years not accounted for may have been school": (
        served("Doctor", 1) | scores(Int=7) | knows(Medical=8),
        {"age": 30},
        {"age": 26},
        "skill_awards",
        "project",
    ),
    "a skill is on an open table": (
        SCOUT,
        knows(Survey=1),
        knows(Broker=1),
        "skill_awards",
        "project",
    ),
    "Advanced Education II needs Edu 8": (
        SCOUT | knows(Robotics=1),
        scores(Edu=8),
        scores(Edu=7),
        "skill_awards",
        "project",
    ),
    "an inclusive skill covers its members": (
        SCOUT,
        knows(Handgun=2, Revolver=2),
        knows(Handgun=2, Revolver=3),
        "skill_awards",
        "project",
    ),
    "rank gives its skill": (
        {"age": 30} | scores(Edu=7) | knows(Recruiting=1, Computer=0, Stealth=14),
        officer("Spy", 3, 3),
        officer("Spy", 3, 2),
        "skill_awards",
        "project",
    ),
    "a skill outside the catalog": (
        SCOUT,
        knows(Survey=1),
        knows(Juggling=1),
        "custom_entry",
        "project",
    ),
    "no table raises Psi": (HUMAN, scores(Psi=12), scores(Psi=13), "attribute_range", "project"),
    "gains are no more than the awards": (
        SCOUT | rolled(Str=4),
        scores(Str=8),
        scores(Str=9),
        "attribute_range",
        "project",
    ),
    "College gives Edu 5 at best": (
        served("Spy", 0) | schools(COLLEGE) | rolled(Edu=4),
        scores(Edu=10),
        scores(Edu=11),
        "attribute_range",
        "project",
    ),
    "only crime lowers Soc": (
        rolled(Soc=5) | scores(Soc=4),
        served("Rogue"),
        served("Scout"),
        "social_standing",
        "project",
    ),
    "crime does lower it": (
        served("Pirate"),
        scores(Soc=11),
        scores(Soc=12),
        "social_standing",
        "project",
    ),
    "Soc must reach 10 before a Noble's life": (
        careers("Navy", "Noble") | {"age": 26},
        rolled(Soc=6),
        rolled(Soc=5),
        "noble_entry",
        "project",
    ),
    "school takes years": (
        served("Scout", 1) | schools(COLLEGE),
        {"age": 26},
        {"age": 25},
        "age",
        "base_game",
    ),
    "older than the life": (
        served("Scout", 1) | schools(),
        {"age": 24},
        {"age": 25},
        "age",
        "printed",
    ),
    "the Naval Academy needs Soc 8": (
        schools(NAVAL),
        rolled(Soc=8),
        rolled(Soc=7),
        "education",
        "base_game",
    ),
    "an academy commissions": (
        schools(NAVAL),
        served("Navy", officer=True),
        served("Navy", officer=False),
        "rank",
        "base_game",
    ),
    "six officer ranks": ({}, officer("Navy", 7, 6), officer("Navy", 7, 7), "rank", "project"),
    "Scouts have no officers": (
        {},
        served("Scout", officer=False),
        served("Scout", officer=True),
        "rank",
        "project",
    ),
    "a title belongs to its rank": (
        {},
        officer("Navy", 5, 5, title="captain"),
        officer("Navy", 5, 4, title="Captain"),
        "rank",
        "project",
    ),
    "a title alone tells the rank": (
        served("Navy", title="Admiral"),
        {"age": 38},
        {"age": 34},
        "rank",
        "project",
    ),
    "Soc 12 is a Baron": (
        scores(Soc=12),
        {"titles": ["Baron"]},
        {"titles": ["Duke"]},
        "titles",
        "base_game",
    ),
    "cash is the best row for each term": (
        served("Scout", 2) | knows(),
        {"cash": 72000},
        {"cash": 72001},
        "mustering_out",
        "project",
    ),
    "Gambling opens the last row of cash": (
        served("Scout", 2) | {"cash": 100000},
        knows(Gambling=1),
        knows(),
        "mustering_out",
        "project",
    ),
    "a roll is cash or a benefit": (
        served("Scout", 2) | {"cash": 60000},
        {"benefits": []},
        {"benefits": ["Weapon"]},
        "mustering_out",
        "project",
    ),
    "rank 5 opens the last row of benefits": (
        {"benefits": ["Free Trader"]},
        officer("Merchant", 5, 5),
        officer("Merchant", 5, 4),
        "mustering_out",
        "project",
    ),
}

CASES = [
    pytest.param(severity, *row, id=name)
    for severity, table in (("error", ERRORS), ("approval", APPROVALS))
    for name, row in table.items()
]


@pytest.mark.parametrize(("severity", "shared", "passes", "fails", "rule", "origin"), CASES)
def test_boundary(severity, shared, passes, fails, rule, origin):
    assert summary(shared | passes) == []
    assert summary(shared | fails) == [(severity, rule, origin)]


@pytest.mark.parametrize(("severity", "shared", "passes", "fails", "rule", "origin"), CASES)
def test_the_fix_clears_the_finding(severity, shared, passes, fails, rule, origin):
    sheet = shared | fails
    (finding,) = faults(sheet)
    if rule != "custom_entry":
        assert rule not in [f["rule"] for f in faults(mended(sheet, finding))]
    assert finding["pointer"].startswith("/sheet")


@pytest.mark.parametrize(
    ("limit", "levels", "legal"),
    [("levels", 6, True), ("levels", 7, False), ("distinct", 7, True), ("off", 7, True)],
)
def test_the_skill_limit_follows_its_option(limit, levels, legal):
    assert (not faults(MIND | knows(Handgun=levels), skill_limit=limit)) == legal


def test_terms_past_the_limit_are_possible_and_noted():
    report = check(served("Scout", 9))
    assert report["verdict"] == "legal"
    assert "2 terms past the limit" in report["findings"][0]["message"]


def test_every_fault_comes_at_once():
    sheet = ILA | {"age": 22, "pension": 4000, "upp": "777777"} | knows(Vice=1, Pilot=20)
    rules = {finding["rule"] for finding in faults(sheet)}
    assert rules >= {"age", "pension", "upp", "unresolved_cascade", "skill_range"}
