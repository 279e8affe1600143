"""A program, a header or a library of the system that is not there."""

from __future__ import annotations

import re
from typing import Iterable, Iterator

from ...compat.import_names import distribution_for
from ...compat.system_packages import system_table
from .message import Message, Values

_NAME = r"'?(?P<name>[A-Za-z][\w-]{1,30}?)(?:\.exe)?'?"
_NOT_FOUND = (
    rf"No such file or directory: {_NAME}(?::|$)",
    rf"(?:^|: ){_NAME}: (?:command )?not found",
    rf"command not found: {_NAME}$",
    rf"(?:^|term ){_NAME} is not recognized as",
    rf"(?:not|n't|(?:unable|failed) to) (?:find|execute|locate) (?:the )?(?:command )?{_NAME}(?= |$|\.|,)",
    rf"Bad {_NAME} executable",
    rf"(?<![\w-]){_NAME} (?:(?:is|was) )?not (?:found|installed)",
)
# Words that only a shell, or a program that starts another, has for a command. cmd's and PowerShell's are translated.
_NO_COMMAND = (
    rf"(?:^|: ){_NAME}: (?:command not found|Cannot exec\b|未找到命令|commande introuvable|Befehl nicht gefunden)",
    rf": {_NAME}: команда не найдена",
    rf"(?:command not found:|failed to run command|fatal: Can not execute) {_NAME}(?:[:,]|$)",
    rf"^{_NAME} (?:is not recognized as|不是内部或外部命令|n'est pas reconnu|no se reconoce|не является внутренней)",
    rf"^'?{_NAME} ?(?:non è riconosciuto|não é reconhecido|は, ?内部コマンド|은\(는\) 내부 또는 외부 명령)",
    rf"^Der Befehl {_NAME} ist entweder falsch",
    rf"ObjectNotFound: \({_NAME}:String\)",
    rf"term {_NAME} is not recognized",
    rf"exec: /?{_NAME}(?:/')?: executable file not found",
    rf"sh: \d+: {_NAME}: not found",
    rf"^Command {_NAME} not found, ",
    rf"\] exec {_NAME} failed: No such file",
    rf"spawn {_NAME} ENOENT",
)
_WITHOUT_A_FILE = re.compile(r"(?im)\[WinError 2\] [^:\n]{5,60}$")  # for a file and not a program, Python adds its name
_STARTS_A_PROGRAM = ("_execute_child",)
_STARTED_IN_SOURCE = re.compile(r"\b(?:run|call|check_call|check_output|popen)\(\[?'([\w-]+)[' ]")
PROGRAM_OUTCOMES = ("known", "of-a-package", "named", "pip", "unknown", "likely")


def missing_program(message: Message) -> Values:
    return _listed_program(message) or _any_command(message) or _started_by_python(message)


def _matches(forms: Iterable[str], message: Message) -> Iterator[re.Match[str]]:
    return (match for form in forms for match in re.finditer(form, message.text[:3000], re.I | re.M))


def _listed_program(message: Message) -> Values:
    table = system_table()
    for match in _matches(_NOT_FOUND, message):
        name, is_the_shell = match["name"].lower(), "not found" in match[0] or "recognized" in match[0]
        if name in table.programs:
            return _known(message, name)
        if name in table.commands and is_the_shell and re.search(r"(?i)command|recognized|sh: ", message.text):
            return {"outcome": "of-a-package", "program": name, "distribution": table.commands[name]}
    return None


def _any_command(message: Message) -> Values:
    """Take the first command that is missing, since a script's later ones often fail for lack of it."""
    first = min(_matches(_NO_COMMAND, message), key=lambda match: match.start(), default=None)
    if not first:
        return None
    name = first["name"]
    return _known(message, name) if name in system_table().programs else {"outcome": "named", "program": name}


def _started_by_python(message: Message) -> Values:
    is_start = bool(message.frames) and message.frames[-1].function in _STARTS_A_PROGRAM
    if not is_start:
        has_own_frames = message.caller and message.event.kind == "exception"
        return {"outcome": "likely"} if _WITHOUT_A_FILE.search(message.text) and not has_own_frames else None
    if not re.search(r"(?i)WinError 2\b|Errno 2\b", message.text):
        return None
    # Windows does not name the program, but the frames often do.
    frames = " ".join(f"{frame.path} {frame.source}" for frame in message.frames if frame.kind != "python").lower()
    if re.search(r"ffmpeg|ffprobe|whisper/audio|pydub/|audioread/", frames):
        return _known(message, "ffmpeg")
    named = re.search(r"Errno 2\][^\n]*: '(?:[\w./-]*/)?([\w-][\w.-]*)'", message.text)
    named = named or _STARTED_IN_SOURCE.search(frames)
    if named and named[1] in ("pip", "pip3"):
        return {"outcome": "pip"}
    return {"outcome": "named", "program": named[1]} if named else {"outcome": "unknown"}


def missing_header(message: Message) -> Values:
    header = message.values.get("header", "")
    known = system_table().headers.get(header.lower())
    if known:
        return {"change": f"Install its development package: {known.how_to_install(message.facts.host.os)}."}
    library = distribution_for(message.values.get("folder", ""))
    if library and library.distribution in ("numpy", "pybind11"):
        first = f"Install {library.distribution} first, and repeat the install with --no-build-isolation"
        return {"change": f"{first}. If it is still not found, add that package's get_include() to CPATH."}
    if re.fullmatch(r"(?i)cu(da|blas|sparse|solver|rand|fft|dnn)\w*|nccl|host_(defines|config)|nvrtc", header):
        toolkit = "a whole CUDA toolkit of torch's version, with its development files, and point CUDA_HOME at it"
        return {"change": f"Install {toolkit}. In Docker, start from a devel image."}
    change = (
        "If it belongs to a system library, install that one's development package. If it belongs to the project, run "
        "`git submodule update --init --recursive`. If it belongs to torch, the source was written for another torch."
    )
    return {"change": change}


def missing_library(message: Message) -> Values:
    known = system_table().libraries.get(message.values.get("library", "").partition(".so")[0])
    return {"how": known.how_to_install("linux")} if known else {}


def _known(message: Message, name: str) -> Values:
    how = system_table().programs[name].how_to_install(message.facts.host.os)
    return {"outcome": "known", "program": name, "how": how}
