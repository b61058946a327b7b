"""An explorer's controls: each is a label and a short list of values."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from .canvas import written
from .strict import strict


class Control:
    """The values that one argument can take, their names, and the position to start from."""

    def __init__(self, label: str, values: list[Any], names: list[str], start: Any) -> None:
        if len(set(names)) < max(2 if strict() else 1, len(values)):
            raise ValueError(f"{label!r} shows {names}; it needs two or more distinct names")
        self.label, self.values, self.names = label, values, names
        self.start = 0 if start is None else self.position(start)

    def __contains__(self, value: Any) -> bool:
        return _tidy(value) in self.values

    def position(self, value: Any) -> int:
        """Where a value stands in the list."""
        if value not in self:
            raise ValueError(f"{self.label!r} has no stop at {value!r}; it has {self.values}")
        return self.values.index(_tidy(value))


class Slider(Control):
    """A slider over numbers, each shown through the template ``format``.

    A ``start`` that is not among the values joins them.
    """

    kind = "range"

    def __init__(
        self, label: str, values: Iterable[float], start: float | None = None, format: str = "{:,g}"
    ) -> None:
        stops = [_tidy(value) for value in values]
        if not strict():
            if start is not None and _tidy(start) not in stops:
                stops = sorted([*stops, _tidy(start)], reverse=stops[:1] > stops[-1:])
            # Of the stops that would read the same, one is kept: the start, if it is among them.
            every = stops if start is None else [*stops, _tidy(start)]
            stops = list({written(stop, format): stop for stop in every}.values())
        super().__init__(label, stops, [written(stop, format) for stop in stops], start)


class Choice(Control):
    """Radio buttons, over names or over a mapping from each name to its value."""

    kind = "radio"

    def __init__(
        self, label: str, options: Iterable[str] | Mapping[str, Any], start: Any = None
    ) -> None:
        named = options if isinstance(options, Mapping) else {name: name for name in options}
        super().__init__(label, [_tidy(value) for value in named.values()], list(named), start)


def _tidy(value: Any) -> Any:
    """A plain Python value, without the dust that ``np.linspace`` leaves (0.30000000000000004)."""
    value = value.item() if isinstance(value, np.generic) else value
    return float(f"{round(value, 15):.12g}") + 0.0 if isinstance(value, float) else value
