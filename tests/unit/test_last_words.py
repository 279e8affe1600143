"""Causes that only the words of a program's last complaint tell."""

import socket
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from envdoctor import EnvdoctorError, explain
from envdoctor.logs.events import Log
from envdoctor.logs.statements import final_statements

from ..support.explaining import answer
from ..support.failures import traceback
from ..support.log_forms import wrapped_at

COMPLAINTS = [
    ("FileNotFoundError: Model file not found: assets/hubert_base.pt", "model-file-missing", "Download"),
    ("AssertionError: model_file inswapper_128.onnx should exist", "model-file-missing", "Download"),
    ("KeyError: 'model.layers.0.self_attn.q_proj.qweight'", "model-file-refused", "quantization"),
    ("NotImplementedError: Architecture 'NovelForCausalLM' not supported!", "model-file-refused", "Upgrade"),
    ("Exception: Failed in loading pose_checkpoint", "model-file-refused", "download them again"),
    ("RuntimeError: Version mismatch between server and client", "versions-disagree", "matching versions"),
    ("OSError: This package is only supported on Linux", "platform-unsupported", "WSL"),
    ("ValueError: fp16 mixed precision requires a GPU", "platform-unsupported", "nvidia-smi"),
    ("RuntimeError: Distributed package doesn't have MPI built in", "part-not-built", "--no-cache-dir"),
    ("RuntimeError: NPU out of memory.", "cuda-out-of-memory", "smaller"),
    ("RuntimeError: CUDA error: unspecified launch failure", "gpu-operation-failed", "driver"),
    ("Exception: Download failed for https://example.org/a.zip", "download-failed", "HTTPS_PROXY"),
    ("OSError: [Errno 113] No route to host", "connection-failed", "firewall"),
    ("PermissionError: [WinError 32] The process cannot access the file", "access-denied", "Close other programs"),
    ("a.obj : error LNK2001: unresolved external symbol", "compiler-failed", "Visual Studio"),
    ("fatal: destination path 'a' already exists and is not an empty directory.", "git-failed", "git pull"),
    ("Cannot connect to the Docker daemon at unix:///var/run/docker.sock.", "container-not-started", "docker group"),
    (
        'ERROR: process "/bin/sh -c pip install xformers==0.0.22" did not complete successfully: exit code: 1',
        "container-not-started",
        "--progress=plain",
    ),
]
START = "Loading the settings\nFound 3 folders\nUsing 4 workers\nReading the list\n"


@pytest.mark.parametrize(("complaint", "rule", "words"), COMPLAINTS)
def test_the_last_complaint_tells_the_cause(complaint, rule, words):
    for log in (complaint, START + complaint, complaint.upper(), wrapped_at(60)(complaint)):
        found, text = answer(log)
        assert found == rule and words in text


@pytest.mark.parametrize("complaint", [complaint for complaint, _, _ in COMPLAINTS])
def test_a_complaint_that_the_program_has_survived_is_no_cause(complaint):
    line = complaint.replace("Error:", " error,").replace("Exception:", "Error,")
    assert answer(f"{line}\nRunning on local URL: http://127.0.0.1:7860") == (None, "")
    assert answer(f"{START}WARNING: {line}") == (None, "")
    assert answer(f"{line} Falling back to the default.") == (None, "")
    assert answer(f"{complaint}\n{START}" + traceback("ZeroDivisionError: division by zero", "a.py")) == (None, "")


@pytest.mark.parametrize(
    ("log", "words"),
    [
        ("FileNotFoundError: [Errno 2] No such file or directory: 'runs/exp/weights/best.pt'", "correct it"),
        ("size mismatch for fc.weight: copying a param with shape torch.Size([10, 8])", "number of classes"),
        ("python: can't open file 'train.py': [Errno 2] No such file or directory", "project's folder"),
        ("RuntimeError: CUDA error: an illegal memory access was encountered", "CUDA_LAUNCH_BLOCKING"),
    ],
)
def test_what_may_be_the_programs_own_fault_gets_advice_and_no_alarm(log, words):
    (note,) = explain(log, env=False).findings
    assert note.severity == "note" and words in str(note)


@pytest.mark.parametrize(
    "message",
    [
        "ValueError: Unknown architecture: resnet51",
        "ValueError: model input 'pixel_values' is missing",
        "ValueError: No weights found for class 3",
        "KeyError: 'layer1.0.conv1.weight'",
        "FileNotFoundError: [Errno 2] No such file or directory: '/home/a/Downloads/net/a.pt'",
        "FileNotFoundError: Checkpoint file not found: runs/exp1/epoch_3.pth",
        "ValueError: dataset version 2 does not match the cache",
        "AssertionError: Dataset 'my_train' is already registered!",
        "RuntimeError: the loss requires GPU tensors",
        "RuntimeError: The model was not compiled. Please compile it with model.compile()",
        "ValueError: The vocabulary was built without special tokens",
        "ValueError: cannot connect node 3 to node 5: the graph has a cycle",
        "ValueError: Failed to import annotations from labels.csv",
        "RuntimeError: Failed to clone voice: reference audio is too short",
        "ValueError: sliding windows not supported for this layer",
        "ValueError: Failed to build dataset: no images",
        "FileNotFoundError: [WinError 2] The system cannot find the file specified: 'a.txt'",
        "Unable to init server: Could not connect: Connection refused",
        "ValueError: hook is not installed",
        "IndexError: list index out of range in the batch\nwandb: Network error (ConnectionError), retry loop.",
    ],
)
def test_a_bug_in_like_words_raises_no_alarm(message):
    assert answer(message) == answer(traceback(message, "train.py")) == (None, "")


@pytest.mark.parametrize(
    "line", ["Please install the novel package for faster decoding.", "Sending process 7 closing signal SIGKILL"]
)
def test_a_remark_at_the_end_raises_no_alarm(line):
    assert answer(START + line) == (None, "")


def test_a_launchers_report_points_to_the_real_error():
    (note,) = explain("torch.distributed.elastic.multiprocessing.errors.ChildFailedError:", env=False).findings
    assert (note.id, note.severity) == ("real-error-elsewhere", "note")


def test_a_real_refused_connection_is_explained():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        program = f"import socket; socket.create_connection({closed.getsockname()})"
        failed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert answer(failed.stderr)[0] == "local-server-unreachable"


def test_a_warning_ends_with_the_line_that_raised_it():
    log = "a.py:2: FutureWarning: this is old\n  complain(\nStart failed: No module named 'cv2'"
    assert answer(log)[0] == "module-not-installed"


def test_a_native_stack_names_its_package():
    log = "Exception Code: 0xC0000005\n0x7FFE, C:\\env\\Lib\\site-packages\\xformers\\_C.pyd(0x7FFE) + 0x37 byte(s)"
    assert "in the compiled code of xformers" in answer(log)[1]


def test_a_site_rule_needs_all_of_its_words_in_one_complaint(tmp_path):
    start = (
        "format: 1\nrules:\n- id: keys\n  title: No key\n  severity: error\n  cause: None.\n  remedies: [step: Ask.]\n"
    )
    (tmp_path / "a.yaml").write_text(start + "  logs: [says: [licence, '{expired|revoked}']]")
    logs = ["Error: revoked is the licence", "Error: licence\nError: expired\nError: bye\nError: now"]
    assert [bool(explain(log, rules=[tmp_path], env=False).findings) for log in logs] == [True, False]
    (tmp_path / "a.yaml").write_text(start + "  logs: [{says: licence, text: licence}]")
    with pytest.raises(EnvdoctorError, match="either text or says"):
        explain("a line", rules=[tmp_path], env=False)


PARTS = ["Error: ", "failed", "WARNING ", "\n", "\n  ", 'File "a.py", line 1', "KeyError: ", "x" * 500, "done", " "]


@given(st.lists(st.sampled_from(PARTS), max_size=30))
def test_statements_are_short_parts_of_the_log_and_no_warnings(parts):
    log = Log("".join(parts))
    for start, end in final_statements(log):
        assert 0 <= start < end <= min(len(log.text), start + 400) and log.event_at(start).kind != "warning"
