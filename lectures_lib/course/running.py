"""Running the book's notebooks: for the site, and to store their text outputs."""

import hashlib
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from traitlets.config import Config

from ..exercises.marking import keys_file
from ..figures.explorer import STATIC
from ..paths import LIBRARY
from .chapters import KERNEL, read
from .files import write_whole

NUMERICAL_PACKAGES = ["arviz-stats", "matplotlib", "numpy", "pandas", "scikit-learn", "scipy"]
CELL_METADATA = ["inputs", "tags"]
CLIENT_SETTINGS: dict[str, Any] = {
    "kernel_name": "python3",
    "record_timing": False,
    "store_widget_state": False,
    "shutdown_kernel": "immediate",
    "config": Config({"KernelManager": {"transport_encryption": "auto"}}),
}


def run(notebook: NotebookNode, static: bool = False) -> NotebookNode:
    """Run every cell in a new kernel, stopping at an error. ``static`` precomputes explorers."""
    # Chapters run side by side, so each takes one thread. Progress bars stay off the page.
    settings = {"OMP_NUM_THREADS": "1", "TQDM_DISABLE": "1", STATIC: "1" if static else ""}
    client = NotebookClient(notebook, timeout=600, coalesce_streams=True, **CLIENT_SETTINGS)
    return client.execute(env=os.environ | settings)


def refresh(path: Path) -> None:
    """Run a chapter and store its text outputs, which are all that nbval compares."""
    write_whole(path, stored_form(run(read(path))))


def stored_form(notebook: NotebookNode) -> str:
    """A notebook's file, holding nothing that depends on a cell's place or on the editor."""
    notebook.nbformat_minor = 4  # The last format in which cells have no ids.
    notebook.metadata = {
        "kernelspec": KERNEL,
        "language_info": {"name": "python", "pygments_lexer": "ipython3"},
    }
    for cell in notebook.cells:
        cell.pop("id", None)
        cell.metadata = {key: value for key in CELL_METADATA if (value := cell.metadata.get(key))}
        for part in [cell, *cell.get("outputs", [])]:
            if "execution_count" in part:
                part.execution_count = 1  # nbval compares nothing in a cell that has no count.
            if "data" in part:
                part.data, part.metadata = {"text/plain": part.data["text/plain"]}, {}
    return nbformat.writes(notebook) + "\n"


def fingerprint(path: Path) -> str:
    """A digest of all that a notebook's outputs depend on: itself, its keys and the library."""
    sources = [
        file
        for file in [*sorted(LIBRARY.rglob("*.*")), keys_file(path.name[:2])]
        if file.is_file() and not {"__pycache__", "course"} & set(file.parts[-2:])
    ]
    digest = hashlib.sha256(" ".join(map(version, NUMERICAL_PACKAGES)).encode())
    for file in [path, Path(__file__), *sources]:
        digest.update(file.read_bytes())
    return digest.hexdigest()[:16]


def run_for_site(paths: Sequence[Path], cache: Path) -> list[Path]:
    """Each notebook's file in the cache, with its outputs. Stale ones are run side by side."""

    def cached(path: Path) -> Path:
        file = cache / f"{path.stem}.{fingerprint(path)}.ipynb"
        if not file.exists():
            print(f"Running {path.name}", flush=True)
            for old in cache.glob(f"{path.stem}.*.ipynb"):
                old.unlink()
            try:
                write_whole(file, nbformat.writes(run(read(path), static=True)))
            except Exception as error:
                raise RuntimeError(f"{path.name} did not run: {error}") from None
        return file

    cache.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        return list(pool.map(cached, paths))
