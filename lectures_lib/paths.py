"""Where the library, the book and the publishing package are."""

from pathlib import Path

LIBRARY = Path(__file__).parent
# A checkout has the other two alongside the library. A wheel carries them inside it, so that it
# takes no common word as a name among a user's packages.
_FROM_WHEEL = (LIBRARY / "book").is_dir()
BOOK = (LIBRARY if _FROM_WHEEL else LIBRARY.parent) / "book"
PUBLISHING = "lectures_lib.publishing" if _FROM_WHEEL else "publishing"
