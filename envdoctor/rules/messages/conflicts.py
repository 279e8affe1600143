"""Which packages a resolver could not bring together."""

from __future__ import annotations

import re
from collections import Counter

from ...compat.versions import normalise_name
from .message import Message, Values

VALUES = ("name", "wanted", "holders", "why", "platform")
OUTCOMES = ("between", "one-sided")
_REACH = 3000
_MOST_NAMED = 3
_CLAIM = re.compile(
    r"(?:(?:The user requested|you require|your project depends on)(?: \(constraint\))?"
    r"|(?P<holder>[A-Za-z][\w.-]*)(?:\[[\w,]+\])?(?: \(?[\d][\w.+]*\)?|[=<>][\w.=<>,+]+)?"
    r" (?:depends on|requires|has requirement))"
    r" (?P<name>[A-Za-z][\w.-]*)(?:\[[\w,]+\])? ?\(?(?P<bounds>[<>=!~][\w.*+<>=!~,]*[\w*])?"
)
_CONDA_SPEC = re.compile(
    r"(?m)^- (?:nothing provides (?:requested )?)?(?:[\w/-]+::)?([a-z_][\w.-]*)(?:[=<> ]\S*)?(?: needed by.*)?$"
    r"|([a-z_][\w.-]*) [^\n]{0,60}does not exist \(perhaps|nothing provides (?:requested )?(?:[\w/-]+::)?([\w.-]+)"
)


def conflict(message: Message) -> Values:
    said = " ".join(_from_its_line_on(message).split())
    claims = list(_CLAIM.finditer(said))
    # A package that is absent breaks no bound, and so comes second.
    claims = [claim for claim in claims if not said.startswith(", which is not installed", claim.end())] or claims
    if not claims:
        return None
    name = Counter(normalise_name(claim["name"]) for claim in claims).most_common(1)[0][0]
    about = [claim for claim in claims if normalise_name(claim["name"]) == name]
    holders = list(dict.fromkeys(normalise_name(claim["holder"]) for claim in about if claim["holder"]))
    # pip also speaks of a conflict where each release of one package needs another that it cannot find.
    is_one_sided = len(claims) == len(about) > 1 and len(holders) == 1 and all(claim["holder"] for claim in about)
    return {
        "outcome": "one-sided" if is_one_sided else "between",
        "name": name,
        "wanted": name + (about[0]["bounds"] or ""),
        "holders": " and ".join(holders[:_MOST_NAMED]) or name,
        "why": "; ".join(dict.fromkeys(claim[0] for claim in about[:_MOST_NAMED])),
    }


def conda_missing(message: Message) -> Values:
    specs = _CONDA_SPEC.findall(_from_its_line_on(message).partition("Current channels")[0])
    names = list(dict.fromkeys("".join(spec) for spec in specs))
    if not names:
        return None
    platform = re.search(r"\b(osx-arm64|osx-64|win-64|linux-64|linux-aarch64)\b", message.log.whole)
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return {
        "wanted": ", ".join(names[:_MOST_NAMED]) + more,
        "holders": " and ".join(names[:_MOST_NAMED]),
        "platform": platform[1] if platform else "this platform",
    }


def _from_its_line_on(message: Message) -> str:
    start = max(message.log.text.rfind("\n", 0, message.start) + 1, message.start - _REACH)
    return message.log.text[start : message.end + _REACH]
