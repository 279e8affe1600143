"""Logs that are cut short, and messages that the program has outlived."""

import pytest

from envdoctor import explain
from envdoctor.logs.events import Log, last_failure, last_failures

from ..support.explaining import answer, printed_by

RETRY = (
    "WARNING: Retrying (Retry(total=4, connect=None)) after connection broken by 'NewConnectionError('Failed to "
    "establish a new connection: [Errno 101] Network is unreachable')': /packages/novel-1.0.tar.gz\n"
)


def cut_after(log, words):
    return log[: log.index("\n", log.rindex(words))]


def test_a_traceback_that_is_cut_inside_an_import_names_the_library(tmp_path):
    log = printed_by(tmp_path, {"novel/__init__.py": "from . import part", "novel/part.py": "1 / 0"}, "import novel")
    found, said = answer(cut_after(log, "from . import part"))
    assert found == "failure-in-library" and "Importing novel fails, and the traceback is cut" in said


def test_a_traceback_that_is_cut_inside_a_call_raises_no_alarm(tmp_path):
    log = printed_by(tmp_path, {"novel.py": "def run():\n    return 1 / 0"}, "import novel\nnovel.run()")
    assert answer(cut_after(log, "return 1 / 0")) == (None, "")


@pytest.mark.parametrize("line", ["raise RuntimeError({})", "assert not __name__, {}"])
def test_the_line_that_raises_a_message_stands_for_it(tmp_path, line):
    source = line.format('"The environment variable NOVEL_HOME is not set"')
    log = printed_by(tmp_path, {}, source)
    assert answer(cut_after(log, source)) == answer(log)
    assert answer(log)[0] == "system-setting-wrong"


@pytest.mark.parametrize(
    ("notice", "rule"),
    [
        ("novel is not installed.", "module-not-installed"),
        ("novel is not installed, using torch", None),
        ("novel not installed. Proceeding without it.", None),
    ],
)
def test_an_undefined_name_is_blamed_on_a_failed_import_only_if_nothing_replaced_that(tmp_path, notice, rule):
    assert answer(f"{notice}\n" + printed_by(tmp_path, {}, "tune_kernels()"))[0] == rule


def test_a_download_counts_as_failed_only_if_no_later_try_has_worked():
    assert answer(RETRY)[0] == "download-failed"
    assert answer(f"Downloading other-2.0.tar.gz\n{RETRY}")[0] == "download-failed"
    assert answer(f"{RETRY}Downloading novel-1.0.tar.gz (126 kB)") == (None, "")


def test_missing_safetensors_count_only_if_the_other_format_is_missing_too():
    notice = (
        "An error occurred while trying to fetch a/b: a/b does not appear to have a file named model.safetensors.\n"
    )
    assert answer(notice) == (None, "")
    assert answer(f"{notice}OSError: a/b does not appear to have a file named model.bin.")[0] == "download-failed"


def test_an_assert_on_the_gpu_is_certain_only_with_its_own_line():
    bare = "RuntimeError: CUDA error: device-side assert triggered"
    own = "Loss.cu:1: block: [0,0,0], thread: [7,0,0] Assertion `t >= 0 && t < n_classes` failed.\n"
    assert explain(bare, env=False).findings[0].evidence[-1].startswith("To decide")
    assert not explain(own + bare, env=False).findings[0].evidence[-1].startswith("To decide")


def test_a_message_is_in_doubt_where_the_program_went_on_into_a_cut_traceback(tmp_path):
    said = "fatal: destination path 'novel' already exists and is not an empty directory.\n"
    cut = cut_after(printed_by(tmp_path, {}, "1 / 0"), "1 / 0")
    went_on = explain(f"{said}Loading\nEpoch 0\nrate: 0.01\nusing workers\n{cut}", env=False).findings[0]
    stopped = explain(said + cut, env=False).findings[0]
    assert went_on.id == stopped.id == "git-failed"
    assert "went on after this" in went_on.evidence[-1] and "went on after this" not in stopped.evidence[-1]


def test_a_front_end_that_calls_every_line_a_warning_does_not_hide_the_failure(tmp_path):
    log = printed_by(tmp_path, {}, "import cv2_novel")
    lines = [f"2025-04-20 17:24:54.629 [Warning] [ComfyUI-0/STDERR] {line}" for line in log.splitlines()]
    assert answer("\n".join(["Starting", *lines[:2], "Other output", *lines[2:]])) == answer(log) != (None, "")


def test_the_sentence_between_two_chained_exceptions_is_none_itself(tmp_path):
    log = printed_by(tmp_path, {}, "try:\n    1 / 0\nexcept Exception as error:\n    raise KeyError(1) from error")
    assert last_failure(Log(cut_after(log, "the direct cause"))).exception == "ZeroDivisionError"
    assert [event.exception for event in last_failures(Log(log))] == ["ZeroDivisionError", "KeyError"]


def test_a_server_in_which_a_cut_traceback_ends_is_not_the_caller():
    frames = 'Traceback (most recent call last):\n  File "/a/site-packages/uvicorn/a.py", line 4, in run\n    app()'
    found, said = answer(f"'BaseModelOutputWithPast' object has no attribute 'logits'\n{frames}")
    assert found == "libraries-from-different-times" and "uvicorn" not in said


def test_a_notice_that_no_framework_was_found_asks_for_no_tensorflow():
    notice = "None of PyTorch, TensorFlow >= 2.0, or Flax have been found. Models won't be available"
    assert answer(f"ValueError: rope_scaling must contain a factor\n{notice}") == (None, "")


def test_a_line_that_says_it_goes_on_is_in_doubt():
    (finding,) = explain("Skipping import of cpp extensions due to incompatible torch version", env=False).findings
    assert "goes on without" in finding.evidence[-1]


def test_a_harmless_notice_does_not_hide_a_later_failure_of_its_kind(tmp_path):
    source = "def _is_triton_available():\n    import triton\n_is_triton_available()"
    caught = printed_by(tmp_path, {"xformers.py": source}, "sys.path[1:] = []\nimport xformers")
    notice = f"A matching Triton is not available, some optimizations will not be enabled\n{caught}"
    assert answer(notice) == (None, "")
    found, said = answer(notice + printed_by(tmp_path, {}, "import novel_part"))
    assert found == "module-not-installed" and "novel_part" in said
