"""Flip points against algebra and exhaustive scans."""

import numpy as np
import pytest

import lectures_lib as ll

ROLLOUT = ll.Decision({"roll out": lambda ate: 400_000 * ate - 5_000, "keep": 0})
DATA = {"estimate": 0.02, "se": 0.015}


@pytest.mark.parametrize("sd", [1e-4, 0.015, 0.05, 100])
def test_the_rollout_flips_at_a_prior_sd(sd):
    flip = ll.flip_spread(ROLLOUT, ll.Normal(0, sd), **DATA)
    assert flip.value * sd == pytest.approx(0.01936492, rel=1e-6)
    assert flip.action == ("roll out" if sd < 0.019 else "keep")


@pytest.mark.parametrize("sd", [1e-9, 1e-4, 0.015, 0.05, 1000])
def test_shift(sd):
    expected = 0.0125 - 0.0075 * (sd / 0.015) ** 2
    assert ll.flip_shift(ROLLOUT, ll.Normal(0, sd), **DATA).value == pytest.approx(expected)


def test_never():
    flip = ll.flip_spread(ROLLOUT, ll.Normal(0.015, 0.01), **DATA)
    assert (flip.value, flip.action) == (None, None)
    assert "never" in repr(flip)
    dominant = ll.Decision({"more": lambda t: t + 1, "less": lambda t: t})
    assert ll.flip_shift(dominant, ll.Normal(0, 1)).value is None


def test_the_nearer_of_two_flips():
    decision = ll.Decision({"mid": 0, "up": lambda t: t - 1.01, "down": lambda t: -t - 1})
    flip = ll.flip_shift(decision, ll.Normal(0, 1))
    assert (flip.value, flip.action) == (pytest.approx(-1), "down")


def test_an_action_that_differs_only_by_rounding_is_no_rival():
    actions = {"go": lambda t: 0.3 * t - 0.21, "same": lambda t: 3 * (0.1 * t - 0.07), "stay": 0}
    assert ll.flip_shift(ll.Decision(actions), ll.Normal(2, 1)).value == pytest.approx(-1.3, 1e-5)


def test_a_flip_that_lasts_only_briefly():
    decision = ll.Decision({"aim": lambda t: 1.0001 - (t - 3) ** 2, "stay": 0})
    assert ll.flip_shift(decision, ll.Normal(0, 1)).value == pytest.approx(2.99)


def test_a_heavy_tailed_prior_against_a_scan():
    weights, locs, scales = [0.9, 0.1], np.array([0, 0.001]), [0.004, 0.04]
    best = lambda s: ROLLOUT.best(ll.NormalMixture(weights, locs + s, scales).update(**DATA))
    shift = ll.flip_shift(ROLLOUT, ll.NormalMixture(weights, locs, scales), **DATA).value
    assert {best(s) for s in shift * np.linspace(-0.9999, 0.9999, 101)} == {"keep"}
    assert best(shift * 1.0001) == "roll out"


@pytest.mark.parametrize("prior", [ll.Beta(2, 8), ll.Grid([0, 0.4], [1, 1]), ll.Draws([0.1, 0.3])])
def test_other_priors(prior):
    decision = ll.Decision({"go": lambda t: t - 0.97, "stay": 0})
    assert ll.flip_shift(decision, prior).value == pytest.approx(0.77)
    assert ll.flip_spread(decision, prior).value is None


def test_a_beta_prior_with_counts():
    # The posterior mean (0.2 n + 5) / (n + 10) is 0.3 at n = 20, and the SD goes as 1/√(n + 1).
    decision = ll.Decision({"go": lambda t: t - 0.3, "stay": 0})
    flip = ll.flip_spread(decision, ll.Beta(2, 8), successes=5, trials=10)
    assert flip.value == pytest.approx((11 / 21) ** 0.5)


@pytest.mark.parametrize(
    ("a", "action", "cost", "winner"),
    [(0, None, 3000, "keep"), (1 / 3000, None, -3000, "roll out"), (0, "keep", -3000, "keep")],
)
def test_cost(a, action, cost, winner):
    decision = ROLLOUT.with_utility(ll.exponential_utility(a))
    flip = ll.flip_cost(decision, ll.Normal(0.02, 0.015), action)
    assert (flip.value, flip.action) == (pytest.approx(cost), winner)


def test_cost_under_log_utility():
    # (200 - c)(80 - c) = 100²
    decision = ll.Decision({"bet": lambda t: t, "pass": 0}, ll.log_utility(wealth=100))
    assert ll.flip_cost(decision, ll.Draws([100, -20])).value == pytest.approx(140 - 13_600**0.5)
