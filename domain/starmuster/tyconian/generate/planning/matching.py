"""Shares wanted levels out among the chances that a life has to gain them."""

from collections.abc import Callable, Container
from dataclasses import dataclass, field

Claim = Callable[[list[str]], None]


@dataclass(slots=True)
class Chances:
    """Up to `count` levels, each in any of `allowed`. `claim` plans for those that are `taken`."""

    allowed: Container[str]
    count: int
    claim: Claim
    taken: list[str] = field(default_factory=list)


def share_out(levels: dict[str, int], chances: list[Chances]) -> bool:
    """Fills `taken`, using early chances first; False if no sharing covers every level."""
    if sum(levels.values()) > sum(each.count for each in chances):
        return False
    offers = {name: [each for each in chances if name in each.allowed] for name in levels}
    if any(sum(each.count for each in offers[name]) < levels[name] for name in levels):
        return False

    def place(name: str, tried: set[int]) -> bool:
        for each in offers[name]:
            if len(each.taken) < each.count:
                each.taken.append(name)
                return True
        # All its chances are taken: move another level to a chance that is free.
        for each in offers[name]:
            if id(each) not in tried:
                tried.add(id(each))
                for other in dict.fromkeys(each.taken):
                    if other != name and place(other, tried):
                        each.taken[each.taken.index(other)] = name
                        return True
        return False

    return all(place(name, set()) for name, count in levels.items() for _ in range(count))
