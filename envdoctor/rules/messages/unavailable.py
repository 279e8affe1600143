"""Why no release of a package fits, and what to change: from the installer's own lists, or from the table of wheels."""

from __future__ import annotations

import re
from typing import NamedTuple

from ...compat import wheel_ranges
from ...compat.import_names import distribution_for
from ...compat.ranges import exact_version
from ...compat.requirements import satisfies
from ...compat.versions import label, major, minor_release, older, public, within
from ...model.facts import TRIO, Facts, Host

IGNORED = re.compile(r"(\d[\w.]*) Requires-Python ([<>=!~][\w.*<>=!~, ]*[\d*])")
_GLIBCS = re.compile(r"You're on [^\n]*?manylinux_2_(\d+)[^\n]*?only has wheels for[^\n]*?manylinux_2_(\d+)")
_TAGS = re.compile(r"(?:only has wheels for[^\n]*?|with the following [\w ]+ tags?): ([^;\n]{1,200})")
_PYTHONS = [f"3.{minor}" for minor in range(6, 15)]
_SYSTEMS = {"linux": "Linux", "windows": "Windows", "macos": "macOS"}
_USUAL_PLATFORMS = ("linux-x86_64", "windows-x86_64", "macos-aarch64")

# Earlier releases are sources or pure wheels, which pip offers on any platform and which do not work there.
_FIRST_USABLE = {"torch": "0.3", "torchvision": "0.3", "torchaudio": "0.3"}
_LAST_FOR_INTEL_MACS = {"torch": "2.2.2", "torchvision": "0.17.2", "torchaudio": "2.2.2"}
_ON_A_MAC = "On Apple silicon, use an arm64 Python, and not one under Rosetta. On an Intel Mac, pin torch==2.2.2."


class Wanted(NamedTuple):
    name: str
    bounds: str

    def __str__(self) -> str:
        return self.name + self.bounds

    @property
    def pin(self) -> str | None:
        return exact_version(self.bounds)


class Reason(NamedTuple):
    why: str
    change: str


def reason_for(wanted: Wanted, listed: list[str] | None, output: str, facts: Facts) -> Reason:
    """Explain a requirement that found nothing. `listed` holds the versions that the installer offers, if it says."""
    pin = wanted.pin or ""
    if wanted.name in TRIO and listed:
        listed = [version for version in listed if not older(version, _FIRST_USABLE[wanted.name])]
    if label(pin) and not any(label(version) == label(pin) for version in listed or ()):
        return _of_a_label(wanted.name, pin, listed, facts)
    known = _by_glibc(wanted, output) or by_table(wanted, facts) or _by_python_bound(wanted, listed, output)
    return known or (_by_list(wanted, listed) if listed else _without_a_list(wanted, output, listed == []))


def by_table(wanted: Wanted, facts: Facts) -> Reason | None:
    """Tell that a release has no wheel for the log's system or Python. None where it has, or that is not known."""
    platforms = wheel_ranges.platforms_of(wanted.name)
    platform = _platform_of(facts.host, platforms)
    if platforms and not platform:
        why = f"{wanted.name} has no wheels for {_SYSTEMS.get(facts.host.os or '')}, only for {_systems(platforms)}"
        return Reason(why, f"On this platform, remove {wanted.name} from the requirements, or what needs it.")
    if not platform or not facts.python.version:
        return None
    python = minor_release(facts.python.version)
    releases = wheel_ranges.releases_by_python(wanted.name, platform)
    fitting = [other for other, (first, last) in releases.items() if _may_lie_between(wanted, first, last)]
    # With no fitting Python at all, the release is newer than the table, or never had wheels.
    if python in fitting or not fitting:
        return None
    change = f"Use Python {span_of(fitting)}"
    if python not in releases:
        return Reason(f"{wanted} has no wheel for Python {python}, as of {wheel_ranges.checked_on()}", f"{change}.")
    first, last = releases[python]
    return Reason(f"{wanted} has no wheel for Python {python}", f"{change}, or a {wanted.name} from {first} to {last}.")


def pythons_within(bounds: str) -> list[str]:
    return [python for python in _PYTHONS if within(f"{python}.9", bounds.replace(" ", ""))]


def span_of(pythons: list[str]) -> str:
    return pythons[0] if len(pythons) == 1 else f"{pythons[-1]} (or an earlier one, down to {pythons[0]})"


def _platform_of(host: Host, platforms: list[str]) -> str | None:
    """Choose the log's platform among those with wheels, or else the usual one of its system."""
    choices = [f"{host.os}-{host.arch}", *_USUAL_PLATFORMS, *platforms]
    return next((one for one in choices if one in platforms and one.startswith(host.os or "")), None)


def _may_lie_between(wanted: Wanted, first: str, last: str) -> bool:
    if any(satisfies(wanted.name, edge, wanted.bounds) is not False for edge in (first, last)):
        return True
    named = re.findall(r"\d+(?:\.\d+)*", public(wanted.bounds))
    return any(older(first, version) and older(version, last) for version in named)


def _of_a_label(name: str, pin: str, listed: list[str] | None, facts: Facts) -> Reason:
    plain = Wanted(name, f"=={public(pin)}")
    if listed and public(pin) not in listed:
        return by_table(plain, facts) or _by_list(plain, listed)
    change = f"Add its makers' index or page of wheels, or drop +{label(pin)} from the pin."
    return by_table(plain, facts) or Reason(f"a build labelled +{label(pin)} is not on the default index", change)


def _by_glibc(wanted: Wanted, output: str) -> Reason | None:
    found = _GLIBCS.search(output)
    if not found or int(found[1]) >= int(found[2]):
        return None
    change = f"Use an earlier release of {wanted.name}, or a system or container with glibc 2.{found[2]} or later."
    return Reason(f"its wheels need glibc 2.{found[2]}, and the installer sees glibc 2.{found[1]}", change)


def _by_python_bound(wanted: Wanted, listed: list[str] | None, output: str) -> Reason | None:
    """Use pip's list of ignored versions. It mixes all packages, so only the wanted versions count."""
    ignored = IGNORED.findall(output)
    fitting = [bounds for version, bounds in ignored if satisfies(wanted.name, version, wanted.bounds)]
    is_telling = wanted.bounds or (listed == [] and not wheel_ranges.platforms_of(wanted.name))
    pythons = pythons_within(fitting[-1]) if fitting and is_telling else []
    if not pythons:
        return None
    other = f", or take {wanted.name} {listed[-1]}, the newest for this Python" if listed else ""
    return Reason(f"{wanted} needs Python {fitting[-1]}", f"Use Python {span_of(pythons)}{other}.")


def _by_list(wanted: Wanted, listed: list[str]) -> Reason:
    name, asked = wanted.name, next(iter(re.findall(r"\d+(?:\.\d+)*", wanted.bounds)), listed[-1])
    later = [version for version in listed if older(asked, version)]
    if not later and _LAST_FOR_INTEL_MACS.get(name) == listed[-1]:
        return Reason(f"{name} ends at {listed[-1]} for an x86_64 Python on macOS", _ON_A_MAC)
    if not later:
        change = f"Use a newer Python, or change the pin to {name}=={listed[-1]}."
        return Reason(f"the newest {name} for this Python, platform and index is {listed[-1]}", change)
    if len(later) == len(listed):
        change = f"Use an older Python, from the time of {name} {asked}, or loosen the pin to {name}>={listed[0]}."
        return Reason(f"the oldest {name} for this Python and platform is {listed[0]}", change)
    nearest = next((version for version in later if major(version) == major(asked)), later[0])
    why = f"the index has no such release of {name} for this Python and platform, or it was withdrawn"
    return Reason(why, f"Change the pin to {name}=={nearest}, the next one.")


def _without_a_list(wanted: Wanted, output: str, has_none: bool) -> Reason:
    name = wanted.name
    platforms, provider = wheel_ranges.platforms_of(name), distribution_for(name.replace("-", "_"))
    tags = _TAGS.search(output)
    if tags:
        is_past_intel_macs = name in TRIO and "macosx" in tags[1] and not re.search(r"macosx\w+x86_64", tags[1])
        change = f"Use such a Python and system, or another {name}. {_ON_A_MAC if is_past_intel_macs else ''}".strip()
        return Reason(f"{name} has wheels only for {tags[1]}", change)
    if provider and provider.advice and not provider.distribution:
        return Reason(f"{name} is not on the package index", provider.advice)
    if platforms:
        releases = wheel_ranges.releases_by_python(name, _platform_of(Host(), platforms) or "")
        pythons = [python for python, span in releases.items() if _may_lie_between(wanted, *span)]
        if not pythons:
            return Reason(f"no wheel of {wanted} is known for any Python", f"Loosen the pin, or take a newer {name}.")
        why = f"{wanted} has no wheel for this Python or platform; {name} has them for {', '.join(platforms)}"
        other = f"take a newer {name}" if wanted.pin else f"build {name} from its source"
        mac = " On an Intel Mac, torch ends with 2.2.2 and Python 3.12." if name in TRIO else ""
        return Reason(
            why,
            f"Use a 64-bit Python {span_of(pythons)} on such a platform, and upgrade pip, since an old one passes over "
            f"newer wheels. Or {other}, or do without it.{mac}",
        )
    if wanted.bounds and not has_none:
        usual = "a newer" if wanted.bounds.startswith(">") and "<" not in wanted.bounds else "an older"
        change = f"Use a Python version that this release of {name} supports, often {usual} one, or loosen the pin."
        return Reason("no such release fits this Python and platform", change)
    change = (
        f"Check its spelling. If {name} is not on the index, remove the line, and install it from its git repository "
        "or its folder, written with forward slashes. Otherwise use a Python version and a system "
        "that it has wheels for."
    )
    return Reason(f"the index has no {name} at all for this Python and platform", change)


def _systems(platforms: list[str]) -> str:
    return " and ".join(dict.fromkeys(_SYSTEMS[platform.partition("-")[0]] for platform in platforms))
