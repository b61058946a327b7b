"""Time and memory on many choices, and on regressions with far more columns than rows."""

from functools import partial

import numpy as np

import lectures_lib as ll

from . import SEED
from .measure import Call, peak_bytes, seconds
from .tables import duration, row, size, table


def noisy_choices(count: int, outcomes: int) -> Call:
    """Choices between random lotteries, by someone who misjudges each one's utility a little."""
    rng = np.random.default_rng(SEED)
    odds = rng.dirichlet(np.ones(outcomes), (count, 2))
    judged = odds @ np.linspace(0, 1, outcomes) + rng.normal(0, 0.05, (count, 2))
    choices = [
        (ll.Lottery(enumerate(pair[best])), ll.Lottery(enumerate(pair[1 - best])))
        for pair, best in zip(odds, judged.argmax(axis=1), strict=True)
    ]
    return partial(ll.explain_choices, choices)


def wide(columns: int) -> tuple[np.ndarray, np.ndarray]:
    """Fifty rows, in which only the first two columns matter."""
    rng = np.random.default_rng(SEED)
    X = rng.normal(size=(50, columns))
    return X, X[:, :2] @ [3, -2] + rng.normal(size=50)


if __name__ == "__main__":
    cases: dict[str, Call] = {
        "`explain_choices`, 1,000 noisy choices, 6 outcomes": noisy_choices(1000, 6),
        "`explain_choices`, 10,000 noisy choices, 30 outcomes": noisy_choices(10_000, 30),
        "`ridge`, 50 rows and 20,000 columns": partial(ll.ridge, *wide(20_000), 1),
        "`lasso`, 50 rows and 20,000 columns": partial(ll.lasso, *wide(20_000), 1),
        "`regression_posterior`, 50 rows and 2,000 columns": partial(
            ll.regression_posterior, *wide(2000), 1, sigma=1
        ),
    }
    table("Many choices, and wide regressions", ["Case", "Time", "Memory"])
    for name, call in cases.items():
        row(name, duration(seconds(call)), size(peak_bytes(call)))
