import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest


@pytest.fixture(scope="module")
def scripts():
    """The folder of the environment's commands."""
    return Path(sys.executable).parent


@pytest.fixture(scope="module")
def server(scripts, tmp_path_factory):
    """The JupyterLab that `lectures start` opens on a new folder."""
    home = tmp_path_factory.mktemp("lab")
    (home / "config").mkdir()
    settings = {
        "ServerApp": {"allow_root": True, "open_browser": False},
        "LabApp": {"open_browser": False, "expose_app_in_browser": True},
    }
    (home / "config/jupyter_server_config.json").write_text(json.dumps(settings))
    # Every cell is rendered at once, so that the tests can find those below the fold.
    tracker = home / "config/lab/user-settings/@jupyterlab/notebook-extension"
    tracker.mkdir(parents=True)
    (tracker / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}')
    # Another kernel of the same name, as under conda, which must not be the one that starts.
    (home / "kernels/python3").mkdir(parents=True)
    other = {"argv": [str(home / "no-python")], "display_name": "conda", "language": "python"}
    (home / "kernels/python3/kernel.json").write_text(json.dumps(other))
    places = {"JUPYTER_CONFIG_DIR": home / "config", "JUPYTER_RUNTIME_DIR": home / "runtime"}
    places["JUPYTER_PATH"] = home
    command = [scripts / "lectures", "start", home / "mine"]
    with (home / "log").open("w") as log:
        process = subprocess.Popen(command, env=os.environ | places, stdout=log, stderr=log)
    try:
        for _ in range(600):
            if "is running at" in (home / "log").read_text() or process.poll() is not None:
                break
            time.sleep(0.1)
        found = list(home.glob("runtime/jpserver-*.json"))
        assert found, (home / "log").read_text()
        yield json.loads(found[0].read_text())
    finally:
        process.terminate()
        process.wait(30)
