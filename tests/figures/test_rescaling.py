"""What a reader gets, after an edit, in place of the errors that stop the book's own build."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest

from lectures_lib import figures as draw

UNIT = draw.Axis("x", 0, 1)


def pieces(html, number=0):
    """The corners of each piece of a mark, in the SVG's units."""
    path = ElementTree.fromstring(f"<p>{html}</p>").findall(".//path[@data-slot]")[number]
    parts = [np.array(part.split(), float).reshape(-1, 2) for part in path.get("d").split("m")[1:]]
    corners = np.vstack(parts).cumsum(axis=0) * float(path.get("transform")[6:-1])
    return np.split(corners, np.cumsum([len(part) for part in parts])[:-1])


def words(html):
    return re.findall(r">([^<>]+)</text>", html)


@pytest.mark.parametrize(
    "axis",
    [
        draw.Axis("y", 1, 10),
        draw.Axis("y", 10, 1),
        draw.Axis("y", 1, 10, log=True),
        draw.Axis("y", 1, 10, ticks=[1, 5, 10]),
    ],
)
def test_axes_widen_until_matplotlib_shows_the_same_points_inside_them(axis):
    x, y, drawn_on = [-3, 0.5, 2], [0.2, 300, 4], []

    def background(axes):
        drawn_on.append(axes)
        axes.plot(x, y, gid="reference")

    panel = draw.Panel(UNIT, axis, background=background)
    html = draw.plot([draw.curve(x, y, "prior")], panel, alt="A peak.").html
    reference = ElementTree.fromstring(html).find(".//g[@id='reference']/path").get("d")
    expected = np.array(re.findall(r"[\d.]+", reference), float)
    assert pieces(html)[0].ravel() == pytest.approx(expected, abs=0.11)
    [axes] = drawn_on
    assert all(map(axes.viewLim.contains, x, y))
    assert axes.yaxis_inverted() == (axis.low > axis.high)
    assert "100" in words(html)


def test_stacked_panels_stay_in_line_and_names_stay_on_their_ticks():
    named = draw.Axis("", 0, 1, ticks={0: "no", 1: "yes"})
    marks = [draw.vline(0.5), draw.vline(0.5, panel=1), draw.text(4, 3, "far", panel=1)]
    html = draw.plot(marks, [draw.Panel(UNIT, UNIT), draw.Panel(UNIT, named)], alt="Rules.").html
    assert pieces(html, 0)[0][0, 0] == pieces(html, 1)[0][0, 0]
    assert {"no", "yes", "far", "4"} <= set(words(html))


@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf])
def test_a_point_with_no_place_leaves_a_gap(bad):
    x, y = np.linspace(0, 1, 5), [0, 1, bad, 1, 0]
    marks = [draw.curve(x, y, "prior"), draw.points(x, y, "data"), draw.band(x, 0, y, "prior")]
    html = draw.plot([*marks, draw.text(bad, 0, "lost")], draw.Panel(UNIT, UNIT), alt="Gap.").html
    assert [len(pieces(html, number)) for number in range(3)] == [2, 4, 1]
    assert "lost" not in words(html)


def rising(slope=2, record=()):
    def view(slope):
        return [draw.curve([0, 1], [0, slope], "prior")], f"Ends at {slope}."

    controls = {"slope": draw.Slider("Slope", range(101), start=slope)}
    panel = draw.Panel(UNIT, draw.Axis("y", 0, 10))
    return draw.Explorer(view, controls, panel, alt="A line.", record=record)


def test_a_slider_redraws_the_axes_seldom_and_gives_them_back():
    screen = rising().widget()
    opening, redrawn = words(screen.html), []
    screen.observe(lambda _: redrawn.extend(screen.positions), "html")
    for slope in [*range(30), 28, 27, 26, 25, 24, 3]:
        screen.positions = [slope]
        assert screen.frame[-1] == f"Ends at {slope}."
    assert redrawn == [11, 15, 20, 27, 3]
    assert words(screen.html) == opening


def test_a_start_joins_the_stops_and_a_record_that_is_no_stop_is_passed_over():
    shown = rising(12.5, record=[{"slope": 0.5}, {"slope": 90}])
    assert shown.controls["slope"].values[12:15] == [12, 12.5, 13]
    assert repr(shown) == "Slope 12.5: Ends at 12.5.\nSlope 90: Ends at 90."
    assert draw.Slider("a", [3, 2, 1], start=2.2, format="{:.0f}").values == [3, 2.2, 1]


@pytest.mark.parametrize("edit", [{"slope": 12}, {"slope": 2.5}, {"record": [{"slope": 0.5}]}])
def test_the_books_own_runs_refuse_all_three(monkeypatch, edit):
    monkeypatch.setenv("LECTURES_STRICT", "1")
    with pytest.raises(ValueError, match="past the 'y' axis|no stop at"):
        rising(**edit)


def test_a_view_that_never_repeats_itself_is_still_drawn():
    heights = (10.0**power for power in range(40))

    def view(step):
        return [draw.hline(next(heights))], f"Step {step}."

    controls = {"step": draw.Slider("Step", range(5))}
    screen = draw.Explorer(view, controls, draw.Panel(UNIT, UNIT), alt="A rule.").widget()
    screen.positions = [3]
    assert screen.frame[0] and screen.frame[-1] == "Step 3."


@pytest.mark.parametrize(("low", "shown"), [(0.01, 2), (1e-250, 3)])
def test_a_tail_that_underflows_leaves_a_log_axis_drawable(low, shown):
    tail = draw.curve(np.linspace(0, 1, 5), [1, 1e-49, 1e-200, 1e-320, 0], "prior")
    panel = draw.Panel(UNIT, draw.Axis("Density", low, 1, log=True))
    [drawn] = pieces(draw.plot([tail], panel, alt="A tail.").html)
    assert len(drawn) == shown


@pytest.mark.parametrize("high", [0, np.nan, np.inf])
@pytest.mark.parametrize("log", [False, True])
def test_an_axis_with_no_usable_end_takes_one_from_its_marks(high, log):
    panel = draw.Panel(UNIT, draw.Axis("y", 0, high, log=log))
    assert "100" in words(draw.plot([draw.hline(120)], panel, alt="A rule.").html)
