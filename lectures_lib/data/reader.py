"""A history of experiments, from the reader's own file."""

from __future__ import annotations

import csv
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from .layouts import COUNTS, HEADINGS, effects, layouts_for
from .numerals import read_numbers
from .pooled import refuse_pooled, refuse_summaries
from .repeats import refuse_repeats
from .scales import SCALES
from .table import find_table

if TYPE_CHECKING:
    import pandas as pd


def read_experiments(
    path: str | Path,
    scale: str | None = None,
    *,
    columns: Mapping[str, str] | None = None,
    decimal: str | None = None,
    level: float | None = None,
    hidden: str | None = None,
    trust: Collection[int] | Literal["all"] = (),
) -> pd.DataFrame:
    """Read a CSV or xlsx file with a row for each experiment.

    Parameters
    ----------
    path
        Its columns are `estimate` and `se`; or `estimate` with an interval, `lower` and `upper`;
        or `treated_successes`, `treated_trials`, `control_successes` and `control_trials`.
    scale
        What counts become: a "difference" in rates (by default), a "log ratio" or an "arcsine"
        difference. For estimates that look like ratios, "log ratio" takes their logarithms, and
        "difference" leaves them as they are.
    columns
        The file's own heading for any of those columns, as in ``{"estimate": "Uplift"}``.
    decimal
        The decimal mark, "." or ",". It is needed only where a number could be read both ways.
    level
        The intervals' level, such as 0.9. By default it is what the file says, or else 0.95.
    hidden
        Whether to "read" or "skip" a workbook's hidden rows, if it has any.
    trust
        The line numbers of real experiments that look like totals or repeats, or "all".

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

    _check_choice("scale", scale, SCALES)
    _check_choice("decimal", decimal, [".", ","])
    _check_choice("hidden", hidden, ["read", "skip"])
    for name in (columns := columns or {}):
        _check_choice("each key of columns", name, HEADINGS)
    if level is not None and not (isinstance(level, float) and 0.5 <= level < 1):
        raise ValueError(f"level must be at least 0.5 and under 1, such as 0.9, not {level!r}")
    if not isinstance(trust, Collection) or (isinstance(trust, str) and trust != "all"):
        raise ValueError(f"trust must be a list of line numbers, or 'all', not {trust!r}")
    try:
        table = find_table(Path(path), layouts_for(scale, columns), HEADINGS, columns, hidden)
        trusted = set(table.lines if isinstance(trust, str) else trust)
        refuse_summaries(table, trusted)
        values = read_numbers(table, table.layout, decimal)
        estimates, ses = effects(table, values, scale, level)
        refuse_pooled(table, values, estimates, ses, trusted)
        refuse_repeats(table, ses, trusted)
    except (ValueError, csv.Error) as error:
        raise ValueError(f"{Path(path).name}: {error}.") from None
    kept = [at for at in table.others() if table.header[at] not in ("", "estimate", "se")]
    frame = pd.DataFrame({at: list(map(str, table.columns[at])) for at in kept})
    frame = frame.set_axis([table.header[at] for at in kept], axis=1)
    frame = frame.assign(estimate=estimates, se=ses)
    frame.attrs["scale"] = "log ratio" if scale == "log ratio" else "as in the file"
    if table.layout == COUNTS:
        frame.attrs["scale"] = SCALES[scale or "difference"][1]
    return frame


def _check_choice(name: str, value: str | None, choices: Collection[str]) -> None:
    if value not in (None, *choices):
        raise ValueError(f"{name} must be one of {list(choices)}, not {value!r}")
