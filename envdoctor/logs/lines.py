"""Gives back the lines that the program wrote, without what terminals, launchers and forums laid over them."""

from __future__ import annotations

import contextlib
import html
import itertools
import json
import os
import re
from typing import Iterable, Iterator

from .normalise import plain

# With the escape character itself, or as it is left after a copy.
_ESCAPE_CODE = re.compile(
    r"\x1b\][^\a\x1b\n]{0,2000}(?:\a|\x1b\\)|\x1b\[[0-9;:?]{0,40}[A-Za-z]|\x1b[()][A-Z0-9]"
    r"|(?:\^\[|\\x1b|\\033|\\u001b|\\e|ESC|#033|[\ufffd\u241b\u2190])?\[[0-9]{1,2}(?:;[0-9]{1,3}){0,9}m(?![a-z]{1,2}\b\])"
)
_ESCAPED_BREAK = re.compile(r"(?:\\r)?(?:\\+n|#012)")
_HAS_ESCAPED_BREAKS = re.compile(r"(?:\\n|#012)(?: +File |Traceback|[\w.]{1,80}Error: )")
_BOX = re.compile("[\u2500-\u257f]")
_LINK = re.compile(r"\[([^\[\]\n]{1,300})\]\(https?:[^()\s]{1,300}\)")
_CLOCK = r"\d{1,2}:\d\d:\d\d(?:[.,:]\d+)?(?:Z|[+-]\d\d:?\d\d|[ ]?[AP]M)?"
_STAMP = rf"(?:(?:\d{{4}}[-/])?\d\d[-/]?\d\d(?:[-/]\d{{2,4}})?[T ])?{_CLOCK}"
# Those in the group `source` tell which process wrote the line.
_PREFIX = re.compile(
    rf"""\ {{0,4}}(?:
        (?P<source>
            \[(?:rank|default|worker|node|pod/)[\w ./:-]{{0,80}}\]:? | \[\d+(?:,\d+)?\](?:<std\w+>)?:
            | \([\w.]{{0,40}}[\w ]{{0,10}}pid=\d+[^()]{{0,60}}\) | [\w.]+(?:[-_][\w.]+){{0,6}}[-_]\d+\ +\|
            | [a-z][\w.-]{{0,40}}\ {{2,}}\|(?=\ |$)
        )
        | >(?![\w>]|>>\ ) | \#\d+\ \d+\.\d+ | [|*](?=\ |$) | E(?=\ {{3}})
        | \[(?:\w+\ )?{_STAMP}(?:\ \w+)?\]:? | {_STAMP}(?:\ std(?:out|err)\ [FP]|\ [|-]|:)?
        | [A-Z][a-z]{{2}}\ +\d+\ {_CLOCK}\ \S+\ [\w.@-]+(?:\[\d+\])?:
        | (?:ERROR|INFO|[EI])\ ?{_STAMP}(?:\ \d+)*\ \[?[\w./]+:\d+\]
        | (?:\[\w+\]\ )?\[[\w-]+/std(?:out|err)\]
        | \[(?:std(?:out|err)|INFO|ERROR)\]:? | (?:[\w.]+\ -\ )?(?:DEBUG|INFO|ERROR)\ +[-|]
    )(?:\ |$|(?<=[:\]>]))""",
    re.VERBOSE | re.IGNORECASE,
)
_BEFORE_TRACEBACK = re.compile(r"^(.{2,200}?)Traceback \(most recent call last\)", re.MULTILINE | re.IGNORECASE)
_REPORTED_EXCEPTION = re.compile(
    r"(?m)^\W{0,4}Exception Type: ?([\w.]{1,80}) *\n\W{0,4}Exception Message: ?"
)  # ComfyUI's
_OF_A_MESSAGE = re.compile(r"(?i)[a-z](?:error|warning)|assert|block: \[|[a-z]{2,} [a-z]{2,}|\.so\b|\.cu:|\bsh: ")
_MOST_PREFIXES = 6
_LONGEST_LINE = 1 << 16


def clean_lines(text: str) -> list[str]:
    """Split into lines, keeping indentation. Where several processes wrote at once, bring each one's together."""
    lines = [part for line in re.split(r"\r*\n|\r", text.replace("\0", "")) for part in _unescaped(line)]
    text = _ESCAPE_CODE.sub("", "\n".join(lines))
    if not re.search(r"[A-Za-z]:\\|\\site-packages", text):
        text = re.sub(r"\\([_*\[\]<>])", r"\1", text)  # Markdown's escapes, unless they may be Windows paths
    if text.count("%20") > 1:  # copied from the address of a search
        text = re.sub(r"%[23][0-9A-F]", lambda match: chr(int(match[0][1:], 16)), text)
    text = re.sub(r"&(?:#\d{1,5}|#x\w{1,4}|quot|apos|lt|gt|amp|nbsp);", lambda match: html.unescape(match[0]), text)
    text = _BOX.sub(" ", plain(_LINK.sub(r"\1", re.sub(r"<br ?/?>", "\n", text)))).replace("**", "").expandtabs(4)
    text = _REPORTED_EXCEPTION.sub(r"\1: ", text)
    sourced = [_without_prefixes(line.rstrip(" |")) for line in text.split("\n")]
    return list(_by_process(_without_own_prefix(sourced)))


def _unescaped(line: str) -> list[str]:
    """Split a line of JSON, as Docker, notebooks and log collectors write: it may hold whole tracebacks."""
    if re.match(r'\s*(?:\{|".*\\)', line[:1000]) and len(line) < _LONGEST_LINE:
        with contextlib.suppress(ValueError, RecursionError):
            texts = _strings(json.loads(line.rstrip().rstrip(",")))
            return [part for text in texts for part in text.splitlines()] or [line]
    if _HAS_ESCAPED_BREAKS.search(line):
        return _ESCAPED_BREAK.split(line.replace('\\"', '"').replace("\\'", "'").replace("\\t", "\t"))
    return [line]


def _strings(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict):
        yield from _strings([data["log"]] if "log" in data else list(data.values()))
    elif isinstance(data, list):
        yield from (text for item in data for text in _strings(item))


def _without_prefixes(line: str) -> tuple[str, str]:
    source = ""
    for _ in range(_MOST_PREFIXES):
        prefix = _PREFIX.match(line)
        if not prefix:
            break
        source, line = source + (prefix["source"] or ""), line[prefix.end() :]
    return source, line


def _without_own_prefix(lines: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Strip a site's own prefix, which shows before the word Traceback or on every line. Its numbers may change."""
    texts = [line for _, line in lines if line.strip()]
    headers = (match[1] for match in _BEFORE_TRACEBACK.finditer("\n".join(texts)))
    shapes = sorted({re.sub(r"\d+", "0", f"{text[:200]} ") for text in texts})
    # One message, repeated by many threads or ranks, is shared by all lines too.
    shared = os.path.commonprefix(shapes) if len(shapes) > 1 else ""  # noqa: RUF071
    common = re.match(r".*[-:|\]>)] ", _OF_A_MESSAGE.split(shared)[0])
    for sample, least in ((next(headers, ""), 3), (common[0] if common else "", 2)):
        shape = re.compile(re.sub(r"\d+", r"\\d+", re.escape(sample.rstrip())) + " ?")
        if sample.strip() and sum(bool(shape.match(text)) for text in texts) >= least:
            found = ((source, line, shape.match(line)) for source, line in lines)
            return [
                (source + (match[0] if re.fullmatch(r"[\w -]*\d: ?", match[0]) else ""), line[match.end() :])
                if match
                else (source, line)
                for source, line, match in found
            ]
    return lines


def _by_process(lines: Iterable[tuple[str, str]]) -> Iterator[str]:
    """Group lines by process. One with no source goes on from the one before it, as a wrapped line does."""
    waiting: dict[str, list[str]] = {}
    current, unsourced = "", 0
    for count, (source, line) in enumerate(lines, 1):
        current, unsourced = source or current, 0 if source else unsourced + 1
        waiting.setdefault(current, []).append(line)
        if unsourced > 20 or not count % 2000:  # so that the order of events is kept, roughly
            yield from itertools.chain.from_iterable(waiting.values())
            waiting = {}
    yield from itertools.chain.from_iterable(waiting.values())
