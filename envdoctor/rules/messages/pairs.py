"""Names the two sides of a failed lookup or call, where no table gives a bound."""

from __future__ import annotations

import re

from ...compat import history
from . import providers
from .message import Message, Values, distribution_of
from .spelling import is_a_slip


def no_bound(message: Message, provider: str | None, subject: str, name: str) -> Values:
    """Name the two sides. A library of the history has had its say on a name, and one of its own has no other side."""
    is_judged = name and provider and history.coverage(provider.replace("-", "_"))
    if not provider or is_judged or provider == message.calling_library or is_a_slip(message, name):
        return None
    doubt = f"Whether this is {provider}'s, and no namesake in the program"
    if name and (message.is_in_program or not message.caller):
        doubt = f"Whether {name} is spelt as {provider} spells it. If you wrote that line, it may be a typo"
    values = {"provider": provider, "subject": subject, "installed": message.installed.versions.get(provider, "")}
    return {**message.caller_values, **values, "outcome": "no-bound", "doubt": doubt}


def of_a_read_class(message: Message, owner: str, subject: str) -> Values:
    """Name the pair where the history knows the class and no bound. In the program, that is a bug of its own."""
    provider = None if message.is_in_program else providers.library_with_history(owner)
    is_a_slip_of_the_hand = is_a_slip(message, subject.rpartition(".")[2])
    return None if is_a_slip_of_the_hand else no_bound(message, provider, subject, "")


def of_an_unread_class(message: Message, subject: str, name: str) -> Values:
    owner = message.name("owner")
    values = no_bound(message, providers.library_of_class(message, owner), subject, name)
    return _marked_if_by_name(message, owner, values)


def _marked_if_by_name(message: Message, owner: str, values: Values) -> Values:
    if values and owner and providers.is_known_by_name_alone(message, owner, values["provider"]):
        return {**values, "outcome": "by-class-name"}
    return values


def of_an_unread_function(message: Message, function: str, subject: str, keyword: str) -> Values:
    values = no_bound(message, providers.library_of_function(message, function), subject, keyword)
    return _marked_if_by_name(message, function.rpartition(".")[0], values)


def of_a_misfit(message: Message, function: str, subject: str) -> Values:
    """Explain a wrong count of arguments, unless it is in the program's own code, where people miscount."""
    return None if message.is_in_program else of_an_unread_function(message, function, subject, "")


def between_strangers(message: Message, subject: str, keyword: str) -> Values:
    """Name the two sides of a call that no table knows, where the frames show that two packages meet."""
    frames = [frame for frame in message.frames if frame.kind != "python"]
    passing = next(
        (frame for frame in reversed(frames) if re.search(rf"\b{re.escape(keyword)} ?=", frame.source)), None
    )
    caller = passing or next((frame for frame in reversed(frames) if frame.owner != frames[-1].owner), None)
    if not caller or re.search(r"(?i)Did you mean", message.rest_of_line):
        return None
    called = re.search(r"\b(\w+)\.[\w.]+\(", caller.source)
    inner = frames[-1].owner if frames[-1].kind == "library" and frames[-1].owner != caller.owner else ""
    module = providers.ALIASES.get(called[1], "") if called and not inner else inner
    if not module or history.coverage(module):
        return None
    values = {**message.values_of_caller(caller), "subject": subject, "provider": distribution_of(module)}
    doubt = f"Whether {keyword} is spelt as its makers spell it. If you wrote that line, it may be a typo"
    return {**values, "outcome": "no-bound", "doubt": doubt if caller.kind == "program" else ""}


def of_a_callback(message: Message, subject: str, keyword: str) -> Values:
    """Name a library that has called the program's code, and passed on a keyword that no line of the program spells."""
    frames = [frame for frame in message.frames if frame.kind != "python"][-3:]
    passing = [frame for frame in frames if frame.kind == "library" and "kwargs" in frame.source]
    passing = [frame for frame in passing if not providers.is_general(frame.owner) and frame is not frames[-1]]
    if not passing or any(keyword in frame.source for frame in frames):
        return None
    provider = distribution_of(passing[-1].owner)
    doubt = f"Whether {keyword} comes from {provider}, or from the program's own settings"
    return {"outcome": "called-back", "provider": provider, "subject": subject, "doubt": doubt}
