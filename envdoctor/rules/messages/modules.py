"""A module or a distribution that is not there at all."""

from __future__ import annotations

import difflib
import re

from ...compat import python_names
from ...compat.import_names import Provider, distribution_for, is_known_distribution
from ...compat.import_names import providers as known_modules
from ...compat.versions import normalise_name
from ...model.facts import TRIO
from . import guests, locations, names, providers, python
from .message import Message, Values

OUTCOMES = (*names.OUTCOMES, "known", "unknown", "own-module", "other-python", "renamed", "optional", "compiled")
VALUES = (*names.VALUES, "distribution", "companion", "importer", "special", "embedded", "part")
_BY_OPTION_M = re.compile(r"python[\d.]*(\.exe)?: No module")
_COMPILED = re.compile(r"_[a-z]\w+|\w+_(cuda|kernels?|ext|extensions?|C)(_\w+)?")
_WRITTEN_BY_A_BUILD = ("version", "_version")
_OFTEN_OPTIONAL = (
    "apex",
    "bitsandbytes",
    "causal_conv1d",
    "deepspeed",
    "tensorrt",
    "tinycudann",
    "triton",
    "wandb",
    "xformers",
)
_EMBEDDED = re.compile(r"python_embedd?ed/|-embed-(amd64|win32)")
_GUARDED = re.compile(r"(?i)warn|optional|falling back|fall back|without it|will not be|skipping|proceeding|caught")


def missing_module(message: Message) -> Values:
    module = message.name("module")
    if not re.fullmatch(r"[A-Za-z_]\w*(\.\w+)*", module) or _was_survived(message) or message.rest_of_line[:2] == ":/":
        return None
    if module.endswith(".__main__"):
        return None  # the package is there, and is not one that `python -m` can run
    known, is_quoted = distribution_for(module), "'" in message.text or bool(_BY_OPTION_M.search(message.around(40, 0)))
    if not known and (python_names.is_standard(module) or python.is_bound_to_a_system(module)):
        return python.missing_standard_module(message, module)
    if not is_quoted and python.is_python_2(message) and not _COMPILED.fullmatch(module):
        return {**message.caller_values, "outcome": "under-python-2", "module": module.partition(".")[0]}
    parent, _, name = module.rpartition(".")
    # Python 3 names the first part that it cannot find, so the parent is there.
    if parent and is_quoted and not (known and known.module.lower() == module.lower()):
        return _missing_part(message, parent, name)
    return absent(message, module, known)


def missing_metadata(message: Message) -> Values:
    """Explain a distribution that a program looks up by name."""
    name = message.name("name")
    known = distribution_for(name.replace("-", "_"))
    base = {**message.caller_values, "module": name}
    if is_known_distribution(name):
        return {**base, "outcome": "known", **_install_of(normalise_name(name), known)}
    if known and known.distribution:
        return {**base, "outcome": "renamed", "distribution": known.distribution}
    return {**base, "outcome": "unknown"}


def missing_build_tool(message: Message) -> Values:
    """Name what a build script imports without declaring it. torch and pkg_resources have rules of their own."""
    known = distribution_for(message.name("module"))
    is_ordinary = known and "." not in message.name("module") and known.module not in ("torch", "pkg_resources")
    return {"distribution": known.distribution} if known and known.distribution and is_ordinary else None


def undefined_name(message: Message) -> Values:
    """Explain a name that a library imports only if another package is installed."""
    name, caller = message.name("name"), message.calling_library
    if _is_a_librarys_extension(message, name):
        provider = providers.library_by_prefix(name) or ""
        return {**message.caller_values, "outcome": "compiled", "module": name, "provider": provider}
    if message.is_in_program and not name.startswith("flash_attn"):
        return python.missing_standard_name(message, "builtins", name)
    known = distribution_for(providers.ALIASES.get(name, name))
    known = known or next(filter(None, map(distribution_for, providers.starts_of(name))), None)
    public = [owner for owner in providers.libraries_exporting(name) if owner != caller] if caller and not known else []
    known = known or (distribution_for(public[0].replace("-", "_")) if len(public) == 1 else None)
    if not known or known.distribution == caller or not (message.caller or _is_often_optional(known)):
        return python.missing_standard_name(message, "builtins", name)
    return _optional(message, name, known)


def _is_a_librarys_extension(message: Message, name: str) -> bool:
    """Judge by the name. A paste that ends at an import has lost the library's own frames."""
    is_of_a_library = not message.is_in_program or bool(message.caller and " import " in message.caller.source)
    return is_of_a_library and bool(re.fullmatch(r"[a-z]{3,}\w*_((cuda|kernels)(_\w+)?|ext|backends)", name))


def module_left_as_none(message: Message) -> Values:
    """Explain a use of None on a line that calls a package, which a failed import has set to None."""
    source, name = message.caller.source if message.caller else "", message.values.get("name")
    words = re.findall(rf"(?<![\w.])(\w+)\.{re.escape(name)}\b" if name else r"(?<![\w.])(\w+)\(", source)
    of_a_kernel = next(filter(None, map(distribution_for, providers.starts_of(name or ""))), None)
    if of_a_kernel and name and re.search(r"_(fwd|bwd|fn|func|update)$", name):
        return _optional(message, name, of_a_kernel)
    for word in words:
        modules = (providers.ALIASES.get(word, word), *providers.starts_of(word))
        known = next(filter(None, map(distribution_for, modules)), None)
        # In a program, a variable may have any package's name.
        if known and (_is_often_optional(known) or (name and message.calling_library and "_" in word)):
            return _optional(message, word, known)
    return None


def _is_often_optional(known: Provider) -> bool:
    return known.compiles or known.module in _OFTEN_OPTIONAL


def _optional(message: Message, subject: str, known: Provider) -> Values:
    values = {**_install_of(known.distribution, known), "provider": known.distribution or known.module}
    return {**message.caller_values, "outcome": "optional", "subject": subject, "module": known.module, **values}


def absent(message: Message, module: str, known: Provider | None) -> Values:
    top = module.partition(".")[0]
    base = {**message.caller_values, "module": known.module if known and "." in known.module else top}
    base["part"] = "" if base["module"].lower() == module.lower() else module
    folders = (frame.path.lower().replace("-", "_") for frame in message.frames if frame.kind == "program")
    if any(f"/{top.lower()}/" in path for path in folders):
        base["importer"] = top
    host = known.part_of if known else guests.host_of(message, module)
    base["embedded"] = "._pth" if _EMBEDDED.search(message.log.whole) else ""
    if host and base["place"] == "main.py" and message.is_in_program:
        return {**base, "outcome": "unknown"}  # the host itself does not find its own modules
    if host:
        return {**base, "outcome": "host-program", "host": host, "subject": module}
    if known:
        outcome = "other-python" if message.installed.has(module) else "known"
        return {**base, "outcome": outcome, **_install_of(known.distribution, known)}
    if message.installed.has(module):
        return {**base, "outcome": "other-python"}
    is_the_projects_name = any(top.lower() in frame.path.lower().replace("-", "_") for frame in message.frames)
    return {**base, **_of_an_unknown_module(top, message.is_in_program and not is_the_projects_name)}


def _of_an_unknown_module(top: str, may_be_a_typo: bool) -> dict[str, str]:
    near = difflib.get_close_matches(top.lower(), known_modules(), 1, 0.88) if may_be_a_typo else []
    similar = [name for name in near if abs(len(name) - len(top)) <= 1 and name[0] == top[0].lower()]
    if similar and not re.search(r"\d", top):
        return {"outcome": "typo", "subject": top, "similar": known_modules()[similar[0]].module}
    if locations.OWN_NAMES.fullmatch(top):
        return {"outcome": "own-module"}
    if _COMPILED.fullmatch(top) and not top.endswith("_paths"):
        return {"outcome": "compiled", "provider": providers.library_by_prefix(top) or ""}
    return {"outcome": "unknown"}


def _missing_part(message: Message, parent: str, name: str) -> Values:
    top, known = parent.partition(".")[0], distribution_for(parent)
    base = {**message.caller_values, "module": top, "subject": f"{parent}.{name}"}
    host = guests.host_of(message, f"{parent}.{name}")
    if host:
        return {**base, "outcome": "host-program", "host": host}
    if any(frame.kind == "plugin" and frame.owner == top for frame in message.frames):
        return None  # a plug-in's own part
    if "is not a package" in message.rest_of_line and known and known.has_namesake:
        return {**base, **names.namesake_values(known)}
    if "is not a package" in message.rest_of_line and not parent.startswith("torch."):
        return {**base, "outcome": "hidden-folder"}
    return _part_of_a_package(message, parent, name, base)


def _part_of_a_package(message: Message, parent: str, name: str, base: dict[str, str]) -> Values:
    top, known = base["module"], distribution_for(parent)
    values = names.judge(message, parent, name, is_import=True)
    outcome = values["outcome"] if values else None
    is_unbuilt = name in _WRITTEN_BY_A_BUILD or locations.is_in_its_own_clone(message, top)
    if outcome in (None, "no-bound", "never-there") and known and is_unbuilt and not message.calling_library:
        return {**base, "outcome": "not-built"}
    is_a_folders_name = outcome == "never-there" and top in locations.LIBRARIES_NAMED_LIKE_FOLDERS
    if (is_a_folders_name or not (values or known)) and not message.calling_library:
        return {**base, "outcome": "hidden-folder"}
    return values


def _install_of(distribution: str | None, known: Provider | None) -> dict[str, str]:
    """Give the name to install, unless a plain install of it would compile or would replace torch."""
    is_plain = distribution not in TRIO and not (known and known.compiles)
    advice = known.advice if known else ""
    return {
        "provider": distribution or "",
        "distribution": distribution if distribution and is_plain else "",
        "companion": distribution if distribution and distribution in TRIO else "",
        "advice": advice,
        "special": (distribution or known.module) if known and advice else "",
    }


def _was_survived(message: Message) -> bool:
    """Tell whether the line is a library's remark that it goes on without the module."""
    line = message.line(200)
    return message.event.kind == "warning" or bool(_GUARDED.search(line.replace(message.text, "")))
