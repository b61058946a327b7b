"""A function means what it gives for one plain number, wherever the library calls it."""

import math

import numpy as np
import pytest
from scipy import stats

import lectures_lib as ll

BELIEF = ll.Normal(0.02, 0.015)


def grown(x):
    total = x
    total += 0.5 * x
    total += 0.5 * x
    return 2e5 * total - 8500


def discounted(x):
    return 4e5 * x + np.sum([1e4 * x / 1.05**t for t in range(1, 5)]) - 5000


def bonuses(x):
    return 1000 * ((x > 0) + (x > 0.01) + (x > 0.02)) - 1500


def arrays_only(x):
    x *= 4e5
    return x.clip(-1e99).astype(float) - 5000


PAYOFFS = pytest.mark.parametrize(
    ("payoff", "expected"),
    [
        (discounted, 3000 + 200 * (1 - 1.05**-4) / 0.05),
        (grown, -500),
        (bonuses, 1000 * stats.norm.sf([0, 0.01, 0.02], 0.02, 0.015).sum() - 1500),
        (lambda x: round(400_000 * x - 5000, 2), 3000),
        (lambda x: 1000 * ~(x > 0.02).astype(bool), 500),
        (lambda x: 1e6 * ((x > 0.07) + (x > 0.08)), 1e6 * stats.norm.sf([10 / 3, 4]).sum()),
        (lambda x: 1000 * np.mean([x, 3 * x]), 40),
        (arrays_only, 3000),
        (lambda x: np.array([4e5 * each - 5000 for each in x]), 3000),
    ],
)


@PAYOFFS
def test_payoffs_and_expected_values(payoff, expected):
    decision = ll.Decision({"go": payoff, "stay": 0})
    assert decision.expected_payoff(BELIEF)["go"] == pytest.approx(expected, rel=1e-5)
    assert BELIEF.expect(payoff) == pytest.approx(expected, rel=1e-5)


@PAYOFFS
def test_draws_of_one_unknown_or_several(payoff, expected):
    values = BELIEF.ppf((np.arange(50_000) + 0.5) / 50_000)
    draws, joint = ll.Draws(values), ll.JointDraws({"x": values})
    assert draws.expect(payoff) == pytest.approx(expected, rel=0.05)
    assert joint.expect(lambda s: payoff(s["x"])) == pytest.approx(draws.expect(payoff))
    assert draws == joint["x"] == ll.Draws(values)


def test_a_utility():
    def utility(x):
        total = x
        total += x
        total += x
        return total + (x > 0) + (x > 1)

    decision = ll.Decision({"go": lambda t: t}, utility)
    assert decision.expected_utility(ll.Draws([-1, 2]))["go"] == (-3 + 8) / 2
    assert ll.Lottery({-1: 0.5, 2: 0.5}).expected_utility(utility) == (-3 + 8) / 2


DATA = np.array([0.3, -0.1, 0.7])


def shifts_in_place(mu):
    mu -= DATA.mean()
    return -3 * mu**2 / 2


@pytest.mark.parametrize(
    "log_likelihood",
    [
        lambda mu: np.sum([-((y - mu) ** 2) / 2 for y in DATA]),
        lambda mu: stats.norm.logpdf(DATA, mu).sum(),
        lambda mu: -((DATA - mu[:, None]) ** 2).sum(axis=1) / 2,
        lambda mu: -((DATA[:, None] - mu) ** 2).sum(axis=0) / 2,
        lambda mu: -3 * math.pow(mu - 0.3, 2) / 2,
        shifts_in_place,
    ],
)
def test_a_log_likelihood(log_likelihood):
    points = np.linspace(-5, 5, 2001)
    posterior = ll.Grid(points, np.ones(2001)).update(log_likelihood)
    assert (posterior.mean(), posterior.std()) == pytest.approx((0.3, 3**-0.5), rel=1e-4)
    assert np.array_equal(posterior.points, points)


def test_a_sum_over_the_whole_grid_is_not_taken_for_a_constant():
    with pytest.raises(ValueError, match="failed with AttributeError"):
        ll.Grid(np.linspace(0, 1, 101), np.ones(101)).update(lambda mu: -(mu**2).sum())
