"""An approval binds to a rule and to values, not to a message's words."""

import pytest

from starmuster.core.findings import Findings
from tests.campaigns.helpers import at, edited, example, finding, rules_of

RING = {"name": "Ring", "cost": 1}


@pytest.fixture
def settled(table, monkeypatch):
    """A character with an approval and a waiver, after which a release rewords every finding."""
    stored = table.add(
        table.gm, example(gear=[RING], xp_raises={"STR": 11}), member=table.player.member
    )
    for each in stored["findings"]:
        stored = table.gm.post(at(stored, "/approvals"), {"finding": each["id"]})
    assert {each.get("settled") for each in stored["findings"]} >= {"approved", "waived"}
    real = Findings.record

    def reworded(self, severity, rule, pointer, message, *more, **named):
        real(self, severity, rule, pointer, f"In other words: {message[::-1]}", *more, **named)

    monkeypatch.setattr(Findings, "record", reworded)
    return stored


def test_approvals_outlast_new_words_through_every_kind_of_change(table, settled):
    table.gm.patch(table.path, {"options": {"xp_per_edge": 7}})
    changes = [
        lambda: table.player.save(settled, edited(settled, gear=[{"name": "Knife"}, RING])),
        lambda: table.gm.record(settled, "credits", amount=1),
        lambda: table.gm.undo(settled),
        lambda: table.gm.post(at(settled, "/upgrade"), None, 200),
        lambda: table.gm.restore(settled, settled["revision"]),
        lambda: table.player.save(settled, edited(settled, name="Other")),
    ]
    assert [change()["verdict"] for change in changes] == ["legal"] * len(changes)
    now = finding(table.gm.get(at(settled)), "custom_entry")
    assert now["message"].startswith("In other words")
    assert now["id"] == finding(settled, "custom_entry")["id"]
    assert not any(each["lapsed"] for each in table.gm.get(at(settled, "/approvals"))["items"])


def test_new_words_do_not_hide_new_values(table, settled):
    dearer = table.player.save(settled, edited(settled, gear=[RING | {"cost": 2}]))
    assert (rules_of(dearer, "approval"), rules_of(dearer, "error")) == (["custom_entry"], [])
    greedier = table.player.save(settled, edited(settled, xp_raises={"STR": 12}))
    assert greedier["verdict"] == "illegal"


def test_new_words_do_not_stretch_an_approval_over_a_twin(table, settled):
    twins = table.player.save(settled, edited(settled, gear=[RING, RING]))
    assert rules_of(twins, "approval") == ["custom_entry"]
