"""`fit_beta_prior` against SciPy's beta-binomial, simulation and next season's batting."""

import numpy as np
import pytest
from scipy import optimize, stats

import lectures_lib as ll
from benchmarks.calibration import beta_coverage

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.mark.parametrize(("a", "b", "most"), [(0.4, 0.6, 30), (8, 24, 200), (2, 20_000, 100_000)])
def test_a_long_history_agrees_with_maximum_likelihood(a, b, most):
    rng = np.random.default_rng(0)
    trials = rng.integers(1, most, 2000)
    successes = rng.binomial(trials, rng.beta(a, b, 2000))
    loss = lambda logs: -stats.betabinom.logpmf(successes, trials, *np.exp(logs)).sum()
    expected = np.exp(optimize.minimize(loss, np.log([a, b]), method="Nelder-Mead").x)
    prior = ll.fit_beta_prior(successes, trials)
    assert [prior.a, prior.b] == pytest.approx(expected, rel=0.01)


@pytest.mark.parametrize(
    ("a", "b", "groups"), [(2, 8, 10), (30, 970, 10), (0.5, 20, 3), (0.5, 20, 5), (0.5, 20, 30)]
)
@pytest.mark.slow
def test_the_interval_covers_the_next_rate(a, b, groups):
    assert 0.92 < beta_coverage(a, b, 1000, groups, histories=1200 // groups) < 0.98


@pytest.mark.parametrize("groups", [2, 5, 100])
@pytest.mark.parametrize("trials", [10, 1000, 10**6])
def test_no_successes_at_all_give_a_rate_below_one_in_the_total(groups, trials):
    prior = ll.fit_beta_prior([0] * groups, [trials] * groups)
    assert 0.1 < prior.mean() * groups * trials < 1
    mirror = ll.fit_beta_prior([trials] * groups, [trials] * groups)
    assert [mirror.b, mirror.a] == pytest.approx([prior.a, prior.b], rel=0.05)


@pytest.mark.parametrize("trials", [100, 10**4, 10**8])
def test_equal_rates_give_a_prior_worth_no_more_than_the_pooled_data(trials):
    prior = ll.fit_beta_prior([trials // 10] * 5, [trials] * 5)
    assert prior.mean() == pytest.approx(0.1, rel=0.01)
    assert trials / 2 < prior.a + prior.b < 5 * trials


def test_pandas_rows_are_matched_by_label():
    batters = ll.data.batting().query("season == 2023")
    prior = ll.fit_beta_prior(batters["hits"], batters["at_bats"].sort_values())
    assert prior == ll.fit_beta_prior(batters["hits"].tolist(), batters["at_bats"].tolist())


def test_a_group_with_no_trials_is_ignored():
    assert repr(ll.fit_beta_prior([3, 0, 9], [20, 0, 30])) == repr(
        ll.fit_beta_prior([3, 9], [20, 30])
    )


def test_shrunken_averages_predict_next_season_better():
    seasons = ll.data.batting().set_index("player_id")
    now, later = seasons.query("season == 2023"), seasons.query("season == 2024 and at_bats >= 100")
    prior = ll.fit_beta_prior(now["hits"], now["at_bats"])
    error = lambda guess: ((guess - later["hits"] / later["at_bats"]) ** 2).mean()
    shrunk = (prior.a + now["hits"]) / (prior.a + prior.b + now["at_bats"])
    assert error(shrunk) < 0.7 * error(now["hits"] / now["at_bats"])


@pytest.mark.parametrize(
    ("successes", "trials", "message"),
    [
        ([1], [10], "too short.*at least 2 experiments, not 1"),
        ([0, 0], [0, 0], "too short.*not 0"),
        ([1, 2], [10], "successes has 2, trials has 1"),
        ([1, 12], [10, 10], r"successes\[1\] must be at most the trials in its row, not 12"),
        ([0.1, 0.2], [10, 10], r"successes\[0\] must be a whole number"),
        ([1, 2], [10, np.nan], r"trials\[1\].*nan"),
    ],
)
def test_bad_input_names_the_cause_and_the_row(successes, trials, message):
    with pytest.raises(ValueError, match=message):
        ll.fit_beta_prior(successes, trials)
