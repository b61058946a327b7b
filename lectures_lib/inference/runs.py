"""The draws of a sampler, and whether they can be trusted."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .draws import Draws
from .results import Result, table, verdict, warn_of


@dataclass(frozen=True, eq=False, repr=False)
class Run(Result):
    """The result of `metropolis` or `hmc`. Print it for a summary and a verdict.

    Attributes
    ----------
    draws : ndarray
        Shape (chains, draws, dim), as ArviZ expects. Warm-up is left out, here and below.
    acceptance : float
        The mean probability of accepting a proposal.
    nans : int
        How many proposals were rejected for a NaN, or a log density of +inf.
    divergent : ndarray
        Shape (chains, draws): True where an HMC trajectory broke down.
    """

    method: str
    draws: np.ndarray
    acceptance: float
    nans: int
    divergent: np.ndarray

    def mean(self) -> np.ndarray:
        """Return the mean of each coordinate."""
        return self.draws.mean(axis=(0, 1))

    def std(self) -> np.ndarray:
        """Return the standard deviation of each coordinate."""
        return self.draws.std(axis=(0, 1))

    def marginal(self, index: int = 0) -> Draws:
        """Return one coordinate as a belief, with a warning if the run has problems."""
        warn_of(self.problems)
        return Draws(self.draws[..., index].ravel())

    @cached_property
    def rhat(self) -> np.ndarray:
        """The rank-normalised split R-hat of each coordinate: near 1 if the chains agree."""
        return self._diagnose("rhat")

    @cached_property
    def ess(self) -> np.ndarray:
        """The bulk effective sample size of each coordinate."""
        return self._diagnose("ess")

    @cached_property
    def mcse(self) -> np.ndarray:
        """The Monte Carlo standard error of each mean."""
        return self._diagnose("mcse")

    @property
    def divergences(self) -> int:
        """How many trajectories broke down."""
        return int(self.divergent.sum())

    @property
    def problems(self) -> list[str]:
        """Each reason to distrust the draws, in words."""
        chains, stuck = len(self.draws), self._stuck.any(axis=1).sum()
        found = []
        if stuck:
            found.append(f"NOT CONVERGED: {stuck} of {chains} chains never moved.")
        elif chains == 1:
            found.append("NOT CHECKED: R-hat needs at least 2 chains.")
        elif not self.rhat.max() < 1.01:
            found.append(f"NOT CONVERGED: R-hat is {self.rhat.max():.3f}, and must be below 1.01.")
        elif not self.ess.min() >= 400:
            found.append(f"NOT CONVERGED: ESS is {self.ess.min():.0f}, and must be at least 400.")
        if self.divergences:
            found.append(
                f"DIVERGED: {self.divergences:,} of {self.divergent.size:,} trajectories broke "
                "down, so the draws may be biased. Raise target_acceptance, or reparameterise."
            )
        return found

    @property
    def converged(self) -> bool:
        """Whether the diagnostics found no problem. They cannot see a mode that no chain found."""
        return not self.problems

    @cached_property
    def _stuck(self) -> np.ndarray:
        return np.ptp(self.draws, axis=1) == 0

    def _diagnose(self, statistic: str) -> np.ndarray:
        from arviz_stats.base import array_stats

        # ArviZ takes a spread below 1e-15 for a constant, so each coordinate gets unit scale.
        unit = np.where(self.std() > 0, self.std(), 1)
        with np.errstate(all="ignore"):
            values = getattr(array_stats, statistic)(self.draws / unit, chain_axis=0, draw_axis=1)
        values = values * unit if statistic == "mcse" else values
        # It also gives constant draws a full sample size, when they tell us nothing.
        values = np.where(self._stuck.any(axis=0), np.nan, values)
        values.flags.writeable = False
        return values

    def __repr__(self) -> str:
        chains, draws, dim = self.draws.shape
        diagnostics = {
            "MC error": [f"{error:.2g}" for error in self.mcse],
            "ESS": [f"{ess:,.0f}" for ess in self.ess],
            "R-hat": [f"{rhat:.3f}" for rhat in self.rhat],
        }
        names, sd = [f"θ[{j}]" for j in range(dim)], self.std()
        lines = [
            f"{self.method}: {chains} chains of {draws:,} draws, {self.acceptance:.0%} accepted",
            table(names, sd, {"mean": self.mean(), "sd": sd}, **diagnostics),
        ]
        if self.nans:
            lines.append(f"{self.nans:,} proposals gave NaN or +inf, and were rejected.")
        return "\n".join([*lines, verdict(self.problems)])
