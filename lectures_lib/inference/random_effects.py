"""The mean and spread of the true effects behind a set of noisy estimates."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from .checks import Array
from .history import check_history
from .results import Result, written


@dataclass(frozen=True, eq=False)
class RandomEffects(Result):
    """The true effects' mean `mu` ± `mu_se`, their SD `tau`, and each one's `shrunk` estimate."""

    mu: float
    mu_se: float
    tau: float
    shrunk: Array

    def __repr__(self) -> str:
        mu, mu_se, tau = (written(x, self.mu_se) for x in (self.mu, self.mu_se, self.tau))
        return f"RandomEffects(mu={mu}, mu_se={mu_se}, tau={tau})"


def random_effects(estimates: ArrayLike, ses: ArrayLike, method: str = "reml") -> RandomEffects:
    """Fit the model in which true effects are θᵢ ~ N(μ, τ²) and estimates are yᵢ ~ N(θᵢ, seᵢ²).

    Given τ², each estimate has weight wᵢ = 1 / (τ² + seᵢ²). Then μ = Σ wᵢyᵢ / Σ wᵢ, with standard
    error 1 / √Σ wᵢ, and the shrunken estimate of θᵢ is μ + τ²wᵢ(yᵢ - μ).

    The fitted τ is often exactly 0 on a short history. For a prior, use `empirical_prior`.

    Parameters
    ----------
    estimates, ses
        Two or more estimates and their standard errors.
    method
        How τ² is estimated: "ml" by maximum likelihood, "reml" likewise but with μ integrated out,
        and "dl" by DerSimonian and Laird's method of moments.

    Examples
    --------
    >>> fit = random_effects([1, 4, 7], ses=[2, 2, 2])
    >>> fit
    RandomEffects(mu=4.00, mu_se=1.73, tau=2.24)
    >>> fit.shrunk.round(2)
    array([2.33, 4.  , 5.67])
    """
    estimates, ses = check_history(estimates, ses, at_least=2)
    if method not in ("reml", "ml", "dl"):
        raise ValueError(f"method must be 'reml', 'ml' or 'dl', not {method!r}")
    # In units of the smallest standard error, one tolerance suits every problem.
    unit = float(ses.min())
    y, noise = estimates / unit, (ses / unit) ** 2
    tau2 = _by_moments(y, noise) if method == "dl" else _by_likelihood(y, noise, method == "reml")
    w, mu = _pool(y, noise + tau2)
    shrunk = mu + tau2 * w * (y - mu)
    return RandomEffects(unit * mu, unit / float(w.sum()) ** 0.5, unit * tau2**0.5, unit * shrunk)


def _pool(y: Array, variances: Array) -> tuple[Array, float]:
    """The precisions, and the mean that they weight."""
    w = 1 / variances
    return w, float(w @ y / w.sum())


def _by_moments(y: Array, noise: Array) -> float:
    """τ² = (Q - (n - 1)) / (Σw - Σw² / Σw), or 0 if less, with w = 1 / se² and Q = Σ w(y - μ)²."""
    w, mu = _pool(y, noise)
    excess = w @ (y - mu) ** 2 - (len(y) - 1)
    # (Σw)² - Σw², summed pair by pair so that one huge weight cannot cancel the rest away.
    pairs = 2 * w[1:] @ w.cumsum()[:-1]
    return max(0.0, float(excess * w.sum() / pairs))


def _by_likelihood(y: Array, noise: Array, restricted: bool) -> float:
    """The τ² ≥ 0 that maximises Σ log w - Σ w(y - μ)², less log Σw if restricted."""
    from scipy.optimize import brentq

    def height(tau2: float) -> float:
        w, mu = _pool(y, noise + tau2)
        return np.log(w).sum() - w @ (y - mu) ** 2 - restricted * np.log(w.sum())

    @cache
    def slope(tau2: float) -> float:
        """The derivative of the height, over Σw² so that it is nearly a straight line."""
        w, mu = _pool(y, noise + tau2)
        pull, total = (y - mu) * w, w.sum()
        return (pull @ pull - total) / (w @ w) + restricted / total

    # Unequal standard errors can give several peaks, so look for them all. Past `top` the
    # slope is always negative.
    top = noise.max() + 2 * y.var(ddof=1)
    grid = np.append(0, 3.0 ** np.arange(-1, np.log(top) / np.log(3) + 1))
    rising = np.array([slope(tau2) > 0 for tau2 in grid])
    turns = np.flatnonzero(rising[:-1] & ~rising[1:])
    peaks = [brentq(slope, grid[i], grid[i + 1], rtol=1e-11) for i in turns]
    if not rising[0]:
        peaks.append(0.0)
    return peaks[0] if len(peaks) == 1 else max(peaks, key=height)
