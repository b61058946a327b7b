"""How a notebook's kernel is started, for ``lectures check`` and for the book's own runs."""

from typing import Any

from traitlets.config import Config

CLIENT_SETTINGS: dict[str, Any] = {
    "kernel_name": "python3",
    "record_timing": False,
    "store_widget_state": False,
    "shutdown_kernel": "immediate",
    "config": Config({"KernelManager": {"transport_encryption": "auto"}}),
}
