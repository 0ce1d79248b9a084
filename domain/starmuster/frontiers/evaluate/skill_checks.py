"""Checks PSAs, suites and skills, and prices the suites and the skills."""

from collections.abc import Sequence

from starmuster.core.catalog import Catalog, Entry
from starmuster.core.findings import remove, replace
from starmuster.core.text import counted, listed, near_names
from starmuster.frontiers.content.entries import Psa, Suite
from starmuster.frontiers.content.indexes import SkillRef
from starmuster.frontiers.evaluate.review import Review
from starmuster.frontiers.evaluate.state import HeldSkill, HeldSuite
from starmuster.frontiers.rules import limits, prices, suites
from starmuster.frontiers.rules.qualities import HeldQuality
from starmuster.frontiers.rules.skills import Training


def check_psas(review: Review) -> list[Psa]:
    """The PSAs that count. Those past the last slot get a finding, and still count."""
    catalog, slots = review.content.psas, review.content.budgets.psa_slots
    found = {}
    for index, name in enumerate(review.build.get("psas", ())):
        if psa := catalog.find(name):
            found[index] = psa
        else:
            pointer = f"/build/psas/{index}"
            _report_name(review, catalog, name, "PSA", pointer, pointer)
    found = review.without_repeats(
        "psas", found, key=lambda psa: psa, rank=lambda _: (), label=lambda psa: psa.name
    )
    if len(found) > slots:
        message = f"There are {len(found)} PSAs; the most is {slots}."
        fix = review.fix([remove(f"/build/psas/{index}") for index in list(found)[slots:]], "psas")
        review.findings.error("psa_count", "/build/psas", message, fix)
    return list(found.values())


def check_suites(
    review: Review, training: Training, qualities: Sequence[HeldQuality]
) -> list[HeldSuite]:
    """Buys each of the build's suites for `training`."""
    if not review.build.get("suites"):
        return []
    written = {entry.suite: entry for entry in _read_suites(review).values()}
    bought = [written[suite] for suite in suites.in_buying_order(written)]
    for entry in bought:
        if entry.level and not suites.may_buy(entry.suite, training):
            pointer = f"/build/suites/{entry.place}"
            message = why_suite_is_closed(entry.suite, training, qualities)
            fix = review.fix([remove(pointer)], "suites")
            review.findings.error("suite_psa", pointer, message, fix)
        entry.free_level = suites.level_paid_from(entry.suite, training.suites, review.content)
        entry.points = suites.buy({entry.suite: entry.level}, training)
    return bought


def _read_suites(review: Review) -> dict[int, HeldSuite]:
    catalog, found = review.content.suites, {}
    for index, item in enumerate(review.build["suites"]):
        pointer = f"/build/suites/{index}"
        if suite := catalog.find(item["name"]):
            level = limits.nearest_level(item["level"], review.content)
            if level != item["level"]:
                _report_level(review, f"The {suite.name} suite", item["level"], pointer)
            found[index] = HeldSuite(suite, level, index)
        else:
            _report_name(review, catalog, item["name"], "suite", pointer, f"{pointer}/name")
    return review.without_repeats(
        "suites",
        found,
        key=lambda entry: entry.suite,
        rank=lambda entry: (entry.level,),
        label=lambda entry: f"The {entry.suite.name} suite",
    )


def why_suite_is_closed(suite: Suite, training: Training, qualities: Sequence[HeldQuality]) -> str:
    """The message for a suite that the character may not buy."""
    content = training.content
    if suites.is_barred(suite, training):
        cause = listed(sorted({held.entry.name for held in qualities if held.entry.bars}))
        return f"The {suite.name} suite is closed to a character with {cause}."
    names = [psa.name for psa in content.psas if suite in content.psa_suites[psa]]
    return f"The {suite.name} suite needs a PSA that has it: {listed(names, 'or') or 'none does'}."


def check_skills(review: Review, training: Training) -> list[HeldSkill]:
    """Buys each of the build's skills for `training`, above what it has for nothing."""
    skills = list(_read_skills(review).values())
    for skill in skills:
        ref, level = skill.ref, skill.level
        if ref.custom:
            ask_approval_for_skill(review, ref, f"/build/skills/{skill.place}")
        skill.free_level = paid_from = training.levels.get(ref.key, 0)
        if skill.bp_levels:
            skill.bp_levels = _check_bp_levels(review, training, skill)
            paid_from += skill.bp_levels
            skill.bp = prices.bp_price(skill.free_level, paid_from, review.content)
        skill.in_psa = training.in_psa(ref)
        skill.points = prices.skill_price(paid_from, level, skill.in_psa, review.content)
        # Listing a skill at level 0 does not teach it to someone outside its PSAs.
        if level or skill.in_psa:
            training.learn(ref, level)
    return skills


def _read_skills(review: Review) -> dict[int, HeldSkill]:
    content, found = review.content, {}
    for index, item in enumerate(review.build.get("skills", ())):
        ref = content.skill_index.find(item["name"], item.get("subject"), review.race)
        level = limits.nearest_level(item["level"], content)
        if level != item["level"]:
            _report_level(review, ref.label, item["level"], f"/build/skills/{index}")
        found[index] = HeldSkill(ref, level, item.get("bp_levels", 0), index)
    return review.without_repeats(
        "skills",
        found,
        key=lambda skill: skill.ref.key,
        rank=lambda skill: (skill.level, skill.bp_levels, skill.ref.name, skill.ref.subject),
        label=lambda skill: skill.ref.label,
    )


def _check_bp_levels(review: Review, training: Training, skill: HeldSkill) -> int:
    """Gives how many of the skill's bought levels BP can really pay for."""
    ref, bp_levels, bought = skill.ref, skill.bp_levels, max(0, skill.level - skill.free_level)
    if not training.bp_can_buy(ref):
        groups = listed(review.content.budgets.bp_groups)
        allowed, message = 0, f"BP cannot buy {ref.label}; they buy {groups} skills."
    elif bp_levels > bought:
        levels = counted(bought, "bought level")
        allowed, message = bought, f"{ref.label} has {levels}; BP cannot pay for {bp_levels}."
    else:
        return bp_levels
    place = f"/build/skills/{skill.place}/bp_levels"
    fix = [replace(place, allowed) if allowed else remove(place)]
    review.findings.error("bp_skill", place, message, fix)
    return allowed


def ask_approval_for_skill(review: Review, ref: SkillRef, pointer: str) -> None:
    """A skill outside the catalog is for the GM to allow."""
    content = review.content
    if suite := content.suites.find(ref.name):
        unknown = f"{ref.name} is not a skill; the {suite.name} suite belongs under `suites`."
    elif ref.per_race:
        unknown = content.races.unknown(ref.subject, "race")
    else:
        unknown = content.skills.unknown(ref.label, "skill")
    message = f"{unknown} The skill is priced by the usual rule."
    review.findings.approval("custom_entry", pointer, message)


def _report_name(
    review: Review, catalog: Catalog[Entry], name: str, noun: str, pointer: str, name_pointer: str
) -> None:
    """The fix corrects a misspelling, and drops only an entry that resembles nothing."""
    near = near_names(name, catalog.by_name)
    fix = [replace(name_pointer, near[0]) if near else remove(pointer)]
    review.findings.error("unknown_name", pointer, catalog.unknown(name, noun), fix)


def _report_level(review: Review, label: str, level: int, entry_pointer: str) -> None:
    pointer = f"{entry_pointer}/level"
    message = f"{label} is at level {level}; levels run from 0 to {review.content.top_level}."
    fix = [replace(pointer, limits.nearest_level(level, review.content))]
    review.findings.error("skill_range", pointer, message, fix)
