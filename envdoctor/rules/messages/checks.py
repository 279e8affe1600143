"""The checks that an entry of a rule's `logs` may name."""

from __future__ import annotations

from typing import Callable, NamedTuple

from . import (
    attributes,
    calls,
    conflicts,
    guests,
    inside,
    installs,
    locations,
    members,
    memory,
    models,
    modules,
    names,
    options,
    python,
    requirements,
    retries,
    signals,
    skipped_imports,
    system,
    versions,
    weights,
)
from .message import Message, Values


class MessageCheck(NamedTuple):
    function: Callable[[Message], Values]
    provides: tuple[str, ...] = ()
    outcomes: tuple[str, ...] = ()


MESSAGE_CHECKS = {
    "keys-differ-by-prefix": MessageCheck(weights.keys_differ_by_prefix, ("old_key", "new_key", "renaming")),
    "keys-are-bookkeeping": MessageCheck(weights.keys_are_bookkeeping, ("weights_key",)),
    "keys-are-batch-counters": MessageCheck(weights.keys_are_batch_counters),
    "attribute-came-later": MessageCheck(weights.attribute_came_later, ("layer", "attribute")),
    "memory-is-held-elsewhere": MessageCheck(memory.memory_is_held_elsewhere, ("others", "total")),
    "memory-is-fragmented": MessageCheck(memory.memory_is_fragmented, ("idle", "wanted")),
    "missing-name": MessageCheck(names.missing_name, names.VALUES, names.OUTCOMES),
    "namesake-in-traceback": MessageCheck(names.namesake_in_traceback, names.VALUES),
    "shadow-in-traceback": MessageCheck(locations.shadow_in_traceback, ("module", "file")),
    "refused-option": MessageCheck(options.refused_option, options.VALUES, options.OUTCOMES),
    "failure-in-guest-code": MessageCheck(guests.failure_in_guest_code, guests.VALUES, guests.OUTCOMES),
    "failure-in-libraries": MessageCheck(inside.failure_in_libraries, inside.VALUES, inside.OUTCOMES),
    "missing-module": MessageCheck(modules.missing_module, modules.VALUES, modules.OUTCOMES),
    "missing-metadata": MessageCheck(modules.missing_metadata, modules.VALUES, modules.OUTCOMES),
    "undefined-name": MessageCheck(modules.undefined_name, modules.VALUES, modules.OUTCOMES),
    "module-left-as-none": MessageCheck(modules.module_left_as_none, modules.VALUES, modules.OUTCOMES),
    "after-failed-import": MessageCheck(skipped_imports.after_failed_import, ("module",)),
    "missing-build-tool": MessageCheck(modules.missing_build_tool, ("distribution",)),
    "missing-attribute": MessageCheck(attributes.missing_attribute, members.VALUES, members.OUTCOMES),
    "missing-enum-member": MessageCheck(attributes.missing_enum_member, members.VALUES, members.OUTCOMES),
    "refused-keyword": MessageCheck(calls.refused_keyword, members.VALUES, members.OUTCOMES),
    "refused-positionals": MessageCheck(calls.refused_positionals, members.VALUES, members.OUTCOMES),
    "missing-argument": MessageCheck(calls.missing_argument, members.VALUES, members.OUTCOMES),
    "repeated-argument": MessageCheck(calls.repeated_argument, members.VALUES, members.OUTCOMES),
    "refused-types": MessageCheck(calls.refused_types, members.VALUES, members.OUTCOMES),
    "unpacked-result": MessageCheck(calls.unpacked_result, members.VALUES, members.OUTCOMES),
    "refused-syntax": MessageCheck(python.refused_syntax, python.VALUES, python.OUTCOMES),
    "newer-annotation": MessageCheck(python.newer_annotation, python.VALUES),
    "stated-requirement": MessageCheck(requirements.stated_requirement, requirements.VALUES, requirements.OUTCOMES),
    "no-release": MessageCheck(installs.no_release, installs.VALUES),
    "no-torch-release": MessageCheck(installs.no_torch_release, installs.VALUES),
    "needs-other-python": MessageCheck(installs.needs_other_python, installs.VALUES),
    "ignored-for-python": MessageCheck(installs.ignored_for_python, installs.VALUES),
    "unfit-wheel": MessageCheck(installs.unfit_wheel, installs.VALUES),
    "built-from-source": MessageCheck(installs.built_from_source, installs.VALUES, ("no-wheel", "other")),
    "namesake-being-built": MessageCheck(installs.namesake_being_built, installs.VALUES),
    "was-not-retried": MessageCheck(retries.was_not_retried),
    "conflict": MessageCheck(conflicts.conflict, conflicts.VALUES, conflicts.OUTCOMES),
    "conda-missing": MessageCheck(conflicts.conda_missing, conflicts.VALUES),
    "missing-program": MessageCheck(
        system.missing_program, ("program", "how", "distribution"), system.PROGRAM_OUTCOMES
    ),
    "ending-signal": MessageCheck(signals.ending_signal, (), signals.OUTCOMES),
    "crashed-in-library": MessageCheck(signals.crashed_in_library, ("provider", "place")),
    "crashed-in-binary": MessageCheck(signals.crashed_in_binary, ("provider",)),
    "no-other-failure": MessageCheck(signals.no_other_failure),
    "missing-header": MessageCheck(system.missing_header, ("change",)),
    "missing-library": MessageCheck(system.missing_library, ("how",)),
    "model-in-transformers": MessageCheck(models.model_in_transformers, models.VALUES),
    "class-in-library": MessageCheck(models.class_in_library, models.VALUES),
    "class-in-known-library": MessageCheck(models.class_in_known_library, models.VALUES),
    "module-in-library": MessageCheck(models.module_in_library, models.VALUES, ("absent", "other-release")),
    "extension-versions": MessageCheck(versions.extension_versions, ("built_for", "present", "fitting")),
    "companion-versions": MessageCheck(versions.companion_versions, ("torchvision", "torchaudio")),
    "wheel-of-cuda-library": MessageCheck(versions.wheel_of_cuda_library, ("wheel",)),
    "driver-for-cuda": MessageCheck(versions.driver_for_cuda, ("cuda", "driver")),
    "override-for-amd-gpu": MessageCheck(versions.override_for_amd_gpu, ("target", "override")),
    "toolkit-versions": MessageCheck(versions.toolkit_versions, ("toolkit", "cuda")),
}
