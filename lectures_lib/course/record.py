"""What a copy remembers of the cells that it was written with, and so which are the student's."""

import csv
import hashlib
import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from nbformat import NotebookNode

from .chapters import read, tags

# The record travels in the notebook's metadata, so there is no separate file to lose or to lag.
RECORD = "lectures"
# The first copies carry only a seal, which this table turns into their record.
SEAL, SEALED = "lectures_seal", Path(__file__).with_name("sealed.csv")
ASKS_FOR_HINT = re.compile(r"\s*hint\([^()]*\)\s*")


class Issued(NamedTuple):
    """A cell as it was written. In an exercise it is the prompt, given, the answer or the check."""

    digest: str
    role: str = ""
    exercise: str = ""


class Traced(NamedTuple):
    """A cell, the number of the issued cell that it was, if any, and of the one that it is at."""

    cell: NotebookNode
    origin: int | None
    at: int


def digest(cell: NotebookNode) -> str:
    """Of what a person writes in a cell, and nothing that running, folding or saving changes."""
    written = [cell.cell_type, cell.source.strip(), *cell.get("attachments", []), *tags(cell)]
    return hashlib.sha256("\n".join(written).encode(errors="replace")).hexdigest()[:8]


@dataclass
class Copy:
    """A student's notebook, with the page that it came from and the cells that it had then."""

    notebook: NotebookNode
    page: str
    issued: list[Issued]
    cells: list[NotebookNode]  # Without empty ones, such as Shift+Enter leaves at the end.

    @classmethod
    def of(cls, notebook: NotebookNode) -> "Copy":
        """Read a notebook's record."""
        record = notebook.metadata.get(RECORD) or _sealed_record(notebook.metadata[SEAL])
        issued = [Issued(*entry.split(":")) for entry in record["cells"].split()]
        cells = [cell for cell in notebook.cells if cell.source.strip() or cell.get("attachments")]
        return cls(notebook, record["page"], issued, cells)

    def edited(self) -> bool:
        """Whether any cell has been changed, added, moved or deleted."""
        return [*map(digest, self.cells)] != [each.digest for each in self.issued]

    def traced(self) -> list[Traced]:
        """Every cell, in order. An answer or check moved from its prompt is at another cell."""
        origins, traced, at = self._origins(), [], -1
        present = [self.issued[origin] for origin in origins if origin is not None]
        prompted = {each.exercise for each in present if each.role == "prompt"}
        for cell, origin in zip(self.cells, origins, strict=True):
            if origin is not None:
                _, role, exercise = self.issued[origin]
                bound = role in ("answer", "check") and exercise in prompted
                if not bound or exercise == self.issued[at].exercise:
                    at = origin
            traced.append(Traced(cell, origin, at))
        return traced

    def written(self) -> list[Traced]:
        """The cells that the student added or changed."""
        return [
            each
            for each in self.traced()
            if each.origin is None or digest(each.cell) != self.issued[each.origin].digest
        ]

    def answered(self) -> set[str]:
        """The exercises in which the student has written something before the check."""
        places = [
            self.issued[at if origin is None else origin]
            for cell, origin, at in self.written()
            if not ASKS_FOR_HINT.fullmatch(cell.source)
        ]
        return {place.exercise for place in places if place.role not in ("", "check")}

    def _origins(self) -> list[int | None]:
        """Know a cell by its id, or else by its text, or else by the gap that it fills."""
        ids = {f"cell-{number}": number for number in range(len(self.issued))}
        origins = [ids.pop(cell.get("id", ""), None) for cell in self.cells]
        lost = {number: self.issued[number].digest for number in ids.values()}
        texts, last = [*map(digest, self.cells)], -1
        for place, origin in enumerate(origins):
            if origin is None:
                fits = [n for n in lost if lost[n] == texts[place]]
                fits = fits or [n for n in lost if n == last + 1 and lost[n] not in texts]
                origins[place] = origin = min(fits, key=lambda n: n < last, default=None)
            if origin is not None:
                last = origin
                lost.pop(origin, None)
        return origins


def _sealed_record(seal: str) -> dict[str, str]:
    with SEALED.open(encoding="utf-8") as file:
        return {row["seal"]: row for row in csv.DictReader(file)}[seal]


def read_copy(path: Path) -> Copy | None:
    """The copy in a file, unless the file is damaged or `lectures start` did not write it."""
    try:
        return Copy.of(read(path))
    except Exception:
        return None
