"""The versions of packages that a log states: in lists, in an installer's lines, and in start-up banners."""

from __future__ import annotations

import re

from ..compat.versions import normalise_name
from .loops import without_repeats

_NAME = r"(?P<name>[A-Za-z][\w.-]{1,50}?)"
_VERSION = r"v?(?P<version>\d{1,4}\.\d{1,4}(?:\.\d{1,4})?[\w.+]{0,30})(?<!\.)"
# The later ones are surer.
_STATEMENTS = (
    rf"^{_NAME} {_VERSION}(?: \S+ \S+)?$",  # pip list, conda list
    rf"(?:^|[-*:\]] )'?{_NAME}'? version(?: \(GPU\?\))? ?[:=] ?'?{_VERSION}",
    rf"\b{_NAME}\.__version__ ?[:=]+ ?'?{_VERSION}",
    rf"-packages/{_NAME}-{_VERSION}-py[\w.-]*\.egg",
    rf"^(?:\[pip3?\] )?{_NAME}=={_VERSION}$",
    rf"already satisfied: {_NAME}(?:[<>=!~\[]\S*)? in .*\({_VERSION}\)$",
)
_OTHER_NAMES = {"pytorch": "torch", "hf-hub": "huggingface-hub"}


def stated_versions(text: str) -> dict[str, str]:
    """Read versions by normalised name. Some of the names are no packages, so look up only those that are."""
    text = without_repeats(text)
    found = [match.group("name", "version") for form in _STATEMENTS for match in re.finditer(form, text, re.M | re.I)]
    for line in re.findall(r"(?m)^Successfully installed (.*)", text):
        found += [(word.rpartition("-")[0], word.rpartition("-")[2]) for word in line.split()]
    versions = {normalise_name(name): version for name, version in found if name and version[:1].isdigit()}
    return {_OTHER_NAMES.get(name, name): version for name, version in versions.items()}
