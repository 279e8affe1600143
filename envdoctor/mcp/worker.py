"""Answers one call, in a process of its own: it sees the environment as it is now, and can be stopped.

The call is one line of JSON on standard input. The replies are lines too: progress, and then an answer or an error.
"""

from __future__ import annotations

import contextlib
import json
import os
import re
import signal
import sys
import threading
import traceback
from typing import Any, BinaryIO, Callable, NamedTuple

from ..errors import EnvdoctorError
from ..operations.early_start import stop_all_children
from ..operations.scan import Request
from ..render.agent import agent_answer
from ..render.lines import printable
from ..render.sharing import redactor_for
from . import tools
from .schemas import parse_call

# The operations name the command line's flags, where the agent gave an argument.
_FLAG = r"^--(python|keep|torch|with)\b"
_ERROR_END = 400


class Call(NamedTuple):
    name: str
    arguments: dict[str, Any]
    defaults: dict[str, Any]  # the fields of a Request
    redact: bool | None


def main() -> None:
    # Neither a stray print nor a child process may touch the two pipes.
    calls, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    call = Call(*json.loads(calls.readline()))
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(1))  # unwinding stops the probes too
    threading.Thread(target=_stop_at_end_of, args=(calls,), daemon=True).start()

    def send(reply: dict[str, Any]) -> None:
        with contextlib.suppress(BrokenPipeError):  # the server is gone
            print(f"\n{json.dumps(reply)}", file=replies, flush=True)

    reply = reply_to(call, lambda step: send({"progress": step}))
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # the server closes the pipe while we exit
    send(reply)


def reply_to(call: Call, progress: Callable[[str], None]) -> dict[str, Any]:
    redactor = redactor_for("json", call.redact)
    fields: dict[str, Any] = {
        key: tuple(item) if isinstance(item, list) else item for key, item in call.defaults.items()
    }
    try:
        tool, defaults = parse_call(call.name, call.arguments), Request(**fields)
        report = tools.call(tool, defaults, lambda step: progress(redactor.text(step)))
        unexamined = tools.unexamined_environment(tool, defaults, report)
        return {"answer": agent_answer(report, redactor, tool.full, unexamined)}
    except EnvdoctorError as error:
        message = re.sub(_FLAG, lambda flag: flag[1].replace("with", "packages"), str(error))
    except Exception as error:
        if os.environ.get("ENVDOCTOR_DEBUG"):
            traceback.print_exc()
        message = f"internal error, please report it ({type(error).__name__}: {error})"
    message = printable(redactor.text(message))
    if len(message) > 2 * _ERROR_END:  # it repeats a long argument, and the cause comes last
        message = f"{message[:_ERROR_END]} ... {message[-_ERROR_END:]}"
    return {"error": message}


def _stop_at_end_of(calls: BinaryIO) -> None:
    """Wait for the server to close the pipe, as happens when the call is cancelled or the server is killed."""
    os.read(calls.fileno(), 1)  # unbuffered: a lock held here would abort Python's exit
    os.kill(os.getpid(), signal.SIGTERM)
    stop_all_children()  # the main thread may miss the signal, and then be killed before it has stopped them
