"""Lets the driver be asked while the rest of a scan is still being imported. Nothing here may import the model."""

from __future__ import annotations

import contextlib
from typing import Iterator

from ..probes.nvidia.early_start import start_driver_probes
from ..probes.subprocesses import Children as Children
from ..probes.subprocesses import stop_all_children as stop_all_children

# Without persistence mode, a node with eight GPUs takes about half a minute to wake them.
_DRIVER_SECONDS = 60.0


def new_children(timeout: float | None) -> Children:
    return Children(timeout or _DRIVER_SECONDS)


@contextlib.contextmanager
def started_children(timeout: float | None) -> Iterator[Children]:
    """Yield children to hand to `examine`. Any that still run at the end are stopped."""
    children = new_children(timeout)
    try:
        start_driver_probes(children)
        yield children
    finally:
        children.stop()
