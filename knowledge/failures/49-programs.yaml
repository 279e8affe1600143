# The interpreter itself, and the programs and settings of the system around it.
format: 1
rules:
  - id: interpreter-broken
    title: The environment's Python is gone, or is not the one that the environment was made with
    severity: error
    cause: A virtual environment, and each program in it, holds the full path of its Python. Moving either breaks it.
    impact: Nothing starts in that environment.
    logs:
      - text: "Fatal error in launcher: Unable to create process using"
        title: pip's launcher holds the path of a Python that has since been moved
        packages: [pip]
        remedies: [{step: "Run the Python beside it with `-m pip` in place of pip.exe. In a portable build, that is `python_embeded\\python.exe -m pip`."}]
      - text: ["{c:/program|/c/program}: bad interpreter"]
        title: The script's first line names a Python whose path has a space, which this shell cannot read
        remedies: [{step: "Start the script with `python` before its name, or use a virtual environment in a path without spaces."}]
      - {text: ["bad interpreter: No such file or directory", "did not find executable at ... python*", "{No Python at C:|No Python at D:|No Python at E:|No Python at /usr}", "No pyvenv.cfg file"]}
      - text: ["failed to create process."]
        weight: last
        title: A command's launcher holds the path of a Python that is not there
        decide: The first line of its -script.py file in the Scripts folder.
        remedies: [{step: "Start it with `python -m` and its module; for torchrun, that is torch.distributed.run. Or reinstall its package."}]
      - text: ["Cannot activate python venv", "ensurepip is not available", "venv/bin/activate: No such file or directory"]
        title: The virtual environment was never made whole
        remedies: [{step: "On Debian and Ubuntu, install python3-venv (for another Python, such as 3.10, python3.10-venv). Then delete the venv folder, and start again."}]
      - text: ["No module named 'encodings'", "Could not find platform independent libraries", "SRE module mismatch"]
        title: Python cannot find its own standard library, or finds another Python's
        remedies: [{step: "Unset PYTHONHOME and PYTHONPATH. If that does not help, delete the environment and make it again."}]
      - text: ["Python was not found; run without arguments to install from the Microsoft Store", "Couldn't launch python"]
        title: "`python` is not on PATH"
        remedies: [{step: "Install Python with \"Add python.exe to PATH\", and switch off its app execution aliases in the Windows settings. Or give the full path of python.exe."}]
      - text: ["No suitable Python runtime found", "Requested Python version (<wanted>) not installed"]
        title: The script asks Windows' launcher for a Python that is not installed
        remedies: [{step: "Install the Python release that the script or the README names. `py --list` shows those that are there."}]
      - text: ["from: can't read /var/mail/", "{import-im6*|import}: {unable to open X server|not authorized|command not found}"]
        title: The shell, and not Python, ran the script
        remedies: [{step: "Start it with `python` before its name, or give it a first line of #!/usr/bin/env python3."}]
      - text: ["No module named '{pip|pip._internal*|pip._vendor*}'"]
        title: This Python has no working pip
        packages: [pip]
        remedies: [{step: "Install it again. In an environment that uv made, use `uv pip`.", run: [["{python.executable}", -m, ensurepip, --upgrade]]}]
      - text: ["No module named '{tkinter|_tkinter}'"]
        title: This Python was installed without Tk
        remedies: [{step: "Install python3-tk (Debian, Ubuntu) or python-tk (Homebrew). On Windows, run Python's installer again with \"tcl/tk\". pip cannot provide it."}]
      - text: ["Can't find a usable init.tcl"]
        title: This Python does not find its Tcl library
        remedies: [{step: "Set TCL_LIBRARY to the folder that holds init.tcl. Move a portable Python to a path of plain ASCII letters."}]
      - text: ["mach-o file, but is an incompatible architecture", "mach-o, but wrong architecture", "incompatible architecture (have"]
        title: A package was built for another processor than this Python
        remedies: [{step: "On Apple silicon, use an arm64 Python, and not an x86_64 one under Rosetta. Make the environment again, and reinstall the package with --no-cache-dir."}]
      - text: ["INCOMPATIBLE PYTHON VERSION ... tested with <wanted> Python"]
        severity: warning
        title: The program was made for Python {log.wanted}
        impact: Its pinned packages may have no wheels for this Python.
        remedies: [{step: "Install Python {log.wanted}, delete the venv folder, and start again."}]
    remedies: [{step: "Delete the environment's folder (venv), and make it again with the Python that is installed now."}]
    sources: ["Python's venv documentation: environments are not movable"]
    examples:
      - {expect: error, log: "bash: /old/venv/bin/pip: /old/venv/bin/python: bad interpreter: No such file or directory"}
      - {expect: nothing, log: "bash: ./train.sh: No such file or directory"}

  - id: program-not-found
    title: The program {log.program} is not installed, or is not on PATH
    severity: error
    cause: Python packages start some programs that pip does not install.
    impact: The call that starts it fails.
    logs:
      - {check: missing-program, outcome: known, weight: general}
      - check: missing-program
        outcome: of-a-package
        weight: general
        title: The command {log.program} is not on PATH
        packages: ["{log.distribution}"]
        remedies: [{step: "Activate the environment that has {log.distribution}, or install {log.distribution} in it. The command lies beside its Python, in bin or Scripts."}]
      - text: ["'{program=cp|mv|rm|ls|cat|chmod|touch|grep|sed|awk|sh|bash|ln|pwd}' is not recognized as an internal"]
        title: The program calls {log.program}, a command of Linux that Windows does not have
        remedies: [{step: "Put the usr\\bin folder of Git for Windows on PATH, or run it in WSL. Or do that step in Python, with shutil."}]
      - text: ["{srun|sbatch|scontrol}: {command not found|not found}"]
        title: The script is for a Slurm cluster, and this machine has no Slurm
        remedies: [{step: "On a cluster, run it from a login node. Elsewhere, start the training with torchrun, or with the project's script for one machine."}]
      - text: ["Command 'python' not found", "python: command not found", "No such file or directory: 'python'"]
        unless: ["{ipython|-python}: command not found"]
        title: No program called python is on PATH
        remedies: [{step: "Activate the project's environment, which has one. Otherwise run python3, or install python-is-python3 on Debian and Ubuntu."}]
      - check: missing-program
        outcome: named
        weight: last
        severity: warning
        title: The command {log.program} is not installed, or is not on PATH
        decide: Whether it is spelt as the project's README spells it.
        remedies:
          - step: If it comes with a Python project, activate that project's environment, or install the project there; in its clone, with pip's `-e .`. Commands lie beside Python, in bin or Scripts.
          - step: Otherwise install the program as the README says, add its folder to PATH, and open a new terminal. A library may have no command at all, and is then used from Python.
      - check: missing-program
        outcome: pip
        weight: general
        title: The program starts pip by its name, and no pip is on PATH
        remedies: [{step: "Run that install by hand with `python -m pip`, and the program's own Python. Or activate its environment, which puts pip on PATH."}]
      - &unnamed
        check: missing-program
        outcome: unknown
        weight: general
        title: A program that Python tried to start is not installed, or is not on PATH
        remedies: [{step: "Install the program that the call names, such as ffmpeg for audio and video, and add its folder to PATH. Then open a new terminal."}]
      - {<<: *unnamed, outcome: likely, weight: guess, severity: warning, decide: "Whether the traceback ends in subprocess.py."}
    remedies:
      - step: "Install {log.program}: {log.how}. Then open a new terminal, so that it is on PATH."
    avoid: ["A Python package of the same name, which does not hold the program."]
    sources: [knowledge/tables/system-packages.yaml]
    examples:
      - {expect: error, log: "FileNotFoundError: [Errno 2] No such file or directory: 'ffprobe'"}
      - {expect: nothing, log: "FileNotFoundError: [Errno 2] No such file or directory: 'input.wav'"}

  - id: script-not-found
    title: Python was told to run a file that is not there
    severity: warning
    cause: A relative path counts from the folder that the shell is in, and a clone leaves a submodule's folder empty.
    impact: The program does not start.
    logs:
      - text: ["can't open file '*.py': [Errno 2]", "can't open file ... /system32/*.py': [Errno 2]"]
        weight: general
        severity: note
        evidence: ["How sure: Python looked for it in the folder that the shell is in"]
        remedies: [{step: "Change to the project's folder, or give the script's full path. If the project was updated, its README names today's script."}]
      - text: ["can't open file ... .py: [Errno 2]"]
        weight: general
        decide: Whether the file's folder is there, and is empty.
      - text: ["NotADirectoryError: [WinError 267]"]
        under: [_execute_child]
        weight: general
        title: A program was to be started in a folder that is not there
        decide: Whether the folder that the call gives as cwd exists.
      - text: ["The system cannot find the {path specified|specified path}"]
        near: ["/Windows/System32>"]
        weight: last
        title: The script runs in System32, and not in its own folder
        decide: Whether it was started as administrator, which changes the current folder.
        remedies: [{step: "Start it normally, and not as administrator. Or `cd` to its folder first."}]
      - says: ["{The system cannot find the path specified|fatal: cannot change to|spawn ... ENOENT}"]
        unless: [WinError, Errno, os error]
        title: A start script calls a program or a folder that is not there
        decide: Which path that line of the script uses.
        remedies:
          - step: Run the project's install script first, which makes its Python environment. If it came in an archive, extract all of that again, to a short path without spaces.
          - step: On Windows, an environment's Python is Scripts\python.exe, and not bin/python.
      - text: ["'*.bat' is not recognized as"]
        weight: last
        title: A batch file calls another that is not in the current folder
        decide: Whether it was started as administrator, which changes the current folder.
    remedies:
      - step: Change to the project's folder, or give the script's full path. If it came in an archive, extract all of that again.
      - step: If the project was updated, the script may have been renamed. Its README names today's.
      - step: If the script's folder is empty, it is a git submodule. Run `git submodule update --init --recursive` in the clone; a downloaded ZIP lacks it.
    sources: [the message itself]
    examples:
      - {expect: warning, log: "python: can't open file '/app/sd-scripts/train.py': [Errno 2] No such file or directory"}
      - {expect: nothing, log: "FileNotFoundError: [Errno 2] No such file or directory: 'train.txt'"}

  - id: option-refused
    title: This release of {log.program} does not take {log.option}
    severity: warning
    cause: The command line was written for another release, or was changed on its way from a web page or a file.
    impact: The program does not start.
    logs:
      - &refused
        text:
          - "error: unrecognized arguments"
          - "{invalid choice|invalid int value|invalid float value}: '"
          - "Error: {No such option|No such command}"
          - Some specified arguments are not used by the HfArgumentParser
          - "error: unexpected argument"
        check: refused-option
        outcome: of-a-command
        weight: fallback
        decide: Whether it is spelt as in the instructions that you follow.
      - <<: *refused
        outcome: of-a-script
        severity: note
        title: The program does not take {log.option}
        remedies: [{step: "Compare it with the program's --help. Instructions may be for another revision."}]
      - <<: *refused
        outcome: typographic
        severity: error
        decide: null
        title: The option {log.option} is written with a typographic dash
        remedies: [{step: "Type its two hyphens again, and any quotes that were copied with it."}]
      - <<: *refused
        outcome: line-ending
        severity: error
        decide: null
        title: A value ends in a carriage return, so the script or settings file has Windows line endings
        remedies: [{step: "Convert that file's CRLF endings to LF, as dos2unix does, or clone again with core.autocrlf=false."}]
    remedies:
      - step: Compare it with `{log.program} --help`. If the instructions are newer, upgrade {log.program}; if they are older, go back to their release, or remove the option.
    sources: [the message itself]
    examples:
      - {expect: warning, log: "vllm: error: unrecognized arguments: --rope-scaling"}
      - {expect: note, log: "train.py: error: unrecognized arguments: --epoch 3"}
      - {expect: nothing, log: "usage: vllm [-h]"}

  - id: web-page-saved-as-code
    title: A Python file holds a web page, and no code
    severity: error
    cause: The file was saved from the page that shows it, and not from its raw address.
    impact: The import fails.
    logs:
      - {text: "SyntaxError: invalid", under: ["!DOCTYPE html"]}
      - {text: "!DOCTYPE html> ... SyntaxError: invalid"}
      - text: "SyntaxError: invalid"
        under: ["git-lfs.github.com/spec", "oid sha256:"]
        title: A Python file holds a Git LFS pointer, and no code
        remedies: [{step: "Install Git LFS, and run `git lfs pull` in the clone. A downloaded ZIP may hold only the pointers."}]
    remedies: [{step: "Download the raw file again, or clone the whole repository. Check the other files that came in the same way."}]
    sources: [the traceback itself]
    examples:
      - {expect: error, log: "File \"model.py\", line 1\n    <!DOCTYPE html>\n    ^\nSyntaxError: invalid syntax"}
      - {expect: nothing, log: "File \"model.py\", line 1\n    x = = 1\nSyntaxError: invalid syntax"}

  - id: system-part-missing
    title: A library of the system, or a package's data, is not installed
    severity: error
    cause: Some Python packages need files that their wheel does not hold.
    impact: The import or the call fails.
    logs:
      - {text: [sndfile library not found], title: libsndfile is not installed, remedies: [{step: "Upgrade soundfile, whose wheels now hold it, or install the system's libsndfile1."}]}
      - {text: ["save() got an unexpected keyword argument '{encoding|bits_per_sample}'"], under: ["{ta|torchaudio}.save("], title: torchaudio has no back end that can write the file, packages: [torchaudio], remedies: [{step: "Install soundfile.", run: [["{pip_install}", soundfile]]}]}
      - text: "OSError: cannot open resource"
        weight: general
        title: Pillow does not find the font that the program names
        remedies: [{step: "Install that font, or give ImageFont.truetype the path of one that is there, or use ImageFont.load_default()."}]
      - text: AssertionError
        raised_in: ["assert 'detection' in self.models"]
        title: insightface's model pack is missing, incomplete, or one folder too deep
        remedies: [{step: "Delete the pack's folder under insightface/models, and download it again. Its .onnx files must lie directly in that folder."}]
      - text: ["Shared library with base name '<name>' not found"]
        title: llama-cpp-python does not find its compiled library
        packages: [llama-cpp-python]
        remedies: [{step: "Do not run from inside its clone. Reinstall llama-cpp-python with --no-cache-dir, and read the build's output."}]
      - text: ["espeak not installed on your system"]
        instead_of: [program-not-found]
        title: phonemizer does not find the library of espeak-ng
        remedies:
          - step: Install espeak-ng, with apt, Homebrew or its installer for Windows.
          - step: If it is installed, set PHONEMIZER_ESPEAK_LIBRARY to the full path of libespeak-ng (.dll, .dylib or .so). PATH alone does not do.
      - {text: [PortAudio library not found], title: PortAudio is not installed, remedies: [{step: "Install the system's libportaudio2, or Homebrew's portaudio."}]}
      - text: ["Couldn't find appropriate backend to handle uri", No audio I/O backend is available, NoBackendError]
        title: No back end is installed that can read the audio file
        remedies: [{step: "Check that the file exists. Then install soundfile, and for MP3 or video the ffmpeg program.", run: [["{pip_install}", soundfile]]}]
      - text: ["Resource <name> not found. Please use the NLTK Downloader"]
        title: NLTK's data {log.name} has not been downloaded
        remedies: [{step: "Download it once.", code: 'import nltk; nltk.download("{log.name}")'}]
      - text: ["[E050] Can't find model '<name>'"]
        title: spaCy's model {log.name} is not installed
        remedies: [{step: "Download it.", run: [["{python.executable}", -m, spacy, download, "{log.name}"]]}]
      - text: ["The function is not implemented. Rebuild the library with Windows, GTK"]
        title: The installed OpenCV is the headless one, which opens no windows
        packages: [opencv-python-headless]
        remedies: [{step: "Uninstall opencv-python-headless and opencv-python, and reinstall opencv-python alone."}]
      - text: ["gladLoadGL error", "{eglGetDisplay|eglInitialize}() failed", Unable to load EGL library, "{Failed|Unable} to initialize {OpenGL|EGL}", "GLEW initalization error", Failed to initialize glfw, "Unable to load OpenGL library"]
        title: The renderer finds no OpenGL that it can use
        remedies: [{step: "With no display, set MUJOCO_GL or PYOPENGL_PLATFORM to egl (or osmesa), and install libegl1 (or libosmesa6). NVIDIA's EGL comes with the driver's graphics libraries. Or use xvfb-run."}]
      - text: [cannot load MPI library]
        title: mpi4py finds no MPI library
        remedies: [{step: "Install Open MPI or MPICH from the system's packages or from conda-forge, or load the cluster's module."}]
      - text: ["Error querying device -1", "no default {output device|input device}", No Default Input Device Available]
        title: PortAudio finds no sound device, as on a server, in a container or in a hosted notebook
        remedies: [{step: "Read and write audio files in place of the microphone and speakers, or pass a sound device through."}]
      - text: ["Unknown encoder '<name>'"]
        title: This ffmpeg was built without the encoder {log.name}
        remedies: [{step: "Install a full ffmpeg, as the system's or conda-forge's, and put it first on PATH. The one that conda installs beside torch lacks libx264."}]
      - text: ["Could not find a {backend to open|format to read the specified file|format to write the specified file}"]
        weight: fallback
        decide: Whether the file is a video. If it is an image, it may be damaged.
        title: imageio has no plug-in for that kind of file
        remedies: [{step: "For video, install imageio-ffmpeg.", run: [["{pip_install}", imageio-ffmpeg]]}]
      - text: ["Could not load the Qt platform plugin xcb", cannot connect to X server, no display name and no $DISPLAY, "couldn't connect to display", "interactive framework, as 'headless' is currently running", NoSuchDisplayException]
        title: The program cannot open a window
        remedies: [{step: "With no display, save to a file instead (MPLBACKEND=Agg), or use xvfb-run. With one, use opencv-python-headless beside PyQt, since their Qt plugins clash."}]
    remedies: [{step: "Install what the message names."}]
    sources: [the message itself]
    examples:
      - {expect: error, log: "OSError: PortAudio library not found"}
      - {expect: nothing, log: "Using the soundfile backend"}

  - id: system-setting-wrong
    title: A setting of the system is in the program's way
    severity: error
    cause: The fault lies in how this system is set up, or in its disks, and not in the installed packages.
    impact: The call fails.
    logs:
      - text: ["'{gbk|charmap|cp932|cp949|cp950}' {codec can't decode|codec can't encode}", A UTF-8 locale is required]
        weight: general
        title: Python takes the system's code page for text that is UTF-8
        remedies: [{step: "Set PYTHONUTF8=1 before Python starts, or pass encoding=\"utf-8\" to open()."}]
      - text: cannot allocate memory in static TLS block
        title: A library was loaded too late to get its thread storage
        remedies: [{step: "Import that package first, or put the library that the message names in LD_PRELOAD."}]
      - text: "MKL_THREADING_LAYER=INTEL is incompatible with libgomp"
        title: MKL's threading does not go with the OpenMP that torch has loaded
        remedies: [{step: "Set MKL_THREADING_LAYER=GNU, or import numpy before torch."}]
      - text: ["WinError 1314] A required privilege is not held"]
        title: Windows lets only developers and administrators make symbolic links
        remedies: [{step: "Switch on Developer Mode in the Windows settings, or run once as administrator. Or copy the file in place of the link."}]
      - text: ["cannot find context for '{fork|forkserver}'"]
        title: The program starts its workers by fork, which Windows does not have
        remedies: [{step: 'Change that start method to "spawn", or use no workers. Or run it on Linux, or in WSL.'}]
      - text: ["high is out of bounds for int32", Python int too large to convert to C long]
        weight: general
        title: The code expects 64-bit integers, where Windows and NumPy 1 have 32
        remedies: [{step: "Pass dtype=np.int64 on that line, or keep the number below 2**31, as with a seed or csv.field_size_limit."}]
      - text: ["$'/r': command not found", "^M: bad interpreter", "/r: No such file or directory"]
        near: [bash, ".sh", "/bin/sh", "/usr/bin/env"]
        instead_of: [interpreter-broken]
        title: The shell script has Windows line endings
        remedies: [{step: "Convert its CRLF endings to LF, as dos2unix does, or clone again with core.autocrlf=false."}]
      - text: ["[Errno 107] Transport endpoint is not connected", "[Errno 116] Stale file handle"]
        weight: general
        title: A mounted drive has lost its connection
        remedies: [{step: "Mount it again; on Colab, remount Drive or restart the runtime. Files that are read often are safer on a local disk."}]
      - text: ["'git', 'submodule', ... returned non-zero exit status 128"]
        near: [not a git repository]
        title: The program updates itself with git, and its folder is no clone
        remedies: [{step: "Get it with `git clone --recursive`. A downloaded ZIP has neither .git nor the submodules."}]
      - text: ["'NoneType' object has no attribute '{write|flush|isatty}'"]
        near: [Failed to execute script, pythonw, Unhandled exception in script]
        title: The program has no console, so sys.stdout and sys.stderr are None
        remedies: [{step: "Start it with python.exe or build it with a console, or point both streams at a file first."}]
      - text: detected dubious ownership in repository
        title: git refuses a clone that belongs to another user, or lies on a disk without owners
        remedies: [{step: "If you trust the folder, add it with `git config --global --add safe.directory FOLDER`, or make it yours."}]
      - text: ["When localhost is not accessible, a shareable link must be created", "Unknown scheme for proxy URL"]
        weight: fallback
        decide: Whether an earlier error stands above it, and whether a proxy is set.
        title: A proxy is in the way of the program's own connections
        remedies: [{step: "Set NO_PROXY=localhost,127.0.0.1, or unset HTTP_PROXY, HTTPS_PROXY and ALL_PROXY. For httpx, write socks5:// in place of socks://."}]
      - text: ["CUDA error: {invalid argument|out of memory}"]
        raised_in: [".pin_memory("]
        instead_of: [cuda-out-of-memory]
        weight: likely
        title: The system refuses to pin that much of the machine's memory
        decide: Whether it passes with pinning off. An earlier fault on the GPU may also surface here.
        remedies: [{step: "Use less pinned memory: set pin_memory=False, or do without offloading to the CPU. WSL and some containers allow little of it."}]
      - text: ["likely running Python from the parent directory of the <name> repository"]
        title: The clone of {log.name} in the current folder hides the installed package
        remedies: [{step: "Run from another folder, or rename the clone."}]
      - text: ["'module://matplotlib_inline.backend_inline' is not a valid value for backend"]
        title: The notebook's MPLBACKEND has reached another Python, which does not have that back end
        remedies: [{step: "Set MPLBACKEND=Agg for that command, or install matplotlib-inline for its Python."}]
      - text: "PyTorch was imported before isaacgym modules"
        title: Isaac Gym must be imported before torch
        remedies: [{step: "Put `import isaacgym` on the first line of the script that you run."}]
      - text: ["KeyError: '<name>'"]
        under: ["{/os.py|frozen os>}', line *, in __getitem__"]
        weight: fallback
        severity: warning
        title: The program reads the environment variable {log.name}, which is not set
        remedies: [{step: "Set {log.name} as the project's README or its start script does, before Python starts: `export {log.name}=value`, or `set {log.name}=value` in cmd."}]
      - says: ["{environment variable|env var|environment variables}", "{not set|not defined|is missing|must be set|is required|please set|not found}"]
        severity: warning
        title: The program needs an environment variable that is not set
        decide: Whether it is set in the very shell, job or container that starts the program.
        remedies: [{step: "Set it as the project's README says, before Python starts: `export NAME=value`, or `set NAME=value` in cmd."}]
      - text: ["problem when trying to write in your cache folder", "Permission denied: ... {/.cache|/.triton|/.config}"]
        weight: general
        title: A cache folder cannot be written
        remedies: [{step: "Mend that folder's permissions, or point HF_HOME, TORCH_HOME or XDG_CACHE_HOME at one that you can write."}]
      - text: ["PytorchStreamWriter failed writing file", "inline_container.cc:*] . unexpected pos"]
        weight: fallback
        title: torch.save could not write the whole file, most often because the disk or the quota is full
        decide: What `df` shows for that folder.
        remedies: [{step: "Free some space, or save to another disk. The file that was being written is damaged."}]
      - text: ["[Errno 28] No space left on device", "[Errno 122] Disk quota exceeded"]
        weight: general
        title: The disk is full
        remedies: [{step: "Free some space, or move the caches (HF_HOME, TORCH_HOME, TMPDIR) to a larger disk."}]
    remedies: [{step: "Change the setting that the message names."}]
    sources: [the message itself]
    examples:
      - {expect: error, log: "UnicodeDecodeError: 'gbk' codec can't decode byte 0x80 in position 5: illegal multibyte sequence"}
      - {expect: nothing, log: "UnicodeDecodeError: 'utf-8' codec can't decode byte 0xff in position 0: invalid start byte"}
