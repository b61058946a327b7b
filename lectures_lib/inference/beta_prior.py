"""A Beta prior for the next rate, learnt from a history of counts."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from . import checks
from .beta import Beta
from .checks import Array
from .history import check_length, focused_axis

TAIL = 0.025  # what a 95% interval leaves on each side


def fit_beta_prior(successes: ArrayLike, trials: ArrayLike) -> Beta:
    """The belief about a new rate that is exchangeable with those behind the counts.

    Rates are Beta(a, b) and counts are binomial, so the likelihood is Π B(a + k, b + n - k) /
    B(a, b). On its own it sends a + b to infinity when the counts differ by no more than noise.
    So a and b get a weak hyperprior, and the next rate's distribution is averaged over their
    posterior. The result is the one Beta that has the same 95% interval as that average. On a long
    history of varied rates it agrees with maximum likelihood.

    Parameters
    ----------
    successes, trials
        The counts k and n in two or more groups. A group with no trials is ignored.

    Examples
    --------
    >>> prior = fit_beta_prior([2, 9, 4, 15, 0], trials=[50, 60, 40, 70, 30])
    >>> round(prior.mean(), 2), round(prior.std(), 2)
    (0.12, 0.14)
    """
    from scipy.optimize import least_squares

    successes, trials = checks.aligned(successes=successes, trials=trials)
    k, n = checks.count_array("successes", successes), checks.count_array("trials", trials)
    checks.same_length(successes=k, trials=n)
    checks.require("successes", k, "at most the trials in its row", lambda k: k <= n)
    k, n = k[n > 0], n[n > 0]
    check_length("the rows with trials", n, at_least=2)

    a, b, posterior = _posterior(k, n)
    # The interval's ends, each measured from its own side: θ from 0, and 1 - θ from 0.
    ends = _lower_end(a, b, posterior), _lower_end(b, a, posterior)

    def misfit(log_shapes: Array) -> Array:
        shapes = np.exp(log_shapes)
        return special.logit(special.betainc(shapes, shapes[::-1], ends)) - special.logit(TAIL)

    return Beta(*np.exp(least_squares(misfit, np.log([a, b]) @ posterior).x))


def _posterior(k: Array, n: Array) -> tuple[Array, Array, Array]:
    """A grid of values of a and b, with their posterior probabilities."""
    from scipy.optimize import minimize

    pooled = special.logit((k.sum() + 0.5) / (n.sum() + 1))

    def log_posterior(log_odds: float, log_spread: float) -> float:
        a, b = _shapes(log_odds, log_spread)
        log_likelihood = (special.betaln(a + k, b + (n - k)) - special.betaln(a, b)).sum()
        # The log odds are logistic about the pooled value, and the spread is exponential. Both have
        # a scale of 3, because a few rates often miss the long tail of a skewed population.
        log_prior = -2 * np.log(np.cosh((log_odds - pooled) / 6)) - np.exp(log_spread) / 3
        return log_likelihood + log_prior + log_spread  # the last term is the Jacobian

    start = np.array([pooled, -1])
    options = {"initial_simplex": start + np.eye(3, 2), "xatol": 1e-6, "fatol": np.inf}
    peak = minimize(lambda x: -log_posterior(*x), start, method="Nelder-Mead", options=options).x

    # The grid is finest within about a standard error of the peak.
    error = len(k) ** -0.5
    odds, odds_steps = focused_axis(peak[0], np.exp(peak[1]) * error, peak[0] - 8, peak[0] + 8)
    spreads, spread_steps = focused_axis(peak[1], error, peak[1] - 5, 3)
    heights = np.vectorize(log_posterior)(odds[:, None], spreads)
    posterior = special.softmax(heights + np.log(np.outer(odds_steps, spread_steps)))
    a, b = _shapes(odds[:, None], spreads)
    return a.ravel(), b.ravel(), posterior.ravel()


def _shapes(log_odds: ArrayLike, log_spread: ArrayLike) -> tuple[Array, Array]:
    """The a and b with odds a / b and spread √(1/a + 1/b), roughly the SD of a rate's logit."""
    odds, variance = np.exp(log_odds), np.exp(log_spread) ** 2
    return (1 + odds) / variance, (1 + 1 / odds) / variance


def _lower_end(a: Array, b: Array, weights: Array) -> float:
    """The rate that has 2.5% of Σ weight · Beta(a, b) below it, or 1e-100 if that is more."""
    from scipy.optimize import brentq

    excess = lambda log_odds: weights @ special.betainc(a, b, special.expit(log_odds)) - TAIL
    return special.expit(brentq(excess, -230, 40) if excess(-230) < 0 else -230)
