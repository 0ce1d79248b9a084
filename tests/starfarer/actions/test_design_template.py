"""Pricing a draft template."""

import pytest

from starmuster import InvalidInput
from tests.starfarer.helpers import BOOK, book_with, costing, quote, trait


def test_a_draft_is_priced_by_area_and_gives_the_same_bonus_from_a_pack():
    draft = BOOK.ruleset.actions["design-template"].example
    design = BOOK.act("design-template", draft)
    assert design["costs"] == {"attributes": 10, "skills": 26, "advantages": 4, "flaws": 10}
    assert (design["age_modifier"], design["bonus"], design["findings"]) == (8, 12, [])
    lines = quote(book_with(templates=[draft]), templates=["Belt Miner"])["lines"]
    assert [line["cost"] for line in lines] == [12]


def test_a_draft_with_no_flaws_has_its_age_modifier_as_bonus():
    design = BOOK.act("design-template", {"skills": {"Dodge": 14}, "psionics": {"ESP": 6}})
    assert (design["costs"]["advantages"], design["age_modifier"], design["bonus"]) == (6, 5, 5)


def test_a_draft_is_told_what_needs_approval_or_is_no_whole_level():
    draft = {"attributes": {"STR": 12}, "skills": {"Xenobotany": 3}, "perks": costing(4)}
    findings = BOOK.act("design-template", draft)["findings"]
    assert [(f["pointer"], f["severity"]) for f in findings] == [
        ("/attributes/STR", "note"),
        ("/skills/Xenobotany", "approval"),
        ("/perks/0", "approval"),
    ]


@pytest.mark.parametrize(
    ("draft", "pointer"),
    [
        ({"attributes": {"Luck": 10}}, "/attributes/Luck"),
        ({"skills": {"Vehicle": 3}}, "/skills/Vehicle"),
        ({"psionics": {"Magic": 3}}, "/psionics/Magic"),
        ({"flaws": [trait("Cursed")]}, "/flaws/0"),
    ],
)
def test_a_draft_that_cannot_be_priced_is_refused_at_the_field(draft, pointer):
    with pytest.raises(InvalidInput) as refusal:
        BOOK.act("design-template", draft)
    assert refusal.value.errors[0]["pointer"] == pointer
