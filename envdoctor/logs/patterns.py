"""The language in which rules describe messages. docs/adding-a-rule.md has its grammar.

Every repetition is bounded, and a pattern is tried only around its longest literal part, so no input is slow.
"""

from __future__ import annotations

import collections
import functools
import re
from typing import Iterator, Match

from .normalise import letters, plain

_SPECIAL = re.compile(r"(\.\.\.|\*|<[a-z_]+>|\{[^{}]*[|=][^{}]*\})")
_IN_CHOICE = re.compile(r"(\.\.\.|\*)")
_NAMED_CHOICE = re.compile(r"([a-z_]+)=(.*)")
_LONGEST_GAP, _LONGEST_NAME, _MOST_GAPS, _SHORTEST_ANCHOR = 300, 120, 3, 5
_MOST_TRIES = 40
_ENOUGH_LETTERS = re.compile(rf"(?:[^A-Za-z]*[A-Za-z]){{{_SHORTEST_ANCHOR}}}")
_BETWEEN_WORDS = r"[\s']{0,4}"
_WORD_START, _WORD_END = "(?<![a-z0-9])", "(?!_?[a-z0-9])"
# What a closing quote means, whether or not the log kept it. The name may also go on after a wrapped line.
_NAME_END = r"(?![\w]|\.\w|\n[\w.]{1,60}'(?!\w)|\.\n\w)"
_FLAGS = re.IGNORECASE | re.DOTALL | re.ASCII


class Pattern:
    """The constructor raises ValueError for a pattern that could not be searched for quickly."""

    def __init__(self, source: str, needs_anchor: bool = True) -> None:
        self._parts = _SPECIAL.split(plain(source).strip())
        choices = (list(map(_longest_literal, _choices(part))) for part in self._parts[1::2] if part.startswith("{"))
        self._literals = max([*([part] for part in self._parts[::2]), *choices], key=_fewest_letters)
        self.anchors = list(map(letters, self._literals))  # every match holds one of these
        self.names = [name for name in map(_name_of, self._parts[1::2]) if name]
        is_too_short = not all(self.anchors) or not all(map(_ENOUGH_LETTERS.match, self._literals))
        if is_too_short and (needs_anchor or not source.strip()):
            raise ValueError(f"{source!r} needs a run of at least {_SHORTEST_ANCHOR} letters in each of its wordings")
        if self._parts.count("...") > _MOST_GAPS:
            raise ValueError(f"{source!r} has more than {_MOST_GAPS} gaps")
        if len(set(self.names)) < len(self.names):
            raise ValueError(f"{source!r} gives one name twice")
        self._reach = 2 * len(source) + _LONGEST_GAP * len(self._parts[1::2])

    def may_occur(self, text_letters: bytes) -> bool:
        return any(anchor in text_letters for anchor in self.anchors)

    def search(self, text: str) -> Match[str] | None:
        """Search a short text."""
        return self._whole.search(text) if self.may_occur(letters(text)) else None

    def find_all(self, text: str) -> Iterator[Match[str]]:
        """Find the last matches in a long text."""
        done = 0
        for seed in collections.deque(self._seed.finditer(text), _MOST_TRIES):
            start, end = max(done, seed.start() - self._reach), seed.end() + self._reach
            found = (match for match in self._whole.finditer(text, start, end) if match.end() > seed.start())
            match = next(found, None)
            if match and match.start() < seed.end():
                done = match.end()
                yield match

    @functools.cached_property
    def _seed(self) -> re.Pattern[str]:
        return re.compile("|".join(_words(literal.strip(" '")) for literal in self._literals), _FLAGS)

    @functools.cached_property
    def _whole(self) -> re.Pattern[str]:
        return re.compile(_sequence(self._parts, is_last=True, is_first=True), _FLAGS)


def values_of(match: Match[str]) -> dict[str, str]:
    found = {name: (value or "").replace("\n", "").strip(" '.") for name, value in match.groupdict().items()}
    return {name: value for name, value in found.items() if value}


def _fewest_letters(literals: list[str]) -> int:
    return min(len(letters(literal)) for literal in literals)


def _longest_literal(choice: str) -> str:
    return max(_IN_CHOICE.split(choice), key=lambda part: len(letters(part)))


def _choices(special: str) -> list[str]:
    named = _NAMED_CHOICE.fullmatch(special[1:-1])
    return sorted((named[2] if named else special[1:-1]).split("|"), key=len, reverse=True)


def _name_of(special: str) -> str | None:
    choice = _NAMED_CHOICE.fullmatch(special[1:-1]) if special.startswith("{") else None
    return choice[1] if choice else special[1:-1] if special.startswith("<") else None


def _sequence(parts: list[str], is_last: bool, is_first: bool = False) -> str:
    """Build the expression for `parts`, which alternates between literal text and special forms."""
    pieces = []
    for n, part in enumerate(parts):
        if n % 2:
            pieces.append(_special(part, is_last and not "".join(parts[n + 1 :])))
        elif part:
            pieces.append(_words(part, follows_name=n > 0, precedes_name=n < len(parts) - 1))
    start = _WORD_START if is_first and re.match(r"'?(?:[A-Za-z0-9<]|\{[A-Za-z])", "".join(parts)) else ""
    end = f"(?:(?<![a-z0-9])|{_WORD_END})" if is_first else ""
    return start + "".join(piece if not n else f"(?:{_BETWEEN_WORDS}?){piece}" for n, piece in enumerate(pieces)) + end


def _special(part: str, is_last: bool) -> str:
    if part == "...":
        return f".{{0,{_LONGEST_GAP}}}?"
    # A wrapped name goes on in the next line. At a pattern's end, nothing would tell where it stops.
    name = r"[\w.+-]" if is_last else r"[\w.+\n-]"
    if part == "*":
        return f"{name}{{0,{_LONGEST_NAME}}}" + ("" if is_last else "?")
    if part.startswith("<"):
        return rf"(?P{part}\w{name}{{0,{_LONGEST_NAME}}})"
    body = "|".join(_sequence(_IN_CHOICE.split(choice), is_last) for choice in _choices(part))
    return f"(?P<{_name_of(part)}>{body})" if _name_of(part) else f"(?:{body})"


def _words(literal: str, follows_name: bool = False, precedes_name: bool = False) -> str:
    pieces: list[str] = []
    for token in re.finditer(r"[A-Za-z0-9]+|\S", literal):
        before, after = literal[: token.start()][-1:], literal[token.end() :][:1]
        if token.group() in ":," and after == " " and pieces and literal[token.end() :].strip():
            pieces.append(f"(?:{_BETWEEN_WORDS}{token.group()})?")  # left out when people retype a message
        elif token.group() != "'":
            pieces += [_BETWEEN_WORDS] if pieces else []
            pieces.append(r"\n?".join(map(re.escape, token.group())))
        elif (before.strip() or (not before and follows_name)) and not (
            after.isalnum() or (not after and precedes_name)
        ):
            pieces.append(_NAME_END)
    return "".join(pieces)
