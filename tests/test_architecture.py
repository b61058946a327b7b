"""Imports run one way and in no circle, and the library starts light."""

import ast
import re
import subprocess
import sys
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name

import pytest
from tools import ROOT

from lectures_lib.course.files import own_files

MAY_IMPORT = {
    "data": set(),
    "inference": set(),
    "paths": set(),
    "decisions": {"inference"},
    "figures": {"data", "inference", "decisions"},
    "exercises": {"paths"},
    "workflow": {"data", "inference", "decisions", "figures"},
    "course": {"paths", "exercises"},
}
DISPLAY = {"matplotlib", "ipywidgets", "anywidget", "IPython", "nbformat", "nbclient"}
PUBLISHERS = {"publishing", "sphinx", "docutils", "playwright", "pypdf", "hatchling", "bs4"}


def import_graph(root, *packages):
    """Each module, and all that it imports: also inside a function, or only for a type."""
    files = {
        ".".join(file.relative_to(root).with_suffix("").parts).removesuffix(".__init__"): file
        for package in packages
        for file in own_files(root / package, "**/*.py")
    }

    def imports(file):
        package = ".".join(file.parent.relative_to(root).parts)
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), package)
                names = [f"{module}.{alias.name}" for alias in node.names]
                yield from (name if name in files else module for name in names)

    return {module: set(imports(file)) for module, file in files.items()}


GRAPH = import_graph(ROOT, "lectures_lib", "publishing")


def imported_by(package):
    inside = [module for module in GRAPH if f"{module}.".startswith(f"{package}.")]
    return [name.split(".") for module in inside for name in GRAPH[module]]


@pytest.mark.parametrize("part", MAY_IMPORT)
def test_imports_run_one_way(part):
    found = imported_by(f"lectures_lib.{part}")
    ours = {".".join(name[1:2]) for name in found if name[0] == "lectures_lib"}
    assert ours <= MAY_IMPORT[part] | {part}
    if part in ("data", "inference", "decisions"):
        assert not DISPLAY & {name[0] for name in found}


def test_every_part_of_the_library_has_a_rule():
    parts = {module.split(".")[1] for module in GRAPH if module.startswith("lectures_lib.")}
    assert parts == set(MAY_IMPORT)


def test_no_import_runs_in_a_circle():
    TopologicalSorter(GRAPH).prepare()  # Raises CycleError, and names the circle.


def test_a_circle_is_seen_through_a_function_and_a_type(tmp_path):
    (tmp_path / "pair").mkdir()
    (tmp_path / "pair/a.py").write_text("def f():\n    from . import b")
    (tmp_path / "pair/b.py").write_text("if TYPE_CHECKING:\n    from .a import f")
    with pytest.raises(CycleError):
        TopologicalSorter(import_graph(tmp_path, "pair")).prepare()


def test_only_the_command_line_reaches_into_publishing():
    assert not PUBLISHERS & {name[0] for name in imported_by("lectures_lib")}
    files = own_files(ROOT / "lectures_lib", "**/*.py")
    naming = [file.name for file in files if "PUBLISHING" in file.read_text(encoding="utf-8")]
    assert naming == ["cli.py", "paths.py"]


def test_publishing_does_not_name_itself():
    # From a wheel it is lectures_lib.publishing.
    for file in own_files(ROOT / "publishing", "**/*.py"):
        assert not re.search(r"^\s*(from|import) publishing", file.read_text("utf-8"), re.M)


def test_the_keys_use_the_library_by_its_public_names():
    names = {name for found in import_graph(ROOT, "book/keys").values() for name in found}
    ours = {name for name in names if name.startswith("lectures_lib")}
    assert ours == {"lectures_lib", "lectures_lib.exercises"}


def test_a_first_interval_loads_no_heavy_module():
    script = "import sys, lectures_lib as ll; ll.Beta(4, 3).interval(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    heavy = {"scipy.stats", "scipy.optimize", "pandas", "sklearn", "jinja2", *DISPLAY}
    assert not heavy & set(loaded)
