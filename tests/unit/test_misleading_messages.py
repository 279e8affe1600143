"""Messages whose words suggest another cause than their own, and remedies that must survive unknown facts."""

import re
import subprocess
import sys

import pytest

from envdoctor import explain
from envdoctor.rules.conditions import Scope
from envdoctor.rules.forms import remedy_text
from envdoctor.rules.loader import load_rules

from ..support.explaining import answer
from ..support.failures import traceback

NO_CUDA = "RuntimeError: CUDA Setup failed despite GPU being available."
POINT = "cv2.error: OpenCV(4.5.2) Bad argument\n>  - Can't parse 'center'. Sequence item with index 0 has a wrong type"
SSH_CLONE = (
    "Host key verification failed.\nfatal: Could not read from remote repository.\n"
    "ERROR: file:///content does not appear to be a Python project"
)


@pytest.mark.parametrize("module", ["urllib.request", "logging.handlers", "concurrent.futures"])
def test_the_advised_import_cures_a_module_that_was_never_imported(module):
    program = f"import {module.partition('.')[0]}; {module}"
    failed = subprocess.run([sys.executable, "-S", "-c", program], capture_output=True, text=True)
    (finding,) = explain(failed.stderr, env=False).findings
    assert finding.id == "submodule-not-imported"
    assert subprocess.run([sys.executable, "-S", "-c", f"{finding.remedies[0].code}; {program}"]).returncode == 0


def test_every_message_has_a_first_remedy_when_nothing_is_known_of_the_machine():
    scope = Scope(explain("a line", env=False).facts)
    for signature in (signature for signature in load_rules().signatures if signature.form.applies(scope)):
        kept = [remedy_text(spec) for spec, applies in signature.form.remedies if applies(scope)]
        assert kept and not re.match("Or |Otherwise|If it still|Then ", kept[0]), signature.rule.rule.id


@pytest.mark.parametrize(
    ("known", "words", "not_words"),
    [
        ("", "--no-deps bitsandbytes", "Upgrade torch first"),
        ("PyTorch version: 2.6.0+cu124\n", "--no-deps bitsandbytes", "Upgrade torch first"),
        ("PyTorch version: 2.1.0+cu118\n", "Upgrade torch first", "--no-deps"),
    ],
)
def test_of_two_remedies_the_usual_one_stands_unless_it_is_ruled_out(known, words, not_words):
    said = answer(known + NO_CUDA)[1]
    assert words in said and not_words not in said


@pytest.mark.parametrize(
    ("log", "rule", "words"),
    [
        ("AttributeError: module 'PIL' has no attribute 'Image'", "submodule-not-imported", "PIL.Image"),
        ("AttributeError: module 'torch.utils' has no attribute 'checkpoint'", "submodule-not-imported", "Import it"),
        ("AttributeError: module 'torch' has no attribute 'nn'", "torch-shadowed", "torch"),
        ("AttributeError: module 'scipy' has no attribute 'io'", "libraries-from-different-times", "import it"),
        ("ValueError: we now require users to upgrade torch to at least v2.6", "library-needs-newer-torch", "Upgrade"),
        ("ImportError: cannot import name 'PILLOW_VERSION'", "pillow-version-removed", "Pillow 6"),
        ("Failed to install PyTorch.", "own-install-failed", "by hand"),
        (
            "AssertionError: Its kernels could not be loaded. Please install them from https://example.org",
            "extension-abi-mismatch",
            "rebuild",
        ),
        (
            "ImportError: /a/novel/_C.cpython-38-x86_64.so: undefined symbol: ncclSend",
            "library-symbol-missing",
            "ncclS",
        ),
        ("ImportError: libc10.so: cannot open shared object file", "extension-abi-mismatch", "Import torch first"),
        (
            "usage: novel <command>\nnovel advanced cli: error: unrecognized arguments: --a",
            "option-refused",
            "of novel",
        ),
        ("'CUDA_VISIBLE_DEVICES' is not recognized as an internal or external command", "shell-refuses", "set NAME"),
        ("Error invalid device ordinal at line 3 in file /a/pythonInterface.c", "device-ordinal-invalid", "paged"),
        ("RuntimeError: Couldn't install requirements for Web UI.", "own-install-failed", "its requirements"),
        (
            "ERROR: a 1.0 has requirement numpy>=1.16, but you'll have numpy 1.15.4 which is incompatible.",
            "requirements-conflict",
            "numpy",
        ),
        ("ModuleNotFoundError: No module named 'RealESRGAN'", "module-not-installed", "another project"),
        (
            traceback("ModuleNotFoundError: No module named 'IPython'", "a.py"),
            "module-not-installed",
            "install ipython",
        ),
        ("ModuleNotFoundError: No module named 'transformers_modules.Novel-1'", "module-not-installed", "has a dot"),
        ("ERROR: Failed building wheel for mpi4py", "source-build-failed", "Open MPI"),
        (
            traceback("SyntaxError: invalid syntax", "a.py: version https://git-lfs.github.com/spec/v1"),
            "web-page-saved-as-code",
            "lfs pull",
        ),
        (SSH_CLONE, "download-failed", "https://"),
        (f'File "a.py", line 5, in plot\n    cv2.circle(image, point)\n{POINT}', "library-changed", "int()"),
        ("  0%|    | 0/2 [00:00<?, ?it/s]Killed", "host-out-of-memory", "RAM"),
        ("Python subprocess exited with code null and signal SIGILL", "cpu-instruction-unsupported", "AVX"),
        ("PackageNotFoundError: No package metadata was found for novel", "module-not-installed", "its metadata"),
        ("ERROR: Install OpenAI Whisper failed (rc=1)\nGit operation failed", "git-failed", "proxy"),
        (
            "error: subprocess-exited-with-error\ngit clone https://example.org/a did not run successfully.",
            "git-failed",
            "network",
        ),
        (
            "WARNING - no Python library\nCMake Error at a.txt:3\n  no such file or directory\n"
            "CMake Error: CMAKE_C_COMPILER not set, after EnableLanguage",
            "build-toolchain-missing",
            "A compiler",
        ),
        ("Command 'python' not found, did you mean:", "program-not-found", "python3"),
        ("Command 'novel' not found, but can be installed with:", "program-not-found", "The command novel"),
        ("train.sh: line 15: srun: command not found", "program-not-found", "no Slurm"),
        ("slurmstepd: error: pyxis: failed to import docker image", "container-not-started", "name and tag"),
        ("sbatch: error: Batch job submission failed: I/O error writing script", "slurm-refused-job", "disk"),
        ("ModuleNotFoundError: No module named 'tools.nnwrap'", "no-matching-torch-wheel", "64-bit"),
        ("ValueError: no factory. Make sure to install 'novel-part'.", "stated-requirement-unmet", "novel-part"),
        (
            "Cannot import /a/custom_nodes/b module for custom nodes: 'type' object is not subscriptable",
            "python-version-wrong",
            "3.9",
        ),
        ("a.cu:9: Assertion `probability tensor contains either `inf` or `nan`` failed.", "device-side-assert", "NaN"),
        (traceback("IndentationError: expected an indented block", "@novel/a.py"), "failure-in-library", "novel"),
        (
            "The conflict is caused by:\na 0.2.1 depends on b==0.2.1\na 0.2.0 depends on b==0.2.0",
            "requirements-conflict",
            "for which b has wheels",
        ),
        (
            "The conflict is caused by:\nThe user requested b==1\na 0.2.0 depends on b==0.2.0",
            "requirements-conflict",
            "contradict",
        ),
        (traceback("ImportError: No module named _warp_ctc", "a.py"), "module-not-installed", "compiled part"),
        ("a.cpp:1:12: fatal error: 'longintrepr.h' file not found", "source-build-failed", "Python 3.10"),
        ("a.c:1:12: fatal error: longintrepr.h: No such file or directory", "source-build-failed", "Python 3.10"),
        ("Joining the rendezvous\nValueError: Name or service not known", "distributed-network-unreachable", "hosts"),
        ("ERROR:root:Error: [WinError 2] The system cannot find the file specified", "program-not-found", "ffmpeg"),
        ("'novel' non è riconosciuto come comando interno o esterno,", "program-not-found", "The command novel"),
        ("'cp' is not recognized as an internal or external command,", "program-not-found", "WSL"),
        ("PackagesNotFoundError: not available:\n  - cudatoolkit=12.6*", "conda-cannot-solve", "11.8"),
        (
            traceback("TypeError: step() takes 2 positional arguments but 3 were given", "@flask/a.py", "@novel/a.py"),
            "failure-in-library",
            "novel fails in its own code",
        ),
        (">>> import novel\nIllegal instruction", "cpu-instruction-unsupported", "AVX"),
        ("[Done] exited with code=3221225501 in 12 seconds", "cpu-instruction-unsupported", "AVX"),
        ("RuntimeError: espeak not installed on your system", "system-part-missing", "PHONEMIZER_ESPEAK_LIBRARY"),
        (
            '***   File "subprocess.py", line 7, in _execute_child\n*** FileNotFoundError: [WinError 2] No file',
            "program-not-found",
            "PATH",
        ),
        ("ModuleNotFoundError: No module named '/a/custom_nodes/Novel.utils'", "host-program-mismatch", "clone it"),
        ("pytorch version: 2.7.1+cu128\nA node's import failed", "import-reported-failed", "requirements"),
        ("fatal error C1083: Cannot open include file: 'longintrepr.h': No such file", "source-build-failed", "3.10"),
        ("Process 0 exit with status code 137.", "host-out-of-memory", "RAM"),
        (
            traceback(
                "TypeError: __init__() got an unexpected keyword argument 'attn_implementation'",
                "train.py: from_pretrained(name, attn_implementation=kind)",
                "@transformers/modeling_utils.py: model = cls(config, *model_args, **model_kwargs)",
            ),
            "libraries-from-different-times",
            "The program uses from_pretrained(attn_implementation=...)",
        ),
        ("No module named fastchat.serve.novel", "module-not-installed", "lacks fastchat.serve.novel"),
        (
            "Discarding novel-1.0.tar.gz: has inconsistent version: expected '1.0', but metadata has '1.0+cu121'",
            "source-build-failed",
            "clone",
        ),
        (
            "RuntimeError: Failed to import novel.part because of the following error:\nnot callable",
            "import-reported-failed",
            "novel.part",
        ),
        ("ImportError: There is no such entity as novel.a", "import-reported-failed", "reinstall"),
        (
            "CalledProcessError: Command '['cmake', '/a/b']' returned non-zero exit status 1.",
            "compiler-failed",
            "submodules",
        ),
        (
            "import DCN failed\nCreating model\nTypeError: 'NoneType' object is not callable",
            "module-not-installed",
            "without DCN",
        ),
        (
            "novel not installed.\nLoading\nNameError: name 'autotune' is not defined",
            "module-not-installed",
            "without novel",
        ),
        ("RuntimeError: invalid device function at src/convolution.cu:281", "no-kernel-image", "rebuild"),
        (
            "EnvironmentNotWritableError: The current user does not have write permissions",
            "install-not-permitted",
            "conda create",
        ),
        ("ValueError: LlamaForCausalLM does not support Flash Attention 2.0 yet.", "model-file-refused", "eager"),
        ("NovelError: Daemon failed to start in 15.0 seconds", "connection-failed", "timeout"),
        (
            "module 'transformers_modules.configuration_novel' has no attribute 'NovelConfig'",
            "module-not-installed",
            "one process",
        ),
        ("Something went wrong Expecting value: line 1 column 1 (char 0)", "local-server-unreachable", "NO_PROXY"),
        (
            "a.cpp:1:2: warning: braces\nsrc/a.cpp:66:8: error: call to deleted constructor",
            "compiler-failed",
            "prebuilt",
        ),
        ("Building wheel for novel (setup.py): finished with status 'error'", "source-build-failed", "novel"),
        (
            "Could not find a version that satisfies the requirement novel>=0.4",
            "no-matching-release",
            "often a newer one",
        ),
        (
            "Could not find a version that satisfies the requirement novel==0.4",
            "no-matching-release",
            "often an older one",
        ),
        ("ss1.ss_family == ss2.ss_family. 2 vs 10", "distributed-network-unreachable", "IPv6"),
        ("OSError: No such device (os error 19)", "file-system-refuses", "not its folder"),
        (
            traceback(
                "ImportError: /a/site-packages/_sox.so: undefined symbol: _ZN3c1011CPUTensorIdEv",
                "@novel/__init__.py: import _sox",
            ),
            "extension-abi-mismatch",
            "Reinstall novel",
        ),
        (
            traceback("AssertionError", "@llama_cpp/llama.py: assert self.model is not None"),
            "model-file-refused",
            "GGUF",
        ),
        (traceback("Exception: process 0 terminated with signal SIGBUS", "a.py"), "shared-memory-too-small", "shm"),
        (
            "ERROR: pip install failed with code 1\nERROR: Failed building wheel for novel",
            "source-build-failed",
            "novel",
        ),
        (
            "Could not find a version that satisfies the requirement novel (unavailable) (from versions: 0.0.1)",
            "no-matching-release",
            "git repository",
        ),
        (
            "ModuleNotFoundError: No module named 'transformers'\n[7] Failed to execute script 'main'",
            "module-not-installed",
            "--collect-all",
        ),
        (
            "AssertionError: Please install mmcv>=2.0.0, <2.2.0.\n"
            "novel 0.1 requires torch>=2.1, but you have torch 1.11 which is incompatible.",
            "stated-requirement-unmet",
            "mmcv>=2.0.0,<2.2.0",
        ),
        (
            "TypeError: GaussianDiffusion.sample() got an unexpected keyword argument 'mask'",
            "libraries-from-different-times",
            "If the class is",
        ),
        ("RuntimeError: No such operator novel::pairs", "extension-abi-mismatch", "operators of novel"),
        (
            "RuntimeError: ifa != nullptr. Unable to find address for: ib0",
            "distributed-network-unreachable",
            "GLOO_SOCKET_IFNAME",
        ),
        ("ValueError: source code string cannot contain null bytes", "failure-in-library", "UTF-8"),
        (
            traceback("ModuleNotFoundError: No module named 'mlx_llm'", "/a/mlx-llm/demo/chat.py"),
            "module-not-installed",
            "mlx_llm",
        ),
        (
            "Could not load dynamic library 'cudart64_110.dll'; dlerror: cudart64_110.dll not found\n"
            "RuntimeError: Library cudart is not initialized",
            "cuda-library-missing",
            "cudart",
        ),
        (
            "AttributeError: 'NovelModel' object has no attribute 'prepare_inputs_for_generation'",
            "name-in-other-release",
            "transformers<4.52",
        ),
        ("ModuleNotFoundError: No module named 'tensorflow.examples.tutorials'", "tf1-api-under-tf2", "keras.datasets"),
        ("No matching distribution found for huggingface-cli", "no-matching-release", "comes with huggingface-hub"),
        (
            "[WARNING] setting threads\ntorch.distributed.api: [ERROR] failed (exitcode: -7) local_rank: 0",
            "shared-memory-too-small",
            "shm",
        ),
        (
            "Error importing huggingface_hub.hf_api: module 'yaml' has no attribute 'dump'\n"
            "ImportError: cannot import name 'CommitOperationAdd' from 'huggingface_hub'",
            "import-reported-failed",
            "provides yaml",
        ),
    ],
)
def test_the_answer_is_of_the_real_cause(log, rule, words):
    found, said = answer(log)
    assert found == rule and words in said
