"""Key press to repaint in JupyterLab: each explorer, and the same figure under `interact`."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import nbformat
from nbformat.v4 import new_code_cell
from playwright.sync_api import Locator, Page

from lectures_lib.course.chapters import BOOK
from lectures_lib.course.student import student_copy

from .browser import IN_UPPER_HALF, WINDOW, chromium, press, repaint_times
from .tables import AGAINST_PEER, against_peer, duration, judged, row, table

PRESSES = 7
# Milliseconds between presses. `interact` goes on sending its picture to and fro after a repaint.
REST = 150
SETTINGS = {
    "ServerApp": {"allow_root": True, "open_browser": False},
    "LabApp": {
        "open_browser": False,
        "expose_app_in_browser": True,
        "news_url": None,
        "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "extension_manager": "readonly",
    },
}
RUN = """async (path) => {
    const panel = await jupyterapp.commands.execute("docmanager:open", {path});
    await panel.context.ready;
    await panel.sessionContext.ready;
    await panel.sessionContext.session.kernel.info;
    await jupyterapp.commands.execute("notebook:run-all-cells");
}"""
# JupyterLab would fold the section when an arrow key is pressed on one of the peer's radio buttons.
KEEP_KEYS = """addEventListener(
    "keydown", (key) => key.target.matches(".peer [type=radio]") && key.stopPropagation(), true
)"""
CLOSE = """async () => {
    const panel = jupyterapp.shell.currentWidget;
    await panel.sessionContext.shutdown();
    panel.dispose();
}"""


@contextmanager
def jupyterlab(home: Path) -> Iterator[str]:
    """The address of the server that `lectures start` opens on `home / "notebooks"`."""
    (home / "jupyter_server_config.json").write_text(json.dumps(SETTINGS))
    # The question about news would otherwise stay on the screen.
    notices = home / "lab/user-settings/@jupyterlab/apputils-extension"
    notices.mkdir(parents=True)
    (notices / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    places = {"JUPYTER_CONFIG_DIR": str(home), "JUPYTER_RUNTIME_DIR": str(home)}
    command = (Path(sys.executable).with_name("lectures"), "start", home / "notebooks")
    with (home / "log").open("w") as log:
        server = subprocess.Popen(command, env=os.environ | places, stdout=log, stderr=log)
    try:
        while "is running at" not in (home / "log").read_text():
            if server.poll() is not None:
                raise RuntimeError((home / "log").read_text())
            time.sleep(0.1)
        details = json.loads(next(home.glob("jpserver-*.json")).read_text())
        yield f"{details['url']}lab?token={details['token']}"
    finally:
        server.terminate()
        server.wait(30)


def open_with_peers(page: Page, source: Path, folder: Path) -> int:
    """Open and run the student's copy as far as its last explorer, and count the explorers."""
    notebook = student_copy(source)
    at = [n for n, cell in enumerate(notebook.cells) if "draw.Explorer(" in cell.source]
    first = new_code_cell("import benchmarks.plain; benchmarks.plain.add_interact()")
    last = new_code_cell("benchmarks.plain.echo()")
    notebook.cells = [first, *notebook.cells[: at[-1] + 1], last]
    nbformat.write(notebook, folder / f"timed-{source.name}")
    page.evaluate(RUN, f"timed-{source.name}")
    page.locator(".echo [role=slider]").wait_for(state="attached")
    return len(at)


def jump_times(box: Locator) -> list[float]:
    """Seconds for a move whose frame has not been sent ahead, if there is a slider."""
    times = []
    for slider in box.locator("[type=range]").all()[:1]:
        slider.focus()
        far = "Home" if slider.evaluate(IN_UPPER_HALF) else "End"
        times += press(box, far, REST)
    return times


def main(pattern: str = "*") -> None:
    sources = [
        path
        for path in sorted(BOOK.glob(f"{pattern}.ipynb"))
        if "draw.Explorer(" in path.read_text(encoding="utf-8")
    ]
    table("Key press to repaint in JupyterLab", AGAINST_PEER)
    pairs, jumps, echoes = [], [], []
    with TemporaryDirectory() as home, jupyterlab(Path(home)) as address, chromium() as browser:
        page = browser.new_page(viewport=WINDOW)
        page.goto(address)
        page.wait_for_function("window.jupyterapp?.restored.then(() => true)")
        page.evaluate(KEEP_KEYS)
        for source in sources:
            for number in range(open_with_peers(page, source, Path(home, "notebooks"))):
                ours, theirs = (
                    median(repaint_times(page.locator(side).nth(number), PRESSES, REST))
                    for side in (".ours", ".peer")
                )
                name = f"{source.stem.partition('-')[0]}, explorer {number + 1}"
                against_peer(name, ours, "`interact`", theirs, 3)
                pairs.append((ours, theirs))
                jumps += jump_times(page.locator(".ours").nth(number))
            echoes += repaint_times(page.locator(".echo"), 3, REST)
            page.evaluate(CLOSE)
    ours, theirs = map(median, zip(*pairs, strict=True))
    ratio = median(peer / own for own, peer in pairs)
    row(
        f"Median of {len(pairs)}", duration(ours), "`interact`", duration(theirs), *judged(ratio, 5)
    )
    against_peer("A jump to a slider's far end", median(jumps), "`interact`", theirs, None)
    against_peer("A label that echoes a slider", median(echoes), "`interact`", theirs, None)


if __name__ == "__main__":
    main(*sys.argv[1:])
