"""Thins out the lines of a training loop, which differ only in their numbers and make up most of a long log."""

from __future__ import annotations

import collections
import functools
import string

_NO_DIGITS = str.maketrans("", "", string.digits)
_MOST_ALIKE = 64  # above the number of GPUs in any list
_BLOCK = 100  # in lines; further than any two lines of one failure lie apart
_MOST_SHAPES = 4  # in a loop. With more, the lines may be many ranks' tracebacks


def shorten_loops(text: str) -> str:
    """Drop the middle of each loop. Its ends stay, so that what lay far apart still does."""
    lines = text.splitlines(keepends=True)
    if len(lines) < 3 * _BLOCK:
        return text
    starts = range(0, len(lines), _BLOCK)
    shapes = [{line.translate(_NO_DIGITS) for line in lines[start : start + _BLOCK]} for start in starts]
    last = {shape: number for number, block in enumerate(shapes) for shape in block}
    first = {shape: number for number, block in reversed(list(enumerate(shapes))) for shape in block}
    inside = {
        number
        for number, block in enumerate(shapes)
        if len(block) <= _MOST_SHAPES and all(first[shape] < number < last[shape] for shape in block)
    }
    kept = (start for number, start in enumerate(starts) if not {number - 1, number, number + 1} <= inside)
    return "".join(line for start in kept for line in lines[start : start + _BLOCK])


@functools.lru_cache(maxsize=1)
def without_repeats(text: str) -> str:
    """Of each line that comes very often, keep only the last."""
    lines = text.split("\n")
    shapes = [line.translate(_NO_DIGITS) for line in lines]
    counts = collections.Counter(shapes)
    last = dict(zip(shapes, range(len(lines))))
    return "\n".join(lines[n] for n, shape in enumerate(shapes) if counts[shape] <= _MOST_ALIKE or last[shape] == n)
