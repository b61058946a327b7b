"""An explorer in Jupyter: ipywidgets controls, and a kernel that computes each frame."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import anywidget
import ipywidgets
import traitlets

from .canvas import Canvas, Misfit
from .controls import Control, Slider
from .style import SCRIPT, stylesheet


class Screen(anywidget.AnyWidget):
    """The picture and its readout, repainted whenever ``frame`` changes.

    ``nearby`` holds frames by the positions of the ``inputs``, so that a single step is shown
    without waiting for the kernel.
    """

    _esm = SCRIPT.read_text(encoding="utf-8") + "\nexport default { render };"
    _css = stylesheet()
    html = traitlets.Unicode().tag(sync=True)
    inputs: Any = traitlets.List().tag(sync=True)
    frame: Any = traitlets.List().tag(sync=True)
    nearby: Any = traitlets.Dict().tag(sync=True)


def widget(explorer: Any) -> ipywidgets.VBox:
    """An explorer's controls, above the screen that they drive."""
    controls, canvas = explorer.controls.values(), explorer.canvas
    inputs = [control_widget(control) for control in controls]
    sizes = [len(control.values) for control in controls]

    @lru_cache(maxsize=256)
    def frame(positions: tuple[int, ...], canvas: Canvas) -> list[str] | None:
        try:
            return explorer.frame(positions, canvas)
        except Misfit:
            return None
        except Exception as error:
            # Jupyter would hide the traceback in its log and leave the old numbers showing.
            return [""] * len(canvas.slots) + [f"{type(error).__name__}: {error}"]

    def nearby(positions: tuple[int, ...]) -> dict[str, list[str] | None]:
        steps = _within_a_step(positions, sizes)
        return {",".join(map(str, at)): frame(at, canvas) for at in steps}

    def repaint(_: object) -> None:
        nonlocal canvas
        positions = tuple(each.index for each in inputs)
        with screen.hold_sync():
            if frame(positions, canvas) is None:
                canvas = explorer.canvas_for(positions)
                screen.html = explorer.html_of(explorer.frame(positions, canvas), canvas)
                screen.nearby = {}
            screen.frame = frame(positions, canvas)
        screen.nearby = nearby(positions)

    ids = [each.model_id for each in inputs]
    screen = Screen(html=explorer.html, inputs=ids, nearby=nearby(explorer.start))
    for each in inputs:
        each.observe(repaint, "index")
    return ipywidgets.VBox([*inputs, screen], layout={"max_width": "640px"})


def _within_a_step(positions: tuple[int, ...], sizes: list[int]) -> Iterator[tuple[int, ...]]:
    """These positions, and those that one arrow key reaches. Radio buttons wrap round."""
    for n, size in enumerate(sizes):
        for step in (-1, 0, 1):
            yield *positions[:n], (positions[n] + step) % size, *positions[n + 1 :]


def control_widget(control: Control) -> ipywidgets.Widget:
    """The slider or the radio buttons of one control."""
    kind = ipywidgets.SelectionSlider if isinstance(control, Slider) else ipywidgets.RadioButtons
    return kind(
        options=control.names,
        index=control.start,
        description=control.label,
        style={"description_width": "230px"},
        layout={"width": "auto"},
    ).add_class("explorer-input")
