import itertools

import exact_beta
import numpy as np
import pytest
from scipy import stats

from lectures_lib import Beta, Draws, Grid, Normal, NormalMixture, prob_greater

BELIEFS = [
    Beta(0.5, 0.8),
    Normal(0.4, 0.3),
    NormalMixture([1, 2], [0.1, 0.6], [0.01, 0.5]),
    Grid([-0.5, 0.2, 1.5], [0, 2, 1]),
    Draws([0.05, 0.3, 0.3, 0.9]),
]


def test_comparing_rates():
    assert prob_greater(Beta(57, 1245), Beta(42, 1278)) == pytest.approx(0.946891707197, abs=1e-9)
    assert prob_greater(Beta(1, 201), Beta(1, 21)) == pytest.approx(21 / 222, abs=1e-9)


@pytest.mark.parametrize("a", [1, 4, 150])
def test_two_betas_match_the_exact_sum(a):
    for b, c, d in itertools.product([0.01, 0.5, 7, 300.5, 1e9], repeat=3):
        exact = float(exact_beta.prob_greater(a, b, c, d))
        assert prob_greater(Beta(a, b), Beta(c, d)) == pytest.approx(exact, rel=1e-5, abs=1e-12)
        assert prob_greater(Beta(c, d), Beta(a, b)) == pytest.approx(1 - exact, abs=5e-6)


@pytest.mark.parametrize("shapes", [(1e-6, 1e-6), (0.01, 0.02), (0.5, 1e9), (1e9, 1e9), (1e9, 3)])
def test_identical_betas_are_evens(shapes):
    assert prob_greater(Beta(*shapes), Beta(*shapes)) == pytest.approx(0.5, abs=5e-6)


@pytest.mark.parametrize(("x", "y"), list(itertools.product(BELIEFS, repeat=2)), ids=repr)
def test_every_pair_matches_a_simulation(x, y):
    wins = x.rvs(100_000, rng=1) > y.rvs(100_000, rng=2)
    assert prob_greater(x, y) == pytest.approx(wins.mean(), abs=0.007)


@pytest.mark.parametrize("scale", [1e-9, 0.3, 1e9])
def test_a_mixture_against_a_normal_of_any_width(scale):
    mixture, normal = BELIEFS[2], Normal(0.12, scale)
    exact = mixture.weights @ stats.norm.sf(0.12, mixture.locs, np.hypot(mixture.scales, scale))
    assert prob_greater(mixture, normal) == pytest.approx(exact, abs=5e-6)
    assert prob_greater(normal, mixture) == pytest.approx(1 - exact, abs=5e-6)


@pytest.mark.parametrize("shapes", [(0.01, 0.02), (0.5, 0.5), (42, 1278), (1e9, 2e9)])
def test_a_rate_beats_a_uniform_as_often_as_its_mean(shapes):
    rate, uniform = Beta(*shapes), Grid([0, 1], [1, 1])
    assert prob_greater(rate, uniform) == pytest.approx(shapes[0] / sum(shapes), abs=5e-6)
    assert prob_greater(uniform, rate) == pytest.approx(shapes[1] / sum(shapes), abs=5e-6)


def test_a_number_is_not_a_belief():
    with pytest.raises(ValueError, match="y must be a belief.* not 0.5"):
        prob_greater(Beta(4, 3), 0.5)
