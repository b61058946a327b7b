"""Decisions of the usual size and of very large sizes, against their limits."""

from collections.abc import Callable
from functools import partial

import numpy as np

import lectures_lib as ll

from . import SEED
from .inputs import RESULT, ROLLOUT, decide, grid, history
from .measure import Call, peak_bytes, seconds
from .tables import AGAINST_LIMIT, against_limit, size, table

LEARNT = ll.empirical_prior(*history(60))
KINKED = ll.Decision({"roll out": lambda ate: max(-4_000, 400_000 * ate - 5_000), "keep": 0})
CAUTION = ll.exponential_utility(1e-4)

# Each belief is made afresh, so that no call gains from the work of the one before.
BELIEFS: dict[str, Callable[[], ll.Belief]] = {
    "`Normal`": lambda: ll.Normal(0.02, 0.015),
    "a learnt prior": lambda: ll.NormalMixture(LEARNT.weights, LEARNT.locs, LEARNT.scales),
    "its posterior": lambda: LEARNT.update(0.02, 0.015),
    "`Beta`": lambda: ll.Beta(17, 1204),
    "4,000 `Draws`": lambda: ll.Draws(RESULT.rvs(4000, SEED)),
    "a `Grid` of 401 points": lambda: grid(401),
}
DECISIONS = {
    "linear": ROLLOUT,
    "linear, exponential utility": ROLLOUT.with_utility(CAUTION),
    "an undeclared kink, exponential utility": KINKED.with_utility(CAUTION),
}


def two_actions(belief: str, decision: str) -> None:
    time = seconds(lambda: decide(DECISIONS[decision], BELIEFS[belief]()))
    against_limit(f"`best`, `evpi` and `evsi`: {belief}; {decision}", time, 0.1)


def follow_up(belief: ll.Belief) -> Call:
    return partial(ll.best_follow_up, ROLLOUT, belief, unit_sd=0.15, unit_cost=0.5)


def many_actions(count: int) -> Call:
    """An analysis of how far to roll out, when the cost grows with the square of the extent."""
    payoff = lambda extent, ate: 400_000 * extent * ate - 5_000 * extent**2
    actions = {f"{extent:.2f}": partial(payoff, extent) for extent in np.linspace(0, 3, count)}
    return partial(ll.analyse, LEARNT, 0.02, 0.015, ll.Decision(actions))


if __name__ == "__main__":
    table("Decisions", AGAINST_LIMIT)
    for belief in BELIEFS:
        for decision in DECISIONS:
            two_actions(belief, decision)
    against_limit("`table`: a learnt prior", seconds(partial(ROLLOUT.table, LEARNT)), None)
    flip = partial(ll.flip_spread, ROLLOUT, LEARNT, estimate=0.02, se=0.015)
    against_limit("`flip_spread`: a learnt prior", seconds(flip), None)
    against_limit("`best_follow_up`: a learnt prior", seconds(follow_up(LEARNT)), None)

    large: dict[str, tuple[Call, float]] = {
        "`best_follow_up`, 100,000 draws": (follow_up(ll.Draws(RESULT.rvs(10**5, SEED))), 1),
        "`best_follow_up`, a million draws": (follow_up(ll.Draws(RESULT.rvs(10**6, SEED))), 10),
        "`analyse`, 300 actions": (many_actions(300), 5),
        "`predictive(10**7).cdf`": (partial(ll.Beta(42, 1278).predictive(10**7).cdf, 3e5), 0.1),
    }
    for case, (call, limit) in large.items():
        against_limit(case, seconds(call), limit)
        against_limit("The same, in memory", peak_bytes(call), 200e6, size)
