# Sound checkpoints that torch.load cannot, or should not, load here.
# A rule's own texts must read well with no file at hand, as for a log; what depends on the file goes under `cases`.
format: 1
shared:
  - &file {fact: checkpoint, present: true}
  - &sound [{fact: checkpoint.kind, present: true}, {fact: checkpoint.damage, present: false}]
  - &load {step: "This line loads it here.", code: "{loading_line}", when: {check: checkpoint-loads-with}}
  - &portable
    step: Or write a copy that loads on any machine.
    run: [[envdoctor, checkpoint, "{checkpoint.path}", --repair, "{portable_name}"]]
    when: {check: checkpoint-can-be-repaired}
  - &weights
    step: To get its weights alone, without running anything in it, write them as a state dict, for your model's load_state_dict.
    run: [[envdoctor, checkpoint, "{checkpoint.path}", --weights, "{weights_name}"]]
    when: {check: checkpoint-gives-weights}
  - &any-weights
    step: "`envdoctor checkpoint FILE --weights OUT.pt` writes its weights alone as a state dict, without running anything in it."
  - &not-weights-only "weights_only=False, which torch's message may suggest. It cannot help, and it lets the next file run code."
  - &unpickling [unpickler.load, find_class, torch/serialization.py, pickle.load, joblib/numpy_pickle.py, pickle.py]
  - &loading_words [torch.load, pickle.load, unpickler.load, joblib.load, attempt_load]
  - &other_process [multiprocessing/, torch/utils/data/]

rules:
  - id: checkpoint-runs-code
    title: Loading the checkpoint can run code of its author's choosing
    severity: error
    cause: >-
      A pickle is a program: it names functions, and loading calls them. Weights need none that start
      processes, evaluate code, or reach files or the network.
    impact: Without weights_only=True, which is the default only from torch 2.6, it runs with all your rights.
    evidence: ["It names {hazards}"]
    cases:
      - when: {check: checkpoint-runs-code}
      - when: {check: checkpoint-carries-source}
        severity: warning
        title: The checkpoint carries Python source, which loading can execute
        evidence: ["It hands that source to {hazards}"]
        impact: >-
          StyleGAN and its relatives store their networks in this way. Whatever the source does, it does with all your
          rights, so load the file only if you trust its author.
        remedies: [*weights, &ask {step: "Ask its author for a safetensors file or a plain state dict, which name no code."}]
      - when: {check: checkpoint-reaches-code}
        severity: warning
        title: The checkpoint names functions through which it could run any code
        impact: Honest files use them too, and reading cannot tell the two apart. Load it only if you trust its source.
        remedies: [*weights, *ask]
      - when: {check: checkpoint-names-unfamiliar-code}
        severity: note
        title: Loading the checkpoint runs code from other packages
        impact: Nothing is known about that code here. Load the file only if you trust its source.
        remedies: [*ask]
        avoid: []
    logs: [Trying to load unsupported GLOBAL ... whose module ... is blocked]
    remedies:
      - step: Do not load it. If it has been loaded without that restriction, treat the machine and its credentials as exposed.
      - *ask
    avoid: ["weights_only=False, or adding these names to the safe globals. Either lets the code run."]
    sources: [docs.python.org/3/library/pickle.html, github.com/pytorch/pytorch/blob/main/SECURITY.md]
    examples:
      - {expect: error, facts: {checkpoint: {globals: [{module: posix, name: system}]}}}
      - {expect: error, facts: {checkpoint: {globals: [{module: torch.serialization, name: os.getcwd}]}}}
      - {expect: warning, facts: {checkpoint: {globals: [{module: builtins, name: getattr}]}}}
      - {expect: warning, facts: {checkpoint: {source_receivers: [torch_utils.persistence._reconstruct_persistent_obj]}}}
      - {expect: note, facts: {checkpoint: {globals: [{module: models.yolo, name: Model}]}}}
      - {expect: nothing, facts: {checkpoint: {globals: [{module: argparse, name: Namespace}]}}}

  - id: checkpoint-from-newer-torch
    title: The checkpoint was written by a newer torch than the one that reads it
    severity: error
    cause: >-
      torch reads the files of earlier releases, but not always those of later ones. The zip format came with
      1.6, and new kinds of tensor and layer come with new functions to rebuild them.
    impact: Loading fails.
    cases:
      - when: [*sound, {fact: checkpoint.format, is: zip}, {fact: torch.version, version: "<1.4"}]
        evidence: ["It is in the zip format, which torch {torch.version} predates"]
      - when: [*sound, {check: checkpoint-archive-too-new}]
        evidence: ["Its archive has version {checkpoint.archive_version}, and torch {torch.version} is too old for that"]
      - when: [*sound, {check: checkpoint-needs-newer-torch}]
        evidence: ["torch {torch.version} lacks {newer_torch_names}"]
    logs:
      - maximum supported version for reading
      - text: Unexpected key(s) in state_dict
        check: keys-are-batch-counters
        title: The weights count their batches, which torch does only from 0.4.1 on
        remedies:
          - step: Drop those keys, which inference does not use, or upgrade torch.
            code: 'state = {k: v for k, v in state.items() if not k.endswith("num_batches_tracked")}'
      - version_ <= kMaxSupportedFileFormatVersion
      - text: ["Unknown type name '{__torch__.torch.nn*|NoneType}"]
        near: ["code/__torch__"]
        weight: likely
        decide: Whether the torch that exported it is newer than the torch or libtorch that loads it.
        remedies: [{step: "Export the TorchScript model again with the reader's version of torch, or upgrade the reader."}]
      - is a zip archive (did you mean to use torch.jit.load
      - "Can't get attribute '_rebuild_*' on <module 'torch*"
      - "module 'torch._utils' has no attribute '_rebuild_*'"
      - "Can't get attribute '{NonDynamicallyQuantizableLinear|SiLU|Hardswish|Hardsigmoid|Mish|GELU|Identity|Flatten|RMSNorm}' on <module 'torch.nn*"
      - "'module' object has no attribute '_rebuild_*'"
    remedies:
      - step: Upgrade torch. This names the newest build that fits the machine.
        run: [[envdoctor, recommend]]
      - step: Or load it under a newer torch, and save its weights in the old format, as types that the old torch has.
        code: torch.save(state_dict, "old.pt", _use_new_zipfile_serialization=False)
    avoid: ["torch.jit.load, which old releases suggest for any zip file.", Unzipping the file.]
    sources: [caffe2/serialize/versions.h, github.com/pytorch/pytorch/issues/47243]
    examples:
      - {expect: error, facts: {torch: {version: 1.0.0}, checkpoint: {format: zip, kind: weights}}}
      - {expect: error, facts: {torch: {version: 1.5.1}, checkpoint: {kind: weights, archive_version: 3}}}
      - {expect: nothing, facts: {torch: {version: 1.6.0}, checkpoint: {kind: weights, archive_version: 3}}}
      - expect: error
        facts: {torch: {version: 1.11.0}, checkpoint: {kind: weights, globals: [{module: torch._utils, name: _rebuild_tensor_v3}]}}
      - {expect: error, log: "RuntimeError: model.pt is a zip archive (did you mean to use torch.jit.load()?)"}
      - {expect: error, log: "AttributeError: Can't get attribute '_rebuild_parameter_v2' on <module 'torch._utils'>"}
      - {expect: error, log: 'Unexpected key(s) in state_dict: "module.bn1.num_batches_tracked", "module.bn2.num_batches_tracked".'}

  - id: checkpoint-device-missing
    title: The checkpoint was saved on a device that this machine lacks
    severity: error
    cause: >-
      A checkpoint records the device of every tensor, and torch.load puts each one back there. Weights that were
      saved on cuda:4 therefore need five GPUs to load.
    impact: torch.load fails.
    cases:
      - when: [*sound, {check: checkpoint-lacks-device}, {check: checkpoint-stored-elsewhere}]
        impact: Loading fails without map_location.
        evidence:
          - "Its tensors are stored for {absent_devices}, and {devices_here}"
          - &fixed "Its traced code names {fixed_devices}, which map_location does not change"
        remedies:
          - *load
          - patch: checkpoint-device-missing
          - *portable
          - step: This machine has a GPU that torch cannot use, and mapping to the CPU only hides that. A scan names the cause.
            run: [[envdoctor]]
            when: {check: checkpoint-gpu-unused}
      - when: [*sound, {check: checkpoint-lacks-device}]
        severity: warning
        title: The TorchScript code names a device that this machine lacks
        impact: It loads, but fails when that part of the code runs.
        evidence: [*fixed]
        remedies: [{step: "Trace the model again on the device that it will run on, or take devices from its inputs and script it."}]
    logs:
      - text: deserialize {an|the|} object on {a|} {CUDA|MPS|XPU|HPU} device
      - text: "don't know how to restore data location of"
      - text: [invalid device ordinal, Invalid device id, No CUDA GPUs are available]
        under: [_cuda_deserialize, restore_location, default_restore_location, torch/serialization.py, torch/jit/_serialization.py]
        instead_of: [cuda-visible-devices-wrong, device-ordinal-invalid]
      - text: [Found no NVIDIA driver, "with arguments from the 'CUDA' backend", PyTorch is not linked with support for cuda devices]
        raised_in: [torch/jit/_serialization.py]
        instead_of: [driver-missing, container-no-gpu-access, cpu-only-build]
        remedies:
          - {step: "Load it onto the CPU.", code: 'torch.jit.load(path, map_location="cpu")'}
          - patch: checkpoint-device-missing
          - step: If this machine has a GPU that torch does not see, mend that first. `envdoctor` names the cause.
      - text: invalid device ordinal
        near: [torch.load]
        not_under: [set_device, ".cuda(", ".to("]
        unless: [map_location, set_device, local_rank]
        weight: likely
        instead_of: [device-ordinal-invalid]
        decide: Whether torch.load is the line that fails. If it is not, the program itself names the missing GPU.
    follows: [cpu-only-build, driver-missing, driver-too-old, driver-library-mismatch, driver-bad-state, cuda-visible-devices-wrong, container-no-gpu-access]
    remedies:
      - step: Load onto the CPU, and move the model afterwards.
        code: torch.load(path, map_location="cpu")
      - patch: checkpoint-device-missing
      - step: If this machine has a GPU that torch does not see, mend that first. `envdoctor` names the cause.
    avoid:
      - Editing torch/serialization.py.
      - Mapping everything to cuda:0, which moves saved RNG state there too and piles every rank on one card.
    sources: [torch/serialization.py]
    examples:
      - {expect: error, facts: {driver: {state: ok}, gpus: [{visible: true}], checkpoint: {kind: weights, devices: {"cuda:4": 8}}}}
      - {expect: nothing, facts: {driver: {state: ok}, gpus: [{visible: true}], checkpoint: {kind: weights, devices: {"cuda:0": 8}}}}
      - {expect: nothing, facts: {checkpoint: {kind: weights, devices: {"cuda:0": 8}}}}
      - {expect: warning, facts: {driver: {state: absent}, checkpoint: {kind: model, code_devices: ["cuda:0"]}}}
      - {expect: error, log: "RuntimeError: Attempting to deserialize object on CUDA device 4 but torch.cuda.device_count() is 1"}
      - expect: error
        log: |
          File "torch/serialization.py", line 70, in _cuda_deserialize
          RuntimeError: cuda runtime error (10) : invalid device ordinal
      - {expect: nothing, log: "torch.cuda.set_device(3)\nRuntimeError: CUDA error: invalid device ordinal"}

  - id: weights-only-default
    title: torch.load refuses a checkpoint that holds more than tensors
    severity: error
    cause: >-
      From 2.6 on, torch.load takes only tensors and simple containers unless it is told otherwise, since
      unpickling anything else can run code. From 2.16 on, it also refuses every file in the format from before 1.6.
    impact: Plain torch.load fails, since its default became weights_only=True in torch 2.6.
    evidence:
      - "By default, torch {torch.version} does not allow {refused_globals}"
      - "No list of allowed classes gets past {refused_features}"
    when: [*sound, {check: checkpoint-refused-by-default}]
    cases:
      - when: {fact: env.TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD, in: ["1", "y", "yes", "true", "True", "TRUE"]}
        severity: note
        title: The checkpoint loads only because TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD is set
        impact: That variable lets every file run code, and elsewhere plain torch.load refuses this one.
        remedies: [*load]
      - when: {check: checkpoint-runs-code}
        remedies: [{step: "Leave the refusal in place: it is what keeps this file's code from running."}]
      - when: {check: checkpoint-is-plain-data}
        remedies:
          - *load
          - patch: weights-only-default
      - when: *file
        remedies:
          - *weights
          - {step: "If you trust the file's source, this line loads it here.", code: "{loading_line}", when: {check: checkpoint-loads-with}}
          - {patch: weights-only-modules, when: {check: checkpoint-is-torch-layers}}
          - patch: weights-only-trust
            code: "import envdoctor; envdoctor.patch_all(trust={file_list})"
            when: {check: checkpoint-loads-with}
    logs:
      - text: Unsupported operand 149
        title: weights_only cannot read the pickle protocol that the file was saved with
        remedies:
          - step: No list of allowed classes helps. If you trust its source, load it without the restriction, and save it again.
            code: torch.load(path, weights_only=False)
          - step: If pickle.dump wrote it, and not torch.save, it needs pickle.load. `envdoctor checkpoint FILE` tells which.
          - &by_trust {patch: weights-only-trust, code: "import envdoctor; envdoctor.patch_all(trust=[path])"}
      - text: "Cannot use ``weights_only=True`` with {files saved in the legacy|a checkpoint that is not in the zipfile format}"
        title: weights_only does not read the file's format
        remedies:
          - step: "`envdoctor checkpoint FILE` tells whether it is an old checkpoint at all, or a download that went wrong."
          - step: If it is one and you trust its source, load it without the restriction, and save it again.
            code: torch.load(path, weights_only=False)
          - *by_trust
      - text:
          - was not an allowed global by default
          - "WeightsUnpickler error: Unsupported {global|class}"
          - "WeightsUnpickler error: Can only {build|append|SETITEM*}"
          - Unsupported operand 71
      - text: [Weights only load failed, "we changed the default value of the `weights_only` argument"]
        unless: ["Unsupported operand {0|10|13|31|60|118|239}", whose module ... is blocked, with TorchScript archives, Invalid magic number, file in archive is not in a subdirectory]
    remedies:
      - step: If the message names harmless data, allow just that before loading.
        code: torch.serialization.add_safe_globals([argparse.Namespace])
      - patch: weights-only-default
      - step: For a whole model, and only if you trust its source, lift the restriction in that one call. Then save its state dict.
        code: torch.load(path, weights_only=False)
      - *by_trust
      - *any-weights
    avoid:
      - Lifting the restriction for the whole process, or downgrading torch. Any downloaded file can then run code.
      - Allowing getattr, eval or the like, which comes to the same.
    sources: [torch/_weights_only_unpickler.py, torch/serialization.py]
    examples:
      - {expect: error, facts: {torch: {version: 2.6.0}, checkpoint: &namespace {kind: training, globals: [{module: argparse, name: Namespace}]}}}
      - {expect: nothing, facts: {torch: {version: 2.5.1}, checkpoint: *namespace}}
      - {expect: note, facts: {torch: {version: 2.6.0}, env: {TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD: "1"}, checkpoint: *namespace}}
      - {expect: error, facts: {torch: {version: 2.16.0}, checkpoint: {format: legacy, kind: weights}}}
      - {expect: nothing, facts: {torch: {version: 2.15.0}, checkpoint: {format: legacy, kind: weights}}}
      - {expect: error, log: "WeightsUnpickler error: Unsupported global: GLOBAL argparse.Namespace was not an allowed global by default."}
      - {expect: nothing, log: "Weights only load failed. WeightsUnpickler error: Unsupported operand 118"}
      - {expect: error, log: "_pickle.UnpicklingError: Weights only load failed. This file can still be loaded, to do so you have two options"}
      - {expect: error, log: "Cannot use ``weights_only=True`` with a checkpoint that is not in the zipfile format"}

  - id: torchscript-given-to-torch-load
    title: A TorchScript archive was given to torch.load
    severity: error
    cause: >-
      torch.load used to hand such archives on to torch.jit.load. From 2.6 on it refuses them by default, and
      from 2.16 on always.
    impact: torch.load fails.
    cases:
      - when: [*sound, {fact: checkpoint.format, is: torchscript}]
        severity: note
        title: This is a TorchScript archive, for torch.jit.load
        impact: From torch 2.6 on, plain torch.load refuses it. It holds a program, so load it only if you trust its source.
        remedies: [*load]
        avoid: []
    logs:
      - with TorchScript archives passed to
      - TorchScript archives are no longer supported by torch.load
      - {text: "No module named '__torch__'", instead_of: [pickle-missing-class]}
    remedies: [{step: "Use its own loader, if you trust its source.", code: 'torch.jit.load(path, map_location="cpu")'}]
    avoid: ["weights_only=False, which only forwards the call, and no longer does from 2.16 on."]
    sources: [torch/serialization.py]
    examples:
      - {expect: note, facts: {checkpoint: {format: torchscript, kind: model}}}
      - {expect: nothing, facts: {checkpoint: {format: zip, kind: model}}}
      - {expect: error, log: "RuntimeError: Cannot use ``weights_only=True`` with TorchScript archives passed to ``torch.load``."}

  - id: checkpoint-distributed
    title: This is a distributed checkpoint, which torch.load does not read
    severity: note
    cause: >-
      torch.distributed.checkpoint saves a folder: a .metadata file, and .distcp files with pieces of the tensors.
      Any number of ranks can load it, one included.
    impact: Loading it unpickles its .metadata with no restriction, so load it only if you trust its source.
    when: [*sound, {check: checkpoint-is-distributed}, {not: {check: checkpoint-lacks-shards}}, {not: {check: checkpoint-runs-code}}]
    remedies:
      - step: Load it into a state dict that has the keys and the nesting of the one that was saved.
        code: "import torch.distributed.checkpoint as dcp; dcp.load(state, checkpoint_id={folder_literal})"
        when: &reads_folders {not: {fact: torch.version, version: "<2.3"}}
      - step: Or turn it into one file for torch.load. That overwrites any converted.pt, and holds all of it in memory.
        code: "from torch.distributed.checkpoint.format_utils import dcp_to_torch_save; dcp_to_torch_save({folder_literal}, 'converted.pt')"
        when: [*reads_folders, {not: {fact: checkpoint.writer, present: true}}]
      - step: Load it into a state dict that has the keys and the nesting of the one that was saved. With several ranks, drop no_dist.
        code: "import torch.distributed.checkpoint as dcp; dcp.load_state_dict(state, dcp.FileSystemReader({folder_literal}), no_dist=True)"
        when: {fact: torch.version, version: ">=2.0,<2.3"}
      - {step: "Load it under a torch of 2.0 or later.", when: {fact: torch.version, version: "<2.0"}}
    sources: [torch/distributed/checkpoint/state_dict_loader.py, torch/distributed/checkpoint/format_utils.py]
    examples:
      - {expect: note, facts: {checkpoint: {format: distributed, kind: weights}}}
      - {expect: nothing, facts: {checkpoint: {format: zip, kind: weights}}}

  - id: safetensors-given-to-torch-load
    title: A safetensors file and a torch file were taken for each other
    severity: error
    cause: >-
      safetensors is a format of its own, with its own loader. Most releases of torch.load cannot read it, and
      the recent ones that can go by the name's ending.
    impact: Loading fails on the first bytes.
    cases:
      - when: [*sound, {fact: checkpoint.format, is: safetensors}, {not: {check: checkpoint-named-safetensors}}]
        severity: warning
        title: This is a safetensors file under another name
        impact: torch.load fails on it, as does a library that chooses its loader by the name.
        remedies: [*load, {step: "Or rename it to end in .safetensors."}]
      - when: [*sound, {fact: checkpoint.format, in: [zip, legacy, tar, pickle]}, {check: checkpoint-named-safetensors}]
        title: This is a pickle under a safetensors name
        impact: The safetensors loader fails on it. Unlike what its name promises, it can hold code.
        remedies: [*load, {step: "Or rename it to end in .pt."}]
      - when: [*sound, {fact: checkpoint.format, is: safetensors}, {package: torch}, {not: {package: safetensors}}]
        severity: note
        title: Loading this file takes the safetensors package, which is not installed
        impact: torch cannot read it alone.
        remedies: [{step: Install it., run: [["{pip_install}", safetensors]]}, *load]
    remedies:
      - step: Use the loader of the format that the file really has. `envdoctor checkpoint FILE` tells which.
        code: import safetensors.torch; state = safetensors.torch.load_file(path)
    avoid: [*not-weights-only]
    sources: [torch/serialization.py, github.com/huggingface/safetensors]
    examples:
      - {expect: warning, facts: {checkpoint: {path: model.pt, format: safetensors, kind: weights}}}
      - {expect: error, facts: {checkpoint: {path: model.safetensors, format: zip, kind: weights}}}
      - {expect: nothing, facts: {checkpoint: {path: model.safetensors, format: safetensors, kind: weights}}}

  - id: pickle-numpy-core
    title: The file was pickled under NumPy 2, and NumPy 1 is reading it
    severity: error
    cause: NumPy 2 moved its internals from numpy.core to numpy._core, and a pickle names them by that path.
    impact: Loading fails with "No module named 'numpy._core'".
    cases:
      - when: [*sound, {check: checkpoint-needs-numpy-two}]
        evidence: ["It names {numpy_two_names}, which NumPy {packages.numpy.version} lacks"]
        remedies:
          - *load
          - patch: pickle-numpy-core
    logs:
      - {text: &no_core "No module named 'numpy._core*'", under: *unpickling, not_under: [importlib._bootstrap], instead_of: [pickle-missing-class]}
      - {text: *no_core, under: [find_class], instead_of: [pickle-missing-class]}
      - text: *no_core
        weight: likely
        unless: [_multiarray_umath]
        instead_of: [pickle-missing-class]
        decide: Whether the failing line loads a file. If it is an import, that package was built for NumPy 2.
    remedies:
      - patch: pickle-numpy-core
      - step: Or move to NumPy 1.26.4, which reads most such files. If the file is only a cache, delete it.
    avoid: ["Upgrading to NumPy 2 under a torch, or another extension, that was built for NumPy 1."]
    sources: [numpy/_core/__init__.py, github.com/MIC-DKFZ/nnUNet/issues/2299]
    examples:
      - expect: error
        facts: {packages: {numpy: {version: 1.24.4}}, checkpoint: &numpy2 {kind: training, globals: [{module: numpy._core.multiarray, name: scalar}]}}
      - {expect: nothing, facts: {packages: {numpy: {version: 1.26.4}}, checkpoint: *numpy2}}
      - {expect: error, log: "data = pickle.load(file)\nModuleNotFoundError: No module named 'numpy._core'"}

  - id: pickle-missing-class
    title: The checkpoint needs a class that cannot be imported here
    severity: error
    cause: >-
      A pickle holds the import path of each class, and not its code. The project that saved it is not on
      sys.path or is at another revision, the class was defined in the training script itself, or a library has
      since moved it.
    impact: Loading fails with "No module named" or "Can't get attribute".
    when: *sound
    cases:
      - when: {check: checkpoint-needs-project}
        evidence:
          - "Not in this environment, nor under the current folder: {project_names}"
          - "There is no module {absent_modules}"
        remedies:
          - step: >-
              Install the package that it was saved with, or run from that project's folder (or put it on
              PYTHONPATH), at the revision that wrote the file.
          - &then {step: "Then this line loads it.", code: "{loading_line}", when: {check: checkpoint-loads-with}}
          - *weights
      - when: {check: checkpoint-needs-script}
        title: The checkpoint needs a class from the script that saved it
        impact: Loading fails with "Can't get attribute", unless the script that you run has that name too.
        evidence: ["It names {script_names}"]
        remedies: [{step: "Define or import the class, under the same name, at the top level of the script that you run."}, *then, *weights]
      - when: {check: checkpoint-needs-moved}
        title: The checkpoint needs a class that has since been moved or renamed
        evidence: ["The installed release no longer has {moved_names}"]
        remedies:
          - *load
          - patch: pickle-missing-class
        avoid: []
      - when: {check: checkpoint-needs-unchecked}
        severity: warning
        title: The checkpoint needs classes from no package that the saved report lists
        evidence: ["It names {unchecked_names}"]
    logs:
      - &of_a_library
        text: "No module named '<module>'"
        raised_in: &finding_a_class [find_class, unpickler.load, pickle.load, torch/serialization.py ... _load]
        not_under: *other_process
        check: module-in-library
        outcome: other-release
        packages: ["{log.provider}"]
        title: The file was saved by another release of {log.provider}, which has {log.module}
        remedies:
          - {install: "Install {log.releases}.", require: ["{log.requirement}"]}
          - step: Upgrade {log.outdated} if the file is the newer of the two. Otherwise install the release, or the fork, that saved it.
          - step: If the file is only a cache of processed data, delete it, so that it is made again.
          - *any-weights
      - <<: *of_a_library
        outcome: absent
        title: The checkpoint holds classes of {log.provider}, which is not installed
        remedies:
          - {step: "Install {log.outdated}, at the release that saved it if you know that.", run: [["{pip_install}", "{log.outdated}"]]}
          - *any-weights
      - text: "No module named '<name>'"
        raised_in: *finding_a_class
        not_under: *other_process
        title: The checkpoint needs the module {log.name}, which cannot be imported here
      - &class_of_a_library
        text: "Can't get attribute '<name>' on <module '<module>' from ... -packages/"
        unless: ["on <module '{torch|torch.*|__main__}'"]
        check: class-in-library
        not_under: *other_process
        packages: ["{log.provider}"]
        title: The checkpoint was saved by another release of {log.provider}, which has {log.name}
        remedies:
          - {install: "Install {log.releases}.", require: ["{log.requirement}"]}
          - step: If the project has a file of its own with that module's name, the installed {log.outdated} shadows it. Put the project's folder first on PYTHONPATH.
          - step: Upgrade {log.outdated} if the checkpoint is the newer of the two. Otherwise install the release, or the fork, that saved it.
      - {<<: *class_of_a_library, text: "Can't get attribute '<name>' on <module '<module>'", check: class-in-known-library}
      - text: "Can't get attribute '<name>' on <module"
        not_under: *other_process
        unless: ["Can't get attribute '_rebuild_*' on", "' on <module 'torch.nn.modules.activation*", "NonDynamicallyQuantizableLinear' on", SpawnPoolWorker, SpawnProcess, ForkPoolWorker]
        title: The checkpoint needs {log.name}, which is not where it was when the file was saved
      - text: "No module named '{name=models|model|utils|network|networks|net|nets|src|lib|modules|yolov5|torch_utils}*'"
        near: *loading_words
        not_under: [".py"]
        weight: likely
        decide: Whether the failing line loads a file, and is not an import.
    remedies:
      - step: >-
          Make the code that saved it importable under the same names, at the revision that wrote the file: run from
          that project's folder, or put it on PYTHONPATH.
          `envdoctor checkpoint FILE` lists the classes.
      - step: If that code is an installed package, install the release that wrote the file. For a new file, that means an upgrade.
      - *any-weights
    avoid:
      - Installing an unrelated package that happens to be called models or utils.
      - Pasting in a class of the same name from another version, which can load and compute something else.
    sources: [docs.python.org/3/library/pickle.html, github.com/pytorch/pytorch/issues/18325]
    examples:
      - {expect: error, facts: {checkpoint: {kind: model, globals: [{module: models.yolo, name: Model, found: false}]}}}
      - {expect: nothing, facts: {checkpoint: {kind: model, globals: [{module: models.yolo, name: Model, found: true, module_found: true}]}}}
      - {expect: warning, facts: {checkpoint: {kind: model, globals: [{module: models.yolo, name: Model}]}}}
      - expect: error
        facts: {torch: {version: 1.9.0}, checkpoint: {kind: model, globals: [{module: torch.nn.modules.linear, name: _LinearWithBias}]}}
      - {expect: error, log: "AttributeError: Can't get attribute 'Net' on <module '__main__'>"}
      - {expect: nothing, log: "import models\nModuleNotFoundError: No module named 'models'"}
      - {expect: error, log: "File \"torch/serialization.py\", line 542, in _load\n  result = unpickler.load()\nModuleNotFoundError: No module named 'models'"}
      - {expect: nothing, log: "File \"multiprocessing/spawn.py\", line 126, in _main\nAttributeError: Can't get attribute 'Data' on <module '__main__'>"}

  - id: pickle-path-wrong-os
    title: The checkpoint holds a path object of another operating system
    severity: error
    cause: pathlib's PosixPath cannot be made on Windows, nor its WindowsPath anywhere else.
    impact: Loading fails with "cannot instantiate".
    cases:
      - when: [*sound, {check: checkpoint-has-foreign-paths}]
        evidence: ["It names {foreign_paths}, and this is {host.os}"]
        remedies:
          - *load
          - patch: pickle-path-wrong-os
          - *portable
    logs: ["cannot instantiate '{PosixPath|WindowsPath|pathlib._local.PosixPath|pathlib._local.WindowsPath}' on your system"]
    remedies:
      - patch: pickle-path-wrong-os
      - step: "`envdoctor checkpoint FILE --repair OUT` writes a copy with pure paths, which every system can load."
    avoid: ["Leaving pathlib.PosixPath = pathlib.WindowsPath in the code, which breaks every path on the other system."]
    sources: [docs.python.org/3/library/pathlib.html, github.com/KevinLTT/video2bvh/issues/41]
    examples:
      - {expect: error, facts: {host: {os: windows}, checkpoint: &posix {kind: training, globals: [{module: pathlib, name: PosixPath}]}}}
      - {expect: nothing, facts: {host: {os: macos}, checkpoint: *posix}}
      - {expect: error, log: "NotImplementedError: cannot instantiate 'PosixPath' on your system"}

  - id: pickle-python2-encoding
    title: The checkpoint holds Python 2 strings that cannot be decoded
    severity: error
    cause: Python 2 pickled text and raw bytes alike, NumPy's data included, and Python 3 tries to decode them all as text.
    impact: Loading fails with a UnicodeDecodeError.
    cases:
      - when: [*sound, {check: checkpoint-undecodable}]
        evidence: ["Its strings decode as {checkpoint.text_encoding}"]
        remedies:
          - {step: "Upgrade torch first: 1.0 takes no encoding.", when: {fact: torch.version, version: "<1.1"}}
          - *load
    logs:
      - {text: "'{ascii|utf-8}' codec can't decode byte", raised_in: [unpickler.load, pickle.load, cPickle.load, pickle_module.load], not_under: *other_process}
      - {text: "'ascii' codec can't decode byte", near: [unpickler.load, torch.load], not_under: [".py"], weight: likely}
    remedies: [{step: "Name an encoding that takes any byte, and save the result again.", code: 'torch.load(path, encoding="latin1")'}]
    avoid: ["Replacing pickle.load for the whole process, or changing the locale."]
    sources: [docs.python.org/3/library/pickle.html, github.com/pytorch/pytorch/pull/14743]
    examples:
      - {expect: error, facts: {checkpoint: {format: legacy, kind: weights, text_encoding: latin1}}}
      - {expect: nothing, facts: {torch: {version: 1.11.0}, checkpoint: {format: legacy, kind: weights, text_encoding: utf-8}}}
      - {expect: error, log: "File \"torch/serialization.py\", line 574, in _load\n  result = unpickler.load()\nUnicodeDecodeError: 'ascii' codec can't decode byte 0xba in position 0"}
