"""Names as people write them give the same answer as the catalog's own."""

import pytest

from tests.frontiers.helpers import faults, human, named, quote, skill

TRAINED = {"psas": ["Diplomat", "Physician"], "earned_xp": 20}


@pytest.mark.parametrize(
    ("written", "name", "subject"),
    [
        ("Knowledge: Vrusk", "Knowledge: Culture", "Vrusk"),
        ("Knowledge (Vrusk)", "Knowledge: Culture", "Vrusk"),
        ("knowledge: vrusk culture", "Knowledge: Culture", "Vrusk"),
        ("Knowledge: Human Culture", "Knowledge: Culture", "Human"),
        ("Medical: Diagnosis: Vrusk", "Medical: Diagnosis", "Vrusk"),
        ("Medical: Diagnosis (race)", "Medical: Diagnosis", "Human"),
        ("Yazirian Physiology", "Science: Biology: Physiology", "Yazirian"),
        ("Language: (Own race)", "Language: Human", ""),
        ("Language (Vrusk)", "Language: Vrusk", ""),
    ],
)
def test_a_race_may_be_written_anywhere_in_a_skills_name(written, name, subject):
    clean = skill(name, 2, subject=subject) if subject else skill(name, 2)
    answer = quote(human(skills=[skill(written, 2)], **TRAINED))
    assert answer == quote(human(skills=[clean], **TRAINED))
    assert answer["verdict"] == "legal"


@pytest.mark.parametrize(
    "name", ["Knowledge", "Medical: Vrusk", "Vrusk Piloting", "Illness (Sathar)"]
)
def test_a_name_that_could_be_any_of_several_skills_or_none_is_for_the_gm(name):
    assert faults(human(skills=[skill(name, 1)])) == ["custom_entry"]


@pytest.mark.parametrize(
    ("field", "name", "subject"),
    [
        ("advantages", "Acute Sense", "Vision"),
        ("advantages", "Aptitude", "Medical: Diagnosis (Vrusk)"),
        ("advantages", "Bi-cultural", "Vrusk"),
        ("disadvantages", "Phobia", "heights"),
    ],
)
def test_a_subject_may_follow_in_brackets_as_a_quote_writes_it(field, name, subject):
    answer = quote(human(**{field: [named(f"{name} ({subject})")]}))
    assert answer == quote(human(**{field: [named(name, subject=subject)]}))
    assert answer["verdict"] == "legal"


@pytest.mark.parametrize(("name", "subject"), [("Acute Sense", "Taste"), ("Aptitude", "Juggling")])
def test_a_subject_outside_the_catalog_is_for_the_gm(name, subject):
    assert faults(human(advantages=[named(name, subject=subject)])) == ["custom_entry"]


def test_a_suite_listed_among_the_skills_is_told_where_it_belongs():
    finding = quote(human(skills=[skill("First Aid Skill Suite", 1)]))["findings"][0]
    assert "the First Aid suite belongs under `suites`" in finding["message"]
