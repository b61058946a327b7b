"""Where the library and the book are."""

from pathlib import Path

LIBRARY = Path(__file__).parent
# A wheel carries the book inside the package; a checkout has it alongside.
BOOK = LIBRARY / "book" if (LIBRARY / "book").is_dir() else LIBRARY.parent / "book"
