from functools import partial

import numpy as np
import pytest
import tqdm
from arviz_stats.base import array_stats
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats
from scipy.special import digamma, expit, polygamma

import lectures_lib as ll
from lectures_lib.inference.runs import Run


def metropolis(log_density, gradient, start, **options):
    return ll.metropolis(log_density, start, **options)


both = pytest.mark.parametrize("sample", [metropolis, ll.hmc])
STANDARD = (lambda x: -np.sum(x**2, axis=-1) / 2, lambda x: -x)


def normal(mean, sd, correlation):
    precision = np.linalg.inv(correlation + (1 - correlation) * np.eye(len(sd)))
    pull = lambda x: -((x - mean) / sd) @ precision
    return lambda x: np.sum(pull(x) * (x - mean) / sd, axis=-1) / 2, lambda x: pull(x) / sd


def assert_matches(run, mean, sd):
    assert run.converged, run
    assert np.all(np.abs(run.mean() - mean) < 4 * run.mcse)
    error = array_stats.mcse(run.draws / sd, chain_axis=0, draw_axis=1, method="sd")
    assert np.all(np.abs(run.std() / sd - 1) < 4 * error)


def finished(draws):
    return Run("Metropolis", draws, 0.3, 0, np.zeros(draws.shape[:2], dtype=bool))


@both
def test_the_survey_matches_its_beta_posterior(sample):
    log_density = lambda x: 41 * np.log(x[..., 0]) + 1277 * np.log1p(-x[..., 0])
    run = sample(log_density, lambda x: 41 / x - 1277 / (1 - x), 0.5, rng=1)
    exact = stats.beta(42, 1278)
    assert_matches(run, exact.mean(), exact.std())
    assert_allclose(run.marginal().interval(0.95), exact.interval(0.95), atol=4e-4)


@both
def test_a_normal_sample_matches_its_conjugate_posterior(sample):
    """Twelve values with mean 500 and variance 400, a flat prior on (μ, log σ), a poor start."""
    misfit = lambda x: 12 * ((x[..., 0] - 500) ** 2 + 400) * np.exp(-2 * x[..., 1])
    by_mean = lambda x: -12 * (x[..., 0] - 500) * np.exp(-2 * x[..., 1])
    run = sample(
        lambda x: -12 * x[..., 1] - misfit(x) / 2,
        lambda x: np.stack([by_mean(x), misfit(x) - 12], axis=-1),
        [0, 0],
        rng=1,
    )
    mean = [500, (np.log(2400) - digamma(5.5)) / 2]
    assert_matches(run, mean, np.array([20 / 3, np.sqrt(polygamma(1, 5.5)) / 2]))


@both
@pytest.mark.parametrize(
    ("mean", "sd", "correlation"),
    [
        (0, [1e-8, 1e8], 0),
        (0, [1, 1], 0.999999),
        (1, [1e-4, 1, 1e4], 0.999),
        ([1000, -50], [1e-3, 10], 0.9),
    ],
)
def test_defaults_cope_with_scale_correlation_and_distance(sample, mean, sd, correlation):
    sd = np.array(sd)
    run = sample(*normal(np.array(mean), sd, correlation), np.zeros(len(sd)), rng=2)
    assert_matches(run, mean, sd)


@both
@pytest.mark.slow
def test_simulation_based_calibration(sample):
    """A truth drawn from the prior has a uniform rank among draws from its posterior."""
    rng, ranks = np.random.default_rng(3), []
    design = np.column_stack([np.ones(4), [-0.86, -0.30, -0.05, 0.73]])
    for _ in range(150):
        truth = rng.normal(0, 3, 2)
        deaths = rng.binomial(5, expit(design @ truth))

        def log_density(x, deaths=deaths):
            logit = x @ design.T
            return (deaths * logit - 5 * np.logaddexp(0, logit)).sum(-1) - (x**2).sum(-1) / 18

        def gradient(x, deaths=deaths):
            return (deaths - 5 * expit(x @ design.T)) @ design - x / 9

        run = sample(log_density, gradient, [0, 0], chains=29, warmup=50, draws=40, rng=rng)
        last = run.draws[:, -1]
        ranks.append([*(last < truth).sum(0), (log_density(last) < log_density(truth)).sum()])
    for rank in np.transpose(ranks):
        assert stats.chisquare(np.bincount(rank // 5, minlength=6)).pvalue > 0.001


@both
def test_a_seed_repeats_and_a_short_run_is_silent(sample, capsys):
    first, second = (sample(*STANDARD, [0, 0], chains=3, draws=20, warmup=9, rng=5) for _ in "12")
    assert first.draws.shape == (3, 20, 2)
    assert_array_equal(first.draws, second.draws)
    assert capsys.readouterr() == ("", "")
    assert "NOT CONVERGED" in repr(first)


def test_a_long_run_shows_progress_on_stderr(monkeypatch, capsys):
    bar = partial(tqdm.tqdm, disable=False)
    monkeypatch.setattr(tqdm, "tqdm", lambda steps, **options: bar(steps, **options | {"delay": 0}))
    ll.hmc(*STANDARD, [0], draws=10, warmup=10, rng=1)
    out, err = capsys.readouterr()
    assert out == "" and "HMC" in err and "/20" in err


@both
def test_chains_in_separate_modes_have_not_converged(sample):
    log_density = lambda x: -((np.abs(x[..., 0]) - 1000) ** 2) / 2
    gradient = lambda x: 1000 * np.sign(x) - x
    run = sample(log_density, gradient, [[-1000], [1000]] * 2, chains=4, draws=500, rng=1)
    assert "NOT CONVERGED: R-hat" in repr(run)
    with pytest.warns(RuntimeWarning, match="NOT CONVERGED"):
        run.marginal()


@pytest.mark.parametrize("stuck", [1, 4])
def test_stuck_chains_have_no_diagnostics(stuck):
    draws = np.random.default_rng(1).normal(size=(4, 500, 1))
    assert finished(draws.copy()).converged
    draws[:stuck] = 0.0
    run = finished(draws)
    assert np.isnan([run.ess, run.rhat, run.mcse]).all() and not run.converged
    assert f"{stuck} of 4 chains never moved" in repr(run)


def test_diagnostics_of_independent_draws_in_tiny_units():
    draws = np.random.default_rng(1).normal(0, 1e-20, size=(4, 1000, 1))
    assert_allclose(finished(draws).ess, 4000, rtol=0.1)
    assert_allclose(finished(draws).mcse, 1e-20 / np.sqrt(4000), rtol=0.1)
    assert "NOT CHECKED" in repr(finished(draws[:1]))


def test_a_funnel_diverges_and_says_so():
    spread = lambda x: np.sum(x[..., 1:] ** 2, axis=-1) * np.exp(-x[..., 0])
    log_density = lambda x: -(x[..., 0] ** 2) / 18 - 2 * x[..., 0] - spread(x) / 2
    by_neck = lambda x: -x[..., 0] / 9 - 2 + spread(x) / 2
    gradient = lambda x: np.column_stack([by_neck(x), -x[..., 1:] * np.exp(-x[..., :1])])
    run = ll.hmc(log_density, gradient, np.zeros(5), draws=200, rng=1)
    assert run.divergences > 0 and not run.converged and "DIVERGED" in repr(run)


@both
def test_an_improper_density_is_not_a_success(sample):
    try:
        run = sample(lambda x: 0 * x[..., 0], lambda x: 0 * x, [0], draws=200, rng=1)
    except ValueError as error:
        assert "finite integral" in str(error)
    else:
        assert not run.converged


@both
@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_later_nans_are_rejected_and_counted(sample, bad):
    log_density = lambda x: np.where(x[..., 0] < 2, -(x[..., 0] ** 2) / 2, bad)
    run = sample(log_density, lambda x: -x, [0], rng=1)
    assert run.draws.max() < 2 and run.nans > 0
    assert f"{run.nans:,} proposals gave NaN" in repr(run)
    assert abs(run.mean() - stats.truncnorm.mean(-np.inf, 2)) < 4 * run.mcse


@both
@pytest.mark.parametrize(
    ("log_density", "start", "options", "message"),
    [
        (lambda x: np.log(x[..., 0]), [0], {}, r"finite log density, but at \[0.\] it is -inf"),
        (lambda x: np.log(x[..., 0]), [[1], [-1]], {"chains": 2}, r"at \[-1.\] it is nan"),
        (STANDARD[0], [np.nan], {}, "start"),
        (STANDARD[0], np.zeros((3, 2)), {"chains": 4}, r"start must have shape .* not \(3, 2\)"),
        (lambda x: -np.sum(x**2), [0, 0], {}, "many points at once"),
        (
            lambda x: -(x[..., 0] ** 2) - np.sum(x**2) / 1e6,
            [0, 0],
            {},
            "log_density must treat each",
        ),
        (
            lambda x: -(x[..., 0] ** 2) + np.sum(np.log(x)),
            [1, 1],
            {},
            "log_density must treat each",
        ),
        (lambda x: -(x**2), [0], {}, "many points at once"),
        (lambda x: -(x[0] ** 2) - x[1] ** 2, [0, 0], {"chains": 2}, "many points at once"),
        (lambda x: -(x[..., 2] ** 2), [0, 0], {}, "IndexError"),
        (STANDARD[0], [0], {"chains": 0}, "chains must be at least 1, not 0"),
        (STANDARD[0], [0], {"draws": 10.5}, "draws"),
    ],
)
def test_bad_input_is_named(sample, log_density, start, options, message):
    with pytest.raises(ValueError, match=message):
        sample(log_density, STANDARD[1], start, **options)


@pytest.mark.parametrize(
    "gradient",
    [lambda x: x, lambda x: -1.05 * x, lambda x: -x[..., ::-1], lambda x: x * np.nan, STANDARD[0]],
)
def test_a_wrong_gradient_is_caught_even_where_the_start_hides_it(gradient):
    with pytest.raises(ValueError, match="gradient must"):
        ll.hmc(STANDARD[0], gradient, [0, 0], rng=1)


def test_a_kink_at_the_start_is_not_taken_for_a_wrong_gradient():
    run = ll.hmc(lambda x: -np.abs(x[..., 0]), lambda x: np.where(x < 0, 1.0, -1.0), [0], rng=1)
    assert_matches(run, 0, np.sqrt(2))


def test_a_gradient_that_forgets_the_axis_is_blamed():
    log_density = lambda x: -(np.sum(x**2, axis=-1) + np.sum(x, axis=-1) ** 2) / 2
    with pytest.raises(ValueError, match="gradient must treat each point separately"):
        ll.hmc(log_density, lambda x: -x - np.sum(x), [0, 0], rng=1)


@both
@pytest.mark.parametrize("returned", [np.float32, float])
def test_a_float32_log_density_is_sampled(sample, returned):
    def log_density(x):
        rate = np.float32(x[..., 0])
        return (4100 * np.log(rate) + 127_700 * np.log1p(-rate)).astype(returned)

    gradient = lambda x: np.float32(4100 / x - 127_700 / (1 - x))
    exact = stats.beta(4101, 127_701)
    assert_matches(sample(log_density, gradient, 0.03, rng=1), exact.mean(), exact.std())
    with pytest.raises(ValueError, match="gradient must"):
        ll.hmc(log_density, lambda x: 2 * gradient(x), 0.03)


def test_a_log_density_too_large_for_float32_is_refused():
    with pytest.raises(ValueError, match="must return float64"):
        ll.metropolis(lambda x: np.float32(STANDARD[0](x) - 1e8), [0], draws=10, rng=1)


@both
@pytest.mark.parametrize(("dim", "chains"), [(1, 1), (1, 16), (2, 16)])
def test_scipys_logpdf_serves_though_it_gives_one_point_a_bare_number(sample, dim, chains):
    log_density = stats.multivariate_normal(np.full(dim, 3)).logpdf
    run = sample(log_density, lambda x: 3 - x, np.zeros(dim), chains=chains, draws=500, rng=1)
    assert np.all(np.abs(run.mean() - 3) < 4 * run.mcse)
