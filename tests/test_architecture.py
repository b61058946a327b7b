"""Imports run one way, and the library starts light."""

import ast
import subprocess
import sys
from importlib.util import resolve_name

import pytest

from lectures_lib.paths import LIBRARY

MAY_IMPORT = {
    "data": set(),
    "inference": set(),
    "decisions": {"inference"},
    "figures": {"data", "inference", "decisions"},
    "exercises": {"data", "inference", "decisions"},
    "workflow": {"data", "inference", "decisions", "figures", "exercises"},
    "course": {"data", "inference", "decisions", "figures", "exercises", "workflow"},
}
DISPLAY = {"matplotlib", "ipywidgets", "anywidget", "IPython", "nbformat", "nbclient"}


def imports(layer):
    for file in (LIBRARY / layer).rglob("*.py"):
        package = ".".join(file.parent.relative_to(LIBRARY.parent).parts)
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name.split(".") for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), package)
                yield from (f"{module}.{alias.name}".split(".") for alias in node.names)


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_run_one_way(layer):
    found = list(imports(layer))
    ours = {".".join(name[1:2]) for name in found if name[0] == "lectures_lib"}
    assert ours <= MAY_IMPORT[layer] | {layer, "paths"}
    if layer in ("data", "inference", "decisions"):
        assert not DISPLAY & {name[0] for name in found}


def test_every_part_of_the_library_has_a_rule():
    assert {file.parent.name for file in LIBRARY.glob("*/__init__.py")} == set(MAY_IMPORT)


def test_a_first_interval_loads_no_heavy_module():
    script = "import sys, lectures_lib as ll; ll.Beta(4, 3).interval(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"scipy.stats", "scipy.optimize", "pandas", "sklearn", *DISPLAY} & set(loaded)
