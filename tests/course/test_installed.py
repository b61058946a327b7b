"""Outside the checkout: from the site's download in an empty environment, and from a git URL."""

import os
import shutil
import sys
import zipfile

import pytest
from tools import ROOT, run

from lectures_lib.course.chapters import chapters, pages

# Attempts one exercise of a chapter that loads data and shows explorers, and runs it all.
ATTEMPT = """
import pathlib, nbformat, nbclient, lectures_lib
assert "site-packages" in lectures_lib.__file__, lectures_lib.__file__
[path] = pathlib.Path("my-notebooks").glob("01-*")
path.write_text(path.read_text("utf-8").replace("tutoring_se = ...", "tutoring_se = 3"), "utf-8")
ran = nbclient.execute(nbformat.read(path, 4))
print("widgets:", str(ran.cells).count("application/vnd.jupyter.widget-view+json"))
"""


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    home = tmp_path_factory.mktemp("empty")
    run(home, sys.executable, "-m", "venv", "env")
    return home / "env" / ("Scripts" if os.name == "nt" else "bin")


def install(scripts, source):
    """Install the package with what it declares, at the versions that the project pins."""
    pins = scripts.parent / "pins.txt"
    pins.write_text((ROOT / "requirements.txt").read_text().replace("-e .", ""))
    run(scripts, scripts / "pip", "uninstall", "--yes", "lectures-lib")
    run(scripts, scripts / "pip", "install", "--no-compile", "--constraint", pins, source)


def study(scripts, folder):
    run(folder, scripts / "lectures", "start", "--no-lab")
    assert len(list(folder.glob("my-notebooks/*.ipynb"))) == len(pages())
    assert "widgets: 3" in run(folder, scripts / "python", "-c", ATTEMPT)
    assert "In all: 1 correct, 0 incorrect" in run(folder, scripts / "lectures", "check")
    (folder / "publishing.py").write_text("raise SystemExit('A file of my own')", "utf-8")
    cli = "from lectures_lib.course.cli import main; main(['export', 'nbgrader'])"
    run(folder, scripts / "python", "-c", cli)
    assert len(list(folder.glob("_build/nbgrader/source/*/*.ipynb"))) == len(chapters())


def test_the_download_is_enough_to_do_the_exercises(site, scripts, tmp_path):
    zipfile.ZipFile(site / "notebooks/bayesian-notebooks.zip").extractall(tmp_path)
    [wheel] = tmp_path.glob("*/*.whl")
    assert wheel.name in wheel.with_name("README.txt").read_text()
    assert "GNU GENERAL PUBLIC LICENSE" in (wheel.parent / "LICENSES/GPL-2.0.txt").read_text()
    install(scripts, wheel)
    study(scripts, wheel.parent)


def test_it_installs_from_a_git_url(scripts, tmp_path):
    repository = tmp_path / "repository"
    shutil.copytree(ROOT, repository, ignore=shutil.ignore_patterns(".*", "_build", "__pycache__"))
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Copy"]):
        run(repository, *git, *step)
    install(scripts, f"git+{repository.as_uri()}")
    study(scripts, tmp_path)
