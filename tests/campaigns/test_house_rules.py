"""A campaign's options, proficiency level and starting XP."""

import pytest

from starmuster import rulebook
from tests.campaigns.helpers import Table, at, example

FIGURES = [("starfarer", "proficiency_level", 15), ("frontiers", "earned_xp", 40)]


def test_house_rules_change_one_by_one_and_reach_characters_by_upgrade(client):
    table = Table(client, options={"edge": False}, earned_xp=5)
    own, veteran = table.add(table.player), table.add(table.gm, example(earned_xp=50))
    changed = table.gm.patch(table.path, {"options": {"xp_per_edge": 3}, "earned_xp": 9})
    assert (changed["options"]["edge"], changed["options"]["xp_per_edge"]) == (False, 3)
    assert table.gm.get(at(own)) == own
    page = table.gm.post(f"{table.path}/upgrade", None, 200, limit=1)
    table.gm.post(f"{table.path}/upgrade", None, 200, cursor=page["next"])
    after = [table.gm.get(at(each))["character"] for each in (own, veteran)]
    assert [each["build"]["earned_xp"] for each in after] == [9, 50]
    assert after[0]["options"] == {"edge": False, "xp_per_edge": 3}


def test_house_rules_that_allow_nobody_are_refused(table):
    campaign = {"name": "Rim", "ruleset": " Starfarer"}
    table.owner.post("/v1/campaigns", campaign | {"proficiency_level": 99}, 422)
    table.owner.post("/v1/campaigns", campaign | {"options": {"required_templates": ["X"]}}, 422)
    table.owner.post("/v1/campaigns", campaign | {"earned_xp": 1}, 422)
    assert table.owner.post("/v1/campaigns", campaign)["ruleset"] == "starfarer"


@pytest.mark.parametrize(
    ("ruleset", "sent", "field"),
    [
        ("starfarer", {"options": {"proficiency_level": 15}}, "proficiency_level"),
        ("starfarer", {"level": 15}, "proficiency_level"),
        ("frontiers", {"options": {"earned_xp": 5}}, "earned_xp"),
        ("frontiers", {"starting_xp": 5}, "earned_xp"),
    ],
)
def test_a_level_or_xp_in_the_wrong_place_is_told_where_to_go(client, ruleset, sent, field):
    table = Table(client, ruleset)
    created = table.owner.post("/v1/campaigns", {"name": "Rim", "ruleset": ruleset} | sent, 422)
    for problem in (created, table.gm.patch(table.path, sent, 422)):
        assert f"Send this as `{field}`, beside `options`" in problem["detail"]


@pytest.mark.parametrize(("ruleset", "field", "figure"), FIGURES)
def test_open_routes_give_the_campaigns_figure_to_what_has_none(client, ruleset, field, figure):
    table = Table(client, ruleset, **{field: figure})

    def post(route, body):
        return table.player.post(f"/v1/{ruleset}/{route}", body, 200, campaign=table.id)

    made = post("generate", {})
    crew = post("generate/crew", {"members": [{}, {field: 12}, {"base": {field: 11}}]})
    skill = "Stealth" if ruleset == "starfarer" else "Weapons: Beam Pistol"
    best = post("optimize", {"targets": [{"skill": skill, "level": 2}]})
    builds = [each["build"] for each in (made, best, *crew["characters"])]
    assert [build[field] for build in builds] == [figure, figure, figure, 12, 11]
    del made["build"][field]
    assert post("validate", made)["verdict"] == "legal"
    assert rulebook(ruleset).validate(made)["verdict"] == "illegal"


@pytest.mark.parametrize(
    ("ruleset", "field", "figure", "usual"), [(*FIGURES[0], 10), (*FIGURES[1], 0)]
)
def test_an_upgrade_moves_a_figure_that_is_only_the_default(client, ruleset, field, figure, usual):
    table = Table(client, ruleset)
    stored = table.add(table.gm, example(ruleset, **{field: usual}), member=table.player.member)
    for asked, expected in [(figure, figure), (None, usual)]:
        table.gm.patch(table.path, {field: asked})
        table.gm.post(at(stored, "/upgrade"), None, 200)
        assert table.gm.get(at(stored))["character"]["build"][field] == expected


def test_a_strict_campaign_says_when_its_level_made_a_character_illegal(client):
    table = Table(client, "starfarer", strict=True)
    veteran = rulebook("starfarer").generate({"seed": "a", "proficiency_level": 15})
    assert "proficiency_level to 10, so the 15" in table.add(table.player, veteran, 422)["detail"]
