"""What a log says of the machine that wrote it: in collect_env and nvidia-smi output, in messages, and in paths."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any, Iterator

from ..compat.nvidia import drivers
from ..compat.nvidia.gpu_models import capability_of
from ..compat.versions import cuda_from_integer, cuda_of_variant, label, normalise_name, parse_l4t, variant_of_cuda
from ..model.devices import OtherGpu
from ..model.facts import COMPANIONS, Companion, Cuda, Dotted, Driver, Facts, Gpu, Host, Package, Torch
from .events import Log, last_failure
from .installs import TEMPORARY_FOLDER
from .loops import without_repeats
from .setting import described_python

MARKERS = ("PyTorch version", "Nvidia driver version", "Driver Version CUDA Version", "CUDA UMD Version")
_VERSION = r"(\d{1,4}(?:\.\d{1,4}){1,3})"
_BUILD = r"(\d{1,2}\.\d{1,2}\.\d{1,2}[\w.+]{0,40})"
_MODEL = r"(\w[\w ()/.+-]{1,60}?)"
# For text in lower case. Each starts with a literal, which is many times faster to search for than a choice.
_SYSTEMS = {
    "windows": (
        *(r"\nos ?: (?:microsoft )?windows", r"platform ?: win", r":/(?<=[^\w/][a-z]:/)[\w ]", r"/lib/site-packages"),
        *(r"winerror\b", r"win[_-]amd64", r"msc v\.\d"),
    ),
    "macos": (
        *(r"\nos ?: macos", r"platform ?: (?:macos|osx-)", r"/users/(?<![\w:/]/users/)\w", r"\.dylib\b"),
        *(r"/opt/homebrew/", r"macosx[_-]\d", r"macbook", r"-darwin\.so"),
    ),
    "linux": (
        *(r"platform ?: linux", r"/(?<![\w:/]/)(?:home|root|content)/\w", r"/dist-packages/", r"-linux-gnu"),
        *(r"\.so\.\d", r"linux[_-](?:x86_64|aarch64)"),
    ),
}
_WSL = (r"/usr/lib/wsl/", r"microsoft-standard", r"/mnt/[a-z]/users/")
_CONTAINER = (r"nvidia-container-cli", r"docker(?:file| run| compose|:)")
_JETSON = (r"-tegra\b", r"/tegra/", r"jet(?<!\wjet)(?:son|pack)\b", r"\(nvgpu\)", r"orin(?<!\worin)\b")
_GPUS = (
    rf"{_MODEL} with CUDA capability sm_(\d{{1,2}})(\d) is not",
    rf"Found GPU\d+ {_MODEL} which is of (?:cuda|compute) capability (?:\(CC\) )?(\d{{1,2}})\.(\d)",
    rf"Your {_MODEL} GPU has compute capability (\d{{1,2}})\.(\d)",
)
_GPU_LISTS = (
    rf"(?:^|configuration ?: )GPU (\d{{1,2}}) ?: {_MODEL}(?: \(UUID.*)?$",
    rf"^(\d{{1,2}}) {_MODEL} (?:On|Off|WDDM|TCC) ?\|",
    rf"\bCUDA:(\d{{1,2}}) \({_MODEL}, [\d.]+ ?Mi?B\)",
    rf"^Device: cuda:(\d{{1,2}}) {_MODEL} : ",
)


def described_machine(text: str) -> Facts:
    """Read the facts that a log states. The rest stay unknown."""
    text = without_repeats(text)
    flowing = text.replace("\n", " ")
    gpus, torch = tuple(_gpus(text, flowing)), _torch(text, flowing)
    listed = re.findall(rf"^\[pip3?\] ([\w.-]{{1,60}}) ?== ?({_VERSION[1:-1]}[\w.+]{{0,40}})$", text, re.MULTILINE)
    packages = {normalise_name(name): Package(version) for name, version in listed}
    companions: dict[str, Any] = {
        name: Companion(**_build(packages[name].version or "")) for name in COMPANIONS if name in packages
    }
    facts = Facts(
        host=_host(text),
        python=described_python(text),
        driver=_driver(text, flowing),
        gpus=gpus,
        other_gpus=tuple(_other_gpus(text)),
        torch=torch,
        packages=packages or None,
        unknown={} if gpus else {"gpus": "the log does not list them"},
        **companions,
    )
    return _with_working_cuda(facts, text)


def is_a_description(log: Log) -> bool:
    """Tell whether a log is a question about a machine: the output of collect_env, and no failure."""
    return "is cuda available" in log.whole.lower() and not last_failure(log)


def site_folder(text: str) -> str | None:
    """Find where the failing program got its packages."""
    folders = re.findall(r"(?im)(?:^|['\s(])((?:[A-Za-z]:)?/[^\s':]{1,300}?/(?:site|dist)-packages)/", text)
    return next((str(folder) for folder in reversed(folders) if not TEMPORARY_FOLDER.search(folder)), None)


def _with_working_cuda(facts: Facts, text: str) -> Facts:
    """Believe "Is CUDA available: True" over the driver's number, which a compatibility package leaves as it was."""
    cuda = facts.torch.cuda if facts.torch else None
    if cuda and _last(r"^Is CUDA available ?: (\w+)", text) == "True" and drivers.runs(facts, cuda) is False:
        return replace(facts, cuda=Cuda("ok", cuda))  # libcuda has at least that level
    return facts


def _host(text: str) -> Host:
    # The wheels that an installer refuses are of other machines.
    lines = (line.partition("only has wheels for")[0] for line in text.split("\n") if ".whl is not a" not in line)
    lower = "\n" + "\n".join(lines).lower()

    def shows(signs: tuple[str, ...]) -> bool:
        return any(re.search(sign, lower) for sign in signs)

    systems = [name for name, signs in _SYSTEMS.items() if shows(signs)]
    system = "linux" if shows(_WSL) else systems[0] if len(systems) == 1 else None
    before_arch = r"^OS ?: .{1,80}\(|^Architecture ?: |/|osx-|(?:linux|\d)[_-]"
    of_arch = "\n".join(line for line in lower.split("\n") if "64" in line and re.search("_64|arch64|arm64", line))
    arch = _last(rf"(?:{before_arch})(x86_64|aarch64|arm64)(?:\)|$|-linux-gnu|\.whl|')", of_arch)
    arch = "arm64" if re.search(r"\n(?:cpu ?: )?apple m\d", lower) else arch
    macos, l4t = _dotted(rf"^OS ?: macOS {_VERSION}", text), parse_l4t(text)
    return Host(
        os=system,
        macos=None if macos == "10.16" else macos,  # what later releases tell a Python that was built before them
        l4t=l4t,
        arch={"arm64": "aarch64"}.get(arch or "", arch) or ("x86_64" if system == "windows" else None),
        glibc=_dotted(rf"^Libc version ?: glibc-{_VERSION}", text),
        container=shows(_CONTAINER),
        wsl=shows(_WSL),
        jetson=bool(l4t) or shows(_JETSON),
    )


def _driver(text: str, flowing: str) -> Driver:
    version = _dotted(r"(?:driver|KMD) version ?: (\d{3}\.\d{1,3}(?:\.\d{1,3})?)", text)
    found = _last(r"too old \(found version (\d{4,5})\)", flowing)
    banner = rf"(?:Driver Version: [\d.]+ CUDA|CUDA UMD) Version ?: {_VERSION}"  # the second from driver 610 on
    level = _dotted(banner, text) or cuda_from_integer(int(found or 0))
    return Driver("ok" if version or level else None, version, level)


def _gpus(text: str, flowing: str) -> Iterator[Gpu]:
    stated = {
        re.sub(r"^.*?(?=NVIDIA|GeForce|Tesla|Quadro)", "", name, flags=re.IGNORECASE): Dotted(f"{major}.{minor}")
        for pattern in _GPUS
        for name, major, minor in re.findall(rf"\b{pattern}", _around(flowing, "capability"), re.IGNORECASE)
    }
    listed = {int(n): name for pattern in _GPU_LISTS for n, name in re.findall(pattern, text, re.MULTILINE)}
    listed = {n: name for n, name in listed.items() if capability_of(name) or name in stated}
    for index, name in sorted(listed.items()) or enumerate(stated):
        yield Gpu(index, name, capability=stated.get(name) or capability_of(name), visible=True)


def _other_gpus(text: str) -> Iterator[OtherGpu]:
    """Read the cards of other makers that a log names as its own. A list of a build's targets does not count."""
    named = _last(r"\b((?:AMD )?(?:Radeon (?:RX|PRO) [\w ]{3,16}?|Instinct MI\d+\w?))(?= ?[(:,]|$)", text)
    target = _last(
        r"(?:GPU arch ?: |AMD arch: |compiling for |Radeon[\w ]{0,30} \(|Instinct[\w ]{0,20} \()(gfx\w+)", text
    )
    if named or target:
        yield OtherGpu("rocm", name=named, target=target, visible=True)
    intel = _last(r"(Intel(?:\(R\))? Arc(?:\(TM\))? [AB]\d{3})", text)
    if intel:
        yield OtherGpu("xpu", name=intel, visible=True)


def _torch(text: str, flowing: str) -> Torch | None:
    version = _last(rf"^PyTorch version ?:? {_BUILD}", text) or _last(rf"Python-[\d.]+ torch-{_BUILD}", text)
    version = version or _last(
        rf"^\W{{0,3}}(?:py)?torch(?: version(?: \(GPU\?\))?|\.__version__)? ?[:=] {_BUILD}", text
    )
    supported = _last(r"PyTorch install supports CUDA capabilities((?: (?:sm|compute)_\d+[af]?){1,30})", flowing)
    if not version and not supported:
        return None
    build = _build(version or "unknown")
    cuda = _last(r"^CUDA used to build PyTorch ?: (None|\d{1,2}\.\d)", text)
    if cuda and cuda[0].isdigit():
        build.update(accelerator="cuda", cuda=Dotted(cuda), variant=variant_of_cuda(cuda))
    elif _last(r"^ROCM used to build PyTorch ?: (\d)", text):
        build.update(accelerator="rocm")
    elif cuda and not build["accelerator"] and not re.search(r"(?i)xpu|rocm|\.dev", version or ""):
        build.update(accelerator="cpu", variant="cpu")
    elif supported:
        build.update(accelerator="cuda")
    return Torch(**build, architectures=tuple(supported.lower().split()) if supported else None)


def _build(version: str) -> dict[str, Any]:
    variant = label(version)
    cuda = cuda_of_variant(variant)
    accelerator = "cuda" if cuda else next((kind for kind in ("cpu", "rocm", "xpu") if variant.startswith(kind)), None)
    return {"version": version, "accelerator": accelerator, "cuda": cuda, "variant": variant if accelerator else None}


def _around(text: str, word: str) -> str:
    """Cut out the surroundings of a word, since patterns that start with a name would be tried everywhere."""
    return "\n".join(text[max(0, hit.start() - 100) : hit.end() + 40] for hit in re.finditer(f"(?i){word}", text))


def _last(pattern: str, text: str) -> str | None:
    found: list[str] = re.findall(pattern, text, re.MULTILINE | re.IGNORECASE)
    return found[-1] if found else None


def _dotted(pattern: str, text: str) -> Dotted | None:
    found = _last(pattern, text)
    return Dotted(found) if found else None
