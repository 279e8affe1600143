"""An import that failed earlier in the log, and may have left a name undefined or None."""

from __future__ import annotations

import re

from ...logs.statements import GOES_ON
from .message import Message, Values

_MODULE = r"(?!(?:name|it|is|was|were|are|packages?|modules?)\b)'?(\w+)'?"
_FAILED_IMPORT = re.compile(
    rf"(?i)\bimport {_MODULE} failed|(?:failed to|could not|cannot|unable to) import {_MODULE}"
    rf"|\b{_MODULE} (?:is )?not installed"
)
_HAS_A_SUBSTITUTE = re.compile(r"(?i)\busing\b|\bdisabl|\bwithout\b")
_REACH = 4000  # in characters


def after_failed_import(message: Message) -> Values:
    """Name the last such module, unless the program said that it does without, or Python has seen a typo."""
    if "did you mean" in message.rest_of_line.lower():
        return None
    for line in reversed(message.log.text[max(0, message.start - _REACH) : message.start].split("\n")):
        found = _FAILED_IMPORT.search(line)
        if found and not GOES_ON.search(line) and not _HAS_A_SUBSTITUTE.search(line):
            return {"module": next(filter(None, found.groups()))}
    return None
