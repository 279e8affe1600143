"""Runs whatever can hang or crash in child processes, under one deadline."""

from __future__ import annotations

import ast
import contextlib
import os
import signal
import subprocess
import sys
import threading
import time
import weakref
from pathlib import Path
from typing import Any, Callable, Mapping, NamedTuple, Sequence

from .background import in_background

_CHILD_FOLDER = Path(__file__).with_name("child")
_MARKER = "envdoctor-answer:"
# Valid in Python 2 as well, which must be able to say that it is too old.
BOOTSTRAP = (
    "import sys; sys.path[:] = [entry for entry in sys.path if entry]; "
    "sys.version_info < (3, 6) and sys.exit('Python %d.%d is too old' % sys.version_info[:2]); "
    "exec(compile(open(sys.argv[1], 'rb').read(), '<runner>', 'exec'))"  # unnamed, as in runner.py
)
_SECONDS_TO_DIE = 1.0
# For the start of a `-c` program. On Windows a pipe gets a narrow code page, and -I ignores PYTHONIOENCODING.
WRITE_UTF_8 = (
    "import sys; "
    "sys.stdout, sys.stderr = (open(n, 'w', 1, 'utf-8', 'backslashreplace', closefd=False) for n in (1, 2)); "
)


class ChildFault(Exception):
    """Our own code raised an exception in a child. Its cause holds the child's traceback."""


class Outcome(NamedTuple):
    status: int | None  # None: it ran out of time
    stdout: str = ""
    stderr: str = ""

    @property
    def crash(self) -> str | None:
        """The signal or Windows exception that ended the child, if one did."""
        if self.status == 0 and "crash" in self.answer:
            return str(self.answer["crash"])
        if self.status is None or 0 <= self.status < 0xC0000000:
            return None
        with contextlib.suppress(ValueError):
            return signal.Signals(-self.status).name
        return f"status {self.status:#x}"

    @property
    def last_words(self) -> str:
        lines = (self.stderr.strip() or self.stdout.strip()).splitlines()
        return lines[-1][:200] if lines else self.crash or f"exit status {self.status}"

    @property
    def answer(self) -> dict[str, Any]:
        """All that a probe reported, later values over earlier ones."""
        merged: dict[str, Any] = {}
        for line in self.stdout.splitlines():
            if line.startswith(_MARKER):
                with contextlib.suppress(ValueError, SyntaxError):  # cut short by the kill
                    merged.update(ast.literal_eval(line[len(_MARKER) :]))
        return merged


class Children:
    """The child processes of one scan. `stop()` may be called from any thread."""

    def __init__(self, timeout: float) -> None:
        self.allow(timeout)
        self._running: set[subprocess.Popen[bytes]] = set()
        self._started_early: dict[tuple[str, ...], Callable[[], Outcome]] = {}
        self.stopped = False
        self._lock = threading.Lock()
        _EVERY_SCAN.add(self)

    def allow(self, timeout: float) -> None:
        """Start a new deadline."""
        self.timeout = timeout
        self._deadline = time.monotonic() + timeout

    def run(
        self,
        command: Sequence[str],
        env: Mapping[str, str] | None = None,
        *,
        at_least: float = 0,
        folder: str | None = None,
    ) -> Outcome:
        lifeline, held_open = os.pipe()
        try:
            # Signals interrupt only the main thread. Inside Popen, one would leave a child that nobody knows of.
            child = in_background(lambda: self._start(command, lifeline, env, folder))()
            return self._collect(child, max(self._deadline - time.monotonic(), at_least)) if child else Outcome(None)
        except OSError as error:
            return Outcome(126, stderr=error.strerror or str(error))
        except (KeyboardInterrupt, SystemExit):
            self.stop()
            raise
        finally:
            os.close(lifeline)
            os.close(held_open)

    def probe(
        self, name: str, *arguments: str, python: str | None = None, at_least: float = 0, folder: str | None = None
    ) -> Outcome:
        """Run child/NAME.py under `python`, or else under our own interpreter with nothing installed."""
        command = _probe_command(name, arguments, python)
        started = self._started_early.pop(command, None)
        outcome = started() if started else self.run(command, _probe_variables(), at_least=at_least, folder=folder)
        answer = outcome.answer
        if "fault" in answer:
            raise ChildFault(f"{name}.py raised {answer['fault']}") from RuntimeError(answer["traceback"])
        return outcome

    def start_probe(self, name: str, *arguments: str) -> None:
        """Start a probe now. The next call of `probe` with the same arguments gets its outcome."""
        command = _probe_command(name, arguments, None)
        self._started_early[command] = in_background(lambda: self.run(command, _probe_variables()))

    def stop(self) -> None:
        with self._lock:
            self.stopped = True
            for child in self._running:
                _kill_tree(child)

    def _start(
        self, command: Sequence[str], lifeline: int, env: Mapping[str, str] | None, folder: str | None
    ) -> subprocess.Popen[bytes] | None:
        with self._lock:
            if self.stopped:
                return None
            pipe = subprocess.PIPE
            child = subprocess.Popen(
                command, stdin=lifeline, stdout=pipe, stderr=pipe, env=env, cwd=folder, start_new_session=True
            )
            self._running.add(child)
            return child

    def _collect(self, child: subprocess.Popen[bytes], seconds: float) -> Outcome:
        status, output = None, (b"", b"")
        try:
            output = child.communicate(timeout=seconds)
            status = child.returncode
        except subprocess.TimeoutExpired:
            _kill_tree(child)
            # A process that is stuck inside the kernel's driver cannot be killed; do not wait for it.
            with contextlib.suppress(subprocess.TimeoutExpired):
                output = child.communicate(timeout=_SECONDS_TO_DIE)
        except BaseException:
            _kill_tree(child)
            raise
        finally:
            with self._lock:
                self._running.discard(child)
        return Outcome(status, output[0].decode("utf-8", "replace"), output[1].decode("utf-8", "replace"))


_EVERY_SCAN: weakref.WeakSet[Children] = weakref.WeakSet()


def stop_all_children() -> None:
    """Stop the children of every scan in this process, from any thread."""
    for children in _EVERY_SCAN.copy():
        children.stop()


def _probe_command(name: str, arguments: Sequence[str], python: str | None) -> tuple[str, ...]:
    launch = (python, "-B") if python else (sys.executable, "-BsS")
    scripts = (str(_CHILD_FOLDER / "runner.py"), _MARKER, str(_CHILD_FOLDER / f"{name}.py"))
    return (*launch, "-c", BOOTSTRAP, *scripts, *arguments)


def _probe_variables() -> dict[str, str]:
    return {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}


def find_program(name: str, *more_folders: str) -> str | None:
    """Find a program as `shutil.which` does, but never only through the working directory."""
    if os.path.dirname(name):
        return name if os.path.isabs(name) and _is_program(name) else None
    folders = [folder for folder in (*os.get_exec_path(), *more_folders) if os.path.isabs(folder)]
    suffixes = (".exe", ".bat", "") if os.name == "nt" else ("",)
    paths = (os.path.join(folder, name + suffix) for folder in folders for suffix in suffixes)
    return next(filter(_is_program, paths), None)


def _is_program(path: str) -> bool:
    return os.path.isfile(path) and os.access(path, os.X_OK)


def _kill_tree(child: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        import psutil

        with contextlib.suppress(psutil.Error):
            for descendant in psutil.Process(child.pid).children(recursive=True):
                descendant.kill()
        child.kill()
    else:
        with contextlib.suppress(OSError):
            os.killpg(child.pid, signal.SIGKILL)
