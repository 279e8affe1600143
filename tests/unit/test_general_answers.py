"""Failures that no rule knows by their words: the answer comes from their structure."""

import json
import sys

import pytest

import envdoctor

from ..support import running
from ..support.explaining import answer, explained
from ..support.failures import CASES, NAMES, SITE, traceback
from ..support.log_forms import FORMS


@pytest.mark.parametrize(("log", "rule", "words"), CASES)
def test_the_answer_says_what_to_change(log, rule, words):
    found, said = answer(log)
    assert (found, [word for word in words if word not in said]) == (rule, []), said


@pytest.mark.parametrize("form", ["colour", "box", "interleaved ranks", "docker json", "notebook", "crlf", "cut at 80"])
def test_the_structure_is_read_in_other_forms(form):
    log, rule, words = NAMES[0]
    found, said = answer(FORMS[form](log))
    assert found == rule and words[1] in said


@pytest.mark.parametrize(
    "log",
    [
        traceback("ImportError: cannot import name 'AutoTokeniser' from 'transformers'", "a.py"),
        traceback("AttributeError: module 'torch.nn' has no attribute 'Liner'", "a.py"),
        traceback("AttributeError: module 'torch' has no attribute 'my_own_idea'", "a.py"),
        traceback("AttributeError: module 'cv2' has no attribute 'imred'. Did you mean: 'imread'?", "a.py"),
        traceback("AttributeError: 'Tensor' object has no attribute 'astype'", "a.py"),
        traceback("AttributeError: 'NoneType' object has no attribute 'shape'", "a.py", "@timm/a.py"),
        traceback("AttributeError: 'OurModel' object has no attribute 'encoder'", "a.py", "@torch/nn/module.py"),
        traceback("TypeError: Linear.__init__() got an unexpected keyword argument 'bais'", "a.py"),
        traceback("TypeError: Net.forward() got an unexpected keyword argument 'mask'", "a.py", "@torch/nn/module.py"),
        traceback("TypeError: Net.forward() takes 2 positional arguments but 3 were given", "a.py"),
        traceback("TypeError: Trainer.__init__() missing 1 required positional argument: 'model'", "a.py"),
        traceback("ModuleNotFoundError: No module named 'matplotlb'", "a.py"),
        traceback("ImportError: cannot import name 'Net' from 'layers' (/src/layers.py)", "a.py"),
        "TypeError: __init__() got an unexpected keyword argument 'scores'",
        "AttributeError: module 'random' has no attribute 'sede'",
        traceback("NameError: name 'np' is not defined", "a.py"),
        traceback("NameError: name 'file' is not defined", "a.py"),
        traceback("ValueError: the loss requires torch tensors of at least 2 dimensions", "a.py"),
        traceback("ValueError: this model requires numpy arrays", "a.py", "@timm/a.py"),
        traceback("TypeError: 'type' object is not subscriptable", "a.py: Dataset[0]"),
        'File "/env/lib/python3.12/a.py", line 1\n    match kind:\nSyntaxError: invalid syntax',
        traceback("ValueError: bad size", "a.py", "@gradio/a.py", "@timm/a.py"),
        traceback("KeyError: 'label'", "a.py", "@datasets/a.py"),
        traceback("AttributeError: 'Example' object has no attribute 'text'", "a.py", "@torchtext/a.py"),
        traceback("KeyError: 'label'", "a.py", "@hydra/a.py", "@omegaconf/a.py"),
        traceback("KeyError: 'label'", "@gradio/a.py", "@anyio/a.py", "a.py"),
        traceback("TypeError: wrong argument", "a.py", "@peft/a.py", "@timm/a.py: raise TypeError(text)"),
        traceback("AttributeError: 'list' object has no attribute 'to'", "a.py", "@peft/a.py", "@timm/a.py"),
        traceback("AttributeError: 'ServerArgs' object has no attribute 'novel'", "server_args.py"),
        traceback("AttributeError: 'ServerArgs' object has no attribute 'prot'. Did you mean: 'port'?", "a.py"),
        traceback("TypeError: ServerArgs.__init__() missing 1 required positional argument: 'path'", "a.py"),
        traceback("AttributeError: 'NoneType' object has no attribute 'read'", "a.py: av.read()"),
        f'File "{SITE}/kornia/__main__.py", line 1, in <module>\n    go()\nValueError: odd',
        "slurmstepd: error: JOB 7 CANCELLED AT 2026-01-01\nKilled",
        "the worker exited with code 130",
        '{"step": 1}',
        "pytorch version: 2.7.1+cu128\nA node is misbehaving",
        "from inner.a import B\nImportError: cannot import name 'B' from 'inner.a' (/project/inner/a.py)",
        traceback("TypeError: argument of type 'NoneType' is not iterable", "a.py", "@timm/a.py"),
        "A matching Triton is not available\n"
        + traceback("ModuleNotFoundError: No module named 'triton'", "@xformers/a.py: _is_triton_available()"),
        "Building wheel for dlib (setup.py) ... done\nSuccessfully installed dlib-19.24.2",
        "For better performance, consider installing hf_xet: `pip install hf_xet`",
    ],
)
def test_a_bug_or_a_remark_raises_no_alarm(log):
    assert answer(log) == (None, "")


def test_a_typo_is_named_with_how_sure_that_is():
    (note,) = envdoctor.explain(
        "ImportError: cannot import name 'AutoTokeniser' from 'transformers'", env=False
    ).findings
    assert "AutoTokenizer" in note.title and any(line.startswith("How sure") for line in note.evidence)


@pytest.mark.parametrize("module", ["somebodys_package", "clip", "ldm", "flash_attn_interface", "torchvision"])
def test_no_name_is_installed_merely_because_it_was_imported(module):
    logs = [f"ModuleNotFoundError: No module named '{module}'", f"ImportError: run `pip install {module}` first"]
    commands = [remedy.commands for log in logs for remedy in envdoctor.explain(log, env=False).findings[0].remedies]
    assert module.replace("_", "-") not in str(commands).replace("_", "-")


def test_a_stated_version_decides_the_direction():
    log = "ImportError: cannot import name 'HfFolder' from 'huggingface_hub'"
    assert "huggingface-hub<1.0" in answer(f"huggingface_hub version: 1.1.0\n{log}")[1]
    assert answer(f"huggingface_hub version: 0.30.2\n{log}")[0] == "package-inconsistent"


def test_the_installers_temporary_folder_is_never_named(bare):
    log = traceback("KeyError: 'x'", "/tmp/pip-build-env-ab12/overlay/lib/python3.11/site-packages/setuptools/a.py")
    assert "pip-build-env" not in str(explained("--python", bare, "-", input=log)["log"]["remarks"])


def test_the_environments_own_files_tell_a_wrong_python_from_an_absent_package(bare, site):
    log = "ModuleNotFoundError: No module named 'einops'"
    assert explained("--python", bare, log)["findings"][0]["remedies"][0]["commands"][0][-1] == "einops"
    (site / "einops.py").write_text("")
    assert "another Python" in explained("--python", bare, log)["findings"][0]["title"]


def test_a_class_is_looked_up_in_the_packages_that_the_failing_file_imports(bare, site, tmp_path):
    (site / "speaker.py").write_text("class Chat:\n    pass\n\ndef make():\n    return Chat()\n")
    (site / "our_speaker-2.0.dist-info").mkdir()
    (site / "our_speaker-2.0.dist-info/RECORD").write_text("speaker.py,,\n")

    def titles(program):
        (tmp_path / "a.py").write_text(program)
        log = running.run([bare / "bin/python", tmp_path / "a.py"]).stderr
        return [finding["title"] for finding in explained("--python", bare, "-", input=log)["findings"]]

    assert titles("import speaker\nspeaker.make().load()\n") == [
        "The program uses Chat.load, which the installed our-speaker does not have"
    ]
    assert titles("import speaker\nclass Chat:\n    pass\nChat().load()\n") == []


def test_a_finalisers_exception_does_not_hide_the_failure(tmp_path):
    (tmp_path / "a.py").write_text("class A:\n    def __del__(self):\n        1 / 0\na = A()\n{}['label']\n")
    log = running.run([sys.executable, tmp_path / "a.py"]).stderr
    assert "ZeroDivisionError" in log
    assert envdoctor.explain(log, env=False).log.failure.startswith("KeyError: 'label'")


def test_a_clash_that_the_scan_sees_is_one_finding_with_the_bounds(bare, site):
    for name, version, source in [
        ("peft", "0.14.0", "from transformers import MistralModel"),
        ("transformers", "4.30.2", ""),
    ]:
        (site / name).mkdir()
        (site / name / "__init__.py").write_text(source)
        (site / f"{name}-{version}.dist-info").mkdir()
        (site / f"{name}-{version}.dist-info/RECORD").write_text(f"{name}/__init__.py,,\n")
        (site / f"{name}-{version}.dist-info/METADATA").write_text(f"Name: {name}\nRequires-Dist: torch\n")
    log = running.run([bare / "bin/python", "-c", "import peft"]).stderr
    (finding,) = explained("--python", bare, "--ignore", "torch-not-installed", "-", input=log)["findings"]
    assert finding["id"] == "import-target-missing"
    assert finding["remedies"][0]["commands"][0][-1] == "transformers>=4.34,<5"


def test_fix_plans_the_install_that_a_missing_name_calls_for(bare, site):
    (site / "transformers-4.30.2.dist-info").mkdir()
    arguments = ("fix", "--offline", "--python", bare, "--ignore", "torch-not-installed", "--log", "-")
    log = "ImportError: cannot import name 'MistralModel' from 'transformers'"
    assert json.loads(running.envdoctor(*arguments, "--json", input=log).stdout)["plan"]["install"] == {
        "transformers": ">=4.34,<5"
    }


def test_a_failure_with_no_cause_says_where_it_lies_and_what_was_ruled_out():
    log = "timm 1.0.9\n" + traceback("ValueError: bad size", "train.py", "@timm/layers/patch_embed.py")
    shown = " ".join(repr(envdoctor.explain(log, env=False)).split())
    assert "timm 1.0.9, at timm/layers/patch_embed.py, line 7, called from train.py, line 7" in shown
    assert "Ruled out:" in shown and "scan" not in shown


def test_run_says_so_too(bare, tmp_path):
    (tmp_path / "a.py").write_text("\n{}['label']\n")
    result = running.envdoctor("run", "--python", bare, tmp_path / "a.py")
    assert result.returncode == 1 and "the program's own code, at a.py, line 2" in " ".join(result.stderr.split())


COLLECT_ENV = """\
PyTorch version: {torch}
CUDA used to build PyTorch: {cuda}
OS: {system}
Python version: 3.10.4
Is CUDA available: {available}
GPU models and configuration: {gpu}
Nvidia driver version: 565.90
"""
ON_WINDOWS = {"system": "Microsoft Windows 11", "gpu": "GPU 0: NVIDIA GeForce RTX 3060"}


@pytest.mark.parametrize(
    ("facts", "rule"),
    [
        ({**ON_WINDOWS, "torch": "2.5.1+cpu", "cuda": "None", "available": False}, "cpu-only-build"),
        ({**ON_WINDOWS, "torch": "2.5.1", "cuda": "None", "available": False}, "cpu-only-build"),
        ({**ON_WINDOWS, "torch": "2.5.1+cu124", "cuda": "12.4", "available": False}, "gpu-not-usable"),
        ({**ON_WINDOWS, "torch": "2.5.1+cu124", "cuda": "12.4", "available": True}, None),
    ],
)
def test_a_pasted_collect_env_is_answered_as_a_scan_would(facts, rule):
    assert answer(COLLECT_ENV.format(**facts))[0] == rule


@pytest.mark.parametrize(("release", "rule"), [("12.1", "mps-needs-newer-macos"), ("14.4", None)])
def test_a_macs_collect_env(release, rule):
    log = COLLECT_ENV.format(
        torch="2.1.0", cuda="None", system=f"macOS {release} (arm64)", available=False, gpu="No CUDA"
    )
    assert answer(log.replace("565.90", "No CUDA"))[0] == rule
