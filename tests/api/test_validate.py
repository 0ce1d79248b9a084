import json

import jsonpatch

JUDO = {"name": "Unarmed Combat", "level": 5, "specializations": [{"name": "Judo", "level": 4}]}


def test_an_illegal_character_gets_all_its_findings_in_one_200(client):
    build = {"attributes": {"STR": 0}, "skills": [JUDO, {"name": "Vehicle", "level": 1}]}
    response = client.post("/v1/starfarer/validate", json={"build": build})
    errors = {f["rule"] for f in response.json()["findings"] if f["severity"] == "error"}
    assert (response.status_code, response.json()["verdict"]) == (200, "illegal")
    assert errors == {"attribute_range", "specialization_cap", "category_required"}


def test_a_fix_drops_the_sheet_that_it_outdates(client):
    document = {"build": {"skills": [JUDO]}, "sheet": {"figured": {"mass": 6}}}
    findings = client.post("/v1/starfarer/validate", json=document).json()["findings"]
    [fix] = [finding["fix"] for finding in findings if finding["severity"] == "error"]
    mended = jsonpatch.apply_patch(document, fix)
    assert "sheet" not in mended
    assert mended["build"]["skills"][0]["specializations"][0]["level"] == 3


def test_only_validate_takes_a_sheet_as_a_claim(client):
    document = {"build": {}, "sheet": {"figured": {"mass": 9}}}
    assert client.post("/v1/starfarer/validate", json=document).json()["verdict"] == "illegal"
    quote = client.post("/v1/starfarer/quote", json=document).json()
    assert (quote["verdict"], quote["sheet"]["figured"]["mass"]) == ("legal", 6)


def test_other_content_packs_and_house_rules_are_noted(client):
    packs = [{"name": "lost", "version": "1"}]
    document = {"content": "0.old", "packs": packs, "options": {"psionics": False}, "build": {}}
    report = client.post("/v1/starfarer/validate", json=document).json()
    notes = {(finding["rule"], finding["pointer"]) for finding in report["findings"]}
    assert notes >= {
        ("content_changed", "/content"),
        ("content_changed", "/packs/0"),
        ("house_rule", "/options/psionics"),
    }
    assert (report["verdict"], report["options"]["psionics"]) == ("legal", False)


def test_a_what_if_gives_the_difference_and_the_findings_that_come_and_go(client):
    before = {"skills": [{"name": "Stealth", "level": 2}, JUDO]}
    after = {"skills": [JUDO | {"level": 6, "specializations": [{"name": "judo", "level": 3}]}]}
    answer = client.post("/v1/starfarer/quote", json={"build": after, "from": before}).json()
    change = answer["change"]
    # Stealth 2 was 3; the skill goes from 15 to 21; Judo from 20 to 12.
    assert sorted(line["difference"] for line in change["lines"]) == [-8, -3, 6]
    assert change["pools"]["skills"]["spent"] == -5
    gone = [f for f in change["findings_removed"] if f["severity"] == "error"]
    assert [(f["rule"], f["pointer"][:14]) for f in gone] == [
        ("specialization_cap", "/from/skills/1")
    ]


def test_a_plan_is_quoted_with_exact_odds(client):
    attributes = {"Str": 7, "Dex": 7, "End": 7, "Int": 7, "Edu": 7, "Soc": 7}
    plan = {"race": "Human", "attributes": attributes, "occupation": "Scout", "terms": 2}
    odds = client.post("/v1/tyconian/quote", json={"plan": plan}).json()["odds"]
    assert odds["acceptance"] == {"exact": "13/18", "value": 0.722}  # 7+, with +1 for Int 6.


def test_a_bad_line_gets_its_own_problem_and_the_rest_go_on(client, ruleset):
    good = client.post(f"/v1/{ruleset}/generate").content
    lines = [b"\xef\xbb\xbfMy party", good, b"  ", b'{"bild": {}}', b"\xff", good]
    response = client.post(f"/v1/{ruleset}/validate/batch", content=b"\r\n".join(lines))
    answers = [json.loads(line) for line in response.text.splitlines()]
    assert [(a["line"], a.get("verdict") or a["problem"]["status"]) for a in answers] == [
        (1, 400),
        (2, "legal"),
        (4, 422),
        (5, 400),
        (6, "legal"),
    ]
