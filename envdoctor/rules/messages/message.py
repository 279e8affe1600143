"""A matched message with its surroundings, as a check gets it."""

from __future__ import annotations

import functools
import re
from dataclasses import dataclass
from typing import Callable, Dict, Mapping, NamedTuple, Optional, Sequence

from ...compat import history
from ...compat.import_names import distribution_for
from ...compat.versions import normalise_name
from ...logs.events import Event, Log
from ...logs.frames import Frame, frames_of, innermost_caller
from ...model.facts import Facts

Values = Optional[Dict[str, str]]  # for the rule's texts, with an `outcome` where the check has several; None for "no"
_CHAIN_REACH = 12  # in events
_RUNNERS = ("anyio", "click", "fastapi", "fire", "flask", "gradio", "hydra", "starlette", "typer", "uvicorn")


class Installed(NamedTuple):
    """What is known of the packages where the log was written."""

    versions: Mapping[str, str]
    # Takes `module` or `module:name`. Only an examined environment can answer.
    has: Callable[[str], Optional[bool]] = lambda subject: None
    # Takes a class's bare name and a traceback's files. Gives "" for a class of the program.
    owner_of_class: Callable[[str, Sequence[str]], Optional[str]] = lambda name, files: None


@dataclass
class Message:
    log: Log
    start: int
    end: int
    values: Mapping[str, str]  # what the pattern named
    facts: Facts
    installed: Installed

    @functools.cached_property
    def event(self) -> Event:
        return self.log.event_at(self.start)

    @property
    def text(self) -> str:
        return self.log.text[self.start : self.end]

    def around(self, before: int, after: int) -> str:
        return self.log.text[max(0, self.start - before) : self.end + after]

    @property
    def rest_of_line(self) -> str:
        return self.log.text[self.end : self.end + 600].partition("\n")[0]

    def line(self, reach: int) -> str:
        """Return the match in its line, which is looked at from `reach` characters before it."""
        return self.around(reach, 0).rpartition("\n")[2] + self.rest_of_line

    def name(self, key: str) -> str:
        """Return a name from the pattern. One that is not quoted ends with its line, and is not wrapped."""
        value = self.values.get(key, "")
        words = re.split(r"\n", self.text.rpartition(" ")[2])
        is_unquoted = len(words) > 1 and "'" not in words[0] and value == "".join(words).strip("'.")
        return words[0].rstrip(".") if is_unquoted else value

    @functools.cached_property
    def frames(self) -> list[Frame]:
        """The frames of the exception itself, where a library has raised it again in its own words."""
        place = self.log.events.index(self.event)
        earlier = [event for event in self.log.events[max(0, place - _CHAIN_REACH) : place] if event.frames]
        same = (event for event in earlier if self.text in self.log.message_of(event))
        original = next((event for event in same if event.chain == self.event.chain), self.event)
        if original.frames:
            return frames_of(original)
        later = frames_of(self.log.traceback_after(original) or original)
        is_cut_short = later and later[-1].kind == "library" and later[-1].owner in _RUNNERS
        return [] if is_cut_short else later

    @functools.cached_property
    def caller(self) -> Frame | None:
        """The frame that asked for what is missing. A message that was only passed on does not show it."""
        is_passed_on = self.frames and self.frames[-1].source.lower().startswith("raise runtimeerror")
        return None if is_passed_on else innermost_caller(self.frames)

    @property
    def calling_library(self) -> str | None:
        return distribution_of(self.caller.owner) if self.caller and self.caller.kind == "library" else None

    @property
    def is_in_program(self) -> bool:
        return bool(self.caller and self.caller.kind == "program")

    @property
    def caller_values(self) -> dict[str, str]:
        return self.values_of_caller(self.caller)

    @staticmethod
    def values_of_caller(frame: Frame | None) -> dict[str, str]:
        """Name a caller in words, and as the package or plug-in that could be changed."""
        kind, owner = (frame.kind, frame.owner) if frame else ("", "")
        library = distribution_of(owner) if kind == "library" else ""
        words = {"program": "The program", "model": "The model's own code", "plugin": f"The plug-in {owner}"}
        return {
            "caller": library or words.get(kind, "The code"),
            "package": library,
            "plugin": owner if kind == "plugin" else "",
            "place": frame.short_path if frame else "",
        }

    def mentions(self, distribution: str) -> bool:
        """Tell whether the failure's frames or the text near it name a distribution."""
        spelt = "[-_]".join(map(re.escape, distribution.split("-")))
        frames = "\n".join(f"{frame.path}\n{frame.source}" for frame in self.frames)
        return bool(re.search(rf"(?i)(?<![\w-]){spelt}(?![\w-])", f"{frames}\n{self.around(3000, 3000)}"))


def distribution_of(module: str) -> str:
    """Name the distribution of a module that is known to be installed, so that its own name is a fair guess."""
    covered, provider = history.coverage(module), distribution_for(module)
    if covered:
        return covered.distribution
    return provider.distribution if provider and provider.distribution else normalise_name(module.partition(".")[0])
