"""The matching against brute force."""

import itertools
import random

from starmuster.tyconian.evaluate.needs import Need
from starmuster.tyconian.solve.allocation import Allocation
from starmuster.tyconian.solve.matching import Matching
from starmuster.tyconian.solve.offers import Channel, Offer


def test_the_matching_finds_as_much_as_halls_theorem_allows():
    rng = random.Random(2)
    for _ in range(500):
        sizes = [rng.randint(0, 5) for _ in range(4)]
        needs = [(rng.randint(1, 5), rng.sample(range(4), rng.randint(0, 3))) for _ in range(5)]
        groups = (group for size in range(6) for group in itertools.combinations(needs, size))
        worst = max(
            sum(n for n, _ in group) - sum(sizes[s] for s in {s for _, own in group for s in own})
            for group in groups
        )
        matching = Matching(sizes)
        assert sum(matching.meet(*need) for need in needs) == worst


def test_compulsory_offers_are_used_as_fully_as_they_can_be():
    offers = [
        Offer(Channel.BACKGROUND, frozenset(["ATV", "Bow"]), 1),
        Offer(Channel.AUTOMATIC, frozenset(["ATV"]), 1),
        Offer(Channel.TERM, frozenset(["ATV", "Bow"]), 2),
    ]
    needs = [Need("skill", ("ATV",), 1), Need("skill", ("Bow",), 2)]
    allocation = Allocation(needs, offers, compulsory=2)
    assert [allocation.spent_on(index) for index in range(3)] == [["Bow"], ["ATV"], ["Bow"]]
