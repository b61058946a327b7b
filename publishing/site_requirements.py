"""Print what ``make book`` installs: what the library and the site need, without JupyterLab."""

import tomllib
from pathlib import Path

# A wheel must bring these for `lectures start`, and pip cannot leave a dependency out.
ONLY_FOR_JUPYTER = ("anywidget", "argon2", "ipywidgets", "jupyterlab", "nbconvert")

if __name__ == "__main__":
    settings = Path(__file__).parents[1] / "pyproject.toml"
    project = tomllib.loads(settings.read_text(encoding="utf-8"))["project"]
    for requirement in project["dependencies"] + project["optional-dependencies"]["book"]:
        if not requirement.startswith(ONLY_FOR_JUPYTER):
            print(requirement)
