"""Events in play."""

import pytest

from tests.frontiers.helpers import BOOK, faults, human, levels, named, quote, sheet_of, skill


def event(kind, name=None, **more):
    return {"event": kind, **({"name": name} if name else {}), **more}


def award(amount):
    return event("award", amount=amount)


def xp_lines(build):
    return [(n["label"], n["cost"]) for n in quote(build)["lines"] if n["pool"] == "xp"]


def test_level_2_to_3_outside_a_psa_is_8_in_the_quote_the_debit_and_the_ledger():
    build = human(skills=[skill("Piloting", 2)])
    assert quote(build)["lines"][0]["next_cost"] == 8
    later = build | {"play": [award(10), event("raise_skill", "piloting")]}
    answer = quote(later)
    assert (answer["lines"][1]["pointer"], answer["lines"][1]["cost"]) == ("/build/play/1", 8)
    assert answer["sheet"]["xp"] == {"earned": 10, "unspent": 2}
    assert (answer["verdict"], levels(answer["sheet"])["Spacer: Piloting"]) == ("legal", 3)


def test_a_later_psa_lowers_later_prices_with_no_refund_and_no_bonus():
    raise_piloting = event("raise_skill", "Piloting")
    events = [award(30), raise_piloting, event("add_psa", "Pilot"), raise_piloting]
    build = human(psas=["Roboticist"], skills=[skill("Piloting", 1)], play=events)
    answer = quote(build)
    assert [line["cost"] for line in answer["lines"]] == [2, 4, 4]
    assert answer["pools"]["skill_points"]["base"] == 12
    assert answer["sheet"]["psas"] == ["Pilot", "Roboticist"]
    assert levels(answer["sheet"])["Spacer: Evasion"] == 0


def test_suites_in_play_pay_for_new_levels_only_and_lift_their_members():
    events = [
        award(50),
        event("raise_suite", "Medical"),
        event("raise_suite", "First Aid"),
        event("raise_skill", "Wounds I", level=4),
    ]
    build = human(psas=["Physician"], play=events)
    assert xp_lines(build) == [
        ("Medical suite 1", 8),
        ("First Aid suite 2", 6),
        ("Medical: Wounds I 4", 10),
    ]


def test_xp_of_age_carry_into_play_and_raise_scores_at_1_each():
    sheet = sheet_of(human(age=27, play=[event("raise_ability", "dex", points=10)]))
    assert (sheet["attributes"]["DEX"], sheet["figured"]["ranged"]) == (53, 27)
    assert sheet["xp"] == {"earned": 0, "unspent": 0}


def test_a_later_award_does_not_pay_for_creation():
    assert faults(human(skills=[skill("Piloting", 3)], play=[award(99)])) == ["overspent"]


def test_edge_grows_with_earned_xp_and_gifts_and_falls_when_spent():
    events = [award(5), event("gain_edge", amount=2), event("spend_edge", use="Re-roll")]
    assert sheet_of(human(earned_xp=15, play=events))["figured"]["edge"] == 2 + 1 + 2 - 1
    assert faults(human(play=[event("spend_edge")]), edge=False) == ["edge"]


@pytest.mark.parametrize(
    ("rule", "events"),
    [
        ("overspent", [award(1), event("raise_skill", "Music")]),
        ("overspent", [award(1), event("raise_ability", "STR", points=2)]),
        ("overspent", [award(2), event("raise_suite", "First Aid")]),
        ("skill_range", [award(999), event("raise_skill", "Music", level=11)]),
        ("skill_range", [award(999), event("raise_skill", "Pan-Galactic", level=5)]),
        ("ability_range", [award(999), event("raise_ability", "STR", points=51)]),
        ("suite_psa", [award(999), event("raise_suite", "Weapons")]),
        ("psa_count", [event("add_psa", "Pilot"), event("add_psa", "Engineer")]),
        ("duplicate", [award(0), event("add_psa", "physician")]),
        ("unknown_name", [award(9), event("raise_ability", "Battle Rage")]),
        ("unknown_name", [award(0), event("damage", amount=5, location="tail")]),
        ("edge", [award(19), event("spend_edge", amount=3)]),
        ("belongings", [award(0), event("buy", "Laser Pistol")]),
        ("dead", [event("death"), event("heal", amount=5)]),
    ],
)
def test_an_event_that_breaks_a_rule_is_pointed_at_and_changes_nothing(rule, events):
    psas = ["Physician", "Diplomat"]
    answer = quote(human(psas=psas, play=events))
    errors = [(f["rule"], f["pointer"]) for f in answer["findings"] if f["severity"] == "error"]
    assert errors == [(rule, "/build/play/1")]
    assert answer["sheet"] == sheet_of(human(psas=psas, play=events[:1]))


def test_a_custom_skill_learnt_in_play_needs_approval_once():
    learn = event("raise_skill", "Xenobotany")
    assert faults(human(play=[award(6), learn, learn])) == ["custom_entry"]


def test_damage_at_a_location_takes_sta_by_its_multiplier_and_healing_lifts_the_penalty():
    hits = [
        event("damage", amount=43, location="Dominant Hand"),
        event("damage", amount=18, location="dominant chest"),
        event("damage", amount=4),
    ]
    sheet = sheet_of(human(play=hits))
    assert sheet["figured"]["stamina"] == 45 - 11 - 18 - 4
    assert sheet["penalties"] == {"all actions": -5, "dominant hand": -45}
    sheet = sheet_of(human(play=[*hits, event("heal", amount=12)]))
    assert (sheet["figured"]["stamina"], sheet["penalties"]) == (24, {"all actions": -5})
    sheet = sheet_of(human(play=[*hits, event("heal", amount=99, location="chest")]))
    assert (sheet["figured"]["stamina"], sheet["penalties"]) == (30, {"dominant hand": -40})
    sheet = sheet_of(human(play=[*hits, event("heal", amount=99)]))
    assert (sheet["figured"]["stamina"], sheet["wounds"]) == (45, [])


def test_death_is_an_event_and_belongings_still_change_hands():
    events = [event("damage", amount=50), event("death"), event("gear", "Knife", quantity=-1)]
    build = human(gear=[named("Knife")], play=events)
    assert sheet_of(build | {"play": events[:1]})["alive"]
    assert (faults(build), sheet_of(build)["alive"], sheet_of(build)["gear"]) == ([], False, [])


@pytest.mark.parametrize(
    ("kind", "allowed"),
    [
        *((kind, True) for kind in ("raise_skill", "raise_suite", "raise_ability", "add_psa")),
        *((kind, True) for kind in ("spend_edge", "damage")),
        *((kind, False) for kind in ("award", "gain_edge", "heal", "death")),
    ],
)
def test_a_player_may_spend_but_not_give(kind, allowed):
    assert BOOK.ruleset.player_may({"event": kind}) is allowed


def test_an_award_enlarges_the_xp_pool_and_xp_in_hand_are_no_note_once_play_begins():
    answer = quote(human(earned_xp=3, play=[{"event": "award", "amount": 8}]))
    assert answer["pools"]["xp"] == {"base": 11, "budget": 11, "spent": 0, "remaining": 11}
    notes = [finding["message"] for finding in answer["findings"]]
    assert notes == ["Unspent BP: 7.", "Unspent skill points: 12."]


@pytest.mark.parametrize(
    ("event", "field", "top", "rule"),
    [
        ({"event": "raise_skill", "name": "Music"}, "level", 10, "skill_range"),
        ({"event": "raise_ability", "name": "STR"}, "points", 50, "ability_range"),
    ],
)
def test_play_reaches_the_top_and_no_further(event, field, top, rule):
    assert faults(human(earned_xp=500, play=[event | {field: top}])) == []
    assert faults(human(earned_xp=500, play=[event | {field: top + 1}])) == [rule]


def test_a_skill_outside_the_catalog_asks_for_approval_once():
    learn = {"event": "raise_skill", "name": "Juggling"}
    findings = quote(human(earned_xp=9, play=[learn, learn]))["findings"]
    assert [f["pointer"] for f in findings if f["rule"] == "custom_entry"] == ["/build/play/0"]


def test_a_wound_is_listed_until_all_its_sta_is_back():
    hits = [
        {"event": "damage", "amount": 43, "location": "dominant hand"},
        {"event": "damage", "amount": 2},
    ]
    assert quote(human(play=hits))["sheet"]["wounds"] == [
        {"location": "dominant hand", "sta_lost": 11, "penalty": -40},
        {"location": "general", "sta_lost": 2, "penalty": 0},
    ]
    healed = quote(human(play=[*hits, {"event": "heal", "amount": 11}]))["sheet"]
    assert ([wound["location"] for wound in healed["wounds"]], healed["penalties"]) == (
        ["general"],
        {},
    )
