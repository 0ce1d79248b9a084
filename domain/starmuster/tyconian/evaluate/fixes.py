"""Fixes that mend overspending. The fixes for a life's steps are made by the replay."""

from starmuster.core.belongings import Belongings, GearItem
from starmuster.core.cuts import Cuttable, cut_patch
from starmuster.core.findings import Findings, Patch, in_safe_order, remove
from starmuster.tyconian.content.model import TyconianContent


def gear_price(items: list[GearItem], content: TyconianContent) -> int:
    """What starting gear costs, leaving out any item that has no price."""
    return Belongings(content.gear, Findings(content.rules), None).stock(items)


def drop_gear(items: list[GearItem], excess: int, content: TyconianContent) -> Patch:
    """Removes entries of starting gear whose price covers the excess, with little to spare."""

    def cuttable(index: int, item: GearItem) -> Cuttable:
        price, patch = gear_price([item], content), [remove(f"/build/gear/{index}")]
        return Cuttable(item["name"], 1, lambda steps: steps * price, lambda _: patch)

    return in_safe_order(cut_patch(excess, [cuttable(*each) for each in enumerate(items)]))
