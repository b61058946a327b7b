"""A small table that reads the same in a notebook and as plain text."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from itertools import pairwise
from math import floor, log10


def rounded(value: float, scale: float | None = None) -> str:
    """Write `value` to the decimal place that gives `scale` four significant figures.

    >>> rounded(1186.7793), rounded(0.01936492), rounded(-4e-13, scale=3000)
    ('1,187', '0.01936', '0')
    """
    scale = abs(value if scale is None else scale)
    places = max(0, 3 - floor(log10(scale) + 1e-9)) if scale else 0
    text = f"{value:z,.{places}f}"
    return text.rstrip("0").rstrip(".") if places else text


def distinguished(values: Sequence[float], scale: float) -> list[str]:
    """The values `rounded` alike, with more decimals if two that differ would read the same.

    >>> distinguished([5000.3, 5000.1, 0], scale=6000)
    ['5,000.3', '5,000.1', '0']
    """
    ordered = sorted(values)
    # A gap under a billionth of the scale is only the error of a sum.
    pairs = [(low, high) for low, high in pairwise(ordered) if high - low > 1e-9 * scale]
    while any(rounded(low, scale) == rounded(high, scale) for low, high in pairs):
        scale = min(scale, 10_000) / 10
    return [rounded(value, scale) for value in values]


def percentage(chance: float) -> str:
    """Write a chance to a tenth of a percent."""
    return f"{chance:z.1%}"


@dataclass(frozen=True, repr=False)
class Table:
    """Rows of text under a header, with a closing sentence."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str

    def __repr__(self) -> str:
        lines = [self.header, *self.rows]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        text = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in lines]
        return "\n".join([*text, self.note])

    def _repr_html_(self) -> str:
        def row(tag: str, cells: Sequence[str]) -> str:
            return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

        head, body = row("th", self.header), "".join(row("td", cells) for cells in self.rows)
        table = f'<table class="dataframe"><thead>{head}</thead><tbody>{body}</tbody></table>'
        return f"{table}<p>{escape(self.note)}</p>"


class ShownAsTable:
    """A result that keeps its numbers as attributes and shows as its `table`."""

    def table(self) -> Table:
        raise NotImplementedError

    def __repr__(self) -> str:
        return repr(self.table())

    def _repr_html_(self) -> str:
        return self.table()._repr_html_()
