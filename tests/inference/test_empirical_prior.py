"""`empirical_prior` against brute-force integration and known populations."""

import numpy as np
import pandas as pd
import pytest
from scipy import special, stats

import lectures_lib as ll
from benchmarks.calibration import coverage

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

LEVELS = np.array([0.025, 0.25, 0.5, 0.75, 0.975])


def simulate(effects, seed=0):
    rng = np.random.default_rng(seed)
    ses = rng.uniform(0.5, 1.5, len(effects))
    return rng.normal(effects, ses), ses


def schools():
    table = ll.data.eight_schools()
    return table["estimate"].to_numpy(), table["se"].to_numpy()


def brute_force_cdf(y, ses, weights, new_se, x, draws=300_000):
    """The documented model by importance sampling: no grid, ladder, merged rows or fitted line."""
    rng = np.random.default_rng(0)
    end = 1.5 / weights.sum()
    low, middle, high = np.quantile(
        ses, [end, 0.5, 1 - end], weights=weights, method="inverted_cdf"
    )
    spread = np.median(np.hypot(y - np.median(y), ses))
    level = stats.t(2, np.median(y), spread)
    mu, tau = level.rvs(draws, rng), spread * np.exp(rng.uniform(-5, 3, draws))
    beta = rng.normal(0, spread, draws) * (rng.random(draws) < 0.25)
    powers = np.linspace(-1, 1.5, 11)
    gamma = rng.choice(powers, draws, p=special.softmax(-(powers**2))) * (rng.random(draws) < 0.25)
    nus, which = np.array([1, 1.5, 2, 3, 5, 10, 30]), rng.integers(7, size=draws)
    # Student's t is a normal divided by the root of a chi-squared: take 24 of its quantiles.
    widths = np.sqrt(nus / stats.chi2.ppf((np.arange(24)[:, None] + 0.5) / 24, nus))[:, which]

    def population(se):
        s = np.clip(se, low, high) / middle
        return mu + beta * (s - 1), tau * s**gamma

    posterior = tau * (weights @ (1 / np.hypot(ses[:, None], tau))) / level.pdf(mu)
    for estimate, se, weight in zip(y, ses, weights, strict=True):
        centre, scale = population(se)
        variance = (scale * widths) ** 2 + se**2
        normal = np.exp(-((estimate - centre) ** 2) / (2 * variance)) / np.sqrt(variance)
        posterior *= normal.mean(axis=0) ** weight
    centre, scale = population(new_se)
    return special.stdtr(nus[which], (x[:, None] - centre) / scale) @ posterior / posterior.sum()


@pytest.mark.parametrize(
    ("first", "weights", "se"),
    [(28.39, [1] * 8, 10), (90, [1] * 8, 16), (60, [0.5, 1, 1, 0.2, 1, 0.7, 1, 0.1], 12)],
)
@pytest.mark.slow
def test_matches_brute_force_integration(first, weights, se):
    y, ses = schools()
    y = np.append(first, y[1:])
    quantiles = ll.empirical_prior(y, ses, weights, se=se).ppf(LEVELS)
    expected = brute_force_cdf(y, ses, np.array(weights, float), se, quantiles)
    np.testing.assert_allclose(expected, LEVELS, atol=0.02)
    np.testing.assert_allclose(expected[[0, -1]], LEVELS[[0, -1]], atol=0.003)


@pytest.mark.parametrize("shape", ["normal", "t(3)"])
@pytest.mark.parametrize("sd", [1, 3])
@pytest.mark.parametrize(("length", "histories"), [(5, 150), (10, 150), (60, 60), (1000, 8)])
@pytest.mark.slow
def test_calibration(shape, sd, length, histories):
    mean, error = coverage(shape, sd, length, histories)
    assert mean >= 0.93 - 2 * error
    assert length < 60 or mean <= 0.97 + 2 * error


@pytest.mark.parametrize(
    "population", [stats.norm(5, 0.7), stats.t(3, 5, 0.7)], ids=["normal", "t"]
)
def test_a_long_history_gives_the_population_without_the_noise(population):
    prior = ll.empirical_prior(*simulate(population.rvs(50_000, random_state=1)))
    np.testing.assert_allclose(prior.cdf(population.ppf(LEVELS)), LEVELS, atol=0.007)


def test_the_history_chooses_how_far_a_surprise_is_believed():
    light = ll.empirical_prior(*simulate(stats.norm.rvs(size=20_000, random_state=1)))
    heavy = ll.empirical_prior(*simulate(stats.t.rvs(3, 0, 3**-0.5, 20_000, random_state=1)))
    # Under exactly normal effects the posterior mean is 4; under t(3), it is 7.46.
    assert light.update(8, 1).mean() < 6
    assert heavy.update(8, 1).mean() == pytest.approx(7.46, abs=0.1)


@pytest.mark.parametrize("estimates", [[0.010, 0.012, 0.011], [0.01, 0.01, 0.01]])
def test_less_spread_than_noise_still_lets_a_new_experiment_speak(estimates):
    prior = ll.empirical_prior(estimates, [0.01, 0.02, 0.03])
    assert prior.mean() == pytest.approx(np.mean(estimates), abs=0.001)
    assert prior.update(estimate=0.05, se=0.005).mean() > 0.045
    assert len(prior.hdi(0.95)) == 1


@pytest.mark.parametrize(("estimate", "se"), [(1e6, 1), (1e6, 1e6)], ids=["wild", "useless"])
def test_one_strange_row_does_not_swamp_the_rest(estimate, se):
    y, ses = simulate(stats.norm.rvs(0, 2, 200, random_state=1))
    prior = ll.empirical_prior(np.append(y, estimate), np.append(ses, se))
    assert prior.interval(0.5) == pytest.approx(ll.empirical_prior(y, ses).interval(0.5), rel=0.3)


def test_a_few_precise_experiments_are_heard_among_many_noisy_ones():
    ses = np.repeat([1, 1e-4], [1000, 50])
    y = np.random.default_rng(0).normal(0, np.hypot(1e-3, ses))
    assert ll.empirical_prior(y, ses, se=1e-4).isf(0.16) == pytest.approx(y[1000:].std(), rel=0.2)


@pytest.mark.parametrize("length", [3, 10, 2000])
@pytest.mark.parametrize(("unit", "shift"), [(1e-100, 0), (1e100, 0), (-1, 0), (0.01, 1e4)])
def test_units_sign_and_origin_do_not_matter(length, unit, shift):
    y, ses = simulate(stats.expon.rvs(size=length, random_state=1))
    moved = ll.empirical_prior(unit * (y + shift), abs(unit) * ses)
    quantiles = np.sort(moved.ppf(LEVELS) / unit - shift)
    np.testing.assert_allclose(quantiles, ll.empirical_prior(y, ses).ppf(LEVELS), atol=1e-8)


def trending(ses, seed):
    """Effects of about one SE, as when each experiment is sized for the effect it expects."""
    rng = np.random.default_rng(seed)
    return rng.normal(rng.normal(ses, 0.002), ses), ses


@pytest.mark.parametrize("spacing", [np.linspace, np.geomspace])
def test_the_centre_follows_the_se(spacing):
    histories = (trending(spacing(0.002, 0.02, 100), seed) for seed in range(20))
    posteriors = [ll.empirical_prior(*h, se=0.018).update(0.018, 0.018) for h in histories]
    assert np.mean([posterior.mean() for posterior in posteriors]) == pytest.approx(0.018, rel=0.06)
    assert np.median([posterior.cdf(0.01) for posterior in posteriors]) < 0.03


@pytest.mark.parametrize("power", [-0.5, 0, 0.5, 1])
def test_the_spread_follows_the_se(power):
    rng, ses = np.random.default_rng(0), np.geomspace(0.2, 5, 4000)
    population = ll.fit_population(rng.normal(0, np.hypot(3 * ses**power, ses)), ses)
    for se in (0.3, 3):
        assert population.prior(se).isf(0.1587) == pytest.approx(3 * se**power, rel=0.12)
    assert (population.chance_of_trend > 0.99) if power else (population.chance_of_trend < 0.1)


def test_a_trend_stops_where_the_history_does():
    y, ses = trending(np.linspace(0.002, 0.02, 100), seed=0)
    population = ll.fit_population([*y, 0], [*ses, 1000])  # one useless row extends nothing
    assert population.prior(5) == population.prior(0.02)
    assert population.prior(1e-9) == population.prior(ses[1])
    assert population.prior(5).mean() == pytest.approx(0.02, rel=0.2)


def test_without_an_se_the_prior_is_that_of_a_random_past_experiment():
    y, ses = trending(np.linspace(0.002, 0.02, 5000), seed=0)
    prior = ll.empirical_prior(y, ses)
    assert prior.mean() == pytest.approx(ses.mean(), rel=0.05)
    assert prior.std() == pytest.approx(np.hypot(ses.std(), 0.002), rel=0.1)


def test_the_se_costs_little_when_it_says_nothing():
    errors = []
    for seed in range(40):
        y, ses = simulate(stats.norm.rvs(0, 1, 60, random_state=seed), seed + 100)
        population, level = ll.fit_population(y, ses), ll.random_effects(y, ses).mu
        errors.append([population.prior(0.5).mean(), population.prior(1.5).mean(), level])
    *ends, flat = np.mean(np.square(errors), axis=0)
    assert max(ends) - flat < 0.02  # of the effects' variance, which is 1


@pytest.mark.parametrize("nu", [1, 1.5])
def test_very_heavy_tails_are_covered(nu):
    prior = ll.empirical_prior(*simulate(stats.t.rvs(nu, size=3000, random_state=1)))
    assert np.diff(stats.t.cdf(prior.interval(0.99), nu)) == pytest.approx(0.99, abs=0.004)


def test_a_value_that_is_set_by_where_the_tails_end_is_refused():
    y, ses = simulate(stats.norm.rvs(5, 1, 30, random_state=1))
    prior = ll.empirical_prior(y / 10, ses / 10, se=0.1)  # effects are 0.5 ± 0.1
    cautious = lambda payoff: ll.Decision({"go": payoff, "stay": 0}, ll.exponential_utility(1))
    sure_gain = cautious(lambda theta: theta)
    for call in (sure_gain.best, sure_gain.table, sure_gain.evpi, lambda p: p.expect(np.exp)):
        with pytest.raises(ValueError, match="heavy tails.*update the prior"):
            call(prior)
    assert sure_gain.best(prior.update(0.5, 0.1)) == "go"
    assert cautious(lambda theta: max(theta, -1)).best(prior) == "go"
    assert prior.expect(lambda theta: theta**2) == pytest.approx(
        prior.mean() ** 2 + prior.std() ** 2
    )


def test_sorting_a_table_but_not_its_weights_changes_nothing():
    table = ll.data.sat_coaching()
    weights, shuffled = (table["design"] == "randomised") * 1.0, table.sort_values("estimate")
    prior = ll.empirical_prior(shuffled["estimate"], table["se"], weights)
    expected = ll.empirical_prior(table["estimate"], table["se"], weights)
    np.testing.assert_allclose(prior.ppf(LEVELS), expected.ppf(LEVELS))
    with pytest.raises(ValueError, match="estimates and weights must have the same row labels"):
        ll.empirical_prior(table["estimate"], table["se"], weights.rename(lambda row: row + 1))


def test_a_weight_of_zero_drops_the_row():
    y, ses = schools()
    weighted = ll.empirical_prior([*y, 1e9], [*ses, 1e-9], weights=[1] * 8 + [0])
    np.testing.assert_array_equal(weighted.ppf(LEVELS), ll.empirical_prior(y, ses).ppf(LEVELS))


def test_two_half_weights_make_one_experiment():
    y, ses = schools()
    halves = ll.empirical_prior(np.tile(y, 2), np.tile(ses, 2), weights=[0.5] * 16)
    np.testing.assert_allclose(halves.ppf(LEVELS), ll.empirical_prior(y, ses).ppf(LEVELS), 1e-3)


def test_takes_columns_of_a_filtered_table():
    table = ll.data.sat_coaching().query("not in_eight_schools")
    columns = table["estimate"], table["se"], table["design"] == "randomised"
    from_lists = ll.empirical_prior(*(column.tolist() for column in columns))
    assert ll.empirical_prior(*columns).interval(0.9) == from_lists.interval(0.9)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([1, 2], [1, 1]), "too short.*at least 3 experiments, not 2"),
        (([1, 2, 3], [1, 1]), "estimates has 3, ses has 2"),
        (([1, 2, 3], [0, 0.02, 0.03]), r"ses\[0\] must be a positive"),
        (([1, 2, 3], [1, -1, 1]), r"ses\[1\].*-1"),
        (([1, 2, 3], pd.Series([1, 1, pd.NA], dtype="Float64")), r"ses\[2\].*nan"),
        (([1, np.nan, 3], [1, 1, 1]), r"estimates\[1\].*nan"),
        (([1, 2, 3], [1, 1, 1], [1, 1]), "estimates has 3, weights has 2"),
        (([1, 2, 3], [1, 1, 1], [1, 1.5, 1]), r"weights\[1\] must be from 0 to 1, not 1.5"),
        (([1, 2, 3], [1, 1, 1], [1, 0, 0.5]), "too short.*more than 2, not 1.5"),
    ],
)
def test_bad_input_names_the_cause_and_the_row(arguments, message):
    with pytest.raises(ValueError, match=message):
        ll.empirical_prior(*arguments)
