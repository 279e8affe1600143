# Installs and builds that fail for lack of something other than the CUDA toolkit.
format: 1
shared:
  - &triton_on_a_gpu {host: {os: linux}, packages: {triton: {}}, gpus: [{name: A10, visible: true}]}

rules:
  - id: build-isolation-no-torch
    title: A package's build script needs torch, and the installer builds it where there is none
    severity: error
    cause: >-
      pip and uv build each package in a temporary environment that holds only its declared build tools. The torch
      in your environment is not visible from there.
    impact: The install fails with "No module named 'torch'", even where torch is installed.
    logs:
      - text:
          - "No module named 'torch'"
          - "{Torch|PyTorch} is required to {build|compile|install}"
          - Unable to pre-compile ops without torch installed
        near:
          - pip-build-env*
          - Getting requirements to build {wheel|editable}
          - get_requires_for_build_*
          - prepare_metadata_for_build_*
          - setuptools/build_meta.py
          - The build backend returned an error
          - Build backend failed to
          - not supporting PEP 517 builds
        instead_of: [torch-not-installed]
      - text: "No module named 'torch'"
        near: [python setup.py egg_info, metadata-generation-failed, subprocess-exited-with-error]
        title: A package's build script needs torch before the installer has provided it
        instead_of: [torch-not-installed]
      - "Module 'torch' is missing, please make sure it is specified in the 'build-system.requires'"
      - "depends on `torch`, but doesn't declare it as a build dependency"
    remedies:
      - step: Install torch first, in a command of its own, and the build tools.
        run: [["{pip_install}", setuptools, wheel, ninja, packaging]]
      - step: Then repeat the install that failed, with `--no-build-isolation` added. pip and uv both take it.
    avoid:
      - Reinstalling a torch that imports.
      - Adding torch to the package's build requirements. It is then compiled against the newest torch instead of yours.
    sources: [pip's help for --no-build-isolation, "a build of a setup.py that imports torch, with pip and with uv"]
    examples:
      - {expect: error, log: "Getting requirements to build wheel ... error\nModuleNotFoundError: No module named 'torch'"}
      - {expect: nothing, log: "ModuleNotFoundError: No module named 'torch'"}

  - id: build-toolchain-missing
    title: A compiler or another build tool is missing
    severity: error
    cause: >-
      Extensions, Triton and torch.compile compile C or C++ on your machine, the last two while the program runs.
      Slim images, embedded Pythons and Windows come without the tools.
    impact: The install, or the first compiled call, fails.
    cases:
      - when: [{fact: host.os, is: linux}, {package: triton}, {fact: visible_gpus, present: true}, {fact: compiler, present: false}]
        severity: note
        title: There is no C compiler, which torch.compile and Triton need
        impact: Ordinary torch code runs. torch.compile and Triton kernels fail.
    logs:
      - text:
          - "Python.h: No such file or directory"
          - "fatal error: Python.h"
          - "fatal error: 'Python.h' file not found"
          - "Cannot open include file: 'Python.h'"
          - "include file 'Python.h' not found"
          - "LNK1104: cannot open file 'python3*.lib'"
        title: Python's development files are missing
        remedies: &headers
          - step: >-
              Install the headers of this very Python: for 3.11, `apt install python3.11-dev` or `dnf install
              python3.11-devel`. Pythons from conda and uv come with them.
          - step: For an embedded Python on Windows, copy the `include` and `libs` folders of a full install of the same version beside its python.exe.
      - text:
          - Ninja is required to load C++ extensions
          - "No such file or directory: 'ninja'"
        title: ninja is not on PATH
        remedies:
          - step: Install it, and activate the environment, so that its programs are on PATH.
            run: [["{pip_install}", ninja]]
      - text: [CMake must be installed to build, CMake is not installed on your system, "No such file or directory: 'cmake'", "cmake: {command|} not found"]
        unless: [CMake Error]
        title: The build needs CMake, which is not on PATH
        remedies:
          - step: Install it, and activate the environment, so that its programs are on PATH. The build needs a C++ compiler too.
            run: [["{pip_install}", cmake]]
          - step: If an isolated build still misses it, install CMake from your system's packages or from cmake.org.
      - text:
          - Microsoft Visual C++ * {or greater|} is required
          - "{Compiler: cl is not found|Compiler: cl.exe is not found}"
          - "Cannot find compiler 'cl.exe' in PATH"
          - "Command '['where', 'cl']' returned non-zero"
          - Could not locate a supported Microsoft Visual C++ installation
          - Unable to find vcvarsall.bat
          - Could not find MSVC/GCC/CLANG installation
          - "command 'cl.exe' failed: {None|No such file or directory}"
          - "{cl|cl.exe|nmake} is not recognized as an internal or external command"
        title: Microsoft's C++ compiler is missing, or not on PATH
        remedies:
          - &msvc
            step: >-
              On Windows, install the Visual Studio Build Tools with "Desktop development with C++", and start the
              program from the "x64 Native Tools Command Prompt".
      - text: ["{cuda_utils.cpython*|cuda_utils.cp3*} ... {-lcuda|-l:libcuda.so.1}"]
        near: [CalledProcessError, returned non-zero]
        unless: [cannot find -lcuda]
        weight: likely
        title: Triton could not compile its driver module, most often for lack of Python's headers
        decide: The compiler's own message, further up. This cause names Python.h.
        remedies: *headers
      - text: "Error checking compiler version for cl:"
        near: ["WinError 2"]
        weight: fallback
        remedies: [*msvc]
      - Failed to find {C|C++} compiler
      - No working C++ compiler found
      - "{Compiler: g++ is not found|Compiler: gcc is not found|Compiler: clang++ is not found}"
      - "command '{gcc|g++|cc|c++|clang|*-gcc|*-g++|*-cc}' failed: No such file or directory"
      - "unable to execute '{gcc|g++|cc|c++|clang|*-gcc|*-g++|*-cc}': No such file"
      - "No such file or directory: '{gcc|g++|c++|cc}'"
      - "{cannot execute|error trying to exec} 'cc1plus'"
      - "Command '['which', {'c++'|'g++'}]' returned non-zero"
      - "CalledProcessError ... ['which', {'c++'|'g++'}]"
      - No CMAKE_{C|CXX}_COMPILER could be found
      - CMAKE_{C|CXX}_COMPILER not set, after EnableLanguage
      - "xcrun: error: invalid active developer path"
      - "include file '{pyconfig.h|stdlib.h|basetsd.h|io.h}' not found"
      - "Cannot open include file: '{pyconfig.h|basetsd.h|io.h|crtdefs.h|corecrt.h}'"
      - {text: Failed to find Python libs}
      - {text: "Failed to find {MSVC|Windows SDK}", weight: fallback}
    remedies:
      - step: >-
          On Linux, install a C and C++ compiler: `apt install build-essential`, or `dnf install gcc gcc-c++`. An
          image needs it at run time too. On macOS, run `xcode-select --install`.
      - *msvc
    avoid: ["Reinstalling Triton or CUDA.", "The Visual C++ Redistributable, which holds no compiler."]
    sources:
      - triton/runtime/build.py in Triton 3.8.0
      - torch/utils/cpp_extension.py and torch/_inductor/exc.py in torch 2.14.1
      - github.com/woct0rdho/triton-windows
    examples:
      - {expect: note, facts: *triton_on_a_gpu}
      - {expect: nothing, facts: {<<: *triton_on_a_gpu, compiler: {path: /usr/bin/gcc}}}
      - {expect: error, log: "main.c:4:10: fatal error: Python.h: No such file or directory"}
      - {expect: error, log: "error: Microsoft Visual C++ 14.0 or greater is required."}
      - {expect: error, log: "error: command 'x86_64-linux-gnu-gcc' failed: No such file or directory"}
      - {expect: nothing, log: "error: command 'gcc' failed with exit status 1"}

  - id: extension-source-outdated
    title: An extension's C++ source was written for an older torch
    severity: error
    cause: torch's C++ interface changes between releases. AT_CHECK went in 1.5, and nearly all of THC in 1.11.
    impact: The extension does not compile.
    logs:
      - text:
          - "fatal error: THC/THC*.h"
          - "THC/THC*.h: No such file"
          - "Cannot open include file: 'THC/THC*.h'"
          - "{THCudaCheck|THCState*|THCCeilDiv|THCudaMalloc|THCudaFree} was not declared in this scope"
          - 'identifier {THCudaCheck|THCState*|THCCeilDiv|THCudaMalloc|THCudaFree} is undefined'
        remedies:
          - &later_source {step: "Look for a later release or a maintained fork of the extension."}
          - step: >-
              Or port it. Include <ATen/cuda/CUDAContext.h> in place of <THC/THC.h>, delete `extern THCState *state`,
              and write AT_CUDA_CHECK for THCudaCheck and at::ceil_div, from <ATen/ceil_div.h>, for THCCeilDiv.
      - text: ["AT_CHECK was not declared in this scope", "identifier AT_CHECK is undefined", "undeclared identifier 'AT_CHECK'"]
        remedies: [{step: "In the extension's sources, replace AT_CHECK by TORCH_CHECK, which takes the same arguments."}]
      - text:
          - "cannot convert {const|} at::DeprecatedTypeProperties to c10::ScalarType"
          - "no suitable conversion function from {const|} at::DeprecatedTypeProperties to c10::ScalarType"
        remedies: [{step: "In each AT_DISPATCH line that the compiler names, replace `.type()` by `.scalar_type()`."}]
      - text: ["C++{14|17|20} or later compatible compiler is required to use {PyTorch|ATen}", "You need C++{14|17|20} to compile PyTorch"]
        remedies: [{step: "In the extension's setup.py, raise each `-std=c++` flag to the standard that the message names."}]
    remedies: [*later_source]
    avoid: ["Copying headers from an old torch into the installed one. The code behind them is gone too."]
    sources: [torch/include in torch 2.14.1, github.com/CoinCheung/pytorch-loss/pull/37, github.com/MVIG-SJTU/AlphAction/issues/13]
    examples:
      - {expect: error, log: "nms.cu:5:10: fatal error: THC/THC.h: No such file or directory"}
      - {expect: error, log: "ops.cpp:9:3: error: 'AT_CHECK' was not declared in this scope"}
      - {expect: nothing, log: "ops.cpp:9:3: error: 'count' was not declared in this scope"}

  - id: python-too-new-for-compile
    title: This torch cannot compile on this Python or system
    severity: error
    cause: torch.compile reads Python's bytecode, so it supports each new Python later than the rest of torch does.
    impact: torch.compile fails, also where a library calls it at import.
    logs:
      - "{Dynamo|torch.compile} is not supported on Python"
      - not yet supported for torch.compile
    remedies:
      - step: Upgrade torch with its companions (see `envdoctor recommend`), use an earlier Python, or remove the call to torch.compile.
    avoid: ["Deleting the check from torch. The compiler then misreads the bytecode."]
    sources: [torch/__init__.py and torch/_dynamo/eval_frame.py in torch 2.14.1]
    examples:
      - {expect: error, log: "RuntimeError: Dynamo is not supported on Python 3.12+"}
      - {expect: nothing, log: "torch._dynamo.exc.Unsupported: call_method is not supported"}

  - id: python-externally-managed
    title: pip may not install into this Python, which belongs to the system
    severity: error
    cause: The distribution marks its Python as managed by its own package manager, so that pip cannot break system tools.
    impact: Nothing is installed.
    logs: ["error: externally-managed-environment", This environment is externally managed]
    remedies:
      - step: Make a virtual environment, activate it with `source .venv/bin/activate`, and install there.
        run: [[python3, -m, venv, .venv]]
    avoid: ["--break-system-packages, sudo pip, or deleting the EXTERNALLY-MANAGED file."]
    sources: [Debian 12's EXTERNALLY-MANAGED file]
    examples:
      - {expect: error, log: "error: externally-managed-environment"}
      - {expect: nothing, log: "WARNING: Running pip as the 'root' user can result in broken permissions"}

  - id: python-module-not-built
    title: This Python was compiled without one of its standard modules
    severity: error
    cause: A Python that is built from source, as pyenv's are, leaves out each module whose C library had no headers at the time.
    impact: torchvision, pandas and datasets fail at import, since they use lzma or bz2.
    logs: ["No module named '{_lzma|_bz2|_sqlite3|_ctypes|_ssl}'"]
    remedies:
      - step: Install the headers, as here on Debian and Ubuntu, then build Python again. Pythons from conda and uv are complete.
        run: [[sudo, apt, install, liblzma-dev, libbz2-dev, libsqlite3-dev, libffi-dev, libssl-dev]]
    avoid: ["Looking for the module with pip, or copying its file from another Python."]
    sources: [lzma.py and bz2.py in Python's standard library]
    examples:
      - {expect: error, log: "ModuleNotFoundError: No module named '_lzma'"}
      - {expect: nothing, log: "ModuleNotFoundError: No module named '_ssl_helpers'"}

  - id: install-out-of-space
    title: The disk filled up during an install
    severity: error
    cause: >-
      A CUDA build of torch takes several gigabytes, and pip first unpacks it in the temporary folder, which is often
      a small file system of its own.
    impact: The install stops, and may leave packages half written.
    logs: ["Could not install packages due to an {OSError|EnvironmentError}: [Errno {28|122}]"]
    remedies:
      - step: Set TMPDIR to a folder on a disk with 15 GB free, and repeat the install with `--no-cache-dir`.
      - step: On a machine without an NVIDIA GPU, install the much smaller CPU build (see `envdoctor recommend`).
    sources: [pip/_internal/commands/install.py and pip/_internal/utils/temp_dir.py]
    examples:
      - {expect: error, log: "ERROR: Could not install packages due to an OSError: [Errno 28] No space left on device"}
      - {expect: nothing, log: "ERROR: Could not install packages due to an OSError: [Errno 13] Permission denied"}

  - id: opencv-needs-gui-libraries
    title: OpenCV needs desktop libraries that this system lacks
    severity: error
    cause: The opencv-python wheel can open windows, so it links against libGL and GLib. Servers and slim images have neither.
    impact: Importing cv2 fails.
    logs:
      - text: &no_gui ["libGL.so.1: cannot open shared object", "libgthread-2.0.so.0: cannot open shared object"]
        under: [cv2]
        instead_of: [shared-library-missing]
      - {text: *no_gui, near: [cv2, opencv], instead_of: [shared-library-missing]}
    packages: [opencv-python]
    remedies:
      - step: Install the two libraries, as here on Debian and Ubuntu.
        run: [[sudo, apt, install, libgl1, libglib2.0-0]]
      - step: &headless Or, if nothing opens a window, swap the wheel for the one without them.
        run: [&both ["{pip_uninstall}", opencv-python, opencv-python-headless], ["{pip_install}", opencv-python-headless]]
        when: {not: &numpy_one [{fact: packages.numpy, present: true}, {package: numpy, version: "<2"}]}
      # Its newest releases would bring NumPy 2.
      - step: *headless
        run: [*both, ["{pip_install}", opencv-python-headless, "numpy<2"]]
        when: *numpy_one
    avoid: ["Installing both wheels. They overwrite each other's files."]
    sources: [the README of opencv-python-headless]
    examples:
      - expect: error
        log: |
          Traceback (most recent call last):
            File "detect.py", line 1, in <module>
              import cv2
          ImportError: libGL.so.1: cannot open shared object file: No such file or directory
      - {expect: nothing, log: "ImportError: libfoo.so.1: cannot open shared object file: No such file or directory"}

  - id: compiler-failed
    title: A build from source has failed
    severity: warning
    cause: Sources that others can build mostly fail for lack of a header, or under another compiler, CUDA toolkit or torch than theirs.
    impact: The package or extension is not built.
    logs:
      - says:
          - >-
            {*.cpp:*:*: error|*.cc:*:*: error|*.c:*:*: error|*.h:*:*: error|*.hpp:*:*: error|*.cu(*): error|*.cuh(*): error|): error C2*|error LNK*|detected in the compilation of|ld returned 1 exit status|g++: error|gcc: error|CompileError|error: could not compile|CMake Error|Configuring incomplete, errors occurred|CMakeDetermine*.cmake|make: ... ] Error *|FAILED: ... /build/temp.*|Command '['cmake', ... returned non-zero exit status}
        decide: The first line with `error`. If you have changed the sources, it may be in your change.
    remedies:
      - step: Prefer a prebuilt wheel, or a newer release of the project.
      - step: >-
          To build it, use the versions of the compiler (gcc or Visual Studio), of the CUDA toolkit and of torch that the project
          names, with nvcc on PATH and CUDA_HOME set. Install the development headers that it lists, fetch its git submodules,
          and delete the build folder first.
    sources: [the message itself]
    examples:
      - {expect: warning, log: "ops.cpp:12:3: error: 'uint32_t' does not name a type"}
      - {expect: nothing, log: "ops.cpp:12:3: warning: unused variable 'n'"}
