"""Weighs all that the rules match in a log, and ranks the causes."""

from __future__ import annotations

import re
from typing import Callable, Iterable, NamedTuple, Sequence

from ..logs.events import Event, Log, are_close, last_failure
from ..logs.versions import stated_versions
from ..model.facts import Facts
from ..model.findings import SEVERITIES, Severity
from .conditions import Scope
from .messages.message import Installed
from .signatures import Hit, Search, Signature

_OF_LAST_RESORT = ("last", "words", "guess")
_WEIGHTS = ("sure", "likely", "possible", "general", "fallback", *_OF_LAST_RESORT)
_MOST_ALTERNATIVES = 3
_ORDINARY = re.compile(
    r"(?i)(Assertion|Attribute|FileExists|FileNotFound|Index|IsADirectory|JSONDecode|Key|Name|Runtime|Syntax|Type"
    r"|UnboundLocal|Value|ZeroDivision)Error$"
)
_OF_THE_MACHINE = re.compile(
    r"(?i)(?<!torch\.)cuda(?!:\d)|gpu|nccl|cudnn_|cublas|device|worker|engine|process|import|install|librar|compil|build"
    r"|numpy|memory|kernel|operator|backend|\b_C\b"
)


class Cause(NamedTuple):
    hit: Hit
    severity: Severity
    rivals: tuple[Hit, ...] = ()  # less likely causes of the same message
    is_past: bool = False  # the program went on, and failed for an unrelated reason


def rank(
    log: Log,
    signatures: Iterable[Signature],
    facts: Facts,
    is_confirmed: Callable[[Hit], bool] = lambda hit: False,
    installed: Installed | None = None,
) -> list[Cause]:
    """Give one cause for each rule: the last failure's first, and before it whatever brought it about."""
    search = Search(log, facts, installed or Installed(stated_versions(log.whole)))
    hits = _uncontested(_hits(search, signatures, facts))
    failure = last_failure(log)
    causes = [_weigh(rivals, log, failure, is_confirmed) for rivals in _by_message(hits)]
    causes.sort(key=lambda cause: (cause.severity == "note", *_recency(cause)))
    distinct: dict[str, Cause] = {}
    for cause in causes:
        distinct.setdefault(cause.hit.id, cause)
    return _roots_first(list(distinct.values()))


def _hits(search: Search, signatures: Iterable[Signature], facts: Facts) -> list[Hit]:
    """Find the matches. Of one rule's entries, only the first that matches a failure counts."""
    first: dict[tuple[str, int], Hit] = {}
    for signature in signatures:
        found = list(signature.hits(search))
        if found and signature.form.applies(Scope(facts)):
            for hit in found:
                earlier = first.get((hit.id, hit.event.start), hit)
                first[hit.id, hit.event.start] = min(earlier, hit, key=_weight)
    return list(first.values())


def _uncontested(hits: Sequence[Hit]) -> list[Hit]:
    overruling: dict[str, list[Hit]] = {}
    for hit in hits:
        for name in hit.signature.entry.instead_of:
            overruling.setdefault(name, []).append(hit)

    def is_replaced(hit: Hit) -> bool:
        return any(_replaces(other, hit) for other in overruling.get(hit.id, []))

    hits = [hit for hit in hits if not is_replaced(hit)]
    surer = [hit for hit in hits if hit.signature.weight not in ("fallback", *_OF_LAST_RESORT)]
    failures = [hit for hit in surer if _severity(hit) == "error"]
    particular = [hit for hit in surer if hit.signature.weight != "general"]

    def is_overruled(hit: Hit) -> bool:
        if hit.signature.weight == "general":
            return any(_shares_failure(other, hit) for other in particular)
        if hit.signature.weight in _OF_LAST_RESORT:
            return any(_outweighs(other, hit) for other in hits)
        if hit.signature.weight != "fallback":
            return False
        others = [*failures, *(other for other in surer if other.event is hit.event)]
        return any(are_close(hit.event, other.event) for other in others)

    return [hit for hit in hits if not is_overruled(hit)]


def _replaces(other: Hit, hit: Hit) -> bool:
    """Tell whether an `instead_of` reaches a match. A harmless notice covers no exception but its own."""
    is_another_failure = hit.event.kind == "exception" and hit.event.chain != other.event.chain
    if other.id == hit.id or (is_another_failure and _severity(other) == "note"):
        return False
    return are_close(hit.event, other.event)


def _outweighs(other: Hit, hit: Hit) -> bool:
    """Tell whether a surer match nearby leaves no room for one of last resort. Loose words yield to any alarm."""
    if _weight(other) >= _weight(hit) or not are_close(hit.event, other.event):
        return False
    alarms = ("error", "warning") if hit.signature.weight == "words" else ("error",)
    return other.event is hit.event or _severity(other) in alarms


def _shares_failure(particular: Hit, general: Hit) -> bool:
    """Tell whether a rule that knows the very message speaks for a failure that is also explained by its structure."""
    is_same_message = particular.start < general.end and general.start < particular.end
    return is_same_message or (particular.event.chain == general.event.chain and _severity(particular) == "error")


def _by_message(hits: Sequence[Hit]) -> list[list[Hit]]:
    groups: list[list[Hit]] = []
    for hit in sorted(hits, key=lambda hit: hit.start):
        if groups and hit.start < max(earlier.end for earlier in groups[-1]):
            groups[-1].append(hit)
        else:
            groups.append([hit])
    return groups


def _weigh(rivals: list[Hit], log: Log, failure: Event | None, is_confirmed: Callable[[Hit], bool]) -> Cause:
    rivals.sort(key=lambda hit: (_weight(hit), not is_confirmed(hit), hit.start - hit.end))
    is_sure = rivals[0].signature.weight in ("sure", "general")
    confirmed = None if is_sure else next(filter(is_confirmed, rivals), None)
    hit = confirmed or rivals[0]
    others = () if is_sure or confirmed or _severity(hit) == "note" else tuple(rivals[1 : 1 + _MOST_ALTERNATIVES])
    if failure and failure.start > hit.end and _is_past(hit, failure, log):
        return Cause(hit, "note", is_past=_severity(hit) != "note")
    return Cause(hit, _severity(hit), others)


def _is_past(hit: Hit, failure: Event, log: Log) -> bool:
    if failure.chain == hit.event.chain or (hit.event.kind != "warning" and are_close(hit.event, failure)):
        return False
    message = log.message_of(failure)[len(failure.exception) :][:300]
    return bool(_ORDINARY.search(failure.exception)) and not _OF_THE_MACHINE.search(message)


def _severity(hit: Hit) -> Severity:
    severity, stated = hit.signature.severity, hit.signature.entry.severity
    return max(severity, "warning", key=SEVERITIES.index) if hit.event.kind == "warning" and not stated else severity


def _weight(hit: Hit) -> int:
    return _WEIGHTS.index(hit.signature.weight)


def _recency(cause: Cause) -> tuple[object, ...]:
    return SEVERITIES.index(cause.severity), -cause.hit.event.start, _weight(cause.hit), cause.hit.start


def _roots_first(causes: list[Cause]) -> list[Cause]:
    ordered: dict[str, Cause] = {}

    def place(cause: Cause, seen: tuple[str, ...]) -> None:
        for root in causes:
            is_root = root.hit.id in cause.hit.signature.rule.rule.follows
            if is_root and root.hit.id not in seen and "note" not in (root.severity, cause.severity):
                place(
                    root._replace(severity=min(root.severity, cause.severity, key=SEVERITIES.index)),
                    (*seen, root.hit.id),
                )
        ordered.setdefault(cause.hit.id, cause)

    for cause in causes:
        place(cause, (cause.hit.id,))
    return list(ordered.values())
