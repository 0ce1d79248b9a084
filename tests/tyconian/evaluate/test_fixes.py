"""Any damage to a build is found, and its fixes mend it."""

from contextlib import suppress
from copy import deepcopy

from hypothesis import given, settings
from hypothesis import strategies as st
from jsonpointer import resolve_pointer

from starmuster import StarmusterError
from starmuster.core.reading import read
from tests.tyconian.helpers import BOOK, OPTIONS, born, document, errors, mended, scout

NAMES = ["Pilot", "Vice", "Soc", "Noble", "Navy", "OTC", "College", "Flight School", "zzz", "Scuot"]


def spoil(steps, dice):
    """Drops, repeats, moves or changes a step, or something in one."""
    index = dice.randrange(len(steps))
    step = steps[index]
    field = dice.choice(list(step))
    value = step[field]
    if field == "step":
        if dice.random() < 0.6:
            del steps[index]
        if dice.random() < 0.6 or not steps:
            steps.insert(dice.randint(0, len(steps)), deepcopy(step))
    elif isinstance(value, str):
        step[field] = dice.choice(NAMES)
    elif dice.random() < 0.3 or not value:
        del step[field]
    elif isinstance(value, int):
        step[field] = dice.randint(0, 14)
    elif isinstance(value, dict):
        value[dice.choice([*value, "zzz", "strength"])] = dice.randint(0, 16)
    elif field == "awards":
        value[dice.randrange(len(value))] = dice.choice(NAMES)
    else:
        value.append(deepcopy(value[0]))


def said(checked):
    return [(f["rule"], f["pointer"], f["message"]) for f in checked["findings"]]


@settings(max_examples=200)
@given(st.integers(0, 10**6), OPTIONS, st.randoms(use_true_random=False), st.integers(1, 4))
def test_each_fix_clears_its_finding_and_repeated_fixes_reach_a_legal_life(
    seed, options, dice, faults
):
    sent = {"build": BOOK.generate({"seed": seed})["build"], "options": options}
    for _ in range(faults):
        spoil(sent["build"]["steps"], dice)
    for attempt in range(120):
        before = deepcopy(sent)
        checked = BOOK.validate(sent)
        assert sent == before
        wrong = [f for f in checked["findings"] if f["severity"] == "error"]
        if not wrong:
            return
        for finding in wrong if attempt == 0 else ():
            after = BOOK.validate(mended(sent, finding))
            # A step that moves up into a removed one's place may have the same fault.
            moved = finding["fix"][-1]["path"].count("/") == 3
            same = (finding["rule"], finding["pointer"], finding["message"])
            assert moved or same not in said(after)
        sent = mended(sent, wrong[0])
    raise AssertionError("The fixes did not end.")


def test_one_fix_finishes_a_life_from_any_step():
    for seed in range(25):
        build = BOOK.generate({"seed": seed})["build"]
        for length in range(len(build["steps"])):
            sent = document(*build["steps"][:length], race=build["race"])
            for finding in BOOK.validate(sent)["findings"]:
                assert finding["rule"] == "unfinished_life"
                assert BOOK.validate(mended(sent, finding))["findings"] == []


def test_an_unfinished_lifes_sheet_holds_only_what_was_recorded():
    figures = BOOK.validate(document(*born()))["sheet"]
    assert (figures["age"], figures["careers"], figures["cash"]) == (18, [], 0)


def test_attributes_recorded_late_are_moved_and_not_lost():
    attributes, background = born(Str=11)
    sent = document(background, attributes, *scout())
    fixed = mended(sent, BOOK.validate(sent)["findings"][0])
    assert fixed == document(attributes, background, *scout())


def test_a_misspelt_race_is_mended_to_the_nearest():
    sent = document(*born(), *scout(), race="Tyconain")
    checked = BOOK.validate(sent)
    assert errors(checked) == [("unknown_name", "/build/race")]
    assert mended(sent, checked["findings"][0])["build"]["race"] == "Tyconian"


ROLLS = st.integers(-1, 14)
WORDS = st.sampled_from([*NAMES, "Scout", "Str", "ATV", "Graduate School", "~/"])
SAVES = st.lists(
    st.dictionaries(st.sampled_from(["Str", "Dex", "End", "Int", "x"]), ROLLS), max_size=2
)
CHOSEN = {"awards": st.lists(WORDS, max_size=5)}


def any_step(kind, rolls="", named=None, **optional):
    given = {"step": st.just(kind)} | ({named: WORDS} if named else {})
    return st.fixed_dictionaries(given, optional=dict.fromkeys(rolls.split(), ROLLS) | optional)


MUSTER_ROLL = st.fixed_dictionaries(
    {"table": st.sampled_from(["cash", "benefits"]), "roll": ROLLS, "bonus": st.booleans()}
)
ANY_STEP = st.one_of(
    any_step("attributes", scores=st.dictionaries(WORDS, ROLLS), enhancements=st.lists(ROLLS)),
    any_step("background", **CHOSEN),
    any_step("school", "admission success education honours", "school", aging=SAVES, **CHOSEN),
    any_step("enlist", "acceptance", "occupation", **CHOSEN),
    any_step(
        "term", "survival position promotion special_duty reenlistment", aging=SAVES, **CHOSEN
    ),
    any_step("muster_out", **CHOSEN),
    st.fixed_dictionaries({"step": st.just("muster_out"), "rolls": st.lists(MUSTER_ROLL)}),
)


@settings(max_examples=80)
@given(st.booleans(), st.lists(ANY_STEP, max_size=8), st.sampled_from(["Human", "Neo", "?"]))
def test_any_steps_get_a_report_in_shape_and_a_clear_answer_as_a_base(from_birth, steps, race):
    sent = document(*born() * from_birth, *steps, race=race)
    checked = BOOK.validate(sent)
    read(BOOK.contract.report, checked)
    for finding in checked["findings"]:
        resolve_pointer(sent, finding["pointer"])
        if finding["severity"] == "error":
            BOOK.read_document(mended(sent, finding))
    with suppress(StarmusterError):
        BOOK.act("step", {"build": sent["build"], "seed": 1})
    with suppress(StarmusterError):
        made = BOOK.generate({"base": sent["build"], "seed": 1})
        assert errors(BOOK.validate(made)) == []
