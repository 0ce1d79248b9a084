"""The solver against brute force, which tries every build and asks the evaluator about each."""

import random
from itertools import combinations, product

import pytest

from starmuster import Unsatisfiable
from starmuster.formats.importing import import_character
from starmuster.frontiers.content.indexes import SkillLevel
from starmuster.frontiers.evaluate.character import character_state
from starmuster.frontiers.rules.skills import Training
from starmuster.frontiers.solve.skill_search import SkillSearch
from starmuster.frontiers.solve.targets import PsaChoice, SkillTargets, skill_targets
from tests.frontiers.helpers import BOOK, human, named, skill, with_pack

CONTENT = BOOK.content
# Two of each of two professions, and a fifth, which teach and offer overlapping things.
PSAS = ["Combat Specialist", "Investigator", "Physician", "Scientist", "Diplomat"]
FIRST_AID = list(CONTENT.suites["First Aid"].skills)
OTHERS = ["Weapons: Grenades", "Science: Physics", "Professional: Law", "Spacer: Piloting"]
BY_BP = ["Interpersonal: Diplomacy", "Interpersonal: Deception", "Personal: Music"]
MOST_BP = 9


def checked(build):
    return character_state(build, CONTENT, BOOK.default_options)


def skill_search(levels, available_bp=MOST_BP, psas=PSAS, content=CONTENT):
    race = content.races["Human"]
    training = Training(content, race, (), ())
    asked = [SkillLevel(content.skill_index.find(n, None, race), levels[n]) for n in levels]
    targets = SkillTargets(
        training=training,
        skills=skill_targets(asked, (), training),
        available_bp=available_bp,
        aptitude=content.advantages["Aptitude"],
        open_psas=[content.psas[name] for name in psas],
    )
    return SkillSearch(targets)


def every_purchase(levels):
    """The BP, and the points less the profession bonus, of every build that has the levels."""
    psa_sets = [psas for size in range(4) for psas in combinations(PSAS, size)]
    aptitudes = [names for size in range(3) for names in combinations(levels, size)]
    bp_levels = [range(n + 1) if name in BY_BP else [0] for name, n in levels.items()]
    suite_levels = range(4) if len(levels.keys() & FIRST_AID) > 1 else [0]
    for psas, apt, by_bp, suite in product(psa_sets, aptitudes, product(*bp_levels), suite_levels):
        character = checked(
            human(
                psas=list(psas),
                advantages=[named("Aptitude", subject=name) for name in apt],
                suites=[skill("First Aid", suite)],
                skills=[
                    skill(*entry, bp_levels=n)
                    for entry, n in zip(levels.items(), by_bp, strict=True)
                ],
            )
        )
        if all(finding["rule"] != "suite_psa" for finding in character.review.findings.items):
            spent = character.spent
            yield spent["bp"], spent["skill_points"] - character.profession.points


@pytest.mark.parametrize("seed", range(8))
def test_at_every_sum_of_bp_no_build_leaves_fewer_points_to_pay(seed):
    rng = random.Random(seed)
    names = (
        rng.sample(OTHERS, 2) + rng.sample(BY_BP, 2) if seed % 4 else [*FIRST_AID, OTHERS[seed % 3]]
    )
    levels = {name: rng.randint(1, 3) for name in names}
    search = skill_search(levels)
    found = [(p.bp, p.points - p.psa_set.fillers.bonus) for p in search.purchases(PsaChoice((), 3))]
    every = set(every_purchase(levels))
    assert search.exact
    assert set(found) <= every
    for halves in range(2 * MOST_BP + 1):
        least = [min(points for bp, points in ways if bp <= halves / 2) for ways in (found, every)]
        assert least[0] == least[1], (levels, halves / 2)


def pair_starts(first, second, modifier=0):
    """Every start of a pair that does not pass the final scores."""
    rolls = (roll + modifier for roll in CONTENT.table_scores)
    starts = [(roll + shift, roll - shift) for roll in rolls for shift in range(-10, 11)]
    return [(one, other) for one, other in starts if one <= first and other <= second]


def is_ever_legal(final, friends, fields):
    """Whether any start, with any split of its raises between BP and XP, is legal."""
    minds, manners = (
        pair_starts(*map(final.get, pair)) for pair in (("INT", "LOG"), ("PER", "LDR"))
    )
    for mind, manner in product(minds, manners):
        starting = final | dict(zip(("INT", "LOG", "PER", "LDR"), mind + manner, strict=True))
        raises = {name: final[name] - starting[name] for name in ("LOG", "PER", "INT", "LDR")}
        # No character here has more than 9 BP and 6 XP.
        if sum(raises.values()) > 15:
            continue
        for split in product(*(range(points + 1) for points in raises.values())):
            by_bp = dict(zip(raises, split, strict=True))
            by_xp = {name: raises[name] - points for name, points in by_bp.items()}
            if sum(split) <= 9 and sum(by_xp.values()) <= fields["earned_xp"]:
                character = checked(
                    {"attributes": starting, "bp_raises": by_bp, "xp_raises": by_xp, **fields}
                )
                if min(character.unspent.values()) >= 0 and character.contacts["friend"] == friends:
                    return True
    return False


def test_import_finds_a_legal_start_exactly_when_there_is_one():
    verdicts = []
    for seed in range(30):
        rng = random.Random(seed)
        final = {"STR": 40, "STA": 40, "DEX": 50, "RS": 50}
        final |= {name: rng.randint(44, 56) for name in ("INT", "LOG", "PER", "LDR")}
        friends, xp = rng.choice([5, 5, 6]), rng.randint(0, 6)
        # Piloting 4 costs 13, which LOG over 50 gives.
        fields = {"race": "Vrusk", "earned_xp": xp, "psas": ["Pilot"]}
        scores = ", ".join(f"{name} {score}" for name, score in final.items())
        block = f"Vrusk\n{scores}\nFriends {friends}, XP {xp}\nPSAs: Pilot\nSkills: Piloting 4"
        verdicts.append(import_character(BOOK, block)["report"]["verdict"] == "legal")
        fields["skills"] = [skill("Piloting", 4)]
        assert verdicts[-1] == is_ever_legal(final, friends, fields), block
    assert 5 < sum(verdicts) < 25


def test_a_search_that_is_cut_short_says_so():
    hobbies = {f"Personal: Hobby {n}": 2 for n in range(21)}
    assert skill_search(dict(list(hobbies.items())[:20])).exact
    assert not skill_search(hobbies).exact
    assert skill_search(hobbies, psas=[]).exact
    # Music 10 takes 62.5 BP.
    assert skill_search({"Music": 10}, available_bp=60).exact
    assert not skill_search({"Music": 10}, available_bp=61).exact


def test_optimize_says_when_a_cheaper_build_may_exist():
    request = {"targets": [{"skill": "Wounds I", "level": 2}]}
    # Suites are chosen before BP levels, which matters only if BP can buy a suite's skills.
    book = with_pack(budgets={"bp_groups": ["Medical"]})
    assert "a cheaper build may exist" in book.act("optimize", request)["message"]
    assert "may exist" not in BOOK.act("optimize", request)["message"]


def test_a_refusal_says_when_a_character_may_have_been_missed():
    request = {"race": "Human", "max_age": 25, "min_skills": {"Music": 10, "Language: Vrusk": 10}}
    for cap, is_bounded in ((20, False), (70, True)):
        with pytest.raises(Unsatisfiable) as refusal:
            BOOK.generate(request | {"options": {"max_disadvantage_points": cap}})
        assert ("may have been missed" in refusal.value.detail) == is_bounded
