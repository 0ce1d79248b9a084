import json

import pytest

from starmuster import rulebook


def names(response):
    return [entry["name"] for entry in response.json()["items"]]


def test_every_kind_gives_each_entry_by_name_and_by_alias(client, ruleset):
    for kind in client.get(f"/v1/{ruleset}").json()["catalogs"]:
        entries = client.get(f"/v1/{ruleset}/catalog/{kind}").json()["items"]
        entry = next((each for each in entries if each["aliases"]), entries[0])
        for name in (entry["name"].upper(), *entry["aliases"][:1]):
            assert client.get(f"/v1/{ruleset}/catalog/{kind}/{name}").json() == entry


@pytest.fixture(scope="module")
def with_tools(client_with, tmp_path_factory):
    pack = tmp_path_factory.mktemp("pack") / "tools.json"
    gear = [
        {"name": "Zorb Wrench", "aliases": ["Spanner Thing"]},
        {"name": "Zorb/Quux Cutter"},
        {"name": "Wrench of Quux"},
    ]
    priced = [each | {"category": "tool", "cost": 1} for each in gear]
    pack.write_text(json.dumps({"name": "tools", "ruleset": "tyconian", "gear": priced}))
    with client_with(packs=[pack]) as made:
        yield made


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("zorb", ["Zorb Wrench", "Zorb/Quux Cutter"]),
        ("  WRENCH  zorb", ["Zorb Wrench"]),
        ("thing spanner", ["Zorb Wrench"]),
        ("zorb-quux", ["Zorb/Quux Cutter"]),
        ("zorb / quux", ["Zorb/Quux Cutter"]),
        ("zorb thing", []),
        ("%", []),
    ],
)
def test_a_search_finds_every_word_in_a_name_or_in_one_alias(with_tools, search, found):
    assert names(with_tools.get("/v1/tyconian/catalog/gear", params={"q": search})) == found


def test_an_empty_search_box_lists_everything(client):
    everything = [entry.name for entry in rulebook("frontiers").content.races]
    assert names(client.get("/v1/frontiers/catalog/races?q=")) == everything


def test_a_name_may_hold_a_slash(with_tools):
    answer = with_tools.get("/v1/tyconian/catalog/gear/Zorb%2FQuux%20Cutter")
    assert answer.json()["name"] == "Zorb/Quux Cutter"


def test_an_unknown_entry_is_a_404_with_the_nearest_name(client):
    answer = client.get("/v1/frontiers/catalog/races/Vrusc")
    assert (answer.status_code, "Did you mean Vrusk" in answer.json()["detail"]) == (404, True)
