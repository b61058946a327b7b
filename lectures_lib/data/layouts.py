"""The sets of columns that a history may have, and how each gives estimates and their SEs."""

from collections.abc import Collection

import numpy as np
from scipy.special import ndtri

from .levels import interval_level
from .ratios import refuse_ratios
from .scales import Array, from_counts
from .table import Table

_TREATED, _CONTROL = "(treated|treatment|variant)", "control"
_SUCCESSES, _TRIALS = "(successes|conversions|events|clicks)", "(trials|total|n|visitors|users)"
_INTERVAL = r"(ci|confidence|interval|bound|limit|[89]\d\d?%?|\d{1,3}%){0,4}"

# What a heading may be, once it is in lower case and without spaces or punctuation.
HEADINGS = {
    "estimate": "estimate|effect|ate",
    "se": "se|stderr|stderror|standarderror",
    "lower": f"{_INTERVAL}low(er)?{_INTERVAL}",
    "upper": f"{_INTERVAL}(upper|high){_INTERVAL}",
    "level": "((conf|confidence|credible|ci|interval)+level|confidence|level)%?",
    "treated_successes": f"{_TREATED}{_SUCCESSES}|{_SUCCESSES}{_TREATED}",
    "control_successes": f"{_CONTROL}{_SUCCESSES}|{_SUCCESSES}{_CONTROL}",
    "treated_trials": f"{_TREATED}{_TRIALS}|{_TRIALS}{_TREATED}",
    "control_trials": f"{_CONTROL}{_TRIALS}|{_TRIALS}{_CONTROL}",
}
WITH_SE = ["estimate", "se"]
INTERVAL = ["estimate", "lower", "upper"]
COUNTS = ["treated_successes", "control_successes", "treated_trials", "control_trials"]


def layouts_for(scale: str | None, named: Collection[str]) -> list[list[str]]:
    """The layouts that can give this scale, and use the most of the columns that were named."""
    able = [COUNTS]
    if scale in (None, "difference"):
        able = [WITH_SE, INTERVAL, COUNTS]
    if scale == "log ratio":
        able = [COUNTS, INTERVAL, WITH_SE]
    uses = [sum(name in named for name in layout) for layout in able]
    return [layout for layout, count in zip(able, uses, strict=True) if count == max(uses)]


def effects(
    table: Table, values: Array, scale: str | None, level: float | None
) -> tuple[Array, Array]:
    """Each row's estimate and SE, from the numbers in the layout's columns."""
    if table.layout == COUNTS:
        return from_counts(*_counts(table, values), scale or "difference")
    if table.layout == WITH_SE:
        if scale == "log ratio":
            raise ValueError(
                "scale='log ratio' needs intervals or counts, since an SE could be a ratio's or "
                "its logarithm's. If the estimates are logarithms already, give no scale"
            )
        table.check(values[1] <= 0, "se", "is not above 0, as an SE must be. Give more digits")
        if scale is None:
            refuse_ratios(table, values[0], values[1])
        return values[0], values[1]
    if scale == "log ratio":
        why = "is not above 0, as a ratio is. Give more digits; for logarithms, give no scale"
        table.check(values.min(axis=0) <= 0, "lower", why)
    estimates, lower, upper = np.log(values) if scale == "log ratio" else values
    short, long = np.sort([estimates - lower, upper - estimates], axis=0)
    table.check(short <= 0, "estimate", "is not inside its interval. Check all three numbers")
    ses = (upper - lower) / (2 * ndtri((1 + interval_level(table, level)) / 2))
    if scale is None:
        refuse_ratios(table, estimates, ses)
    table.check(
        long > 1.501 * short,
        "estimate",
        "has a lopsided interval, which gives no one SE. For ratios, give scale='log ratio'; "
        "otherwise give more digits, the SE or the counts",
    )
    return estimates, ses


def _counts(table: Table, values: Array) -> tuple[Array, Array]:
    counts = values.round()
    for name, value, count in zip(COUNTS, values, counts, strict=True):
        faulty = (count < 0) | (abs(value - count) > 1e-6) | table[name][0].endswith("%")
        table.check(faulty, name, "is not a count. Write a whole number, 0 or more")
    k, n = counts[:2], counts[2:]
    for arm in (0, 1):
        table.check(n[arm] == 0, COUNTS[2 + arm], "leaves an arm empty. Correct or delete the row")
        table.check(k[arm] > n[arm], COUNTS[arm], "is more than its arm's trials. Correct either")
    return k, n
