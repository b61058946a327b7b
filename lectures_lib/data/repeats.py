"""Tables that hold each experiment many times over, such as a running result for every day."""

import re

import numpy as np

from .scales import Array
from .table import Table, plain

_EXPERIMENT = "(experiment|exp|test|abtest|study|trial|campaign)"
_IDS = [f"{_EXPERIMENT}(id|key|no|number)", f"{_EXPERIMENT}(name)?", "id|key", "name"]  # best first
_TIMES = {"date", "time", "timestamp", "hour", "day", "days", "week", "month", "period", "look"}


def refuse_repeats(table: Table, ses: Array, trusted: set[int]) -> None:
    """Refuse ids that recur in a way that a few variants or subgroups would not explain."""
    import pandas as pd

    others = {at: table.header[at] for at in table.others()}
    words = {at: re.findall("[A-Z]?[a-z]+|[A-Z]+", heading) for at, heading in others.items()}
    times = [at for at in others if _TIMES & set(map(str.lower, words[at]))]
    named = [at for pattern in _IDS for at in others if re.fullmatch(pattern, plain(others[at]))]
    key = next((at for at in named or others if at not in times), None)
    if key is None or len(set(table.columns[key])) == len(ses):
        return
    rows = pd.DataFrame(dict(enumerate(table.columns)), index=table.lines).assign(se=ses)
    rows = rows[(rows[key] != "") & ~rows.index.isin(trusted)]
    groups, suspects = rows.groupby(key), []
    if named:
        suspects += rows[key][rows.duplicated()].tolist()  # the same row twice
        for at in times:
            looks = groups[at].nunique()
            if looks.max() >= 5 or (looks - 1).sum() > len(rows) / 4:
                suspects.append(looks.idxmax())
    # Under any heading, a running result gives itself away by an SE that keeps falling.
    steps = np.sign(groups["se"].diff().dropna())
    running = times and len(steps) >= 15 and abs(steps.mean()) > 0.8
    if running or (named and len(rows) >= 5 * groups.ngroups > 0):
        suspects.append(groups.size().idxmax())
    if suspects:
        lines = rows.index[rows[key] == suspects[0]]
        raise ValueError(
            f"{others[key]} {suspects[0]!r} is repeated on {len(lines):,} rows, from {table.place} "
            f"{lines[0]}. Keep one row for each experiment, its final result, "
            "or give trust='all' if every row is a separate experiment"
        )
