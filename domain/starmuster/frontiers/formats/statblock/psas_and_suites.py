"""Settles a block's PSAs and suites: those that it gives, and those that have to be chosen."""

from starmuster.core.text import listed
from starmuster.frontiers.content.entries import Psa, Suite
from starmuster.frontiers.content.model import FrontiersContent
from starmuster.frontiers.formats.statblock.budget_inference import Bought, BudgetInference
from starmuster.frontiers.formats.statblock.reader import FrontiersReader
from starmuster.frontiers.formats.statblock.shown_skills import ShownSkills
from starmuster.frontiers.solve.search import Solution


def solve_purchases(
    reader: FrontiersReader, inference: BudgetInference, shown: ShownSkills
) -> Solution:
    """Uses what the block gives, and records what was chosen for the rest."""
    content = reader.content
    stated = [content.psas[name] for name in reader.psas if name in content.psas]
    if shown.converted:
        psas = _convert(reader, inference, shown, stated)
        solution = inference.with_psas(Bought(list(shown.skills.values()), shown.suites), psas)
    else:
        # A block that lists suites or payments has said all there is to say of its suites.
        most = {} if reader.suites or reader.payments else _possible_suites(shown, content)
        bought = Bought(list(shown.skills.values()), shown.suites, most)
        if stated or reader.says_no_psas:
            solution = inference.with_psas(bought, stated)
        else:
            solution = inference.with_fewest_psas(bought)
    if chosen := [psa.name for psa in solution.psas if psa not in stated]:
        reader.assumed.append(f"PSAs: {listed(chosen)}.")
    suites = solution.purchase.suites.items()
    if inferred := [f"{suite.name} {n}" for suite, n in suites if suite not in shown.suites]:
        reader.assumed.append(f"Bought as suites: {listed(inferred)}.")
    if not solution.exact and (solution.shortfall or inference.xp_in_hand(solution) < 0):
        reader.assumed.append("Not every way to pay was tried, so a legal one may exist.")
    return solution


def _possible_suites(shown: ShownSkills, content: FrontiersContent) -> dict[Suite, int]:
    """The highest level of each suite that the block could hide: that of its lowest skill."""
    levels = {key: skill.level for key, skill in shown.skills.items()}
    return {
        suite: min((levels.get(name, 0) for name in content.suite_skills[suite]), default=0)
        for suite in content.suites
        if suite not in shown.suites
    }


def _convert(
    reader: FrontiersReader, inference: BudgetInference, shown: ShownSkills, stated: list[Psa]
) -> list[Psa]:
    """Free slots take the PSAs of the conversion table. A suite that none offers is broken up."""
    content = reader.content
    for old, level in shown.converted:
        new = f"the {old.suite} suite" if old.suite else listed(old.skills)
        reader.assumed.append(f"Alpha Dawn's {old.name} {level} becomes {new} at level {level}.")
    in_table = dict.fromkeys(content.psas[old.psa] for old, _ in shown.converted)
    singly = ShownSkills(skills=dict(shown.skills), suites=dict(shown.suites))
    for suite in shown.suites:
        singly.break_up(suite, content)
    bought = Bought(list(singly.skills.values()), most_suites=shown.suites)
    psas = inference.with_some_of(bought, stated, [psa for psa in in_table if psa not in stated])
    for suite in list(shown.suites):
        if not any(suite in content.psa_suites[psa] for psa in psas):
            shown.break_up(suite, content)
            reader.assumed.append(
                f"No PSA offers the {suite.name} suite; its skills are bought singly."
            )
    return psas
