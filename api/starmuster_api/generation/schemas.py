"""The JSON of a request to generate into a campaign."""

import functools
from typing import Annotated

from starmuster.core.contract import contract_of
from starmuster.core.ruleset import AnyRuleset
from starmuster.core.shapes import TypeHint, about

MAX_GENERATED = 1000

_Count = Annotated[
    int, about("How many; one, from `seed` itself, if left out.", ge=1, le=MAX_GENERATED)
]


@functools.cache
def stored_batch_request(ruleset: AnyRuleset) -> TypeHint:
    contract = contract_of(ruleset)
    return contract.shape(
        contract.batch_request, "StoredBatchRequest", required=set(), count=_Count
    )
