"""Checking a pasted character, and editing a point-buy one."""

import json

from playwright.sync_api import expect

BRAWLER = """Dralasite Brawler
STR/STA 65/55 PS +3
DEX/RS 50/60 IM +6
INT/LOG 45/45 Ranged 25
PER/LDR 40/40 Melee 33
<img src=x onerror=alert()>
Skills: (Military PSA)
Martial Arts 1, Melee Weapons 1
"""
SCORES = dict.fromkeys(("STR", "DEX", "RS", "INT", "LOG", "PER", "LDR"), 45) | {"STA": 50}


def judoka(level):
    judo = {"name": "Judo", "level": level}
    return {"skills": [{"name": "Unarmed Combat", "level": 5, "specializations": [judo]}]}


def pool(bench, name):
    return bench.page.get_by_role("meter", name=f"{name} pool")


def expect_the_apis_pools(bench, ruleset):
    character = bench.character()
    pools = bench.post(f"{ruleset}/quote", character)["pools"].values()
    shown = [f"{each['spent']} / {each['budget']}" for each in pools]
    expect(bench.page.locator(".pool .spent")).to_have_text(shown)
    return character["build"]


def test_a_stat_block_shows_findings_rules_assumptions_and_unread_lines(bench):
    bench.check(BRAWLER, "Frontiers")
    expect(bench.verdict).to_have_text("Illegal")
    read = bench.api.post("/v1/frontiers/import", content=BRAWLER).json()
    expect(bench.field("Assumed").get_by_role("listitem")).to_have_text(read["assumed"])
    expect(bench.field("Not understood")).to_contain_text("<img src=x onerror=alert()>")
    finding = bench.page.locator(".finding", has_text="punching")
    expect(finding.locator(".tag")).to_have_attribute("title", "Origin: project")
    finding.locator("summary").click()
    rule = bench.api.get("/v1/frontiers/rules/sheet_mismatch").json()
    expect(finding.get_by_text(rule["description"])).to_be_visible()

    finding.get_by_role("button", name="Apply fix").press("Enter")
    expect(finding).to_have_count(0)
    expect(bench.field("Report")).to_be_focused()
    assert bench.character()["sheet"]["figured"]["punching"] == 4
    expect(bench.page.locator("textarea")).to_have_value(BRAWLER)
    bench.press("Undo fix")
    expect(finding).to_have_count(1)


def test_all_of_a_documents_errors_are_mended_with_one_click(bench):
    build = judoka(4) | {"attributes": {"STR": 10, "END": 10, "AGL": 10}}
    bench.check({"ruleset": "starfarer", "build": build}, "Tyconian")
    expect(bench.verdict).to_have_text("Illegal")
    bench.press("Fix all errors")
    expect(bench.verdict).to_have_text("Legal")
    assert bench.post("starfarer/validate", bench.character())["verdict"] == "legal"


def test_a_foundry_file_is_read_and_typed_text_survives_it_and_an_error(bench):
    bench.tolerate("status of 400")
    bench.check('{"build": ')
    expect(bench.alert).to_contain_text("JSON")
    actor = bench.post("tyconian/generate?export=foundry", {"seed": "k3x9"})
    file = {"name": "a.json", "mimeType": "application/json", "buffer": json.dumps(actor).encode()}
    bench.field("Open a file").set_input_files(file)
    expect(bench.sheet_name).to_have_text(actor["name"])
    expect(bench.verdict).to_have_text("Legal")
    bench.press("Try an example")
    expect(bench.sheet_name).not_to_have_text(actor["name"])
    bench.press("Bring back my text")
    expect(bench.page.locator("textarea")).to_have_value('{"build": ')
    expect(bench.page.get_by_text("The text has changed since this report")).to_be_visible()


def test_starfarer_pools_prices_and_findings_follow_each_edit(bench):
    bench.edit("starfarer", {})
    bench.add("skill", "unarmed combat")
    bench.page.get_by_role("spinbutton", name="Unarmed Combat").fill("5")
    expect(pool(bench, "Skills")).to_have_attribute("aria-valuetext", "15 of 100 spent, 85 left")
    expect(bench.page.locator(".row .price").first).to_contain_text("next 6")
    bench.unfold("Specializations")
    bench.add("specialization of Unarmed Combat", "Judo")
    bench.page.get_by_role("spinbutton", name="Judo").fill("4")
    expect(bench.verdict).to_have_text("Illegal")
    expect(bench.page.locator(".fault")).to_contain_text("Judo 4")
    bench.press("Apply fix: Set Unarmed Combat Judo level to 3.")
    expect(bench.verdict).to_have_text("Legal")

    bench.press("Raise AGL")
    expect(pool(bench, "Attributes")).to_have_attribute("aria-valuenow", "10")
    bench.press("Put attributes earlier")
    expect(pool(bench, "Attributes")).to_have_attribute("aria-valuemax", "100")
    bench.add("ability", "Night Vision")
    bench.add("perk", "Ally")
    bench.add("flaw", "Old Grudge")
    bench.field("Own cost").fill("5")
    bench.press("Remove Ally")
    assert expect_the_apis_pools(bench, "starfarer") == judoka(3) | {
        "attributes": {"AGL": 5},
        "priorities": ["attributes", "skills", "advantages"],
        "abilities": [{"name": "Night Vision"}],
        "perks": [],
        "flaws": [{"name": "Old Grudge", "cost": 5}],
    }
    bench.press("Undo")
    expect(bench.button("Remove Ally")).to_be_visible()


def test_frontiers_psas_suites_skills_and_qualities_are_edited(bench):
    bench.edit("frontiers", {"attributes": SCORES})
    bench.add("PSA", "Physician")
    bench.add("suite", "First Aid")
    bench.add("skill", "Weapons: Beam Pistol")
    bench.add("advantage", "Force of Will")
    bench.add("disadvantage", "Phobia")
    bench.field("Subject").fill("heights")
    bench.field("Frequency").select_option("uncommon")
    bench.field("BP on STA").fill("2")
    bench.press("Raise Interpersonal: Diplomacy")
    bench.field("Levels paid by BP").last.fill("1")
    assert expect_the_apis_pools(bench, "frontiers") == {
        "attributes": SCORES,
        "psas": ["Physician"],
        "suites": [{"name": "First Aid", "level": 1}],
        "skills": [
            {"name": "Weapons: Beam Pistol", "level": 1},
            {"name": "Interpersonal: Diplomacy", "level": 1, "bp_levels": 1},
        ],
        "advantages": [{"name": "Force of Will"}],
        "disadvantages": [{"name": "Phobia", "subject": "heights", "frequency": "uncommon"}],
        "bp_raises": {"STA": 2},
    }


def test_an_edit_goes_to_the_spelling_that_the_build_uses(bench):
    bench.edit("starfarer", {"attributes": {"agility": 6}})
    bench.press("Raise AGL")
    assert expect_the_apis_pools(bench, "starfarer") == {"attributes": {"agility": 7}}


def test_typing_keeps_its_place_and_outlasts_slow_and_refused_quotes(bench):
    bench.tolerate()
    bench.edit("starfarer", judoka(1))
    bench.field("Name").press_sequentially("Ila  Norr")
    expect(bench.field("Name")).to_be_focused()
    with bench.delaying("/quote"):
        bench.button("Raise STR").press("Enter")
        bench.page.keyboard.press("Enter")
        expect(pool(bench, "Attributes")).to_have_attribute("aria-valuenow", "22")
    expect(pool(bench, "Attributes")).to_have_attribute("aria-valuenow", "22")
    expect(bench.button("Raise STR")).to_be_focused()
    bench.field("Age").fill("-3")
    expect(bench.alert).to_contain_text("Age: ")
    bench.field("Add perk").fill("half typed")
    bench.visit("Check")
    bench.visit("Build")
    expect(bench.field("Name")).to_have_value("Ila  Norr")
    expect(bench.field("Age")).to_have_value("-3")
    expect(bench.field("Add perk")).to_have_value("half typed")


def test_a_fix_is_not_offered_for_a_build_that_has_since_changed(bench):
    bench.edit("starfarer", judoka(4))
    fix = bench.button("Apply fix", exact=False)
    expect(fix).to_be_enabled()
    with bench.delaying("/quote"):
        bench.press("Remove Judo")
        expect(fix).to_be_disabled()
    expect(fix).to_have_count(0)


def test_a_character_moves_from_generate_to_build_to_check(bench):
    bench.open("generate?ruleset=frontiers&seed=k3x9")
    made = bench.character()
    bench.press("Edit it")
    bench.field("Name").fill("Renamed")
    bench.press("Start blank")
    expect(bench.field("Name")).to_have_value("")
    bench.press("Undo")
    bench.press("Check it")
    expect(bench.verdict).to_have_text("Legal")
    expect(bench.sheet_name).to_have_text("Renamed")
    assert bench.character()["build"] == made["build"] | {"name": "Renamed"}


def test_a_half_made_build_is_finished_and_keeps_what_it_had(bench):
    bench.edit("starfarer", judoka(2) | {"name": "Desiree"})
    bench.press("Finish it for me")
    build = expect_the_apis_pools(bench, "starfarer")
    assert build["name"] == "Desiree"
    assert len(build["skills"]) > 1
    assert "Unarmed Combat" in [skill["name"] for skill in build["skills"]]
