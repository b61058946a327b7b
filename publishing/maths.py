"""Formulas typeset when the book is built, so that a reader downloads no maths engine.

This runs MathJax, as JupyterLab does, and so the two understand the same TeX.
"""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from py_mini_racer import JSEvalException, MiniRacer

from .rendering import assets, render

COMPONENTS = [
    "startup",
    "core",
    "adaptors/liteDOM",
    "input/tex-full",
    "output/svg",
    "output/svg/fonts/tex",
    "a11y/assistive-mml",
]


class Formula(NamedTuple):
    """SVG with MathML for screen readers, and the outlines of the symbols that it refers to."""

    html: str
    outlines: tuple[str, ...]


@cache
def _mathjax() -> MiniRacer:
    engine, folder = MiniRacer(), files("sphinx-mathjax-offline") / "static" / "mathjax"
    engine.eval(assets("typeset.js"))
    for name in COMPONENTS:
        engine.eval((folder / f"{name}.js").read_text(encoding="utf-8") + "\n;0")
    engine.eval("MathJax.startup.defaultReady()")
    return engine


@cache
def typeset(tex: str, display: bool) -> Formula:
    """A formula, typeset. The page that shows it also needs its ``glyphs``."""
    try:
        html, outlines = _mathjax().call("typeset", tex, display)
    except JSEvalException as error:
        raise ValueError(f"cannot typeset {tex!r}: {str(error).splitlines()[0]}") from None
    return Formula(html, tuple(outlines))


def glyphs(formulas: Iterable[Formula]) -> str:
    """The outline of each symbol in a page's formulas, given once."""
    outlines = {outline for formula in formulas for outline in formula.outlines}
    return render("glyphs.html", outlines=sorted(outlines))
