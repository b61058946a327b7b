"""Axes that Matplotlib draws once, and the path data that puts marks on them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, Polygon
from matplotlib.text import Text
from matplotlib.transforms import Affine2D
from numpy.typing import NDArray

from .marks import Mark
from .style import STYLE, line_style
from .svg import as_html, svg_tree

# Path data are whole numbers of this many steps to the printer's point.
STEPS = 5


@dataclass(frozen=True)
class Axis:
    """A fixed axis. ``ticks`` lists positions or maps them to names; ``format`` is a template."""

    label: str
    low: float
    high: float
    format: str = "{:,g}"
    ticks: Sequence[float] | Mapping[float, str] | None = None
    log: bool = False


@dataclass(frozen=True)
class Panel:
    """A pair of axes, ``height`` inches tall; ``background`` may draw on them with Matplotlib."""

    x: Axis
    y: Axis
    title: str = ""
    height: float = 2.9
    background: Callable[[Axes], object] | None = None


def written(value: float, template: str) -> str:
    """A number in a format template, with a proper minus sign in front of any unit.

    >>> written(-5000, "${:,.0f}")
    '−$5,000'
    """
    digits = template.format(abs(value))
    return "−" + digits if value < 0 and digits != template.format(0) else digits


class Canvas:
    """Panels stacked from top to bottom, with a slot in the SVG for whatever can change."""

    def __init__(self, marks: Sequence[Mark], panels: Panel | Sequence[Panel], alt: str) -> None:
        self.panels = [panels] if isinstance(panels, Panel) else list(panels)
        marks = _in_page_order(marks)
        self.looks = [_look(mark) for mark in marks]
        # Labels are plain text: two dollar signs in one do not start a formula.
        with matplotlib.rc_context(STYLE | {"text.parse_math": False}):
            figure = draw_axes(marks, self.panels)
            self.svg = svg_tree(figure, alt)
        # SVG measures downwards from the top.
        to_svg = Affine2D().translate(0, -figure.bbox.height)
        to_svg.scale(STEPS, -STEPS)
        self.transforms = [axes.transData + to_svg for axes in figure.axes]
        self.reach = 3 * STEPS * max(figure.bbox.size)
        self.slots = []
        for number, mark in enumerate(marks):
            [group] = self.svg.findall(f".//g[@id='mark{number}']")
            group.attrib, element = {}, group[0]
            if mark.kind == "text":
                element.attrib = {"style": element.attrib["style"]}
                self.slots += [(group, "transform"), (element, "text")]
            else:
                if mark.clip:
                    group.set("clip-path", element.attrib["clip-path"])
                element.attrib = {"style": element.attrib["style"]}
                element.set("transform", f"scale({1 / STEPS})")
                self.slots.append((element, "d"))

    def frame(self, marks: Sequence[Mark]) -> list[str]:
        """What belongs in each slot to show these marks."""
        marks = _in_page_order(marks)
        if [_look(mark) for mark in marks] != self.looks:
            raise ValueError(
                "every state must give the same marks, in the same order and style; "
                "to hide one, give it no points"
            )
        contents = []
        for mark in marks:
            pieces = self._place(mark)
            if mark.kind == "text":
                x, y = pieces[0, 0] / STEPS
                contents += [f"translate({x:g} {y:g})", mark.words]
            else:
                contents.append(_path_data(pieces))
        return contents

    def html(self, frame: Sequence[str]) -> str:
        """The picture, with its slots filled."""
        for (element, name), content in zip(self.slots, frame, strict=True):
            element.set("data-slot", name)
            if name == "text":
                element.text = content
            else:
                element.set(name, content)
        return as_html(self.svg)

    def _place(self, mark: Mark) -> NDArray[np.int64]:
        panel = self.panels[mark.panel]
        x, y = np.broadcast_arrays(_on(panel.x, mark.x, mark), _on(panel.y, mark.y, mark))
        placed = self.transforms[mark.panel].transform(np.column_stack([x.ravel(), y.ravel()]))
        return np.rint(placed.clip(-self.reach, self.reach)).astype(int).reshape(*x.shape, 2)


def _in_page_order(marks: Sequence[Mark]) -> list[Mark]:
    """The script fills slots in the order in which the SVG has them, which is panel by panel."""
    return sorted(marks, key=lambda mark: mark.panel)


def _look(mark: Mark) -> tuple[object, ...]:
    return mark.kind, mark.role, mark.label, mark.panel, mark.size, mark.opacity, mark.clip


def _on(axis: Axis, values: NDArray[np.float64] | None, mark: Mark) -> NDArray[np.float64]:
    """The values of a mark along one axis, refused if some would not be seen."""
    if values is None:
        return np.array([[axis.low, axis.high]])
    if values.size == 0:
        return values
    low, high = sorted([axis.low, axis.high])
    least, most, slack = values.min(), values.max(), 1e-3 * (low if axis.log else high - low)
    name = f"the {mark.label or mark.words or mark.role!r} mark"
    if np.isnan(least):
        raise ValueError(f"{name} holds a NaN along the {axis.label!r} axis")
    if not mark.clip and (least < low - slack or most > high + slack):
        raise ValueError(
            f"{name} runs from {least:g} to {most:g}, past the {axis.label!r} axis "
            f"({low:g} to {high:g}): widen the axis, or pass clip=True if that is meant"
        )
    return values.clip(-1e100, 1e100)


def _path_data(pieces: NDArray[np.int64]) -> str:
    """SVG path data in relative steps, which are short and compress well."""
    if pieces.size == 0:
        return ""
    keep, first = np.ones(pieces.shape[:2], bool), np.zeros(pieces.shape[:2], bool)
    dx, dy = np.diff(pieces[..., 0]), np.diff(pieces[..., 1])
    # A point in the middle of a level stretch adds nothing.
    keep[:, 1:-1] = (dy[:, 1:] != 0) | (dy[:, :-1] != 0) | (dx[:, 1:] * dx[:, :-1] <= 0)
    first[:, 0] = True
    steps = np.diff(pieces[keep], axis=0, prepend=0)
    template = "".join(["m%d %d" if starts else " %d %d" for starts in first[keep].tolist()])
    return template % tuple(steps.ravel().tolist())


def draw_axes(marks: Sequence[Mark], panels: Sequence[Panel]) -> Figure:
    """The axes, the key, and a styled stand-in for each mark."""
    labelled = [mark for mark in marks if mark.label]
    widest = max((len(mark.label) for mark in labelled), default=0)
    one_row = sum(len(mark.label) + 5 for mark in labelled) <= 56
    columns = max(1, len(labelled) if one_row else min(len(labelled), 62 // (widest + 5)))
    heights = [panel.height for panel in panels]
    key_height = 0.25 * np.ceil(len(labelled) / columns)
    figure = Figure((STYLE["figure.figsize"][0], sum(heights) + key_height), dpi=72)
    stack = figure.subplots(len(panels), squeeze=False, height_ratios=heights)[:, 0]
    for axes, panel in zip(stack, panels, strict=True):
        if panel.background:
            panel.background(axes)
        axes.set_title(panel.title)
        _rule(axes, "x", panel.x)
        _rule(axes, "y", panel.y)
    figure.align_ylabels()
    for number, mark in enumerate(marks):
        if mark.panel not in range(len(panels)):
            raise ValueError(f"panel is {mark.panel}; it must be from 0 to {len(panels) - 1}")
        axes, artist = stack[mark.panel], _stand_in(mark)
        artist.set(gid=f"mark{number}", transform=axes.transAxes, in_layout=False, zorder=3)
        axes.add_artist(artist)
    if labelled:
        keys = [_key(mark) for mark in labelled]
        figure.legend(handles=keys, loc="outside upper center", ncols=columns)
    return figure


def _rule(axes: Axes, name: str, axis: Axis) -> None:
    axes.set(**{f"{name}scale": "log" if axis.log else "linear", f"{name}label": axis.label})
    ruler = getattr(axes, f"{name}axis")
    names = axis.ticks if isinstance(axis.ticks, Mapping) else {}
    if axis.ticks is not None:
        ruler.set_ticks(list(axis.ticks))
    elif not axis.log:
        ruler.get_major_locator().set_params(nbins=6, steps=[1, 2, 5, 10])
    if not axis.label and axis.ticks is not None and len(axis.ticks) == 0:
        axes.spines["bottom" if name == "x" else "left"].set_visible(False)
    ruler.set_major_formatter(lambda value, _: names.get(value, written(value, axis.format)))
    ruler.minorticks_off()
    axes.set(**{f"{name}lim": (axis.low, axis.high)})


def _stand_in(mark: Mark) -> Artist:
    style: dict[str, Any] = {**line_style(mark.role), "alpha": mark.opacity}
    if mark.kind == "text":
        return Text(0.5, 0.5, "x", color=style["color"], ha=mark.align, clip_on=False)
    if mark.kind == "area":
        return Polygon([(0, 0), (1, 0), (1, 1)], linewidth=0, **style)
    if mark.kind == "dots":
        style["linestyle"] = "-"
    ends: Any = "round" if mark.kind == "dots" else "butt"
    return Line2D([0, 1], [0, 1], linewidth=mark.size * STEPS, solid_capstyle=ends, **style)


def _key(mark: Mark) -> Artist:
    style = {**line_style(mark.role), "alpha": mark.opacity, "label": mark.label}
    if mark.kind == "area":
        return Patch(linewidth=0, **style)
    if mark.kind == "dots":
        return Line2D(
            [], [], marker="o", markersize=mark.size, markeredgewidth=0, linewidth=0, **style
        )
    return Line2D([], [], linewidth=min(max(mark.size, 1.5), 4), **style)
