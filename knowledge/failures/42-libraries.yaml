# What the dynamic loader would meet. A defect goes to the first rule that selects it, so the general ones are last.
format: 1
shared:
  - &gpu {name: A10, capability: 8.6, visible: true}
  - &off_the_variable
    step: Take {defect.folder} off {defect.variable}. The packages bring the right library themselves.
    when: {defect: &loading [missing-library, missing-symbol, missing-version, other-cudnn, other-torch], variable: .+}
  - &restore
    install: Restore the version that torch requires.
    remove: ["{defect.remove}"]
    reinstall: ["{defect.reinstall}"]
    when: {not: {defect: *loading, variable: .+}}
  - &more_paths Adding the system's CUDA folder to LD_LIBRARY_PATH, which is what causes this.
  - &ld_so "the ld.so(8) manual"

rules:
  - id: nvjitlink-mismatch
    title: torch gets an nvJitLink that is too old for its cuSPARSE
    severity: error
    cause: cuSPARSE needs an nvJitLink at least as new as itself, and looks on LD_LIBRARY_PATH before its own wheel's folder.
    impact: "`import torch` fails with an undefined __nvJitLink symbol."
    when: {defect: [missing-symbol, missing-version], provider: 'libnvJitLink\..*'}
    remedies: [*off_the_variable, *restore]
    avoid: [*more_paths]
    logs:
      - text: ["undefined symbol: __nvJitLink*", "symbol __nvJitLink* version libnvJitLink*"]
    explain:
      remedies:
        - step: >-
            Take the system's CUDA folder off LD_LIBRARY_PATH; `env -u LD_LIBRARY_PATH python -c "import torch"` shows whether
            that is enough. If not, the nvidia-nvjitlink wheel is older than torch requires, and `envdoctor fix` restores it.
    sources: [github.com/pytorch/pytorch/issues/111469]
    examples:
      - {expect: error, facts: {defects: [{kind: missing-symbol, package: torch, provider: libnvJitLink.so.12}]}}
      - {expect: nothing, facts: {defects: [{kind: missing-symbol, package: torch, provider: libnccl.so.2}]}}

  - id: nccl-library-mismatch
    title: "{defect.package} gets an NCCL older than the one it was built with"
    severity: error
    cause: NCCL's wheels for two CUDA majors write the same file, or a system or preloaded copy comes first.
    impact: The import fails with an undefined nccl symbol, even for work on one GPU or none.
    when: {defect: missing-symbol, provider: 'libnccl\..*'}
    remedies: [*off_the_variable, *restore]
    avoid: ["Upgrading the system's NCCL, which the wheel does not use."]
    logs: [{text: "undefined symbol: nccl*", unless: ["{_C|_ext}.cpython-*.so: undefined symbol"]}]
    explain:
      title: torch gets an NCCL older than the one it was built with
      remedies:
        - step: >-
            Uninstall every nvidia-nccl-* wheel, and install only the one that torch requires; `envdoctor fix` gives the commands.
            If there is only that one, take other copies of libnccl off LD_LIBRARY_PATH and LD_PRELOAD.
    sources: [*ld_so]
    examples:
      - {expect: error, facts: {defects: [{kind: missing-symbol, package: torch, provider: libnccl.so.2}]}}
      - {expect: nothing, facts: {defects: [{kind: missing-library, package: torch, subject: libnccl.so.2}]}}

  - id: cudnn-version-conflict
    title: "{defect.package} gets another cuDNN than the one it was built with"
    severity: error
    cause: >-
      torch needs a cuDNN of the major that it was compiled against, and at least that minor. Another framework's
      pin can downgrade the wheel, and cuDNN looks for its own parts on LD_LIBRARY_PATH first.
    impact: Convolutions on the GPU fail with "cuDNN version incompatibility".
    when: {defect: [other-cudnn, missing-symbol, missing-version], provider: 'libcudnn.*'}
    remedies: [*off_the_variable, *restore]
    avoid: [Installing yet another cuDNN on the system.]
    hides: [cudnn-gpu-unsupported]
    logs:
      - text:
          - cuDNN version incompatibility
          - cuDNN version mismatch
          - CUDNN_STATUS_{SUBLIBRARY_|}VERSION_MISMATCH
          - "libcudnn*: undefined symbol"
          - "libcudnn*: symbol * version libcudnn* not defined"
          - "Loaded runtime CuDNN library: ... but source was compiled with"
          - "Could not load symbol cudnn*. Error ... undefined symbol"
        instead_of: [cuda-library-missing]
      - text: ["{GET|FIND} was unable to find an engine to execute this computation", DNN library initialization failed]
        weight: fallback
        decide: Run once without LD_LIBRARY_PATH. The same words also come from a full GPU, or a dtype that the card lacks.
    explain:
      title: Another cuDNN is loaded than the one that the framework was built with
      impact: Convolutions on the GPU fail.
      remedies:
        - step: Take the system's or the cluster module's cuDNN off LD_LIBRARY_PATH (on Windows, PATH), so that the wheel's own is used throughout.
        - step: If torch shares an environment with JAX or TensorFlow, one has replaced the other's nvidia-cudnn wheel. Give each its own.
        - step: A TensorFlow or JAX that uses the system's cuDNN needs one of the major that it names, and at least that minor.
      avoid: ["Switching cuDNN off, which hides the fault and makes convolutions slow."]
    sources: [torch/backends/cudnn/__init__.py]
    examples:
      - {expect: error, facts: {defects: [{kind: other-cudnn, package: torch, provider: libcudnn.so.9}]}}
      - {expect: nothing, facts: {cudnn: [{version: 8.9.7}], torch: {version: 2.5.1, cudnn: 9.1.0}}}

  - id: mkl-ijit-symbol
    title: This conda build of torch needs an MKL before 2024.1
    severity: error
    cause: MKL 2024.1 stopped providing the iJIT symbols, and old environment files leave MKL unpinned.
    impact: "`import torch` fails with the undefined symbol iJIT_NotifyEvent."
    when: {defect: missing-symbol, subject: 'iJIT_.*'}
    packages: [mkl]
    evidence: ["MKL {packages.mkl.version} is installed"]
    remedies:
      - install: Pin MKL.
        require: [mkl<2024.1]
    avoid: [Changing CUDA or the driver.]
    logs: ["undefined symbol: iJIT_*"]
    explain:
      remedies:
        - step: Pin MKL in that environment, and in its environment file.
          run: [[conda, install, "mkl<2024.1"]]
    sources: [github.com/pytorch/pytorch/issues/123097]
    examples:
      - {expect: error, facts: {defects: [{kind: missing-symbol, package: torch, subject: iJIT_NotifyEvent}]}}
      - {expect: nothing, facts: {packages: {mkl: {version: 2025.0.0}}}}

  - id: libstdcxx-too-old
    title: The C++ library that gets loaded is too old for {defect.package}
    severity: error
    cause: The binary was built with a newer compiler than the libstdc++ that the loader finds first.
    impact: The import fails with "version {defect.subject} not found".
    when: {defect: missing-version, subject: '(GLIBCXX|CXXABI)_.*'}
    remedies:
      - step: Take {defect.folder} off {defect.variable}.
        when: &by_variable {defect: missing-version, variable: .+}
      - step: Update the environment's own copy.
        run: [[conda, install, --prefix, "{python.prefix}", --channel, conda-forge, libstdcxx]]
        when: [{not: *by_variable}, {fact: python.environment, is: conda}]
      - step: Use a build of {defect.package} for an older system, build it here, or move to a newer system or image.
        when: [{not: *by_variable}, {not: {fact: python.environment, is: conda}}]
    avoid: [Overwriting or relinking the system's libstdc++.]
    logs:
      - text: ["version {version=GLIBCXX_*|CXXABI_*} not found", "{version=GLIBCXX_*|CXXABI_*} not found"]
    explain:
      title: The C++ library that gets loaded lacks {log.version}
      impact: The import fails.
      remedies:
        - step: The first path in the message is the copy that was loaded. If it lies in a conda environment, update it there.
          run: [[conda, install, --channel, conda-forge, libstdcxx]]
        - step: >-
            If it is the system's, and the environment has a newer one, put the environment's lib folder first on
            LD_LIBRARY_PATH. If there is no newer one, use a build for an older system, or a newer image.
    sources: ["the libstdc++ manual: ABI policy"]
    examples:
      - {expect: error, facts: {defects: [{kind: missing-version, package: torch, subject: GLIBCXX_3.4.29}]}}
      - {expect: nothing, facts: {defects: [{kind: missing-version, package: torch, subject: GLIBC_2.32}]}}

  - id: glibc-too-old
    title: "{defect.package} was built for a newer system than this one"
    severity: error
    cause: A prebuilt binary needs the glibc of the system that it was built on, or a newer one.
    impact: The import fails with "version {defect.subject} not found".
    when: {defect: missing-version, subject: 'GLIBC_.*'}
    evidence: ["This system has glibc {host.glibc}"]
    remedies:
      - *off_the_variable
      - step: Use a build of {defect.package} for an older system, build it here, or move to a newer system or image.
        when: {not: *by_variable}
    avoid: ["Upgrading glibc in place, which can break the whole machine."]
    logs: ["{version=GLIBC_*} not found"]
    explain:
      title: A prebuilt binary needs {log.version}, which this system lacks
      impact: The import fails.
      remedies:
        - step: Use a release of the package after "required by" that was built for an older system, build it from source here, or move to a newer image.
    sources: ["PEP 600: manylinux platform tags"]
    examples:
      - {expect: error, facts: {defects: [{kind: missing-version, package: flash-attn, subject: GLIBC_2.32}]}}
      - {expect: nothing, facts: {defects: [{kind: missing-version, package: torch, subject: GLIBCXX_3.4.29}]}}

  - id: executable-stack-refused
    title: A library of {defect.package} asks for an executable stack, which this system's glibc refuses
    severity: error
    cause: >-
      Some older binaries, torch 1.11 among them, are marked as needing an executable stack, mostly by an accident of
      their assembly files. From 2.41 on, glibc does not load those into a running program.
    impact: The import fails with "cannot enable executable stack".
    when: {defect: executable-stack}
    remedies:
      - step: Clear the mark, with patchelf 0.18 or later. A recent release of the package may not have it.
        run: [[patchelf, --clear-execstack, "{defect.subject}"]]
      - &allow_it {step: "Or start the program with GLIBC_TUNABLES=glibc.rtld.execstack=2, which weakens its defences."}
    avoid: ["Downgrading glibc, which can break the whole machine.", Reinstalling the same release.]
    logs: [cannot enable executable stack]
    explain:
      title: A library asks for an executable stack, which this system refuses
      remedies:
        - step: Upgrade the package, or clear its library's mark with `patchelf --clear-execstack FILE` (0.18 or later).
        - *allow_it
    sources: [a run of torch 1.11.0 under glibc 2.41, github.com/conda-forge/pytorch-cpu-feedstock/pull/355]
    examples:
      - {expect: error, facts: {defects: [{kind: executable-stack, package: torch, subject: /lib/libtorch_cpu.so}]}}
      - {expect: nothing, facts: {defects: [{kind: missing-version, package: torch, subject: GLIBC_2.41}]}}
      - {expect: error, log: "ImportError: libtorch_cpu.so: cannot enable executable stack as shared object requires: Invalid argument"}

  - id: foreign-library
    title: "{defect.variable} makes {defect.package} load a library that does not fit"
    severity: error
    cause: The variable names the folder of another torch, toolkit or environment, and the loader looks there first.
    impact: The import fails with an undefined symbol or a missing library. The installed packages are sound.
    when: {defect: *loading, variable: .+}
    remedies: [*off_the_variable]
    avoid: [Reinstalling. The other library would still come first.]
    logs:
      - text: "torch/lib/*: undefined symbol: {cblas_*|mkl_*|vsl*}"
        weight: likely
        decide: Whether torch comes from conda, whose builds take MKL from a package of its own.
        instead_of: [extension-abi-mismatch, library-symbol-missing]
        title: The MKL that torch loads is older than the one that it was built with
        remedies: [{step: "Upgrade mkl, or loosen its pin. Or install torch with pip, whose wheels hold their own."}]
      - text: ["torch/lib/*: undefined symbol", "torch/_C*: undefined symbol"]
        weight: fallback
        instead_of: [extension-abi-mismatch, library-symbol-missing]
        decide: '`env -u LD_LIBRARY_PATH -u LD_PRELOAD python -c "import torch"` works if a variable is at fault.'
    explain:
      title: torch's own libraries are mixed with those of another install
      remedies:
        - step: Take other torches and CUDA toolkits off LD_LIBRARY_PATH and LD_PRELOAD. If neither is set, uninstall torch until pip finds none, and install it once.
    sources: [*ld_so]
    examples:
      - {expect: error, facts: {defects: [{kind: missing-symbol, package: torch, variable: LD_LIBRARY_PATH}]}}
      - {expect: nothing, facts: {defects: [{kind: missing-symbol, package: torch}]}}

  - id: extension-abi-mismatch
    title: "{defect.package} was compiled against another torch"
    severity: error
    cause: A compiled extension fits one torch version, CUDA variant and C++ ABI. Changing torch leaves it behind.
    impact: Importing it fails with an undefined symbol or a missing library, or it silently runs without its kernels.
    when: {defect: [missing-symbol, missing-library], package: '(?!torch$).*', provider: '(lib)?(torch|c10|caffe2).*'}
    cases:
      - when: {defect: [missing-symbol, missing-library], fatal: true}
      - when: {defect: [missing-symbol, missing-library]}
        severity: warning
        impact: It imports, and falls back to running without its compiled code.
    explains: {defect: [missing-symbol, missing-library], package: '(?!torch$).*', provider: '(lib)?(torch|c10|caffe2).*'}
    packages: [torch]
    evidence: ["The installed torch is {torch.version}"]
    remedies:
      - step: >-
          Install the {defect.package} that was made for exactly torch {torch.version}, or build it again against
          this torch, with pip's --no-build-isolation and --no-cache-dir.
        when: {not: &past_torchtext [{defect: [missing-symbol, missing-library], package: torchtext}, {fact: torch.version, version: ">=2.4"}]}
      - step: &torchtext_ended torchtext ended with 0.18.0, which was made for torch 2.3, so no release fits a later torch. Do without it, or keep an environment with torch 2.3 for it.
        when: *past_torchtext
      - {install: "Or move to the torch that {defect.package} asks for.", optional: true}
    avoid:
      - A plain reinstall, which takes the same wheel from pip's cache.
      - Upgrading it without a pin, which can replace torch as well.
    logs:
      - text:
          - "undefined symbol: _Z{N|NK|NR|NKR|TIN|TVN}{2at|3c10|5torch|6caffe2}*"
          - "undefined symbol: {THPVariable|aoti_torch|torch_library|torch_list|torch_get|_Z*THPVariable}*"
          - "undefined symbol: _ZN8pybind116detail11type_casterIN{2at|3c10}*"
          - "Symbol not found: __Z{N|NK}{2at|3c10|5torch|6caffe2}*"
          - "Symbol not found: _{aoti_torch|torch_library|torch_list|torch_get}*"
        unless: ["torch/lib/*: undefined symbol", "torch/_C*: undefined symbol", "libtorchtext.so: undefined symbol"]
      - text: "libtorchtext.so: undefined symbol"
        remedies:
          - step: *torchtext_ended
          - {step: "Beside an earlier torch, install the torchtext that came out with it: 0.17 for 2.2, 0.16 for 2.1, 0.15 for 2.0.", unless: {fact: torch.version, version: ">=2.4"}}
      - text: "xFormers can't load C++/CUDA extensions"
        check: extension-versions
        packages: [xformers, torch]
        remedies:
          - {install: "Install {log.fitting}, which was built for torch {log.present}, from the index that torch came from.", require: ["{log.fitting}"]}
          - step: Or go back to torch=={log.built_for}, which this xformers was built for, with its companions.
          - step: Each xformers is built for one torch, CUDA variant and Python. Reinstall it after every change of torch.
      - text:
          - "Detected that PyTorch and {torch_*|torch-*} were compiled with different CUDA"
          - "{libtorch_cuda_cu|libtorch_cuda_cpp}.so: cannot open shared object"
          - Mismatch in kernel C++ signatures
          - Skipping import of cpp extensions due to incompatible torch version
      - text: "An issue occurred while importing '{extension=torch-*|pyg-lib}'. Disabling its usage"
        title: "{log.extension} was built against another torch or CUDA"
        packages: ["{log.extension}"]
        remedies: [{step: "Reinstall {log.extension} from PyG's page of wheels for exactly this torch and CUDA, or uninstall it, since torch-geometric does without."}]
      - {text: "Cannot find DGL C++ {graphbolt|sparse} library", packages: [dgl, torch], title: This DGL holds no library for the installed torch, remedies: [{step: "Install dgl from DGL's own page of wheels for this torch, or go back to an older torch that this dgl was built for."}]}
      - {text: ["File fbgemm_gpu_py.so not found"], packages: [fbgemm-gpu, torch], title: fbgemm_gpu's library does not load beside the installed torch, remedies: [{step: "Reinstall fbgemm-gpu, and torchrec with it, in the release that was built for this torch and CUDA. Without a GPU, take its CPU build."}]}
      - text: "Could not find module ... -packages/{torch_*|pyg_lib|torchtext|libpyg*}... (or one of its dependencies)"
      - text: ["{kernels|extension|extensions} {could not be loaded|failed to load|failed to import}", "{CUDA extension|CUDA kernels are|kernels are|exllama_kernels} not installed"]
        weight: fallback
        severity: warning
        title: A package's compiled kernels are missing, or were built for another torch
        decide: Import the compiled module by itself, to see its own error.
      - text: ["No such operator <extension>::"]
        unless: ["No such operator {aten|torchvision|torchaudio|image|prims|c10d}::"]
        weight: last
        title: The compiled library that has the operators of {log.extension} did not load
        decide: Import its package by itself, and read the warnings.
      - text: "DLL load failed while importing {_ext|_C|_C_*|*_cuda|*_ext|_fused|_qattn*}:"
        not_under: &torch_itself [torch/__init__.py]
        instead_of: [windows-dll-load-failure]
      - text: WinError 127
        under: [torch/_ops.py]
        not_under: [torch/__init__.py, torchaudio/, torchvision/, torchcodec/]
        weight: likely
        decide: Which package the traceback was importing. That one was built for another torch.
        instead_of: [windows-dll-load-failure]
      - text: ["{libc10|libtorch|libtorch_cpu|libtorch_python|libc10_cuda|libtorch_cuda|libtorch_hip|libc10_hip}.so: cannot open shared object"]
        not_under: *torch_itself
        weight: likely
        title: A compiled extension does not find torch's libraries
        decide: Whether it loads once torch has been imported.
        remedies:
          - {step: "Import torch first, before the extension.", code: import torch}
          - step: If that does not help, the extension, or torchaudio or torchvision, was built for another torch, or for CUDA beside a CPU build. Reinstall them together, from one index, or rebuild the extension.
    explain:
      title: A compiled extension was built against another torch
      packages: ["{log.package}"]
      remedies:
        - step: Reinstall {log.package} from its wheel for this torch, or rebuild {log.package} against it.
        - step: >-
            Settle on one torch. Then install the extension's wheel for exactly that torch, CUDA variant, Python and C++ ABI,
            or rebuild it with pip's --no-build-isolation and --no-cache-dir. Do so after every change of torch.
          code: print(torch.__version__, torch.version.cuda, torch._C._GLIBCXX_USE_CXX11_ABI)
    sources: [torch/utils/cpp_extension.py]
    examples:
      - {expect: error, facts: {defects: [{kind: missing-symbol, package: flash-attn, provider: libtorch_cpu.so}]}}
      - {expect: warning, facts: {defects: [{kind: missing-symbol, package: my-op, provider: libtorch_cpu.so, fatal: false}]}}
      - {expect: nothing, facts: {defects: [{kind: missing-symbol, package: torch, provider: libtorch_cpu.so}]}}

  - id: cuda-library-missing
    title: "{defect.package} needs {defect.subject}, which is not to be found"
    severity: error
    cause: >-
      The number in a CUDA library's name is its major version. Either the wheel that holds it was removed, or
      the package was built for another CUDA major than the one that is installed.
    impact: The import fails with "cannot open shared object file".
    cases:
      - when: {defect: missing-library, subject: '(cu(?!rl)|nv|npp).*\.dll', fatal: true}
        impact: &dll_fails The import fails with "DLL load failed" or WinError 126, which name another file.
      - when: {defect: missing-library, subject: &cuda_library 'lib(cu(?!rl|ps)|nv|nccl|npp).*|(cu(?!rl)|nv|npp).*\.dll', fatal: true}
      - when: {defect: missing-library, subject: *cuda_library}
        severity: warning
        impact: &partly The part of it that needs this library fails.
      - when: [{fact: host.os, is: windows}, {fact: visible_gpus, present: true}, {check: framework-lacks-libraries}, {check: framework-was-meant-for-gpu}]
        severity: warning
        title: "{blamed} cannot find the DLLs of CUDA {framework_cuda} or cuDNN"
        impact: Asked for the GPU, onnxruntime and TensorFlow run on the CPU, and CTranslate2 (faster-whisper) stops.
        packages: ["{blamed}"]
        evidence: ["{framework_needs}"]
        remedies:
          # A torch for CUDA brings cuBLAS and, from 2.4 on, cuDNN 9. These releases ask for the same.
          - install: Move to a CTranslate2 that uses torch's cuBLAS and cuDNN 9.
            require: ["ctranslate2>=4.5"]
            when: [{fact: frameworks.ctranslate2.missing_libraries, present: true}, {package: ctranslate2, version: ">=4,<4.5"}, &torch_12 [{fact: torch.cuda, version: "==12.*"}, {fact: torch.version, version: ">=2.4"}]]
          - install: &same_cuda Move to an onnxruntime-gpu for torch's CUDA, and import torch before it.
            pins: {onnxruntime-gpu: 1.26.0}
            when: [&not_for_12 [&ort_lacks {fact: frameworks.onnxruntime-gpu.missing_libraries, present: true}, {not: {package: onnxruntime-gpu, version: ">=1.19,<1.27"}}, *torch_12], {fact: python.version, version: ">=3.11"}]
          - install: *same_cuda
            require: ["onnxruntime-gpu>=1.19"]
            when: [*not_for_12, {fact: python.version, version: "<3.11"}]
          - install: *same_cuda
            require: ["onnxruntime-gpu>=1.27"]
            when: [*ort_lacks, {package: onnxruntime-gpu, version: "<1.27"}, {fact: torch.cuda, version: "==13.*"}, {fact: python.version, version: ">=3.11"}]
          - step: "These folders have them, and are not searched. Put them on PATH before the program starts: {framework_folders}"
            when: {check: framework-misses-folders}
          - step: >-
              To use the installed release, get those DLLs from NVIDIA's wheels (nvidia-cublas, nvidia-cudnn and the like) or
              installers, in the major versions that their names end in, and put their folders on PATH.
            when: {not: {check: framework-misses-folders}}
      - when: [{fact: visible_gpus, present: true}, {check: framework-lacks-libraries}, {check: framework-was-meant-for-gpu}]
        severity: warning
        title: &framework "{blamed} cannot find its CUDA libraries"
        impact: &on_cpu It runs on the CPU, with no more than a line in its log.
        packages: ["{blamed}"]
        evidence: ["{framework_needs}"]
        remedies: &framework_remedies
          - step: >-
              Install its CUDA {framework_cuda} libraries through its own extra (tensorflow[and-cuda], jax[cuda12] or
              jax[cuda13], onnxruntime-gpu[cuda,cudnn]). If torch here uses another CUDA major, do so in a separate
              environment: the two sets of wheels overwrite each other.
      - when: [{fact: visible_gpus, present: true}, {check: framework-lacks-libraries}]
        severity: note
        title: *framework
        impact: *on_cpu
        packages: ["{blamed}"]
        evidence: ["{framework_needs}"]
        remedies: *framework_remedies
    remedies:
      - install: Install {defect.culprits}, at the version that torch requires.
        require: ["{defect.reinstall}"]
        when: &of_torch {defect: missing-library, package: torch}
      - step: Install or compile the build of {defect.package} that matches torch {torch.version}.
        when: {not: *of_torch}
    avoid: [Linking one major version under the name of another., "Updating the driver, which does not hold these libraries."]
    logs:
      - text: ["Failed to create CUDAExecutionProvider", "onnxruntime_providers_cuda.{dll|so} ... {cannot open shared object|which is missing}", "LoadLibrary failed with error 126 ... onnxruntime_providers_cuda.dll"]
        title: onnxruntime-gpu was built for a CUDA or cuDNN that is not there
        packages: [onnxruntime-gpu]
        remedies:
          - step: >-
              Install the onnxruntime-gpu that was built for torch's CUDA and cuDNN majors, and import torch before it. On the
              default index, 1.18 and earlier are for CUDA 11, and 1.19 began CUDA 12 with cuDNN 9.
      - text: ["{libcudnn_ops_infer.so.8|libcudnn_cnn_infer.so.8|cudnn_ops_infer64_8.dll}"]
        near: [Could not load library, Could not locate]
        title: A library needs cuDNN 8, and it is not to be found
        remedies:
          - step: With faster-whisper or WhisperX, upgrade ctranslate2 to 4.5 or later, which uses the cuDNN 9 that torch brings from 2.4 on.
          - step: Otherwise install cuDNN 8, and put its lib folder on LD_LIBRARY_PATH (on Windows, its bin folder on PATH).
      - text:
          - "{library=libcudart*|libcublas*|libcudnn*|libcufft*|libcurand*|libcusparse*|libcusolver*|libcupti*|libnccl*|libnvrtc*|libnvshmem*|libcufile*|libnvJitLink*|libnvToolsExt*|libnpp*}: cannot open shared object"
          - "{Could not load dynamic library|Could not load library|Could not locate} {library=libcudnn*|libcudart*|libcublas*|cudnn*|cudart64*|cublas*|cufft64*|cusolver64*|cusparse64*|curand64*|zlibwapi*}"
          - "Unable to load any of ... {library=libcudnn*|cudnn*}"
          - "Library {library=libcu*|cublas*|cudnn*} is not found or cannot be loaded"
          - "{library=libcu*|libnv*}... not found in the system path"
          - "depends on {library=cu*.dll} which is missing"
          - "Cannot dlopen some GPU libraries"
          - "Invalid handle. Cannot load symbol {cudnn|cublas}*"
          - "Library {library=cudart|cublasLt|nvrtc} is not initialized"
        unless: [Ignore above cudart dlerror, "Error: libcuda.so"]
        check: wheel-of-cuda-library
      - {text: ["{library=cudnn*.dll|cublas*.dll|cudart64*.dll} {not found|was not found|is missing}", "Could not find '{library=cudart64*|cudnn64*}'"], unless: [Ignore above cudart dlerror]}
    explain:
      title: A CUDA library that the program needs is not to be found
      impact: The import fails, or the work falls back to the CPU.
      packages: ["{log.package}"]
      remedies:
        - step: >-
            It asks for {log.library}, and the number in that name is the major version that it was built for.
        - step: >-
            If `pip list` shows that library's nvidia-* wheel in this major, put its lib folder under site-packages/nvidia on
            LD_LIBRARY_PATH (on Windows, its bin folder on PATH); for onnxruntime, importing torch first is enough.
        - step: If it shows none, install {log.wheel} and do the same, unless torch needs another major of that wheel.
        - step: Otherwise reinstall {log.package}, in its build for the CUDA that torch has.
        - step: Or install the build of the asking package for the CUDA that you have, or that major of the library.
    sources: [*ld_so]
    examples:
      - {expect: error, facts: {defects: [{kind: missing-library, package: torch, subject: libcudnn.so.9}]}}
      - {expect: warning, facts: {gpus: [*gpu], frameworks: {onnxruntime-gpu: &lacking {cuda: "12", missing_libraries: [libcublas.so.12]}}}}
      - {expect: note, facts: {gpus: [*gpu], torch: {version: 2.14.1}, frameworks: {tensorflow: *lacking}}}
      - {expect: nothing, facts: {frameworks: {onnxruntime-gpu: *lacking}}}
      - {expect: error, facts: {defects: [{kind: missing-library, package: mmcv, subject: cudart64_110.dll}]}}
      - {expect: warning, facts: {host: {os: windows}, gpus: [*gpu], frameworks: {ctranslate2: {cuda: "12", missing_libraries: [cublas64_12.dll]}}}}
      - {expect: nothing, facts: {defects: [{kind: missing-library, package: torch, subject: libcurl.so.4}]}}

  - id: shared-library-missing
    title: "{defect.package} needs {defect.subject}, which is not to be found"
    severity: error
    cause: The binary expects a library from the system or from conda, which slim images and copied environments lack.
    impact: The import fails with "cannot open shared object file".
    when: {defect: missing-library}
    cases:
      - when: {defect: missing-library, subject: &dll '.*\.(dll|pyd)', fatal: true}
        impact: *dll_fails
        remedies: &dll_remedies
          - install: Install {defect.culprits}, at the version that torch requires.
            require: ["{defect.reinstall}"]
            when: &required_by_torch {defect: missing-library, package: torch, culprit: '(?!torch$).*'}
          - step: >-
              Install what {defect.subject} belongs to, or a build of {defect.package} that brings it. If you have the file, give
              its folder to os.add_dll_directory before the import.
            when: {not: *required_by_torch}
        avoid: &no_downloads [Fetching the DLL from a download site. Nothing vouches for such files.]
      - {when: {defect: missing-library, subject: *dll}, severity: warning, impact: *partly, remedies: *dll_remedies, avoid: *no_downloads}
      - when: {defect: missing-library, fatal: true}
      - {when: {defect: missing-library}, severity: warning, impact: *partly}
    remedies:
      - step: Install the system or conda package that holds {defect.subject}, or install {defect.package} again.
    logs:
      - text: "{library=libpython*}: cannot open shared object"
        weight: general
        remedies: [{step: "Add the lib folder of that Python to LD_LIBRARY_PATH; in conda, $CONDA_PREFIX/lib. If the number is another Python's, the package was built for that one."}]
      - text: "<library>: cannot open shared object"
        check: missing-library
        weight: fallback
        unless: [libnvinfer, libtensoradapter_pytorch*, Ignore above cudart dlerror, Failed to load image Python extension, "Failed to load FFmpeg* extension"]
    explain:
      title: The library {log.library} is not to be found
      remedies:
        - step: "Install it: {log.how}."
        - step: Install the system or conda package that holds {log.library}. On Debian and Ubuntu, `apt-file search` names it.
        - step: If it belongs to the project, or is on this machine already, build or find it, and add its folder to LD_LIBRARY_PATH.
    sources: [*ld_so]
    examples:
      - {expect: error, facts: {defects: [{kind: missing-library, package: torch, subject: libopenblas.so.0}]}}
      - {expect: nothing, facts: {defects: [{kind: missing-library, package: torch, subject: libcudnn.so.9}]}}

  - id: library-symbol-missing
    title: A library that {defect.package} loads is not the one it was built with
    severity: error
    cause: A library was replaced by an older or different build, which lacks functions that the package calls.
    impact: The import fails with an undefined symbol.
    when: {defect: [missing-symbol, missing-version]}
    remedies:
      - install: Install {defect.culprits} again, in a version that fits.
        remove: ["{defect.remove}"]
        reinstall: ["{defect.reinstall}"]
    logs:
      - text: "undefined symbol: <symbol>"
        weight: fallback
        decide: Which copy of the library `ldd` shows for the file that the message names.
      - {text: "symbol <symbol>{,|} version * not defined in file", weight: fallback}
      - text: ["<module>.cpython-*.so: undefined symbol"]
        weight: last
        title: The compiled module {log.module} was built against other libraries than it finds
        remedies: [{step: "Reinstall or rebuild the package that has {log.module}, for the installed torch and CUDA, with pip's --no-cache-dir and --no-build-isolation."}]
    explain:
      title: A library is not the one that its user was built with, and lacks {log.symbol}
      remedies:
        - step: Reinstall {log.package}, or rebuild {log.package} from a clean folder, against the libraries that are there now.
        - step: Try without LD_LIBRARY_PATH and LD_PRELOAD, which can put another release's library in front. Otherwise reinstall the library that is named, in the version that its user was built against.
        - step: "`envdoctor` in that environment follows the loader, and names the package or the variable at fault."
    sources: [*ld_so]
    examples:
      - {expect: error, facts: {defects: [{kind: missing-symbol, package: torch, provider: libcublas.so.12}]}}
      - {expect: nothing, facts: {defects: [{kind: missing-symbol, package: torch, provider: libnccl.so.2}]}}
