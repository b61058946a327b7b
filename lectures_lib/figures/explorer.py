"""An explorer: one Python function, shown as a picture that moves with its controls."""

from collections.abc import Callable, Mapping, Sequence
from html import escape
from types import FunctionType
from typing import Any

from .canvas import Canvas, Panel
from .controls import Control
from .marks import Mark

View = Callable[..., tuple[Sequence[Mark], str]]


class Explorer:
    """A picture and a one-sentence readout, both recomputed when a control moves.

    Parameters
    ----------
    view : function
        Takes a value for each control, by keyword, and returns ``(marks, readout)``.
    controls : mapping
        From each argument of ``view`` to its ``Slider`` or ``Choice``.
    panels : Panel or list of Panel
        The fixed axes.
    alt : str
        What the picture shows, for a reader who cannot see it.
    record : list of mappings
        Settings that the prose quotes. Their readouts join the opening one in the text form.

    Examples
    --------
    >>> from lectures_lib.figures import Axis, Slider, curve
    >>> def line(slope):
    ...     return [curve([0, 1], [0, slope], "posterior")], f"The line ends at {slope}."
    >>> axes = Panel(Axis("x", 0, 1), Axis("y", 0, 3))
    >>> Explorer(line, {"slope": Slider("Slope", [1, 2, 3], start=2)}, axes, alt="A line.")
    Slope 2: The line ends at 2.
    """

    def __init__(
        self,
        view: View,
        controls: Mapping[str, Control],
        panels: Panel | Sequence[Panel],
        *,
        alt: str,
        record: Sequence[Mapping[str, Any]] = (),
    ) -> None:
        self.view, self.controls = _frozen(view), dict(controls)
        self.start = tuple(control.start for control in controls.values())
        self.recorded = [self.start, *map(self._positions, record)]
        self.canvas = Canvas(self.view(**self._values(self.start))[0], panels, alt)
        # Drawn here so that a faulty view fails the cell, not only a widget's callback.
        *slots, readout = self.frame(self.start)
        self.html = self.canvas.html(slots) + (
            f'<p class="readout" data-slot="text" aria-live="polite">{escape(readout)}</p>'
        )

    def frame(self, positions: Sequence[int]) -> list[str]:
        """The contents of every slot, readout last, with the controls at these positions."""
        values = self._values(positions)
        try:
            marks, readout = self.view(**values)
            return [*self.canvas.frame(marks), readout]
        except Exception as error:
            error.add_note(f"The explorer's controls were at {values}.")
            raise

    def widget(self) -> Any:
        """The explorer as ipywidgets, which is how Jupyter shows it."""
        from .widget import widget

        return widget(list(self.controls.values()), self.html, self.frame)

    def _values(self, positions: Sequence[int]) -> dict[str, Any]:
        pairs = zip(self.controls.items(), positions, strict=True)
        return {name: control.values[position] for (name, control), position in pairs}

    def _positions(self, values: Mapping[str, Any]) -> tuple[int, ...]:
        if unknown := set(values) - set(self.controls):
            raise ValueError(f"record names {unknown}; the controls are {list(self.controls)}")
        return tuple(
            control.position(values[name]) if name in values else control.start
            for name, control in self.controls.items()
        )

    def __repr__(self) -> str:
        lines = []
        for positions in self.recorded:
            pairs = zip(self.controls.values(), positions, strict=True)
            settings = "; ".join(f"{control.label} {control.names[at]}" for control, at in pairs)
            lines.append(f"{settings}: {self.frame(positions)[-1]}")
        return "\n".join(lines)

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display({**self.widget()._repr_mimebundle_(), "text/plain": repr(self)}, raw=True)


def _frozen(view: View) -> View:
    """A copy of the function that keeps seeing its notebook's variables as they are now.

    A control can move long after its cell ran, when later cells have reused the same names.
    """
    if not isinstance(view, FunctionType):
        return view
    variables = dict(view.__globals__)

    def rebound(f: FunctionType) -> FunctionType:
        copy = FunctionType(f.__code__, variables, f.__name__, f.__defaults__, f.__closure__)
        copy.__kwdefaults__ = f.__kwdefaults__
        return copy

    for name, value in variables.items():
        if isinstance(value, FunctionType) and value.__globals__ is view.__globals__:
            variables[name] = rebound(value)
    return rebound(view)
