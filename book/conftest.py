"""What strict nbval compares: every text output, and nothing that is drawn."""

import os
from pathlib import Path

import pytest

DRAWN = ("text/html", "text/markdown", "application/vnd.jupyter.widget-view+json")


def pytest_configure(config: pytest.Config) -> None:
    config.option.nbval_sanitize_with = str(Path(__file__).with_name("nbval.cfg"))


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup() -> None:
    """A chapter's kernel starts strict, as it does in the build; other tests' kernels do not."""
    os.environ["LECTURES_STRICT"] = "1"


def pytest_runtest_teardown() -> None:
    os.environ.pop("LECTURES_STRICT", None)


def pytest_collectstart(collector: pytest.Collector) -> None:
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += DRAWN
