"""Which package a failure is about."""

from __future__ import annotations

import re
from typing import Iterator, Sequence

from ..compat.import_names import distribution_for

_IN_PACKAGE = re.compile(r"-packages/(?:[\w.+-]+\.egg/)?(\w+)(?=/)")
_LONE_MODULE = re.compile(r"-packages/(?!_)(\w+)\.")  # a private one belongs to the package that imports it
_HOLDS_EXTENSION = re.compile(r"/(\w{1,60})/\w{1,60}(?:\.[\w-]{1,60})?\.(?:so|pyd)\b")
_NAMED_EXTENSION = re.compile(r"while importing (\w{1,60}?)_(?:ext|cuda|C)\b")
_FOLDER = re.compile(r"/(\w{1,60})(?=/)")
_COMPILED_IMPORT = re.compile(r"import (?:\w+\.)?(?:_C|_ext|\w+_cuda)\b")
_NOT_THE_CALLER = ("torch", "nvidia", "numpy", "google", "PIL", "pkg_resources", "setuptools", "pip", "IPython")


def package_at_fault(message: str, frames: Sequence[str]) -> str:
    """Find the package whose file the message names, or else the innermost that is not the library being called."""
    candidates = (name for name in _candidates(message, frames) if name not in _NOT_THE_CALLER)
    return _loading_its_own(message, frames) or next(candidates, "")


def _loading_its_own(message: str, frames: Sequence[str]) -> str | None:
    """Name a library that others only call, where a compiled module of its own is what fails to load."""
    owner = _IN_PACKAGE.search(frames[-1].replace("\n", "")) if frames and "DLL load failed" in message else None
    known = distribution_for(owner[1]) if owner and owner[1] in ("PIL", "numpy") else None
    return known.distribution if known else None


def _candidates(message: str, frames: Sequence[str]) -> Iterator[str]:
    said = " ".join(line for line in message.split("\n") if not line.lower().startswith("file"))
    yield from _IN_PACKAGE.findall(said)
    # Outside site-packages, only a name that we know tells a package from any other folder.
    yield from filter(distribution_for, _HOLDS_EXTENSION.findall(said))
    if frames and _COMPILED_IMPORT.search(frames[-1]):
        yield from filter(distribution_for, reversed(_FOLDER.findall(frames[-1].partition("\n")[0])))
    yield from _LONE_MODULE.findall(said)
    yield from filter(distribution_for, _NAMED_EXTENSION.findall(said))
    for frame in reversed(frames):
        joined = frame.replace("\n", "")
        yield next(iter(_IN_PACKAGE.findall(joined) or _LONE_MODULE.findall(joined)), "")
