"""A Matplotlib figure as SVG that can sit in a page beside others and follow its theme."""

import base64
import io
import re
import uuid
from html import escape
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import matplotlib
from matplotlib.figure import Figure

from .style import PALETTE

SVG, XLINK = "{http://www.w3.org/2000/svg}", "{http://www.w3.org/1999/xlink}"
# A dark page gives each of these variables another colour.
THEMED = {light: f"var(--figure-{name}, {light})" for name, (light, _) in PALETTE.items()}
# Matplotlib names its groups "axes_1", "text_2" and so on, in every figure alike.
NUMBERED = re.compile(r"[\w.]+_\d+")


def svg_tree(figure: Figure, alt: str) -> Element:
    """Draw the figure, and return its SVG, described to a screen reader by ``alt``."""
    if not alt.strip():
        raise ValueError("alt is empty; it must say what the picture shows")
    file = io.StringIO()
    # A fresh salt keeps the ids of clip paths and markers apart from those of other figures.
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": uuid.uuid4().hex}):
        figure.savefig(file, format="svg", dpi=200, facecolor="none")
    svg = ElementTree.fromstring(file.getvalue())
    svg.attrib = {"viewBox": svg.attrib["viewBox"], "role": "img", "aria-label": alt}
    for element in svg.iter():
        _fit_for_a_page(element)
    return svg


def _fit_for_a_page(element: Element) -> None:
    """Drop the namespaces and spacing that HTML does not need, and what would affect the page."""
    element[:] = [child for child in element if child.tag not in (SVG + "metadata", SVG + "style")]
    element.tag = element.tag.removeprefix(SVG)
    element.attrib = {
        name.removeprefix(XLINK): " ".join(value.split()) for name, value in element.items()
    }
    element.tail = None
    if len(element):
        element.text = None
    if element.tag == "g" and NUMBERED.fullmatch(element.get("id", "")):
        del element.attrib["id"]
    if style := element.get("style"):
        element.set("style", _themed(style))


def _themed(style: str) -> str:
    """The same CSS, in the page's font and colours.

    >>> _themed("fill: #22272e; font-family: 'DejaVu Sans'; opacity: 0.5")
    'fill: var(--figure-ink, #22272e); opacity: 0.5'
    """
    rules = [rule.split(": ", 1) for rule in style.split("; ")]
    return "; ".join(
        f"{name}: {THEMED.get(value, value)}" for name, value in rules if name != "font-family"
    )


def as_html(svg: Element) -> str:
    """The markup of a picture."""
    return f'<div class="picture">{ElementTree.tostring(svg, encoding="unicode")}</div>'


def as_image(html: str, alt: str) -> str:
    """A picture's markup as an image, on its own paper."""
    [svg] = ElementTree.fromstring(html)
    svg.set("xmlns", SVG.strip("{}"))
    svg.set("style", "background: white; font-family: sans-serif")
    source = "data:image/svg+xml;base64," + base64.b64encode(ElementTree.tostring(svg)).decode()
    return f'<img class="picture-plain" width="620" alt="{escape(alt)}" src="{source}">'
