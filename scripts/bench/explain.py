#!/usr/bin/env python3
"""Time `envdoctor explain` on long logs, and on logs made to be slow. Needs 1.1 GB of temporary disk space."""

from __future__ import annotations

import argparse
import functools
import random
import string
import sys
import tempfile
from pathlib import Path
from typing import Callable

from measuring import ENVDOCTOR, Cost, alternate, least, measure

from envdoctor.rules.loader import load_rules

MEGABYTE, MOST_SECONDS, MOST_MEBIBYTES = 1_000_000, 5, 150
FAILURE = "Traceback (most recent call last):\nRuntimeError: CUDA error: no kernel image is available\n"
ROUNDS = 9
RANDOM = random.Random(0)
TEXTS = [text for signature in load_rules().signatures for text in signature.entry.text]
WORDS = " ".join(TEXTS).split()


def training() -> str:
    step = RANDOM.randrange(10**6)
    warning = "x.py:3: UserWarning: Plan failed with a cudnnException: CUDNN_STATUS_NOT_SUPPORTED\n"
    line = f"2026-03-01 10:00:00 [rank0]: \x1b[32mINFO\x1b[0m step {step} loss {RANDOM.random():.5f} error_rate 0.1\n"
    return line if step % 100 else warning


def unique_lines() -> str:
    return f"step {RANDOM.randrange(10**6)} sample {RANDOM.getrandbits(128):032x}.jpg loss {RANDOM.random():.5f}\n"


def generated_text() -> str:
    """Make a line that never repeats, of words that are the rules' own."""
    return " ".join(RANDOM.choices(WORDS, k=14)) + "".join(RANDOM.choices(string.ascii_letters, k=8)) + "\n"


def near_misses() -> str:
    """Make a piece of one endless line, from all that the patterns look for."""
    return RANDOM.choice(TEXTS)[: RANDOM.randrange(10, 60)] + " "


def repeating(unit: str) -> Callable[[], str]:
    def repeated() -> str:
        return unit * 10

    return repeated


def write_log(folder: str, part: Callable[[], str], megabytes: int) -> Path:
    path, block = Path(folder, "log"), bytearray()
    while len(block) < MEGABYTE:  # and no more, since a child's peak counts ours
        block += part().encode()
    with path.open("wb") as file:
        for number in range(megabytes):
            file.write(block)
            if number == megabytes // 2:
                file.write(FAILURE.encode())
    return path


def cost_of(folder: str, part: Callable[[], str], megabytes: int) -> Cost:
    cost = measure([*ENVDOCTOR, "explain", write_log(folder, part, megabytes)])
    print(f"{part.__name__:15} {megabytes:5} MB  {cost.seconds:6.2f} s  {cost.mebibytes:4.0f} MiB", flush=True)
    return cost


def time_against(other: str, folder: str, part: Callable[[], str]) -> float:
    """Return our time on 100 MB as a multiple of another install's."""
    arguments = ("explain", "--no-env", write_log(folder, part, 100))
    trials = [functools.partial(measure, [*command, *arguments]) for command in (ENVDOCTOR, [other])]
    ours, theirs = (least(costs).seconds for costs in alternate(trials, ROUNDS))
    print(f"{part.__name__:15} {ours:.2f} s against {theirs:.2f} s: {ours / theirs:.2f} times", flush=True)
    return ours / theirs


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", metavar="ENVDOCTOR", help="only compare with this command of another release")
    other = parser.parse_args().against
    with tempfile.TemporaryDirectory() as scratch:
        if other:
            time_against(other, scratch, unique_lines)
            return int(time_against(other, scratch, training) > 1)
        measure([*ENVDOCTOR, "explain", FAILURE])  # so that the scan's cache is filled
        small, large = cost_of(scratch, training, 100), cost_of(scratch, training, 1000)
        cost_of(scratch, unique_lines, 100)
        cost_of(scratch, generated_text, 100)
        cost_of(scratch, near_misses, 10)
        for unit in ("a", "x" + " " * 999, "\\", "[", "a.", "'", "File '", "\x1b[", "1:", "\n"):
            print(f"{unit[:6]!r:10}", end=" ")
            cost_of(scratch, repeating(unit), 10)
    slower, larger = large.seconds / small.seconds, large.mebibytes / small.mebibytes
    print(f"Ten times the log: {slower:.1f} times the time, {larger:.2f} times the memory")
    return int(not (small.seconds < MOST_SECONDS and large.mebibytes < MOST_MEBIBYTES and slower < 11))


if __name__ == "__main__":
    sys.exit(main())
