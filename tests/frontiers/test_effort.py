"""Costly work counts its steps, so that a server can move it off its event loop."""

import pytest

from starmuster.core import effort
from starmuster.formats.importing import import_character
from tests.frontiers.helpers import BOOK, SCORES, block_without, human, skill

LIMIT = 5000
SKILLS = list(BOOK.content.skills.by_name)


@pytest.mark.parametrize(
    "request_",
    [{}, {"role": "medic", "earned_xp": 100}, {"race": "Vrusk", "min_skills": {"Piloting": 3}}],
)
def test_an_ordinary_character_is_made_checked_and_imported_within_the_limit(request_):
    for seed in range(20):
        with effort.limited_to(LIMIT):
            document = BOOK.generate({"seed": seed, **request_})
        with effort.limited_to(LIMIT):
            assert BOOK.quote(document)["verdict"] == "legal"
        with effort.limited_to(LIMIT):
            assert import_character(BOOK, block_without(document))["report"]["verdict"] == "legal"


@pytest.mark.parametrize(
    "request_",
    [
        {"min_skills": dict.fromkeys(SKILLS, 3)},
        {"max_age": 25, "min_attributes": dict.fromkeys(SCORES, 100)},
        {"base": human(skills=[skill(name, 1) for name in SKILLS])},
    ],
)
def test_a_hard_request_passes_the_limit(request_):
    with pytest.raises(effort.TooManySteps), effort.limited_to(LIMIT):
        BOOK.generate({"seed": 1, **request_})


def test_a_block_of_every_skill_and_no_psas_passes_the_limit():
    block = "Human\nSkills: " + ", ".join(f"{name} 3" for name in SKILLS)
    with pytest.raises(effort.TooManySteps), effort.limited_to(LIMIT):
        import_character(BOOK, block)
