"""The skill levels that a plan must reach, and the ways to pay for one of them."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from starmuster.core.arithmetic import Points
from starmuster.frontiers.content.entries import Quality
from starmuster.frontiers.content.indexes import SkillRef
from starmuster.frontiers.content.model import FrontiersContent
from starmuster.frontiers.evaluate.state import Purchase
from starmuster.frontiers.rules.prices import Training
from starmuster.frontiers.schemas.build import FrontiersQuality, FrontiersSkill

MAX_TARGETS = 20
# The knapsack's size. No character can put more BP than this to use without a hoard of phobias.
MAX_PLANNED_BP = 60
# How many languages are each tried as a second one; each try is a whole plan.
_SECOND_LANGUAGES = 3


class Want(NamedTuple):
    """A level to reach. Level 0 asks only that the skill be known."""

    ref: SkillRef
    level: int
    # How many levels BP must pay for, because the build says so already.
    bp_levels: int = 0
    # False for a skill that the build has and that is paid for as it was.
    flexible: bool = True


class Payment(NamedTuple):
    """One way to pay for one want."""

    bp: Points
    points: int
    want: Want
    level: int
    bp_levels: int
    aptitude: bool


def aptitude_in(content: FrontiersContent) -> Quality | None:
    """The advantage that brings one skill into a PSA."""
    usable = (
        a for a in content.advantages if a.subject == "skill" and any(a.points[:1]) and not a.bars
    )
    return next((a for a in usable if not (a.frequencies or a.language_levels)), None)


def second_languages(
    targets: Iterable[tuple[SkillRef, int]], content: FrontiersContent
) -> list[FrontiersQuality]:
    """The advantage that gives a second language, for the highest languages among the targets."""
    usable = (a for a in content.advantages if a.language_levels and a.subject == "language")
    entry = next((a for a in usable if a.points and not a.bars), None)
    if entry is None:
        return []
    languages = {content.skills[race.language].name for race in content.races}
    wanted = sorted((-n, ref.key) for ref, n in targets if n > 1 and ref.key in languages)
    names = list(dict.fromkeys(name for _, name in wanted))[:_SECOND_LANGUAGES]
    return [{"name": entry.name, "subject": name} for name in names]


def skill_entry(ref: SkillRef, level: int, bp_levels: int = 0) -> FrontiersSkill:
    entry: FrontiersSkill = {"name": ref.name, "level": level}
    if ref.subject:
        entry["subject"] = ref.subject
    if bp_levels:
        entry["bp_levels"] = bp_levels
    return entry


def wants_of(
    targets: Iterable[tuple[SkillRef, int]], bought: Iterable[Purchase], free: Mapping[str, int]
) -> tuple[Want, ...]:
    """The targets with the build's own skills, whose price a new PSA or suite may change."""
    wants = {
        p.ref.key: Want(p.ref, p.level, p.by_bp - p.free, flexible=False) for p in bought if p.level
    }
    for ref, asked in targets:
        # A skill for another race or system is on the sheet only once it is bought.
        level = max(asked, int(ref.key != ref.name))
        had = wants.get(ref.key, Want(ref, -1))
        if level > free.get(ref.key, -1) and level >= had.level:
            wants[ref.key] = Want(ref, level, had.bp_levels)
    return tuple(wants[key] for key in sorted(wants))


def payments(
    want: Want,
    free: int,
    taught: bool,
    training: Training,
    aptitude: Quality | None,
    most_bp: Points,
) -> list[Payment]:
    """The way that takes the fewest BP, then each other within `most_bp`.

    `taught` says whether a PSA that the plan chooses has the skill.
    """
    ref, inside = want.ref, taught or training.in_psa(want.ref)
    level = want.level if taught else max(want.level, 1)
    bought = max(0, level - free)
    least = min(want.bp_levels, bought)
    most = bought if want.flexible and training.open_to_bp(ref) else least
    if inside or not want.flexible or ref.group in training.barred:
        aptitude = None
    ways = []
    for count in range(least, most + 1):
        bp = training.bp_price(free, free + count)
        if bp > most_bp and count > least:
            break
        rest = training.table_price(free + count, level, inside)
        ways.append(Payment(bp, rest, want, level, count, False))
        if aptitude and rest and bp + aptitude.points[0] <= most_bp:
            rest = training.table_price(free + count, level, True)
            ways.append(Payment(bp + aptitude.points[0], rest, want, level, count, True))
    return ways
