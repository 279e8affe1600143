"""A rule's `logs`: the messages by which its cause is known, and their matches in a log."""

from __future__ import annotations

import functools
from dataclasses import replace
from typing import Iterator, Match, NamedTuple

from ..errors import did_you_mean
from ..logs.culprit import package_at_fault
from ..logs.events import Event, Log, last_failures
from ..logs.installs import failed_build
from ..logs.patterns import Pattern, values_of
from ..logs.statements import Statement, final_statements
from ..model.convert import SchemaError, load
from ..model.facts import Facts
from ..model.findings import Finding, Severity
from .compiled import CompiledRule
from .conditions import Scope
from .format import Case, LogEntry
from .forms import Form, established
from .messages.checks import MESSAGE_CHECKS
from .messages.message import Installed, Message, Values
from .templates import OF_LOG

_NEAR = 4000
_PATTERN_KEYS = ("text", "says", "under", "not_under", "raised_in", "near", "unless")
_WORDING = ("title", "severity", "impact", "evidence", "packages", "remedies", "avoid")
_ALWAYS_KNOWN = ("package", "built")


class Hit(NamedTuple):
    signature: Signature
    event: Event
    start: int
    end: int
    values: dict[str, str]

    @property
    def id(self) -> str:
        return self.signature.rule.rule.id


class Search:
    """One log under all the signatures. Several may share a pattern and a check, which then run once."""

    def __init__(self, log: Log, facts: Facts, installed: Installed) -> None:
        self.log, self._facts, self._installed = log, facts, installed
        self._matches: dict[Pattern, list[Match[str]]] = {}
        self._checked: dict[tuple[str, int, int], Values] = {}

    @functools.cached_property
    def built(self) -> str:
        """The package that an installer failed to build, if any."""
        build = failed_build(self.log.whole)
        return (build.name or "") if build else ""

    @functools.cached_property
    def statements(self) -> list[Statement]:
        return final_statements(self.log)

    def matches(self, pattern: Pattern) -> list[Match[str]]:
        if pattern not in self._matches:
            may_occur = pattern.may_occur(self.log.letters)
            self._matches[pattern] = list(pattern.find_all(self.log.text)) if may_occur else []
        return self._matches[pattern]

    def checked(self, check: str, start: int, end: int, values: dict[str, str]) -> Values:
        if (check, start, end) not in self._checked:
            message = Message(self.log, start, end, values, self._facts, self._installed)
            self._checked[check, start, end] = MESSAGE_CHECKS[check].function(message)
        return self._checked[check, start, end]


class Signature:
    """The constructor and `value_names` raise SchemaError for whatever is wrong with the entry."""

    def __init__(self, rule: CompiledRule, data: object, where: str) -> None:
        given = dict(data) if isinstance(data, dict) else {"text": data}
        given.update({key: [given[key]] for key in _PATTERN_KEYS if isinstance(given.get(key), str)})
        self.rule, self.entry = rule, load(LogEntry, given, where)
        entry, self._where = self.entry, where
        self._texts = self._compiled("text")
        if entry.check and entry.check not in MESSAGE_CHECKS:
            raise SchemaError(where, f"there is no check {entry.check!r}{did_you_mean(entry.check, MESSAGE_CHECKS)}")
        if not (entry.text or entry.says or entry.check):
            raise SchemaError(where, "give text, a check, or both")
        if entry.text and entry.says:
            raise SchemaError(where, "give either text or says")
        outcomes = MESSAGE_CHECKS[entry.check].outcomes if entry.check else ()
        if entry.outcome and entry.outcome not in outcomes:
            raise SchemaError(
                where, f"its check has no outcome {entry.outcome!r}{did_you_mean(entry.outcome, outcomes)}"
            )

    def _compiled(self, key: str) -> list[Pattern]:
        try:
            return [_pattern(text, key == "text") for text in getattr(self.entry, key)]
        except ValueError as error:
            raise SchemaError(self._where, str(error)) from None

    @functools.cached_property
    def _patterns(self) -> dict[str, list[Pattern]]:
        """All of its patterns. Few entries match a log, and only those need more than their text."""
        return {key: self._compiled(key) for key in _PATTERN_KEYS}

    @property
    def anchors(self) -> list[bytes]:
        return [anchor for pattern in self._texts for anchor in pattern.anchors]

    @property
    def weight(self) -> str:
        """Loose words count for less than any message that a rule knows."""
        return "words" if self.entry.says and self.entry.weight != "guess" else self.entry.weight

    @property
    def severity(self) -> Severity:
        """The severity in a log: what a scan calls harmless is no longer so once a program has met it."""
        rule = self.rule.rule
        return self.entry.severity or ("error" if rule.is_scanned else rule.severity)

    @property
    def value_names(self) -> set[str]:
        """The names that its texts may use as `{log.name}`."""
        checked = MESSAGE_CHECKS[self.entry.check].provides if self.entry.check else ()
        patterns = [pattern for patterns in self._patterns.values() for pattern in patterns]
        return {*_ALWAYS_KNOWN, *checked, *(name for pattern in patterns for name in pattern.names)}

    @functools.cached_property
    def form(self) -> Form:
        """The rule as this entry words it."""
        general = self.rule.rule.explain
        case = load(Case, {"when": None, **general}, "explain") if isinstance(general, dict) else Case(None)
        own = {key: getattr(self.entry, key) for key in _WORDING if getattr(self.entry, key) is not None}
        return self.rule.form(replace(case, when=self.entry.when, **own), f"{self._where}.")

    def finding(self, facts: Facts, values: dict[str, str]) -> Finding:
        scope = Scope(facts, values={OF_LOG + name: value for name, value in values.items() if value})
        self.form.applies(scope)
        return established(self.form, scope, self.rule.rule.cause.partition(". ")[0].rstrip("."))

    def hits(self, search: Search) -> Iterator[Hit]:
        for start, end, named in self._places(search):
            event = search.log.event_at(start)
            values = self._context(search.log, event, start, end)
            checked = None if values is None else self._check(search, start, end, named)
            if values is not None and checked is not None:
                yield Hit(self, event, start, end, {"built": search.built, **values, **named, **checked})

    def _places(self, search: Search) -> list[tuple[int, int, dict[str, str]]]:
        """List where the entry may hold, with the values that its patterns name there."""
        if self._texts:
            matches = (match for pattern in self._texts for match in search.matches(pattern))
            return [(match.start(), match.end(), values_of(match)) for match in matches]
        if self.entry.says:
            said = ((start, end, self._said_in(search.log.text[start:end])) for start, end in search.statements)
            return [(start, end, named) for start, end, named in said if named is not None]
        return [(event.start, event.end, {}) for event in last_failures(search.log)]

    def _said_in(self, statement: str) -> dict[str, str] | None:
        named: dict[str, str] = {}
        for pattern in self._patterns["says"]:
            match = pattern.search(statement)
            if not match:
                return None
            named.update(values_of(match))
        return named

    def _check(self, search: Search, start: int, end: int, named: dict[str, str]) -> Values:
        checked = search.checked(self.entry.check, start, end, named) if self.entry.check else {}
        if checked is None or self.entry.outcome not in (None, checked.get("outcome")):
            return None
        return checked

    def _context(self, log: Log, event: Event, start: int, end: int) -> dict[str, str] | None:
        """Give what the surroundings add, or None if they rule the match out."""
        frames, near = log.frames_for(event)[-5 * _NEAR :], log.text[max(0, start - _NEAR) : end + _NEAR]
        values = {"package": package_at_fault(log.text[max(event.start, start - 400) : end + 400], event.frames)}
        for key, text in (("under", frames), ("raised_in", event.raised_in[:400]), ("near", near)):
            found = self._search(key, text)
            if found is None and self._patterns[key]:
                return None
            values.update(found or {})
        if self._search("not_under", frames) is not None or self._search("unless", near) is not None:
            return None
        return values

    def _search(self, key: str, text: str) -> dict[str, str] | None:
        match = next(filter(None, (pattern.search(text) for pattern in self._patterns[key])), None)
        return values_of(match) if match else None


@functools.lru_cache(maxsize=8192)
def _pattern(source: str, needs_anchor: bool) -> Pattern:
    return Pattern(source, needs_anchor)


@functools.lru_cache(maxsize=1024)
def signatures_of(rule: CompiledRule) -> list[Signature]:
    return [Signature(rule, data, f"logs[{n}]") for n, data in enumerate(rule.rule.logs)]


def validate_signatures(rule: CompiledRule) -> None:
    if rule.rule.explain is not None and not isinstance(rule.rule.explain, dict):
        raise SchemaError("explain", "expected a mapping")
    signatures = signatures_of(rule)
    rule.validate_texts(*(signature.form for signature in signatures))
    known = {name for signature in signatures for name in signature.value_names}
    for name in sorted(rule.log_values - known):
        raise SchemaError("logs", f"no pattern gives a value for log.{name}{did_you_mean(name, known)}")
