"""The browser is found where each system's installer puts it. Empty programs stand in for it."""

import os
import shutil

import pytest

from publishing.pdf import find_chromium

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the stand-ins need POSIX paths")


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Puts a program on an empty disk, which is all that the search can see."""
    which = shutil.which
    monkeypatch.setattr(
        shutil, "which", lambda name: which(f"{tmp_path}{name}" if name[0] == "/" else name)
    )
    monkeypatch.setenv("PATH", f"{tmp_path}/bin")
    monkeypatch.setenv("HOME", "/Users/ada")
    monkeypatch.setenv("PROGRAMFILES", "/Program Files")
    monkeypatch.setenv("PROGRAMFILES(X86)", "/Program Files (x86)")
    monkeypatch.setenv("LOCALAPPDATA", "/Users/ada/AppData/Local")

    def install(place):
        program = tmp_path / place
        program.parent.mkdir(parents=True)
        program.touch(mode=0o755)
        return str(program)

    return install


@pytest.mark.parametrize(
    "place",
    [
        "bin/google-chrome",
        "bin/microsoft-edge",
        "Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        "Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
        "Users/ada/Applications/Chromium.app/Contents/MacOS/Chromium",
        "Program Files/Google/Chrome/Application/chrome.exe",
        "Program Files (x86)/Microsoft/Edge/Application/msedge.exe",
        "Users/ada/AppData/Local/Google/Chrome/Application/chrome.exe",
        "Users/ada/AppData/Local/Chromium/Application/chrome.exe",
    ],
)
def test_a_browser_is_found_once_it_is_installed(install, place):
    assert find_chromium() is None
    program = install(place)
    assert find_chromium() == program


def test_the_browser_on_the_path_comes_first(install):
    install("Applications/Google Chrome.app/Contents/MacOS/Google Chrome")
    chosen = install("bin/chromium")
    assert find_chromium() == chosen
