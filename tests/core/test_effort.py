import pytest

from starmuster.core import effort


def test_work_stops_at_the_step_that_passes_the_limit():
    done = []
    with pytest.raises(effort.TooManySteps), effort.limited_to(30):
        for round_ in range(10):
            effort.spend(10)
            done.append(round_)
    assert done == [0, 1, 2]


def test_a_limit_ends_with_its_block():
    with effort.limited_to(5):
        with effort.limited_to(1000):
            effort.spend(500)
        with pytest.raises(effort.TooManySteps):
            effort.spend(6)
    effort.spend(10**9)
