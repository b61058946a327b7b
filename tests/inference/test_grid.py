import numpy as np
import pandas as pd
import pytest
from scipy import stats

from lectures_lib import Grid


def test_a_triangle_matches_scipy():
    belief, triangle = Grid([2, 2.5, 3, 6], [0, 3.5, 7, 0]), stats.triang(0.25, loc=2, scale=4)
    x, q = np.linspace(1, 7, 61), np.linspace(0, 1, 41)
    for name, at in [("pdf", x), ("cdf", x), ("sf", x), ("ppf", q), ("isf", q)]:
        assert getattr(belief, name)(at) == pytest.approx(getattr(triangle, name)(at), abs=1e-13)
    assert (belief.mean(), belief.std()) == pytest.approx((triangle.mean(), triangle.std()), 1e-13)
    assert belief.mode() == 3
    shrink = 0.1**0.5
    assert belief.hdi(0.9) == [pytest.approx((2 + shrink, 6 - 3 * shrink), 1e-6)]


def test_the_coin_on_a_grid():
    q = np.linspace(0, 1, 10_001)
    coin = Grid(q, np.ones_like(q)).update(lambda q: 3 * np.log(q) + 2 * np.log(1 - q))
    assert (coin.mean(), coin.mode(), coin.sf(0.5)) == pytest.approx((4 / 7, 0.6, 21 / 32), 1e-7)
    assert coin.interval() == pytest.approx((0.22277810, 0.88188275), abs=1e-7)
    assert coin.hdi() == [pytest.approx((0.23870612, 0.89516889), abs=1e-7)]


def test_update_takes_an_array_that_is_huge_or_rules_points_out():
    points = np.linspace(0, 1, 101)
    posterior = Grid(points, np.ones(101)).update(np.where(points < 0.495, -np.inf, -1e6))
    assert posterior.pdf([0.2, 0.7]) == pytest.approx([0, 1 / 0.505])
    assert posterior.support() == (0.49, 1)


@pytest.mark.parametrize(("k", "n"), [(24, 100_000), (0, 5_000), (30_000, 100_000)])
def test_a_posterior_that_the_points_cannot_follow_is_refused(k, n):
    exact, log_likelihood = stats.beta(k + 1, n - k + 1), lambda q: stats.binom.logpmf(k, n, q)
    flat = lambda low, high: Grid(np.linspace(low, high, 1001), np.ones(1001))
    with pytest.raises(ValueError, match="too coarse.*more points"):
        flat(0, 1).update(log_likelihood)
    posterior = flat(*exact.interval(1 - 1e-9)).update(log_likelihood)
    assert (posterior.mean(), posterior.std()) == pytest.approx((exact.mean(), exact.std()), 1e-3)


def test_eleven_points_serve_for_five_tosses():
    flat = Grid(np.linspace(0, 1, 11), np.ones(11))
    posterior, exact = flat.update(lambda q: stats.binom.logpmf(3, 5, q)), stats.beta(4, 3)
    assert (posterior.mean(), posterior.std()) == pytest.approx((exact.mean(), exact.std()), 0.03)


def test_many_small_updates_cannot_slip_past_the_spacing():
    belief = Grid(np.linspace(-5, 5, 101), np.ones(101))
    with pytest.raises(ValueError, match="too coarse"):
        for _ in range(60):  # the SD falls to 1/√60, which is little over one spacing
            belief = belief.update(lambda t: -(t**2) / 2)


def test_labelled_columns_are_matched_by_label():
    points = pd.Series(np.linspace(0, 1, 101))
    prior = Grid(points, (1 + points)[::-1])
    assert prior.mean() == pytest.approx(5 / 9)
    assert prior.update(0 * points).update(-np.log1p(points)[::-1]).mean() == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("points", "density", "mass", "pieces"),
    [
        ([0, 1, 2, 3, 4], [0, 1, 0, 1, 0], 0.75, [(0.5, 1.5), (2.5, 3.5)]),
        ([0, 1, 2], [1, 0, 1], 0.75, [(0, 0.5), (1.5, 2)]),
        ([0, 0.3, 1], [1, 1, 1], 0.9, [(0.05, 0.95)]),
        ([0, 1, 3, 4], [0, 1, 1, 0], 0.5, [(1.25, 2.75)]),
        ([0, 1, 2, 3, 4], [1, 1, 2, 1, 1], 0.8, [(0.5, 3.5)]),
    ],
    ids=["two humps", "a valley", "flat", "a flat top", "a flat floor"],
)
def test_hdi(points, density, mass, pieces):
    np.testing.assert_allclose(Grid(points, density).hdi(mass), pieces, atol=1e-6)


def test_a_flat_top_has_no_single_mode():
    with pytest.raises(ValueError, match="as high at 1 as at 3"):
        Grid([0, 1, 3, 4], [0, 1, 1, 0]).mode()


def test_expect_copes_with_a_pole_at_an_end():
    flat = Grid([0, 1], [1, 1])
    assert flat.expect(np.log) == pytest.approx(-1, 1e-5)
    assert flat.expect(lambda t: np.log(1 - t)) == pytest.approx(-1, 1e-5)
    assert flat.expect(lambda t: t**-0.5) == pytest.approx(2, 1e-5)
    with pytest.raises(ValueError, match="does not settle|no pole"):
        flat.expect(lambda t: 1 / t)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Grid([0, 1, 1], [1, 1, 1]), r"points\[2\] must be above the one before, not 1"),
        (lambda: Grid([0], [1]), "points must hold at least 2"),
        (lambda: Grid([0, 1], [np.inf, 1]), r"density\[0\] must be a finite number, not inf"),
        (lambda: Grid([0, 1], [1, 1, 1]), "points has 2, density has 3"),
        (lambda: Grid([0, 1], [1, 1]).update([0, np.nan]), r"log_likelihood\[1\] .* not nan"),
        (lambda: Grid([0, 1], [1, 1]).update([0, 0, 0]), "log_likelihood has 3"),
        (lambda: Grid([0, 1], [1, 0]).update([-np.inf, 0]), "that the prior allows"),
    ],
)
def test_impossible_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
