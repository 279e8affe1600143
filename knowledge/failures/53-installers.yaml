# What pip, uv and conda say when they cannot install a package, whichever it is.
format: 1
shared:
  - &offline [Failed to establish a new connection, Temporary failure in name resolution, ProxyError, SSLError, ConnectTimeoutError]
  - &pip "the output of pip and uv for each case"

rules:
  - id: no-matching-release
    title: "{log.wanted} cannot be installed: {log.why}"
    severity: error
    cause: The installer found no file that fits the requirement, this Python and this platform together.
    impact: The install stops.
    packages: ["{log.name}", "{log.parent}"]
    logs:
      - text:
          - "No matching distribution found for <name>"
          - "Could not find a version that satisfies the requirement <name>"
          - "Unable to find installation candidates for <name>"
          - "Distribution <name>==... can't be installed because it doesn't have a source distribution"
          - "Because {all versions of|} <name>{=|>|<| }... {has|have} no wheels with a matching"
          - "{there is no version of|there are no versions of} <name>"
          - "Because <name> was not found in the package registry"
        unless: *offline
        check: no-release
        weight: general
      - text: "Package '<name>' requires a different Python: <python> not in"
        check: needs-other-python
        title: "{log.name} needs Python {log.wanted}, and this is {log.python}"
      - text: Ignored the following versions that require a different python version
        unless: [Successfully installed]
        check: ignored-for-python
        weight: fallback
        title: pip has passed over releases that need Python {log.wanted}
        decide: Whether the install failed after this line, and for which package.
      - text: ".whl is not a supported wheel on this platform"
        check: unfit-wheel
        weight: general
        title: The wheel of {log.name} was made for {log.why}
        remedies: [{step: "Take the wheel whose name has this Python and platform, which `pip debug --verbose` lists, or use that Python."}]
      - text: ["No such file or directory: '{/croot|/opt/conda/conda-bld|/tmp/build|/home/conda/feedstock_root|/home/builder|/private/var/folders|C:/b/abs|C:/ci}"]
        near: [Could not install packages]
        title: The requirements name folders of the machine that built conda's packages
        remedies: [{step: "Remove each `@ file:///...` part from the requirements file. `pip list --format=freeze` writes one without them."}]
      - text: ["git+http... does not appear to be a Python project"]
        title: The repository has no packaging at its top, so pip cannot install it
        remedies: [{step: "Clone it, and work from its root or put that on PYTHONPATH. If its setup.py lies deeper, add #subdirectory=FOLDER to the address."}]
      - text: ["is not installable. Neither 'setup.py' nor 'pyproject.toml' found", "does not appear to be a Python project"]
        title: The folder to install holds no Python project
        remedies: [{step: "Run the command in the project's root. If the folder is empty, fetch it with `git submodule update --init --recursive`. If the project has neither file, it is not installed: install its requirements.txt, and run it from its folder."}]
      - text: ["ERROR: Wheel '<name>' located at ... .whl is invalid"]
        title: What was downloaded as the wheel of {log.name} is no wheel, or is cut short
        remedies: [{step: "Download it again, with --no-cache-dir. An address with /blob/ gives a web page; the file itself is under /resolve/ or /raw/."}]
      - text: ["Invalid requirement: ... Expected package name at the start"]
        near: ["git+https"]
        weight: general
        title: The quotes around the requirement have reached pip, as single ones do in cmd.exe
        remedies: [{step: "Put double quotes around it, or none."}]
      - text: ["Failed to deserialize cache entry", "Failed to read from the distribution cache"]
        instead_of: [source-build-failed]
        title: uv cannot read its cache, which is damaged or was written by another uv
        remedies: [{step: "Empty it with `uv cache clean`, and repeat the install."}]
      - text: ["= is not a valid operator. Did you mean =="]
        title: A requirement is written in conda's way, with one equals sign
        remedies: [{step: "If the file came from `conda list --export`, give it to `conda create --file`. For pip, write == and drop the build string after the version."}]
      - text: ["Could not open requirements file"]
        title: pip does not find the requirements file
        remedies: [{step: "Change to the folder that has it, or give its full path. A project that has a pyproject.toml or a setup.py in its place is installed with pip's `-e .`."}]
      - text: ["ERROR: Invalid requirement: ... (from line <line> of"]
        weight: general
        title: Line {log.line} of the requirements file is no requirement
        remedies: [{step: "Correct that line, or put # before it. If the whole file is a web page or a conda file, get the right one."}]
      - text: ["no matches found: <name>["]
        title: zsh takes the brackets of an extra for a pattern of file names
        remedies: [{step: "Put quotes around the requirement, brackets and all."}]
      - text: ["In --require-hashes mode, all requirements must", "Hashes are required in --require-hashes mode"]
        title: Some requirements have hashes, so pip demands them of all
        remedies: [{step: "Remove the --hash parts from the requirements file, or export it again with every package in it."}]
      - text: ["The 'sklearn' PyPI package is deprecated"]
        title: sklearn is only the name of the import
        packages: [scikit-learn]
        remedies: [{step: "Write scikit-learn for sklearn in the requirements.", run: [["{pip_install}", scikit-learn]]}]
      - text: ["You tried to install 'pytorch'. The package named for PyTorch is"]
        title: pip's name for PyTorch is torch
        packages: [torch]
        remedies: [{step: "Write torch for pytorch. `envdoctor recommend` gives the command for this machine."}]
      - text: ["Please use pip<24.1 if you need", "since it has invalid metadata ... Please use pip<24.1"]
        title: A pinned release has metadata that pip refuses from 24.1 on
        packages: [pip]
        remedies: [{install: "Go back to pip 24.0 (pip<24.1), and repeat the install.", pins: {pip: "24.0"}}]
    remedies:
      - step: "{log.change}"
      - {step: "Install {log.right_package}.", run: [["{pip_install}", "{log.right_package}"]]}
      - step: If the pin comes from uv.lock, lock again with `{log.lock}`, and name this platform in tool.uv.required-environments.
      - step: It is {log.parent} that asks for it, so another release of {log.parent} may do without.
    sources: [*pip, knowledge/tables/wheel-ranges.yaml]
    examples:
      - {expect: error, log: "ERROR: No matching distribution found for onnxruntime-gpu>=1.16.0"}
      - {expect: nothing, log: "Failed to establish a new connection\nERROR: No matching distribution found for timm"}

  - id: requirements-conflict
    title: "The requirements contradict each other on {log.name}"
    severity: error
    cause: Two packages, or a package and a pin, allow no common release of a third.
    impact: The install stops.
    evidence: ["{log.why}"]
    packages: ["{log.name}", "{log.holders}"]
    logs:
      - text: The conflict is caused by
        check: conflict
        outcome: one-sided
        weight: fallback
        title: Each release of {log.holders} needs a {log.name} that pip does not find for this Python and platform
        decide: Which wheels the index lists for it. A paste that is cut may hide the other side of a real conflict.
        remedies: [{step: "Use a Python and a platform for which {log.name} has wheels; on Windows, WSL gives a Linux. Or add the index that the project's README names."}]
      - text: [The conflict is caused by, No solution found when resolving, "version solving failed"]
        check: conflict
        weight: fallback
      - text: ["pip's dependency resolver does not currently take into account", "but {you have|you'll have} ... which is incompatible"]
        check: conflict
        weight: fallback
        severity: warning
        title: The install has left {log.name} outside the bounds of {log.holders}
        impact: pip has finished. The packages that it names may fail when they are used.
        decide: Whether the program uses {log.holders}. If not, this does no harm.
        remedies: [{step: "If the program fails, install {log.wanted}. Where that breaks another package, take an older or a newer release of {log.holders}, so that they agree. Projects whose pins conflict each need a separate environment."}]
      - says: ["{because these package versions have conflicting dependencies|ResolutionImpossible}"]
        title: pip finds no releases of these packages that fit together
        evidence: []
        packages: []
        decide: The lines after "The conflict is caused by".
        remedies: [{step: "Loosen the pins that those lines name. If the wheels come from an index for one torch and CUDA, choose the index that matches the installed torch."}]
      - text: [resolution-too-deep, ResolutionTooDeep]
        title: pip gave up its search for releases that fit together
        evidence: []
        packages: []
        remedies: [{step: "Give the packages that it kept downloading a lower bound or a pin, or install the same requirements with uv."}]
    remedies:
      - step: Loosen or remove the pin on {log.name}, or change the version of {log.holders}, so that they agree. `envdoctor setup` looks for releases from the project's time.
    avoid: ["--no-deps, which only moves the failure to the import."]
    sources: [*pip]
    examples:
      - {expect: error, log: "The conflict is caused by:\nThe user requested numpy==1.19.5\nscipy 1.11.0 depends on numpy>=1.21.6"}
      - {expect: nothing, log: "Requirement already satisfied: numpy>=1.21.6"}

  - id: conda-cannot-solve
    title: conda's channels have no {log.wanted} for {log.platform}
    severity: error
    cause: An exported environment names builds of one platform, and channels drop old builds or never had them.
    impact: The environment is not made.
    packages: ["{log.holders}"]
    logs:
      - text: ["{ResolvePackageNotFound|PackagesNotFoundError} ... - python={3.1|3.1.*}"]
        unless: ["python={3.10*|3.11*|3.12*|3.13*|3.14*}"]
        title: Python 3.10 or later has been read as 3.1
        packages: []
        remedies: [{step: "Update conda, whose older releases cut such a version short. In a YAML file, write the version in quotes."}]
      - text: ["{ResolvePackageNotFound|PackagesNotFoundError} ... - cudatoolkit={=|}{12|13}*"]
        title: conda's cudatoolkit ends with 11.8
        packages: [cudatoolkit]
        remedies: [{step: "Leave it out, and install torch with pip (`envdoctor recommend`), which brings its own CUDA. To compile extensions, install cuda-toolkit."}]
      - {text: [ResolvePackageNotFound, PackagesNotFoundError, "nothing provides", "does not exist (perhaps a"], check: conda-missing}
      - text: ["CondaValueError: could not parse ... in: *.{yml|yaml}"]
        title: conda was given an environment file where it expects a plain list of packages
        remedies: [{step: "Use `conda env create -f FILE`, with the word env."}]
      - text: ["Terms of Service have not been accepted for the following channels"]
        title: conda waits for its channels' terms to be accepted
        packages: []
        remedies: [{step: "Read the terms, and accept them with `conda tos accept`. Or use conda-forge alone, with --override-channels."}]
      - text: [UnsatisfiableError, The following packages are incompatible, Could not solve for environment specs, specifications were found to be incompatible, strict channel priority may have removed packages, Found conflicts! Looking for incompatible packages]
        weight: fallback
        title: conda finds no set of packages that meets all the specs
        decide: Which of the specs that it lists the project really needs.
        remedies: [{step: "Make a new environment with only the Python that the project names, loosen the pins that the message lists, and install the rest with pip."}]
    remedies:
      - step: >-
          In the environment file, remove or loosen {log.wanted}: drop build strings (after the second `=`), channel prefixes
          and the packages of another system. Add the channel that has the rest, such as conda-forge, or install them with pip or from source.
      - step: Install torch with pip (`envdoctor recommend`). PyTorch's own channel ends with 2.5, and has no CUDA for macOS.
    sources: ["the output of conda and mamba for each case"]
    examples:
      - {expect: error, log: "ResolvePackageNotFound:\n  - libgcc-ng=9.1.0"}
      - {expect: nothing, log: "Solving environment: done"}

  - id: source-build-failed
    title: "{log.built} had to be built from source, and the build failed"
    severity: error
    cause: The installer found no wheel that fits, so it ran the package's build script.
    impact: The install stops.
    packages: ["{log.built}"]
    logs:
      - text: &failed
          - subprocess-exited-with-error
          - metadata-generation-failed
          - Failed building {wheel|editable} for
          - Could not build wheels for
          - Command errored out with exit status
          - The build backend returned an error
          - Failed to build installable wheels
          - "Building {wheel|editable} for ... did not run successfully"
          - Backend subprocess exited when trying to invoke
          - Complete output from command python setup.py egg_info
          - legacy-install-failure
          - "setup.py {bdist_wheel|egg_info|develop|install for *} did not run successfully"
          - "{Getting requirements to build wheel|Getting requirements to build editable|Building wheel for * (*)}: finished with status 'error"
        check: built-from-source
        outcome: no-wheel
        instead_of: [build-toolchain-missing, python-api-removed]
        title: "{log.why}, and building it from source failed"
        remedies: [{step: "{log.change}"}]
      - text: *failed
        check: namesake-being-built
        instead_of: [build-toolchain-missing]
        title: The index's {log.name} is not the project that is meant
        packages: ["{log.name}"]
        remedies: [{step: "Leave {log.name} out of this install. {log.advice}"}]
      - text: ["{can't find Rust compiler|Cargo, the Rust package manager, is not installed|cargo rustc ... failed with code|cargo rustc --lib ... failed}"]
        title: The package has no wheel for this Python, and building it needs Rust
        remedies:
          - step: Upgrade pip. Then use an older Python, or a newer release of the package, so that there is a wheel.
          - step: Or install Rust with rustup, and repeat the install.
      - text: ["fatal error: {'|}<header>.h{'|}{: No such file or directory| file not found}", "Cannot open include file: '<header>.h'", "fatal error: {'|}<folder>/<header>.h{'|}{: No such file or directory| file not found}", "error: <header>.h: No such file or directory"]
        check: missing-header
        weight: general
        title: The build needs the header {log.header}.h, which is not installed
        remedies: [{step: "{log.change}"}]
      - text: ["longintrepr.h{'|}{: No such file| file not found}"]
        title: The package holds C code that an old Cython wrote, and that Python 3.11 and later cannot build
        remedies: [{step: "Take a newer release of the package, or make the environment with Python 3.10."}]
      - text: ["Cython.Compiler.Errors.CompileError", Running cythonize failed]
        weight: general
        title: Cython is missing, or does not accept the package's sources
        decide: Whether the package is older than Cython 3, of 2023.
        remedies: [{step: "Take a newer release of the package. Or install Cython (for an old package, Cython<3), and repeat the install with --no-build-isolation."}]
      - text: ["fatal error: torch/extension.h: No such file", "Cannot open include file: 'torch/extension.h'"]
        title: The compiler does not find torch/extension.h
        packages: [torch]
        remedies: [{step: "The header came with torch 1.0, so upgrade an older torch. Otherwise build through the extension's setup.py, which passes torch's include folders."}]
      - text: "No module named '<module>'"
        near: [pip-build-env*, Getting requirements to build, python setup.py egg_info, The build backend returned an error, setuptools/build_meta.py]
        check: missing-build-tool
        instead_of: [module-not-installed]
        title: A package's build script needs {log.module}, and the installer builds it where there is none
        remedies:
          - {step: "Install the build's tools first.", run: [["{pip_install}", setuptools, wheel], ["{pip_install}", "{log.distribution}"]]}
          - step: Then repeat the install that failed, with `--no-build-isolation` added.
      - &starts_a_program
        text: ["FileNotFoundError: [WinError 2]"]
        under: [_execute_child, startupinfo]
        near: *failed
        weight: general
        instead_of: [program-not-found]
        title: A package is being built from source, and its build starts a program that is not installed
        remedies:
          - step: Prefer a ready-made wheel. Use the Python that the project names, often an older Python, or a newer release of the package.
          - step: To build it, install what its build runs, most often CMake, git, nvcc or Visual Studio's cl.exe, and add that to PATH.
      - {<<: *starts_a_program, text: ["running build_ext error: [WinError 2]"], under: [], near: []}
      - text: [The package you are trying to install is only a placeholder project]
        instead_of: [stated-requirement-unmet]
        title: The package on this index is only a placeholder for one on NVIDIA's own index
        remedies:
          - step: Install it as NVIDIA's guide for that product says, which may give it a newer name.
          - step: It has no build for macOS. There, remove it from the requirements, and do without what needs it.
      - text: ["can't open file ... .py: [Errno 2]"]
        near: ["/pip-install-*"]
        instead_of: [script-not-found]
        title: The package's source archive lacks a file that its build runs
        remedies: [{step: "Take a release or a Python that has a wheel, or build the package from a clone of its repository."}]
      - text: ["Could not find a package configuration file provided by '<name>'", "Could NOT find <name> (missing:"]
        near: [CMake Error]
        unless: ["-- Could NOT find"]
        weight: fallback
        title: CMake does not find {log.name}
        remedies: [{step: "Install the development files of {log.name}, or add the folder that has them to CMAKE_PREFIX_PATH. For Torch and Caffe2, that is what torch.utils.cmake_prefix_path gives."}]
      - text: ["Package {'|}<name>{'|} was not found in the pkg-config search path"]
        weight: fallback
        title: The build needs the system library {log.name}, which pkg-config does not find
        remedies: [{step: "Use a release or a Python that has a wheel. Or install the development package of {log.name}, and repeat the install."}]
      - text: ["ld: cannot find -l<name>", "No rule to make target '/usr/... /lib<name>.so'"]
        weight: fallback
        title: The linker does not find the library {log.name}
        remedies: [{step: "Install the development package of lib{log.name}, for this architecture, or add its folder to LIBRARY_PATH. Then delete the build folder, and build again."}]
      - text: ["{g++|c++|gcc}: error: ... /build/temp.... .o: No such file or directory"]
        weight: fallback
        title: The linker finds no object files, so the compiler has failed or has not run
        remedies: [{step: "Read the first error, further up. If torch's cpp_extension.py was edited to run `ninja --version`, put `ninja -v` back."}]
      - text: ["but metadata has '*+{cu*|rocm*|torch*|cpu*}"]
        near: [Discarding]
        instead_of: [no-matching-release]
        title: pip found no wheel that fits, and refuses the source, whose build adds a label such as +cu121 to its version
        remedies:
          - step: Use an older Python, or a platform, for which the package has a prebuilt wheel.
          - step: Or build it from source in a clone of its repository, where pip expects no version.
      - text: ["package directory '<name>' does not exist"]
        weight: fallback
        title: setup.py names the folder {log.name}, which the clone lacks
        remedies: [{step: "Run `git submodule update --init --recursive`, and build from the folder of that setup.py. If the folder has another name, correct setup.py."}]
      - text: ["invalid command 'bdist_wheel'"]
        title: The build needs the wheel package
        remedies: [{step: "Install it, and repeat the install.", run: [["{pip_install}", --upgrade, setuptools, wheel]]}]
      - text: ["produced metadata for project name unknown", "but metadata has 'unknown'"]
        instead_of: [no-matching-release]
        title: The setuptools that builds the project is too old to read its name from pyproject.toml
        packages: [pip, setuptools]
        remedies: [{step: "Upgrade pip and setuptools, best in a virtual environment, and repeat the install.", run: [["{pip_install}", --upgrade, pip, setuptools]]}]
      - text: ["Unknown compute capability. Specify the target"]
        title: The build of tiny-cuda-nn sees no GPU, and so does not know what to compile for
        remedies: [{step: "Install a CUDA build of torch first, or set TCNN_CUDA_ARCHITECTURES to the card's capability, such as 86. Then build again."}]
      - text: ["use_2to3 is invalid", "'extras_require' must be a dictionary whose values are strings", "'install_requires' must be a string or list of strings", "Invalid dash-separated key"]
        title: The package's build script is too old for today's setuptools
        remedies: [{step: "Take a newer release of the package. Or install a setuptools and wheel of its time (gym 0.21 needs setuptools 65.5.0 and wheel 0.38.4), and repeat the install with `--no-build-isolation`."}]
      - text: ["AttributeError: {'build_ext' object has no attribute |}'cython_sources'"]
        title: PyYAML before 6.0.1 cannot be built with Cython 3
        packages: [pyyaml]
        remedies: [{step: "Loosen the pin to pyyaml>=6.0.1, which has wheels."}]
      - text: ["Unable to pre-compile <op>"]
        unless: [without torch installed]
        title: DeepSpeed was asked to compile its {log.op} operator, whose requirements are missing
        packages: [deepspeed]
        remedies: [{step: "Install without DS_BUILD_OPS, so that each operator is compiled when it is first used, or switch this one off with its own DS_BUILD_ variable set to 0. On Windows, set DS_BUILD_OPS=0, or use WSL."}]
      - text: ["Compatibility with CMake < 3.5 has been removed from CMake"]
        title: The package's build is too old for CMake 4
        remedies: [{step: "Use a release or a Python that has a wheel, or set CMAKE_POLICY_VERSION_MINIMUM=3.5 and repeat the install."}]
      - text: ["CMake * or higher is required. You are running version"]
        title: The installed CMake is too old for this build
        remedies: [{step: "Upgrade CMake, and repeat the install.", run: [["{pip_install}", --upgrade, cmake]]}]
      - text: Multiple top-level packages discovered in a flat-layout
        title: The project names no packages, and setuptools 61 and later refuse to guess them
        remedies: [{step: "Add `packages=find_packages()` or `py_modules=[]` to its setup(). Or do not install it, and run from its root."}]
      - text: ["editable mode currently requires a {setup.py|setuptools-}* based build", "no such option: --config-settings"]
        title: This pip is too old for the project's way of building
        packages: [pip]
        remedies: [{step: "Upgrade pip, and repeat the install.", run: [["{pip_install}", --upgrade, pip]]}]
      - text: "missing the 'build_editable' hook"
        title: The setuptools that builds the project is too old for an editable install
        packages: [setuptools]
        remedies: [{step: "Upgrade setuptools to 64 or later, or install without -e."}]
      - text: ["canonicalize_version() got an unexpected keyword argument 'strip_trailing_zero'"]
        title: From 71 on, setuptools uses the installed packaging, which is too old for it
        packages: [packaging, setuptools]
        remedies: [{step: "Upgrade packaging, and repeat the install.", run: [["{pip_install}", --upgrade, packaging]]}]
      - text: ["NotImplementedError: Cuda is not {availabel|available}"]
        title: The extension's build script refuses to build, since torch sees no GPU or no CUDA toolkit
        remedies: [{step: "Build where torch.cuda.is_available() is True, with CUDA_HOME set to a toolkit of torch's version. `envdoctor` tells which of the driver, the build of torch and the toolkit is at fault."}]
      - text: ["error: could not create '*/*.{so|pyd}': No such file or directory"]
        title: build_ext --inplace copies the module into a folder that does not exist
        remedies: [{step: "Make the folder that the message names (mkdir), or build from the folder above, and build again."}]
      - text: expected string or bytes-like object
        under: [_check_cuda_version]
        instead_of: [package-inconsistent]
        title: The build of a CUDA extension runs under a torch without CUDA, as pip's isolated build often gets
        remedies: [{step: "Install a CUDA build of torch first, and repeat the install with --no-build-isolation. If the package is for Linux alone, use WSL."}]
      - text: "IndexError: list index out of range"
        raised_in: [_get_cuda_arch_flags]
        title: The build sees no GPU, and so does not know what to compile for
        remedies: [{step: "Set TORCH_CUDA_ARCH_LIST to the capability of the card that will run it, such as 8.6, and build again."}]
      - text: ["Error building extension '<name>'", Error compiling objects for extension]
        weight: fallback
        title: An extension of torch could not be compiled
        decide: The compiler's first line with `error`, further up.
        remedies:
          - step: Check that nvcc is of torch's CUDA version, and that the C++ compiler is one that it supports. `envdoctor` compares them.
          - step: Then delete the build folder, or torch_extensions in your cache folder, and build again. Old sources may need an older torch.
      - text: *failed
        check: built-from-source
        outcome: other
        weight: fallback
        decide: The first line with `error` in the build's own output, above pip's summary.
      - text: ["command '... {gcc|g++|c++|clang|nvcc|nvcc.exe|cl.exe}' failed with exit {code|status}", "pip-install-* ... error C*:"]
        weight: last
        title: The compiler failed on a package's sources
        decide: The compiler's first line with `error`, further up.
      - {says: ["Failed to build"], check: built-from-source, outcome: other, unless: ["{*Exception|ValueError|KeyError|RuntimeError|TypeError|AssertionError}: Failed to build"], decide: "The first line with `error` in the build's own output, further up."}
      - says: ["CondaEnvException: Pip failed"]
        title: conda has made the environment, and pip could not install its part
        decide: pip's own message, after "Pip subprocess error".
        remedies: [{step: "Activate the environment, and install the file's pip section by hand. Put torch first, since other packages need it to build."}]
      - says: ["{BackendUnavailable|Cannot import 'setuptools.build_meta'}"]
        title: pip cannot import the tool that builds the package
        decide: Whether this Python is an embedded one, which does not see pip's isolated build folder.
        remedies: [{step: "Upgrade pip, install the build backend that the message names (setuptools and wheel, or hatchling), and repeat the install with --no-build-isolation."}]
    explain:
      title: The build of {log.built} from source failed
    remedies:
      - step: "{log.advice}"
      - step: >-
          Prefer a prebuilt wheel: use the Python version that the project names, or a newer release of the package. With
          `--only-binary :all:`, pip lists the releases that have one.
      - step: If the project was made for Linux alone, use WSL.
        when: {fact: host.os, is: windows}
      - step: >-
          To build it, install a C++ compiler (on Windows, Visual Studio's Build Tools) and the development headers that its README
          names, or Rust if it is written in that. An extension of torch also needs the CUDA toolkit of torch's version, and `--no-build-isolation`.
    avoid: ["Looking into the installer's temporary folder, which is gone by now."]
    sources: [*pip]
    examples:
      - {expect: error, log: "ERROR: Failed building wheel for dlib"}
      - {expect: nothing, log: "Building wheel for dlib (setup.py) ... done"}

  - id: own-install-failed
    title: The program tried to install {log.name}, and failed
    severity: warning
    cause: Launchers and plug-ins run pip by themselves, and often hide what it said.
    impact: The program does not start, or runs without that part.
    logs:
      - text: ["{Failed to install|Couldn't install|Unable to install} requirements"]
        weight: last
        title: The program tried to install its requirements, and failed
        decide: The installer's own message.
        remedies: [{step: "Run the pip command that it shows by hand, and give envdoctor the output. Check the network, and that this Python is the one that the project names."}]
      - text: ["'-m', 'pip', 'install', ... returned non-zero exit status"]
        weight: last
        title: The program ran pip, which failed
        decide: The installer's own message.
        remedies: [{step: "Run that pip command by hand, and give envdoctor the output. Check the network, and that this Python is the one that the project names."}]
      - text: ["{Failed to install|Couldn't install|Unable to install} <name>"]
        weight: last
        decide: The installer's own message.
    remedies:
      - step: Install {log.name} by hand, as the project's README says, with the Python that the program uses. If that fails too, give envdoctor its output.
      - step: Most often this Python is newer than the one that the project names. Then make its environment again, with that Python.
      - step: A package that has no prebuilt wheel needs a C++ compiler; on Windows, Visual Studio's Build Tools.
    sources: [the message itself]
    examples:
      - {expect: warning, log: "RuntimeError: Couldn't install torch."}
      - {expect: nothing, log: "Successfully installed torch-2.5.1"}

  - id: install-not-permitted
    title: The installer may not write where the packages go
    severity: error
    cause: The folder belongs to another user, a running program holds a file in it, or a path is too long for Windows.
    impact: The install stops, and may leave a package half replaced.
    logs:
      - "Could not install packages due to an {OSError|EnvironmentError}: [{Errno 13|WinError 5|WinError 32|Errno 30}]"
      - text: [EnvironmentNotWritableError, NoWritableEnvsDirError, NoWritablePkgsDirError]
        title: conda may not write to that environment, which is most often the base of an install for all users
        remedies: [{step: "Make an environment of your own with `conda create`, activate it, and install there."}]
      - text: ["error: {could not create|could not delete} '{build|*.egg-info} ... Permission denied", "error: Cannot update time stamp of directory"]
        weight: general
        title: The build may not write in the project's folder
        remedies: [{step: "Make the clone yours (chown), or delete the build and egg-info folders that an earlier sudo left, and build again."}]
      - text: ["Cannot uninstall {'|}<name>{'|}... {It is a distutils installed project|RECORD file not found|no RECORD file was found}", "uninstall-{no-record-file|distutils-installed-package} ... Cannot uninstall <name>"]
        title: pip cannot remove {log.name}, since nothing lists its files
        remedies: [{step: "If it came with the system's Python, make a virtual environment. If an install was cut off, repeat it with --ignore-installed --no-deps for {log.name} alone."}]
      - text: ["does not have Windows Long Path support enabled", "could not create 'build/bdist.win-* ... No such file or directory", "OSError: [Errno 2] No such file or directory: ... /Temp/pip-install-", "[WinError 206] The filename or extension is too long"]
        title: A path of the package is too long for Windows
        remedies: [{step: "Enable long paths in Windows (LongPathsEnabled), or move the environment to a short path."}]
    remedies: [{step: "Close every program that uses this Python, and repeat the install. If the Python is the system's, make a virtual environment."}]
    avoid: [sudo pip.]
    sources: [*pip]
    examples:
      - {expect: error, log: "ERROR: Could not install packages due to an OSError: [WinError 5] Access is denied"}
      - {expect: nothing, log: "PermissionError: [Errno 13] Permission denied: 'out.txt'"}
