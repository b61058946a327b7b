"""Normal approximations to a posterior: at its peak (Laplace), or as a whole (variational).

Each is a shift and a stretch of standard normals z: θ = centre + stretch · z.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logsumexp, ndtri, softmax

from .belief import Seed
from .checks import count
from .log_density import Function, check_tails, height_at, rounding_error, starting_points
from .normal import Normal
from .results import Result, table, verdict, warn_of


@dataclass(frozen=True, eq=False, repr=False)
class Approximation(Result):
    """A normal distribution q that stands in for a posterior. Print it for a verdict.

    The verdict comes from importance sampling: draws from in and around q are weighted, so that
    they stand for the posterior, and their means and SDs are compared with q's.

    Attributes
    ----------
    centre, stretch : ndarray
        The mean of q, and a matrix L such that its covariance is LLᵀ.
    log_evidence : float
        An estimate of log ∫ exp(log_density): Laplace's formula, or the ELBO.
    """

    method: str
    centre: np.ndarray
    stretch: np.ndarray
    log_evidence: float
    _draws: np.ndarray
    _weights: np.ndarray

    def mean(self) -> np.ndarray:
        """Return the mean of each coordinate."""
        return self.centre.copy()

    def cov(self) -> np.ndarray:
        """Return the covariance matrix."""
        return self.stretch @ self.stretch.T

    def std(self) -> np.ndarray:
        """Return the standard deviation of each coordinate."""
        return np.linalg.norm(self.stretch, axis=1)

    def marginal(self, index: int = 0) -> Normal:
        """Return one coordinate as a belief, with a warning if the approximation has problems."""
        warn_of(self.problems)
        return Normal(self.centre[index], self.std()[index])

    def rvs(self, size: int, rng: Seed = None) -> np.ndarray:
        """Return draws, one to a row."""
        z = np.random.default_rng(rng).standard_normal((count("size", size), len(self.centre)))
        return self.centre + z @ self.stretch.T

    @cached_property
    def pareto_k(self) -> float:
        """How heavy a tail the weights have. Above 0.7, much of the posterior lies beyond q."""
        from arviz_stats.base import array_stats

        with np.errstate(all="ignore"):
            return float(array_stats.pareto_khat(self._weights[None], r_eff=1, tail="right"))

    @property
    def problems(self) -> list[str]:
        """Each reason to distrust the approximation, in words."""
        mean = self._weights @ self._draws
        sd = np.sqrt(self._weights @ (self._draws - mean) ** 2)
        shift, ratio = np.abs(mean - self.centre) / self.std(), sd / self.std()
        found = []
        # k gives the tail's shape and not its size, so it matters only if some weight is large.
        if self._weights.max() > 0.01 and not self.pareto_k < 0.7:
            found.append(f"UNRELIABLE: Pareto k is {self.pareto_k:.2f}, and must be below 0.7.")
        if shift[j := shift.argmax()] > 0.3:
            found.append(f"OFF CENTRE: the weights move the mean of θ[{j}] by {shift[j]:.1f} SDs.")
        if ratio[j := ratio.argmax()] > 1.25:
            found.append(f"TOO NARROW: the weights multiply the SD of θ[{j}] by {ratio[j]:.2f}.")
        if ratio[j := ratio.argmin()] < 0.8:
            found.append(f"TOO WIDE: the weights multiply the SD of θ[{j}] by {ratio[j]:.2f}.")
        return found and [*found, "The true error may be larger. Use hmc or metropolis."]

    @property
    def reliable(self) -> bool:
        """Whether the diagnostics found no problem. They cannot see a hump that is far from q."""
        return not self.problems

    def __repr__(self) -> str:
        evidence = "log evidence" if self.method == "Laplace" else "ELBO"
        names, sd = [f"θ[{j}]" for j in range(len(self.centre))], self.std()
        lines = [
            f"{self.method} approximation, {evidence} {self.log_evidence:.2f}",
            table(names, sd, {"mean": self.centre, "sd": sd}),
        ]
        return "\n".join([*lines, verdict(self.problems)])


@np.errstate(all="ignore")
def laplace(log_density: Function, start: ArrayLike) -> Approximation:
    """Return N(peak, h⁻¹), where h is the curvature, or minus the Hessian, of the log density.

    Newton's method climbs from `start`, and goes on past any saddle or minimum. `log_density`
    maps shape (..., dim) to (...). If there is no smooth peak, this raises ValueError.

    Examples
    --------
    >>> laplace(lambda x: 41 * np.log(x[..., 0]) + 1277 * np.log1p(-x[..., 0]), start=[0.5])
    Laplace approximation, log evidence -187.06
              mean        sd
    θ[0]   0.03111   0.00478
    The diagnostics found no problem.
    """
    (theta,), sd = starting_points(log_density, start)
    peak, axes, rounding = _find_peak(log_density, theta, np.diag(sd))
    _, h, _ = _slope_and_curvature(log_density, peak, axes, rounding)
    stretch = axes @ np.linalg.cholesky(np.linalg.inv(h))
    # A normal's log density is dim/2 higher at its peak than on average.
    log_evidence = float(height_at(log_density, peak)) + _entropy(stretch) - len(peak) / 2
    sample = _importance_sample(log_density, peak, stretch)
    return Approximation("Laplace", peak, stretch, log_evidence, *sample)


@np.errstate(all="ignore")
def variational(
    log_density: Function,
    start: ArrayLike,
    *,
    covariance: str = "full",
    draws: int = 2000,
    rng: Seed = None,
) -> Approximation:
    """Return the normal q that maximises ELBO = E_q[log p(θ)] + entropy(q).

    `log_density` maps shape (..., dim) to (...), and must be finite wherever q reaches.
    If the ELBO has no clear maximum, this raises ValueError.

    Parameters
    ----------
    covariance : {"full", "mean-field"}
        A mean-field q has independent coordinates, and is too narrow if they are correlated.
    draws : int
        The expectation is an average over this many fixed draws.

    Examples
    --------
    >>> correlated = lambda x: -(x[..., 0] ** 2 - 1.6 * x[..., 0] * x[..., 1] + x[..., 1] ** 2) / 2
    >>> variational(correlated, [1, 1], rng=1).std().round(2)
    array([1.67, 1.67])
    >>> variational(correlated, [1, 1], covariance="mean-field", rng=1).std().round(2)
    array([1., 1.])
    """

    def elbo(mean: np.ndarray, stretch: np.ndarray) -> float:
        return float(log_density(mean + z @ stretch.T).mean(dtype=float)) + _entropy(stretch)

    (theta,), sd = starting_points(log_density, start)
    dim, draws = len(theta), count("draws", draws)
    if covariance not in ("full", "mean-field"):
        raise ValueError(f'covariance must be "full" or "mean-field", not {covariance!r}')
    if draws < 20 * dim:
        raise ValueError(f"draws must be at least {20 * dim}, 20 for each coordinate, not {draws}")
    z = _normal_quantiles(draws, dim, np.random.default_rng(rng))
    tilts = np.tri(dim, k=-1, dtype=bool) & (covariance == "full")

    mean, stretch = wide = _maximise_elbo(log_density, theta, np.diag(sd), z, tilts)
    # A wide q astride two humps can be a poor summit, so try a narrow one at its highest point.
    points = mean + z @ stretch.T
    narrow = _maximise_elbo(
        log_density, points[log_density(points).argmax()], stretch / 10, z, tilts
    )
    best = max(wide, narrow, key=lambda q: elbo(*q))
    sample = _importance_sample(log_density, *best)
    return Approximation(f"Variational ({covariance})", *best, elbo(*best), *sample)


def _importance_sample(
    log_density: Function, centre: np.ndarray, stretch: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return draws, and weights p(θ)/g(θ) that sum to 1, where g is the draws' own density.

    g mixes q with wider copies of q, whose draws alone would never show what it leaves out.
    """
    check_tails(log_density, centre, np.linalg.norm(stretch, axis=1))
    dim, widths, rng = len(centre), np.array([1, 1.25, 2, 4]), np.random.default_rng(0)
    size = 50 if dim == 1 else 200 * dim  # Quantiles cover a line evenly, so few are needed.
    z = np.vstack([width * _normal_quantiles(size, dim, rng) for width in widths])
    draws = centre + z @ stretch.T
    log_g = logsumexp(-np.vecdot(z, z)[:, None] / (2 * widths**2) - dim * np.log(widths), axis=1)
    # A few draws at a time, since each may be set against a large data set.
    log_p = np.concatenate([log_density(batch) for batch in np.split(draws, len(draws) // 50)])
    return draws, softmax(np.where(np.isfinite(log_p), log_p - log_g, -np.inf))


def _entropy(stretch: np.ndarray) -> float:
    """Return the entropy of a normal: log(s·√(2πe)) for each of its axes, with SD s."""
    return float(np.linalg.slogdet(stretch * np.sqrt(2 * np.pi * np.e)).logabsdet)


def _normal_quantiles(size: int, dim: int, rng: np.random.Generator) -> np.ndarray:
    """Return shuffled quantiles of the normal, whose mean is exactly 0 and covariance exactly I."""
    quantiles = ndtri((np.arange(size // 2) + 0.5) / (size // 2))
    half = rng.permuted(np.tile(quantiles, (dim, 1)), axis=1)
    z = np.hstack([half, -half])
    return np.linalg.solve(np.linalg.cholesky(z @ z.T / z.shape[1]), z).T


def _find_peak(
    log_density: Function, theta: np.ndarray, axes: np.ndarray
) -> tuple[np.ndarray, np.ndarray, float]:
    """Climb by Newton's method. Return a peak, axes about an SD long, and the rounding there."""
    lengths = np.append(0, 4.0 ** np.arange(-12, 2))[:, None]
    for _ in range(200):
        rounding = rounding_error(log_density, theta, axes.sum(axis=1))
        slope, h, smooth = _slope_and_curvature(log_density, theta, axes, rounding)
        if not np.isfinite(h).all():
            axes = axes / 4  # The differences reached past the edge of the support.
            continue
        curvatures, directions = np.linalg.eigh(h)
        rescale = directions / np.sqrt(np.maximum(np.abs(curvatures), 0.01))
        axes, slope = axes @ rescale, slope @ rescale
        # Along the new axes the curvature is 1, so Newton's step is the slope itself.
        nothing_to_gain = slope @ slope / 2 < 1e-8 + 4 * rounding
        if nothing_to_gain and np.all((curvatures > 0.5) & (curvatures < 2)):
            if not smooth:
                break
            return theta + axes @ slope, axes, rounding
        # At a saddle the slope is 0, but the axis of least curvature leads uphill.
        uphill = [axes @ slope] if curvatures[0] > 0 else [axes @ slope, axes[:, 0]]
        trials = theta + np.vstack([lengths * direction for direction in uphill])
        theta = trials[np.nanargmax(log_density(trials))]
    raise ValueError(
        f"log_density must have a smooth peak, but the climb found none, and ended at {theta}. "
        "The density may be unbounded, flat, kinked, highest on a boundary, or too coarsely "
        "rounded, as a large sum is in float32"
    )


def _slope_and_curvature(
    log_density: Function, theta: np.ndarray, axes: np.ndarray, rounding: float
) -> tuple[np.ndarray, np.ndarray, bool]:
    """Return the gradient and minus the Hessian along `axes`, and whether they are sound."""

    def differences(step: float) -> np.ndarray:
        points = np.vstack([theta, theta + step * axes.T, theta - step * axes.T])
        slopes = _slopes(log_density, points, axes, step)
        right, left = np.split(slopes[1:], 2)
        return np.vstack([slopes[0], (left - right) / (2 * step)])

    # A longer step would blur the curvature. A shorter one would magnify the rounding, whose
    # effect is rounding/step²: the second term holds that to 1% at a start far from the peak.
    step = max(2 * rounding ** (1 / 4), 10 * rounding ** (1 / 2))
    fine, coarse = differences(step), differences(2 * step)
    best = (4 * fine - coarse) / 3  # The errors of order step² cancel.
    return best[0], best[1:], bool(np.abs(fine - coarse).max() < 0.05)


def _slopes(log_density: Function, points: np.ndarray, axes: np.ndarray, step: float) -> np.ndarray:
    """Return the slope at each point along each column of `axes`, by central differences."""
    rises = [log_density(points + move) - log_density(points - move) for move in step * axes.T]
    return np.array(rises, dtype=float).T / (2 * step)


def _maximise_elbo(
    log_density: Function, mean: np.ndarray, stretch: np.ndarray, z: np.ndarray, tilts: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Climb until q twice comes back from a nudge. Return its mean and stretch.

    Only a summit draws q back: a saddle, a ridge or an endless slope does not.
    """
    direction, returns = z[0], 0
    for _ in range(30):
        nudged = mean + 0.1 * stretch @ direction / np.linalg.norm(direction)
        if not np.isfinite(log_density(nudged + z @ stretch.T)).all():
            stretch = stretch / 4
            continue
        before = np.column_stack([mean, stretch])
        mean, stretch, slope = _raise_elbo(log_density, nudged, stretch, z, tilts)
        moved = np.linalg.solve(stretch, np.column_stack([mean, stretch]) - before)
        returns = returns + 1 if np.abs(moved).max() < 0.005 and slope < 0.01 else 0
        if returns == 2:
            return mean, stretch
        # Whichever way q failed to come back is the way to push next.
        direction = moved[:, 0] if moved[:, 0].any() else z[0]
    raise ValueError(
        f"log_density must give the ELBO a maximum, but the climb found none, and ended at {mean}. "
        "The density may have no finite integral, or be 0 within reach of the fit: put a bounded "
        "parameter on the log or logit scale"
    )


def _raise_elbo(
    log_density: Function, mean: np.ndarray, stretch: np.ndarray, z: np.ndarray, tilts: np.ndarray
) -> tuple[np.ndarray, np.ndarray, float]:
    """Let SciPy improve q. Return its new mean and stretch, and the ELBO's slope there."""
    from scipy.optimize import minimize

    dim, heights = len(mean), log_density(mean + z @ stretch.T)
    step = max(1e-3, rounding_error(log_density, mean, stretch.sum(axis=1)) ** (1 / 3))

    def unpack(change: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Read a shift and a further stretch, in units of the present q, whatever its scale."""
        shift, log_sds, tilt = np.split(change, [dim, 2 * dim])
        further = np.diag(np.exp(log_sds))
        further[tilts] = tilt
        return shift, further

    def loss(change: np.ndarray) -> tuple[float, np.ndarray]:
        """Return the fall in the ELBO, and its gradient."""
        shift, further = unpack(change)
        theta = mean + (shift + z @ further.T) @ stretch.T
        gain = np.mean(log_density(theta) - heights, dtype=float) + np.log(np.diag(further)).sum()
        slopes = _slopes(log_density, theta, stretch, step)
        by_stretch = slopes.T @ z / len(z)
        by_log_sd = np.diag(by_stretch) * np.diag(further) + 1
        gradient = np.concatenate([slopes.mean(axis=0), by_log_sd, by_stretch[tilts]])
        # A step out of the support counts as a loss, so that the line search backs away.
        inside = np.isfinite(gain + gradient.sum())
        return (-gain, -gradient) if inside else (1.0, np.ones_like(change))

    bounds = [(None, None)] * dim + [(-3, 3)] * dim + [(None, None)] * tilts.sum()
    options = {"ftol": 1e-15, "gtol": 1e-7, "maxfun": 100, "maxcor": 30}
    no_change = np.zeros(len(bounds))
    fit = minimize(loss, no_change, jac=True, method="L-BFGS-B", bounds=bounds, options=options)
    shift, further = unpack(fit.x)
    return mean + stretch @ shift, stretch @ further, np.abs(fit.jac).max()
