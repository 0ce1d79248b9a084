"""What a planned life costs in years and risk."""

from starmuster.core.rulebook import AnyRulebook
from starmuster.core.ruleset import Action
from starmuster.tyconian.schemas.plan import TyconianPlanQuote, TyconianPlanRequest
from starmuster.tyconian.solve.odds.forecast import Outlook


def quote_plan(book: AnyRulebook, request: TyconianPlanRequest) -> TyconianPlanQuote:
    plan = request["plan"]
    outlook = Outlook(book, request, plan, "/plan")
    occupations = book.content.occupations
    occupation = occupations.require(plan["occupation"], "occupation", "/plan/occupation")
    return {**outlook.prospects(occupation), **outlook.basis}


ACTION = Action(
    name="plan",
    summary="Exact odds of a planned life",
    description=(
        "The years that a plan takes, what it can be expected to give, and its odds as exact"
        " fractions. Attributes are held as given; the rest are averaged over the race's dice."
    ),
    request_type=TyconianPlanRequest,
    answer_type=TyconianPlanQuote,
    example={
        "plan": {
            "race": "Human",
            "attributes": {"Str": 8, "End": 9, "Int": 7},
            "occupation": "Scout",
            "terms": 2,
        }
    },
    run=quote_plan,
)
