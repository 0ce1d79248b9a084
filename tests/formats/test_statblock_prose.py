import pytest

from starmuster import rulebook
from starmuster.formats.importing import import_character

BLOCKS = {
    "frontiers": "Bo\nSTR/STA 45 DEX/RS 45 INT/LOG 45 PER/LDR 45\nSkills: Martial Arts 1",
    "starfarer": "Bo\nSTR 4 END 4 AGL 4 DEX 4 RES 4 WIL 4 PER 4 CHM 4 ESS 4\nSkills: Stealth 1",
    "tyconian": "Bo 777777 Age 22\nSkills: Pilot-1",
}


def with_line(ruleset, line):
    imported = import_character(rulebook(ruleset), f"{BLOCKS[ruleset]}\n{line}")
    return [skill["name"] for skill in imported["report"]["sheet"]["skills"]], imported["unread"]


@pytest.mark.parametrize("ruleset", BLOCKS)
@pytest.mark.parametrize("line", ["owes 3 favours?", "Has 2 children and a dog."])
def test_a_sentence_after_the_skills_comes_back_whole(ruleset, line):
    assert with_line(ruleset, line) == (with_line(ruleset, "")[0], [line])


@pytest.mark.parametrize("ruleset", BLOCKS)
def test_a_skill_outside_the_catalog_may_stand_on_the_next_line(ruleset):
    skills, unread = with_line(ruleset, "Yodelling 2, Whittling 1")
    assert {"Yodelling", "Whittling"} <= set(skills) and unread == []
