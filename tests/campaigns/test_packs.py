"""Homebrew packs and content versions."""

import copy
import re

import pytest

from starmuster import Pack, registry, rulebook
from starmuster.core.rulebook import Rulebook
from starmuster_api.rulebooks import MAX_COMPILED
from tests.campaigns.helpers import EXAMPLE_PACK, Caller, Table, at, example, rules_of, sheet


def pack(version, **content):
    return {"name": "Rim", "ruleset": "frontiers", "version": version, **content}


V1 = pack(
    1,
    skills=[{"name": "Rock Hopping", "attribute": "RS"}],
    gear=[{"name": "Knife", "cost": 7}],
)
V2 = pack(2, gear=[{"name": "Knife", "cost": 9}])


def test_a_pack_update_locks_no_character_out(table):
    gm, packs = table.gm, f"{table.path}/packs"
    first = gm.post(packs, V1)
    hopper = example(skills=[{"name": "Rock Hopping", "level": 1}], gear=[{"name": "Knife"}])
    stored = table.add(gm, hopper)
    gm.post(packs, V2)
    assert gm.delete(f"{packs}/{first['id']}", 409)["type"].endswith("pack-in-use")
    assert gm.save(stored, stored["character"]) == stored
    assert (stored["verdict"], sheet(stored)["credits"]) == ("legal", 293)
    assert sheet(gm.record(stored, "buy", name="Knife"))["credits"] == 286

    dry = gm.post(at(stored, "/upgrade"), None, 200, dry_run=True)
    assert (dry["upgraded"], dry["verdict"]) == (False, "needs_approval")
    assert {"pointer": "/sheet/credits", "before": 286, "after": 282} in dry["differences"]
    assert [f["rule"] for f in dry["change"]["findings_added"]].count("custom_entry") == 1
    assert gm.get(at(stored))["revision"] == 2

    assert gm.post(at(stored, "/upgrade"), None, 200)["differences"] == dry["differences"]
    gm.delete(f"{packs}/{first['id']}")
    assert [(p["version"], p["in_use"]) for p in gm.get(packs)["items"]] == [("2", True)]
    gm.restore(stored, 1)
    assert sheet(gm.record(stored, "buy", name="Knife"))["credits"] == 286


def test_a_version_never_changes_and_a_campaign_can_go_back_to_one(table):
    packs = f"{table.path}/packs"
    first = table.gm.post(packs, V1)
    assert table.gm.post(packs, V1) == first
    table.gm.post(packs, V2 | {"version": 1}, 409)
    table.gm.post(packs, V2)
    back = table.gm.patch(table.path, {"packs": [{"name": "rim", "version": "1"}]})
    assert back["packs"] == [{"name": "Rim", "version": "1"}]
    table.gm.patch(table.path, {"packs": [{"name": "Rim", "version": "3"}]}, 422)
    assert table.gm.get(f"{packs}/{first['id']}")["pack"] == V1 | {"version": "1"}


@pytest.mark.parametrize(
    ("faulty", "pointer"),
    [
        (pack(1, gear=[{"name": "Knife", "cost": -1}]), "/gear/0/cost"),
        (pack(1, gear=[{"name": "Knife", "damage": "1d0"}]), "/gear/0/damage"),
        (pack(1, gear=[{"name": "Knife", "damage": "999999999d6"}]), "/gear/0/damage"),
        (pack(1, gear=[{"name": "Knife", "cost": 2**70}]), ""),
        (pack(1, skils=[]), "/skils"),
        (pack(1, remove={"gear": ["Nothing"]}), "/remove/gear/0"),
        (pack(1) | {"ruleset": "tyconian"}, "/ruleset"),
    ],
)
def test_a_faulty_pack_is_refused_with_a_pointer(table, faulty, pointer):
    assert table.gm.post(f"{table.path}/packs", faulty, 422)["errors"][0]["pointer"] == pointer
    assert table.gm.get(table.path)["packs"] == table.gm.get(f"{table.path}/packs")["items"] == []


def test_the_example_pack_uploads_as_an_editor_saves_it_and_gives_legal_characters(table):
    text = EXAMPLE_PACK.read_bytes()
    uploaded = table.gm.post(f"{table.path}/packs", b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"))
    assert table.gm.post(f"{table.path}/packs", text) == uploaded
    made = table.gm.post(f"{table.path}/generate", {"role": "prospector", "count": 20})["items"]
    crew = table.gm.post(f"{table.path}/generate/crew", {"crew": "claim jumpers"})["items"]
    assert {c["verdict"] for c in made + crew} == {"legal"}
    book = rulebook("frontiers", [Pack.from_toml(text)])
    assert book.validate(table.gm.get(at(made[0]))["character"])["verdict"] == "legal"


def recipe(ruleset):
    manual = (EXAMPLE_PACK.parents[2] / "docs" / "packs.md").read_text("utf-8")
    blocks = re.findall(r"```toml\n(.*?)```", manual.partition("## Recipes")[2], re.DOTALL)
    return next(block for block in blocks if f'ruleset = "{ruleset}"' in block)


@pytest.mark.parametrize(
    ("ruleset", "asked"),
    [
        ("starfarer", {"race": "Selkie", "role": "diver", "min_skills": {"Diving": 4}}),
        ("tyconian", {"occupation": "Ice Miner", "min_skills": {"Ice Cutting": 1}}),
        ("frontiers", {"race": "Saurian"}),
    ],
)
def test_each_recipe_in_the_manual_gives_legal_characters(client, ruleset, asked):
    table = Table(client, ruleset)
    table.gm.post(f"{table.path}/generate", asked, 422)
    table.gm.post(f"{table.path}/packs", recipe(ruleset))
    made = table.gm.post(f"{table.path}/generate", asked | {"count": 5})["items"]
    assert {each["verdict"] for each in made} == {"legal"}
    if ruleset == "frontiers":
        table.gm.record(made[0], "damage", amount=4, location="tail")
        table.gm.record(made[0], "damage", 422, amount=4, location="other leg")


def test_removing_what_is_still_named_points_at_the_removal_once_for_each_user(any_table):
    removal = {"name": "Less", "ruleset": any_table.ruleset, "remove": {"roles": ["spy", "PILOT"]}}
    errors = any_table.gm.post(f"{any_table.path}/packs", removal, 422)["errors"]
    trader = [e for e in errors if e["detail"].startswith("free trader in crews")]
    assert [error["pointer"] for error in trader] == ["/remove/roles/1"]


def test_open_routes_use_a_campaigns_options_and_packs_only_with_a_key(client):
    table = Table(client, options={"edge": False})
    table.gm.post(f"{table.path}/packs", V1)
    sent = example(gear=[{"name": "Knife"}]) | {"options": {"edge": True}}
    path = f"/v1/frontiers/validate?campaign={table.id}"
    response = table.reader.send("POST", path, sent)
    assert (response.json()["options"]["edge"], response.json()["sheet"]["credits"]) == (False, 293)
    assert response.headers["cache-control"] == "no-store"
    Caller(client, None).post(path, sent, 401)
    table.reader.get("/v1/tyconian", 422, campaign=table.id)
    assert "Rock Hopping" not in client.get("/v1/frontiers/catalog/skills").text


def test_a_strict_campaign_does_not_upgrade_a_character_into_breaking_a_rule(client):
    table = Table(client, strict=True)
    stored = table.add(table.gm, example(gear=[{"name": "Knife"}]))
    table.gm.post(f"{table.path}/packs", pack(1, gear=[{"name": "Knife", "cost": 5000}]))
    refused = table.gm.post(at(stored, "/upgrade"), None, 200)
    assert (refused["upgraded"], refused["verdict"]) == (False, "illegal")
    assert table.gm.get(at(stored)) == stored


def earlier_release(monkeypatch, change):
    """Until `monkeypatch.undo()`, new campaigns get other built-in content."""
    today = rulebook("frontiers")
    data = copy.deepcopy(today.data)
    change(data)
    earlier = Rulebook(today.ruleset)
    earlier.data, earlier.version = data, "0.earlier"
    monkeypatch.setattr(registry, "rulebook", lambda _: earlier)


def test_a_new_release_reprices_nobody_until_they_are_upgraded(client, monkeypatch):
    def cheap_knives_and_fewer_rules(data):
        next(gear for gear in data["gear"] if gear["name"] == "Knife")["cost"] = 1
        data["rules"] = [rule for rule in data["rules"] if rule["name"] != "unspent"]

    earlier_release(monkeypatch, cheap_knives_and_fewer_rules)
    table = Table(client)
    monkeypatch.undo()
    stored = table.add(table.gm, example(gear=[{"name": "Knife"}]))
    assert (stored["character"]["content"], sheet(stored)["credits"]) == ("0.earlier", 299)
    assert "unspent" in rules_of(stored, "note")
    latest = table.gm.get(table.path)["latest_content"]
    table.gm.patch(table.path, {"content": latest})
    assert sheet(table.gm.record(stored, "buy", name="Knife"))["credits"] == 298
    table.gm.post(at(stored, "/upgrade"), None, 200)
    price = rulebook("frontiers").content.gear["Knife"].cost
    assert sheet(table.gm.get(at(stored)))["credits"] == 300 - 2 * price


def test_content_that_no_longer_loads_still_opens_and_can_be_left(client, shared_database):
    table = Table(client, options={"xp_per_edge": 77})
    stored = table.add(table.gm)
    table.gm.post(f"{table.path}/packs", V2)
    table.gm.post(at(stored, "/upgrade"), None, 200)
    table.gm.patch(table.path, {"packs": []})
    shared_database.sql(
        "UPDATE contents SET data = replace(data, '\"cost\":9', '\"price\":9') "
        f"WHERE campaign_id = '{table.id}' AND length(data) < 1000"
    )
    for number in range(MAX_COMPILED):
        table.gm.patch(table.path, {"earned_xp": number + 100})
    assert table.gm.get(at(stored))["edition"] not in client.app.state.services.editions._editions
    assert table.gm.get(at(stored))["verdict"] == "legal"
    assert table.gm.record(stored, "death", 409)["type"].endswith("content-too-old")
    assert table.gm.post(at(stored, "/upgrade"), None, 200)["upgraded"]
    assert not table.gm.record(stored, "death")["alive"]
