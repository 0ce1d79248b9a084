"""A sheet with no history."""

from typing import cast

from starmuster.core.findings import Findings
from starmuster.tyconian.build import Paper
from starmuster.tyconian.content import TyconianContent
from starmuster.tyconian.options import TyconianOptions
from starmuster.tyconian.sheet import TyconianSheet


def sheet_from_paper(
    paper: Paper, content: TyconianContent, options: TyconianOptions, findings: Findings
) -> TyconianSheet:
    """The sheet at the end of creation, in catalog spelling. Findings point under /build/paper.

    What the paper lacks stays absent; an unknown name or race is "". The paper's `gear` is held
    as it stands, already paid for. Play changes the answer's top level and its dicts of scores
    only after copying them.
    """
    return cast(TyconianSheet, {"name": "", "race": "", "alive": True, "gear": []} | paper)
