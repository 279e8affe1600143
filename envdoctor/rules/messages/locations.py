"""Where Python found a module, when that is not where the code expects it."""

from __future__ import annotations

import re

from ...compat import python_names
from ...compat.import_names import distribution_for
from ...logs.frames import owner_of
from .message import Message, Values

OUTCOMES = ("shadowed", "other-copy", "no-files", "own-name", "half-imported", "hidden-folder", "not-built")
# Projects call their own folders so, and the package index has a stranger's package for most of them.
OWN_NAMES = re.compile(
    r"(?i)_*(apps?|backend|base|common|conf|configs?|constants|core|data|dataloaders?|datasets?_\w+|dataset|engine|evaluation"
    r"|examples|helpers?|infer|inference|layers|libs?|loss|losses|main|metrics|misc|models?|modules?|nets?|networks?"
    r"|ops|options|scripts|settings|source|src|tasks|tests?|tools|train|trainer|training|util|utilities|\w*utils|my_?\w+)"
)
LIBRARIES_NAMED_LIKE_FOLDERS = ("datasets", "evaluate")
_FILE = re.compile(r" ?'? ?\((?:most likely due to a circular import\) \()?([^()]{1,400}\.py|unknown(?: location|$))")


def misplaced(message: Message, module: str) -> dict[str, str] | None:
    """Judge the file that the message names. Return None where it is the one that was meant."""
    top, known = module.partition(".")[0], distribution_for(module)
    is_library = bool(known and not known.part_of) or python_names.is_standard(module)
    is_half_imported = "partially initialized" in message.text.lower()
    file = named_file(message) or (_file_in_frames(message, top) if is_half_imported else "")
    if file in ("unknown location", "unknown"):  # the line may be wrapped
        outcome = "no-files" if is_library or message.calling_library else "hidden-folder"
    elif file and owner_of(file)[0] == "program":
        outcome = _of_a_local_file(message, file, top, is_library)
    elif file and not message.calling_library and OWN_NAMES.fullmatch(top):
        outcome = "hidden-folder"
    else:
        outcome = _of_a_circle(top, file, is_library) if is_half_imported else ""
    return {"outcome": outcome, "file": file} if outcome else None


def named_file(message: Message) -> str:
    """Return the module's file, where the message gives it."""
    named = _FILE.match(message.rest_of_line)
    return named[1] if named else ""


def shadow_in_traceback(message: Message) -> Values:
    """Notice that an import in Python's or a library's code has run a lone file of the program."""
    frames = [frame for frame in message.frames if not frame.path.startswith("<")]
    for importer, imported in zip(frames, frames[1:]):
        is_an_import = importer.source.startswith(("import ", "from ")) and importer.kind in ("library", "python")
        if not is_an_import or imported.kind != "program":
            continue
        folder, _, file = imported.path.rpartition("/")
        module = file.partition(".")[0]
        # Python's own files may lie anywhere on Windows, and a package's on PYTHONPATH.
        hides_python = python_names.is_standard(module) and not folder.lower().endswith("/lib")
        hides_package = distribution_for(module) and folder == frames[0].path.rpartition("/")[0]
        # Python's compiled modules import with no frame of their own. A dotted import may reach any file of a clone.
        is_asked_for = importer.kind == "python" or re.match(rf"\w+ {re.escape(module)}\b", importer.source)
        if is_asked_for and (hides_python or hides_package):
            return {"module": module, "file": imported.path}
    return None


def is_in_its_own_clone(message: Message, top: str) -> bool:
    """Tell whether a package's own file, outside site-packages, is what asks for one of its parts."""
    return bool(message.caller and message.is_in_program and f"/{top}/" in f"/{message.caller.path}")


def is_a_separate_library(message: Message, module: str) -> bool:
    """Tell whether the module is installed, or is part of a package that nothing shows to be the program's own."""
    top = module.partition(".")[0]
    paths = [message.rest_of_line, *(frame.path for frame in message.frames)]
    if any(re.search(rf"-packages/{top}[/.]", path) for path in paths):
        return True
    if OWN_NAMES.fullmatch(top):
        return False
    file = named_file(message)
    if file:
        return _lies_outside_the_project(message, _root_of_clone(file, top))
    if "." not in module:
        return False
    return not message.frames or (any(f"/{top}/" in path for path in paths) and not is_in_its_own_clone(message, top))


def _lies_outside_the_project(message: Message, root: str) -> bool:
    """Tell whether a clone holds none of the traceback's files. Only full paths can show that."""
    paths = [frame.path for frame in message.frames if frame.kind != "python"]
    are_all_full = bool(paths) and all(re.match(r"/|\w:/", path) for path in paths)
    return bool(root) and are_all_full and not any(path.startswith(f"{root}/") for path in paths)


def _root_of_clone(file: str, top: str) -> str:
    """Return the folder that holds a file's package, or its src folder. Empty if the path does not show it."""
    root = re.sub(rf"(/src)?/{top}/(?!.*/{top}/).*", "", file)
    return "" if root == file else root


def _of_a_circle(top: str, file: str, is_library: bool) -> str:
    """Judge a module that was used while it was being imported. Most often a script has a library's name."""
    if file or is_library:
        return "own-name" if file else "half-imported"
    return "" if OWN_NAMES.fullmatch(top) else "hidden-folder"


def _of_a_local_file(message: Message, file: str, top: str, is_library: bool) -> str:
    caller = message.caller.path if message.caller else ""
    is_beside_the_caller = "/" in caller and file.startswith(f"{caller.rpartition('/')[0]}/{top}/")
    is_a_lone_file = file.rpartition("/")[2] == f"{top}.py"
    imports_itself = is_a_lone_file and file == caller
    if imports_itself or (is_library and (is_a_lone_file or is_beside_the_caller)):
        return "shadowed"
    root = _root_of_clone(file, top)
    folder = root.rpartition("/")[2]
    is_of_another_clone = folder and f"/{folder}/" in caller and not caller.startswith(f"{root}/")
    return "other-copy" if is_of_another_clone else ""


def _file_in_frames(message: Message, top: str) -> str:
    return next((frame.path for frame in message.frames if re.search(rf"(^|/){top}(\.py$|/)", frame.path)), "")
