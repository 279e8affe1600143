"""Which library stands behind a class or a function of which a message gives only the bare name."""

from __future__ import annotations

import re

from ...compat import history
from ...compat.class_owners import owner_of_class
from ...compat.import_names import distribution_for
from .message import Message, distribution_of

# The short names under which nearly everyone imports these.
ALIASES = {
    "A": "albumentations",
    "amp": "apex",
    "bnb": "bitsandbytes",
    "gr": "gradio",
    "np": "numpy",
    "o3d": "open3d",
    "ort": "onnxruntime",
    "pd": "pandas",
    "plt": "matplotlib",
    "sf": "soundfile",
    "smp": "segmentation_models_pytorch",
    "sns": "seaborn",
    "st": "streamlit",
    "sv": "supervision",
    "tcnn": "tinycudann",
    "trt": "tensorrt",
    "xops": "xformers",
}
_KERNELS = {"selective_scan_": "mamba-ssm", "exllama": "auto-gptq", "awq_": "autoawq-kernels"}  # by their names' start
# Every program calls these, and mostly fails in them by its own fault. Others only start the program, or wrap a call.
_GENERAL = re.compile(
    r"torch|numpy|pandas|PIL|matplotlib|tqdm|IPython|ipykernel|_?pytest|pluggy|click|typer|fire|hydra|absl|invoke|anyio"
    r"|pip|pkg_resources|_distutils_hack|wrapt|decorator|typeguard|debugpy|joblib|yaml|omegaconf|einops"
)


def is_general(module: str) -> bool:
    return bool(_GENERAL.fullmatch(module))


def library_called(word: str) -> str | None:
    """Return the distribution that a module's name or its usual alias stands for in a line of code."""
    module = ALIASES.get(word, word)
    known = distribution_for(module)
    return distribution_of(module) if known and known.module == module and not known.part_of else None


def library_of_class(message: Message, owner: str) -> str | None:
    """Name the library of a class: by its dotted name, the failing line, the environment's files, or our table."""
    module, _, name = owner.rpartition(".")
    if module:
        return library_called(module.partition(".")[0])
    if _is_used_on_self(message):
        return None  # the object is the calling library's own
    spelt_out = _library_in_source(message, name)
    if spelt_out:
        return spelt_out
    installed = message.installed.owner_of_class(name, [frame.path for frame in message.frames])
    if installed is not None:
        return installed or None
    listed = owner_of_class(name)
    return listed if listed and not _is_the_programs_own(message, name) else None


def is_known_by_name_alone(message: Message, owner: str, library: str) -> bool:
    """Tell whether only our table ties a class to a library. Programs and their hosts use the same names."""
    is_of_the_table = "." not in owner and not _library_in_source(message, owner) and not message.calling_library
    return is_of_the_table and not message.mentions(library) and library not in message.installed.versions


def library_of_function(message: Message, function: str) -> str | None:
    """Name the library of `Class.method`, or of a bare function or `__init__`, which only the failing line can tell."""
    if function.count(".") > 1 and library_called(function.partition(".")[0]):
        return library_called(function.partition(".")[0])
    owner = function.rpartition(".")[0].rpartition(".")[2]
    source = message.caller.source if message.caller else ""
    called = re.findall(r"\b([A-Z]\w+)\(", source) if function == "__init__" else []
    if owner or len(called) == 1:
        return library_of_class(message, owner or called[0])
    return _library_in_source(message, function) or library_by_prefix(function)


def library_by_prefix(name: str) -> str | None:
    """Name the library of a function such as `causal_conv1d_fwd`, which begins with its package's name."""
    starts = [*starts_of(name), *re.findall(r"^(\w+)_ext$", name)]
    known = next(filter(None, map(distribution_for, starts)), None)
    return (
        known.distribution
        if known
        else next((owner for start, owner in _KERNELS.items() if name.startswith(start)), None)
    )


def starts_of(name: str) -> list[str]:
    """List `flash_attn_varlen` and `flash_attn` for `flash_attn_varlen_func`. One word alone says too little."""
    words = name.split("_")
    return ["_".join(words[:length]) for length in range(len(words) - 1, 1, -1)]


def library_with_history(owner: str) -> str | None:
    """Name the one library of the history of names that has a class, if its name is no common word."""
    libraries = {life.distribution for life in history.attribute_lifetimes(owner, "__init__")}
    libraries -= {"lightning"} if "pytorch-lightning" in libraries else set()
    # The classes of torch and NumPy hold whatever a program gives them, so a miss there is mostly the program's.
    is_telling = re.search(r"[a-z\d][A-Z]|[A-Z]{2}[a-z]", owner) and not libraries & {"torch", "numpy", "pillow"}
    return libraries.pop() if len(libraries) == 1 and is_telling else None


def libraries_exporting(name: str) -> list[str]:
    """List the libraries of the history whose top package has had a name."""
    return [
        owner for owner in history.distributions_with(name) if history.lifetime(f"{owner.replace('-', '_')}.{name}")
    ]


def _library_in_source(message: Message, name: str) -> str | None:
    source = message.caller.source if message.caller else ""
    found = re.search(rf"(?<![\w.])(\w+)\.(?:\w+\.)*{re.escape(name)}\b", source)
    return library_called(found[1]) if found else None


def _is_used_on_self(message: Message) -> bool:
    name = message.values.get("name")
    return bool(name and message.calling_library and message.caller and f"self.{name}" in message.caller.source)


def _is_the_programs_own(message: Message, name: str) -> bool:
    """Tell whether a file of the program is named for the class, as research code that copies a class often is."""
    stems = (frame.short_path.rpartition(".")[0] for frame in message.frames if frame.kind == "program")
    return name.lower() in (stem.replace("_", "").lower() for stem in stems)
