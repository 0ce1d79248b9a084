"""PSAs, suites and skills at creation."""

from starmuster.core.catalog import Catalog, Entry
from starmuster.core.findings import remove, replace
from starmuster.core.text import counted, listed, near_names
from starmuster.frontiers.content.entries import Psa, Suite
from starmuster.frontiers.content.indexes import SkillRef
from starmuster.frontiers.evaluate.state import Character, Purchase
from starmuster.frontiers.rules.prices import Training, profession_of


def check_training(character: Character) -> None:
    psas = _psas(character)
    character.profession, character.profession_bonus = profession_of(psas, character.content)
    character.training = Training(character.content, character.race, psas, character.qualities)
    _check_suites(character)
    _check_skills(character)


def charge_skill(
    character: Character, pool: str, pointer: str, ref: SkillRef, start: int, level: int
) -> None:
    training, top = character.training, character.content.top_level
    inside, reached = training.in_psa(ref), max(start, level)
    step = training.table_price(reached, reached + 1, inside) if reached < top else None
    price = training.table_price(start, level, inside)
    character.breakdown.charge(pool, price, pointer, ref.label, reached, step, top)


def charge_suite(character: Character, pool: str, pointer: str, suite: Suite, level: int) -> None:
    """Also raises the suite."""
    training, top = character.training, character.content.top_level
    start = training.suite_level(suite)
    step = training.suite_price(suite, max(start, level), level + 1) if level < top else None
    price = training.suite_price(suite, start, level)
    character.breakdown.charge(pool, price, pointer, f"{suite.name} suite", level, step, top)
    training.raise_suite(suite, level)


def why_not_offered(character: Character, suite: Suite) -> str:
    content = character.content
    if character.training.bars(suite):
        cause = listed(sorted({held.entry.name for held in character.qualities if held.entry.bars}))
        return f"The {suite.name} suite is closed to a character with {cause}."
    names = [psa.name for psa in content.psas if suite in content.suites_of[psa]]
    return f"The {suite.name} suite needs a PSA that has it: {listed(names, 'or') or 'none does'}."


def ask_approval_for(character: Character, ref: SkillRef, pointer: str) -> None:
    content = character.content
    unknown = (
        content.races.unknown(ref.subject, "race")
        if ref.per_race
        else content.skills.unknown(ref.label, "skill")
    )
    if suite := content.suites.find(ref.name):
        unknown = f"{ref.name} is not a skill; the {suite.name} suite belongs under `suites`."
    message = f"{unknown} The skill is priced by the usual rule."
    character.findings.approval("custom_entry", pointer, message)


def _fault_name(
    character: Character, catalog: Catalog[Entry], name: str, noun: str, entry: str, field: str
) -> None:
    """The fix corrects a misspelling, and drops only an entry that resembles nothing."""
    near = near_names(name, catalog.by_name)
    fix = [replace(field, near[0]) if near else remove(entry)]
    character.findings.error("unknown_name", entry, catalog.unknown(name, noun), fix)


def _psas(character: Character) -> list[Psa]:
    catalog, findings = character.content.psas, character.findings
    found = []
    for index, name in enumerate(character.build.get("psas", ())):
        if psa := catalog.find(name):
            found.append((index, psa))
        else:
            pointer = f"/build/psas/{index}"
            _fault_name(character, catalog, name, "PSA", pointer, pointer)
    keys = [psa for _, psa in found]
    found = character.without_repeats("psas", found, keys, _name_of, _name_of)
    slots = character.content.budgets.psa_slots
    if len(found) > slots:
        message = f"There are {len(found)} PSAs; the most is {slots}."
        fix = character.patch([], [("psas", index) for index, _ in found[slots:]], "psas")
        findings.error("psa_count", "/build/psas", message, fix)
    return [psa for _, psa in found]


def _name_of(psa: Psa) -> str:
    return psa.name


def _fault_level(character: Character, label: str, level: int, pointer: str) -> int:
    """Gives the nearest level that exists."""
    top = character.content.top_level
    allowed = max(0, min(level, top))
    message = f"{label} is at level {level}; levels run from 0 to {top}."
    character.findings.error("skill_range", pointer, message, [replace(pointer, allowed)])
    return allowed


def _check_suites(character: Character) -> None:
    content, findings = character.content, character.findings
    character.listed_suites = []
    if not (items := character.build.get("suites")):
        return
    found = []
    for index, item in enumerate(items):
        pointer, level = f"/build/suites/{index}", item["level"]
        suite = content.suites.find(item["name"])
        if suite is None:
            _fault_name(
                character, content.suites, item["name"], "suite", pointer, f"{pointer}/name"
            )
            continue
        if not 0 <= level <= content.top_level:
            level = _fault_level(character, f"The {suite.name} suite", level, f"{pointer}/level")
        found.append((index, (suite, level)))
    keys = [suite for _, (suite, _) in found]
    found = character.without_repeats(
        "suites", found, keys, lambda held: held[1], lambda held: f"The {held[0].name} suite"
    )
    # A suite that lies within another pays only for the levels above it, so it comes later.
    for index, (suite, level) in sorted(found, key=lambda pair: bool(pair[1][0].within)):
        pointer = f"/build/suites/{index}"
        if level and not character.training.offers(suite):
            fix = character.patch([], [("suites", index)], "suites")
            findings.error("suite_psa", pointer, why_not_offered(character, suite), fix)
        charge_suite(character, "skill_points", pointer, suite, level)
        character.listed_suites.append((index, suite, level))


def _check_skills(character: Character) -> None:
    content, training, race = character.content, character.training, character.race
    find, top = content.skill_index.find, content.top_level
    found = []
    for index, item in enumerate(character.build.get("skills", ())):
        ref, level = find(item["name"], item.get("subject"), race), item["level"]
        if not 0 <= level <= top:
            level = _fault_level(character, ref.label, level, f"/build/skills/{index}/level")
        found.append((index, (level, item.get("bp_levels", 0), ref)))
    keys = [ref.key for _, (_, _, ref) in found]
    found = character.without_repeats("skills", found, keys, tuple, lambda held: held[2].label)
    purchases = character.purchases = []
    for index, (level, bp_levels, ref) in found:
        pointer = f"/build/skills/{index}"
        if ref.custom:
            ask_approval_for(character, ref, pointer)
        by_bp = free = training.levels.get(ref.key, 0)
        if bp_levels:
            by_bp += _allowed_bp_levels(character, ref, bp_levels, max(0, level - free), pointer)
        if by_bp > free:
            step = training.bp_price(by_bp, by_bp + 1) if by_bp < top else None
            price = training.bp_price(free, by_bp)
            character.breakdown.charge("bp", price, pointer, ref.label, by_bp, step, top)
        if level > by_bp or by_bp == free:
            charge_skill(character, "skill_points", pointer, ref, by_bp, level)
        # Listing a skill at level 0 does not teach it to someone outside its PSAs.
        if level or training.in_psa(ref):
            training.learn(ref, level)
        purchases.append(Purchase(index, ref, free, by_bp, level))


def _allowed_bp_levels(
    character: Character, ref: SkillRef, bp_levels: int, bought: int, pointer: str
) -> int:
    if not character.training.open_to_bp(ref):
        groups = listed(character.content.budgets.bp_groups)
        allowed, message = 0, f"BP cannot buy {ref.label}; they buy {groups} skills."
    elif bp_levels > bought:
        allowed = bought
        message = (
            f"{ref.label} has {counted(bought, 'bought level')}; BP cannot pay for {bp_levels}."
        )
    else:
        return bp_levels
    place = f"{pointer}/bp_levels"
    fix = [replace(place, allowed) if allowed else remove(place)]
    character.findings.error("bp_skill", place, message, fix)
    return allowed
