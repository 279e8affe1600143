# A cause that the program's last complaint states, in words of its own.
format: 1
rules:
  - id: versions-disagree
    title: The program has found a version that it does not accept
    severity: warning
    cause: Two parts that belong together, such as a client and its server or a package and its kernels, are of different releases.
    impact: The program stops.
    logs:
      - says: ["{version mismatch|versions mismatch|mismatched version*|version conflict|incompatible version*|unsupported version|version ... does not match|versions do not match|version ... is not compatible|version ... is incompatible|version is too old|version is too low}"]
        unless: ["{dataset|annotation|format|schema|cache} version", "version of the {dataset|annotation|file|format}"]
        decide: Which of the two the project names.
    remedies:
      - step: Install matching versions of the two that the message names, on every machine that takes part. Most often that means upgrading the older one.
    sources: [the message itself]
    examples:
      - {expect: warning, log: "RuntimeError: fastkernels-cubin version (0.5.2) does not match fastkernels version (0.5.3)."}
      - {expect: nothing, log: "RuntimeError: the size of a (4) does not match that of b (5)"}

  - id: platform-unsupported
    title: The program does not support this operating system
    severity: error
    cause: Many packages with compiled kernels are made for Linux, or for NVIDIA's cards, alone.
    impact: The program stops.
    logs:
      - says: ["{only support*|only work*|only available|only run*|supports only|supported only} {on|for|in|under|} Linux"]
      - says: ["{Windows|macOS} {is|is currently} {not yet supported|not supported|unsupported}"]
      - says: ["{not supported|unsupported|not available|not implemented} on {native|} {Windows|macOS}"]
      - says: ["unsupported {platform|operating system|OS}", "{darwin|macOS|win32|Windows|linux*|aarch64|arm64|operating system}"]
        severity: warning
        decide: Which systems and processors the project lists.
      - says: ["{only support*|only work*|only available|only run*|requires|needs} {on|for|with|a|an|} {NVIDIA GPU*|CUDA GPU*|CUDA device*|GPU}"]
        unless: ["{GPU|CUDA} tensor*"]
        severity: warning
        title: The program needs a GPU, and finds none that it can use
        decide: Run `envdoctor` with that Python. It reads the card, the driver and the build.
        remedies:
          - step: With an NVIDIA card, check the driver with nvidia-smi, and install the CUDA build of torch that `envdoctor recommend` names.
          - step: Without one, switch that feature off, or run on a machine that has one.
    remedies:
      - step: Run it on Linux. On Windows, WSL or Docker gives one that can use the GPU.
      - step: Or switch that feature off, or see whether a newer release supports this system.
    sources: [the message itself]
    examples:
      - {expect: error, log: "AssertionError: This package only supports Linux."}
      - {expect: nothing, log: "Running on Linux. Only 2 workers are supported."}

  - id: part-not-built
    title: A package was built without a part that the program needs
    severity: warning
    cause: A build leaves out what it finds no library or toolkit for, and many ready-made wheels leave out optional parts.
    impact: The call fails.
    packages: ["{log.package}"]
    logs:
      - says: ["{built without|compiled without|not built with|not compiled with|wasn't built with|wasn't compiled with|support has not been built|backend is not built|doesn't have * built in|not enabled in this build}", "{support|CUDA|GPU|built in|backend}"]
        decide: &build_output What the build's own output says of that part.
      - says: ["{please compile|please build|please rebuild|please recompile|has not been compiled|is not compiled|was not compiled|requires cuda extensions|CUDA extension ... not found|CUDA extension not installed|Unable to JIT load|Cannot find libraries|build it from source}", "{extension*|op|ops|operator*|kernel*|CUDA|Cython|C++|source|librar*|setup.py|make.sh}"]
        <<: &unbuilt
          title: A compiled part of the project has not been built
          decide: *build_output
          remedies:
            - step: Build it as the message or the README says, with the Python that runs the program. Or install a prebuilt wheel of it.
            - step: An extension of torch needs a C++ compiler, the CUDA toolkit of torch's version, and pip's --no-build-isolation.
      - says: ["cannot import name {'|}{_C|_ext}'"]
        unless: ["cannot import name * from '"]  # the module's name tells more
        <<: *unbuilt
    remedies:
      - step: Reinstall it in a build that has that part. Or install the library that it needs, and rebuild the package with pip's --no-cache-dir, which keeps the earlier build from being used.
      - step: Or choose a back end or an option that does without it.
    sources: [the message itself]
    examples:
      - {expect: warning, log: "AssertionError: OpenCV was built without GStreamer support"}
      - {expect: warning, log: "ImportError: Please compile the operators first."}
      - {expect: nothing, log: "Warning: the library was built without AVX, and falls back to plain code"}

  - id: name-registered-twice
    title: Two packages, or two copies of one, register the same name
    severity: warning
    cause: A library has taken in what another used to add, or a project carries its own copy of a package that is installed too.
    impact: The import fails.
    logs:
      - text: ["is already registered in * at torch.optim"]
        severity: error
        title: mmengine registers an optimizer that torch now has itself
        packages: [mmengine]
        remedies: [{step: "Upgrade mmengine.", run: [["{pip_install}", --upgrade, mmengine]]}]
      - says: ["{already registered in ... registry|is already registered in * at|register an operator ... multiple times|already has a docstring|cannot load module more than once}"]
        decide: Whether it also fails in a new Python.
    remedies:
      - step: In a notebook, restart Python. A second import, or one after an import that failed, registers the names again.
      - step: Otherwise uninstall one of the two copies, or upgrade the package that adds the name. Or go back to the older releases that the project names.
    sources: [the message itself]
    examples:
      - {expect: warning, log: "AssertionError: An object named 'ArcFace' was already registered in 'arch' registry!"}
      - {expect: nothing, log: "Registered 3 operators"}

  - id: import-reported-failed
    title: The program says that an import has failed, and does not show why
    severity: warning
    cause: It catches the import's own error, which names the package that is missing or of another release.
    impact: That part of the program does not work.
    logs:
      - says: ["{failed to import|import failed|could not be imported|error importing}", "{module|package|library|node|plugin|extension|framework|dependenc*}"]
        unless: [docker image]
        weight: guess
        decide: The import's own error, further up. Importing the module by itself shows it too.
      - text: ["Failed to import <module> because of the following error"]
        weight: guess
        title: "{log.module} cannot be imported, and the log does not tell why"
        decide: The import's own error, further up. Importing {log.module} by itself shows it too.
        remedies:
          - step: Most often the package of {log.module} and one that it imports are of different times. Install the versions that the project names, or upgrade both.
          - &deep {step: "`envdoctor --deep` in that environment tries the imports, and names a package that is broken."}
      - text: ["Error importing huggingface_hub.*: module '<module>' has no attribute"]
        instead_of: [name-in-other-release, libraries-from-different-times]
        severity: error
        title: huggingface_hub cannot load its own parts, because {log.module} lacks a name that they use
        decide: Which file `import {log.module}` finds.
        remedies: [{step: "Reinstall the package that provides {log.module}, or rename a file or folder of that name which hides it. If others are damaged too, make a new environment."}]
      - says: ["ImportError"]
        unless: [cannot import name, except ImportError]  # for the first, its module tells whether the name is the program's own
        weight: guess
        title: An import has failed
        decide: Which package raised it. The frames above the message show that.
        remedies:
          - step: Install the project's requirements, in the versions that it names, with the Python that runs the program. If they are there, reinstall or update the package that raised it, or rebuild it if it is a compiled extension.
          - *deep
      - text: ["Failed to import from vllm._C"]
        weight: last
        title: vllm's compiled operators did not load
        packages: [vllm]
        decide: Whether this is a build for a platform that has none, where the warning is harmless.
        remedies:
          - step: If you run from inside a clone of vllm, its source folder shadows the installed package. Run from another folder.
          - step: Otherwise reinstall vllm together with the torch that it pins. It is made for Linux, so on Windows use WSL.
    remedies:
      - step: Install the project's requirements, in the versions that it names, with the Python that runs the program. `pip check` shows a declared conflict.
      - *deep
    sources: [the message itself]
    examples:
      - {expect: warning, log: "ERROR: the model is not available, because its package failed to import"}
      - {expect: nothing, log: "WARNING: failed to import apex, using torch instead"}

  - id: media-not-decoded
    title: The audio or video file could not be decoded
    severity: warning
    cause: The decoder lacks that format, or the file is not what its name says.
    impact: The file is not read.
    logs:
      - says: ["{Format not recognised|File contains data in an unknown format|CouldntDecodeError|Failed to load audio: ffmpeg}"]
        unless: [No such file]
        decide: Whether `ffprobe FILE` can read it. If not, the path is wrong or the file is damaged.
      - says: ["Failed to initialize FFmpeg extension"]
        title: torchaudio finds no FFmpeg libraries of a version that it supports
        packages: [torchaudio]
        remedies: [{step: "Install the shared libraries of an FFmpeg version that the message lists, as conda-forge's ffmpeg has them. The ffmpeg program alone is not enough."}]
    remedies:
      - step: Install ffmpeg and put it on PATH, and upgrade soundfile, which reads MP3 from 0.11 on. Or convert the file to WAV.
    sources: [the message itself, "soundfile's change log for 0.11.0"]
    examples:
      - {expect: warning, log: "soundfile.LibsndfileError: Error opening 'a.m4a': Format not recognised."}
      - {expect: nothing, log: "soundfile.LibsndfileError: Error opening 'a.wav': System error."}

  - id: real-error-elsewhere
    title: This only reports that another process has failed
    severity: note
    cause: A launcher or a server prints it after the error itself, which stands further up or in that process's own log.
    logs:
      - text: ["ChildFailedError", "Engine core initialization failed", "Engine process failed to start", "runner process has terminated", "exits with return code"]
        check: no-other-failure
        weight: guess
    remedies:
      - step: Give envdoctor the whole output, from the first traceback on. To keep it, add `2>&1 | tee run.log` to the command.
    sources: [the message itself]
    examples:
      - {expect: note, log: "torch.distributed.elastic.multiprocessing.errors.ChildFailedError:\ntrain.py FAILED"}
      - {expect: nothing, log: "KeyError: 'label'\ntorch.distributed.elastic.multiprocessing.errors.ChildFailedError:\ntrain.py FAILED"}
