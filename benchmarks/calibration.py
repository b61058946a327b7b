"""How often does the 95% interval of a prior learnt from history hold the next true effect?

Run ``python -m benchmarks.calibration`` for the full tables.
"""

import numpy as np
from scipy import stats

import lectures_lib as ll

LENGTHS = [5, 10, 60, 1000]
GROUPS = [3, 5, 10, 60]
RATES = [(0.5, 20, 1000), (0.5, 20, 50), (0.2, 20, 1000), (2, 8, 20), (2, 8, 1000), (30, 970, 1000)]
SHAPES = {"normal": stats.norm(), "t(3)": stats.t(3, scale=3**-0.5)}  # each has SD 1


def coverage(shape: str, sd: float, length: int, histories: int) -> tuple[float, float]:
    """The coverage averaged over simulated histories, and its Monte Carlo error.

    Each interval is scored by the exact chance that a new effect falls inside it, which is far
    less noisy than drawing one.
    """
    rng = np.random.default_rng([list(SHAPES).index(shape), round(100 * sd), length])
    effects = sd * SHAPES[shape].rvs((histories, length), random_state=rng)
    ses = rng.uniform(0.5, 1.5, effects.shape)
    populations = map(ll.fit_population, rng.normal(effects, ses), ses)
    priors = [population.prior(rng.uniform(0.5, 1.5)) for population in populations]
    low, high = np.transpose([prior.interval(0.95) for prior in priors])
    cdf = (lambda x: SHAPES[shape].cdf(x / sd)) if sd else (lambda x: np.heaviside(x, 1))
    covered = cdf(high) - cdf(low)
    return covered.mean(), stats.sem(covered)


def beta_coverage(a: float, b: float, trials: int, groups: int, histories: int) -> float:
    """The same average for `fit_beta_prior`, when true rates are Beta(a, b)."""
    rng = np.random.default_rng([trials, groups])
    counts = rng.binomial(trials, rng.beta(a, b, (histories, groups)))
    intervals = [ll.fit_beta_prior(row, [trials] * groups).interval(0.95) for row in counts]
    return np.diff(stats.beta.cdf(intervals, a, b)).mean()


def print_effects_table() -> None:
    print("| True effects | SD |", " | ".join(f"{n:,} experiments" for n in LENGTHS), "|")
    print("|---" * (2 + len(LENGTHS)) + "|")
    rows = [(shape, sd) for sd in (3, 1, 0.5, 0.25) for shape in SHAPES] + [("normal", 0)]
    for shape, sd in rows:
        results = (coverage(shape, sd, length, histories=500) for length in LENGTHS)
        cells = " | ".join(f"{100 * mean:.1f} ± {100 * error:.1f}" for mean, error in results)
        print(f"| {shape if sd else 'all equal'} | {sd} | {cells} |", flush=True)


def print_rates_table() -> None:
    print("| True rates | Trials per group |", " | ".join(f"{n} groups" for n in GROUPS), "|")
    print("|---" * (2 + len(GROUPS)) + "|")
    for a, b, trials in RATES:
        cells = (f"{100 * beta_coverage(a, b, trials, groups, 1000):.1f}" for groups in GROUPS)
        print(f"| Beta({a}, {b}) | {trials:,} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    print_effects_table()
    print()
    print_rates_table()
