"""Chromium, and the time from a key press to the repaint."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path

from playwright.sync_api import Browser, Locator, ViewportSize, sync_playwright

from publishing.pdf import find_chromium

from . import SEED

WINDOW = ViewportSize(width=1280, height=900)
STOPWATCH = Path(__file__).with_name("repaint.js").read_text(encoding="utf-8")
IN_UPPER_HALF = """(input) => {
    const [now, most] = [input.ariaValueNow ?? input.value, input.ariaValueMax ?? input.max];
    return 2 * now > Number(most);
}"""
_rng = random.Random(SEED)


@contextmanager
def chromium() -> Iterator[Browser]:
    """A browser that can reach only this machine."""
    if (path := find_chromium()) is None:
        raise SystemExit("This part needs Chrome, Chromium or Edge.")
    offline = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=offline)


def press(box: Locator, key: str, rest: float) -> list[float]:
    """The seconds until a key repaints the box, in a list that is empty if nothing changes.

    The press comes after `rest` milliseconds and a random part of a frame.
    """
    box.evaluate(STOPWATCH)
    box.page.wait_for_timeout(rest + _rng.uniform(0, 17))
    box.page.keyboard.press(key)
    milliseconds = box.page.evaluate("window.repainted")
    return [] if milliseconds is None else [milliseconds / 1000]


def repaint_times(box: Locator, presses: int, rest: float) -> list[float]:
    """Seconds for each of some arrow keys, shared among the controls in the box."""
    box.evaluate("(box) => box.scrollIntoView({block: 'center', behavior: 'instant'})")
    controls, times = box.locator("[role=slider], [type=range], [type=radio]:checked").all(), []
    for number, control in enumerate(controls):
        out, back = ["ArrowRight", "ArrowLeft"][:: -1 if control.evaluate(IN_UPPER_HALF) else 1]
        control.focus()
        box.page.wait_for_timeout(100)
        # Two steps out and two back, which even a short slider has room for.
        for key, _ in zip(
            cycle([out, out, back, back]), range(number, presses, len(controls)), strict=False
        ):
            times += press(box, key, rest)
    if len(times) < presses / 2:
        raise RuntimeError(f"only {len(times)} of {presses} presses repainted {box.inner_text()!r}")
    return times
