import mpmath as mp
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, stats
from sklearn.datasets import load_diabetes
from sklearn.linear_model import Lasso, Ridge

import lectures_lib as ll


def simulated(n, p, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, p))
    return X, X[:, :2] @ [3, -2] + 2.5 * rng.normal(size=n)


def awkward(kind):
    X, y = simulated(12, 30) if kind == "wide" else simulated(30, 6)
    if kind == "duplicated":
        X[:, 3], X[:, 4], X[:, 5] = X[:, 0], -2 * X[:, 1], 0
    if kind == "nearly collinear":
        X[:, 3] = X[:, 0] + 1e-6 * X[:, 3]
    if kind == "units":
        X *= np.logspace(-8, 8, 6)
    if kind == "powers":
        X = np.vander(np.linspace(0, 10, 30), 9)
    return X, y


KINDS = ["wide", "duplicated", "nearly collinear", "units", "powers"]


def test_penalties_are_not_rescaled():
    assert_allclose(ll.ridge([1, 2, 3], [2, 3, 7], 2), [1.8125])
    assert_allclose(ll.lasso([1, 2, 3], [2, 3, 7], 2), [2.0])
    assert_allclose(ll.ridge(np.ones(4), [1, 2, 4, 5], 4), [1.5])
    assert_allclose(ll.lasso(np.ones(4), [1, 2, 4, 5], 4), [2.5])
    assert ll.lasso(np.ones(4), [1, 2, 4, 5], 32) == 0


@pytest.mark.parametrize(
    ("fit", "prior"),
    [
        (ll.ridge, stats.norm(0, 2.5 / np.sqrt(40))),
        (ll.lasso, stats.laplace(0, 2 * 2.5**2 / 40)),
    ],
)
def test_the_penalised_fit_is_the_posterior_mode(fit, prior):
    X, y = simulated(20, 3)
    loss = lambda beta: -stats.norm.logpdf(y, X @ beta, 2.5).sum() - prior.logpdf(beta).sum()
    mode = optimize.minimize(loss, np.ones(3), method="Nelder-Mead", tol=1e-8).x
    assert_allclose(fit(X, y, 40), mode, atol=1e-5)


@pytest.mark.parametrize("penalty", [0.01, 1, 100, 1000, 1e4])
def test_scikit_learn_agrees_on_the_diabetes_data(penalty):
    X, y = load_diabetes(return_X_y=True)
    assert_allclose(ll.ridge(X, y, penalty), Ridge(penalty, fit_intercept=False).fit(X, y).coef_)
    theirs = Lasso(penalty / (2 * len(y)), fit_intercept=False, tol=1e-14, max_iter=10**6).fit(X, y)
    assert_allclose(ll.lasso(X, y, penalty), theirs.coef_, rtol=1e-6)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("penalty", [1e-4, 5])
def test_ridge_matches_mpmath_on_awkward_columns(kind, penalty):
    X, y = awkward(kind)
    with mp.workdps(80):
        A = mp.matrix(X)
        exact = mp.lu_solve(A.T * A + penalty * mp.eye(A.cols), A.T * mp.matrix(y))
    assert_allclose(ll.ridge(X, y, penalty), [float(b) for b in exact], rtol=1e-6, atol=1e-20)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("penalty", [1e-4, 0.1, 20])
def test_lasso_is_optimal_on_awkward_columns(kind, penalty):
    """Solve exactly on the lasso's support, and check that no column could then do better."""
    X, y = awkward(kind)
    beta = ll.lasso(X, y, penalty)
    signs = np.sign(beta[beta != 0])
    with mp.workdps(80):
        A, b = mp.matrix(X[:, beta != 0]), mp.matrix(y)
        exact = mp.lu_solve(A.T * A, A.T * b - mp.matrix(signs) * penalty / 2)
        residual = b - A * exact
        assert [mp.sign(value) for value in exact] == list(signs)
        assert mp.norm(mp.matrix(X).T * residual, mp.inf) <= penalty / 2 * (1 + 1e-6)
        least = float(mp.norm(residual) ** 2 + penalty * mp.norm(exact, 1))
    assert_allclose(y - X @ beta, [float(r) for r in residual], atol=1e-7)
    assert_allclose(np.sum((y - X @ beta) ** 2) + penalty * np.abs(beta).sum(), least, rtol=1e-8)


def test_lasso_meets_its_optimality_conditions_when_columns_tie():
    for seed in range(500):
        rng = np.random.default_rng(seed)
        n, p = rng.integers(1, 12, 2)
        X, y = rng.integers(-1, 2, (n, p)), rng.integers(-3, 4, n)
        penalty = rng.choice([0.01, 1, 2, 4])
        beta = ll.lasso(X, y, penalty)
        pull = 2 * (y - X @ beta) @ X
        assert np.abs(pull).max() < penalty + 1e-9
        assert_allclose(pull @ beta, penalty * np.abs(beta).sum(), atol=1e-9)


def test_lasso_fits_a_long_run_of_powers():
    """No added column can make the best objective worse."""
    for seed in range(20):
        rng = np.random.default_rng(seed)
        x = rng.uniform(0, 100, 30)
        y, objectives = np.sin(x) + rng.normal(size=30), []
        for X in np.vander(x, 9), np.vander(x, 13):
            beta = ll.lasso(X, y, 0.5)
            objectives.append(np.sum((y - X @ beta) ** 2) + 0.5 * np.abs(beta).sum())
        assert objectives[1] <= objectives[0] * (1 + 1e-5)


def test_far_more_columns_than_rows():
    X, y = simulated(50, 20_000)
    assert_allclose(ll.ridge(X, y, 3), X.T @ np.linalg.solve(X @ X.T + 3 * np.eye(50), y))
    beta = ll.lasso(X, y, 100)
    pull = 2 * (y - X @ beta) @ X
    assert np.abs(pull).max() < 100.001
    assert_allclose(pull[beta != 0], 100 * np.sign(beta[beta != 0]))
    with pytest.raises(ValueError, match="at most 5,000 columns, not 20,000.*ridge"):
        ll.regression_posterior(X, y, 3, sigma=1)


@pytest.mark.parametrize("unit", [1e-12, 1e12])
def test_lasso_does_not_depend_on_units(unit):
    X, y = simulated(20, 5)
    theirs = Lasso(30 / 40, fit_intercept=False, tol=1e-14).fit(X, y).coef_
    assert_allclose(ll.lasso(X * unit, y, 30 * unit) * unit, theirs)
    assert_allclose(ll.lasso(X, y * unit, 30 * unit) / unit, theirs)


@pytest.mark.parametrize("fit", [ll.ridge, ll.lasso])
@pytest.mark.parametrize("kind", ["wide", "duplicated", "nearly collinear"])
def test_no_penalty_gives_the_shortest_least_squares_fit(fit, kind):
    X, y = awkward(kind)
    assert_allclose(fit(X, y, 0), np.linalg.lstsq(X, y)[0], rtol=1e-6, atol=1e-12)


@pytest.mark.parametrize("penalty", [3.0, [1, 2, 5], [[2, 1, 0], [1, 3, 1], [0, 1, 4]]])
@pytest.mark.parametrize("n", [2, 15])
def test_posterior_and_evidence_match_the_joint_distribution(penalty, n):
    X, y = simulated(n, 3)
    m = np.array([1, 0, -1])
    V = np.linalg.inv(penalty if np.ndim(penalty) == 2 else np.eye(3) * penalty)
    K = np.eye(n) + X @ V @ X.T
    gain = V @ X.T @ np.linalg.inv(K)

    known = ll.regression_posterior(X, y, penalty, sigma=2.5, prior_mean=m)
    assert_allclose(known.mean(), m + gain @ (y - X @ m))
    assert_allclose(known.cov(), 2.5**2 * (V - gain @ X @ V))
    assert_allclose(known.interval(0.9), stats.norm.interval(0.9, known.mean(), known.std()))
    assert_allclose(known.log_evidence, stats.multivariate_normal(X @ m, 2.5**2 * K).logpdf(y))

    unknown = ll.regression_posterior(X, y, penalty, a=3, b=7, prior_mean=m)
    assert_allclose(unknown.mean(), known.mean())
    assert_allclose(unknown.log_evidence, stats.multivariate_t(X @ m, 7 / 3 * K, df=6).logpdf(y))


def test_intervals_cover_data_simulated_from_the_prior():
    rng = np.random.default_rng(1)
    X, covered = rng.normal(size=(4, 2)), []
    for _ in range(2000):
        sigma = np.sqrt(9 / rng.gamma(1.5))
        beta = rng.normal(0, sigma / np.sqrt(0.5), 2)
        y = rng.normal(X @ beta, sigma)
        posterior = ll.regression_posterior(X[:3], y[:3], 0.5, a=1.5, b=9)
        low, high = np.hstack(
            [
                posterior.predictive_interval(X[3], 0.9),
                posterior.predictive_interval(X[3], 0.9, noise=False),
                posterior.interval(0.9),
            ]
        )
        truth = np.array([y[3], X[3] @ beta, *beta])
        covered.append((low < truth) & (truth < high))
    assert_allclose(np.mean(covered, axis=0), 0.9, atol=3.5 * np.sqrt(0.09 / 2000))


@pytest.mark.parametrize("noise", [{"sigma": 2.5}, {"a": 2, "b": 5}])
def test_draws_agree_with_the_summaries(noise):
    posterior = ll.regression_posterior(*simulated(6, 2), 1, **noise)
    draws = posterior.rvs(2e5, rng=1)
    assert_allclose(draws.std(axis=0), posterior.std(), rtol=0.01)
    assert_allclose(np.quantile(draws, [0.025, 0.975], axis=0), posterior.interval(), atol=0.04)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ll.ridge([1, 2], [1, 2, 3], 1), "X and y must have shapes"),
        (lambda: ll.ridge([1, np.nan], [1, 2], 1), "X"),
        (lambda: ll.lasso([1, 2], [1, 2], -1), "penalty must be 0 or more, not -1"),
        (lambda: ll.regression_posterior([1], [1], 1), "either sigma, or both a and b"),
        (lambda: ll.regression_posterior([1], [1], 1, sigma=1, a=1), "either sigma"),
        (lambda: ll.regression_posterior([1], [1], 0, sigma=1), "penalty"),
        (lambda: ll.regression_posterior([[1, 2]], [1], [[1, 2], [2, 1]], sigma=1), "definite"),
        (lambda: ll.regression_posterior([1], [1], 1, sigma=1, prior_mean=[0, 0]), "prior_mean"),
        (lambda: ll.regression_posterior([1], [1], 1, a=0.1, b=1).std(), "degrees of freedom"),
        (lambda: ll.regression_posterior([1], [1], 1, sigma=1).interval(95), "mass"),
        (
            lambda: ll.regression_posterior([[1, 2]], [1], 1, sigma=1).predictive_interval([1]),
            "2 columns",
        ),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.fixture
def labelled():
    X, y = simulated(8, 3)
    return pd.DataFrame(X, columns=["age", "bmi", "dose"]), pd.Series(y)


@pytest.mark.parametrize("fit", [ll.ridge, ll.lasso])
def test_rows_are_matched_by_label(fit, labelled):
    X, y = labelled
    assert_allclose(fit(X, y.sort_values(), 2), fit(X.to_numpy(), y.to_numpy(), 2))
    with pytest.raises(ValueError, match="X and y must have the same row labels"):
        fit(X, y.set_axis(range(1, 9)), 2)


@pytest.mark.parametrize("matrix", [False, True])
def test_columns_are_matched_by_label(labelled, matrix):
    X, y = labelled
    m, order = pd.Series([1, 0, -2], X.columns), ["dose", "age", "bmi"]
    penalty = pd.Series([1, 5, 30], X.columns)
    shuffled = penalty[order]
    if matrix:
        penalty = X.cov()
        shuffled = penalty.loc[order, order[::-1]]
    plain = ll.regression_posterior(
        X.values, y.values, penalty.values, sigma=2, prior_mean=m.values
    )
    fit = ll.regression_posterior(X, y[::-1], shuffled, sigma=2, prior_mean=m[::-1])
    assert_allclose(fit.predictive_interval(X[order]), plain.predictive_interval(X.values))
    assert_allclose(
        fit.predictive_interval(X[order].loc[3]), plain.predictive_interval(X.values[3])
    )
    assert "β[bmi]" in repr(fit)
    with pytest.raises(ValueError, match="X must have the labels .*'dose'.* not .*'sex'"):
        fit.predictive_interval(X.rename(columns={"dose": "sex"}))
    with pytest.raises(ValueError, match="prior_mean must have the labels"):
        ll.regression_posterior(X, y, 1, sigma=2, prior_mean=m.reset_index(drop=True))


def test_a_series_is_one_column_when_there_is_one_coefficient(labelled):
    X, y = labelled
    fit = ll.regression_posterior(X[["age"]], y, 1, sigma=2)
    assert_allclose(fit.predictive_interval(X["age"]), fit.predictive_interval(X.values[:, :1]))
