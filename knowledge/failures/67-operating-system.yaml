# What the loader, the kernel and the shell say, whichever package meets it.
format: 1
rules:
  - id: binary-cannot-be-loaded
    title: A compiled file is damaged, or was made for another system
    severity: error
    cause: The loader has found the file, and cannot use it.
    impact: The import or the start of a program fails.
    packages: ["{log.package}"]
    logs:
      - text: ["{invalid ELF header|file too short|wrong ELF class|ELF load command ... not properly aligned}", "not a mach-o file", "[Errno 8] Exec format error", "cannot execute binary file", "[WinError 193] %1 is not a valid Win32 application"]
        unless: ["WinError 193] ... Error loading"]
        weight: general
      - text: ["failed to map segment from shared object"]
        weight: fallback
        title: The loader cannot map a library, for lack of memory or because its disk forbids running code
        decide: Whether `ulimit -v` or the job sets a limit, and whether `findmnt -T FILE` shows noexec.
        remedies: [{step: "Raise the limit on memory, or move the environment (and TMPDIR) to a disk that is mounted without noexec."}]
      - text: ["Python version mismatch: module was compiled for Python <built_for>", "ImportError: bad magic number in"]
        title: A compiled file was made for another Python
        remedies: [{step: "Delete the build folder and stray .pyc files, and rebuild or reinstall the package with the Python that runs the program."}]
      - text: ["dynamic module does not define {module export|init} function"]
        title: A compiled module was built for another Python, or under another name
        remedies: [{step: "Rebuild or reinstall it with the Python that runs the program, and keep its file's name. Take the folders of other Pythons, such as ROS's, off PYTHONPATH."}]
      - text: ["generic_type: type ... is already registered"]
        title: Two copies of one compiled module are being loaded
        remedies: [{step: "Restart Python. If it stays, uninstall both variants of the package (CPU and GPU, or pip's and conda's), and install one."}]
      - text: ["ImportError: initialization failed"]
        weight: last
        severity: warning
        title: A compiled module failed as it started
        decide: The exception above it, which names the cause.
        remedies: [{step: "Most often it was built for another NumPy or torch. Reinstall or rebuild it for the installed ones."}]
      - text: ["Library not loaded: ... libomp.dylib"]
        weight: general
        title: The package needs the OpenMP library, which macOS does not bring
        remedies: [{step: "Install libomp with Homebrew, or llvm-openmp with conda."}]
      - text: ["Symbol not found: ____chkstk_darwin"]
        title: The package was built for a newer macOS than this one
        remedies: [{step: "Update macOS, or take an older release of the package, or build it from source."}]
      - text: ["dlopen(... Library not loaded", "dlopen(... {symbol not found in flat namespace|Symbol not found}"]
        weight: fallback
        title: macOS does not find a library or a function that a compiled module was linked against
        remedies: [{step: "Reinstall or rebuild the package for this Python and processor, and install the library that the message names. If it says `built for macOS` with a later number, update macOS or take an older release."}]
      - text: ["code signature in ... not valid for use in process", "library load disallowed by system policy"]
        title: macOS refuses a library whose signature is broken, or which is in quarantine
        remedies: [{step: "Reinstall the package, so that its files are written anew."}]
    remedies:
      - step: "`file` on the one that the message names shows what it is. Reinstall its package for this system and processor, with pip's --no-cache-dir, or rebuild it."
      - step: If it came with a clone, it may be a Git LFS pointer or a link that became a text file. Run `git lfs pull`, or build it here.
    sources: [the message itself]
    examples:
      - {expect: error, log: "OSError: /app/libfast.so: invalid ELF header"}
      - {expect: nothing, log: "ValueError: invalid header in data.csv"}

  - id: system-limit-reached
    title: The system refuses to start another thread or process
    severity: error
    cause: The user, the job or the container has a limit, and the program has reached it.
    impact: The call fails.
    logs:
      - text: ["can't start new thread", "{pthread_create failed|Thread creation failed} ... {Resource temporarily unavailable|Operation not permitted}"]
        weight: general
      - says: ["inotify {watch|instance} limit reached"]
        title: The system refuses to watch any more files
        remedies: [{step: "Switch the program's file watcher off, or raise fs.inotify.max_user_watches and max_user_instances with sysctl."}]
    remedies:
      - step: Use fewer workers, and set OMP_NUM_THREADS and OPENBLAS_NUM_THREADS to a small number. Or raise `ulimit -u` and `ulimit -v`, or the container's --pids-limit.
      - step: If even the first thread fails in a container, update Docker. Old releases forbid a call that glibc 2.34 and later use.
    sources: [github.com/moby/moby/issues/42680, github.com/docker-library/python/issues/835]
    examples:
      - {expect: error, log: "RuntimeError: can't start new thread"}
      - {expect: nothing, log: "RuntimeError: threads can only be started once"}

  - id: file-system-refuses
    title: The program writes to a disk that is read-only
    severity: error
    cause: The folder, or its disk, does not allow what the program does there.
    impact: The call fails.
    logs:
      - {text: ["[Errno 30] Read-only file system"], weight: fallback}
      - text: ["[Errno 37] No locks available", "unable to lock file, errno", "does not appear to support flock"]
        weight: fallback
        title: The disk does not support file locks, as some network disks do not
      - text: ["No such device (os error 19)"]
        weight: fallback
        severity: warning
        title: The path cannot be mapped into memory, as safetensors does with a model's file
        decide: Whether the path is a folder.
        remedies: [{step: "Give the file itself, and not its folder. If it is a file, copy it to a local disk, since some network and cloud drives have no mmap."}]
      - says: ["{Input/output error|Invalid cross-device link|[Errno 95] Operation not supported}"]
        severity: warning
        title: The disk that holds that path has failed, or does not support what the program does there
        decide: Whether it is a network, cloud or mounted drive.
      - says: ["{AF_UNIX path too long|could not generate a random directory for manager socket|No usable temporary directory found}"]
        title: The temporary folder cannot be used
        remedies: [{step: "Point TMPDIR at a short path on a local disk, which exists, has free space and can be written."}]
    remedies: [{step: "Give it a folder on a local disk that you can write. For caches, set HF_HOME, TORCH_HOME or XDG_CACHE_HOME."}]
    sources: [the message itself]
    examples:
      - {expect: error, log: "OSError: [Errno 30] Read-only file system: '/kaggle/input/a.cache'"}
      - {expect: nothing, log: "FileExistsError: [Errno 17] File exists: 'out'"}

  - id: access-denied
    title: The system denies the program access to a file or folder
    severity: warning
    cause: It belongs to another user, or on Windows another program holds it open.
    impact: The call fails.
    logs:
      - says: ["WinError 32]"]
        title: Windows will not change a file that is open in a process
        decide: Whether the program itself still has it open, as code that was written on Linux often does.
        remedies:
          - step: Close other programs and earlier runs that use the file, and keep virus scanners and cloud sync out of that folder.
          - step: If it stays, update the project, or close the file before it is removed or renamed.
      - says: ["{WinError 5]|Access is denied}"]
        decide: Whether another process, or a virus scanner, holds that path.
        remedies:
          - step: Close other runs of the program, and move it to a folder of your own, outside Program Files and cloud sync. Check that folder's permissions.
          - step: If the path lies in a cache, as Triton's or torch.compile's, delete that cache.
      - says: ["{Errno 13]|PermissionError}"]
        decide: Who owns that path. On Windows, a folder that is opened as a file gives the same message.
    remedies:
      - step: Give the program a folder that you can write, or mend that one's owner and permissions (chown, chmod). In a container, the user must be able to write the mounted folder.
    avoid: ["Running everything as root or administrator, which leaves more files that you cannot write."]
    sources: [the message itself]
    examples:
      - {expect: warning, log: "PermissionError: [Errno 13] Permission denied: '/data/out.txt'"}
      - {expect: nothing, log: "FileNotFoundError: [Errno 2] No such file or directory: '/data/out.txt'"}

  - id: shell-refuses
    title: The script is not marked as executable
    severity: error
    cause: The shell stopped before Python was started.
    impact: The program does not start.
    logs:
      - text: ["{bash|sh}: ... .sh: Permission denied", "permission denied: ./*.sh"]
        weight: fallback
        remedies: [{step: "Start it with `bash` before its name, or mark it with `chmod +x`."}]
      - text: ["{CUDA_*|PYTORCH_*|PYTHONPATH|HF_*|TORCH_*|CMAKE_ARGS|FORCE_*}{=*|}' is not recognized as", "'export' is not recognized as"]
        instead_of: [program-not-found]
        title: A variable is set in the way of a Linux shell, which Windows does not know
        remedies: [{step: "Set it on a line of its own first: `set NAME=value` in cmd, or `$env:NAME = \"value\"` in PowerShell."}]
      - text: ["cannot be loaded because running scripts is disabled on this system"]
        title: PowerShell's policy forbids scripts
        remedies: [{step: "Allow them for this window with `Set-ExecutionPolicy -Scope Process RemoteSigned`, or use cmd and the script's .bat twin."}]
      - text: ["Run 'conda init' before 'conda activate'", "Your shell has not been properly configured to use 'conda activate'"]
        title: This shell has not loaded conda's functions
        remedies: [{step: "Run `conda init`, and open a new terminal. In a script or a Dockerfile, use `conda run -n NAME`, or source conda.sh first."}]
      - text: ["Could not find conda environment: <name>"]
        title: conda has no environment called {log.name}
        remedies: [{step: "See its name in `conda env list`. If it is not there, create it again, and read why that failed."}]
    remedies: [{step: "Do what the message says."}]
    sources: [the message itself]
    examples:
      - {expect: error, log: "bash: ./webui.sh: Permission denied"}
      - {expect: nothing, log: "PermissionError: [Errno 13] Permission denied: 'out.txt'"}
