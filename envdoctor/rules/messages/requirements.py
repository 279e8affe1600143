"""A requirement that the failure itself states, in whatever words."""

from __future__ import annotations

import re
from typing import Iterator, NamedTuple

from ...compat.import_names import distribution_for, is_known_distribution
from ...compat.ranges import highest_in
from ...compat.requirements import satisfies
from ...compat.versions import normalise_name
from ...model.facts import TRIO
from . import bounds
from .message import Message, Values
from .unavailable import pythons_within, span_of

OUTCOMES = ("version", "package", "python", "unlisted", "met-here", "other-version", "removed")
VALUES = (*bounds.VALUES, "advice", "wanted", "special", "outdated", "other", "shadow")
_LONGEST = 1500
_IS_A_DEMAND = re.compile(
    r"(?i)install|requir|upgrad|update|\bneeds?\b|incompatible|\bmust\b|at least|minimum|support"
    r"|version|removed|missing dep|not found, please|(to|not) import"
)
_ASKS_FOR_UPGRADE = re.compile(r"(?i)latest version|install (-U|--upgrade)|please (upgrade|update)")
_IS_AN_INSTALLER = re.compile(
    r"(?i)satisfies the requirement|No matching distribution|dependency resolver|Collecting "
    r"|Failed to (download|fetch|build) '|conflict is caused|conflicting dep|have \S+ \S+ which is incompatible"
    r"|Could not find suitable distribution|Error running pip|Command: .{0,300} -m pip install"
    r"|did not complete successfully|Failed to download and build|\binstall [\w -]{1,40} failed"
)
# An installer's progress, which may follow a failure's own lines.
_PROGRESS = re.compile(
    r"(?m)^\W*(Requirement already satisfied|Installing|Successfully installed|Downloading) ?:? .*"
    r"|(?<=\n)\S+ \d\S* requires .*, (which is not installed|but you have .*)\.?$"
)
# transformers prints it, and goes on.
_NO_FRAMEWORK = re.compile(r"None of PyTorch, TensorFlow.*")
_NAME = r"(?<![\w./-])'?(?P<name>[A-Za-z][\w.-]{1,40}?)(?:\[[\w,]+\])?'?"
_NUMBER = r"'?v?(?P<version>\d+(?:\.\d+){0,3}(?:\.?(?:post|rc|dev)\d+)?)'?"
_BOUND = r"[<>=!~]=? ?v?\d[\w.*]*(?<!\.)"
_RANGE = re.compile(
    rf"{_NAME}(?: version)?(?: (?:must|should|needs to|to) be| of)? ?\(?(?P<range>{_BOUND}(?:(?:, ?| and ){_BOUND})*)"
)
_VERSION_TUPLE = re.compile(r"(?<=[<>=])\((\d+), (\d+), (\d+)[\d, ]*\)")
_IN_WORDS = (
    (rf"{_NAME}(?: version)?:? {_NUMBER}(?:\+(?!\w)| (?:or|and) (?:higher|later|newer|above|greater))", ">="),
    (rf"{_NAME}(?: version)? {_NUMBER} or (?:less|lower|earlier|older|below)", "<="),
    (rf"(?:at least|minimum(?: of)?) {_NAME}(?: version)? {_NUMBER}", ">="),
    (rf"(?:at least|minimum) version {_NUMBER} of {_NAME}", ">="),
    (rf"{_NAME} with (?:a )?minimum (?:required )?version (?:of )?{_NUMBER}", ">="),
    (rf"version {_NUMBER} or (?:newer|higher|later) of {_NAME}", ">="),
    (rf"(?:upgrade|update) (?:your )?{_NAME}(?: version)? to(?: version)?(?: at least)? {_NUMBER}", ">="),
    (
        rf"version of {_NAME}[.,]? .{{0,120}}?(?:only versions? above|minimum(?: version)?(?: is)?) {_NUMBER}",
        ">=",
    ),
)
_ABSENT = (
    rf"pip3? install (?:(?:-U|--upgrade|-q|-i \S+) )*(?!fail){_NAME}(?![\w./:+-]*[/:+])(?![\w-])",
    rf"(?<!n't )(?<!un)(?<!not )(?<!ailed to )(?<!nable to )install (?:the )?{_NAME}(?![\w-]|\.\w)",
    rf"(?:requires?|needs?) (?:the |to have )?{_NAME}(?= (?:library|package|module|installed|but|to)\b|[:,.](?!\w)|$)",
    rf"{_NAME} (?:package |library |module )?(?:is not|isn't|must be|needs to be|to be|not) installed",
    rf"{_NAME} (?:package |library |module |backend )?(?:is )?required\b",
    rf"(?:make sure|ensure) (?:that )?(?:you have )?{_NAME} (?:is )?installed",
    rf"(?:not found in your environment|missing dependenc(?:y|ies)): {_NAME}(?![\w-])",
    rf"(?:unable to|not|n't|failed to) import (?:the )?(?:dependency |package )?{_NAME}(?=\.?$|[.,] | package)",
    rf"unable to 'import {_NAME}'",
)
_ASKS_BY_NAME = (
    r"(?i)(?:please|need to|must|make sure to) install (?!(?:it|them|this|these|one|the)\b)"
    r"'?(?P<name>[A-Za-z][\w.-]{1,40})(?:'| from http| first\b)",
    r"(?i)\bModule '?(?P<name>[A-Za-z][\w.-]{1,40})'? not found, please",
    r"(?:Import|ModuleNotFound)Error: '?(?P<name>[A-Za-z][\w.-]{1,40})'? (?:package )?is not installed",
)
_REFUSED = (
    rf"{_NAME}==\S+ is used but incompatible",
    rf"(?:incorrect|wrong|unsupported|incompatible) (?:version of )?{_NAME}(?= version|[ .,:]*(?:\d|$))",
    rf"{_NAME}(?: version)?:? {_NUMBER} is (?:not supported|unsupported|too old|too new|not compatible|incompatible)",
    rf"source install from (?:HuggingFace )?{_NAME}(?![\w-])",
)
_DROPPED = re.compile(
    r"(?i)(?:(?:has been|have been|was|were|is) removed|no longer (?:supported|available)) (?:in|since|from|as of) "
    rf"(?:(?!version |v\d){_NAME} ?(?:>= ?)?)?(?:version )?{_NUMBER}"
)
_FOUND_BEFORE = re.compile(r"(?i)(found|have|got|installed|current|detected|using|with)(?: version)?(?: is)?:? ?$")
_FOUND_AFTER = re.compile(r"(?i)^'? (is|are) (used|installed|detected|incompatible)")
_WITH_TORCH = "`envdoctor recommend` gives the command for torch and its companions."
_SPELLINGS = {"pytorch": "torch", "tf": "tensorflow", "transformer": "transformers"}
_OF_THE_SYSTEM = ("openssl", "sox")  # in a sentence, these are not the modules of that name
# Ordinary words in a sentence, unless it quotes them.
_WORDS = {"click", "datasets", "decorator", "deprecated", "evaluate", "fire", "future", "magic", "ray", "requests"}
_WORDS |= {
    "rich",
    "serial",
    "spaces",
    "tree",
    "wheel",
    "git",
    "clip",
    "ffmpeg",
    "packaging",
    "lightning",
    "attr",
    "multipart",
}


class _Demand(NamedTuple):
    distribution: str
    bounds: str


def stated_requirement(message: Message) -> Values:
    said = _NO_FRAMEWORK.sub("", _PROGRESS.sub("", message.text[:_LONGEST]))
    text = _VERSION_TUPLE.sub(r"\1.\2.\3", " ".join(said.split()))
    if not _IS_A_DEMAND.search(text) or _IS_AN_INSTALLER.search(text) or not _is_a_failure(message, text):
        return None
    base = message.caller_values
    dropped = _dropped(message, text)
    if dropped:
        return {**base, "outcome": "removed", "provider": dropped[0], **bounds.install_values(*dropped)}
    demand = next(_ranges(text), None) or next(_absent(text, message.calling_library), None)
    if not demand:
        return _without_a_demand(base, text)
    if demand.distribution == "python":
        pythons = pythons_within(demand.bounds)
        change = f"Python {span_of(pythons)}" if pythons and "<" in demand.bounds else f"Python{demand.bounds}"
        return {**base, "outcome": "python", "wanted": f"Python{demand.bounds}", "other": change}
    commanded = (_distribution(found["name"]) for found in re.finditer(_ABSENT[0], text))
    other = next(
        (name for name in commanded if name and name not in (demand.distribution, message.calling_library)), ""
    )
    return {**base, **_demand_values(message, demand, bool(_ASKS_FOR_UPGRADE.search(text))), "other": other}


def _dropped(message: Message, text: str) -> _Demand | None:
    """Read from which release on something is gone. Where the message names no library, it is that of its raiser."""
    found = _DROPPED.search(text) if message.event.kind == "exception" or message.log.text.count("\n") < 4 else None
    if not found:
        return None
    raiser = message.calling_library or _distribution(message.event.exception.partition(".")[0])
    name = _distribution(found["name"]) if found["name"] else raiser
    return _Demand(name, f"<{found['version']}") if name and name != "python" else None


def _without_a_demand(base: dict[str, str], text: str) -> Values:
    refusals = (found for form in _REFUSED for found in re.finditer(form, text, re.IGNORECASE))
    provider = next(filter(None, (_distribution(found["name"]) for found in refusals)), None)
    if provider and provider != "python":
        return {**base, "outcome": "other-version", "provider": provider}
    unlisted = next(filter(None, (re.search(form, text) for form in (_ABSENT[0], *_ASKS_BY_NAME))), None)
    return {**base, "outcome": "unlisted", "wanted": unlisted["name"]} if unlisted else None


def _demand_values(message: Message, demand: _Demand, is_upgrade: bool) -> dict[str, str]:
    name, wanted = demand
    version, provider = message.installed.versions.get(name, ""), distribution_for(name.replace("-", "_"))
    values = {"provider": name, "wanted": name + wanted, "installed": version, **bounds.install_values(name, wanted)}
    values["outcome"] = "version" if wanted or is_upgrade else "package"
    values["shadow"] = _file_in_the_way(message, name)
    if message.calling_library == name:
        values["package"] = ""
    if wanted and satisfies(name, version, wanted) and message.installed.has(name.replace("-", "_")):
        return {**values, "outcome": "met-here"}
    if provider and (provider.compiles or not provider.distribution):
        return {**values, "releases": "", "special": name + wanted, "advice": provider.advice}
    if name in TRIO and not wanted:
        return {**values, "releases": "", "special": name, "advice": _WITH_TORCH}
    if is_upgrade and not wanted:
        return {**values, "wanted": f"a newer {name}", "releases": "", "outdated": name}
    return values


def _file_in_the_way(message: Message, distribution: str) -> str:
    """Find a script in the traceback that has the name of the package's module, and so hides it."""
    scripts = (frame.short_path for frame in message.frames if frame.kind == "program")
    owners = ((script, distribution_for(script.rpartition(".")[0])) for script in scripts)
    return next((script for script, known in owners if known and known.distribution == distribution), "")


def _is_a_failure(message: Message, text: str) -> bool:
    """Tell an error from a remark, where no exception's class says so."""
    if message.event.kind == "exception":
        return True
    is_short = message.log.text.count("\n") < 4
    return (is_short or bool(re.search(r"(?i)\b(error|exception|failed)\b", text))) and not re.search(
        r"(?i)recommend|consider|for (better|faster)|optional|notice|available:|if you (want|need)|you can try"
        r"|will (not be|be disabled)|falling back",
        text,
    )


def _ranges(text: str) -> Iterator[_Demand]:
    for found in _RANGE.finditer(text):
        is_what_was_found = _FOUND_BEFORE.search(text[: found.start()]) or _FOUND_AFTER.match(text[found.end() :])
        name, wanted = _distribution(found["name"]), re.sub(r"[ v]", "", found["range"].replace(" and ", ","))
        if name and not (is_what_was_found and wanted.startswith("=")) and highest_in(wanted):
            yield _Demand(name, wanted)
    for pattern, operator in _IN_WORDS:
        for found in re.finditer(pattern, text, re.IGNORECASE):
            name, version = _distribution(found["name"]), found["version"]
            if name and operator == "<=" and version.count(".") == 1:  # "2.0 or less" takes in 2.0.2
                yield _Demand(name, "<{}.{}".format(version.split(".")[0], int(version.split(".")[1]) + 1))
            elif name:
                yield _Demand(name, operator + version)


def _absent(text: str, caller: str | None) -> Iterator[_Demand]:
    for pattern in _ABSENT:
        for found in re.finditer(pattern, text, re.IGNORECASE):
            name = _distribution(found["name"])
            is_a_word = found["name"].lower() in _WORDS and "'" not in found[0] and "pip" not in found[0]
            if name and name not in ("python", caller) and not is_a_word:
                yield _Demand(name, "")


def _distribution(word: str) -> str | None:
    """Return the distribution that a word names, if our table knows how it is installed."""
    name = _SPELLINGS.get(word.lower(), normalise_name(word))
    if name in _OF_THE_SYSTEM:
        return None
    if name == "python" or is_known_distribution(name):
        return name
    provider = distribution_for(name.replace("-", "_")) if "." not in word else None
    if provider and provider.advice and not provider.distribution:
        return normalise_name(provider.module)
    return provider.distribution if provider else None
