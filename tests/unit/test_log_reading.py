"""Patterns, the forms in which logs arrive, and the parser."""

import gzip
import io
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from envdoctor import EnvdoctorError
from envdoctor.logs import excerpts, reader
from envdoctor.logs.events import Log
from envdoctor.logs.loops import shorten_loops
from envdoctor.logs.machine import described_machine
from envdoctor.logs.normalise import letters, plain
from envdoctor.logs.patterns import Pattern, values_of
from envdoctor.operations.explain import explain_text
from envdoctor.operations.scan import Request

from ..support.log_forms import cut_at, wrapped_at


def matches(pattern, text):
    return [values_of(match) for match in Pattern(pattern).find_all(Log(text).text)]


@pytest.mark.parametrize(
    ("pattern", "text", "values"),
    [
        ("No module named 'torch'", "no module named torch.", {}),
        ("No module named 'torch'", "No module named 'torchvision'", None),
        ("No module named 'torch'", "No module named 'torch._six'", None),
        ("No module named 'torch'", "No module named 'torch\n._six'", None),
        ("has no attribute 'float'", "has no attribute 'float_'", None),
        ("symbol: nccl*", "undefined symbol: ncclCommRegister", {}),
        ("out of memory", "timeout of memory", None),
        ("'{type|ABCMeta}' object is", "'NoneType' object is", None),
        ("{can't|cannot} {ever|} convert", "can\u2019t convert", {}),
        ("'<class>' object has no", "Error: 'Upsam\nple' object has no", {"class": "Upsample"}),
        ("later than <newest>", "later than 12.\nNext line", {"newest": "12"}),
        ("needs {library=libcudnn*|libcublas*}: it", "needs libcublas.so.12: it", {"library": "libcublas.so.12"}),
        ("failed ... again", "failed " + "x " * 200 + "again", None),
        ("torch/lib/c10.dll", "C:\\\\env\\\\torch\\\\lib\\\\c10.dll", {}),
    ],
)
def test_patterns(pattern, text, values):
    assert matches(pattern, text) == ([] if values is None else [values])


words = st.lists(st.text(string.ascii_letters, min_size=5, max_size=9), min_size=1, max_size=8).map(" ".join)


@given(words, st.integers(9, 40), st.sampled_from([cut_at, wrapped_at]), st.sampled_from([str.upper, str.lower]))
def test_a_message_matches_itself_however_it_is_wrapped(message, width, wrap, case):
    assert matches(message, wrap(width)(case(f"It says: {message}.")))


@given(st.text("abcde{}|<>=*.' \\(", max_size=40), st.text("abcde'. \n", max_size=60))
def test_any_pattern_is_refused_or_can_be_searched(source, text):
    try:
        pattern = Pattern(source)
    except ValueError as error:
        assert repr(source) in str(error)
    else:
        assert all(pattern.may_occur(letters(match[0])) for match in pattern.find_all(text))


fragments = st.sampled_from(
    [
        *(
            "\n",
            "\r",
            "  ",
            "\x1b[31m",
            "\u2502",
            "[rank0]: ",
            "> ",
            "{",
            '"',
            "\\n",
            "12 ",
            "raise X(",
            "ValueError: ",
        ),
        *('File "a.py", line 1', "Traceback (most recent call last):", "UserWarning: ", "During handling of the above"),
        *("PyTorch version: 2.1.0+cu121", "GPU 0: A100", "[pip3] numpy==1.2", "Driver Version: 535.1 CUDA Version: "),
    ]
)


@given(st.lists(fragments | st.text(max_size=5), max_size=40).map("".join))
def test_any_text_parses_into_events_that_cover_it(text):
    log = Log(text)
    assert "\n".join(map(log.message_of, log.events)) == log.text
    assert described_machine(log.whole).python.executable == "python"


@given(st.sampled_from([b"", b"\x1f\x8b", b"BZh", b"\xfd7zXZ\0", b"\xff\xfe", b'{"cells": ']), st.binary(max_size=200))
def test_any_bytes_are_text_or_a_clear_error(start, rest):
    try:
        text = reader.decode(b"".join(reader.pieces(io.BytesIO(start + rest), "the log")))
    except EnvdoctorError as error:
        assert "the log" in str(error)
    else:
        assert isinstance(plain(text), str)


def test_a_compressed_log_that_was_cut_gives_what_it_has():
    whole = gzip.compress("".join(f"line {n}\n" for n in range(50_000)).encode())
    assert b"line 20000\n" in b"".join(reader.pieces(io.BytesIO(whole[:-9000]), "log"))


@given(st.integers(0, 3 * reader.PIECE), st.sampled_from([b"short one", b"a message of more than fifteen letters"]))
def test_a_known_message_survives_wherever_it_lies_in_a_long_log(offset, message):
    filler = b"step 1 loss 0.5\n" * 30_000
    kept = excerpts.excerpt([filler, b"x" * offset, b" " + message + b" 7\n", filler, b"the end"], [letters(message)])
    assert message + b" 7\n" in kept and kept.endswith(b"the end") and len(kept) < len(filler)


@given(st.integers(0, 900), st.integers(0, 900))
def test_a_loop_loses_its_middle_and_nothing_else(before, after):
    loop = [f"step {n} loss 0.{n}\n" for n in range(before + after)]
    lines = [*loop[:before], "RuntimeError: once\n", *loop[before:]]
    kept = shorten_loops("".join(lines)).splitlines(keepends=True)
    place = kept.index("RuntimeError: once\n")
    assert kept[max(0, place - 100) : place + 100] == lines[max(0, before - 100) : before + 100]
    assert (kept[0], kept[-1]) == (lines[0], lines[-1]) and len(kept) <= 700


def test_the_tracebacks_of_many_ranks_are_no_loop():
    rows = [
        "Traceback (most recent call last):",
        *(f'  File "{name}.py", line 1, in f' for name in "abc"),
        "KeyError: 1",
    ]
    text = "".join(f"[rank{rank}]: {row}\n" for rank in range(256) for row in rows)
    assert shorten_loops(text) == text


def test_frames_chains_and_warnings():
    log = Log("""\
a.py:1: UserWarning: careful
Traceback (most recent call last):
  File "/site-packages/torch/nn/modules/conv.py", line 2, in forward
    raise ValueError("quoted source")
  File "/site-packages/torch/nn/modules/module.py", line 3, in __getattr__
    more("quoted source")
AttributeError: first

During handling of the above exception, another exception occurred:

Cell In[4], line 29
     28 print("quoted source")
---> 29 run()
KeyError: 'second'
Traceback (most recent call last):
  File "b.py", line 1, in <module>
OSError: third
""")
    warning, first, second, third = (event for event in log.events if event.kind != "output")
    assert (warning.kind, first.exception, second.exception) == ("warning", "AttributeError", "KeyError")
    assert first.chain == second.chain != third.chain and "conv.py" in first.raised_in
    assert "quoted source" not in log.text and "quoted source" in second.frames[-1]


def test_the_machine_in_nvidia_smi_output():
    facts = described_machine(
        Log("""\
| NVIDIA-SMI 470.182.03   Driver Version: 470.182.03   CUDA Version: 11.4     |
|   0  Tesla T4            Off  | 00000000:00:04.0 Off |                    0 |
|   1  NVIDIA RTX A4000    On   | 00000000:00:05.0 Off |                    0 |
""").whole
    )
    assert (facts.driver.version, facts.driver.cuda) == ("470.182.03", "11.4")
    assert [(gpu.name, gpu.capability) for gpu in facts.gpus] == [("Tesla T4", "7.5"), ("NVIDIA RTX A4000", "8.6")]


def test_the_banner_of_drivers_from_610_on():
    banner = "| NVIDIA-SMI 610.43.02              KMD Version: 610.43.02     CUDA UMD Version: 13.3     |\n"
    steps = "step 1 loss 0.5\n" * 30_000
    for log in (banner, steps + banner + steps):
        driver = explain_text(log, Request(), False).facts.driver
        assert (driver.version, driver.cuda) == ("610.43.02", "13.3")


@pytest.mark.parametrize("banner", ["", "| NVIDIA-SMI 470.82.01 Driver Version: 470.82.01 CUDA Version: 11.4 |"])
@pytest.mark.parametrize(("available", "is_too_old"), [("True", False), ("False", True)])
def test_a_driver_is_not_too_old_where_the_log_says_that_cuda_works(banner, available, is_too_old):
    log = f"""\
PyTorch version: 2.1.2+cu121
CUDA used to build PyTorch: 12.1
Python platform: Linux-5.4.0-x86_64-with-glibc2.35
Is CUDA available: {available}
GPU models and configuration: GPU 0: NVIDIA A100-SXM4-80GB
Nvidia driver version: 470.82.01
{banner}"""
    found = [finding.id for finding in explain_text(log, Request(), False).findings]
    assert found == (["driver-too-old"] if is_too_old else [])
