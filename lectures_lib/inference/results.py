"""What the results of regression, samplers and approximations share: above all, their tables."""

import warnings
from collections.abc import Iterable, Mapping
from math import floor, log10

import numpy as np


class Result:
    """A result never changes: its arrays are read-only, and its methods return new ones."""

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False


def written(value: float, sd: float) -> str:
    """Write a value as far as the third significant digit of its SD, and at least to the units.

    >>> written(123456.789, sd=2), written(123456.789, sd=5000), written(1.23456e-9, sd=4e-11)
    ('123,456.79', '123,457', '1.2346e-09')
    """
    if not 0 < sd < np.inf:
        return f"{value:z,.15g}"
    places = max(0, 2 - floor(log10(sd) + 1e-4))
    return f"{value:z,.{places}f}" if places < 9 else f"{round(value, places):z.15g}"


def table(
    names: Iterable[str], sds: np.ndarray, values: Mapping[str, np.ndarray], **texts: list[str]
) -> str:
    """Set out a row for each parameter: its `values`, written to suit its SD, and then `texts`."""
    columns = {heading: list(map(written, column, sds)) for heading, column in values.items()}
    rows = ["", *names]
    width = max(map(len, rows))
    rows = [row.ljust(width) for row in rows]
    for heading, column in (columns | texts).items():
        cells = [heading, *column]
        width = 3 + max(map(len, cells))
        rows = [row + cell.rjust(width) for row, cell in zip(rows, cells, strict=True)]
    return "\n".join(rows)


def verdict(problems: list[str]) -> str:
    """Return the closing lines of a summary."""
    return "\n".join(problems) or "The diagnostics found no problem."


def warn_of(problems: list[str]) -> None:
    """Warn the caller of `marginal`, who may never print the summary."""
    if problems:
        warnings.warn(" ".join(problems), RuntimeWarning, stacklevel=3)
