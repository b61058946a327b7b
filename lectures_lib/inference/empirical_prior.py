"""A prior for the next experiment's true effect, learnt from a history of experiments.

    true effect  θ = μ + β·s + τ·s^γ · (Student's t with ν degrees of freedom)
    estimate     y ~ N(θ, se²)

Here s is an experiment's standard error over the history's median one. With β = γ = 0, this is
the population of Chapter 6: a centre μ, a spread τ and tails ν. The other two unknowns let noisy
experiments have larger or more varied effects than precise ones, as in Chapter 16.

Student's t is a normal whose SD σ is itself random. Letting σ take only the values on a ladder
turns every integral into a sum, and makes the answer a mixture with one normal for each rung.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from . import checks
from .checks import Array
from .history import History, Rows, focused_axis, refocus
from .mixture import CutOffMixture, NormalMixture

TAILS = np.array([1, 1.5, 2, 3, 5, 10, 30])  # the values of ν: from Cauchy to practically normal
POWERS = np.linspace(-1, 1.5, 11)  # the values of γ
NO_TREND = 0.75  # the hyperprior's probability that β = 0, and also that γ = 0
DECILES = np.linspace(0.05, 0.95, 10)  # the middle of each tenth of a history
RUNG = 0.25  # the ladder's step in log σ


def empirical_prior(
    estimates: ArrayLike,
    ses: ArrayLike,
    weights: ArrayLike | None = None,
    *,
    se: float | None = None,
) -> NormalMixture:
    """The belief about the true effect of a new experiment like those in the history.

    p(θ | history) = Σ p(θ | μ, τ, ν, …) · p(μ, τ, ν, … | history), summed over a grid. This removes
    the sampling noise, carries the uncertainty in the centre and the spread, and lets the history
    say how heavy the tails are, and whether the effects vary with the standard error.

    Parameters
    ----------
    estimates, ses
        Three or more past estimates, the losers included, and their standard errors.
    weights
        Each experiment's relevance, from 0 to 1, which multiplies its log likelihood: 0 drops
        the row. They must add up to more than 2. By default every one is 1.
    se
        The new experiment's standard error. Give it whenever you know it. Without it, the prior
        averages over the history's standard errors.

    Examples
    --------
    These three differ by less than their noise, yet a new experiment can still move the belief.

    >>> prior = empirical_prior([0.010, 0.012, 0.011], ses=[0.01, 0.02, 0.03], se=0.01)
    >>> round(prior.mean(), 3), round(prior.update(estimate=0.05, se=0.01).mean(), 3)
    (0.011, 0.044)
    """
    return fit_population(estimates, ses, weights).prior(se)


class Line(NamedTuple):
    """The posterior of the centre, μ + β·s, at each point of the grid."""

    pivot: Array  # the weighted mean of s, where the centre is known best
    level: Array  # the centre there
    level_variance: Array
    slope: Array
    slope_variance: Array

    def mean(self, s: Array | float) -> Array:
        return self.level + self.slope * (s - self.pivot)

    def variance(self, s: Array | float) -> Array:
        return self.level_variance + self.slope_variance * (s - self.pivot) ** 2


@dataclass(frozen=True, eq=False, repr=False)
class Population:
    """What a history says about true effects. Make one with `fit_population`."""

    history: History
    _posterior: Array  # the grid's axes: whether β is free; γ; and each pair of τ and ν
    _centre: Line
    _sigmas: Array
    _rungs: Array  # P(σ | τ, ν)

    def prior(self, se: float | None = None) -> NormalMixture:
        """The belief about a new experiment's true effect, as `empirical_prior` gives it."""
        history = self.history
        ses = history.quantiles(DECILES) if se is None else [checks.positive("se", se)]
        s = history.relative(np.reshape(ses, (-1, 1, 1, 1)))
        # At each point of the grid and on each rung, the effect is N(μ + β·s, (σ·s^γ)²).
        centre, sd = self._centre.mean(s), self._sigmas * s[:, 0] ** POWERS[:, None]
        rung = np.round(np.log(sd / sd.min()) / RUNG).astype(int)

        def total(at_point: Array, on_rung: ArrayLike = 1) -> Array:
            """Σ probability × value, over all the normals that have about the same SD."""
            terms = (self._posterior * at_point).sum(axis=1) @ self._rungs * on_rung
            return np.bincount(rung.ravel(), terms.ravel()).astype(float)

        # Each such set is merged into one normal, with the same mean and variance.
        mass, first = total(np.ones_like(s)), total(centre)
        second = total(centre**2 + self._centre.variance(s)) + total(np.ones_like(s), sd**2)
        mass, first, second = np.array([mass, first, second])[:, mass > 1e-12]
        locs = first / mass
        return CutOffMixture(mass, history.median + locs, np.sqrt(second / mass - locs**2))

    @property
    def chance_of_trend(self) -> float:
        """The posterior probability that the centre or the spread varies with the SE."""
        return float(1 - self._posterior[0, POWERS == 0].sum())

    def __repr__(self) -> str:
        chance = "over 99%" if self.chance_of_trend > 0.99 else f"{self.chance_of_trend:.0%}"
        return f"Population({len(self.history.se):,} experiments; chance of a trend: {chance})"


def fit_population(
    estimates: ArrayLike, ses: ArrayLike, weights: ArrayLike | None = None
) -> Population:
    """Learn from a history once, so that ``.prior(se)`` can serve many new experiments.

    The arguments are those of `empirical_prior`.

    Examples
    --------
    >>> ses = np.linspace(1, 10, 100)
    >>> population = fit_population(np.random.default_rng(0).normal(2 * ses, ses), ses)
    >>> population
    Population(100 experiments; chance of a trend: over 99%)
    >>> [round(population.prior(se).mean()) for se in (2, 8)]
    [4, 17]
    """
    history = History(estimates, ses, weights)
    # A spread far below the pooled SE is lost in the error of μ; one past `reach` is not credible.
    least, reach = history.pooled_se / 5, 10 * (np.ptp(history.y) + history.se.max())
    sigmas = least * np.exp(np.arange(0, np.log(reach / least), RUNG))

    # A long history has a sharp peak, so the grid of τ closes in while the centre settles.
    mu, beta, peak, width = 0.0, 0.0, np.log(history.spread / 2), 0.5
    ends = history.relative(np.array([0, np.inf]))
    for _ in range(50):
        low, high = np.log([least / 50, reach]).clip(peak - 15 * width, peak + 15 * width)
        log_taus, steps = focused_axis(peak, width, low, high)
        taus = np.exp(log_taus)
        rows, rungs = history.merged(mu, beta), _rung_probabilities(taus, sigmas)
        centre, log_likelihood = _given_spread(rows, mu, beta, sigmas, rungs, history.spread)
        posterior = special.softmax(log_likelihood + _log_hyperprior(rows, taus, steps))

        tau_mass = posterior.sum(axis=(0, 1)).reshape(len(taus), -1).sum(axis=1)
        moves = [np.vdot(posterior, centre.mean(s)) - (mu + beta * s) for s in ends]
        errors = [np.vdot(posterior, centre.variance(s)) ** 0.5 for s in ends]
        if tau_mass.max() < 0.4 and np.all(np.abs(moves) < 0.1 * np.array(errors)):
            break
        mu, beta = np.vdot(posterior, centre.mean(0)), np.vdot(posterior, centre.slope)
        peak, width = refocus(log_taus, steps, tau_mass)
    return Population(history, posterior, centre, sigmas, rungs)


def _rung_probabilities(taus: Array, sigmas: Array) -> Array:
    """P(σ | τ, ν), with a row for each τ and ν. For Student's t, ντ² / σ² is chi-squared."""
    ratio = (taus[:, None, None] / sigmas) ** 2
    rungs = special.softmax(TAILS[:, None] / 2 * (np.log(ratio) - ratio), axis=-1)
    return rungs.reshape(-1, len(sigmas))


def _given_spread(
    rows: Rows, mu: float, beta: float, sigmas: Array, rungs: Array, slope_sd: float
) -> tuple[Line, Array]:
    """For each γ, τ and ν: the centre's posterior, and the log likelihood with it integrated out.

    With normal effects, each estimate has the weight w = 1 / (τ² + se²), and the centre is the
    line of weighted least squares. With heavy tails, w is averaged over the rungs by how well each
    explains the estimate's distance from μ + β·s, the centre so far. So an outlier counts less.
    """
    y, se, s, counts = rows
    misses = (y - mu - beta * s) ** 2
    precision = 1 / ((sigmas[:, None] * s ** POWERS[:, None, None]) ** 2 + se**2)
    normal = np.sqrt(precision) * np.exp(-0.5 * precision * misses)
    density = rungs @ normal + 1e-300  # never 0, so that it has a logarithm
    w = rungs @ (normal * precision * counts) / density

    total = w.sum(axis=-1)
    s_mean, y_mean = w @ s / total, w @ y / total
    ss = w @ s**2 - total * s_mean**2
    sy = w @ (s * y) - total * s_mean * y_mean
    yy = w @ y**2 - total * y_mean**2
    prior_variance = np.array([0, slope_sd**2])[:, None, None]  # β is 0, or else it is normal
    narrowing = 1 + prior_variance * ss
    slope = prior_variance * sy / narrowing

    # Start from the likelihood at the centre so far, and add what the better line gains.
    gain = w @ misses - (yy - slope * sy)
    log_likelihood = np.log(density) @ counts + (gain - np.log(total * narrowing)) / 2
    return Line(s_mean, y_mean, 1 / total, slope, prior_variance / narrowing), log_likelihood


def _log_hyperprior(rows: Rows, taus: Array, steps: Array) -> Array:
    """The log of each grid point's prior probability, up to a constant. μ and ν are flat."""
    slope = np.array([NO_TREND, 1 - NO_TREND])
    bell = special.softmax(-(POWERS**2))
    power = NO_TREND * (POWERS == 0) + (1 - NO_TREND) * bell
    # p(τ) ∝ Σ 1 / √(τ² + se²) is flat below the noise, and falls as 1 / τ above it.
    tau = rows.counts @ (1 / np.hypot(rows.se[:, None], taus)) * taus * steps
    return np.log(slope[:, None, None] * power[:, None] * tau.repeat(len(TAILS)))
