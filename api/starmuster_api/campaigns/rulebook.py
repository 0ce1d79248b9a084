"""A rulebook that also knows a campaign's proficiency level or starting XP."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from starmuster import Pack, Rulebook
from starmuster.core.reading import Source, read
from starmuster.core.rulebook import Checked
from starmuster.core.ruleset import AnyRuleset
from starmuster.core.shapes import fields_of


class CampaignRulebook(Rulebook[Any, Any, Any, Any, Any]):
    """`figures` are the campaign's, and stand in any build or request that gives none."""

    def __init__(
        self, ruleset: AnyRuleset, packs: Sequence[Pack], figures: Mapping[str, int], **terms: Any
    ) -> None:
        super().__init__(ruleset, packs, **terms)
        self._figures = figures

    def _unless_in(self, given: Checked) -> dict[str, int]:
        return {name: figure for name, figure in self._figures.items() if name not in given}

    def build_of(self, document: Checked) -> Any:
        build = super().build_of(document)
        return build | self._unless_in(build)

    def generator(self, request: Checked) -> Callable[[str], Any]:
        return super().generator({**self._unless_in(request.get("base", {})), **request})

    def act(self, name: str, request: Source) -> Any:
        action = self.ruleset.actions.get(name)
        if not (action and self._figures and "build" in fields_of(action.request_type)):
            return super().act(name, request)
        checked = read(action.request_type, request)
        return action.run(self, checked | {"build": self.build_of({"build": {}} | checked)})
