"""All rules together: facts in, findings out."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Iterator, Mapping

from ..errors import EnvdoctorError, did_you_mean
from ..model.facts import Facts
from ..model.findings import SEVERITIES, Finding
from .compiled import CompiledRule, Match
from .conditions import Scope
from .deep import with_live_checks
from .forms import established

if TYPE_CHECKING:
    from .signatures import Hit, Signature


class RuleSet:
    """Rules keep the order of their files, which runs from the driver up to the program."""

    def __init__(self, rules: Mapping[str, CompiledRule]) -> None:
        self._rules = rules

    def __iter__(self) -> Iterator[CompiledRule]:
        return iter(self._rules.values())

    def __getitem__(self, name: str) -> CompiledRule:
        self.require(name)
        return self._rules[name]

    def require(self, name: str) -> None:
        if name not in self._rules:
            hint = did_you_mean(name, self._rules) or "; `envdoctor rules` lists them"
            raise EnvdoctorError(f"there is no rule {name!r}{hint}")

    @property
    def variables(self) -> set[str]:
        return {name for rule in self for name in rule.variables}

    @property
    def searches(self) -> set[tuple[str, str]]:
        return {search for rule in self for search in rule.searches}

    @functools.cached_property
    def signatures(self) -> list[Signature]:
        from .signatures import signatures_of  # a scan reads no log

        return [signature for rule in self for signature in signatures_of(rule)]

    def matches(self, facts: Facts, require_gpu: bool = False) -> list[Match]:
        """Match every rule. A defect goes to the first that selects it, so general rules come after particular ones."""
        found, defects = [], facts.defects
        for rule in self:
            for match in rule.matches(facts, require_gpu, defects):
                found.append(match)
                defects = tuple(defect for defect in defects if defect not in match.explained)
        hidden = {name for match in found for name in match.hides if name != match.finding.id}
        shown = [match for match in found if match.finding.id not in hidden]
        return with_live_checks(shown, facts, self.causes_of, self.finding)

    def evaluate(self, facts: Facts, require_gpu: bool = False) -> tuple[Finding, ...]:
        """Return the findings: the gravest first, and among equals the root cause first."""
        findings = (match.finding for match in self.matches(facts, require_gpu))
        return tuple(sorted(findings, key=lambda finding: SEVERITIES.index(finding.severity)))

    def finding(self, name: str, facts: Facts, fallback_title: str = "") -> Finding:
        """Make the finding for a cause that was established in another way than by its rule's conditions."""
        return established(self[name].plain, Scope(facts), fallback_title)

    def causes_of(self, text: str, facts: Facts) -> list[Hit]:
        """Return what an error message matches, the likeliest first."""
        from ..logs.events import Log
        from .causes import rank

        causes = rank(Log(text), self.signatures, facts)
        return [hit for cause in causes for hit in (cause.hit, *cause.rivals)]

    def search(self, text: str) -> list[CompiledRule]:
        """Find the rules that know this error message, or else those that hold all of these words."""
        words = text.lower().split()
        if not words:
            return list(self)
        hits = self.causes_of(text, Facts())
        if hits:
            return [hit.signature.rule for hit in hits]
        return [compiled for compiled in self if all(word in self._wording[compiled.rule.id] for word in words)]

    @functools.cached_property
    def _wording(self) -> dict[str, str]:
        """For each rule, what it says and the messages that it knows, in lower case."""
        rules = (compiled.rule for compiled in self)
        texts = {rule.id: [rule.id, rule.title, rule.cause, rule.impact or ""] for rule in rules}
        for signature in self.signatures:
            texts[signature.rule.rule.id] += [*signature.entry.text, *signature.entry.says]
        return {name: " ".join(parts).lower() for name, parts in texts.items()}
