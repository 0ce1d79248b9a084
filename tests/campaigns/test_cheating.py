"""What a player cannot get by saving, restoring, undoing or starting again."""

import pytest

from starmuster import rulebook
from tests.campaigns.helpers import Table, at, edited, example, finding, rules_of, sheet

AWARD = {"event": "award", "amount": 50}


@pytest.mark.parametrize(
    ("ruleset", "field", "campaigns", "usual", "options"),
    [
        ("starfarer", "proficiency_level", 8, 10, {"limiting_counts_free_levels": False}),
        ("frontiers", "earned_xp", 5, 0, {"xp_per_edge": 1}),
    ],
)
def test_the_campaign_sets_options_level_and_xp(client, ruleset, field, campaigns, usual, options):
    for table, figure in [
        (Table(client, ruleset, **{field: campaigns}), campaigns),
        (Table(client, ruleset), usual),
    ]:
        greedy = example(ruleset, **{field: 20}) | {"options": options}
        stored = table.add(table.player, greedy)
        saved = table.player.save(stored, greedy)
        request = {field: 20, "base": {field: 20}, "options": options}
        made = table.player.post(f"{table.path}/generate", request)
        assert made["items"][0]["verdict"] != "illegal"
        for each in (stored, saved):
            notes = {f["pointer"] for f in each["findings"] if f["message"].endswith("ignored.")}
            assert notes == {f"/build/{field}", *(f"/options/{name}" for name in options)}
        for each in (stored, saved, table.gm.get(at(made["items"][0]))):
            assert each["character"]["options"] == {}
            assert each["character"]["build"].get(field, usual) == figure
        assert table.add(table.gm, greedy)["character"]["build"][field] == 20
        assert table.add(table.gm, greedy)["character"]["options"] == {}


def test_a_player_cannot_restore_a_level_that_the_gm_took_away(table):
    stored = table.add(table.gm, example(earned_xp=100), member=table.player.member)
    table.gm.save(stored, edited(stored, earned_xp=1))
    assert table.player.restore(stored, 1)["character"]["build"]["earned_xp"] == 1


@pytest.mark.parametrize(
    "event",
    [
        AWARD,
        {"event": "credits", "amount": 1},
        {"event": "gear", "name": "Knife"},
        {"event": "buy", "name": "Laser Rifle", "cost": 0},
        {"event": "heal", "amount": 1},
        {"event": "gain_edge"},
    ],
)
def test_a_player_cannot_give_their_character_anything(table, event):
    stored = table.add(table.player)
    table.add(table.player, example(play=[event]), 403)
    table.player.save(stored, edited(stored, play=[event]), 403)
    table.player.post(at(stored, "/ledger"), event, 403)
    assert table.player.get(at(stored)) == stored


@pytest.mark.parametrize(
    ("ruleset", "who", "event"),
    [
        ("frontiers", "gm", {"event": "credits", "amount": -100}),
        ("frontiers", "gm", {"event": "buy", "name": "Knife"}),
        ("frontiers", "gm", {"event": "death"}),
        ("frontiers", "player", {"event": "damage", "amount": 5}),
        ("frontiers", "player", {"event": "spend_edge"}),
        ("starfarer", "player", {"event": "karma", "amount": -1}),
        ("tyconian", "gm", {"event": "years", "years": 4}),
    ],
)
def test_nothing_a_player_does_removes_a_gms_entry_damage_or_spent_edge(
    client, ruleset, who, event
):
    table = Table(client, ruleset)
    player, first = table.player, table.add(table.player)
    hurt = getattr(table, who).post(at(first, "/ledger"), event)
    player.undo(first, 403)
    player.save(first, edited(hurt, play=[]), 403)
    player.save(first, edited(hurt, play=[{"event": "credits", "amount": 0}]), 403)
    player.delete(at(first), 403)
    assert player.save(first, first["character"]) == player.restore(first, 1) == hurt
    assert table.gm.undo(first)["character"] == first["character"]


def test_a_player_undoes_only_their_last_purchase_and_none_that_the_gm_has_accepted(table):
    stored = table.add(table.player)
    for _ in range(2):
        table.player.record(stored, "buy", name="Knife")
    table.player.undo(stored, 403, index=0)
    table.player.undo(stored)
    table.gm.accept(stored)
    table.player.undo(stored, 403)


def test_a_player_cannot_bring_back_what_the_gm_deleted(table):
    stored = table.add(table.player)
    table.gm.delete(at(stored))
    table.player.post(at(stored, "/undelete"), None, 403)


def test_declared_dice_are_unwitnessed_until_the_gm_accepts_them(table):
    stored = table.add(table.player, example() | {"seed": "x", "meta": {"unwitnessed": False}})
    assert (stored["unwitnessed"], stored["verdict"]) == (True, "needs_approval")
    assert table.gm.save(stored, edited(stored, name="Other"))["unwitnessed"]
    table.gm.call("PUT", at(stored, "/acceptance"), None, 428)
    table.gm.call("PUT", at(stored, "/acceptance"), None, 412, headers={"If-Match": '"1"'})
    accepted = table.gm.accept(stored)
    assert (accepted["unwitnessed"], accepted["verdict"]) == (False, "legal")
    scores = stored["character"]["build"]["attributes"] | {"PER": 50, "LDR": 50}
    assert table.player.save(stored, edited(stored, attributes=scores))["unwitnessed"]


@pytest.mark.parametrize("ruleset", ["frontiers", "tyconian"])
def test_the_server_witnesses_only_a_players_first_roll_with_no_say_in_the_dice(client, ruleset):
    table = Table(client, ruleset)

    def rolled(player, **request):
        return player.post(f"{table.path}/generate", request)["items"][0]

    first = rolled(table.player, race="Human")
    assert not first["unwitnessed"]
    table.player.delete(at(first))
    assert rolled(table.player)["unwitnessed"]
    assert rolled(table.rival, seed="lucky")["unwitnessed"]
    assert rolled(table.join("player"), min_attributes={"STR": 9})["unwitnessed"]
    table.player.post(f"{table.path}/generate", {"count": 2}, 403)


def test_after_acceptance_a_change_to_creation_needs_approval_and_the_gm_sees_it(table):
    stored = table.add(table.player)
    table.gm.accept(stored)
    free = edited(stored, name="Other", description="Tall.")
    assert table.player.save(stored, free)["verdict"] == "legal"
    changed = table.player.save(stored, edited(stored, age=25))
    assert rules_of(changed, "approval") == ["creation_changed"]
    assert table.gm.get(at(stored, "/approvals"))["accepted"]["changes"] == [
        {"pointer": "/build/age", "before": 24, "after": 25}
    ]
    assert table.gm.save(stored, edited(changed, name="Third"))["verdict"] == "needs_approval"
    table.player.save(stored, edited(stored, age=26))
    table.gm.post(at(stored, "/approvals"), {"finding": changed["findings"][-1]["id"]}, 409)
    assert table.player.restore(stored, 1)["verdict"] == "legal"
    assert table.gm.save(stored, edited(stored, age=27))["verdict"] == "legal"
    table.player.delete(at(stored), 403)
    table.gm.delete(at(stored, "/acceptance"), 200)
    assert table.player.save(stored, edited(stored, age=25))["verdict"] == "legal"


def rewritten(value, field=None):
    """As another tool might write it: other order, other case, empty lists left in."""
    if field in ("priorities", "templates", "steps"):
        return value
    if isinstance(value, dict):
        return {name: rewritten(inner, name) for name, inner in reversed(value.items())}
    if isinstance(value, list):
        return [rewritten(entry) for entry in reversed(value)]
    return f" {value.upper()}" if field == "name" else value


def test_writing_a_creation_another_way_does_not_lapse_its_acceptance(any_table):
    made = rulebook(any_table.ruleset).generate({"seed": "a", "role": "soldier"})
    documents = [{"build": made["build"]}]
    if any_table.ruleset == "tyconian":
        documents.append({"sheet": made["sheet"]})
    for document in documents:
        stored = any_table.gm.accept(any_table.add(any_table.player, document))
        build = {"gear": []} | rewritten(stored["character"]["build"])
        saved = any_table.player.save(stored, {"build": build})
        assert (saved["revision"], saved["verdict"]) == (3, "legal")


def test_an_order_that_the_rules_read_is_part_of_the_creation(client):
    table = Table(client, "starfarer")
    areas = ["skills", "attributes", "advantages"]
    stored = table.gm.accept(table.add(table.player, {"build": {"priorities": areas}}))
    swapped = table.player.save(stored, edited(stored, priorities=areas[::-1]))
    assert rules_of(swapped, "approval") == ["creation_changed"]


def test_witnessed_scores_are_not_witnessed_for_another_race(table):
    stored = table.add(table.gm, member=table.player.member)
    assert table.player.save(stored, edited(stored, race="Human"))["unwitnessed"]


@pytest.fixture
def approved(client):
    table = Table(client, "starfarer")
    skills = [{"name": "Xenobotany", "level": 2}, {"name": "Unarmed Combat", "level": 1}]
    stored = table.add(table.player, {"build": {"skills": skills}})
    assert stored["verdict"] == "needs_approval"
    body = {"finding": finding(stored, "custom_entry")["id"], "reason": "Fits."}
    stored = table.gm.post(at(stored, "/approvals"), body)
    assert (stored["verdict"], finding(stored, "custom_entry")["settled"]) == ("legal", "approved")
    return table, stored, skills


def test_an_approval_follows_its_entry_and_not_its_place(approved):
    table, stored, skills = approved
    assert table.player.save(stored, edited(stored, skills=skills[::-1]))["verdict"] == "legal"
    usurper = [{"name": "Godhood", "level": 2}, skills[0]]
    saved = table.player.save(stored, edited(stored, skills=usurper))
    assert [f["pointer"][:15] for f in saved["findings"] if f["severity"] == "approval"] == [
        "/build/skills/0"
    ]


def test_an_approval_lapses_when_its_values_change(approved):
    table, stored, skills = approved
    raised = edited(stored, skills=[skills[0] | {"level": 3}, skills[1]])
    assert table.player.save(stored, raised)["verdict"] == "needs_approval"
    (lapsed,) = table.gm.get(at(stored, "/approvals"))["items"]
    assert lapsed["lapsed"]
    assert lapsed["changes"] == [{"pointer": "/build/skills/0/level", "before": 2, "after": 3}]


def test_an_approval_is_never_read_from_a_document_or_brought_back_by_a_restore(approved):
    table, stored, _ = approved
    forged = stored["character"] | {"meta": table.player.get(at(stored, "/approvals"))}
    assert table.add(table.player, forged)["verdict"] == "needs_approval"
    table.gm.delete(at(stored, f"/approvals/{finding(stored, 'custom_entry')['id']}"), 200)
    assert table.player.restore(stored, 2)["verdict"] == "needs_approval"


def test_approving_one_entry_does_not_approve_its_twin(table):
    ring = {"name": "Ring", "cost": 1}
    stored = table.add(table.gm, example(gear=[ring]), member=table.player.member)
    table.gm.post(at(stored, "/approvals"), {"finding": finding(stored, "custom_entry")["id"]})
    saved = table.player.save(stored, edited(stored, gear=[ring, ring]))
    assert rules_of(saved, "approval") == ["custom_entry"]


def test_a_waived_overrun_covers_no_larger_one(table):
    stored = table.add(table.gm, example(xp_raises={"STR": 11}), member=table.player.member)
    (error,) = (f for f in stored["findings"] if f["severity"] == "error")
    waived = table.gm.post(at(stored, "/approvals"), {"finding": error["id"]})
    assert (waived["verdict"], finding(waived, error["rule"])["settled"]) == ("legal", "waived")
    assert sheet(table.gm.record(stored, "credits", amount=1))["credits"] == 301
    assert table.player.get(at(stored))["verdict"] == "legal"
    greedy = example(xp_raises={"STR": 12})
    assert table.player.save(stored, greedy)["verdict"] == "illegal"
