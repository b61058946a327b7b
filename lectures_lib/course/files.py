"""Finding the project's own files, and writing a file so that an interruption loses nothing."""

import re
from pathlib import Path

# pyproject.toml chooses the wheel's files by the same two rules.
KINDS = {".py", ".ipynb", ".md", ".csv", ".html", ".css", ".js"}
LITTER = re.compile(r"^\.|^[Uu]ntitled|-Copy\d")


def own_files(folder: Path, pattern: str = "**/*") -> list[Path]:
    """The files that match, in order, without editors' checkpoints, backups and scratch files."""
    return [
        file
        for file in sorted(folder.glob(pattern))
        if file.suffix in KINDS and not any(map(LITTER.search, file.relative_to(folder).parts))
    ]


def write_whole(path: Path, text: str) -> None:
    """Write beside the file, then move the result into its place."""
    draft = path.with_name(f".{path.name}.part")
    draft.write_text(text, encoding="utf-8", newline="\n")
    draft.replace(path)
