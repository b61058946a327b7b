"""Whether a list of choices obeys the von Neumann-Morgenstern axioms, and what a cycle costs."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Any

import numpy as np

from ..inference.checks import count, positive
from .lotteries import Lottery
from .table import ShownAsTable, Table, rounded

Choice = tuple[Lottery, Lottery]

REASONS = {
    "cycle": "they form a cycle, which breaks transitivity",
    "independence": "they breach independence",
    "mixture": "a mixture of the chosen lotteries equals the same mixture of the rejected ones",
}


@dataclass(frozen=True, repr=False)
class Explanation(ShownAsTable):
    """A `utility` from 0 to 1, or else the positions of the choices in `conflict` and a `reason`.

    The reason is "cycle", "independence", or "mixture" where it takes both axioms to object.
    """

    choices: list[Choice]
    utility: dict[Any, float] | None
    conflict: tuple[int, ...] = ()
    reason: str | None = None

    @property
    def consistent(self) -> bool:
        return self.utility is not None

    def table(self) -> Table:
        if self.utility is not None:
            rows = [[str(Lottery({x: 1})), rounded(u, 1)] for x, u in self.utility.items()]
            return Table(["outcome", "utility"], rows, "This utility explains every choice.")
        rows = [[str(i + 1), *map(str, self.choices[i])] for i in self.conflict]
        note = f"No utility explains these choices: {REASONS[str(self.reason)]}."
        return Table(["choice", "chosen", "rejected"], rows, note)


def explain_choices(choices: Iterable[tuple[Any, Any]]) -> Explanation:
    """Find a utility that explains strict choices, or an irreducible set that none explains.

    Each choice is a pair (chosen, rejected) of lotteries or sure outcomes. A linear programme
    seeks u with Σ (p_chosen(x) - p_rejected(x)) u(x) > 0 for each. It does not assume that more
    money is better: add a choice such as (100, 0) to say so.

    >>> first = (1, Lottery({5: 0.10, 1: 0.89, 0: 0.01}))
    >>> second = (Lottery({5: 0.10, 0: 0.90}), Lottery({1: 0.11, 0: 0.89}))
    >>> explain_choices([first, second])
    choice  chosen              rejected
    1       1                   5 (10%) or 1 (89%) or 0 (1%)
    2       5 (10%) or 0 (90%)  1 (11%) or 0 (89%)
    No utility explains these choices: they breach independence.
    """
    pairs = _as_lotteries(choices)
    suspects = sorted(_cycle(pairs)) or list(range(len(pairs)))
    first = lambda n: _utility([pairs[i] for i in suspects[:n]])
    utility, _ = first(len(suspects))
    if utility is not None:
        return Explanation(pairs, utility)
    # Of several conflicts, report one that was complete as soon as any was.
    n = bisect_left(range(len(suspects)), True, lo=1, key=lambda n: first(n)[0] is None)
    conflict = [suspects[i] for i in np.flatnonzero(first(n)[1] > 1e-12)]
    chosen, rejected = zip(*(pairs[i] for i in conflict), strict=True)
    if Counter(chosen) == Counter(rejected):
        return Explanation(pairs, None, tuple(conflict), "cycle")
    # Two choices conflict only when they move probability in exactly opposite directions.
    reason = "independence" if len(conflict) == 2 else "mixture"
    return Explanation(pairs, None, tuple(conflict), reason)


@dataclass(frozen=True, repr=False)
class Pump(ShownAsTable):
    """The `trades` of a money pump, each (given up, received), and the `loss` they add up to."""

    trades: list[Choice]
    fee: float

    @property
    def loss(self) -> float:
        return self.fee * len(self.trades)

    def table(self) -> Table:
        rows = [[*map(str, t), rounded(n * self.fee)] for n, t in enumerate(self.trades, start=1)]
        note = f"You hold what you began with, and have lost {rounded(self.loss)}."
        return Table(["give up", "receive", "paid so far"], rows, note)


def money_pump(choices: Iterable[tuple[Any, Any]], fee: float = 100, rounds: int = 1) -> Pump:
    """Lead someone round a cycle in their (chosen, rejected) choices, charging for each swap.

    >>> money_pump([("A", "B"), ("B", "C"), ("C", "A")])
    give up  receive  paid so far
    A        C        100
    C        B        200
    B        A        300
    You hold what you began with, and have lost 300.
    """
    pairs = _as_lotteries(choices)
    trades = [(pairs[i][1], pairs[i][0]) for i in reversed(_cycle(pairs))]
    if not trades:
        raise ValueError("choices contain no cycle; a money pump needs one")
    return Pump(trades * count("rounds", rounds), positive("fee", fee))


def _as_lotteries(choices: Iterable[tuple[Any, Any]]) -> list[Choice]:
    choices = list(choices)
    if not choices or any(not isinstance(c, tuple | list) or len(c) != 2 for c in choices):
        raise ValueError(f"choices must be one or more (chosen, rejected) pairs, not {choices}")
    sure = lambda x: Lottery(x if isinstance(x, dict) else {x: 1})
    return [(sure(chosen), sure(rejected)) for chosen, rejected in choices]


def _cycle(choices: list[Choice]) -> list[int]:
    """The positions of choices A over B, B over C, ..., Z over A, if there are any."""
    ranking: TopologicalSorter[Lottery] = TopologicalSorter()
    for chosen, rejected in choices:
        ranking.add(chosen)
        ranking.add(rejected, chosen)
    try:
        ranking.prepare()
    except CycleError as error:
        position = {choice: i for i, choice in reversed(list(enumerate(choices)))}
        return [position[pair] for pair in pairwise(error.args[1])]
    return []


def _utility(choices: list[Choice]) -> tuple[dict[Any, float] | None, np.ndarray]:
    """The utility in [0, 1] that explains the closest choice by the widest margin, and weights.

    If no utility explains them all, the choices' gains cancel when mixed with these weights,
    which solve the dual programme. The simplex method ends at a corner, where no choice that has
    weight can be spared.
    """
    from scipy.optimize import linprog

    outcomes = list({x: None for pair in choices for side in pair for x in side.probabilities})
    row = lambda lottery: np.array([lottery.probabilities.get(x, 0.0) for x in outcomes])
    gains = np.zeros((len(choices), len(outcomes)))
    for i, (chosen, rejected) in enumerate(choices):
        if chosen != rejected:
            gain = row(chosen) - row(rejected)
            gains[i] = gain / np.abs(gain).sum()  # so that long odds count in full
    # The unknowns are the utilities and then the margin: maximise it, with margin ≤ gains @ u.
    constraints = np.column_stack([-gains, np.ones(len(choices))])
    objective, bounds = [0] * len(outcomes) + [-1], [(0, 1)] * len(outcomes) + [(None, None)]
    best = linprog(objective, constraints, np.zeros(len(choices)), bounds=bounds, method="highs-ds")
    u, weights = best.x[:-1], -best.ineqlin.marginals
    if (gains @ u).min() < 1e-10:
        return None, weights
    return dict(zip(outcomes, ((u - u.min()) / np.ptp(u)).tolist(), strict=True)), weights
