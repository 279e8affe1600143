"""Turns a log's causes into findings, with what the facts of its machine add."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Iterator

from ..logs.events import Log, is_before_a_cut_traceback, last_failure
from ..logs.normalise import letters, plain
from ..logs.setting import notebook_of
from ..model.facts import COMPANIONS, Facts
from ..model.findings import Finding, Remedy, Report
from .causes import Cause, rank
from .messages.message import Installed
from .ruleset import RuleSet
from .signatures import Hit

_LONGEST_QUOTE = 240
_WENT_ON = "To decide: the last traceback's message, which the log lacks. The program went on after this line."
_DOES_WITHOUT = "To decide: whether the program needs that part. The message says that it goes on without."
_SAYS_IT_GOES_ON = re.compile(r"(?i)\b(falling back|skipping)\b")
_RESTARTS = {
    "colab": "After an install, restart the session (Runtime, Restart session), and run the cells again.",
    "jupyter": "Install into the notebook's own kernel, as %pip does, and then restart the kernel.",
}


def findings_in(log: Log, rules: RuleSet, judged: Report, is_scan: bool, installed: Installed) -> list[Finding]:
    """Word the log's causes. `judged` is a scan, or else what the rules make of the facts in the log."""
    notebook = notebook_of(log.whole)
    seen = {finding.id: finding for finding in reversed(judged.findings)}

    def confirmation(hit: Hit) -> Finding | None:
        same = [finding for finding in judged.findings if finding.id == hit.id]
        same.sort(key=lambda finding: sum(letters(name) not in letters(log.whole) for name in finding.packages))
        return next((finding for finding in same if not _blames_another_package(finding, hit, log, judged)), None)

    def is_confirmed(hit: Hit) -> bool:
        return getattr(confirmation(hit), "severity", "note") != "note"

    def finding_for(hit: Hit) -> Finding:
        return _merge(hit.signature.finding(judged.facts, hit.values), confirmation(hit), is_scan)

    def expand(cause: Cause) -> Iterator[Finding]:
        hit, first = cause.hit, finding_for(cause.hit)
        first = replace(first, evidence=(f"The log says: {_quote(log, hit)}", *first.evidence))
        first = _with_restart(_with_failed_build(first, hit), notebook)
        if cause.severity != "note" and not hit.signature.entry.decide:
            first = replace(first, evidence=(*first.evidence, *_doubts_if_outlived(log, hit)))
        if cause.is_past:
            first = replace(first, impact="The program went on after this, and its last error looks unrelated.")
        if not is_confirmed(hit):
            yield replace(_undecided(first, hit, "Most likely: " if cause.rivals else ""), severity=cause.severity)
        else:
            yield replace(first, severity=cause.severity if cause.severity != "warning" else seen[hit.id].severity)
        for rival in cause.rivals:
            brief = replace(finding_for(rival), impact="", evidence=(), avoid=(), severity="warning")
            yield _undecided(brief, rival, "Or else: ")
        roots = (seen[name] for name in cause.hit.signature.rule.rule.follows if name in seen)
        for root in (root for root in roots if "note" not in (root.severity, cause.severity)):
            yield replace(root, evidence=(f"This can bring about {cause.hit.id}.", *root.evidence))

    causes = rank(log, rules.signatures, judged.facts, is_confirmed, installed)
    is_settled = not is_scan or any(is_confirmed(cause.hit) for cause in causes[:1])
    predicted = [] if is_settled else list({found.title: found for found in _broken_imports(log, judged)}.values())
    # Where the scan has read the files, an answer from the log's structure can only add its bounds.
    general = [cause for cause in causes if predicted and cause.hit.signature.entry.weight == "general"]
    predicted = [_with_bounds(found, general, judged.facts) for found in predicted]
    return _distinct(predicted, [(cause.hit.id, expand(cause)) for cause in causes if cause not in general])


def _doubts_if_outlived(log: Log, hit: Hit) -> list[str]:
    if is_before_a_cut_traceback(log, hit.end):
        return [_WENT_ON]
    line = log.text[log.text.rfind("\n", 0, hit.start) + 1 : hit.end] + log.text[hit.end : hit.end + 300].split("\n")[0]
    return [_DOES_WITHOUT] if hit.event.kind != "exception" and _SAYS_IT_GOES_ON.search(line) else []


def _distinct(predicted: list[Finding], by_cause: list[tuple[str, Iterator[Finding]]]) -> list[Finding]:
    """Give one finding for each rule. A cause's own comes in its own place, and not as another's rival or root."""
    in_log = {name for name, _ in by_cause}
    distinct: dict[str, Finding] = {}
    for name, findings in by_cause:
        for finding in findings:
            if finding.id == name or finding.id not in in_log:
                distinct.setdefault(finding.id, finding)
    return [*predicted, *(found for found in distinct.values() if all(found.id != other.id for other in predicted))]


def _with_bounds(scanned: Finding, general: list[Cause], facts: Facts) -> Finding:
    """Add in which releases the name is, and the install, unless the scan has a command of its own."""
    hits = (cause.hit for cause in general if cause.hit.values.get("span"))
    hit = next((hit for hit in hits if hit.values["provider"] in scanned.packages), None)
    if not hit or any(remedy.request for remedy in scanned.remedies):
        return scanned
    bounded = hit.signature.finding(facts, hit.values)
    installs = (remedy for remedy in bounded.remedies if remedy.request)
    return replace(scanned, evidence=(*scanned.evidence, bounded.title), remedies=(*installs, *scanned.remedies))


def _with_failed_build(finding: Finding, hit: Hit) -> Finding:
    """Name the package that the installer was building, whichever rule tells why that failed."""
    built = hit.values.get("built")
    if not built or finding.severity == "note":
        return finding
    evidence = (*finding.evidence, f"The installer was building {built} from source")
    return replace(finding, evidence=evidence, packages=tuple(dict.fromkeys((*finding.packages, built))))


def _with_restart(finding: Finding, notebook: str | None) -> Finding:
    """Remind of the restart in a notebook, whose running Python keeps what it has imported."""
    installs = any(remedy.request or "install" in remedy.text.lower() for remedy in finding.remedies)
    if not notebook or not installs or any("restart" in remedy.text for remedy in finding.remedies):
        return finding
    return replace(finding, remedies=(*finding.remedies, Remedy("step", _RESTARTS[notebook])))


def _broken_imports(log: Log, judged: Report) -> Iterator[Finding]:
    """Give the scan's finding, whatever the message, for a failure in importing a package that it finds broken."""
    failure, facts = last_failure(log), judged.facts
    importing = [frame for frame in (failure.frames if failure else ()) if "<module>" in frame]
    for defect in facts.defects:
        modules = {defect.package.replace("-", "_"), *(re.split("[.:]", module)[0] for module in defect.modules)}
        folders = [plain(f"{root}/{module}/") for root in facts.python.search_path for module in modules]
        if any(folder in frame for frame in importing for folder in folders):
            lead = f"The log fails while importing {defect.package} from this environment."
            for finding in judged.findings:
                if finding.severity == "error" and defect.detail in finding.evidence:
                    yield replace(finding, evidence=(lead, *finding.evidence))


def _merge(general: Finding, confirmed: Finding | None, is_scan: bool) -> Finding:
    """Prefer the facts' own finding, which knows the exact cause and command, unless it is only a note."""
    if not confirmed:
        return general
    has_commands = any(remedy.commands for remedy in confirmed.remedies)
    if confirmed.severity != "note":
        return confirmed if is_scan or has_commands else replace(confirmed, remedies=general.remedies)
    installs = tuple(remedy for remedy in confirmed.remedies if remedy.request and remedy.commands)
    return replace(general, evidence=(*general.evidence, *confirmed.evidence), remedies=(*general.remedies, *installs))


def _undecided(finding: Finding, hit: Hit, lead: str) -> Finding:
    decide = hit.signature.entry.decide
    return replace(
        finding, title=lead + finding.title, evidence=(*finding.evidence, *([f"To decide: {decide}"] if decide else []))
    )


def _blames_another_package(finding: Finding, hit: Hit, log: Log, judged: Report) -> bool:
    """Tell whether one rule holds for, say, xformers in the environment and for flash-attn in the log."""
    affected = {*judged.facts.extensions, *(defect.package for defect in judged.facts.defects)}
    blamed = [name for name in finding.packages if name in affected and name not in ("torch", *COMPANIONS)]
    blamed = [name for name in blamed if not name.startswith("nvidia-")]
    return bool(blamed) and "package" in hit.values and not any(letters(name) in letters(log.whole) for name in blamed)


def _quote(log: Log, hit: Hit) -> str:
    start = max(log.text.rfind("\n", 0, hit.start) + 1, hit.start - _LONGEST_QUOTE // 2)
    end = min(f"{log.text[: hit.end + _LONGEST_QUOTE]}\n".find("\n", hit.end), max(hit.end, start + _LONGEST_QUOTE))
    before = "" if log.text[start - 1 : start] in ("", "\n") else "..."
    after = "" if log.text[end : end + 1] in ("", "\n") else "..."
    return before + log.text[start:end].replace("\n", " ") + after
