"""The level of a table's intervals: 95%, unless the file or its reader says otherwise."""

import re

import numpy as np

from .numerals import numbers
from .scales import Array
from .table import Table, plain

_USUAL = [0.5, 0.68, 0.8, 0.85, 0.89, 0.9, 0.94, 0.95, 0.975, 0.98, 0.99, 0.995, 0.999]
_IN_A_TITLE = r"(?i)\b([5-9]\d(?:\.\d+)?)\s?%\s?(?:CI|conf|cred|interval)"


def interval_level(table: Table, given: float | None) -> float | Array:
    """One level, or one for each row. `given` overrules a column or a title, but no heading."""
    levels = _in_headings(table) | ({given} if given else set())
    if given is None and (column := _in_column(table)) is not None:
        for level in levels:
            table.check(column != level, "level", "contradicts the headings. Correct either")
        return column
    levels = levels or {round(float(x) / 100, 6) for x in re.findall(_IN_A_TITLE, table.title)}
    if len(levels) > 1:
        raise ValueError(f"the intervals are given the levels {sorted(levels)}. State only one")
    return levels.pop() if levels else 0.95


def _in_headings(table: Table) -> set[float]:
    """The levels in headings such as "90% CI lower", or in a pair such as "2.5%" and "97.5%"."""
    ends = " ".join(table.header[table.found[end]] for end in ("lower", "upper"))
    stated = numbers(re.findall(r"(?<!\d)\d\d?(?:[.,]\d+)?(?!\d)", ends))
    if np.any(stated > 1):
        stated = stated / 100
    if len(stated) == 2 and np.isclose(stated.sum(), 1) and stated[0] < 0.5:
        stated = np.diff(stated)
    return {level for level in stated.round(6).tolist() if 0.5 <= level < 1}


def _in_column(table: Table) -> Array | None:
    if "level" not in table.found:
        return None
    levels = numbers([cell.rstrip(" %") for cell in table["level"]])
    levels = np.where(levels > 1, levels / 100, levels).round(6)
    unusual, heading = ~np.isin(levels, _USUAL), plain(table.header[table.found["level"]])
    if unusual.any() and heading.rstrip("%") in ("confidence", "level"):  # 1 - p, or anything
        return None
    table.check(unusual, "level", "is no usual level for an interval. Correct it, or give level=")
    return levels
