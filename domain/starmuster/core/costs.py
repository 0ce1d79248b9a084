"""Where a character's points went. A pool's total is derived from its lines."""

from typing import Annotated, NotRequired

from starmuster.core.arithmetic import Points, tidy
from starmuster.core.shapes import Shape, about


class Line(Shape):
    """One thing paid for."""

    pointer: str
    label: str
    trait: Annotated[str, about("The label without its level.")]
    pool: str
    cost: Points
    level: NotRequired[int]
    next_cost: NotRequired[Annotated[Points, about("What one more level would add.")]]
    max_level: NotRequired[Annotated[int, about("The highest level that needs no approval.")]]


class Pool(Shape):
    """`base` is the pool's own points; `budget` counts transfers; `spent` sums its lines."""

    base: Points
    budget: Points
    spent: Points
    remaining: Points


class Transfer(Shape):
    """Points moved from one pool's budget to another's."""

    source: str
    target: str
    amount: Points


# pool, cost, pointer, trait, level, next cost, highest level. Most evaluations never show their
# lines, so a charge stays a tuple until a quote asks.
Charge = tuple[str, Points, str, str, int | None, Points | None, int | None]


class CostBreakdown:
    __slots__ = ("bases", "charges", "transfers")

    def __init__(self, bases: dict[str, Points]) -> None:
        self.bases = bases
        self.charges: list[Charge] = []
        self.transfers: list[Transfer] = []

    def charge(
        self,
        pool: str,
        cost: Points,
        pointer: str,
        trait: str,
        level: int | None = None,
        next_cost: Points | None = None,
        max_level: int | None = None,
    ) -> None:
        self.charges.append((pool, cost, pointer, trait, level, next_cost, max_level))

    def transfer(self, source: str, target: str, amount: Points) -> None:
        if amount:
            self.transfers.append({"source": source, "target": target, "amount": tidy(amount)})

    def spent(self) -> dict[str, Points]:
        totals: dict[str, Points] = dict.fromkeys(self.bases, 0)
        for charge in self.charges:
            totals[charge[0]] += charge[1]
        return totals

    def pools(self) -> dict[str, Pool]:
        budgets = dict(self.bases)
        for moved in self.transfers:
            budgets[moved["source"]] -= moved["amount"]
            budgets[moved["target"]] += moved["amount"]
        return {
            name: {
                "base": tidy(self.bases[name]),
                "budget": tidy(budgets[name]),
                "spent": tidy(spent),
                "remaining": tidy(budgets[name] - spent),
            }
            for name, spent in self.spent().items()
        }

    def lines(self) -> list[Line]:
        """Most costs are integers already, and a quote has dozens, so those skip `tidy`."""
        lines = []
        for pool, cost, pointer, trait, level, next_cost, max_level in self.charges:
            line: Line = {
                "pointer": pointer,
                "label": trait if level is None else f"{trait} {level}",
                "trait": trait,
                "pool": pool,
                "cost": cost if type(cost) is int else tidy(cost),
            }
            if level is not None:
                line["level"] = level
            if next_cost is not None:
                line["next_cost"] = next_cost if type(next_cost) is int else tidy(next_cost)
            if max_level is not None:
                line["max_level"] = max_level
            lines.append(line)
        return lines
