# Libraries with native code of their own, beside torch.
format: 1
shared:
  - &cuda_torch {version: 2.14.1+cu130, accelerator: cuda, cuda: 13.0}
  - &a10 [{name: A10, capability: "8.6", visible: true}]
  - &uses_a_gpu [{fact: torch.accelerator, is: cuda}, {fact: visible_gpus, present: true}]

rules:
  - id: torchcodec-load-failure
    title: torchcodec cannot load its library
    severity: error
    cause: >-
      torchcodec needs FFmpeg's shared libraries, and the torch that it was built for. torchaudio from 2.9 on, and
      recent dataset loaders, decode through it. Its message lists every possible cause each time.
    impact: Reading or writing audio and video fails.
    cases:
      # It declares no requirement on torch, and opens its library by hand, so only its own table tells.
      - when: {check: torchcodec-made-for-other-torch}
        severity: warning
        title: torchcodec {packages.torchcodec.version} was not made for torch {torch.version}
        evidence: ["Its README pairs this release with {made_for}"]
        packages: [torchcodec, torch]
        remedies:
          - install: Install the torchcodec that was made for this torch.
            require: ["{fitting}"]
            when: {fact: torch.version, version: ">=2.4"}
          - step: No torchcodec was made for a torch before 2.4. Uninstall it, or upgrade torch.
            when: {fact: torch.version, version: "<2.4"}
    logs:
      - text: TorchCodec is required for
        title: torchaudio needs torchcodec to read and write files, and it is not installed
        remedies:
          - &pairing
            step: >-
              Install the torchcodec that goes with your torch: 0.1 for torch 2.5, 0.2 for 2.6, 0.5 for 2.7, 0.7 for 2.8,
              0.9 for 2.9, 0.10 for 2.10, and 0.12 or later from 2.11 on.
          - &ffmpeg
            step: >-
              Install FFmpeg with its shared libraries: `apt install ffmpeg`, or `conda install -c conda-forge ffmpeg`.
              On Windows, take a "full-shared" build and put its bin folder on PATH.
      - text: &not_loaded ["Could not load libtorchcodec", "libtorchcodec*: undefined symbol", "Could not load this library: ... libtorchcodec*"]
        near: ["undefined symbol: _Z*", "Symbol not found: __Z*"]
        title: torchcodec was built for another torch
        remedies: [*pairing]
        instead_of: &nested [extension-abi-mismatch, library-symbol-missing, shared-library-missing, cuda-library-missing, windows-dll-load-failure]
      - text: *not_loaded
        near: ["{libnpp*|libnvrtc*|libcudart*|libtorch_cuda*|libc10_cuda*}: cannot open shared object"]
        title: This torchcodec is a CUDA build, and a CUDA library that it needs is missing
        remedies:
          - step: Install torchcodec from the index that your torch came from. The CPU build is enough unless you decode on the GPU.
        instead_of: *nested
      - text: *not_loaded
        instead_of: *nested
      - text:
          - start of libtorchcodec loading traceback
          - torchcodec is not installed correctly
          - To support {decoding|encoding} {audio|video*} {data|}, please install 'torchcodec'
        instead_of: *nested
      - text: "No module named 'torchcodec'"
        title: torchcodec is not installed
        remedies: [*pairing, *ffmpeg]
      - {text: ["end of libtorchcodec loading traceback", "Could not find module ... libtorchcodec*"], instead_of: [windows-dll-load-failure]}
    packages: [torchcodec]
    remedies: [*ffmpeg, *pairing]
    avoid: ["`pip install ffmpeg` or a static ffmpeg program. Neither brings the shared libraries."]
    sources: [torchcodec/_internally_replaced_utils.py and the README of torchcodec 0.17, torchaudio/_torchcodec.py in torchaudio 2.9.0]
    examples:
      - {expect: warning, facts: {torch: *cuda_torch, packages: {torchcodec: {version: 0.7.0}}}}
      - {expect: nothing, facts: {torch: {version: 2.8.0+cu128}, packages: {torchcodec: {version: 0.7.0}}}}
      - {expect: nothing, facts: {torch: *cuda_torch, packages: {torchcodec: {version: 0.17.0}}}}
      - {expect: error, log: "RuntimeError: Could not load libtorchcodec. Likely causes:"}
      - {expect: error, log: "ImportError: TorchCodec is required for load_with_torchcodec. Please install torchcodec"}
      - {expect: nothing, log: "Successfully installed torchcodec-0.9.0"}

  - id: bitsandbytes-cuda-setup
    title: bitsandbytes has no GPU library that it can load
    severity: error
    cause: >-
      bitsandbytes ships one library for each CUDA version that it knew of, and picks the one for torch's. Where
      there is none, it falls back to its CPU library. Releases before 0.43 have none for Windows.
    impact: 4-bit and 8-bit models and optimizers fail.
    cases:
      - when:
          - *uses_a_gpu
          - {fact: packages.bitsandbytes.installer, in: [pip, uv]}
          - {fact: env.BNB_CUDA_VERSION, present: false}
          - any:
              - [{package: bitsandbytes, version: "<0.48"}, {fact: torch.cuda, version: ">=13"}]
              - [{package: bitsandbytes, version: "<0.45.3"}, {fact: torch.cuda, version: ">=12.8"}]
              - [{package: bitsandbytes, version: "<0.45"}, {fact: torch.cuda, version: ">=12.6"}]
        severity: warning
        title: The wheels of bitsandbytes {packages.bitsandbytes.version} have no library for CUDA {torch.cuda}
        remedies:
          - install: Upgrade it.
            pins: {bitsandbytes: 0.50.2}
            require: [bitsandbytes>=0.48]
    logs:
      - text:
          - CUDA Setup failed despite {GPU|CUDA} being available
          - bitsandbytes was compiled without GPU support
          - Could not find the bitsandbytes {CUDA|ROCm} binary
          - Could not load bitsandbytes native library
          - bitsandbytes library load error
          - Attempted to use bitsandbytes native library functionality
          - "{Configured|No compatible} {CUDA|ROCm} binary {not|} found at ... libbitsandbytes*"
          - "Required library version not found: {libbitsandbytes*|libsbitsandbytes*}"
          - "libbitsandbytes*: undefined symbol"
          - "{undefined symbol: cadam32bit_grad*|has no attribute 'cadam32bit_grad*|function 'cadam32bit_grad*}"
          - "{undefined symbol:|has no attribute|function} {cquantize_blockwise_*|cdequantize_blockwise_*}"
          - "{undefined symbol: cget_col_row_stats|has no attribute 'cget_col_row_stats|function 'cget_col_row_stats}"
          - "name 'str2optimizer*' is not defined"
          - "Library not found: ... libbitsandbytes*"
          - "libbitsandbytes*: cannot open shared object"
          - "CUDA SETUP: Setup Failed"
          - "CUDA SETUP: CUDA detection failed"
          - CUDA is required but not available for bitsandbytes
        instead_of: [cuda-library-missing, shared-library-missing, library-symbol-missing, extension-built-without-cuda]
      - text: argument of type 'WindowsPath' is not iterable
        near: [bitsandbytes, "CUDA{_|}SETUP"]
      - text: ["libcudart.so not found in any environmental path", "No libcudart.so found! Install CUDA"]
        near: [libbitsandbytes_cpu*]
      - text: named symbol not found at line * in file
        weight: possible
        decide: Whether the machine is a Jetson, which needs a build of its own.
    follows: [cpu-only-build]
    packages: [bitsandbytes]
    remedies:
      - step: Upgrade bitsandbytes, leaving torch as it is. The newest release needs torch 2.4 or later. Then test it.
        run: [["{pip_install}", --upgrade, --no-deps, bitsandbytes], ["{python.executable}", -m, bitsandbytes]]
        unless: &before_2_4 {fact: torch.version, version: "<2.4"}
      - step: Its newest release needs torch 2.4 or later. Upgrade torch first (see `envdoctor recommend`), or take the newest bitsandbytes that allows this one.
        run: [["{pip_install}", --upgrade, bitsandbytes]]
        when: *before_2_4
      - step: If it still fails, check that torch.cuda.is_available() is True, and unset BNB_CUDA_VERSION.
    avoid:
      - Copying one of its CUDA libraries over libbitsandbytes_cpu.so.
      - bitsandbytes-windows and other forks, which stopped at old releases.
    sources:
      - bitsandbytes/cextension.py in bitsandbytes 0.41.1 and 0.50.2
      - the libraries in the wheels of bitsandbytes 0.44.1, 0.45.2, 0.45.3, 0.47.0 and 0.48.0
      - github.com/bitsandbytes-foundation/bitsandbytes/issues/1131
    examples:
      - {expect: warning, facts: {torch: *cuda_torch, gpus: *a10, packages: &old_bnb {bitsandbytes: {version: 0.47.0, installer: pip}}}}
      - {expect: nothing, facts: {torch: *cuda_torch, gpus: *a10, packages: {bitsandbytes: {version: 0.48.0, installer: pip}}}}
      - {expect: nothing, facts: {torch: *cuda_torch, packages: *old_bnb}}
      - {expect: error, log: "RuntimeError:\n    CUDA Setup failed despite GPU being available."}
      - {expect: error, log: "AttributeError: 'NoneType' object has no attribute 'cquantize_blockwise_fp16_nf4'"}
      - {expect: nothing, log: "Welcome to bitsandbytes.\nCUDA SETUP: Loading binary libbitsandbytes_cuda118.so..."}

  - id: extension-built-without-cuda
    title: An extension was built without its GPU code
    severity: error
    cause: >-
      Many setup scripts compile their CUDA sources only if they find both a GPU and a toolkit, and otherwise carry
      on in silence. During an image build there is never a GPU.
    impact: Its operations fail on GPU tensors, although torch sees the GPU.
    when: *uses_a_gpu
    cases:
      - when: [{fact: extensions.mmcv.loads, is: true}, {fact: extensions.mmcv.architectures, present: false}]
        severity: warning
        title: mmcv was built without its GPU code
        packages: [mmcv]
      - when: [{fact: extensions.mmcv-full.loads, is: true}, {fact: extensions.mmcv-full.architectures, present: false}]
        severity: warning
        title: mmcv-full was built without its GPU code
        packages: [mmcv-full]
      - when: [{fact: extensions.detectron2.loads, is: true}, {fact: extensions.detectron2.architectures, present: false}]
        severity: warning
        title: detectron2 was built without its GPU code
        packages: [detectron2]
      - when: [{fact: extensions.pytorch3d.loads, is: true}, {fact: extensions.pytorch3d.architectures, present: false}]
        severity: warning
        title: pytorch3d was built without its GPU code
        packages: [pytorch3d]
      - when: [{fact: extensions.torch-scatter.loads, is: true}, {fact: extensions.torch-scatter.architectures, present: false}]
        severity: warning
        title: torch-scatter was built without its GPU code
        packages: [torch-scatter]
    logs:
      - not compiled with GPU support
      - {text: "Device API {cuda|gpu} is not enabled", title: The installed DGL is its CPU build, remedies: [{step: "Reinstall dgl in its build for this torch and CUDA, from DGL's own page of wheels."}]}
      - "MinkowskiEngineBackend._C' has no attribute '*GPU*"
      - text: not compiled with CUDA support
        unless: ["{Torch|PyTorch|TensorFlow|Paddle*|CTranslate2 package|OpenCV} {was|is|} not compiled with CUDA"]
      - "No module named 'torch_{scatter|sparse|cluster}.*_cuda'"
      - "implementation for device cuda:* not found"
      - text: xFormers wasn't {build|built} with CUDA support
        unless: [xFormers was built for]
        weight: likely
        title: xformers is running without its GPU code
        decide: Whether `python -m xformers.info` says that it was built for another torch, which has the same effect.
        remedies:
          - step: Install the xformers that was made for your torch, from the index that your torch came from, with `--no-deps`.
      - Failed to load custom C++ ops. Running on CPU mode Only
      - text: "name '_C' is not defined"
        near: [ms_deform_attn*, groundingdino]
      - text: "name '_C' is not defined"
        not_under: [torch/__init__.py]
        weight: fallback
      - was compiled with CPU_ONLY flag
      - text: "Extension horovod.torch has not been built"
        title: Horovod was built without its extension for torch
        packages: [horovod]
        remedies: [{step: "With torch installed, reinstall horovod with HOROVOD_WITH_PYTORCH=1 set, and pip's --no-cache-dir and --no-build-isolation."}]
      - text: "No module named 'mmcv._ext'"
        title: mmcv was installed without its compiled part
        packages: [mmcv]
        remedies: [{step: "Uninstall it, and install the mmcv that was built for this torch and CUDA with `mim install mmcv` (mmcv-full for 1.x)."}]
      - text: "No module named {'amp_C'|'fused_layer_norm_cuda'|'fused_adam_cuda'|'fused_weight_gradient_mlp_cuda'}"
        title: apex was installed without its compiled part
        packages: [apex]
        remedies: [{step: "Build apex again from its clone, with its --cpp_ext and --cuda_ext options, as its README says. That needs the CUDA toolkit of torch's version."}]
      - text: "No module named 'MultiScaleDeformableAttention'"
        title: An extension was installed without its compiled part
      - text: "cannot import name '_C' from {'detectron2'|'sam2'|'pytorch3d'|'groundingdino'|'maskrcnn_benchmark'}"
        weight: likely
        title: An extension's compiled part is missing
        decide: Whether Python runs inside the project's source folder, which then hides the installed, compiled copy.
    follows: [cuda-toolkit-missing]
    remedies:
      - step: >-
          Install a CUDA toolkit of the version in torch.version.cuda, and point CUDA_HOME at it. In an image build,
          also set FORCE_CUDA=1, and TORCH_CUDA_ARCH_LIST to your GPU's capability, such as "8.6".
      - step: In the extension's source folder, delete the `build` folder and compile it again.
        run: [["{pip_install}", --no-build-isolation, --no-cache-dir, --force-reinstall, --no-deps, .]]
    avoid: ["Setting CUDA_HOME without building again.", "Reinstalling torch, which is not at fault."]
    sources: [github.com/facebookresearch/maskrcnn-benchmark/issues/46, github.com/chen742/PiPa/issues/12, github.com/rusty1s/pytorch_scatter/issues/384]
    examples:
      - {expect: warning, facts: {torch: *cuda_torch, gpus: *a10, extensions: {mmcv: {loads: true}}}}
      - {expect: nothing, facts: {torch: *cuda_torch, gpus: *a10, extensions: {mmcv: {loads: true, architectures: [sm_86]}}}}
      - {expect: nothing, facts: {torch: *cuda_torch, extensions: {mmcv: {loads: true}}}}
      - {expect: error, log: "RuntimeError: nms_impl: implementation for device cuda:0 not found."}
      - {expect: error, log: "RuntimeError: Not compiled with CUDA support"}
      - {expect: nothing, log: "AssertionError: Torch not compiled with CUDA enabled"}

  - id: openmp-duplicate-runtime
    title: Two copies of the OpenMP runtime are loaded into one process
    severity: error
    cause: >-
      Two packages each bring their own, most often conda's NumPy with MKL beside a torch from pip. The second copy
      stops the program.
    impact: Python aborts. In a notebook the kernel dies without a message.
    cases:
      - when: [{defect: second-openmp, fatal: true}, &tolerated {fact: env.KMP_DUPLICATE_LIB_OK, in: ["TRUE", "True", "true", "1"]}]
        severity: warning
        title: &second_openmp A second OpenMP runtime lies beside torch's
        impact: KMP_DUPLICATE_LIB_OK lets both run, so a program that uses both may crash or compute wrong results.
        remedies: &one_openmp
          - step: If nothing here needs {defect.provider}, uninstall it. Otherwise keep it and torch in separate environments or processes.
            run: [["{pip_uninstall}", "{defect.provider}"]]
            when: &of_a_wheel {defect: second-openmp, provider: .+}
          - step: >-
              Reinstall NumPy, SciPy, scikit-learn and torch from one source: in a new environment, all of them with
              pip, or all from conda-forge.
            when: {not: *of_a_wheel}
      - when: {defect: second-openmp, fatal: true}
        severity: warning
        title: *second_openmp
        impact: 'A program that starts both aborts with "OMP: Error #15". In a notebook the kernel dies without a message.'
        remedies: *one_openmp
      - when: {defect: second-openmp}
        severity: note
        title: "{defect.provider} brings a copy of torch's OpenMP runtime"
        impact: 'They share the copy that is loaded first. If a program aborts with "OMP: Error #15", import torch first.'
        remedies: []
      - when: *tolerated
        severity: note
        title: KMP_DUPLICATE_LIB_OK lets two OpenMP runtimes run in one process
        impact: If two are loaded, the program may crash or compute wrong results instead of stopping.
    logs:
      - "Initializing {libiomp*|libomp*}, but found"
      - "but found {libiomp*|libomp*|unknown library} already initialized"
      - multiple copies of the OpenMP runtime have been linked
      - "OMP: Error #15"
      - {text: KMP_DUPLICATE_LIB_OK=TRUE to allow the program to continue}
    remedies:
      - step: >-
          Reinstall NumPy, SciPy, scikit-learn and torch from one source: in a new environment, all of them with
          pip, or all from conda-forge.
      - step: To see which files are loaded, install threadpoolctl and run this with the packages that you import.
        run: [["{python.executable}", -m, threadpoolctl, -i, numpy, torch]]
    avoid:
      - KMP_DUPLICATE_LIB_OK=TRUE as the cure. The runtime's own message says that results may then be wrong.
      - Deleting libiomp5md.dll from a package, which its next update undoes.
    sources: [github.com/dmlc/xgboost/issues/1715, "the runtime's own hint, in github.com/stitionai/devika/issues/125"]
    examples:
      - {expect: note, facts: {env: {KMP_DUPLICATE_LIB_OK: "TRUE"}}}
      - {expect: warning, facts: {defects: [{kind: second-openmp, package: torch, provider: intel-openmp}]}}
      - {expect: note, facts: {defects: [{kind: second-openmp, package: torch, provider: ctranslate2, fatal: false}]}}
      - {expect: nothing, facts: {env: {KMP_DUPLICATE_LIB_OK: "FALSE"}}}
      - {expect: error, log: "OMP: Error #15: Initializing libomp.dylib, but found libiomp5.dylib already initialized."}
      - {expect: nothing, log: "OMP: Info #276: omp_set_nested routine deprecated"}
