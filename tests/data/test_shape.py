import numpy as np
import pytest

from normnorm.data.shape import remarks


@pytest.fixture
def rng():
    return np.random.default_rng(1)


@pytest.mark.parametrize(("n", "samples"), [(2, 50), (5, 300), (20, 300), (200, 300), (5000, 50), (10**6, 1)])
@pytest.mark.parametrize("digits", [0, 6])
def test_normal_data_rarely_draw_a_remark(rng, n, samples, digits):
    alarms = sum(bool(remarks(rng.normal(170, 30, n).round(digits))) for _ in range(samples))
    assert alarms <= 0.02 * samples


def test_coarse_rounding_is_not_taken_for_humps(rng):
    assert remarks(rng.normal(0, 1.2, 10_000).round()) == []


def test_outliers_are_named_even_when_one_dwarfs_the_other(rng):
    (remark,) = remarks([*rng.normal(27, 5, 64), -44, 1e40])
    assert "2 values lie far from the rest: 1e+40, -44." in remark


def test_a_slipped_decimal_point_is_found_in_a_small_class():
    assert "1685" in remarks([171.5, 1685, 180, 175.75, 162.5, 177.25])[0]


@pytest.mark.parametrize(("sign", "side"), [(1, "high"), (-1, "low")])
def test_skew_is_named_with_its_side(rng, sign, side):
    assert f"tail of {side}" in remarks(sign * rng.exponential(size=200))[-1]


@pytest.mark.parametrize("n", [100, 100_000])
def test_two_groups_show_as_two_humps(rng, n):
    assert "two peaks" in remarks(rng.normal(size=n) + 6 * (np.arange(n) % 2))[0]


def test_heavy_tails_are_not_a_bell_curve(rng):
    assert "do not look Normal" in remarks(rng.laplace(size=5000) * rng.exponential(size=5000))[-1]


def test_few_distinct_values_are_pointed_out():
    assert "only 2 distinct" in remarks([0, 1] * 10)[0]
    assert "the same" in remarks([3, 3, 3])[0]
