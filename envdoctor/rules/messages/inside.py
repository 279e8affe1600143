"""A failure whose words tell nothing, judged by the libraries in whose code it lies."""

from __future__ import annotations

import re
from typing import Sequence

from ...compat.import_names import distribution_for
from ...logs.frames import Frame
from .message import Message, Values, distribution_of
from .providers import is_general, library_called

OUTCOMES = ("at-import", "at-import-of-other", "cut-at-import", "between", "inside", "file-missing", "part-missing")
VALUES = ("caller", "provider", "place", "installed", "file", "advice")
_OF_PLAIN_DATA = re.compile(
    r"(?i)'(NoneType|str|bytes|int|float|bool|list|tuple|dict|set|Tensor|numpy\.\w+|\w*Image\w*|\w*method|function"
    r"|generator|Linear|Conv\w+|Sequential|\w*Norm\w*)' (obj|is not)|Invoked with: (array|None)"
)
_OF_AN_INTERFACE = re.compile(
    r"(?i)^(Attribute|Name|Syntax|Indentation)Error|^TypeError.*(argument|abstract)|values to unpack"
    r"|^cv2\.error.*Unknown C"
)
_OF_TWO_LIBRARIES = re.compile(r"(Attribute|Type|Key|Name|Import|NotImplemented|UnboundLocal)Error")
_NOT_THE_CODES_FAULT = re.compile(r"(Memory|Permission|Connection|Timeout|URL|HTTP|Recursion)Error|Interrupt")
_SERVERS = ("eventlet", "flask", "socketio", "starlette", "tornado", "uvicorn", "werkzeug")  # they only call a handler
_IN_A_CLONE = re.compile(r"/(?P<folder>[\w.-]+)(?=/(?:src/|python/)?(?P<package>\w+)/)")
_MISSING_FILE = re.compile(r"No such file or directory: '([^'\n]{0,400}?-packages/(\w+)/[^'\n]{1,200}\.\w{1,8})'")


def failure_in_libraries(message: Message) -> Values:
    if message.event.kind == "output":
        return _of_a_cut_traceback(message)
    if message.event.kind != "exception" or _NOT_THE_CODES_FAULT.search(message.event.exception):
        return None
    # A clone's files are the user's to edit.
    is_an_edit = message.event.exception in ("SyntaxError", "IndentationError")
    frames = _library_frames(message.frames if is_an_edit else _with_clones(message.frames))
    missing = _MISSING_FILE.search(message.text)
    if missing and (not message.frames or any(frame.owner == missing[2] for frame in frames)):
        file = missing[1].partition("-packages/")[2]
        return {"outcome": "file-missing", "provider": distribution_of(missing[2]), "file": file}
    importing = _importing(frames)
    return _at_import(message, importing, frames[-1]) if importing else _in_a_call(message, frames)


def _importing(frames: Sequence[Frame]) -> list[Frame]:
    return [frame for frame in frames if frame.function == "<module>" and not _is_a_script(frame)]


def _of_a_cut_traceback(message: Message) -> Values:
    """Judge frames that end in no message. Whatever it was, a library's import is not the program's fault."""
    importing = _importing(_library_frames(_with_clones(message.frames))) if message.event.frames else []
    is_an_import = any(frame.source.startswith(("import ", "from ")) for frame in importing)
    return {**_values(message, importing[-1]), "outcome": "cut-at-import"} if is_an_import else None


def _in_a_call(message: Message, frames: Sequence[Frame]) -> Values:
    """Judge a failure in a call. A complaint about plain data, or one that was meant, is the program's to mend."""
    if frames and message.event.exception == "ImportError":
        return {**_values(message, frames[-1]), "outcome": "part-missing"}
    particular = [frame for frame in frames if not is_general(frame.owner)]
    if not particular or _OF_PLAIN_DATA.search(message.text) or _is_deliberate(frames[-1]):
        return None
    inner = particular[-1]
    others = (frame for frame in reversed(particular) if frame.owner not in (inner.owner, *_SERVERS))
    outer = next(others, None)
    is_of_an_interface = _OF_AN_INTERFACE.search(message.text)
    if outer and (is_of_an_interface or (inner is frames[-1] and _OF_TWO_LIBRARIES.match(message.event.exception))):
        return {**_values(message, inner), "outcome": "between", "caller": distribution_of(outer.owner)}
    # A library alone that misses an attribute has as often been used in the wrong order, or given the wrong object.
    is_its_own_fault = is_of_an_interface and message.event.exception.lower() != "attributeerror"
    return {**_values(message, inner), "outcome": "inside"} if is_its_own_fault else None


def _at_import(message: Message, importing: Sequence[Frame], innermost: Frame) -> Values:
    """Judge a failure in start-up code, which has been given nothing by the program."""
    importer = importing[-1]
    if distribution_of(innermost.owner) == distribution_of(importer.owner):
        return {**_values(message, innermost), "outcome": "at-import"}
    return {**_values(message, innermost), "outcome": "at-import-of-other", "caller": distribution_of(importer.owner)}


def _with_clones(frames: Sequence[Frame]) -> list[Frame]:
    """Count as a library one that we know, and that was installed from its clone, as in mmdetection/mmdet/."""
    return [_as_a_library(frame) if frame.kind == "program" else frame for frame in frames]


def _as_a_library(frame: Frame) -> Frame:
    if frame.function == "<module>" and not frame.source.startswith(("import ", "from ")):
        return frame  # a script of that clone, which the user has run
    for found in _IN_A_CLONE.finditer(frame.path):
        folder, package = found["folder"].lower().replace("-", "_"), found["package"]
        if folder.startswith(package.lower()) and library_called(package):
            return frame._replace(kind="library", owner=package)
    return frame


def _library_frames(frames: Sequence[Frame]) -> list[Frame]:
    """List the frames of libraries that follow the last one of anybody else's code."""
    frames = [frame for frame in frames if frame.path != "<string>"]  # code that its caller has generated
    own = [place for place, frame in enumerate(frames) if frame.kind not in ("library", "python")]
    return [frame for frame in frames[own[-1] + 1 if own else 0 :] if frame.kind == "library"]


def _is_a_script(frame: Frame) -> bool:
    """Tell whether a module runs as a program, and so works on the user's arguments."""
    return frame.path.endswith("__main__.py") or bool(re.search(r"\b(\w*main|cli|run|app|start)\w*\(", frame.source))


def _is_deliberate(frame: Frame) -> bool:
    """Tell whether the library itself has refused what it was given. A failed lookup is passed on in the same way."""
    return frame.source.startswith(("raise", "assert")) and not frame.function.startswith("__getattr")


def _values(message: Message, frame: Frame) -> dict[str, str]:
    provider, known = distribution_of(frame.owner), distribution_for(frame.owner)
    values = {"provider": provider, "place": frame.short_path, "advice": known.advice if known else ""}
    return {**values, "installed": message.installed.versions.get(provider, "")}
