"""Failures that no rule knows by their words, each with its rule and the words of a right answer."""

SITE = "/env/lib/python3.10/site-packages"


def traceback(message, *frames):
    """Each frame is `path` or `path: source`. A path that starts with `@` lies in site-packages."""
    rows = ["Traceback (most recent call last):"]
    for frame in frames:
        path, _, source = frame.partition(": ")
        rows += [f'  File "{path.replace("@", SITE + "/")}", line 7, in call', f"    {source or 'call()'}"]
    return "\n".join([*rows, message, ""])


NAMES = [
    (
        traceback("ImportError: cannot import name 'EncoderDecoderCache' from 'transformers'", "@peft/peft_model.py"),
        "name-in-other-release",
        ["peft uses transformers.EncoderDecoderCache", "pip install transformers>=4.43,<5", "peft<0.12"],
    ),
    (
        traceback("ImportError: cannot import name 'AdamW' from 'transformers'", "train.py"),
        "name-in-other-release",
        ["The program uses", "transformers<4.50"],
    ),
    (
        "ModuleNotFoundError: No module named 'pytorch_lightning.metrics'",
        "name-in-other-release",
        ["pytorch-lightning<1.5"],
    ),
    (
        traceback("TypeError: __init__() got an unexpected keyword argument 'gpus'", "a.py: pl.Trainer(gpus=1)"),
        "name-in-other-release",
        ["Trainer(gpus=...)", "lightning<2.0"],
    ),
    (
        "TypeError: mel() takes 0 positional arguments but 5 were given",
        "name-in-other-release",
        ["librosa<0.10"],
    ),
    (
        "AttributeError: 'DynamicCache' object has no attribute 'get_max_length'",
        "name-in-other-release",
        ["transformers<4.49"],
    ),
    (
        "TypeError: OurTrainer.compute_loss() got an unexpected keyword argument 'num_items_in_batch'",
        "name-in-other-release",
        ["OurTrainer was made for an older transformers", "transformers<4.46"],
    ),
    (
        "ModuleNotFoundError: No module named 'torchvision.transforms.v2'",
        "name-in-other-release",
        ["torchvision>=0.15", "envdoctor recommend --torch '>=2.0'"],
    ),
    (
        traceback("AttributeError: module 'torch.nn' has no attribute 'RMSNorm'", "@timm/layers/norm.py"),
        "library-needs-newer-torch",
        ["timm uses torch.nn.RMSNorm", "torch>=2.4"],
    ),
    (
        "/lib/python3.7/a.py\nImportError: cannot import name 'TFAutoModelForSemanticSegmentation' from 'transformers'",
        "name-in-other-release",
        ["Upgrade transformers"],
    ),
    ("AttributeError: module 'torch' has no attribute 'dtype'", "package-inconsistent", ["reinstall"]),
    ("ModuleNotFoundError: No module named 'moviepy.editor'", "name-in-other-release", ["moviepy<2.0"]),
    (
        traceback("ImportError: cannot import name 'Novel' from 'omegaconf'", "@hydra/core.py"),
        "libraries-from-different-times",
        ["hydra-core uses omegaconf.Novel", "upgrade omegaconf", "downgrade omegaconf"],
    ),
    (
        traceback("ImportError: cannot import name 'b' from 'kornia.core'", "@kornia/a.py"),
        "package-inconsistent",
        ["restart", "Reinstall kornia"],
    ),
    (
        "ImportError: cannot import name 'load_dataset' from 'datasets' (/src/app/datasets.py)",
        "wrong-module-imported",
        ["/src/app/datasets.py", "Rename"],
    ),
    (
        'File "/c/custom_nodes/upscale/a.py", line 1, in <module>\n'
        "ImportError: cannot import name 'novel' from 'comfy.sd'",
        "host-program-mismatch",
        ["Update ComfyUI"],
    ),
]
MODULES = [
    ("ModuleNotFoundError: No module named '_our_kernels'", "module-not-installed", ["compiled part"]),
    (
        "AssertionError: Please install mmcv>=(1, 3, 13, 0), <=(1, 4, 0, 0).",
        "stated-requirement-unmet",
        ["mmcv>=1.3.13"],
    ),
    (
        traceback("ImportError: cannot import name 'YOLO' from 'ultralytics' (/w/ultralytics/__init__.py)", "/w/a.py"),
        "wrong-module-imported",
        ["shadows the library"],
    ),
    (
        traceback(f"ImportError: cannot import name 'a' from 'utils' ({SITE}/utils/__init__.py)", "/w/a.py"),
        "wrong-module-imported",
        ["uninstall"],
    ),
    (
        traceback("ModuleNotFoundError: No module named 'basicsr.version'", "/w/BasicSR/basicsr/__init__.py"),
        "wrong-module-imported",
        ["pip install -e ."],
    ),
    ("ImportError: Please install apex to use fp16", "stated-requirement-unmet", ["github.com/NVIDIA/apex"]),
    ("ModuleNotFoundError: No module named 'skimage'", "module-not-installed", ["pip install scikit-image"]),
    ("ModuleNotFoundError: No module named 'google.protobuf'", "module-not-installed", ["pip install protobuf"]),
    ("ModuleNotFoundError: No module named 'clip'", "module-not-installed", ["github.com/openai/CLIP"]),
    ("Cell In[2], line 1\nModuleNotFoundError: No module named 'timm'", "module-not-installed", ["restart the kernel"]),
    (
        "File \"D:\\tool\\python_embeded\\Lib\\site-packages\\a\\b.py\", line 1, in <module>\nNo module named 'cv2'",
        "module-not-installed",
        ["python_embeded\\python.exe -m pip install opencv-python"],
    ),
    (
        traceback("NameError: name 'init_empty_weights' is not defined", "@transformers/modeling_utils.py"),
        "module-not-installed",
        ["only if accelerate is installed"],
    ),
    (
        traceback(
            "ImportError: tokenizers>=0.19,<0.20 is required, but found tokenizers==0.21.0.", "@transformers/a.py"
        ),
        "stated-requirement-unmet",
        ["transformers needs tokenizers>=0.19,<0.20", "pip install tokenizers>=0.19,<0.20"],
    ),
    ("ImportError: Numba needs NumPy 2.0 or less. Got NumPy 2.1.", "stated-requirement-unmet", ["numpy<2.1"]),
    ("FileNotFoundError: [Errno 2] No such file or directory: 'ffprobe'", "program-not-found", ["apt install ffmpeg"]),
    (
        "./run.sh: 3: torchrun: not found\n./run.sh: 4: evaluate: not found",
        "program-not-found",
        ["Activate the environment that has torch"],
    ),
    ("bash: torchrun: command not found", "program-not-found", ["Activate the environment that has torch"]),
]
PYTHONS = [
    ("AttributeError: module 'random' has no attribute 'seed'", "wrong-module-imported", ["random.py"]),
    (traceback("ImportError: cannot import name 'Self' from 'typing'", "@a/b.py"), "python-version-wrong", ["3.11"]),
    ("AttributeError: module 'time' has no attribute 'clock'", "python-version-wrong", ["Python 3.8 removed"]),
    ("AttributeError: 'str' object has no attribute 'removeprefix'", "python-version-wrong", ["Python 3.9 or later"]),
    (traceback("NameError: name 'xrange' is not defined", "a.py"), "python-version-wrong", ["Python 2"]),
    ('File "a.py", line 1\n    match kind:\nSyntaxError: invalid syntax', "python-version-wrong", ["Python 3.10"]),
    ("ModuleNotFoundError: No module named 'fcntl'", "python-version-wrong", ["on Linux", "cannot be installed"]),
]
NO_VERSION = "ERROR: Could not find a version that satisfies the requirement"
INSTALLS = [
    (
        f"Using cached a-1-cp312-cp312-win_amd64.whl\n{NO_VERSION} onnxruntime==1.15.1 (from versions: 1.17.0, 1.17.1)",
        "no-matching-release",
        ["no wheel for Python 3.12", "Use Python 3.11", "from 1.17.0"],
    ),
    (
        f"{NO_VERSION} our-kernels==0.3 (from versions: 0.5, 0.6)",
        "no-matching-release",
        ["older Python", "our-kernels>=0.5"],
    ),
    (
        f"ERROR: Ignored the following versions that require a different python version: 2.0 Requires-Python >=3.11\n"
        f"{NO_VERSION} our-kernels>=2 (from versions: 1.0, 1.5)",
        "no-matching-release",
        ["needs Python >=3.11", "our-kernels 1.5"],
    ),
    (
        "No matching distribution found for our-tool==5.0",
        "no-matching-release",
        ["Use a Python version that this release"],
    ),
    (f"{NO_VERSION} cv2 (from versions: none)", "no-matching-release", ["pip install opencv-python"]),
    (
        f"Using cached a-1-cp311-cp311-macosx_11_0_arm64.whl\n{NO_VERSION} onnxruntime-gpu (from versions: none)",
        "no-matching-release",
        ["no wheels for macOS"],
    ),
    (
        f"{NO_VERSION} torch==2.1.2+cu121 (from versions: 2.1.2, 2.2.0)",
        "no-matching-torch-wheel",
        ["download.pytorch.org/whl/cu121"],
    ),
    (
        "Using cached tokenizers-0.12.1.tar.gz\ncopying build/lib.linux-x86_64-cpython-312/a.py\n"
        "error: can't find Rust compiler\nERROR: Failed building wheel for tokenizers",
        "source-build-failed",
        ["tokenizers==0.12.1 has no wheel for Python 3.12", "Use Python 3.10"],
    ),
    (
        "a.c:9:10: fatal error: portaudio.h: No such file or directory\nERROR: Failed building wheel for PyAudio",
        "source-build-failed",
        ["portaudio19-dev", "pyaudio"],
    ),
    (
        "Collecting lap\nGetting requirements to build wheel ... error\nModuleNotFoundError: No module named 'numpy'",
        "source-build-failed",
        ["pip install numpy", "--no-build-isolation"],
    ),
    (
        "The conflict is caused by:\n  The user requested numpy==1.19.5\n  scipy 1.11.0 depends on numpy>=1.21.6",
        "requirements-conflict",
        ["on numpy", "scipy"],
    ),
    ("Platform: win-64\nResolvePackageNotFound:\n  - libgcc-ng=9.1.0", "conda-cannot-solve", ["libgcc-ng for win-64"]),
    (
        f"Retrying after connection broken by 'Temporary failure in name resolution'\n{NO_VERSION} timm",
        "download-failed",
        ["HTTPS_PROXY"],
    ),
]
VERSIONS = [
    (
        "xFormers can't load C++/CUDA extensions. xFormers was built for:\n"
        "  PyTorch 2.1.0+cu121 with CUDA 1201 (you have 2.3.1+cu121)",
        "extension-abi-mismatch",
        ["xformers==0.0.27", "torch==2.1.0"],
    ),
    ("nvidia-container-cli: requirement error: unsatisfied condition: cuda>=12.8", "driver-too-old", ["570 or later"]),
    ("torch 2.4.1\nRuntimeError: operator torchvision::nms does not exist", "torchvision-torch-mismatch", ["==0.19.1"]),
    (
        "ValueError: The checkpoint has model type `qwen2_vl` but Transformers does not recognize this architecture.",
        "model-needs-newer-library",
        ["transformers>=4.45"],
    ),
    (
        traceback("KeyError: 'mistral'", "@transformers/models/auto/configuration_auto.py"),
        "model-needs-newer-library",
        ["transformers>=4.34"],
    ),
    (
        "rocBLAS error: Cannot read TensileLibrary.dat: No such file or directory for GPU arch : gfx1102",
        "rocm-gpu-unsupported",
        ["HSA_OVERRIDE_GFX_VERSION=11.0.0"],
    ),
]
IMPORTING = f'File "{SITE}/{{}}", line 1, in <module>\n    x = y()\n'
COMFY_REPORT = """\
- **Node Type:** Upscale
- **Exception Type:** AttributeError
- **Exception Message:** 'Patcher' object has no attribute 'size'
## Stack Trace
  File "/c/execution.py", line 3, in execute
    run()
  File "/c/custom_nodes/upscale/a.py", line 3, in run
    patcher.size
"""
UNREAD = [
    (
        "TypeError: ServerArgs.__init__() got an unexpected keyword argument 'novel_backend'",
        "libraries-from-different-times",
        ["If the class is sglang's", "Upgrade sglang"],
    ),
    (
        traceback("AttributeError: 'MatmulLtState' object has no attribute 'novel'", "@peft/tuners/lora.py"),
        "libraries-from-different-times",
        ["peft uses MatmulLtState.novel", "installed bitsandbytes"],
    ),
    (
        traceback("AttributeError: 'Slider' object has no attribute 'novel'", "a.py: gr.Slider(0, 1).novel()"),
        "libraries-from-different-times",
        ["installed gradio"],
    ),
    (
        "TypeError: CLIPProcessor.__init__() got multiple values for argument 'tokenizer'",
        "libraries-from-different-times",
        ["another order", "transformers"],
    ),
    ("TypeError: flash_attn_fwd(): incompatible function arguments.", "libraries-from-different-times", ["flash-attn"]),
    (
        traceback(
            "TypeError: __init__() got an unexpected keyword argument 'in_chans'",
            "@timm/models/factory.py: create_fn(**kwargs)",
            "a.py: model = OurModel(",
        ),
        "libraries-from-different-times",
        ["timm passes an argument"],
    ),
    (
        traceback(
            "TypeError: Trainer.training_step() takes 3 positional arguments but 4 were given",
            "@transformers/trainer.py",
        ),
        "name-in-other-release",
        ["made for an older transformers", "transformers<4.46"],
    ),
    ("AttributeError: 'Block' object has no attribute 'drop_path1'", "name-in-other-release", ["Install timm<0.6"]),
    (
        traceback("KeyError: 'info'", "a.py", "@gradio/a.py", "@gradio_client/b.py"),
        "failure-in-library",
        ["upgrade gradio,"],
    ),
    (
        traceback("TypeError: f() takes 1 positional argument but 2 were given", "a.py", "/w/mmdetection/mmdet/a.py"),
        "failure-in-library",
        ["mmdet fails in its own code"],
    ),
    (IMPORTING.format("kornia/a.py") + "ValueError: odd", "failure-in-library", ["being imported"]),
    (
        IMPORTING.format("kornia/a.py") + traceback("ValueError: odd", "@packaging/b.py").partition("\n")[2],
        "failure-in-library",
        ["Importing kornia fails in packaging"],
    ),
    (
        traceback(f"FileNotFoundError: [Errno 2] No such file or directory: '{SITE}/kornia/v.txt'", "@kornia/a.py"),
        "failure-in-library",
        ["lacks its own file kornia/v.txt"],
    ),
    ("NameError: name 'bnb' is not defined", "module-not-installed", ["pip install bitsandbytes"]),
    (
        traceback("AttributeError: 'NoneType' object has no attribute 'initialize'", "a.py: amp.initialize(model)"),
        "module-not-installed",
        ["github.com/NVIDIA/apex"],
    ),
    (COMFY_REPORT, "host-program-mismatch", ["Update upscale"]),
    ("ImportError: cannot import name 'init' from 'nodes' (/w/ComfyUI/nodes.py)", "host-program-mismatch", ["ComfyUI"]),
    (
        traceback("ValueError: `squared` was removed in version 1.6", "@sklearn/a.py"),
        "stated-requirement-unmet",
        ["pip install scikit-learn<1.6"],
    ),
    ("APIRemovedError: this is no longer supported in openai>=1.0.0", "stated-requirement-unmet", ["openai<1.0.0"]),
    (
        traceback("ImportError: Please run: pip install llama-cpp-python", "/w/llama_cpp.py", "@langchain/a.py"),
        "stated-requirement-unmet",
        ["rename your llama_cpp.py"],
    ),
    (
        traceback("ModuleNotFoundError: No module named 'timm.layers'", "@torch/serialization.py: unpickler.load()"),
        "pickle-missing-class",
        ["saved by another release of timm", "timm>=0.9"],
    ),
    (
        f"{NO_VERSION} torch>=1.3 (from versions: 0.1.2, 0.1.2.post1, 0.1.2.post2)",
        "no-matching-torch-wheel",
        ["Use a 64-bit Python"],
    ),
    (
        "ValueError: Tokenizer class OurTokenizer does not exist or is not currently imported.",
        "model-needs-newer-library",
        ["trust_remote_code"],
    ),
    ("ImportError: urllib3 v2.0 only supports OpenSSL 1.1.1+", "bad-release", ["urllib3<2"]),
    (
        traceback("AttributeError: _2D", "a.py: face_alignment.LandmarksType._2D", "/lib/python3.9/enum.py"),
        "libraries-from-different-times",
        ["LandmarksType._2D", "face-alignment"],
    ),
    ("ModuleNotFoundError: No module named 'flash_attn_2_cuda'", "module-not-installed", ["reinstall flash-attn"]),
    ("RuntimeError: it requires python >= 3.9 and < 3.12 but has 3.12.0", "stated-requirement-unmet", ["Python 3.11"]),
    (
        "ERROR: Cannot install a and b because these package versions have conflicting dependencies.\n"
        "The conflict is caused by:\n  The user requested torch~=1.10.0\n  torchvision 0.8.2 depends on torch==1.7.1",
        "requirements-conflict",
        ["on torch", "torchvision"],
    ),
    (f"{NO_VERSION} pytorch==1.0.1 (from versions: 0.1.2, 1.0.2)", "no-matching-release", ["Write torch==1.0.1"]),
    (f"{NO_VERSION} torch==2.5.1 (from versions: 2.2.1, 2.2.2)", "no-matching-torch-wheel", ["arm64 Python"]),
    ("No matching distribution found for mediapipe==0.9.1.0", "no-matching-release", ["take a newer mediapipe"]),
    ("No matching distribution found for onnxruntime==1.15.1", "no-matching-release", ["Python 3.11 (or an earlier"]),
    (
        "error: Distribution `torch==2.5.1 @ registry+https://download.pytorch.org/whl/cu124` can't be installed "
        "because it doesn't have a source distribution or wheel for the current platform",
        "no-matching-torch-wheel",
        ["uv lock --upgrade-package torch"],
    ),
    (
        traceback("ModuleNotFoundError: No module named 'modules.call_queue'", "/webui/extensions/paint/a.py"),
        "host-program-mismatch",
        ["Update Stable Diffusion web UI"],
    ),
    (
        traceback("ModuleNotFoundError: No module named 'comfy'", "/w/python_embeded/../ComfyUI/main.py"),
        "module-not-installed",
        ["._pth file"],
    ),
    (
        "RuntimeError: Library libcublas.so.12 is not found or cannot be loaded",
        "cuda-library-missing",
        ["nvidia-cublas-cu12"],
    ),
    (traceback("ModuleNotFoundError: No module named 'llama'", "a.py"), "module-not-installed", ["project's root"]),
    ("Loading weights\nwebui.sh: line 141: 11800 Killed python launch.py", "host-out-of-memory", ["add RAM or swap"]),
    ("worker-1 exited with code 137", "host-out-of-memory", ["add RAM or swap"]),
    ("Shard process was signaled to shutdown with signal 4", "cpu-instruction-unsupported", ["faulthandler"]),
    (
        traceback("ImportError: cannot import name 'say' from 'speaker' (/w/speaker.py)", "/w/speaker.py"),
        "wrong-module-imported",
        ["Rename"],
    ),
    (
        "from transformers import AdamW\nImportError: cannot import name 'AdamW'",
        "name-in-other-release",
        ["transformers<4.50"],
    ),
    (
        traceback("ModuleNotFoundError: No module named 'ultralytics'", "@torch/serialization.py: unpickler.load()"),
        "pickle-missing-class",
        ["pip install ultralytics"],
    ),
    (
        traceback("ImportError: cannot import name 'load_dataset' from 'datasets' (unknown location)", "a.py"),
        "package-inconsistent",
        ["install datasets. Any folder"],
    ),
]
CASES = [*UNREAD, *NAMES, *MODULES, *PYTHONS, *INSTALLS, *VERSIONS]
