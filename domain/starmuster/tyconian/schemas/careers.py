"""What the `careers` action takes and gives."""

from typing import Annotated, Literal

from starmuster.core.document import ContentVersion
from starmuster.core.shapes import about
from starmuster.tyconian.schemas.options import TyconianOptions
from starmuster.tyconian.schemas.plan import TyconianBasis, TyconianProspects, TyconianStart

Measure = Literal["complete", "acceptance", "survival", "officer", "awards", "cash"]


class TyconianCareersRequest(TyconianStart, total=False):
    """One plan, to be tried in every occupation."""

    rank_by: Annotated[Measure, about("`complete` if left out.")]
    options: TyconianOptions
    content: ContentVersion


class TyconianCareerRanking(TyconianBasis):
    """Every occupation, best first."""

    rank_by: Measure
    careers: list[TyconianProspects]
