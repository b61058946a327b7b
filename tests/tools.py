import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
VERSION_1 = "c414ea3"


def git(*arguments):
    result = subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True, encoding="utf-8")
    if result.returncode:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("this needs the whole git history")
    return result.stdout


def tool(folder, name, *arguments):
    """Run one of the environment's commands, on the copy of the library in the folder if any."""
    scripts = Path(sys.executable).parent
    paths = {"PYTHONPATH": [folder, ROOT], "PATH": [scripts, os.environ["PATH"]]}
    return subprocess.run(
        [scripts / name, *arguments],
        cwd=folder,
        env=os.environ | {key: os.pathsep.join(map(str, path)) for key, path in paths.items()},
        capture_output=True,
        text=True,
    )


def run(folder, *command):
    """The output of a command that must succeed, and that sees only its own packages."""
    # Without its bytecode, each new kernel would compile SciPy and pandas all over again.
    dropped = ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE")
    clean = {name: value for name, value in os.environ.items() if name not in dropped}
    result = subprocess.run(command, cwd=folder, env=clean, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def small_project(root, *pages):
    """A copy of the project whose book holds only the given pages."""
    for name in ["lectures_lib", "publishing", "LICENSES"]:
        shutil.copytree(ROOT / name, root / name)
    shutil.copytree(ROOT / "book", root / "book", ignore=shutil.ignore_patterns("*.ipynb", "*.md"))
    for name in ["_config.yml", "pyproject.toml", "README.md", "LICENSE", ".gitignore"]:
        shutil.copy(ROOT / name, root)
    for page in pages:
        shutil.copy(ROOT / "book" / page, root / "book")
    return root
