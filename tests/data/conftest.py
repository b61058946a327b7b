import pytest

import lectures_lib as ll


@pytest.fixture
def read(tmp_path):
    """`read_experiments`, on a CSV file with this content."""

    def read(content, **options):
        path = tmp_path / "history.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return ll.read_experiments(path, **options)

    return read
