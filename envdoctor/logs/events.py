"""Parses a log's lines into exceptions with their frames, warnings, and other output."""

from __future__ import annotations

import bisect
import functools
import re
from dataclasses import dataclass, field
from typing import Literal

from .lines import clean_lines
from .loops import shorten_loops
from .normalise import letters

_FLAGS = re.IGNORECASE | re.ASCII
_HEADER = re.compile(r"traceback ?\(most recent call|stack \(most recent call", _FLAGS)
_LINK = re.compile(
    r"during handling of the above|was the direct cause of|original traceback|start of \w+ loading", _FLAGS
)
_DIRECT_CAUSE = re.compile(r"the above exception was the direct cause of the following exception:", _FLAGS)
_FRAME = re.compile(
    r"""\s*(?:file\ ?(?:'|<|\S+\.py\w?:\d|[\w:~./ -]+/\S*$)|cell\ in\ ?\[|input\ in\ \[|<ipython-input)
    | .{0,400}?\.py(?:',\ ?line\ \d|(?::\d+:?)?\ in\ [\w<])""",
    _FLAGS | re.VERBOSE,
)
_FILE = re.compile(r"\s*file ?'", _FLAGS)
_CUT_PATH = re.compile(r"file ?'[^']{0,400}", _FLAGS)
_NUMBERED_SOURCE = re.compile(r"\s*(?:-*>|\u2771)?\s*\d+(?:\s|$)|\s*\(\.\.\.\)")
_RAISE = re.compile(r"\s*raise\s+[\w.]+\(", _FLAGS)
_RAISES_A_TEXT = re.compile(r"^(?:raise ([\w.]+(?:Error|Exception))\( ?|assert [^\n]{1,200}?, )f?'(.{8,}?)'?\)?$", re.M)
_EXCEPTION = re.compile(
    r"(?<![\w.])((?:\w+\.){0,8}(?:\w{1,60}(?:error|exception|interrupt|missing)|exception)"
    r"|(?:cv2|re|struct|zlib)\.error)(?: ?: ?|$)",
    _FLAGS,
)
_WARNING = re.compile(
    r"\w*warning ?[:\[]|\[w(?:arn(?:ing)?|\d*)[\] :]|^\W*(?:w\d* |warn(?:ing)?\b)|[:|-] w(?:arning)? ", _FLAGS
)
# A shell, a compiler or a failing program speaks, and so the warning before has ended.
_ENDS_A_WARNING = re.compile(
    r"-?\S{0,200}sh: |(?:fatal|error|critical|cmake error)\b|(?:\S{1,200}: )?\[error\]|killed$|aborted\b"
    r"|segmentation fault|illegal instruction|'[\w.-]{1,40}' is not recognized|\S{1,300}: (?:fatal )?error: ",
    _FLAGS,
)
_HELPERS = re.compile(r"__getattr__|importlib|<frozen", _FLAGS)
# What a launcher or a parent process reports when the real failure was another's.
_SECONDARY = re.compile(
    r"(?i)ChildFailed|CalledProcess|ProcessExited|SignalException|KeyboardInterrupt|BrokenPipe|DistNetwork"
)
_NEAR_LINES = 40
_MOST_FAILURES = 6
_LONGEST_MESSAGE = 12  # in lines; then other output has begun
_LINES_OF_GOING_ON = 3


@dataclass
class Event:
    kind: Literal["exception", "warning", "output"]
    start: int  # in the log's text
    line: int
    chain: int  # shared by exceptions that were raised from one another
    exception: str = ""  # the name of its class
    frames: list[str] = field(default_factory=list)  # each with its source lines, the innermost last
    end: int = 0

    @functools.cached_property
    def top(self) -> int:
        """The line where its traceback begins."""
        return self.line - sum(frame.count("\n") + 1 for frame in self.frames)

    @property
    def raised_in(self) -> str:
        return next((frame for frame in reversed(self.frames) if not _HELPERS.search(frame[:400])), "")


class Log:
    """`text` is what was said: the source lines that tracebacks quote are only in the events' frames."""

    def __init__(self, raw: str) -> None:
        self.raw, lines = raw, clean_lines(shorten_loops(raw))
        self.whole = "\n".join(" ".join(line.split()) for line in lines if line.strip())
        parser = _Parser()
        for number, line in enumerate(lines):
            if line.strip():
                parser.read(number, line)
        parser.end(len(lines))
        self.text, self.events = "\n".join(parser.said), parser.events
        self.letters = letters(self.text)
        self._starts = [event.start for event in self.events]

    def event_at(self, position: int) -> Event:
        return self.events[bisect.bisect_right(self._starts, position) - 1]

    def message_of(self, event: Event) -> str:
        return self.text[event.start : event.end]

    def traceback_after(self, event: Event) -> Event | None:
        """Find frames that end in no message, as in ComfyUI's reports, which give the message first."""
        index = bisect.bisect_right(self._starts, event.start)
        later = next((later for later in self.events[index : index + _NEAR_LINES] if later.frames), None)
        return later if later and later.kind == "output" and later.top - event.line <= _LONGEST_MESSAGE else None

    def frames_for(self, event: Event) -> str:
        """Find an event's frames. A library may print its complaint just before Python prints the traceback."""
        index = bisect.bisect_left(self._starts, event.start)
        for later in self.events[index : index + _NEAR_LINES]:
            if later.frames or later.kind != "output":
                return "\n".join(later.frames) if are_close(event, later) else ""
        return ""


def are_close(one: Event, other: Event) -> bool:
    """Tell whether they belong to one failure."""
    return one.chain == other.chain or max(one.top - other.line, other.top - one.line) <= _NEAR_LINES


def last_failure(log: Log) -> Event | None:
    """Find the exception that ended the program. Those of finalisers count only if there is no other."""
    exceptions = [event for event in log.events if event.kind == "exception" and not _SECONDARY.search(event.exception)]
    fatal = [event for event in exceptions if not _is_of_a_finaliser(log, event)]
    return next(reversed(fatal or exceptions), None)


def is_before_a_cut_traceback(log: Log, position: int) -> bool:
    """Tell whether the program went on from a line of its output, into a traceback whose message the log lacks."""
    ending = log.events[-1]
    if log.event_at(position).kind == "exception" or ending.kind != "output" or not ending.frames:
        return False
    header = _HEADER.search(log.text, position)
    return bool(header and log.text.count("\n", position, header.start()) > _LINES_OF_GOING_ON)


def _is_of_a_finaliser(log: Log, event: Event) -> bool:
    is_announcement = log.text.startswith("Exception ignored", event.start)
    return is_announcement or (bool(event.frames) and "in __del__" in event.frames[0][:600])


def last_failures(log: Log) -> list[Event]:
    """List the last exception with those that it was raised from. With no exception, take the end of the output."""
    failure = last_failure(log)
    if not failure:
        return [event for event in log.events[-_MOST_FAILURES:] if event.kind == "output"]
    chain = [event for event in log.events if event.chain == failure.chain and event.kind == "exception"]
    return chain[-_MOST_FAILURES:]


class _Parser:
    def __init__(self) -> None:
        self.said: list[str] = []
        self.events: list[Event] = []
        self._size = self._chain = self._lines_of_event = self._last_line = self._frame_indent = 0
        self._frames: list[str] = []
        self._is_linked = False
        self._is_after_call = False  # a warning of Python's ends in the line that raised it, indented by two

    def read(self, number: int, line: str) -> None:
        text, indent, start = " ".join(line.split()), len(line) - len(line.lstrip()), line[:1000]
        if number - self._last_line > _NEAR_LINES or (self._frames and self._frames[-1].count("\n") > _NEAR_LINES):
            self.finish(number)
        self._last_line = number
        self._is_linked = self._is_linked or bool(_LINK.search(start))
        exception = None if _DIRECT_CAUSE.fullmatch(text) else _EXCEPTION.search(start.rstrip())
        if self._is_source(start, indent, exception):
            self._frames[-1] += f"\n{text}"
        elif self._frames and _CUT_PATH.fullmatch(self._frames[-1]) and not _FILE.match(start):
            self._say(number, text, exception)
        elif _FRAME.match(start) and not (exception and exception.start() <= indent):
            self._frames.append("")
            self._frame_indent = indent
            self._say(number, text, exception)  # a whole traceback may be pasted as one line
        elif _HEADER.search(start) and len(text) < 400 and not (exception and exception[0].strip().endswith(":")):
            self.finish(number)
            self._say(number, text, None)
        else:
            self._say(number, text, exception)
        self._is_after_call = indent == 2 and text.endswith(("(", ")"))

    def end(self, number: int) -> None:
        """End the log. Where it is cut at a line that raises a message, that message is the failure."""
        raised = _RAISES_A_TEXT.search(self._frames[-1]) if self._frames else None
        if raised:
            text = f"{raised[1] or 'AssertionError'}: {raised[2]}"
            self._say(number, text, _EXCEPTION.search(text))
        self.finish(number)

    def finish(self, number: int) -> None:
        """End the open traceback. One that was cut before its last line may still show the message, in a `raise`."""
        frames, self._frames = self._frames, []
        if frames:
            self._begin(Event("output", self._size, number, self._chain, frames=frames))
            raised = re.search(r"^(?:\W{0,6}\d+ )?raise [\s\S]*", frames[-1], re.MULTILINE | re.IGNORECASE)
            is_executed = raised and not raised[0][0].isdigit()
            self._append(raised[0] if raised and is_executed else "")

    def _is_source(self, line: str, indent: int, exception: re.Match[str] | None) -> bool:
        if not self._frames or (exception and exception.start() <= indent) or _FILE.match(line):
            return False
        is_quoted = indent > self._frame_indent and not _FRAME.match(line)
        return is_quoted or bool(_NUMBERED_SOURCE.match(line) or _RAISE.match(line))

    def _say(self, number: int, text: str, exception: re.Match[str] | None) -> None:
        if self._frames:  # a frame's first line, the rest of a wrapped one, or another stream's output
            self._frames[-1] += f"\n{text}" if self._frames[-1] else text
        current, warning = self.events[-1] if self.events else None, _WARNING.search(text[:1000])
        is_in_message = current and self._lines_of_event < _LONGEST_MESSAGE and number - current.line < _NEAR_LINES
        if warning and not (exception and exception.start() < warning.start()):
            self._begin(Event("warning", self._size, number, self._next_chain()))
        elif exception:
            is_nested = is_in_message and not self._frames and current and current.kind == "exception"
            self._is_linked = self._is_linked or bool(is_nested and self._lines_of_event < 3)
            self._begin(Event("exception", self._size, number, self._next_chain(), exception[1], self._frames))
            self._frames, self._is_linked = [], False
        elif not is_in_message or (current and self._is_ended_by(current, text)):
            self._begin(Event("output", self._size, number, self._next_chain()))
        self._append(text)

    def _is_ended_by(self, event: Event, text: str) -> bool:
        is_after_call = self._is_after_call or self.said[-1].startswith("warnings.warn(")
        if event.kind == "warning" and (_ENDS_A_WARNING.match(text) or is_after_call):
            return True
        return event.kind != "output" and bool(self._frames or _HEADER.search(text))

    def _next_chain(self) -> int:
        if not self._is_linked:
            self._chain += 1
        return self._chain

    def _begin(self, event: Event) -> None:
        self.events.append(event)
        self._lines_of_event = 0

    def _append(self, text: str) -> None:
        self.said.append(text)
        self._size += len(text) + 1
        self._lines_of_event += 1
        self.events[-1].end = self._size - 1
