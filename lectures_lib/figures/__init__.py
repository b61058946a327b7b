"""The book's pictures: ``from lectures_lib import figures as draw``."""

from .axes import Axis, Panel
from .controls import Choice, Slider
from .explorer import Explorer
from .marks import Mark, band, bars, curve, hline, points, segments, text, vline
from .pictures import Picture, plot, show
from .style import COLOURS, STYLE, line_style

__all__ = [
    "COLOURS",
    "STYLE",
    "Axis",
    "Choice",
    "Explorer",
    "Mark",
    "Panel",
    "Picture",
    "Slider",
    "band",
    "bars",
    "curve",
    "hline",
    "line_style",
    "plot",
    "points",
    "segments",
    "show",
    "text",
    "vline",
]
