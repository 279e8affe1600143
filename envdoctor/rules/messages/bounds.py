"""Turns the releases in which a name exists into the words and the installs of a finding."""

from __future__ import annotations

from dataclasses import replace

from ...compat import history
from ...compat.history import Lifetime
from ...compat.tables import release_table
from ...compat.versions import major, minor_release, older, series, within
from ...model.facts import COMPANIONS
from .message import Message

VALUES = (
    *(
        "caller",
        "plugin",
        "place",
        "provider",
        "subject",
        "span",
        "releases",
        "requirement",
        "torch_range",
        "installed",
    ),
    *("older_caller", "newer_caller", "moved", "moved_line", "doubt", "move", "unless_older", "unless_newer"),
)
_SHORT_STRETCH = 6  # in minor releases
_LONG_STRETCH = 8  # in minor releases


def varies(life: Lifetime) -> bool:
    """Tell whether only some releases surely have the name. The failure shows that one of the others lacks it."""
    return bool(life.since or life.last or life.gone) or any(answer is False for _, answer in life.answers)


def clash(message: Message, life: Lifetime, subject: str) -> dict[str, str]:
    """Say in which releases the name is, and how to get one of them."""
    version = message.installed.versions.get(life.distribution)
    values = {**message.caller_values, "provider": life.distribution, "subject": subject, "installed": version or ""}
    if version and _has(life, version):
        return {**values, "outcome": "should-be-there"}
    if not version and _is_mostly_unknown(life):
        return {**values, "outcome": "no-bound"}
    life = _likeliest_stretch(life, version)
    is_too_old = bool(life.since and (older(version, life.since) if version else _cannot_be_too_new(message, life)))
    if (life.gone or life.last) and not is_too_old:
        values.update(_removed(life, version), newer_caller=message.calling_library or "")
        values["unless_older"] = "" if version else life.since or ""
    elif life.since and (version or not _is_as_old_as_the_table(life)):
        values.update(_added(life, life.since), older_caller=_caller_from_before(message, life))
        values["unless_newer"] = "" if version else life.since
    else:
        return {**values, "outcome": "should-be-there"}
    outcome = "newer-torch" if life.distribution == "torch" and values["move"] == "Upgrade" else "other-release"
    return {**values, **install_values(life.distribution, values["bounds"]), "outcome": outcome}


def too_new_for(message: Message, life: Lifetime, subject: str, owner: str) -> dict[str, str]:
    """Word the case where a library asks, of a class that extends its own, for something that it added later."""
    return {
        "outcome": "too-new-for-subclass",
        "caller": owner,
        "provider": life.distribution,
        "subject": subject,
        "span": f"came with {life.distribution} {life.since}",
        "installed": message.installed.versions.get(life.distribution, ""),
        **install_values(life.distribution, f"<{life.since}"),
    }


def install_values(distribution: str, bounds: str) -> dict[str, str]:
    """Give the requirement to install. A companion moves only together with torch."""
    of_torch = bounds if distribution == "torch" else _torch_range(distribution, bounds)
    requirement = f"torch{of_torch}" if of_torch else "" if distribution in COMPANIONS else distribution + bounds
    return {"releases": distribution + bounds, "requirement": requirement, "torch_range": of_torch}


def _cannot_be_too_new(message: Message, life: Lifetime) -> bool:
    """Tell whether the release that removed the name does not install on the log's Python."""
    python, removing = message.facts.python.version, history.release(life.distribution, life.gone or "")
    return bool(python and removing and within(f"{python}.99", removing.requires_python or "") is False)


def _is_mostly_unknown(life: Lifetime) -> bool:
    """Tell whether many releases just before the first sure one may have had the name too."""
    before = [answer for release, answer in life.answers if life.since and older(release, life.since)]
    return not life.last and before[-_SHORT_STRETCH:] == [None] * _SHORT_STRETCH and life.distribution != "torch"


def _is_as_old_as_the_table(life: Lifetime) -> bool:
    """Tell whether only the very first release read lacks the name, so that a damaged install is likelier."""
    return bool(life.answers[1:2] and life.answers[1][1])


def _likeliest_stretch(life: Lifetime, version: str | None) -> Lifetime:
    """Narrow a name that came back to one stretch of releases: that before the installed one, or the last long one."""
    stretches: list[list[str]] = [[]]
    for (release, answer), (_, following) in zip(life.answers, [*life.answers[1:], ("", None)]):
        if answer:
            stretches[-1].append(release)
        elif answer is False and not following:  # a gap of one release is that release's slip
            stretches.append([])
    stretches = [stretch for stretch in stretches if stretch]
    if len(stretches) < 2:
        return life
    earlier = [stretch for stretch in stretches if version and older(stretch[-1], version)]
    ended = stretches if life.last else stretches[:-1]
    usual = max(reversed(ended), key=lambda stretch: min(len(stretch), _LONG_STRETCH))
    chosen = earlier[-1] if earlier else stretches[0] if version else usual
    after = next((release for release, _ in life.answers if older(chosen[-1], release)), None)
    return replace(
        life,
        since=minor_release(chosen[0]),
        last=after and minor_release(chosen[-1]),
        gone=after and minor_release(after),
    )


def _has(life: Lifetime, version: str) -> bool | None:
    if life.answers:
        return life.has(version)
    return not (life.since and older(version, life.since)) and not (life.gone and not older(version, life.gone))


def _removed(life: Lifetime, version: str | None) -> dict[str, str]:
    later = (release for release, _ in life.answers if life.last and series(release) > series(life.last))
    ceiling = minor_release(next(later, life.gone or ""))
    # An installed release from before a short stretch would meet the ceiling alone.
    floor = f",>={life.since}" if life.since and not version and len(life.releases()) <= _SHORT_STRETCH else ""
    is_exact = ceiling == life.gone
    span = f"{life.distribution} {ceiling} removed" if is_exact else f"{life.distribution} last had in {life.last}"
    values = {"move": "Go back to an older", "span": span, "bounds": f"<{ceiling}{floor}"}
    if life.moved_to:
        module, _, name = life.moved_to[0].rpartition(".")
        values.update(moved=life.moved_to[0], moved_line=f"from {module} import {name}" if module else f"import {name}")
    return values


def _added(life: Lifetime, since: str) -> dict[str, str]:
    """Stay within the major release that brought the name, since the next one breaks other things."""
    newest = life.answers[-1][0] if life.answers else since
    has_later_major = 0 < major(since) < major(newest) and life.distribution not in ("torch", *COMPANIONS)
    ceiling = life.gone or (str(major(since) + 1) if has_later_major else "")
    bounds = f">={since},<{ceiling}" if ceiling else f">={since}"
    before = [answer for release, answer in life.answers if older(release, since)]
    span = (
        f"{life.distribution} has from {since} on" if None in before[-1:] else f"came with {life.distribution} {since}"
    )
    return {"move": "Upgrade", "span": span, "bounds": bounds}


def _caller_from_before(message: Message, life: Lifetime) -> str:
    """Name the calling library's releases from before the name existed, which cannot be using it."""
    caller = message.calling_library
    if not caller or not message.caller:
        return ""
    arrived, own = history.release_date(life.distribution, life.since or ""), history.lifetime(message.caller.owner)
    for number, release in enumerate(own.releases() if own and arrived else ()):
        day = history.release_date(caller, release)
        if number and day and arrived and day >= arrived:
            return f"{caller}<{minor_release(release)}"
    return caller


def _torch_range(companion: str, bounds: str) -> str:
    """Translate the first bound on a companion into the one on the torch that came out with it."""
    if companion not in COMPANIONS:
        return ""
    bound = bounds.partition(",")[0]
    version = bound.lstrip("<>=")
    for release in release_table().platforms["linux-x86_64"]:
        if series(getattr(release, companion)) == series(version):
            return "{}{}.{}".format(bound[: -len(version)], *series(release.torch))
    return ""
