"""Estimates that look like ratios, for which no effect is 1 and not 0."""

import re

import numpy as np

from .numerals import last_digit, numbers
from .scales import Array
from .table import Table, plain

_HEADING = "(?!.*(log|ln)).*(ratio|relativerisk)s?|a?(hr|or|rr|irr)"


def refuse_ratios(table: Table, estimates: Array, ses: Array) -> None:
    """Ratios are positive, and lie round 1 or have intervals that are symmetric in logarithms."""
    ends = [numbers(table[end]) for end in ("lower", "upper") if end in table.found]
    if np.any(estimates <= 0) or np.any(np.less(ends, 0)):
        return
    named = re.fullmatch(_HEADING, plain(table.header[table.found["estimate"]]))
    near_one = 2 / 3 < np.median(estimates) < 3 / 2 and np.median(estimates / ses) > 3
    if named or near_one or (len(ends) == 2 and _symmetric_in_logs(estimates, *ends)):
        raise ValueError(
            "the estimates look like ratios, for which no effect is 1. If they are, give their "
            "intervals and scale='log ratio'. If no effect is 0, give scale='difference'"
        )


def _symmetric_in_logs(estimates: Array, lower: Array, upper: Array) -> bool:
    """Whether the estimates are nearer the ends' geometric mean than their midpoint."""
    from_midpoint = np.mean((lower + upper) / 2 - estimates)
    from_geometric = np.mean(np.sqrt(lower * upper) - estimates)
    rounding = 1.1 * last_digit(estimates) / np.sqrt(len(estimates)) + 1e-5 * estimates.mean()
    return bool(from_midpoint > max(2 * abs(from_geometric), rounding))
