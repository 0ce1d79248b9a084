"""Every occupation, ranked for one character."""

from fractions import Fraction
from typing import Any

from starmuster.core.rulebook import AnyRulebook
from starmuster.core.ruleset import Action
from starmuster.tyconian.schemas.plan import TyconianCareerRanking, TyconianCareersRequest
from starmuster.tyconian.solve.odds.forecast import Outlook


def rank_careers(book: AnyRulebook, request: TyconianCareersRequest) -> TyconianCareerRanking:
    outlook = Outlook(book, request, request, "")
    measure = request.get("rank_by", "complete")

    def merit(prospects: Any) -> tuple[bool, Fraction, Fraction]:
        """An occupation that cannot be completed comes last, whatever it would give."""
        complete = Fraction(prospects["odds"]["complete"]["exact"])
        figure = prospects.get(measure) or prospects["odds"][measure]
        return complete > 0, Fraction(figure["exact"]), complete

    careers = sorted(map(outlook.prospects, book.content.occupations), key=merit, reverse=True)
    return {**outlook.basis, "rank_by": measure, "careers": careers}


ACTION = Action(
    name="careers",
    summary="Rank every occupation for a character",
    description=(
        "The figures of a plan for each occupation, best first: by the chance of completing the"
        " terms, or by the measure in `rank_by`."
    ),
    request_type=TyconianCareersRequest,
    answer_type=TyconianCareerRanking,
    example={
        "race": "Human",
        "attributes": {"Str": 6, "Dex": 8, "End": 5, "Int": 11, "Edu": 9, "Soc": 7},
        "terms": 3,
    },
    run=rank_careers,
)
