# Whether torch is there, and whether its build suits the GPUs and the driver.
format: 1
shared:
  - &cu102 {version: 1.11.0+cu102, accelerator: cuda, cuda: 10.2, architectures: [sm_37, sm_50, sm_60, sm_70]}
  - &cu117 {version: 2.0.1+cu117, accelerator: cuda, cuda: 11.7, architectures: [sm_37, sm_50, sm_60, sm_70, sm_75, sm_80, sm_86]}
  - &cu124 {version: 2.5.1+cu124, accelerator: cuda, cuda: 12.4, architectures: [sm_50, sm_60, sm_70, sm_75, sm_80, sm_86, sm_90]}
  - &cu130 {version: 2.14.1+cu130, accelerator: cuda, cuda: 13.0, architectures: [sm_75, sm_80, sm_86, sm_90, sm_100, sm_120]}
  - &with_ptx {version: 2.6.0a0, accelerator: cuda, cuda: 12.8, architectures: [sm_80, compute_80]}
  - &cpu {version: 2.13.0+cpu, accelerator: cpu}
  - &p100 {name: P100, capability: 6.0, visible: true}
  - &a10 {name: A10, capability: 8.6, visible: true}
  - &l40 {name: L40, capability: 8.9, visible: true}
  - &h100 {name: H100, capability: 9.0, visible: true}
  - &r525 {state: ok, version: 525.60.13, cuda: 12.0}
  - &r580 {state: ok, version: 580.95.05, cuda: 13.0}
  - &build_evidence "torch {torch.version} (CUDA {torch.cuda}) has code for {torch.architectures}"
  - &other_build {install: Install a build that has kernels for this GPU.}
  - &not_the_toolkit Installing another CUDA toolkit. torch's wheels bring their own CUDA libraries.

rules:
  - id: torch-not-installed
    title: torch is not installed in this environment
    severity: note
    cause: >-
      The interpreter has no torch. Often torch went into another one: a different virtual environment, a
      notebook's kernel, or the Python behind a bare `pip`.
    impact: "`import torch` fails under this Python."
    when: {fact: torch, present: false}
    cases:
      - when: {any: [{fact: torchvision, present: true}, {fact: torchaudio, present: true}, {defect: missing-requirement, subject: torch}]}
        severity: error
        title: torch is missing, although other packages here need it
      - when: {fact: packages, present: true}
    packages: [torch]
    evidence: ["Examined {python.executable}", "It has torchvision {torchvision.version}", "It has torchaudio {torchaudio.version}"]
    remedies:
      - install: Install the build that fits this machine.
      - step: If torch lives in another environment, examine that one with `--python`.
    avoid: ["A bare `pip install`, which may belong to another Python."]
    logs:
      - text: "No module named 'torch'"
        when: {fact: torch.location, present: true}
        title: The program ran under another Python than the one that has torch
        remedies:
          - step: "{python.executable} has torch {torch.version}. Run the program with it, or choose it as the notebook's kernel."
      - text:
          - "No module named 'torch'"
          - requires the PyTorch library but it was not found
          - "No package metadata was found for torch'"
    follows: [uninstall-interrupted]
    explain:
      title: The Python that ran the program has no torch
      remedies:
        - step: >-
            Print sys.executable from the failing program. If that is not the environment that you meant, activate that one, or
            choose it as the notebook's kernel. Otherwise install torch with that very Python: `envdoctor recommend --python PATH`
            gives the command.
        - step: If pip printed this while it built a package, install torch first, and repeat that install with --no-build-isolation.
    sources: [pytorch.org/get-started/locally]
    examples:
      - {expect: note, facts: {packages: {}}}
      - {expect: error, facts: {packages: {}, torchvision: {version: 0.20.1}}}
      - {expect: nothing, facts: {packages: {}, torch: *cpu}}
      - {expect: nothing, facts: {packages: {}, unknown: {torch: its version.py cannot be read}}}
      - {expect: error, log: "ModuleNotFoundError: No module named 'torch'"}
      - {expect: nothing, log: "ModuleNotFoundError: No module named 'torch._six'"}

  - id: no-matching-torch-wheel
    title: No published torch build fits this machine and Python
    severity: error
    cause: >-
      Each torch release has wheels for only some Pythons, systems, drivers and GPU generations. Old Pythons stop
      getting releases before new GPUs are supported, and old GPUs are dropped before new Pythons arrive.
    impact: Whatever pip installs here will not work with this machine.
    packages: [torch]
    remedies:
      - step: Relax the constraint that `envdoctor recommend` names.
    logs:
      - text:
          - "No matching distribution found for {name=torch|torchvision|torchaudio}'"
          - "Could not find a version that satisfies the requirement {name=torch|torchvision|torchaudio}'"
          - "Unable to find installation candidates for {name=torch|torchvision|torchaudio}'"
          - "Distribution {name=torch|torchvision|torchaudio}==... can't be installed because it doesn't have a source distribution"
          - "{name=torch|torchvision|torchaudio}{=|>|<| }... {has|have} no wheels with a matching"
          - "{name=torch|torchvision|torchaudio}==* is unusable because no wheels are available"
          - "No compatible version found for: {name=torch|torchvision|torchaudio}'"
          - "there is no version of {name=torch|torchvision|torchaudio}=="
          - "{name=torch|torchvision|torchaudio}-*.whl is not a supported wheel on this platform"
        unless: [Failed to establish a new connection, Temporary failure in name resolution, ProxyError, SSLError]
        check: no-torch-release
      - text: ["No module named 'tools.nnwrap'", "PyTorch does not currently provide packages for PyPI"]
        instead_of: [wrong-module-imported, source-build-failed, module-not-installed]
        title: pip found no wheel of torch for this Python, and took a placeholder from 2017
        packages: [torch]
        remedies: [{step: "Use a 64-bit Python, and upgrade pip. `envdoctor recommend` names the wheel that fits."}]
    explain:
      title: There is no wheel of {log.name} for this pin, Python, platform and index together
      impact: The install stops.
      packages: ["{log.name}"]
      remedies:
        - step: "The reason: {log.why}. {log.change}"
        - step: A pin with that label exists only on PyTorch's index. Add `--extra-index-url {log.index_url}`.
        - step: If the pin comes from uv.lock, lock again with `{log.lock}`, and name this platform in tool.uv.required-environments.
        - step: An old pin needs a Python from its time. `envdoctor recommend` names the newest build that fits this one.
      avoid: ["Installing CUDA, which pip does not look at."]
    sources: [pytorch.org/get-started/previous-versions]
    examples:
      - {expect: error, log: "ERROR: No matching distribution found for torch==1.7.1+cu110"}
      - {expect: nothing, log: "ERROR: No matching distribution found for torchsummaryx"}

  - id: cpu-only-build
    title: torch is a CPU-only build, beside a usable GPU
    severity: warning
    loses_gpu: true
    cause: >-
      The installed torch was compiled without CUDA. That is the default wheel on Windows, and another package's
      install can swap it in.
    impact: torch.cuda.is_available() is False, and `.cuda()` fails with "Torch not compiled with CUDA enabled".
    when: {fact: torch.accelerator, is: cpu}
    cases:
      - when: {fact: visible_gpus, present: true}
      - when: {check: card-needs-other-build}
        impact: torch finds no GPU, so work falls back to the CPU or fails.
        evidence: &other_vendor ["torch {torch.version} has no GPU support", "{unused_gpus} needs a {right_build} build"]
        remedies: [{install: "Switch to a {right_build} build."}]
        avoid: ["Installing ROCm or oneAPI on the system. torch's wheels bring their own libraries."]
        hides: [driver-missing]
      - when: [{check: integrated-gpu-needs-other-build}, {not: {option: require-gpu}}]
        severity: note
        title: torch is a CPU-only build, and the processor has a GPU that torch could use
        impact: torch runs on the CPU here.
        evidence: *other_vendor
        remedies: [{step: "`envdoctor recommend` names the {right_build} build for it."}]
        avoid: []
    packages: [torch]
    evidence: ["torch {torch.version} has no CUDA support", "CUDA shows {visible_gpus}"]
    remedies:
      - install: Switch to a CUDA build.
    avoid:
      - *not_the_toolkit
      - "`pip install torch` without the +cu label: pip finds the CPU build sufficient and changes nothing."
    logs:
      - text:
          - Torch not compiled with CUDA
          - "module 'torch._C' has no attribute '_cuda_{setDevice|getDevice|init|resetPeakMemoryStats|getDeviceCount}'"
          - PyTorch is not linked with support for cuda devices
          - Cannot initialize CUDA without ATen_cuda library
          - "torch.cuda.*Tensor not {available|enabled}. Torch not compiled"
      - text: "xFormers was built for: PyTorch ... (you have *+cpu)"
        instead_of: [extension-abi-mismatch]
      - text: [Torch is not able to use GPU, "Invalid CUDA ... requested. Use 'device=cpu' or pass valid CUDA device"]
        when: {fact: torch.accelerator, is: cpu}
      - text: CUDA_HOME environment variable is not set
        weight: possible
        decide: Print torch.version.cuda. If it is None, torch ignores CUDA_HOME whatever it holds.
      - "'module' object has no attribute '_cuda_{setDevice|getDevice|init}'"
      - {text: "Could not run 'aten::*' with arguments from the 'CUDA' backend", near: ["aten::empty_strided", "aten::empty.memory_format"], weight: likely, decide: "Print torch.version.cuda. None means a CPU-only build."}
    explain:
      title: The program asks for CUDA, and torch is a CPU-only build
      impact: Nothing can run on a GPU.
      remedies:
        - step: >-
            With an NVIDIA GPU, install a CUDA build of torch. `envdoctor fix`, run in that environment, gives the command for the
            card and its driver.
          when: {any: [{fact: host.os, present: false}, {not: {fact: host.os, is: macos}}]}
        - step: With no NVIDIA GPU, replace the program's `.cuda()` and "cuda" by a device that exists ("mps" on Apple silicon).
          code: device = "cuda" if torch.cuda.is_available() else "cpu"
        - patch: cuda-fallback
    sources: [pytorch.org/get-started/locally]
    examples:
      - {expect: warning, facts: {torch: *cpu, gpus: [*a10]}}
      - {expect: error, require_gpu: true, facts: {torch: *cpu, gpus: [*a10]}}
      - {expect: nothing, facts: {torch: *cpu}}
      - {expect: warning, facts: &beside_radeon {driver: {state: absent}, torch: *cpu, other_gpus: [{target: gfx1100}]}}
      - {expect: error, require_gpu: true, facts: *beside_radeon}
      - {expect: note, facts: {driver: {state: absent}, torch: *cpu, other_gpus: [{target: gfx1150, integrated: true}]}}
      - {expect: nothing, facts: {driver: {state: absent}, torch: *cpu, other_gpus: [{target: gfx803}]}}
      - {expect: nothing, facts: {torch: *cpu, gpus: [{name: A10, visible: false}]}}
      - {expect: nothing, facts: {torch: {version: 2.9.1+rocm6.4, accelerator: rocm}, gpus: [*a10]}}

  - id: no-kernel-image
    title: This torch build has no code for {gpu_names}
    severity: error
    cause: >-
      A build holds GPU code for a fixed list of compute capabilities. Code for X.Y runs on X.Y and later minors
      of X, and never on another major. The card is either newer or older than everything on the list.
    impact: torch.cuda.is_available() may be True, but the first GPU operation fails with "no kernel image is available".
    cases:
      - when: [{check: gpu-without-code}, {check: no-gpu-has-code}]
      # The other cards could run it, so the driver's age is a cause of its own.
      - {when: {check: gpu-without-code}, hides: [cuda-predates-gpu, cudnn-gpu-unsupported]}
      - when: {check: extension-without-code}
        title: "{blamed} has no code for {gpu_names}"
        impact: torch works, but the extension's GPU operations fail with "no kernel image is available".
        packages: ["{blamed}"]
        evidence: ["{gpu_details}", "{extension_code}"]
        remedies: &rebuild
          - step: >-
              Install a build of {blamed} for this GPU, or compile it again with TORCH_CUDA_ARCH_LIST="{arch_list}".
              If it does not support this generation at all, as flash-attn does not below 8.0, do without it.
        avoid: [Changing torch. Its own kernels are not the ones missing.]
        hides: []
    packages: [torch]
    evidence: ["{gpu_details}", *build_evidence, "The GPU is {gpu_age} for this build."]
    remedies: [*other_build]
    avoid:
      - *not_the_toolkit
      - Moving to another torch version blindly. What counts is the CUDA variant's list of architectures.
    hides: [driver-too-old, cuda-predates-gpu, cudnn-gpu-unsupported]
    logs:
      - text:
          - no kernel image is available
          - cudaErrorNoKernelImageForDevice
          - CUDA_ERROR_NO_BINARY_FOR_GPU
          - "with CUDA capability sm_* is not compatible with the current PyTorch"
          - PyTorch no longer supports this GPU because it is too old
          - "does not include kernels for this GPU"
          - The following list shows the CCs this version of PyTorch was built for
        unless: ["HIP error", hipErrorNoBinaryForGpu]
      - text: ["CUDA {error:|kernel failed :} invalid device function", "cuda runtime error ({8|98}) : invalid device function", "{error in|failed} ... : invalid device function"]
        unless: &on_amd ["HIP error", hipError, rocm, Radeon]
      - text: ["invalid device function at *"]
        unless: *on_amd
        title: An extension was compiled for another GPU, or with another CUDA than torch's
        remedies: [{step: "Delete its build folder, and rebuild it with the CUDA toolkit of torch's version, and with TORCH_CUDA_ARCH_LIST set to the card's compute capability."}]
      - text: "Minimum and Maximum cuda capability supported by this version of PyTorch is"
        unless: cuda capability 12.1
        severity: warning
      - text: ["CUDA error: named symbol not found", "Error named symbol not found"]
        weight: likely
        decide: Check that the package which raised it was built for this GPU's compute capability.
      - {text: "cudaSuccess ({8|98} vs. 0)"}
    explain:
      title: torch, or a compiled extension, has no code for this GPU
      remedies:
        - step: >-
            {gpu_names} is newer than everything that this build has code for. Install a build with CUDA {first_cuda} or
            later, then rebuild every extension. `envdoctor fix` on that machine gives the command.
          when: &too_new {check: gpu-newer-than-build}
        - step: >-
            {gpu_names} is older than everything that this build has code for. Install a variant with an older CUDA, or an
            earlier release. `envdoctor fix` on that machine gives the command.
          when: &too_old {check: gpu-older-than-build}
        - step: >-
            Compare the card's compute capability with torch's list; `envdoctor` on that machine does so, for the extensions too. A
            card above the list needs a build with a newer CUDA (RTX 50 cards cu128 or later), and one below it an older CUDA. If the card is covered, rebuild
            the extension in the traceback with TORCH_CUDA_ARCH_LIST set to its capability.
          code: print(torch.cuda.get_device_capability(), torch.cuda.get_arch_list())
          when: {not: {any: [*too_new, *too_old]}}
      avoid: [*not_the_toolkit, "CUDA_LAUNCH_BLOCKING and TORCH_USE_CUDA_DSA, which the message suggests for every CUDA error.", Upgrading torch for an old card.]
    sources: ["CUDA Programming Guide: binary compatibility", "pytorch/pytorch RELEASE.md"]
    examples:
      - {expect: error, facts: {torch: *cu102, gpus: [*a10]}}
      - {expect: error, facts: {torch: *cu130, gpus: [*p100]}}
      - {expect: error, facts: {torch: *cu124, gpus: [*a10, {index: 1, capability: 12.0, visible: true}]}}
      - {expect: nothing, facts: {torch: *cu124, gpus: [*l40]}}
      - {expect: nothing, facts: {torch: *cu130, gpus: [*a10, {index: 1, capability: 6.0, visible: false}]}}
      - {expect: nothing, facts: {torch: {version: 1.0.0, accelerator: cuda, cuda: 9.0}, gpus: [*a10]}}
      - {expect: error, facts: {torch: *cu124, gpus: [*h100], extensions: {my-op: {architectures: [sm_80, sm_86]}}}}
      - {expect: nothing, facts: {torch: *cu124, gpus: [*h100], extensions: {my-op: {architectures: [sm_80, compute_80]}, cpu-op: {}}}}
      - {expect: error, log: "CUDA | RuntimeError: CUDA error: no kernel image is available for execution on the device"}

  - id: driver-too-old
    title: The NVIDIA driver is too old for this CUDA {torch.cuda} build of torch
    severity: error
    cause: >-
      From CUDA 11 on, a build runs on any driver of its own CUDA major or a later one; before that, the minor
      counts too. An unpinned upgrade of torch often crosses a major. A driver must also know the GPU itself.
    impact: torch.cuda.is_available() is False, with a warning that the driver is too old.
    cases:
      - when: {check: driver-older-than-gpu}
        title: The NVIDIA driver is older than {gpu_names}
        impact: The driver does not support this GPU, whichever torch is installed.
        packages: []
        evidence: ["{gpu_details}", "Driver: {driver.version}; this generation came with the {first_driver} series"]
        remedies:
          - step: Upgrade the NVIDIA driver to the {first_driver} series or later. For a container or WSL, do so on the host.
      - when: [{fact: visible_gpus, present: true}, {check: driver-too-old-for-build}]
      - when: [{fact: visible_gpus, present: true}, {check: driver-too-old-for-framework}]
        severity: warning
        title: The NVIDIA driver is too old for {blamed}
        impact: It runs on the CPU, with no more than a line in its log.
        packages: ["{blamed}"]
        evidence: ["Driver {driver.version} implements CUDA {driver_level}", "{framework_needs}"]
        remedies:
          - step: Install a release of it that was built for the driver's CUDA major, or a newer driver if one supports these GPUs.
        hides: []
    packages: [torch]
    evidence:
      - "Driver {driver.version} implements CUDA {driver_level}"
      - "torch {torch.version} needs driver {oldest_driver} or later"
    remedies:
      - install: Install a build that this driver runs.
      - step: Or keep torch, and upgrade the NVIDIA driver to {upgrade_to}.
        when: [{check: driver-upgrade-runs-build}, {any: [{fact: torch.architectures, present: false}, {not: {check: gpu-without-code}}]}]
    avoid: [*not_the_toolkit]
    hides: [ptx-unsupported-toolchain, gpu-runs-on-ptx-only]
    logs:
      - text:
          - NVIDIA driver on your system is too old
          - This container was built for NVIDIA Driver Release
          - CUDA_ERROR_CALL_REQUIRES_NEWER_DRIVER
          - API call is not supported in the installed CUDA driver
      - text: "unsatisfied condition: cuda>=*"
        check: driver-for-cuda
        title: The host's driver is too old for the image's CUDA
        packages: []
        remedies:
          - step: Upgrade the host's driver to {log.driver} or later, which is the driver for CUDA {log.cuda}.
          - step: Or use an older image, for the CUDA that nvidia-smi shows on the host.
      - text: [CUDA driver version is insufficient, cudaErrorInsufficientDriver]
        weight: likely
        decide: Run nvidia-smi. If it works, its "CUDA Version" is below what the program was built for.
    explain:
      title: The NVIDIA driver is too old for the CUDA that the program was built with
      impact: CUDA does not start.
      remedies:
        - step: This driver runs builds of CUDA {driver.cuda}, and from CUDA 11 on the rest of that major.
        - step: >-
            Install a build, or use an image, of the CUDA major that nvidia-smi shows; `envdoctor fix` on that machine gives
            the command for torch. Or upgrade the driver, on the host, to one that still supports the card.
    sources: [docs.nvidia.com/deploy/cuda-compatibility/, "CUDA Toolkit release notes: CUDA Driver"]
    examples:
      - {expect: error, facts: {torch: *cu130, driver: *r525, gpus: [*a10]}}
      - {expect: error, facts: {torch: *cu102, driver: {version: 418.67, cuda: 10.1}, gpus: [*p100]}}
      - {expect: error, facts: {torch: *cu124, driver: {version: 527.41, cuda: 12.0}, host: {wsl: true}, gpus: [*a10]}}
      - {expect: error, facts: {torch: *cu117, driver: {version: 515.43.04, cuda: 11.7}, gpus: [*l40]}}
      - {expect: nothing, facts: {torch: *cu124, driver: *r525, gpus: [*a10]}}
      # These implement the build's CUDA major, below the number that NVIDIA's tables give.
      - {expect: nothing, facts: {torch: *cu124, driver: {version: 525.60.11, cuda: 12.0}, gpus: [*a10]}}
      - {expect: nothing, facts: {torch: *cu130, driver: {version: "580.00", cuda: 13.0}, gpus: [*a10]}}
      # Within CUDA 11, running later minors came with 450.80.02.
      - {expect: error, facts: {torch: *cu117, driver: {version: 450.51.06, cuda: 11.0}, gpus: [*p100]}}
      - {expect: warning, facts: {driver: *r525, gpus: [*a10], frameworks: {jax-cuda13-plugin: {cuda: "13"}}}}
      - {expect: nothing, facts: {driver: *r525, gpus: [*a10], frameworks: {tensorflow: {cuda: 12.5.1}}}}
      - {expect: error, facts: {torch: *cu130, driver: *r525, gpus: [*p100, *a10]}}
      # cuda-compat lays a newer libcuda over an old kernel driver.
      - {expect: nothing, facts: {torch: *cu124, driver: {version: 470.256.02}, cuda: {state: ok, version: 12.4}, gpus: [*a10]}}
      # A newer driver would not help: the build has no kernels for this card.
      - {expect: nothing, facts: {torch: *cu130, driver: *r525, gpus: [*p100]}}

  - id: ptx-unsupported-toolchain
    title: The driver cannot compile this build's PTX for {gpu_names}
    severity: error
    cause: >-
      Where a build has only PTX for a GPU, the driver compiles it at run time. That needs a driver at least as
      new as the build's CUDA, minor version included.
    impact: The first GPU operation fails with "the provided PTX was compiled with an unsupported toolchain".
    cases:
      - when: [{check: gpu-on-ptx-only}, {check: driver-too-old-for-ptx}]
      - when: [{not: {check: gpu-without-code}}, {check: extension-ptx-too-new}]
        title: The driver cannot compile the PTX of {blamed} for {gpu_names}
        packages: ["{blamed}"]
        evidence: ["{gpu_details}", "{extension_code}", "Its PTX comes from a newer CUDA than driver {driver.version} implements"]
        remedies: *rebuild
        hides: []
    packages: [torch]
    evidence: ["{gpu_details}", *build_evidence, "Driver {driver.version} implements CUDA {driver_level}"]
    remedies:
      - *other_build
      - step: Or keep torch, and upgrade the NVIDIA driver to {upgrade_to}.
        when: {check: driver-upgrade-compiles-ptx}
    avoid: [*not_the_toolkit]
    hides: [gpu-runs-on-ptx-only, cuda-predates-gpu]
    logs:
      - text: [PTX was compiled with an unsupported toolchain, CUDA_ERROR_UNSUPPORTED_PTX_VERSION, cudaErrorUnsupportedPtxVersion, "Unsupported .version *; current version is"]
    explain:
      title: The driver is too old to compile this binary's PTX
      remedies:
        - step: >-
            Upgrade the driver until nvidia-smi's "CUDA Version" reaches the CUDA that built the failing package, minor version
            included. Or install a build of it for the older CUDA, or compile it for this GPU's own capability.
      avoid: ["Upgrading the toolkit, which widens the gap."]
    sources: [docs.nvidia.com/deploy/cuda-compatibility/]
    examples:
      - {expect: error, facts: {torch: *with_ptx, driver: *r525, gpus: [*h100]}}
      - {expect: nothing, facts: {torch: *with_ptx, driver: *r580, gpus: [*h100]}}
      - {expect: nothing, facts: {torch: *with_ptx, driver: *r525, gpus: [*a10]}}
      - {expect: error, facts: {torch: *cu124, driver: *r525, gpus: [*h100], extensions: {my-op: {architectures: [compute_80], ptx_cuda: 12.4}}}}

  - id: gpu-runs-on-ptx-only
    title: This torch build reaches {gpu_names} only through PTX
    severity: warning
    cause: The build has no native code for the card, only PTX that the driver compiles when it is first used.
    impact: The first run can stall for minutes, and cuDNN and cuBLAS, which have their own lists, may still fail.
    when: {check: gpu-on-ptx-only}
    packages: [torch]
    evidence: ["{gpu_details}", *build_evidence]
    remedies: [*other_build]
    hides: [cuda-predates-gpu]
    sources: ["CUDA Programming Guide: PTX compatibility"]
    examples:
      - {expect: warning, facts: {torch: *with_ptx, driver: *r580, gpus: [*h100]}}
      - {expect: nothing, facts: {torch: *with_ptx, driver: *r580, gpus: [*l40]}}

  - id: optional-kernels-unusable
    title: The optional kernels of {blamed} cannot be used here
    severity: note
    cause: >-
      The package carries on when its compiled code fails to load, and that code was built for another torch, Python
      or GPU. Such kernels usually serve a few formats or the newest GPUs.
    impact: The package works, except for the features that call those kernels.
    when: {check: optional-kernels-unusable}
    packages: ["{blamed}"]
    evidence: ["{kernel_problems}"]
    remedies:
      - step: If you need one of those features, install a build of {blamed} that was made for this torch and GPU.
    sources: ["torchao/__init__.py in torchao 0.7.0 to 0.18.0"]
    examples:
      - {expect: note, facts: {torch: *cu124, gpus: [*a10], extensions: {torchao: {architectures: [sm_90a], reliance: optional}}}}
      - {expect: note, facts: {extensions: {torchao: {reliance: optional, load_failure: _C.so needs a symbol}}}}
      - {expect: nothing, facts: {torch: *cu124, gpus: [*h100], extensions: {torchao: {architectures: [sm_90a], reliance: optional}}}}
      - {expect: nothing, facts: {torch: *cu124, gpus: [*a10], extensions: {my-op: {architectures: [sm_90a]}}}}

  - id: cuda-predates-gpu
    title: This build's CUDA {torch.cuda} is older than {gpu_names}
    severity: warning
    cause: >-
      Precompiled kernels can run on a later card of the same major, but the bundled run-time compiler (NVRTC)
      and libraries do not know that card.
    impact: Operations that are compiled at run time can fail with "nvrtc error, invalid value for --gpu-architecture".
    when: {check: gpu-newer-than-cuda}
    cases:
      # 1.7.1 works around NVRTC 11.0 for exactly these cards.
      - when: [{fact: torch.version, version: "==1.7.1"}, {fact: torch.cuda, version: "==11.0"}]
        severity: note
        impact: &worked_around torch compiles for an earlier card instead, so it works. cuBLAS, cuDNN and cuFFT are not tuned for this one, and may have faults on it.
        remedies: &if_it_fails [{step: "If GPU operations fail, move to a build with CUDA {first_cuda} or later."}]
      # From 1.13 on, torch asks an NVRTC before 11.8 for capability 8.6 at most.
      - when: [{fact: torch.version, version: ">=1.13"}, {fact: torch.cuda, version: ">=11,<11.8"}, {fact: torch.architectures, present: true}]
        severity: note
        impact: *worked_around
        remedies: *if_it_fails
      - when: {fact: torch.architectures, present: true}
      - when: {option: require-gpu}
        severity: error
        impact: &no_kernels The build very likely has no kernels for this card, so GPU operations hang or fail.
      - {when: {fact: torch, present: true}, impact: *no_kernels}
    packages: [torch]
    evidence: ["{gpu_details}", "CUDA supports it from {first_cuda} on; torch {torch.version} brings CUDA {torch.cuda}"]
    remedies:
      - install: Install a build with CUDA {first_cuda} or later.
    avoid: [*not_the_toolkit]
    logs:
      - text: ["nvrtc: error: invalid value for --gpu-architecture"]
    explain:
      title: torch's CUDA is older than this GPU, so its run-time compiler does not know the card
      remedies:
        - step: Install a build with a CUDA from the card's time (11.1 for RTX 30, 11.8 for RTX 40, 12.8 for RTX 50, 12.9 for B300 and GB10). `envdoctor fix` gives the command.
    sources: [github.com/pytorch/pytorch/issues/87595, github.com/pytorch/pytorch/pull/87618, github.com/pytorch/pytorch/issues/47658]
    examples:
      - {expect: warning, facts: {torch: {version: 1.12.1+cu116, accelerator: cuda, cuda: 11.6, architectures: [sm_86]}, gpus: [*l40]}}
      - {expect: note, facts: {torch: {version: 1.13.0+cu116, accelerator: cuda, cuda: 11.6, architectures: [sm_86]}, gpus: [*l40]}}
      - {expect: note, facts: {torch: *cu117, gpus: [*l40]}}
      - expect: warning
        facts:
          torch: {version: 2.9.1+cu128, accelerator: cuda, cuda: 12.8, architectures: [sm_100, sm_120]}
          gpus: [{name: B300, capability: 10.3, visible: true}]
      - {expect: warning, facts: {torch: {version: 1.0.0, accelerator: cuda, cuda: 9.0}, gpus: [*a10]}}
      - {expect: note, facts: {torch: {version: 1.7.1+cu110, accelerator: cuda, cuda: 11.0, architectures: [sm_80]}, gpus: [*a10]}}
      - {expect: nothing, facts: {torch: *cu124, gpus: [*l40]}}
      - {expect: nothing, facts: {torch: *cu117, gpus: [*a10]}}

  - id: cudnn-gpu-unsupported
    title: cuDNN {cudnn_version} no longer supports {gpu_names}
    severity: error
    cause: >-
      cuDNN drops GPU generations on its own schedule, so a build can have kernels for a card on which its cuDNN
      does not run. From torch 2.10 on, one such visible card stops cuDNN on all of them.
    impact: Convolutions and recurrent layers fail on the GPU.
    when: {check: gpu-dropped-by-cudnn}
    cases:
      - when: [{fact: torch.cudnn, version: ">=9,<9.11"}, {fact: torch.cuda, version: "==12.*"}]
        packages: [nvidia-cudnn-cu12]
        remedies:
          - install: cuDNN was upgraded on its own. Go back to the one that torch was built with.
            require: ["nvidia-cudnn-cu12=={torch.cudnn}.*"]
      - when: {fact: torch, present: true}
    packages: [torch]
    evidence: ["{gpu_details}", "cuDNN {dropped_in} and later do not support it", "torch was built with cuDNN {torch.cudnn}"]
    remedies:
      - install: Install a build whose cuDNN supports this GPU.
    avoid: [Upgrading cuDNN.]
    logs:
      - text: [cuDNN version * is not compatible with devices with SM, CUDNN_STATUS_ARCH_MISMATCH, CUDNN_STATUS_NOT_SUPPORTED_ARCH_MISMATCH]
    explain:
      title: This cuDNN no longer supports the GPU
      remedies:
        - step: Install a torch build whose cuDNN still supports the card. `envdoctor fix` on that machine gives the command.
    sources: ["cuDNN support matrices", torch/backends/cudnn/__init__.py]
    examples:
      - expect: error
        facts:
          torch: {version: 2.4.1+cu118, accelerator: cuda, cuda: 11.8, architectures: [sm_37], cudnn: 9.1.0}
          gpus: [{name: K80, capability: 3.7, visible: true}]
      - expect: error
        facts:
          torch: &cu126 {version: 2.14.1+cu126, accelerator: cuda, cuda: 12.6, architectures: [sm_60], cudnn: 9.10.2}
          cudnn: [{version: 9.24.0, origin: wheel}]
          gpus: [*p100]
      - {expect: nothing, facts: {torch: *cu126, cudnn: [{version: 9.10.2, origin: wheel}, {version: 9.24.0}], gpus: [*p100]}}

  - id: torch-cublas-fails-on-turing
    title: torch 1.8.0's CUDA 10.2 build fails on Turing GPUs
    severity: error
    cause: This one wheel's cuBLAS does not work on compute capability 7.5. torch 1.8.1 mended it.
    impact: Matrix products and linear layers fail on the GPU.
    when:
      - {fact: torch.version, version: "==1.8.0"}
      - {fact: torch.cuda, version: "==10.2"}
      - {some: visible_gpus, where: {fact: capability, version: "==7.5"}}
      - any: [{fact: packages.torch.installer, present: false}, {not: {fact: packages.torch.installer, is: conda}}]
    packages: [torch]
    evidence: ["{item}: compute capability {item.capability}", "torch {torch.version} is built for CUDA {torch.cuda}"]
    remedies:
      - install: Install the next release.
    sources: [github.com/pytorch/pytorch/issues/53336]
    examples:
      - expect: error
        facts: {torch: &torch180 {version: 1.8.0, cuda: 10.2}, gpus: [{capability: 7.5, visible: true}]}
      - {expect: nothing, facts: {torch: *torch180, gpus: [*p100]}}
