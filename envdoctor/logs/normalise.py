"""One spelling for what people and terminals write in many ways. Logs and patterns both go through it."""

from __future__ import annotations

import re
import string
import unicodedata

_PLAIN = {
    **dict.fromkeys('"`\u00b4\u2018\u2019\u201a\u201c\u201d\u201e\u2032\u00ab\u00bb\u300c\u300d\u300e\u300f', "'"),
    **dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad\0", ""),
    **dict.fromkeys("\u2010\u2011\u2013\u2212", "-"),
    "\u2014": "--",
    "\u3001": ",",
    "\u3002": ".",
    "\u3010": "[",
    "\u3011": "]",
}
_TRANSLATION = str.maketrans(_PLAIN)
_BACKSLASHES = re.compile(r"\\+")
_LOWER = bytes.maketrans(string.ascii_uppercase.encode(), string.ascii_lowercase.encode())
_NOT_LETTERS = bytes(set(range(256)) - set(string.ascii_letters.encode())) + b"mM"  # every colour code ends in m
_NOT_LETTERS_OR_BREAKS = _NOT_LETTERS.translate(None, b"\r\n")


def plain(text: str) -> str:
    """Use ASCII forms of letters and punctuation, one kind of quote, and one kind of slash."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_TRANSLATION))
    return _BACKSLASHES.sub("/", text.translate(_TRANSLATION))


def letters(text: str | bytes) -> bytes:
    """Keep the ASCII letters alone, in lower case: no wrapping, clock, colour or encoding can change those."""
    return (text.encode("ascii", "ignore") if isinstance(text, str) else text).translate(_LOWER, _NOT_LETTERS)


def letters_of_distinct_lines(data: bytes) -> bytes:
    """Keep the letters of each line once. Without their numbers, the lines of a training log are only a few."""
    return b"".join(dict.fromkeys(data.translate(_LOWER, _NOT_LETTERS_OR_BREAKS).splitlines()))
