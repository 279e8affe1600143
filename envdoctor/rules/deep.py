"""Holds the static findings against what `--deep` saw: a failure is an error, and a prediction can be refuted."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Callable, Sequence

from ..model.defects import IMPORT_CLASHES, Defect, LiveCheck, import_step, library_step
from ..model.facts import Facts
from ..model.findings import Finding, Severity
from .compiled import UNEXPLAINED, Match

if TYPE_CHECKING:
    from .signatures import Hit

_MOST_FAILURES = 4
# Importing the module and loading the library tries all that these defects predict.
_SETTLED_BY_IMPORT = (
    "other-numpy",
    "missing-library",
    "missing-symbol",
    "missing-version",
    "executable-stack",
    "missing-runtime",
    "foreign-library",
    *IMPORT_CLASHES,
)
# These are true whatever the import does, and may strike in a part that is imported later.
_EASED_BY_IMPORT = ("other-python", "old-runtime", "missing-requirement", "unmet-requirement")


def with_live_checks(
    matches: Sequence[Match],
    facts: Facts,
    causes_of: Callable[[str, Facts], list[Hit]],
    finding_of: Callable[[str, Facts], Finding],
) -> list[Match]:
    if not facts.live:
        return list(matches)
    passed = {check.name for check in facts.live if check.state == "passed"}
    merged = [_unless_refuted(match, passed) for match in matches]
    predicted = [number for number, match in enumerate(merged) if match.finding.severity != "note"]
    libraries = {library_step(defect.package, defect.file) for defect in facts.defects if defect.file}
    for check in facts.live:
        if check.state != "failed":
            continue
        known = _known_causes(check, facts, causes_of)
        number = _explaining(check, known, merged, predicted, libraries)
        if number is None:
            number = _add(merged, _new(known, facts, finding_of), check)
        # A library that fails behind an import that passes is as grave as the scan said, and no graver.
        severity = merged[number].finding.severity if check.name in libraries else "error"
        merged[number] = _with_failure(merged[number], check, severity, number in predicted)
    return merged


def _add(merged: list[Match], new: Match, check: LiveCheck) -> int:
    """Put a new finding in place of its rule's note, or else at the end. Return its place."""
    for number, match in enumerate(merged):
        if match.finding.id == new.finding.id and match.finding.severity == "note" and _is_about(match, check):
            merged[number] = new
            return number
    merged.append(new)
    return len(merged) - 1


def _is_about(match: Match, check: LiveCheck) -> bool:
    """Tell whether a failure can belong to a finding, of which its rule may give one for each pair."""
    if _is_clash(match):
        return check.name in _steps_of(match) or any(defect.package == check.package for defect in match.defects)
    if check.about == "torch" and match.finding.id == "extension-abi-mismatch":
        return False  # it names torch as the other side, and torch itself works
    if check.provider and not match.defects and match.finding.id == UNEXPLAINED:
        return {check.package, check.provider} <= match.sufferers
    return True


def _unless_refuted(match: Match, passed: set[str]) -> Match:
    """Lower an error if every step that should have shown it has passed."""
    steps, kinds = _steps_of(match), {defect.kind for defect in match.defects}
    is_tried = bool(steps) and passed.issuperset(steps) and all(defect.modules for defect in match.defects)
    if match.finding.severity != "error" or not is_tried or kinds.difference(_SETTLED_BY_IMPORT, _EASED_BY_IMPORT):
        return match
    evidence = (*match.finding.evidence, *(f"Run with --deep, {step} passes" for step in steps))
    if kinds.intersection(_EASED_BY_IMPORT):
        impact = "It imports. A part that it imports only later may still fail."
        return match._replace(finding=replace(match.finding, severity="warning", impact=impact, evidence=evidence))
    impact = "The scan expected an import to fail, and it works."
    finding = replace(match.finding, severity="note", impact=impact, evidence=evidence, remedies=(), avoid=())
    return match._replace(finding=finding)


def _steps_of(match: Match) -> list[str]:
    """Name the steps in which a static finding would show."""
    of_defects = (step for defect in match.defects for step in _steps_of_defect(defect))
    return list(dict.fromkeys((*map(import_step, match.imports), *of_defects)))


def _steps_of_defect(defect: Defect) -> list[str]:
    steps = [import_step(module) for module in defect.modules]
    if defect.file and defect.package != "torch":  # torch hides no failure of its own libraries
        steps.append(library_step(defect.package, defect.file))
    return steps


def _explaining(
    check: LiveCheck, known: Sequence[Hit], merged: Sequence[Match], predicted: Sequence[int], libraries: set[str]
) -> int | None:
    """Find the error or warning that a failure belongs to: by its message, else by its package, else by its step."""
    grave = [n for n, match in enumerate(merged) if match.finding.severity != "note" and _is_about(match, check)]
    static = [n for n in grave if n in predicted]
    errors = [n for n in static if merged[n].finding.severity == "error"]
    is_told_by_step = not known or check.name in libraries
    tests: Sequence[tuple[Sequence[int], Callable[[Match], bool]]] = (
        (static, lambda match: {check.package, check.provider} == set(match.finding.packages)),
        *((grave, _has_id(hit.id)) for hit in known),
        (errors, lambda match: any(hit.id in match.hides for hit in known[:1])),
        (static, _is_clash),
        (errors, lambda match: check.about in match.sufferers),
        (static, lambda match: is_told_by_step and check.name in _steps_of(match)),
        (errors, lambda match: _is_behind(match, check)),
        (() if known else grave, _has_id(UNEXPLAINED)),
    )
    return next((n for numbers, fits in tests for n in numbers if fits(merged[n])), None)


def _has_id(name: str) -> Callable[[Match], bool]:
    return lambda match: match.finding.id == name


def _is_clash(match: Match) -> bool:
    return any(defect.kind in IMPORT_CLASHES for defect in match.defects)


def _is_behind(match: Match, check: LiveCheck) -> bool:
    """Tell whether a library has failed in importing another one, which the finding is about."""
    return check.package != "torch" and check.package in match.sufferers


def _with_failure(match: Match, check: LiveCheck, severity: Severity, is_predicted: bool) -> Match:
    finding = match.finding
    place = f" in {check.package}" if check.package and check.package != check.about else ""
    seen = f"Run with --deep, {check.name} fails{place}: {' '.join((check.error or '').split())[:400]}"
    # One fault may stop every library above it.
    is_said = sum(line.startswith("Run with --deep") for line in finding.evidence) >= _MOST_FAILURES
    evidence = finding.evidence if is_said else (*finding.evidence, seen)
    packages = finding.packages
    if not is_predicted:
        packages = tuple(dict.fromkeys(filter(None, (*packages, check.package, check.provider))))
    return match._replace(finding=replace(finding, severity=severity, evidence=evidence, packages=packages))


def _known_causes(check: LiveCheck, facts: Facts, causes_of: Callable[[str, Facts], list[Hit]]) -> list[Hit]:
    """Match the error to rules. The warnings before it count only where it is not known."""
    for text in (check.error or "", "\n".join(check.warnings)):
        found = [hit for hit in causes_of(text, facts) if hit.signature.severity != "note" and _is_for_checks(hit)]
        if found:
            return found
    return []


def _is_for_checks(hit: Hit) -> bool:
    """Pass over a match by loose words or by a traceback's structure. A check names its own sides, which says more."""
    is_by_structure = hit.signature.weight == "general" and not hit.signature.rule.rule.is_scanned
    return not is_by_structure and not hit.signature.entry.says


def _new(known: Sequence[Hit], facts: Facts, finding_of: Callable[[str, Facts], Finding]) -> Match:
    finding = known[0].signature.finding(facts, known[0].values) if known else finding_of(UNEXPLAINED, facts)
    # The solver cannot tell whether an install would cure what only running has shown.
    remedies = tuple(
        replace(remedy, kind="step", request=None) if remedy.request else remedy for remedy in finding.remedies
    )
    return Match(replace(finding, severity="error", remedies=remedies))
