"""Markov chain Monte Carlo. Each row of an array is a chain, so all the chains move at once."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from .belief import Seed
from .checks import count, finite
from .log_density import Function, check_gradient, starting_points
from .runs import Run

# Where the chains are: θ, then the height log p(θ), and for HMC the slope there.
State = list[np.ndarray]
# From a state, a step size and a stretch, to a proposed state and the log of its acceptance ratio.
Propose = Callable[[State, float, np.ndarray], tuple[State, np.ndarray]]

MOST_LEAPFROGS = 64
DIVERGENT_ENERGY = 1000


@np.errstate(all="ignore")
def metropolis(
    log_density: Function,
    start: ArrayLike,
    *,
    chains: int = 32,
    draws: int | None = None,
    warmup: int | None = None,
    rng: Seed = None,
) -> Run:
    """Sample by random-walk Metropolis: propose θ' ~ N(θ, Σ), accept with chance p(θ')/p(θ).

    Parameters
    ----------
    log_density : callable
        log p up to a constant, from shape (..., dim) to (...); -inf where p is 0.
    start : array_like
        One point, or a row for each chain. Scattered rows can reveal a second mode.
    chains, draws, warmup : int
        Each chain tunes Σ for `warmup` iterations, and then keeps `draws`. A random walk slows
        as dim grows, so the defaults are 500·(dim + 1) and 1000·(dim + 1).
    rng : Generator or int
        The source of randomness, or a seed.

    Examples
    --------
    >>> run = metropolis(lambda theta: -((theta[..., 0] - 3) ** 2) / 2, start=[0], rng=1)
    >>> run.draws.shape, run.converged, run.mean().round(1)
    ((32, 2000, 1), True, array([3.]))
    """
    rng = np.random.default_rng(rng)

    def propose(state: State, step: float, stretch: np.ndarray) -> tuple[State, np.ndarray]:
        theta, height = state
        proposal = theta + step * rng.standard_normal(theta.shape) @ stretch.T
        proposed = log_density(proposal)
        return [proposal, proposed], proposed - height

    theta, sd = starting_points(log_density, start, _at_least(1, "chains", chains))
    dim = len(sd)
    draws = 1000 * (dim + 1) if draws is None else draws
    warmup = 500 * (dim + 1) if warmup is None else warmup
    # On a normal posterior the best acceptance rate falls from 0.44 to 0.234 as dim grows.
    tuning = WarmUp(warmup, sd, step=2.38 / dim**0.5, target_acceptance=0.234 + 0.2 / dim)
    return _sample("Metropolis", propose, [theta, log_density(theta)], tuning, draws, rng)


@np.errstate(all="ignore")
def hmc(
    log_density: Function,
    gradient: Function,
    start: ArrayLike,
    *,
    chains: int = 64,
    draws: int = 1000,
    warmup: int = 300,
    target_acceptance: float = 0.95,
    rng: Seed = None,
) -> Run:
    """Sample by Hamiltonian Monte Carlo: slide on -log p, accept with chance exp(-ΔH).

    The energy is H = -log p(θ) + |r|²/2, and the momentum r is drawn afresh for each slide.
    The other parameters are as for `metropolis`.

    Parameters
    ----------
    gradient : callable
        The derivative of `log_density`, from shape (..., dim) to (..., dim). It is checked.
    target_acceptance : float
        A higher rate means shorter steps: slower, and with fewer divergences.

    Examples
    --------
    >>> run = hmc(lambda x: -np.sum(x**2, axis=-1) / 2, lambda x: -x, start=[5, 5], rng=1)
    >>> run.converged, run.std().round(1)
    (True, array([1., 1.]))
    """
    rng = np.random.default_rng(rng)

    def energy(height: np.ndarray, momentum: np.ndarray) -> np.ndarray:
        return np.vecdot(momentum, momentum) / 2 - height

    def slide(state: State, step: float, stretch: np.ndarray) -> tuple[State, np.ndarray]:
        theta, height, slope = state
        momentum = rng.standard_normal(theta.shape)
        before = energy(height, momentum)
        # On a standard normal a slide of π/2 gives an independent draw, and long tails need more.
        # Varying the duration and the step keeps it from always swinging back to where it began.
        leapfrogs = min(int(rng.uniform(0.35, 0.85) * np.pi / step) + 1, MOST_LEAPFROGS)
        h = step * rng.uniform(0.7, 1) * stretch
        half_step = h / 2
        half_kick = slope @ half_step
        for _ in range(leapfrogs):
            momentum += half_kick
            theta = theta + momentum @ h.T
            slope = gradient(theta)
            half_kick = slope @ half_step
            momentum += half_kick
        height = log_density(theta)
        return [theta, height, slope], before - energy(height, momentum)

    if not 0 < finite("target_acceptance", target_acceptance) < 1:
        raise ValueError(f"target_acceptance must be between 0 and 1, not {target_acceptance}")
    theta, sd = starting_points(log_density, start, _at_least(1, "chains", chains))
    check_gradient(log_density, gradient, theta, sd)
    tuning = WarmUp(warmup, sd, step=len(sd) ** -0.25, target_acceptance=target_acceptance)
    return _sample("HMC", slide, [theta, log_density(theta), gradient(theta)], tuning, draws, rng)


def _sample(
    method: str,
    propose: Propose,
    state: State,
    tuning: "WarmUp",
    draws: int,
    rng: np.random.Generator,
) -> Run:
    """Propose, then accept or stay, over and over: the loop that both samplers share."""
    from tqdm import tqdm

    draws, (chains, dim) = _at_least(4, "draws", draws), state[0].shape
    kept, log_ratios = np.empty((chains, draws, dim)), np.empty((chains, draws))
    started_together = (state[0] == state[0][0]).all()
    for i in tqdm(range(-tuning.length, draws), desc=method, delay=5, leave=False):
        proposal, log_ratio = propose(state, tuning.step, tuning.stretch)
        log_ratio = np.where(log_ratio < np.inf, log_ratio, np.nan)  # +inf would trap a chain.
        accept = np.log(rng.random(chains)) < log_ratio
        state = [np.where(accept, new.T, old.T).T for new, old in zip(proposal, state, strict=True)]
        theta, height = state[:2]
        if i >= 0:
            kept[:, i], log_ratios[:, i] = theta, log_ratio
            continue
        tuning.learn(theta, _acceptance(log_ratio))
        # Chains that were started apart are left apart, to show whether they meet.
        if started_together and tuning.time_to_regroup():
            state = [part[_leaders(height, dim)] for part in state]
    if height.dtype == np.float32 and np.spacing(np.abs(height)).min() > 0.5:
        raise ValueError(
            f"log_density must return float64 when it is as large as {height.max():.3g}: float32 "
            "rounds it to whole numbers, which hides the posterior's shape"
        )
    divergent = ~(log_ratios > -DIVERGENT_ENERGY) & (method == "HMC")
    return Run(method, kept, _acceptance(log_ratios), int(np.isnan(log_ratios).sum()), divergent)


class WarmUp:
    """The step size and the stretch that all the chains share, and the rule that tunes them.

    A sampler moves by step · stretch · z, with z standard normal. Once stretch · stretchᵀ is the
    posterior covariance, every posterior looks round and of unit size to the sampler.
    """

    def __init__(self, length: int, sd: np.ndarray, step: float, target_acceptance: float) -> None:
        self.length, self.target_acceptance = _at_least(0, "warmup", length), target_acceptance
        self.stretch, self.step, self.first_step = np.diag(sd), step, step
        self.path: list[np.ndarray] = []
        self.since_stretching = 0
        # The stretch changes often at first, to find the scale, and then seldom and precisely.
        # The last 15% of warm-up tunes only the step, to suit the final stretch.
        self.stretch_at = {int(0.85 * self.length / 1.2**k) for k in range(50)} - set(range(4))

    def learn(self, theta: np.ndarray, acceptance: float) -> None:
        """Take in one iteration: lengthen the step if it accepted too often, and vice versa."""
        self.path.append(theta)
        self.since_stretching += 1
        self.step *= np.exp(2 * (acceptance - self.target_acceptance) / self.since_stretching**0.7)
        if len(self.path) in self.stretch_at:
            self._match(np.concatenate(self.path[2 * len(self.path) // 3 :]))

    def time_to_regroup(self) -> bool:
        """Whether the stretch has just changed, late enough to judge and early enough to mend."""
        return self.since_stretching == 0 and 0.1 < len(self.path) / self.length < 0.5

    def _match(self, recent: np.ndarray) -> None:
        """Match the stretch to the covariance of the recent draws."""
        n, dim = recent.shape
        z = np.linalg.solve(self.stretch, (recent - recent.mean(axis=0)).T)
        # A few imaginary draws, as wide as the present step, stop any direction from collapsing.
        imaginary = np.sqrt(5 * dim) * self.step / self.first_step * np.eye(dim)
        change = np.linalg.qr(np.vstack([z.T, imaginary])).R.T / np.sqrt(n + 5 * dim)
        self.stretch = self.stretch @ change
        if not np.abs(self.stretch).max() < 1e100:
            raise ValueError("log_density must have a finite integral, but the chains ran away")
        # The step keeps its length along the narrowest direction, which is what limits it.
        self.step = min(self.step / np.linalg.svdvals(change).min(), 2 * self.first_step)
        self.since_stretching = 0


def _leaders(height: np.ndarray, dim: int) -> np.ndarray:
    """Return the chain that each should continue from: itself, unless it is left far behind.

    The shared settings come to suit the chains that reach the posterior first, and may be
    useless to the rest. A typical draw lies about dim/2 below the peak.
    """
    far_behind = height < height.max() - 10 - 2 * dim
    return np.where(far_behind, height.argmax(), np.arange(len(height)))


def _acceptance(log_ratio: np.ndarray) -> float:
    """Return the mean of min(1, ratio), with a NaN counted as 0."""
    return float(np.fmax(np.exp(np.minimum(log_ratio, 0)), 0).mean())


def _at_least(least: int, name: str, value: int) -> int:
    if count(name, value) < least:
        raise ValueError(f"{name} must be at least {least}, not {value}")
    return count(name, value)
