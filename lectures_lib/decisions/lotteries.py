"""Lotteries over finitely many outcomes."""

from collections.abc import Hashable, Iterable, Mapping
from numbers import Real
from typing import Any

import numpy as np

from ..inference.checks import finite_array, probability
from ..inference.functions import Function
from .utility import as_utility, certainty_equivalent, utilities


class Lottery:
    """Outcomes (sums of money, or names) with their probabilities.

    Give a dictionary, or (outcome, probability) pairs. An outcome that is itself a lottery makes
    a compound lottery, which is reduced to a simple one.

    >>> coin = Lottery({0: 0.5, 100: 0.5})
    >>> Lottery({coin: 0.2, 100: 0.8})
    Lottery({0: 0.1, 100: 0.9})
    >>> round(coin.certainty_equivalent(np.sqrt), 6)
    25.0
    """

    probabilities: dict[Any, float]

    def __init__(self, probabilities: Mapping[Any, float] | Iterable[tuple[Any, float]]) -> None:
        pairs = probabilities.items() if isinstance(probabilities, Mapping) else probabilities
        reduced: dict[Any, float] = {}
        for prize, p in pairs:
            p = _as_typed(probability(f"the probability of {prize!r}", p))
            parts = prize.probabilities if isinstance(prize, Lottery) else {prize: 1.0}
            for outcome, q in parts.items():
                outcome = outcome.item() if isinstance(outcome, np.generic) else outcome
                reduced[outcome] = reduced.get(outcome, 0) + p * q
        total = sum(reduced.values())
        if abs(total - 1) > 1e-6:  # float32 holds about seven digits
            raise ValueError(f"probabilities must sum to 1, not {total:.10g}")
        self.probabilities = {outcome: p / total for outcome, p in reduced.items() if p}

    def mix(self, other: Any, p: float) -> "Lottery":
        """p·self + (1 - p)·other: this lottery with probability p, and otherwise the other.

        >>> Lottery({"tea": 1}).mix("coffee", 0.25)
        Lottery({'tea': 0.25, 'coffee': 0.75})
        """
        p = _as_typed(probability("p", p))
        return Lottery([(self, p), (other, 1 - p)])

    def mean(self) -> float:
        """Σ p(x) x."""
        return self.certainty_equivalent(None)

    def expected_utility(self, utility: Function | Mapping[Any, float]) -> float:
        """Σ p(x) u(x), where u is a function of money, or a dictionary of outcomes' utilities."""
        if not isinstance(utility, Mapping):
            values = utilities(as_utility(utility), self._money())
        elif missing := [outcome for outcome in self.probabilities if outcome not in utility]:
            raise ValueError(f"utility has no entry for {missing}; it must cover every outcome")
        else:
            values = finite_array("utility", [utility[outcome] for outcome in self.probabilities])
        return float(values @ list(self.probabilities.values()))

    def certainty_equivalent(self, utility: Function | None) -> float:
        """The sure sum c with u(c) = Σ p(x) u(x)."""
        p = np.array(list(self.probabilities.values()))
        return certainty_equivalent(as_utility(utility), self._money(), p)

    def _money(self) -> np.ndarray:
        if not all(isinstance(outcome, Real) for outcome in self.probabilities):
            raise ValueError(f"outcomes must be numbers for this, not {list(self.probabilities)}")
        return finite_array("outcomes", list(self.probabilities))

    def _key(self) -> frozenset[tuple[Hashable, str]]:
        # Rounded, so that two routes to one lottery compare equal.
        return frozenset((outcome, f"{p:.11e}") for outcome, p in self.probabilities.items())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lottery) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        entries = (f"{outcome!r}: {p:.6g}" for outcome, p in self.probabilities.items())
        return "Lottery({" + ", ".join(entries) + "})"

    def __str__(self) -> str:
        def name(outcome: Any) -> str:
            return f"{outcome:,.12g}" if isinstance(outcome, int | float) else str(outcome)

        if len(self.probabilities) == 1:
            return name(*self.probabilities)
        return " or ".join(f"{name(x)} ({100 * p:.4g}%)" for x, p in self.probabilities.items())


def _as_typed(p: float) -> float:
    """Read float32's 0.10000000149 as the 0.1 that it stands for, so that equal lotteries match."""
    typed = float(f"{p:.5g}")
    return typed if float(np.float32(typed)) == p else p
