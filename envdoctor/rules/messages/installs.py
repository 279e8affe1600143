"""Checks on what pip and uv say when they find nothing to install, or have to build from source."""

from __future__ import annotations

import re

from ...compat.import_names import distribution_for, is_known_distribution
from ...compat.requirements import parse_version
from ...compat.system_packages import system_table
from ...compat.versions import label, normalise_name
from ...logs.installs import failed_build
from ...model.facts import TRIO
from .message import Message, Values
from .unavailable import IGNORED, Wanted, by_table, pythons_within, reason_for, span_of

VALUES = ("name", "wanted", "why", "change", "parent", "right_package", "index_url", "advice", "lock")
_REQUIREMENT = re.compile(
    r"([A-Za-z][\w.-]*?)(?:\[[\w,]+\])?(?: \((\d[\w.+]*)\)|((?:[<>=!~]=?=?[\w.*+!]+,?)*))(?=[\s';@]|$)"
)
_WHEEL = re.compile(r"([\w.]+)-[\w.+%]+-(?:\d\w*-)?(?:cp|py)3(\d*)\w*-(\w+)-([\w.]+)\.whl")
_SYSTEMS_BY_TAG = {"win": "Windows", "macosx": "macOS", "linux": "Linux"}
_CONDAS_NAMES = {"pytorch": "torch", "opencv": "opencv-python", "pyg": "torch-geometric"}
_REACH = 20_000
_PYTORCH_INDEX = "https://download.pytorch.org/whl/"


def no_release(message: Message) -> Values:
    starts = re.finditer(rf"(?<![\w./-]){re.escape(message.values['name'][:4])}", message.text)
    place = message.start + max((start.start() for start in starts), default=0)
    found = _REQUIREMENT.match(message.log.text[place : place + 300])
    if not found:
        return None
    wanted = Wanted(normalise_name(found[1]), f"=={found[2]}" if found[2] else found[3].rstrip(",."))
    output = message.around(_REACH, _REACH)
    parent, listed = _offered(found[1], output)
    values = {"name": wanted.name, "wanted": str(wanted), "parent": parent}
    values.update(reason_for(wanted, listed, output, message.facts)._asdict())
    provider = distribution_for(found[1].replace("-", "_"))
    if provider and provider.distribution and not is_known_distribution(wanted.name) and not listed:
        why = f"{found[1]} is the name of an import, and the distribution is called {provider.distribution}"
        values.update(why=why, change="", right_package=provider.distribution)
    commanded = system_table().commands.get(wanted.name, wanted.name)
    if commanded != wanted.name and not listed:
        values.update(why=f"that is a command, which comes with {commanded}", change="", right_package=commanded)
    if f"{found[1]} (unavailable)" in output:
        why = "its git repository or folder failed to build, and only then did pip look on the index"
        values.update(why=why, change="Mend the error of that source build, further up.")
    if wanted.name in _CONDAS_NAMES:
        why = f"that is conda's name, and pip's is {_CONDAS_NAMES[wanted.name]}"
        values.update(why=why, change=f"Write {_CONDAS_NAMES[wanted.name]}{wanted.bounds} in its place.")
    if "@ registry+" in message.text:
        values["lock"] = "uv lock --upgrade-package " + wanted.name
    if wanted.name in TRIO and re.fullmatch(r"cu\d+|cpu|xpu|rocm[\d.]+", label(wanted.pin or "")):
        values["index_url"] = _PYTORCH_INDEX + label(wanted.pin or "")
    return values


def no_torch_release(message: Message) -> Values:
    """Add the reason where it can be told, and never withhold the finding."""
    return no_release(message) or {}


def built_from_source(message: Message) -> Values:
    """Say why the package was built at all, where the table of wheels tells."""
    build = failed_build(message.log.whole)
    if not build:
        return None
    name = build.name or ""
    reason = by_table(Wanted(name, f"=={build.version}" if build.version else ""), message.facts)
    provider = distribution_for(name.replace("-", "_"))
    if reason:
        return {"outcome": "no-wheel", **reason._asdict()}
    return {"outcome": "other", "advice": provider.advice if provider else ""}


def namesake_being_built(message: Message) -> Values:
    """Notice that the failed build, or the package just before it, is a stranger's that has a wanted name."""
    before = message.around(_REACH, 0)
    for name in re.findall(r"(?m)^Collecting ([\w-]+)", before)[-2:]:
        known = distribution_for(name)
        # The real ones come as their makers' wheels, or from git.
        is_from_the_index = re.search(rf"(?i)(Downloading|cached) {re.escape(name)}-\S+\.tar\.gz", before)
        if known and known.has_namesake and known.advice and is_from_the_index:
            return {"name": name, "advice": known.advice}
    return None


def needs_other_python(message: Message) -> Values:
    found = re.match(r"[ ']*([<>=!~][\w.*<>=!~, ]*[\d*])", message.rest_of_line)
    pythons = pythons_within(found[1]) if found else []
    if not found or not pythons:
        return None
    change = f"Make the environment with Python {span_of(pythons)}, or take a release of the package for this Python."
    return {"wanted": found[1], "change": change}


def ignored_for_python(message: Message) -> Values:
    """Use pip's list of ignored versions where the log is cut before it names the package."""
    ignored = IGNORED.findall(message.around(0, _REACH))
    pythons = pythons_within(ignored[-1][1]) if ignored else []
    return {"wanted": ignored[-1][1], "change": f"Use Python {span_of(pythons)}."} if pythons else None


def unfit_wheel(message: Message) -> Values:
    """Read from a wheel's name what it was made for."""
    found = _WHEEL.search(message.around(300, 0))
    if not found:
        return None
    name, minor, abi, platform = found.groups()
    system = next((system for tag, system in _SYSTEMS_BY_TAG.items() if tag in platform), "")
    python = f"Python 3.{minor}{' or later' if abi == 'abi3' else ''}" if minor else "any Python"
    return {"name": normalise_name(name), "why": f"{python} on {system} ({platform.rpartition('.')[2]})"}


def _offered(name: str, output: str) -> tuple[str, list[str] | None]:
    """Return the package that asked for this one, and the versions that pip says it has."""
    asker = r"(?:\(from (?!versions|-)([\w.-]+)[^\n]*?)?"
    line = re.search(rf"(?i)requirement {re.escape(name)}\b[^\n]*?{asker}\(from versions: ?([^)]*)", output)
    if not line:
        return "", None
    return normalise_name(line[1] or ""), [word for word in re.split(r"[,\s]+", line[2]) if parse_version(word)]
