import pickle
from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, stats
from scipy.special import expit, log_expit, logit

import lectures_lib as ll

full = partial(ll.variational, rng=1)
mean_field = partial(ll.variational, covariance="mean-field", rng=1)
every = pytest.mark.parametrize(
    "fit", [ll.laplace, full, mean_field], ids=["laplace", "full", "mf"]
)

DESIGN, DEATHS = np.column_stack([np.ones(4), [-0.86, -0.30, -0.05, 0.73]]), np.array([0, 1, 3, 5])


def bioassay(theta, deaths=DEATHS):
    logits = theta @ DESIGN.T
    return np.sum(deaths * log_expit(logits) + (5 - deaths) * log_expit(-logits), axis=-1)


def survey(x):
    return 41 * np.log(x[..., 0]) + 1277 * np.log1p(-x[..., 0])


def eight_schools(point, centred):
    """In (μ, log τ, effects), with μ ~ N(0, 5²) and τ ~ half-Cauchy(5)."""
    y, se = ll.data.eight_schools()[["estimate", "se"]].to_numpy(float).T
    mu, log_tau, rest = np.split(point, [1, 2], axis=-1)
    tau = np.exp(log_tau)
    z, effects = ((rest - mu) / tau, rest) if centred else (rest, mu + tau * rest)
    top = -(mu**2) / 50 - np.log1p(tau**2 / 25) + (1 - 8 * centred) * log_tau
    return top[..., 0] - np.sum(z**2 + ((y - effects) / se) ** 2, axis=-1) / 2


def two_humps(x):
    return -((4 - x[..., 0] ** 2) ** 2) / 2 - x[..., 0] ** 2 / 2


@every
@pytest.mark.parametrize("sd", [[1, 2, 3], [1e-5, 1, 1e5]])
@pytest.mark.parametrize("correlation", [0.5, 0.9999])
def test_a_normal_posterior_is_recovered(fit, sd, correlation):
    mean, sd = np.array([1, -20, 300]), np.array(sd)
    expected = correlation + (1 - correlation) * np.eye(3)
    exact = stats.multivariate_normal(cov=expected)
    result = fit(lambda x: exact.logpdf((x - mean) / sd) + 7, np.zeros(3))
    evidence = 7 + np.log(sd).sum()
    if fit is mean_field:
        expected = np.diag(1 / np.diag(np.linalg.inv(expected)))
        evidence -= np.log(np.linalg.det(exact.cov) / np.linalg.det(expected)) / 2
    assert_allclose((result.mean() - mean) / sd, 0, atol=1e-4)
    assert_allclose(result.cov() / np.outer(sd, sd), expected, rtol=1e-4)
    assert_allclose(result.log_evidence, evidence, atol=1e-4)


def test_laplace_on_the_survey_depends_on_the_scale():
    raw = ll.laplace(survey, 0.5)
    logits = ll.laplace(lambda x: 42 * log_expit(x[..., 0]) + 1278 * log_expit(-x[..., 0]), 0)
    assert_allclose(raw.marginal().sf(0.02), 0.98990499, atol=1e-6)
    assert_allclose(logits.marginal().sf(logit(0.02)), 0.99880984, atol=1e-6)


@pytest.mark.parametrize("start", [[0, 0], [50, -200]])
@pytest.mark.parametrize("constant", [0, -1e8])
def test_laplace_on_the_bioassay_matches_the_exact_hessian(start, constant):
    mode = optimize.fsolve(lambda b: (DEATHS - 5 * expit(DESIGN @ b)) @ DESIGN, [1, 7], xtol=1e-12)
    chance = expit(DESIGN @ mode)
    result = ll.laplace(lambda x: bioassay(x) + constant, start)
    assert_allclose(result.mean(), mode, rtol=1e-4)
    cov = np.linalg.inv(DESIGN.T * 5 * chance * (1 - chance) @ DESIGN)
    assert_allclose(result.cov(), cov, rtol=1e-3)
    assert_allclose(np.cov(result.rvs(100_000, rng=1).T), cov, rtol=0.03)


@every
def test_a_narrow_peak_is_found_from_far_away(fit):
    result = fit(lambda x: -np.sum(((x - 1e6) / 0.01) ** 2, axis=-1) / 2, [0, 0])
    assert_allclose(result.mean(), 1e6, rtol=0, atol=1e-5)
    assert_allclose(result.std(), 0.01, rtol=1e-3)


def test_laplace_climbs_a_poisson_regression_from_absurd_starts():
    rng = np.random.default_rng(0)
    X = rng.normal(3, 1, (100, 4))
    y = rng.poisson(np.exp(X @ [0.2, -0.1, 0.3, 0.1]))
    log_density = lambda beta: np.sum(y * (beta @ X.T) - np.exp(beta @ X.T), axis=-1)
    for start in rng.uniform(1, 4, (20, 4)):
        assert log_density(start) < -1e8
        rates = np.exp(X @ ll.laplace(log_density, start).mean())
        assert_allclose(rates @ X, y @ X, rtol=1e-6)


def test_laplace_leaves_a_minimum():
    result = ll.laplace(two_humps, 0)
    assert_allclose(np.abs(result.mean()), 1.87082869339, rtol=1e-6)
    assert_allclose(result.std(), 0.267261241912, rtol=1e-6)


@every
def test_a_saddle_is_left_behind(fit):
    result = fit(lambda x: two_humps(x[..., 1:]) - x[..., 0] ** 2 / 2, [0, 0])
    # For a normal q the ELBO of this quartic is known in closed form.
    loss = lambda m, s: (m**4 + 6 * m**2 * s**2 + 3 * s**4) / 2 - 3.5 * (m**2 + s**2) - np.log(s)
    best = optimize.minimize(lambda q: loss(*q), [1.8, 0.3], method="Nelder-Mead", tol=1e-8).x
    mean, sd = (np.sqrt(3.5), 14**-0.5) if fit is ll.laplace else best
    assert_allclose(np.abs(result.mean()), [0, mean], atol=0.005)
    assert_allclose(result.std(), [1, sd], rtol=0.01)


@pytest.mark.parametrize("fit", [full, mean_field])
def test_variational_matches_an_elbo_found_by_quadrature(fit):
    nodes, weights = np.polynomial.hermite_e.hermegauss(40)
    z = np.stack(np.meshgrid(nodes, nodes), axis=-1).reshape(-1, 2)
    weights = np.outer(weights, weights).ravel() / (2 * np.pi)
    root = lambda q: np.array([[np.exp(q[2]), 0], [q[4] * (fit is full), np.exp(q[3])]])
    loss = lambda q: -weights @ bioassay(q[:2] + z @ root(q).T) - q[2] - q[3]
    best = optimize.minimize(loss, np.zeros(5))
    result = fit(bioassay, [0, 0])
    assert_allclose(result.mean(), best.x[:2], rtol=0.02)
    assert_allclose(result.cov(), root(best.x) @ root(best.x).T, rtol=0.05)
    assert_allclose(result.log_evidence, np.log(2 * np.pi * np.e) - best.fun, atol=0.02)


def test_variational_copes_with_a_kink_and_with_a_distant_boundary():
    assert_allclose(full(lambda x: -np.abs(x[..., 0]), 3).std(), np.sqrt(np.pi / 2), rtol=0.005)
    q = full(survey, 0.5)
    # At the best normal, the slope averages 0 and the curvature averages 1/variance.
    x = q.mean() + q.std() * np.polynomial.hermite_e.hermegauss(8)[0]
    weights = np.polynomial.hermite_e.hermegauss(8)[1] / np.sqrt(2 * np.pi)
    assert_allclose(weights @ (41 / x), weights @ (1277 / (1 - x)), rtol=1e-4)
    assert_allclose(weights @ (41 / x**2 + 1277 / (1 - x) ** 2), q.std() ** -2, rtol=0.005)


@every
@pytest.mark.parametrize(
    ("log_density", "start"),
    [
        pytest.param(lambda x: x[..., 0], [0], id="slope"),
        pytest.param(lambda x: x[..., 0] ** 2 - x[..., 1] ** 2, [0, 0], id="saddle"),
        pytest.param(lambda x: -(x[..., 0] ** 2), [0, 0], id="unused coordinate"),
        pytest.param(lambda x: -((x[..., 0] + x[..., 1]) ** 2), [1, 0], id="ridge"),
        pytest.param(lambda x: log_expit(x[..., 0]), [0], id="plateau"),
        pytest.param(lambda x: bioassay(x, np.array([0, 0, 5, 5])), [0, 0], id="separation"),
        pytest.param(lambda x: np.where(x[..., 0] >= 0, -x[..., 0], -np.inf), [1], id="boundary"),
    ],
)
@pytest.mark.slow
def test_no_maximum_is_an_error(fit, log_density, start):
    with pytest.raises(ValueError, match="found none"):
        fit(log_density, start)


@pytest.mark.parametrize("power", [1, 1.5, 3, 4])
def test_laplace_refuses_a_peak_with_no_curvature_to_measure(power):
    with pytest.raises(ValueError, match="smooth peak"):
        ll.laplace(lambda x: -(np.abs(x[..., 0]) ** power), 0.7)


@every
def test_bad_input_is_named(fit):
    with pytest.raises(ValueError, match="start must have a finite log density"):
        fit(lambda x: np.log(x[..., 0]), -1)
    with pytest.raises(ValueError, match="many points at once"):
        fit(lambda x: -np.sum(x**2), [0, 0])
    with pytest.raises(ValueError, match="log_density must treat each point separately.*axis=-1"):
        fit(lambda x: bioassay(x) - np.sum(x**2) / 200, [0, 0])


def test_bad_options_are_named():
    with pytest.raises(ValueError, match="covariance must be .* not 'diagonal'"):
        ll.variational(two_humps, 0, covariance="diagonal")
    with pytest.raises(ValueError, match="draws must be at least 20"):
        ll.variational(two_humps, 0, draws=5)


@every
def test_an_improper_posterior_with_a_peak_is_refused(fit):
    """A flat prior on log τ, whose likelihood levels off as τ goes to 0."""
    y = np.array([-6, -3, 0, 2, 7]) / 1.8
    spread = lambda x: np.sqrt(1 + np.exp(2 * x))
    with pytest.raises(ValueError, match="finite integral"):
        fit(lambda x: stats.norm.logpdf(y, 0, spread(x)).sum(axis=-1), [1])


@every
@pytest.mark.parametrize("returned", [np.float32, float])
@pytest.mark.parametrize("n", [50, 10_000])
def test_a_float32_log_density_gives_the_same_fit(fit, returned, n):
    """A normal sample with mean 50 and variance 9, in (μ, log σ)."""
    exact = lambda x: -n * (x[..., 1] + ((x[..., 0] - 50) ** 2 + 9) / 2 * np.exp(-2 * x[..., 1]))
    rounded, wanted = (
        fit(lambda x: exact(np.float32(x)).astype(returned), [0, 0]),
        fit(exact, [0, 0]),
    )
    assert_allclose((rounded.mean() - wanted.mean()) / wanted.std(), 0, atol=0.02)
    assert_allclose(rounded.std(), wanted.std(), rtol=0.01)
    assert rounded.reliable


def test_laplace_in_float32_matches_the_usual_standard_error_at_every_size():
    rng = np.random.default_rng(0)
    for n in np.geomspace(10, 30_000, 100).round().tolist():
        k = max(3, round(n * rng.uniform(0.05, 0.6)))

        def log_density(x, k=k, n=n):
            rate = np.float32(x[..., 0])
            return k * np.log(rate) + (n - k) * np.log1p(-rate) + np.float32(n / 2)

        assert_allclose(ll.laplace(log_density, 0.5).std(), np.sqrt(k * (n - k) / n**3), rtol=0.01)


@pytest.mark.parametrize("dim", [1, 2, 5, 40])
def test_an_exact_normal_passes(dim):
    q = ll.laplace(lambda x: -np.sum(np.cumsum(x - 3, axis=-1) ** 2, axis=-1) / 2, np.zeros(dim))
    assert q.reliable and q.pareto_k < 0.7
    assert repr(q).endswith("The diagnostics found no problem.")


@every
@pytest.mark.filterwarnings("error")
def test_a_good_approximation_passes_in_silence(fit):
    assert_allclose(fit(survey, 0.5).marginal().mean(), 42 / 1320, rtol=0.03)


@pytest.mark.parametrize(
    ("fit", "centred", "problem"),
    [
        (ll.laplace, False, r"UNRELIABLE: Pareto k.*OFF CENTRE.*θ\[1\]"),
        (full, True, r"TOO NARROW"),
        (mean_field, True, r"TOO NARROW"),
    ],
)
@pytest.mark.slow
def test_the_eight_schools_fail(fit, centred, problem):
    q = fit(partial(eight_schools, centred=centred), np.zeros(10))
    # By quadrature, log τ has mean 0.81 and SD 1.17.
    assert abs(q.mean()[1] - 0.81) > 2 or q.std()[1] < 1.17 / 4
    assert not q.reliable and repr(q).endswith("Use hmc or metropolis.")
    with pytest.warns(RuntimeWarning, match=problem) as caught:
        q.marginal(1)
    assert caught[0].filename == __file__


def test_the_weights_measure_errors_that_pareto_k_passes():
    # The log of an exponential peaks at 0, with curvature 1. It has mean -0.577 and SD 1.28.
    skewed = ll.laplace(lambda x: x[..., 0] - np.exp(x[..., 0]), 1)
    assert skewed.pareto_k < 0.7
    assert "by 0.6 SDs" in skewed.problems[0] and "SD of θ[0] by 1.2" in skewed.problems[1]
    # Beta(2, 2) has SD 0.224, where its curvature says 0.354: a ratio of 0.63.
    bounded = ll.laplace(lambda x: np.log(x[..., 0] * (1 - x[..., 0])), 0.4)
    assert bounded.problems[0].startswith("TOO WIDE: the weights multiply the SD of θ[0] by 0.6")


def test_a_second_hump_nearby_is_seen():
    humps = ll.NormalMixture([0.6, 0.4], [0, 6], [1, 1])
    assert not ll.laplace(lambda x: humps.logpdf(x[..., 0]), 0).reliable


def test_the_verdict_repeats_and_outlives_the_log_density():
    deaths = DEATHS.copy()
    q = ll.laplace(lambda x: bioassay(x, deaths), [0, 0])
    deaths[:] = 2
    again = ll.laplace(bioassay, [0, 0])
    assert pickle.loads(pickle.dumps(q)).problems == again.problems != []
    assert q.pareto_k == again.pareto_k
