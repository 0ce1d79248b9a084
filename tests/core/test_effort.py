import pytest

from starmuster import Pack, rulebook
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


def test_work_goes_on_for_as_long_as_its_limit_is_renewed():
    grants, done = [15, 0], []
    with pytest.raises(effort.TooManySteps), effort.limited_to(5, lambda: grants.pop(0)):
        for round_ in range(10):
            effort.spend(10)
            done.append(round_)
    assert (done, grants) == ([0, 1], [])


@pytest.mark.parametrize(
    "work",
    [
        lambda: Pack.from_toml(b"a." * 2000 + b"a = 1"),
        lambda: rulebook("tyconian").validate({"build": {"play": [{}] * 1000}}),
    ],
)
def test_input_that_is_slow_to_read_is_counted(work):
    with pytest.raises(effort.TooManySteps), effort.limited_to(5000):
        work()
