"""The lifepath played one choice at a time."""

import random

import jsonpointer
import orjson
import pytest

from starmuster import InvalidInput
from starmuster.core.dice import Dice
from starmuster.core.reading import read
from tests.tyconian.helpers import BOOK, born, college, enlist, mishap, school, scout, term


def step(**request):
    answer = BOOK.act("step", orjson.dumps(request))
    read(BOOK.ruleset.actions["step"].answer_type, answer)
    return answer


def at(*steps, **request):
    return step(build={"race": "Human", "steps": list(steps)}, **request)


def options(answer):
    return {option["value"]: option for option in answer["next"]["options"]}


def odds(option):
    return {name: chance["exact"] for name, chance in option["odds"].items()}


@pytest.mark.parametrize("own_dice", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_a_whole_life_played_through_step_is_legal(seed, own_dice):
    player = random.Random(seed)
    answer = step(seed=seed)
    for _ in range(600):
        if (due := answer["next"]) is None:
            break
        request = {"seed": seed, "build": answer["build"]}
        if due["options"]:
            request["choice"] = player.choice(due["options"])["value"].upper()
        if own_dice:
            dice = [Dice.parse(each["dice"]) for each in due["dice"]]
            request["dice"] = [player.randint(each.lowest, each.highest) for each in dice]
        answer = step(**request)
    assert answer["next"] is None
    checked = BOOK.validate({"build": answer["build"], "sheet": answer["sheet"]})
    assert checked["verdict"] == "legal"
    for thrown in answer["throws"]:
        assert jsonpointer.resolve_pointer(answer, thrown["pointer"]) == thrown["roll"]


def test_asking_again_gives_the_same_roll_whatever_is_chosen():
    first = at(*born(), seed="s", choice="Navy")
    assert at(*born(), seed="s", choice="Navy") == first
    other = at(*born(), seed="s", choice="Doctor")
    assert other["build"]["steps"][2]["acceptance"] == first["build"]["steps"][2]["acceptance"]
    rolls = {
        at(*born(), seed=n, choice="Navy")["build"]["steps"][2]["acceptance"] for n in range(30)
    }
    assert len(rolls) > 5


def test_each_option_has_its_exact_odds():
    offered = options(at(*born()))
    assert odds(offered["Scout"]) == {
        "acceptance": "13/18",
        "survival": "7/12",
        "special_duty": "11/12",
        "reenlistment": "35/36",
    }
    assert odds(offered["College"]) == {
        "admission": "5/18",
        "success": "7/12",
        "graduation": "35/216",
    }
    assert not {"Noble", "Naval Academy", "Graduate School", "finish"} & offered.keys()


def test_a_mustering_out_choice_gives_the_odds_of_each_result():
    offered = options(at(*born(["Gambling"] * 4), *scout()[:-1], choice="muster out"))
    assert list(offered) == ["cash", "cash +1", "benefits"]
    assert odds(offered["cash +1"])["Cr50,000"] == "1/6"
    assert "Cr50,000" not in odds(offered["cash"])


def test_the_players_own_dice_are_used_in_order_and_the_next_is_asked_for():
    answer = at(*born(), choice="Scout", dice=[6, 9])
    assert answer["build"]["steps"][2:] == [enlist("Scout", 6), {"step": "term", "survival": 9}]
    [wanted] = answer["next"]["dice"]
    assert (wanted["label"], wanted["dice"], wanted["needed"]) == ("special duty", "2d6", 4)


def throws(answer):
    return [
        (t["pointer"].removeprefix("/build/steps/"), t["label"], t["roll"], t["needed"], t["made"])
        for t in answer["throws"]
    ]


def test_recorded_and_new_throws_are_listed_with_what_each_needed():
    assert step()["throws"] == at(*born())["throws"] == []
    answer = at(*born(), school("College", 8), enlist("Navy", 7), choice="Scout", dice=[6, 7, 3])
    assert throws(answer) == [
        ("2/admission", "admission", 8, 9, False),
        ("3/acceptance", "acceptance", 7, 8, False),
        ("4/acceptance", "acceptance", 6, 6, True),  # 7, with +1 for Int 6
        ("5/survival", "survival", 7, 7, True),
        ("5/special_duty", "special duty", 3, 4, False),
    ]


def test_a_throw_needs_what_the_scores_of_its_moment_called_for():
    # Navy accepts on 8, with +2 for Edu 9. College's die of 4 lifts Edu 7 to 9.
    assert throws(at(*born(), college(education=4), enlist("Navy", 5))) == [
        ("2/admission", "admission", 12, 9, True),
        ("2/success", "success", 12, 7, True),
        ("2/honours", "honours", 2, 10, False),
        ("3/acceptance", "acceptance", 5, 6, False),
    ]


@pytest.mark.parametrize(("above", "needed", "made"), [(False, 3, True), (True, 4, False)])
def test_a_reenlistment_throw_follows_the_house_rule(above, needed, made):
    served = [enlist("Scout"), term("Survey", "Survey", reenlistment=3)]
    answer = at(*born(), *served, options={"reenlist_above": above})
    assert throws(answer)[-1] == ("3/reenlistment", "reenlistment", 3, needed, made)


@pytest.mark.parametrize("strength", ["Str", "STR", None])
def test_aging_saves_are_throws_and_point_at_the_builds_own_spelling(strength):
    aging = [{"End": 8, strength: 7, "Dex": 7}] if strength else None
    last = term("Survey", "Survey", aging=aging, reenlistment=None)
    answer = at(*born(), *scout(3)[:-1], last, dice=[] if strength else [7, 7, 8])
    assert throws(answer)[-3:] == [
        (f"6/aging/0/{strength or 'Str'}", "Str aging save", 7, 8, False),
        ("6/aging/0/Dex", "Dex aging save", 7, 7, True),
        ("6/aging/0/End", "End aging save", 8, 8, True),
    ]
    assert (answer["sheet"]["attributes"]["Str"], answer["sheet"]["attributes"]["Dex"]) == (6, 7)


@pytest.mark.parametrize(
    ("steps", "choice", "left"),
    [
        (born()[:1], None, 4),
        (born(Edu=11)[:1], None, 6),
        (born()[:1], "ATV", 3),
        (born(["ATV", "ATV"]), "ATV", 1),
        ([*born(), *scout()[:-1], term(reenlistment=None)], None, 2),
        ([*born(), *scout()[:-1], term(special_duty=4, reenlistment=None)], None, 4),
        ([*born(), *scout()[:-1], term("Survey", special_duty=4, reenlistment=None)], "Recon", 2),
        ([*born(), *scout()[:-1], mishap()], None, 1),
        (born(), None, None),
    ],
)
def test_an_award_choice_counts_the_awards_left(steps, choice, left):
    answer = at(*steps, **({"choice": choice} if choice else {}))
    assert answer["next"].get("awards_left") == left


@pytest.mark.parametrize(
    ("steps", "request_", "pointer"),
    [
        (born(), {"choice": "Noble"}, "/choice"),
        (born(), {"choice": "Scout", "dice": [13]}, "/dice/0"),
        (born(), {"dice": [7]}, "/dice/0"),
        ([], {"dice": [7, 7]}, "/dice"),
        ([*born(), *scout(5, first_save=5)], {}, "/build/steps/6"),
        ([*born(), enlist("Scout"), term("Vice")], {}, "/build/steps/3/awards/0"),
    ],
)
def test_a_mistake_is_refused_with_its_place(steps, request_, pointer):
    with pytest.raises(InvalidInput) as raised:
        at(*steps, **request_)
    assert raised.value.errors[0]["pointer"] == pointer


IN_A_TERM = [*born(Soc=10), enlist("Navy"), term(position=2, promotion=2, reenlistment=None)]


@pytest.mark.parametrize(
    ("steps", "choice", "reason"),
    [
        (born(), "noble", "Noble cannot be tried: it needs Soc 10"),
        (born(), "Naval Academy", "it needs Soc 8"),
        ([*born(), *scout()], "Scout", "cannot be entered again"),
        ([*born(), *scout()], "College", "before any occupation"),
        (IN_A_TERM, "Gunnery", "choose Turret Weapons, Screens or Spinal Weapons"),
        (IN_A_TERM, "soc", "cannot lift it past 10"),
        (IN_A_TERM, "Admin", "below Edu 8"),
        (IN_A_TERM, "Revolver", "Handgun is, and includes it"),
        (IN_A_TERM, "Pilto", "Did you mean Pilot"),
    ],
)
def test_a_choice_that_is_not_on_offer_is_told_why(steps, choice, reason):
    with pytest.raises(InvalidInput, match=reason):
        at(*steps, choice=choice)
