"""What the loader, the kernel, the shell and a connection say, from real failures where they can be made here."""

import subprocess
import sys

import pytest

from envdoctor import explain

from ..support.explaining import answer, printed_by
from ..support.failures import traceback

LIMITED = "import resource; resource.setrlimit(resource.RLIMIT_AS, (2**29, 2**29)); "
NO_CORE = "import resource; resource.setrlimit(resource.RLIMIT_CORE, (0, 0)); "
FREED_TWICE = (
    "import ctypes; c = ctypes.CDLL(None); c.malloc.restype = ctypes.c_void_p; block = ctypes.c_void_p(c.malloc(4096));"
    " c.malloc(4096); c.free(block); c.free(block)"
)
THREAD = "import threading; threading.stack_size(2**30); threading.Thread().start()"
NO_NAME = "ImportError: cannot import name 'Stage' from 'novel.stages' ({}/novel/stages.py)"


def output_of(command, folder):
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, env={"LC_ALL": "C"}).stderr


@pytest.mark.parametrize(
    ("file", "content", "program", "rule", "words"),
    [
        ("novel.so", "a pointer " * 20, "import novel", "binary-cannot-be-loaded", "damaged"),
        ("novel.so", "", "import novel", "binary-cannot-be-loaded", "damaged"),
        ("novel.pyc", "not of this Python", "import novel", "binary-cannot-be-loaded", "another Python"),
        ("tool", "\0\0\0", "import os; os.execv('tool', ['tool'])", "binary-cannot-be-loaded", "this system"),
        ("unused", "", LIMITED + "bytearray(2**30)", "host-out-of-memory", "RAM"),
        ("unused", "", LIMITED + THREAD, "system-limit-reached", "ulimit"),
        ("unused", "", NO_CORE + FREED_TWICE, "process-crashed", "faulthandler"),
    ],
)
def test_a_real_failure_of_python(tmp_path, file, content, program, rule, words):
    (tmp_path / file).write_text(content)
    (tmp_path / file).chmod(0o755)
    (tmp_path / "main.py").write_text(program)
    found, said = answer(output_of([sys.executable, "main.py"], tmp_path))
    assert found == rule and words in said


@pytest.mark.parametrize("shell", ["/bin/bash", "/bin/sh"])
def test_a_script_that_is_not_executable(tmp_path, shell):
    (tmp_path / "train.sh").write_text("true\n")
    assert answer(output_of([shell, "-c", "./train.sh"], tmp_path))[0] == "shell-refuses"


@pytest.mark.parametrize(
    ("translated", "english"),
    [
        ("段错误 (核心已转储)", "Segmentation fault (core dumped)"),
        ("Speicherzugriffsfehler (Speicherabzug geschrieben)", "Segmentation fault"),
        ("run.sh: 行 3: 4121 已杀死 python train.py", "Killed"),
        ("Убито", "Killed"),
        ("Instruction non permise (core dumped)", "Illegal instruction (core dumped)"),
        ("总线错误", "Bus error (core dumped)"),
        ("Process finished with exit code 136", "Floating point exception (core dumped)"),
        ("Exit code: 0xC0000135", "Process finished with exit code -1073741515"),
    ],
)
def test_a_signal_has_one_answer_in_any_wording(translated, english):
    assert answer(f"Loading\n{translated}") == answer(f"Loading\n{english}") != (None, "")


@pytest.mark.parametrize(
    "log",
    [
        "Morto is the name of the data set",
        "Killed 3 of 5 enemies",
        "Process finished with exit code -1073741510 (0xC000013A: interrupted by Ctrl+C)",
        "-- Could NOT find Doxygen (missing: DOXYGEN_EXECUTABLE)",
        "Error occurred when executing Sampler:\n'list' object has no attribute 'shape'",
        traceback("urllib.error.HTTPError: HTTP Error 404: Not Found", "crawl.py: urlopen(page)"),
        traceback("FileNotFoundError: [Errno 2] No such file: 'a.txt'\nInstalling diffusers==0.25.0", "install.py"),
        traceback(NO_NAME.format("/home/a/project"), "/home/a/project/train.py"),
    ],
)
def test_no_alarm(log):
    assert answer(log) == (None, "")


def test_a_name_that_the_projects_own_file_lacks_is_a_note():
    log = traceback(NO_NAME.format("/home/a/project"), "/home/a/project/train.py")
    (note,) = explain(log, env=False).findings
    assert (note.id, note.severity) == ("name-in-own-code", "note") and "git status" in note.remedies[0].text


@pytest.mark.parametrize(
    ("log", "rule", "words"),
    [
        (
            traceback(NO_NAME.format("/opt/src/novel"), "/home/a/project/train.py"),
            "libraries-from-different-times",
            "upgrade novel",
        ),
        (
            traceback("ModuleNotFoundError: No module named 'readline'", "/home/a/a.py"),
            "python-version-wrong",
            "complete Python",
        ),
        (traceback("ModuleNotFoundError: No module named 'readline'", "C:\\a\\a.py"), "python-version-wrong", "WSL"),
        ("error: uninstall-no-record-file\n\u00d7 Cannot uninstall numpy None", "install-not-permitted", "virtual"),
        (
            "Requirement already satisfied: cffi>=1.4.0 in ./lib (from novel)\nERROR: Failed building wheel for novel",
            "source-build-failed",
            "novel",
        ),
        ("ImportError: Novel is not installed", "stated-requirement-unmet", "the right package"),
        ("Exit code: -1073741511", "process-crashed", "DLL"),
        (
            "numpy.core._exceptions._ArrayMemoryError: Unable to allocate 8 GiB for an array",
            "host-out-of-memory",
            "RAM",
        ),
        ("HTTPError: 403 Client Error: Forbidden for url: https://huggingface.co/a/b", "download-failed", "token"),
        ("HTTPError: 429 Client Error: Too Many Requests for url: https://a.org/b", "download-failed", "later"),
        ("git@github.com: Permission denied (publickey).", "download-failed", "https://"),
        ("git clone git://github.com/a/b\nfatal: unable to connect to github.com:", "download-failed", "git://"),
        ("ninja: build stopped: subcommand failed.", "kernel-compiler-failed", "nvcc"),
        ("/usr/bin/ld: cannot find -lnovel", "source-build-failed", "libnovel"),
        ("CMake Error at a.cmake:1:\n  Could NOT find Boost (missing: DIR)", "source-build-failed", "Boost"),
        ("NCCL WARN Call to ibv_reg_mr failed with error Cannot allocate memory", "nccl-failed", "ulimit -l"),
        ("slurmstepd: error: *** JOB 1 ON a CANCELLED AT 10:00 DUE TO TIME LIMIT ***", "slurm-refused-job", "--time"),
        (
            "AssertionError: Invalid CUDA '--device 0' requested, use '--device cpu' or pass valid CUDA device(s)",
            "gpu-not-usable",
            "torch",
        ),
        ("TypeError: expected np.ndarray (got numpy.ndarray)", "numpy-abi-mismatch", "NumPy"),
        ("RuntimeError: CUDA error: uncorrectable ECC error encountered", "driver-bad-state", "hardware"),
    ],
)
def test_the_answer_says_what_to_change(log, rule, words):
    found, said = answer(log)
    assert found == rule and words in said


def test_a_variable_that_is_read_and_not_set_is_named(tmp_path):
    found, said = answer(printed_by(tmp_path, {}, "import os\nos.environ['NOVEL_HOME']"))
    assert found == "system-setting-wrong" and "export NOVEL_HOME=value" in said
    assert answer(printed_by(tmp_path, {}, "{}['NOVEL_HOME']")) == (None, "")


@pytest.mark.parametrize(("name", "launcher"), [("RANK", "torchrun"), ("SLURM_PROCID", "srun")])
def test_a_launchers_variable_is_not_to_be_set_by_hand(tmp_path, name, launcher):
    found, said = answer(printed_by(tmp_path, {}, f"import os\nos.environ.clear()\nos.environ[{name!r}]"))
    assert found == "distributed-launcher-missing" and launcher in said


def test_a_program_that_is_started_by_its_path_is_named(tmp_path):
    found, said = answer(printed_by(tmp_path, {}, "import subprocess\nsubprocess.run(['../bin/novel-tool'])"))
    assert found == "program-not-found" and "novel-tool" in said


@pytest.mark.parametrize(("program", "words"), [("novel", "The command novel"), ("pip", "python -m pip")])
def test_where_windows_names_no_program_the_calling_line_does(tmp_path, program, words):
    log = printed_by(tmp_path, {}, f"import subprocess\nsubprocess.run([{program!r}], env={{'PATH': ''}})")
    as_on_windows = log[: log.rindex("[Errno 2]")] + "[WinError 2] The system cannot find the file specified"
    assert words in answer(as_on_windows)[1]
