"""A failed download after which the program has tried again."""

from __future__ import annotations

import re

from .message import Message, Values

_FETCHED = re.compile(r"(?m)^(Downloading|Using cached|Successfully installed) ")
_LONGEST_LEAD = 600  # in characters


def was_not_retried(message: Message) -> Values:
    """Hold unless the line is pip's notice of a try that then worked, or diffusers' that it goes on to the .bin."""
    line = message.line(_LONGEST_LEAD)
    if "Retrying (Retry(" in line and _FETCHED.search(message.log.text, message.end):
        return None
    return None if "An error occurred while trying to fetch" in line and ".safetensors" in line else {}
