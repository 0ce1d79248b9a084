"""Makes legal characters that meet one request."""

from copy import deepcopy

from drifters.content.entries import DriftersRole
from drifters.content.model import DriftersContent
from drifters.evaluate.character import evaluate_character
from drifters.rules import limits, prices
from drifters.schemas.build import DriftersBuild
from drifters.schemas.options import DriftersOptions
from drifters.schemas.request import DriftersRequest
from drifters.schemas.sheet import DriftersSheet
from drifters.solve.constraints import Constraints
from drifters.solve.search import cheapest_levels
from starmuster.core.errors import Unsatisfiable
from starmuster.core.merging import refuse_base
from starmuster.core.persona import fill_persona
from starmuster.core.stream import Stream

_RAISES_TRIED = 12


class Generator:
    def __init__(
        self, request: DriftersRequest, content: DriftersContent, options: DriftersOptions
    ) -> None:
        self.content, self.options = content, options
        self.constraints = asked = Constraints(request, content)
        self.points = limits.creation_points(content, options)
        self.least = cheapest_levels(asked.targets, content)
        if (cost := prices.total_cost(self.least, content)) > self.points:
            raise Unsatisfiable(f"That costs {cost} points of {self.points}.", *asked.pointers)
        findings = evaluate_character(self._with_levels(self.least), content, options).findings
        refuse_base(finding for finding in findings.items if finding["severity"] == "error")

    def make(self, seed: str) -> tuple[DriftersBuild, DriftersSheet]:
        content, asked, dice = self.content, self.constraints, Stream(seed)
        role = content.roles.find(asked.persona.get("role", "")) or dice.pick(content.roles.entries)
        # Events in play were priced on the base as it stands, so it gains nothing more.
        has_played = "play" in asked.base
        build = self._with_levels(self.least if has_played else self._spend(role, dice))
        build["race"] = (asked.race or dice.pick(content.races.entries)).name
        build["age"] = min(asked.ages.oldest, max(asked.ages.youngest, content.budgets.age))
        kit_price = sum(content.gear[name].cost for name in role.gear)
        if not has_played and kit_price <= content.budgets.credits:
            build.setdefault("gear", [{"name": name} for name in role.gear])
        build = {**build, **asked.persona}
        build.setdefault("role", role.name)
        fill_persona(build, content.name_styles.entries[0], content.manners, Stream(seed, "names"))
        return build, evaluate_character(build, content, self.options).sheet

    def _spend(self, role: DriftersRole, dice: Stream) -> dict[str, int]:
        content, levels = self.content, self.least
        for _ in range(_RAISES_TRIED if role.skills else 0):
            skill = content.skills[dice.pick(role.skills)].name
            raised = cheapest_levels([*levels.items(), (skill, levels.get(skill, 0) + 1)], content)
            if prices.total_cost(raised, content) <= self.points:
                levels = raised
        return levels

    def _with_levels(self, levels: dict[str, int]) -> DriftersBuild:
        build, skills = deepcopy(self.constraints.base), self.content.skills.by_name
        build["attributes"] = {name: n for name, n in levels.items() if name not in skills}
        build["skills"] = {name: n for name, n in levels.items() if name in skills}
        return build
