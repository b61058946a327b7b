"""How time and memory grow at ten times the size."""

from collections.abc import Callable
from functools import partial

import numpy as np

import lectures_lib as ll
from lectures_lib import figures as draw
from publishing.static import static_html

from . import SEED
from .inputs import RESULT, ROLLOUT, decide, grid, history, history_file
from .measure import Call, peak_bytes, seconds
from .tables import duration, figure, row, size, table, verdict

# Ten for a job that grows in proportion, and half as much again for sorting and the caches.
MOST_GROWTH = 15


def rates(length: int) -> Call:
    rng = np.random.default_rng(SEED)
    trials = rng.integers(20, 600, length)
    return partial(ll.fit_beta_prior, rng.binomial(trials, rng.beta(8, 30, length)), trials)


def summaries(belief: ll.Belief) -> object:
    return belief.mean(), belief.interval(0.95), belief.hdi(0.95)


def draws(length: int) -> Call:
    values = RESULT.rvs(length, SEED)
    return lambda: summaries(ll.Draws(values))


def sampler(length: int) -> Call:
    log_density = lambda theta: -(theta**2).sum(-1) / 2
    return partial(ll.hmc, log_density, np.negative, np.zeros(3), draws=length, rng=SEED)


def explorer(states: int) -> Call:
    x = np.linspace(0, 1, 201)

    def view(a: float, b: float) -> tuple[list[draw.Mark], str]:
        return [draw.curve(x, ll.Beta(a, b).pdf(x), "posterior")], f"Beta({a}, {b})"

    shapes = {"a": np.linspace(2, 20, states // 20), "b": np.linspace(2, 21, 20)}
    controls = {name: draw.Slider(name, values) for name, values in shapes.items()}
    axes = draw.Panel(draw.Axis("Rate", 0, 1), draw.Axis("Density", 0, 10))
    return partial(static_html, draw.Explorer(view, controls, axes, alt="A Beta density."))


# Each job's usual size, and a function from a size to the call that does the job.
JOBS: dict[str, tuple[int, Callable[[int], Call]]] = {
    "`read_experiments`, rows": (1000, lambda n: partial(ll.read_experiments, history_file(n))),
    "`random_effects`, experiments": (10_000, lambda n: partial(ll.random_effects, *history(n))),
    "`empirical_prior`, experiments": (100, lambda n: partial(ll.empirical_prior, *history(n))),
    "`fit_beta_prior`, groups": (2000, rates),
    "`hmc`, draws a chain": (1000, sampler),
    "`Draws` and its summaries, draws": (4000, draws),
    "A decision, draws": (4000, lambda n: partial(decide, ROLLOUT, ll.Draws(RESULT.rvs(n, SEED)))),
    "`Grid` and its summaries, points": (400, lambda n: lambda: summaries(grid(n))),
    "A decision, grid points": (400, lambda n: partial(decide, ROLLOUT, grid(n))),
    "An explorer for the site, states": (600, explorer),
}


if __name__ == "__main__":
    columns = ["Job", "Size", "Time", "Growth", "Memory", "Growth", f"At most {MOST_GROWTH}"]
    table("At ten times the size", columns)
    for name, (usual, job) in JOBS.items():
        calls = job(usual), job(10 * usual)
        times, peaks = list(map(seconds, calls)), list(map(peak_bytes, calls))
        slower, larger = times[1] / times[0], peaks[1] / peaks[0]
        row(
            name,
            f"{usual:,} → {10 * usual:,}",
            " → ".join(map(duration, times)),
            figure(slower),
            " → ".join(map(size, peaks)),
            figure(larger),
            verdict(max(slower, larger) <= MOST_GROWTH),
        )
