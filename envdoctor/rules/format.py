"""The shape of a rule file. docs/rules.md describes each field."""

from dataclasses import field
from typing import Any, Dict, Literal, Optional, Tuple

from ..model.findings import Severity
from ..model.record import record


@record
class RemedySpec:
    step: Optional[str] = None
    install: Optional[str] = None
    patch: Optional[str] = None
    when: Any = None
    unless: Any = None
    run: Tuple[Tuple[str, ...], ...] = ()
    code: Optional[str] = None
    pins: Dict[str, str] = field(default_factory=dict)
    require: Tuple[str, ...] = ()
    reinstall: Tuple[str, ...] = ()
    remove: Tuple[str, ...] = ()
    torch: Optional[str] = None
    optional: bool = False


@record
class Case:
    """One way in which a rule's cause shows. What it leaves out comes from the rule."""

    when: Any
    severity: Optional[Severity] = None
    title: Optional[str] = None
    impact: Optional[str] = None
    evidence: Optional[Tuple[str, ...]] = None
    packages: Optional[Tuple[str, ...]] = None
    remedies: Optional[Tuple[RemedySpec, ...]] = None
    avoid: Optional[Tuple[str, ...]] = None
    hides: Optional[Tuple[str, ...]] = None
    imports: Optional[Tuple[str, ...]] = None


@record
class LogEntry:
    """One way in which a rule's cause shows in a log. The tuples of text hold patterns."""

    text: Tuple[str, ...] = ()  # with none, the check is given the log's last failure
    says: Tuple[str, ...] = ()  # in place of text; all of these are in the sentence with which the program failed
    under: Tuple[str, ...] = ()
    not_under: Tuple[str, ...] = ()
    raised_in: Tuple[str, ...] = ()
    near: Tuple[str, ...] = ()
    unless: Tuple[str, ...] = ()
    when: Any = None
    check: Optional[str] = None
    outcome: Optional[str] = None
    weight: Literal["sure", "likely", "possible", "general", "fallback", "last", "guess"] = "sure"
    decide: Optional[str] = None
    instead_of: Tuple[str, ...] = ()
    severity: Optional[Severity] = None
    title: Optional[str] = None
    impact: Optional[str] = None
    evidence: Optional[Tuple[str, ...]] = None
    packages: Optional[Tuple[str, ...]] = None
    remedies: Optional[Tuple[RemedySpec, ...]] = None
    avoid: Optional[Tuple[str, ...]] = None


@record
class Example:
    expect: Literal["error", "warning", "note", "nothing"]
    facts: Any = None
    log: Optional[str] = None
    require_gpu: bool = False


@record
class Rule:
    id: str
    title: str
    severity: Severity
    cause: str
    impact: str = ""
    when: Any = None
    cases: Tuple[Case, ...] = ()
    logs: Tuple[Any, ...] = ()  # these two are read only when there is a log
    explain: Any = None
    follows: Tuple[str, ...] = ()
    evidence: Tuple[str, ...] = ()
    packages: Tuple[str, ...] = ()
    remedies: Tuple[RemedySpec, ...] = ()
    avoid: Tuple[str, ...] = ()
    hides: Tuple[str, ...] = ()
    explains: Any = None
    imports: Tuple[str, ...] = ()
    loses_gpu: bool = False
    per_pair: bool = False
    sources: Tuple[str, ...] = ()
    examples: Tuple[Any, ...] = field(default=(), metadata={"private": True})

    @property
    def is_scanned(self) -> bool:
        """Whether the cause can be seen in an environment's facts."""
        return self.when is not None or bool(self.cases)


@record
class RuleFile:
    format: Literal[1]
    rules: Tuple[Any, ...]
    shared: Any = None  # a place for YAML anchors
