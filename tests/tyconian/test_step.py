"""The lifepath played one choice at a time."""

import random

import orjson
import pytest

from starmuster import InvalidInput
from starmuster.core.dice import Dice
from starmuster.core.reading import read
from tests.tyconian.helpers import BOOK, born, enlist, scout, term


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


@pytest.mark.parametrize(
    ("steps", "request_", "pointer"),
    [
        (born(), {"choice": "Noble"}, "/choice"),
        (born(), {"choice": "Scout", "dice": [13]}, "/dice/0"),
        (born(), {"dice": [7]}, "/dice/0"),
        ([], {"dice": [7, 7]}, "/dice"),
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
