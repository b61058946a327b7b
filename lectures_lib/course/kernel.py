"""How a notebook's kernel is started, for the ``lectures`` command and for the book's own runs."""

import warnings
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from traitlets import Instance, List
from traitlets.config import Config

# On Windows, pyzmq warns that it needs a thread to work with asyncio's usual loop, and then works.
# The cure that it suggests, another loop policy, is deprecated from Python 3.14.
warnings.filterwarnings("ignore", "Proactor event loop does not implement", RuntimeWarning)


class OwnPython(KernelSpecManager):
    """With nowhere to look for kernels, Jupyter offers only the Python that is running it."""

    kernel_dirs: Any = List([])


class _Manager(AsyncKernelManager):
    kernel_spec_manager = Instance(OwnPython, args=())


CLIENT_SETTINGS: dict[str, Any] = {
    "kernel_name": "python3",
    "kernel_manager_class": _Manager,
    "record_timing": False,
    "store_widget_state": False,
    "shutdown_kernel": "immediate",
    "config": Config({"KernelManager": {"transport_encryption": "auto"}}),
}
