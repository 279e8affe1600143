"""Finds the sentences with which a program has failed, among all that it has printed."""

from __future__ import annotations

import re
from typing import Iterator, NamedTuple

from .events import Event, Log, last_failure, last_failures

_LONGEST = 400  # in characters
_SHORT_PASTE = 3  # in lines
_LAST_LINES = 12  # what a program prints as it gives up. After more, it has gone on
_OF_A_FAILURE = re.compile(
    r"(?i)\b(errors?|exception|fail(s|ed|ure)?|fatal|cannot|can't|could ?n[o']t|unable|not found|denied|refused)\b"
    r"|\babort|\bplease\b|\w(Error|Exception)\b|^E: "
)
GOES_ON = re.compile(
    r"(?i)retry (in|after|\d)|retrying|fall(ing|s)? ?back|skipp|ignor|instead|continu(e|ing) (with|any)"
    r"|proceeding|optional|default(ing)? to|will (use|try|be|not)|\btrying (again|next|to use)|harmless"
    r"|recommend|consider|for (better|faster|best)|to speed up|if you (want|need|wish|would)"
    r"|\b(0|no) (errors|failed)|^\W*(INFO|DEBUG|NOTE)\b"
)
_HAS_STARTED = re.compile(
    r"(?i)running on (local|http)|start-?up (complete|time)|to see the GUI|\b100%|\bloss\b|\bdone\b"
    r"|(?<!complete )(?<!run )\bsuccess|\bfinished"
)
# A line goes on after a colon, or if it is long and the next starts with no capital, bracket, clock or name of a tool.
_WRAPPED = re.compile(r"(?:.*:\n|.{40,}(?<![.!])\n(?![A-Z\[]|\d{2,4}[-/:]|[a-z]+: [A-Z])){1,2}.*")
_OF_A_TRACEBACK = re.compile(r"(?i)File '|Traceback|.{0,300}\.py', line \d|raise |at [\w.]+\(|frame #|\W*$")


class Statement(NamedTuple):
    start: int  # in the log's text
    end: int


def final_statements(log: Log) -> list[Statement]:
    """List the last exception and those that it was raised from. With none, list the complaints in the last lines."""
    if last_failure(log):
        return [_with_wrapped_rest(log, _first_line(log, event)) for event in last_failures(log)]
    is_short = log.text.count("\n") < _SHORT_PASTE  # whoever pastes so little has chosen the failure
    lines = (_with_wrapped_rest(log, line) for line in _last_lines(log))
    return [line for line in lines if _is_a_complaint(log, line, is_short)]


def _first_line(log: Log, event: Event) -> Statement:
    return Statement(event.start, event.start + len(log.message_of(event)[:_LONGEST].partition("\n")[0]))


def _last_lines(log: Log) -> Iterator[Statement]:
    """Go back through the lines that are no frames, until one shows that the program was running well."""
    end, count = len(log.text), 0
    while end > 0 and count < _LAST_LINES:
        start = log.text.rfind("\n", 0, end) + 1
        line = log.text[start : min(end, start + _LONGEST)]
        if _HAS_STARTED.search(line) and not _OF_A_FAILURE.search(line):
            return
        if not _OF_A_TRACEBACK.match(line):
            count += 1
            yield Statement(start, start + len(line))
        end = start - 1


def _with_wrapped_rest(log: Log, line: Statement) -> Statement:
    wrapped = _WRAPPED.match(log.text, line.start, line.start + _LONGEST)
    return Statement(line.start, wrapped.end()) if wrapped else line


def _is_a_complaint(log: Log, line: Statement, is_short: bool) -> bool:
    text = log.text[line.start : line.end]
    if log.event_at(line.start).kind == "warning" or GOES_ON.search(text):
        return False
    return is_short or bool(_OF_A_FAILURE.search(text))
