"""Every stored route."""

from starmuster_api.campaigns.routes import (
    approvals,
    campaigns,
    characters,
    generation,
    history,
    ledger,
    members,
    moving,
    packs,
    upgrades,
)
from starmuster_api.web.operation import Operation


def stored_operations() -> list[Operation]:
    groups = (campaigns, members, packs, characters, generation, history, ledger, approvals)
    return [operation for group in (*groups, upgrades, moving) for operation in group.operations()]
