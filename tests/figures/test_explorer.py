import base64
import json
import re
import zlib
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.path import Path

from lectures_lib import figures as draw
from publishing.static import static_html

AXES = draw.Panel(draw.Axis("x", 0, 1), draw.Axis("y", 0, 10))


@pytest.fixture
def strict(monkeypatch):
    monkeypatch.setenv("LECTURES_STRICT", "1")


def line(slope, height=0):
    marks = [draw.curve([0, 1], [height, height + slope], "prior"), draw.hline(height)]
    return marks, f"Ends at {height + slope}."


def explorer(view=line, slopes=range(6), **options):
    controls = {"slope": draw.Slider("Slope", slopes, 2), "height": draw.Slider("Height", [0, 1])}
    return draw.Explorer(view, controls, AXES, alt="A line.", **options)


def vertices(element):
    steps = np.reshape(re.findall(r"-?\d+", element.get("d")), (-1, 2)).astype(float)
    return steps.cumsum(axis=0) * float(element.get("transform")[6:-1])


@pytest.mark.parametrize("log", [False, True])
def test_marks_land_where_matplotlib_draws_the_same_points(log):
    x, y = [0.1, 0.5, 0.9], [2, 9, 4]
    panel = draw.Panel(
        draw.Axis("x", 0, 1),
        draw.Axis("y", 1, 10, log=log),
        background=lambda axes: axes.plot(x, y, gid="reference"),
    )
    picture = draw.plot([draw.curve(x, y, "prior", label="ours")], panel, alt="Two lines.")
    svg = ElementTree.fromstring(picture.html)
    reference = re.findall(r"[\d.]+", svg.find(".//g[@id='reference']/path").get("d"))
    ours = vertices(svg.find(".//path[@data-slot='d']"))
    assert ours.ravel() == pytest.approx(np.array(reference, float), abs=0.11)


def test_dropping_level_points_leaves_the_area_the_same():
    x = np.linspace(0, 1, 101)
    marks = [draw.band(x, 0, np.clip(20 * x - 5, 0, 5), "gain"), draw.bars(0.5, 10, "loss", 1)]
    paths = ElementTree.fromstring(draw.plot(marks, AXES, alt="A ramp.").html)
    ramp, whole = map(vertices, paths.findall(".//path[@data-slot='d']"))
    scatter = np.random.default_rng(0).uniform(whole.min(0), whole.max(0), (100_000, 2))
    assert Path(ramp).contains_points(scatter).mean() == pytest.approx(0.3125, abs=0.005)
    assert len(ramp) < 40


@pytest.mark.parametrize(
    ("mark", "message"),
    [
        (draw.curve([0, 1], [0, 11], "prior"), "'prior' mark runs from 0 to 11, past the 'y' axis"),
        (draw.points(0.5, np.nan, "data"), "NaN"),
        (draw.vline(0.5, "posterier"), "role is 'posterier'"),
        (draw.vline(0.5, panel=1), "panel is 1"),
    ],
)
def test_a_mark_that_would_not_be_seen_is_refused_in_the_book(strict, mark, message):
    with pytest.raises(ValueError, match=message):
        draw.plot([mark], AXES, alt="Nothing.")


def test_a_mark_may_be_clipped_on_purpose():
    picture = draw.plot([draw.curve([0, 1], [0, np.inf], "prior", clip=True)], AXES, alt="Up.")
    assert (
        ElementTree.fromstring(picture.html).find(".//g[@clip-path]/path[@data-slot]") is not None
    )


def test_building_the_page_tries_every_state():
    with pytest.raises(ValueError, match="past the 'y' axis") as raised:
        static_html(explorer(slopes=range(11)))
    assert "{'slope': 10, 'height': 1}" in raised.value.__notes__[0]


def test_too_many_states_are_refused_with_the_control_to_coarsen():
    with pytest.raises(ValueError, match="8,002 states.*'Slope'"):
        static_html(explorer(slopes=np.linspace(0, 4, 4001)))


def test_the_marks_may_not_change_between_states():
    def unsteady(slope, height):
        return [draw.hline(1, "prior" if slope else "loss")], ""

    with pytest.raises(ValueError, match="same marks"):
        static_html(explorer(unsteady))


def test_a_slot_is_stored_only_along_the_controls_that_change_it():
    packed = re.search(r"<script[^>]*>(.*)</script>", static_html(explorer()))[1]
    slots = json.loads(zlib.decompress(base64.b64decode(packed)))["slots"]
    assert [len(slot["contents"]) for slot in slots] == [12, 2, 12]


def test_a_frame_is_in_the_order_of_the_slots_in_the_page():
    def scattered(a):
        return [draw.hline(a, panel=1), draw.text(0, a, "a"), draw.vline(a / 9, panel=1)], ""

    shown = draw.Explorer(scattered, {"a": draw.Slider("a", [1, 2])}, [AXES, AXES], alt="Rules.")
    slots = ElementTree.fromstring(f"<div>{shown.html}</div>").findall(".//*[@data-slot]")
    assert [slot.get(slot.get("data-slot"), slot.text or "") for slot in slots] == shown.frame([0])


def test_the_text_form_carries_the_recorded_readouts():
    assert repr(explorer(record=[{"slope": 5}])).splitlines() == [
        "Slope 2; Height 0: Ends at 2.",
        "Slope 5; Height 0: Ends at 5.",
    ]


def test_a_widget_moves_alone_and_ignores_later_cells():
    notebook = {"draw": draw}
    exec("scale = 1\ndef scaled(x): return scale * x", notebook)
    exec("def view(slope, height): return [draw.hline(1)], str(scaled(slope))", notebook)
    first = explorer(notebook["view"]).widget()
    notebook["scale"] = 100
    second = explorer(notebook["view"]).widget()
    second.positions, first.positions = [1, 0], [3, 0]
    assert (first.frame[-1], second.frame[-1]) == ("3", "100")


def test_the_frames_sent_ahead_are_those_of_the_neighbouring_states():
    screen = explorer().widget()
    screen.positions = [4, 0]
    readouts = {place: frame[-1] for place, frame in screen.nearby.items()}
    ends = {"3,0": 3, "4,0": 4, "5,0": 5, "4,1": 5}
    assert readouts == {place: f"Ends at {end}." for place, end in ends.items()}


def test_an_error_in_a_widget_replaces_the_old_numbers():
    screen = explorer(lambda slope, height: line(1 / (5 - slope))).widget()
    screen.positions = [5, 0]
    assert screen.frame[-1].startswith("ZeroDivisionError")


def test_words_stay_text_and_ids_are_not_shared():
    def hostile(slope, height):
        return [draw.text(0, 1, "<b>$1 & $2"), draw.hline(1, clip=True)], '"><script>'

    pages = [static_html(explorer(hostile)) for _ in range(2)]
    assert pages[0].count("<script") == 1 and "<b>" not in pages[0]
    first, second = (set(re.findall(r' id="([^"]+)"', page)) for page in pages)
    assert first and not first & second


def test_a_pyplot_figure_gets_alt_text_and_follows_the_theme():
    import matplotlib.pyplot as plt

    plt.plot([0, 1], **draw.line_style("posterior"))
    picture = draw.show(alt="A line.")
    assert 'aria-label="A line."' in picture.html and "var(--figure-blue" in picture.html
    assert plt.get_fignums() == []
