import hashlib
from collections import Counter
from fractions import Fraction

import icepool
import pytest

from starmuster.core.arithmetic import divide_nearest, divide_up, exact, tidy
from starmuster.core.dice import Dice
from starmuster.core.stream import MAX_SEED_LENGTH, Faces, Stream, by_byte, nth_seed

DRAWS = 20_000


def fits(counts, ways):
    """Pearson's test, failing a fair sample about once in 100,000."""
    size, outcomes = sum(counts.values()), sum(ways.values())
    expected = {value: size * n / outcomes for value, n in ways.items()}
    statistic = sum((counts[value] - e) ** 2 / e for value, e in expected.items())
    freedom = len(ways) - 1
    return counts.keys() <= ways.keys() and statistic < freedom + 4.3 * (2 * freedom) ** 0.5 + 12


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("2d6", 2 @ icepool.d6),
        ("2D5 + 3", 2 @ icepool.d(5) + 3),
        ("d6-2", icepool.d6 - 2),
        ("9d5", 9 @ icepool.d(5)),
    ],
)
def test_a_distribution_is_the_one_icepool_gives(text, oracle):
    assert Dice.parse(text).ways == dict(oracle.items())


@pytest.mark.parametrize("text", ["2d6", "1d5+8", "2d4+6", "1d100"])
def test_rolls_fit_their_distribution(text):
    dice, stream = Dice.parse(text), Stream(text)
    assert fits(Counter(dice.roll(stream) for _ in range(DRAWS)), dice.ways)


def test_the_fit_check_catches_a_die_read_from_a_byte_without_rejection():
    stream = Stream("biased")
    counts = Counter(stream.byte() % 100 + 1 for _ in range(DRAWS))
    assert not fits(counts, Dice.parse("1d100").ways)


def test_a_roller_fits_its_faces():
    faces = [a + b for a in range(1, 7) for b in range(1, 7)]
    rolls = Stream("roller").roller(Faces(faces))
    assert fits(Counter(next(rolls) for _ in range(DRAWS)), Counter(faces))


@pytest.mark.parametrize(("size", "each"), [(1, 256), (6, 42), (36, 7), (129, 1), (256, 1)])
def test_a_table_by_byte_gives_every_option_as_many_bytes_as_any_other(size, each):
    picks = Counter(pick for pick in by_byte(range(size)) if pick is not None)
    assert picks == dict.fromkeys(range(size), each)


def test_one_byte_picks_nothing_from_more_than_256_options():
    assert by_byte(range(257)) == (None,) * 256


def test_a_roll_known_to_pass_keeps_the_odds_among_passes():
    stream = Stream("passes")
    counts = Counter(Dice.parse("2d6").roll_between(stream, 10, 99) for _ in range(DRAWS))
    assert fits(counts, {10: 3, 11: 2, 12: 1})


def test_a_bound_of_any_size_is_drawn_evenly():
    stream, third = Stream("large"), 10**30
    assert fits(Counter(stream.below(3 * third) // third for _ in range(3000)), {0: 1, 1: 1, 2: 1})


def test_eight_or_more_on_two_dice_is_five_twelfths():
    assert Dice.parse("2d6").chance_of_at_least(8) == Fraction(5, 12)


@pytest.mark.parametrize("text", ["1d0", "0d6", "41d6", "999999999d6", "1d101"])
def test_dice_past_the_limit_are_refused_with_it(text):
    with pytest.raises(ValueError, match="1 to 40 dice of 1 to 100 sides"):
        Dice.parse(text)


def test_a_stream_is_blake2b_of_the_purpose_and_the_seed():
    stream = Stream("k3x9", "names")
    blocks = [hashlib.blake2b(key).digest() for key in (b"names:k3x9", b"names:k3x9\xff")]
    assert bytes(stream.byte() for _ in range(128)) == b"".join(blocks)


def test_line_seeds_of_the_longest_seed_are_usable_and_distinct():
    seeds = {nth_seed("x" * MAX_SEED_LENGTH, index) for index in range(100)}
    assert len(seeds) == 100
    assert max(map(len, seeds)) <= MAX_SEED_LENGTH


def test_rounding_is_named_and_a_half_goes_up():
    assert [divide_nearest(n, 2) for n in (1, 3, 5)] == [1, 2, 3]
    assert [divide_up(n, 10) for n in (45, 50, 51)] == [5, 5, 6]
    assert exact(Fraction(13, 18)) == {"exact": "13/18", "value": 0.722}
    assert [repr(tidy(points)) for points in (3.0, 2.5)] == ["3", "2.5"]
