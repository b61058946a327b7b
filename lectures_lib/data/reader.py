"""A history of experiments, from the reader's own file."""

from __future__ import annotations

import csv
import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy.special import ndtri

from .cells import Rows, number, readings
from .scales import SCALES, Array, from_counts

if TYPE_CHECKING:
    import pandas as pd

_TREATED, _CONTROL = "(treated|treatment|variant)", "control"
_SUCCESSES, _TRIALS = "(successes|conversions|events|clicks)", "(trials|total|n|visitors|users)"
_INTERVAL = "(ci|95%?|bound|limit)*"

# What a heading may be, once it is in lower case and without spaces or punctuation.
HEADINGS = {
    "estimate": "estimate|effect|ate",
    "se": "se|stderr|stderror|standarderror",
    "lower": f"{_INTERVAL}low(er)?{_INTERVAL}",
    "upper": f"{_INTERVAL}(upper|high){_INTERVAL}",
    "treated_successes": f"{_TREATED}{_SUCCESSES}|{_SUCCESSES}{_TREATED}",
    "control_successes": f"{_CONTROL}{_SUCCESSES}|{_SUCCESSES}{_CONTROL}",
    "treated_trials": f"{_TREATED}{_TRIALS}|{_TRIALS}{_TREATED}",
    "control_trials": f"{_CONTROL}{_TRIALS}|{_TRIALS}{_CONTROL}",
}
COUNTS = list(HEADINGS)[4:]
LAYOUTS = [["estimate", "se"], ["estimate", "lower", "upper"], COUNTS]
SUMMARIES = {"total", "totals", "grand total", "sum", "mean", "average", "overall", "pooled"}


def read_experiments(
    path: str | Path,
    scale: str = "difference",
    *,
    columns: Mapping[str, str] | None = None,
    decimal: str | None = None,
) -> pd.DataFrame:
    """Read a CSV or xlsx file with a row for each experiment.

    Parameters
    ----------
    path
        Its columns are `estimate` and `se`; or `estimate` with a 95% interval, `lower` and `upper`;
        or `treated_successes`, `treated_trials`, `control_successes` and `control_trials`.
    scale
        What counts become: a "difference" in rates, a "log ratio" or an "arcsine" difference.
    columns
        The file's own heading for any of those columns, as in ``{"estimate": "Uplift"}``.
    decimal
        The decimal mark, "." or ",". It is needed only where a number could be read both ways.

    Returns
    -------
    The file's other columns as text, then `estimate` and `se`. ``.attrs["scale"]`` names the scale.

    Examples
    --------
    >>> from pathlib import Path
    >>> from tempfile import mkdtemp
    >>> file = Path(mkdtemp(), "history.csv")
    >>> _ = file.write_text("Id;Estimate;SE\\n058875;2,0%;1,5%")
    >>> read_experiments(file).to_dict("records")
    [{'Id': '058875', 'estimate': 0.02, 'se': 0.015}]
    """
    import pandas as pd

    if scale not in SCALES:
        raise ValueError(f"scale must be one of {list(SCALES)}, not {scale!r}")
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}")
    if not set(columns or {}) <= set(HEADINGS):
        raise ValueError(f"columns must have its keys among {list(HEADINGS)}, not {columns!r}")
    headings = HEADINGS | {name: _plain(own) for name, own in (columns or {}).items()}
    try:
        table = _find_table(Path(path), headings, LAYOUTS if scale == "difference" else [COUNTS])
        estimates, ses = _effects(table, _numbers(table, decimal), scale)
    except (ValueError, csv.Error) as error:
        raise ValueError(f"{Path(path).name}: {error}.") from None
    others = [i for i, name in enumerate(table.header) if name and i not in table.used.values()]
    frame = pd.DataFrame(table.cells[:, others], columns=[table.header[i] for i in others])
    frame = frame.assign(estimate=estimates, se=ses)
    frame.attrs["scale"] = SCALES[scale][1] if list(table.used) == COUNTS else "as in the file"
    return frame


@dataclass
class _Table:
    """Rows of text under a header, the place of each in the file, and the columns to be used."""

    header: list[str]
    used: dict[str, int]
    places: list[str]
    cells: Any
    separator: str

    def refuse(self, faulty: Any, why: str, first: int = 0) -> None:
        """Raise at the first faulty cell. `faulty` covers the used columns from `first` on."""
        if np.any(faulty):
            row, column = np.argwhere(np.atleast_2d(faulty).T)[0]
            at = list(self.used.values())[first + column]
            cell = repr(self.cells[row, at][:40]) if self.cells[row, at] else "the cell"
            raise ValueError(f"{self.places[row]}, column {self.header[at]!r}: {cell} {why}")


def _plain(heading: str) -> str:
    return re.sub(r"[^\w%]|_", "", heading.casefold())


def _find_table(path: Path, headings: Mapping[str, str], layouts: list[list[str]]) -> _Table:
    """The table under the first row that holds a known set of columns."""
    tables, nearest = [], (0, "")
    for separator, rows in readings(path):
        try:
            for place, header in islice(rows, 100):
                plain = list(map(_plain, header))
                found = {
                    name: [i for i, words in enumerate(plain) if re.fullmatch(pattern, words)]
                    for name, pattern in headings.items()
                }
                if layout := next((names for names in layouts if all(map(found.get, names))), None):
                    break
                if (known := sum(map(bool, found.values()))) > nearest[0]:
                    nearest = known, f" ({place} has {', '.join(filter(None, header))[:200]})"
            else:
                continue
        except csv.Error:  # quotation marks fall in odd places under the wrong separator
            continue
        for name in layout:
            if len(found[name]) > 1:
                raise ValueError(f"{place} has more than one column for {name}. Rename the others")
        tables.append(_body(header, {name: found[name][0] for name in layout}, rows, separator))
    if len(tables) > 1:
        starts = " and at ".join(table.places[0] for table in tables)
        raise ValueError(f"tables start at {starts}. Save the one you want in a file of its own")
    if not tables:
        wanted = "; or ".join(", ".join(layout) for layout in layouts)
        reason = "" if layouts == LAYOUTS else ", which this scale needs"
        raise ValueError(
            f"none of the first 100 rows is a header with {wanted}{reason}{nearest[1]}. "
            "Rename the columns, or give their headings in columns="
        )
    return tables[0]


def _body(header: list[str], used: dict[str, int], rows: Rows, separator: str) -> _Table:
    filled, width = {place: row for place, row in rows if any(row)}, len(header)
    if not filled:
        raise ValueError("there is nothing under the header. Add a row for each experiment")
    cells = np.array([(row + [""] * width)[:width] for row in filled.values()], dtype=object)
    shortest = min(map(len, filled.values()))
    # If numbers follow the used columns, a cell left out would slide one of them into its place.
    following = cells[:, max(used.values()) + 1 :][:, :1].flat
    may_slide = shortest < width and any(re.fullmatch(r"[-+\d.,%]+", text) for text in following)
    for place, row in filled.items():
        too_long = len(row) > max(width, shortest) or any(row[width:])
        if separator and (too_long or (len(row) < width and may_slide)):
            raise ValueError(
                f"{place} has {len(row)} cells, and the header has {width}. Give it one for each "
                f"column, with quotation marks round any that holds {separator!r}"
            )
        if (label := next(filter(None, row))).casefold().rstrip(":") in SUMMARIES:
            raise ValueError(f"{place} is a summary, {label!r}. Delete it, or rename it if not")
    return _Table(header, used, list(filled), cells, separator)


def _numbers(table: _Table, decimal: str | None) -> Array:
    """A row of numbers for each used column, all read with the same decimal mark."""
    text, counts = table.cells[:, list(table.used.values())].T, list(table.used) == COUNTS
    table.refuse(text == "", "is empty. Fill it in, or delete the row")
    read = {mark: np.vectorize(number, [float])(text, mark) for mark in ".,"}
    usual_first = ",." if table.separator == ";" else ".,"
    mark = decimal or min(usual_first, key=lambda mark: np.isnan(read[mark]).sum())
    values, otherwise = read.pop(mark), read.popitem()[1]
    table.refuse(np.isnan(values) & np.isnan(otherwise), "is not a number. Write one, with no unit")
    table.refuse(np.isnan(values), f"does not have the decimal mark {mark!r}. Use one throughout")
    if decimal is None:
        # Unasked, trust a lone mark only to group the digits of a count, or to start a fraction.
        doubtful = abs(values) < abs(otherwise) if counts else abs(values) > abs(otherwise)
        table.refuse(doubtful, "is ambiguous. Give the decimal mark: decimal='.' or decimal=','")
    percent = np.strings.endswith(text.astype(str), "%")
    if counts:
        faulty = percent | (values < 0) | (values % 1 != 0)
        table.refuse(faulty, "is not a count. Write a whole number, 0 or more")
    odd = percent != (percent.mean() >= 0.5)
    table.refuse(odd, "is unlike the rest: only some numbers have %. Put it on all, or on none")
    return values


def _effects(table: _Table, values: Array, scale: str) -> tuple[Array, Array]:
    if list(table.used) == COUNTS:
        successes, trials = values[:2], values[2:]
        table.refuse(trials == 0, "leaves an arm empty. Correct it, or delete the row", first=2)
        table.refuse(successes > trials, "is more than that arm's trials. Correct one of the two")
        return from_counts(successes, trials, scale)
    if "se" in table.used:
        table.refuse(values[1] <= 0, "is not above 0, as an SE must be. Give more digits", first=1)
        return values[0], values[1]
    below, above = values[0] - values[1], values[2] - values[0]
    table.refuse((below <= 0) | (above <= 0), "is not inside its interval. Check all three numbers")
    table.refuse(
        np.maximum(below, above) > 1.501 * np.minimum(below, above),
        "has a lopsided interval, which gives no one SE. For a ratio, take logarithms of all "
        "three numbers; otherwise give more digits, the SE or the counts",
    )
    return values[0], (below + above) / (2 * ndtri(0.975))
