# The last resort: a message that no rule knows, by the runtime that wrote it.
format: 1
rules:
  - id: container-runtime-failed
    title: NVIDIA's container runtime cannot use the host's driver
    severity: error
    cause: Before a container starts, nvidia-container-cli asks the host's driver for the GPUs.
    impact: The container does not start.
    logs:
      - text: ["nvidia-container-cli: {initialization|device|mount|detection|ldcache|container|requirement} error", "error locating 'libnvidia-ml.so*"]
        weight: fallback
        decide: Run nvidia-smi on the host.
      - text: ["error gathering device information while adding custom device '/dev/nvidia*"]
        title: A device file of NVIDIA's driver is not there yet, as happens after a reboot
        remedies: [{step: "On the host, run nvidia-smi and `sudo nvidia-modprobe -u -c 0`, which load the modules. Then start the container again."}]
    remedies:
      - step: If nvidia-smi fails on the host, install or repair the driver there, and reboot. With no NVIDIA GPU, run without --gpus.
      - step: If it works, upgrade nvidia-container-toolkit, run `sudo nvidia-ctk runtime configure`, and restart Docker.
    avoid: [Installing a driver inside the image.]
    sources: [NVIDIA Container Toolkit's troubleshooting guide]
    examples:
      - {expect: error, log: "nvidia-container-cli: initialization error: driver error: failed to process request: unknown."}
      - {expect: nothing, log: "nvidia-container-cli: version 1.17.3"}

  - id: gpu-not-usable
    title: torch finds no GPU that it can use
    severity: error
    cause: The build of torch does not suit the card, or the driver does not work. The message does not tell which.
    impact: The program stops, or runs on the CPU.
    packages: [torch]
    logs:
      - text:
          - Torch is not able to use GPU
          - Your device does not support the current version of Torch/CUDA
          - "Invalid CUDA ... requested{.|,} use ... or pass valid CUDA device"
          - "torch.cuda.is_available() should be True but is False"
          - "{No GPU detected|cannot find any torch accelerator|No NVIDIA GPU found}"
          - "can only be used on CUDA devices"
          - "But your machine only has: []"
          - "{No supported gpu backend found|RuntimeError: Failed to infer device type}"
          - "{Ensure|Install} PyTorch with CUDA support"
          - "*Error: ... {CUDA is not available|CUDA not available|CUDA is required|CUDA must be available|CUDA unavailable|CUDA is unavailable}"
        unless: [CUDA is not available. Disabling]
        weight: fallback
        decide: &scan Run `envdoctor` with that Python. It reads the card, the driver and the build.
      - text: ["Torch not compiled with {device=XPU|MPS|ROCm|HIP} enabled", "PyTorch is not linked with support for {device=xpu|mps|hip} devices"]
        weight: general
        title: The program asks for the device {log.device}, and this build of torch was made without it
        remedies:
          - step: If the machine has such a GPU, reinstall torch in its {log.device} build. `envdoctor recommend` there gives the command.
          - step: Otherwise choose another device, such as "cuda" or "cpu".
      - text: ["device type at start of device string: {device=mps|xpu}"]
        title: This torch is older than the device {log.device}
        remedies: [{step: "Upgrade torch with its companions: mps came with 1.12, and torch's own xpu with 2.5. `envdoctor recommend` gives the command."}]
      - {text: AssertionError, raised_in: ["assert ... torch.cuda.is_available()"], weight: fallback, decide: *scan}
      - text: ["Is CUDA available: {False|No}"]
        when: [{fact: gpus, present: true}, {fact: torch.accelerator, is: cuda}]
        severity: warning
        weight: fallback
        title: CUDA is not available, although the card, the driver and the build seem to fit
        decide: *scan
        remedies: [{step: "Check CUDA_VISIBLE_DEVICES, and reboot if the driver was upgraded. `torch.zeros(1).cuda()` raises the real error."}]
    remedies:
      - step: With an NVIDIA card, check the driver with nvidia-smi, and install the CUDA build that `envdoctor recommend` names.
      - step: "In a container, pass the GPU in: `--gpus all` for Docker, `--nv` for Apptainer and Singularity."
      - step: An AMD card needs a ROCm build (on Windows also DirectML), an Intel card an XPU build, and Apple silicon the device "mps".
    avoid: ["Skipping the test, after which the program runs on the CPU."]
    sources: [the message itself]
    examples:
      - {expect: error, log: "RuntimeError: Torch is not able to use GPU"}
      - {expect: nothing, log: "Is CUDA available: False"}

  - id: rocm-runtime-failed
    title: AMD's ROCm runtime has failed
    severity: error
    cause: Most such failures come from a ROCm build that is older than the card, or from an override for another generation.
    impact: The GPU operation fails.
    packages: [torch]
    logs:
      - text: ["{limits|cmath|type_traits|cstddef|utility}' file not found"]
        near: [MIOpen, HIPRTC, "comgr*", "rocm*"]
        severity: error
        title: ROCm compiles kernels while the program runs, and finds no C++ standard headers
        remedies: [{step: "Install the headers of the newest GCC on the system: on Ubuntu 22.04, libstdc++-12-dev."}]
      - text: [.dll or one of its dependencies, CUBLAS_STATUS_NOT_SUPPORTED, CUDNN_STATUS_INTERNAL_ERROR]
        near: [zluda]
        weight: likely
        decide: Whether this torch runs through ZLUDA, as the log's words suggest.
        title: ZLUDA's stand-ins for NVIDIA's libraries do not find AMD's, or cannot run this call
        instead_of: [windows-dll-load-failure, cuda-library-failed]
        remedies:
          - step: Install the release of AMD's HIP SDK that this ZLUDA names, put its bin folder on PATH, and run the project's ZLUDA patch again.
          - step: Keep the torch that the project pins, since ZLUDA serves only some CUDA releases.
      - text: ["{RuntimeError|AcceleratorError}: HIP error", "miopenStatus{Unknown|Internal}Error", "MIOpen(HIP): Error", "{HIPBLAS_STATUS_*|HSA_STATUS_ERROR*}", "Memory access fault by GPU node", No HIP GPUs are available]
        weight: fallback
        decide: Run `envdoctor` with that Python. It compares the card's gfx target with the build, and checks access to the device.
    remedies:
      - step: Upgrade to the newest ROCm build of torch that has code for the card. `envdoctor recommend` names it.
      - step: Check HSA_OVERRIDE_GFX_VERSION, which must be of the card's own generation, and hide an integrated GPU with HIP_VISIBLE_DEVICES.
    sources: [the message itself]
    examples:
      - {expect: error, log: "RuntimeError: HIP error: invalid argument"}
      - {expect: nothing, log: "HIP runtime version: 6.2.41133"}

  - id: mps-backend-failed
    title: torch's back end for Apple's GPU has failed
    severity: error
    cause: Each release of torch and of macOS mends faults of the mps device, and adds to what it can do.
    impact: The operation fails, or the process ends.
    packages: [torch]
    logs:
      - text:
          - MPS does not support
          - "{not supported|unsupported|not implemented} {on|for|by|in} {the|} MPS"
          - "MetalPerformanceShaders*/... failed assertion"
          - "failed assertion ... {MPSNDArray*|MPSGraph*|MTLCommandBuffer*|MPSTemporaryNDArray*}"
          - "'mps.*' op requires the same element type"
          - "MPS backend is supported on MacOS"
          - "LLVM ERROR: Failed to infer result type"
        weight: fallback
    remedies:
      - step: Upgrade torch with its companions (`envdoctor recommend`), and update macOS.
      - step: If it stays, run that part in float32, or on the CPU.
    sources: [the message itself]
    examples:
      - {expect: error, log: "RuntimeError: MPS does not support cumsum op with int64 input"}
      - {expect: nothing, log: "Using device: MPS"}

  - id: oneapi-runtime-missing
    title: Intel's build of torch does not find the oneAPI runtime
    severity: error
    cause: Before torch 2.6, Intel's wheels take SYCL and MKL from a oneAPI install, or from wheels that must be added by hand.
    impact: The import fails.
    packages: [intel-extension-for-pytorch]
    logs:
      - text: ["{intel-ext-pt-gpu*|intel-ext-pt-python*}.dll", "{backend_with_compiler.dll|torch/lib/c10_xpu.dll|torch/lib/torch_xpu*.dll}", "{libmkl_sycl*|libsycl*|libmkl_intel_lp64*|libsvml*|libpti_view*}: cannot open shared object"]
        near: [intel_extension_for_pytorch, ipex, xpu, oneapi, sycl, "c10_xpu*", "libmkl_sycl*", "libsycl*"]
        instead_of: [windows-dll-load-failure, shared-library-missing]
      - {text: [torch/lib/backend_with_compiler.dll], instead_of: [windows-dll-load-failure]}
      - {text: [OneAPI Toolkit is not activated]}
      - {text: ["WinError 126] The specified module"], raised_in: [intel_extension_for_pytorch/__init__.py], instead_of: [windows-dll-load-failure]}
    remedies:
      - step: >-
          Activate the oneAPI of the release that the build names (setvars.bat or setvars.sh), or install its runtime wheels,
          dpcpp-cpp-rt and mkl-dpcpp, of that release. On Windows, it also needs libuv.
      - step: Or move to torch's own XPU build, which brings its runtime. `envdoctor recommend` names it.
    sources: [the installation guide of intel-extension-for-pytorch]
    examples:
      - {expect: error, log: "OSError: [WinError 126] Error loading \"C:\\intel_extension_for_pytorch\\bin\\intel-ext-pt-gpu.dll\" or one of its dependencies."}
      - {expect: nothing, log: "OSError: [WinError 126] Error loading \"C:\\torch\\lib\\shm.dll\" or one of its dependencies."}

  - id: xpu-runtime-failed
    title: Intel's GPU runtime has failed
    severity: error
    cause: It reports a kernel that the card cannot run, a full card and a driver that is too old in the same words.
    impact: The GPU operation fails.
    packages: [torch]
    logs:
      - text: ["Native API failed. Native API returns", "{UR backend failed|UR error}: ... UR_RESULT_ERROR_*", "Required aspect fp64 is not supported on the device"]
        weight: fallback
        decide: The name in brackets. fp64 means double precision, which Arc's A series lacks, and OUT_OF_ a lack of memory.
    remedies:
      - step: Keep to float32, and lower the batch size or the resolution.
      - step: Update Intel's GPU driver, and upgrade torch's XPU build (`envdoctor recommend`) or intel-extension-for-pytorch.
    sources: [the message itself]
    examples:
      - {expect: error, log: "RuntimeError: Native API failed. Native API returns: -5 (PI_ERROR_OUT_OF_RESOURCES)"}
      - {expect: nothing, log: "Using the native API of Level Zero"}

  - id: nccl-failed
    title: NCCL cannot connect the GPUs
    severity: error
    cause: NCCL reports only the kind of a failure, unless it is asked for its own log.
    impact: The job stops.
    logs:
      - text: ["{ncclSystemError|ncclInternalError|ncclUnhandledCudaError|ncclRemoteError}", "{unhandled system error|unhandled cuda error}", "NCCL error in: ... {invalid argument|invalid usage|internal error}"]
        weight: fallback
        decide: Run again with NCCL_DEBUG=INFO, and read the first line with WARN.
      - text: ["NCCL WARN ... {Connection closed by remote peer|Failed to execute operation Connect|socketStartConnect|Unable to register memory}"]
        weight: last
        severity: warning
        decide: Whether another rank's log shows that it had died before.
      - text: ["{Call to ibv_reg_mr|Call to ibv_reg_mr_iova2|Call to ibv_create_qp|Call to ibv_create_cq} failed"]
        weight: general
        title: NCCL cannot lock memory for InfiniBand
        remedies: [{step: "Set `ulimit -l unlimited` on every node; for Docker, --ulimit memlock=-1. To do without InfiniBand, set NCCL_IB_DISABLE=1."}]
      - text: ["NET/IB : Got completion"]
        near: ["with error", "with status"]
        weight: general
        title: A transfer over InfiniBand or RoCE has failed
        decide: Whether the peer's own log shows that it had died before.
        remedies: [{step: "Check the link, and NCCL_IB_HCA and NCCL_IB_GID_INDEX. Raise NCCL_IB_TIMEOUT, or set NCCL_IB_DISABLE=1 to go over TCP."}]
    follows: [cuda-out-of-memory, shared-memory-too-small, driver-too-old]
    remedies:
      - step: In a container, give it more shared memory (--ipc=host, or --shm-size), and check that the driver suits the image's CUDA.
      - step: Check that the world size is the number of processes, and that each has a GPU of its own.
      - step: For an unhandled CUDA error, upgrade the driver, or install a torch whose CUDA and NCCL suit the driver and the card. `envdoctor` compares them.
      - step: Between machines, set NCCL_SOCKET_IFNAME to the interface that joins them. To find the route at fault, try NCCL_IB_DISABLE=1, then NCCL_P2P_DISABLE=1.
    sources: [NCCL's troubleshooting guide]
    examples:
      - {expect: error, log: "ncclSystemError: System call (e.g. socket, malloc) or external library call failed"}
      - {expect: nothing, log: "NCCL INFO Bootstrap : Using eth0"}

  - id: slurm-refused-job
    title: Slurm refuses the resources that the job asks for
    severity: error
    cause: Slurm has refused or ended the job. A script from another cluster often names partitions, GPUs or sizes that this one lacks.
    impact: The job does not start.
    logs:
      - text: ["Unable to contact slurm controller", "Could not establish a configuration source"]
        title: This machine reaches no Slurm controller
        remedies: [{step: "Submit from a cluster's login node. If this is one, `scontrol ping` shows whether slurmctld is down. With no cluster, run the training script directly, without sbatch or submitit."}]
      - text: ["submission failed: Socket timed out"]
        title: Slurm's controller did not answer in time
        remedies: [{step: "It is probably overloaded. See with squeue whether the job was taken, then retry, and submit many jobs as a job array."}]
      - text: ["CANCELLED AT ... DUE TO TIME LIMIT"]
        weight: fallback
        title: Slurm has ended the job at its time limit
        impact: The job stops before it is done.
        remedies: [{step: "Raise --time, or resume from a checkpoint. If its output had stopped long before, it was hanging."}]
      - text: ["submission failed: I/O error writing script"]
        title: Slurm's controller cannot store the job
        remedies: [{step: "Tell the cluster's administrators. The disk of its StateSaveLocation is probably full, or cannot be written."}]
      - text: ["Batch job submission failed", "sbatch: error: Job rejected", "srun: error: Unable to {create step|allocate resources}"]
        weight: fallback
        decide: The reason after the colon, and the site's own limits.
    remedies:
      - step: Compare the job's partition, account, --gres or --gpus, CPUs, memory and time with `sinfo -o '%P %G %c %m %l'`, and change or lower them.
      - step: If it was submitted from inside another job, it has inherited that one's SLURM_ variables. Unset them, or submit from a login node.
    sources: [the manual of sbatch]
    examples:
      - {expect: error, log: "sbatch: error: Batch job submission failed: Requested node configuration is not available"}
      - {expect: nothing, log: "Submitted batch job 41"}

  - id: kernel-compiler-failed
    title: A kernel could not be compiled while the program ran
    severity: error
    cause: Triton, DeepSpeed and other packages compile for the card at first use, with their own compiler or the system's.
    impact: The GPU operation fails.
    logs:
      - text: ["PTX .version * does not support .target", "Value 'sm_*' is not defined for option 'gpu-name'"]
        near: [triton]
        title: This Triton is older than the GPU
        packages: [triton]
        instead_of: [nvcc-unsupported-arch]
        remedies: [{step: "Upgrade torch to a build for this card, which brings a newer triton. `envdoctor recommend` names it."}]
      - text: ["RuntimeError: PassManager::run failed", "LLVM ERROR: {Failed to compute parent layout|Cannot select: intrinsic %llvm.nvvm*}", "Unsupported conversion from {f16|bf16|f8*} to"]
        weight: fallback
        decide: Whether the card is older than Ampere, which later releases of Triton serve only in part.
        packages: [triton]
        remedies: [{step: "Use the triton that torch pins. On an old card, run in float32, switch off the Triton kernels, or go back to an older torch and triton."}]
      - text: ["torch_extensions/... .so: cannot open shared object", "'DeepSpeedCPUAdam' object has no attribute 'ds_opt_adam'"]
        weight: fallback
        instead_of: [shared-library-missing]
        decide: The first error of the build, further up or in an earlier run.
      - text: ["{*_cuda|*_ext|*_ops|*_op}.so: cannot open shared object"]
        unless: ["lib*.so: cannot open shared object"]
        weight: fallback
        instead_of: [shared-library-missing]
        decide: The first error of the build, further up or in an earlier run.
      - text: ["No module named '<name>'", "DLL load failed while importing <name>"]
        under: ["{_import_module_from_library|imp.find_module}"]
        instead_of: [module-not-installed, windows-dll-load-failure]
      - text: ["Command '['ninja', ... returned non-zero exit status", "ninja: build stopped: subcommand failed", "Setting up PyTorch plugin ... Failed!"]
        weight: last
        title: The compiler failed on a package's kernels
        decide: The compiler's first line with `error`, further up.
        remedies:
          - step: Check that nvcc is of torch's CUDA version, and that the C++ compiler is one that it supports. `envdoctor` compares them.
          - step: Set TORCH_CUDA_ARCH_LIST to this card's capability alone, delete the package's build cache, and run again. Or install its prebuilt wheel.
      - text: ["No module named '{bias_act|upfirdn2d|filtered_lrelu|nvdiffrast}_plugin*'"]
        instead_of: [module-not-installed]
        title: The project's plug-in was not compiled, or was compiled where its loader does not look
        remedies:
          - step: If the build failed, mend that first. It needs ninja, a C++ compiler and an nvcc of torch's CUDA version.
          - step: Otherwise keep the module that torch.utils.cpp_extension.load returns, and drop the import_module call after it. Or go back to the older torch that the project names.
      - text: ["mlir::triton::... Assertion ... failed", "KeyError: ('2-.-0-.-0-*"]
        weight: last
        title: Triton could not compile a kernel
        decide: The last error of the traceback. A KeyError before it only says that the kernel was not in the cache.
        packages: [triton]
        remedies: [{step: "Use the triton that the project names, and a card that it supports; before Ampere, many kernels fail. Or switch the project's Triton kernels off."}]
      - text: ["Triton Error [CUDA]: device kernel image is invalid"]
        weight: fallback
        title: Triton's compiler is of a newer CUDA than the driver
        decide: Whether nvidia-smi shows a CUDA version below 12.
        packages: [triton]
        remedies: [{step: "Upgrade the driver, or point TRITON_PTXAS_PATH at the ptxas of a toolkit that it supports."}]
      - text: ["BackendCompilerFailed", "torch._inductor.exc.{InductorError|CppCompileError|LoweringException}"]
        weight: last
        severity: warning
        title: torch.compile could not compile the model
        decide: Whether it runs with TORCHDYNAMO_DISABLE=1. If not, the fault is the program's.
        packages: [torch]
        remedies:
          - step: Run without torch.compile, by setting TORCHDYNAMO_DISABLE=1.
          - step: To keep it, install a C++ compiler and the triton that torch pins, or upgrade torch. `envdoctor` checks the first two.
      - text: ["triton.compiler.errors.CompilationError"]
        weight: last
        severity: warning
        title: This Triton refuses a kernel's source
        decide: Whether the kernel is known to work. If you wrote it, the message names the line.
        packages: [triton]
        remedies: [{step: "Install the triton that the kernel's package names, or upgrade that package. Some data types also need a newer card."}]
      - text: ["LLVM ERROR: Symbol not found: __svml_*"]
        title: numba has found Intel's SVML library, and cannot use it
        packages: [numba]
        remedies: [{step: "Set NUMBA_DISABLE_INTEL_SVML=1, and delete numba's cached files (*.nbi and *.nbc). On Windows, see whether another program has put an old svml_dispmd.dll into System32."}]
      - text: ["Failed in nopython mode pipeline", "During: typing of"]
        near: ["-packages/"]
        weight: fallback
        severity: warning
        title: numba cannot compile a library's function
        decide: Whether the program gives it arrays of the types that it expects.
        packages: [numba]
        remedies: [{step: "Upgrade numba, or for an old library go back to the older numba and NumPy that the project names."}]
    remedies:
      - step: Delete torch_extensions in your cache folder, and run again, so that the build is repeated and shows its own error.
      - step: The build needs ninja, a C++ compiler, and a CUDA toolkit of torch's version at CUDA_HOME. `envdoctor` compares them.
    sources: [the message itself, github.com/lmcinnes/umap/issues/702]
    examples:
      - {expect: error, log: "ImportError: /root/.cache/torch_extensions/py310_cu118/fused_adam/fused_adam.so: cannot open shared object file"}
      - {expect: nothing, log: "Using /root/.cache/torch_extensions/py310_cu118 as PyTorch extensions root..."}

  - id: process-crashed
    title: The process was ended by a fault in compiled code
    severity: warning
    cause: Most often a compiled package was built for another torch, or two packages bring clashing copies of one library.
    impact: Python dies without a traceback.
    logs:
      - text: ["Fatal Python error: {Aborted|Segmentation fault}", "fatal exception: access violation"]
        check: crashed-in-library
        weight: fallback
        title: Python crashes in {log.provider}, while a library is being imported
        decide: Whether importing that library by itself, in a new Python, crashes too.
        evidence: ["It crashes in {log.place}"]
        packages: ["{log.provider}"]
        remedies:
          - step: If so, reinstall {log.provider} in a release that was built for your torch and Python.
          - step: If not, it clashes with a library that was imported before it. Import {log.provider} first.
      - text: [Segmentation fault, "{finished with exit code -1073741819|non-zero exit status 3221225477|fatal exception: access violation}", "{Signal 11 (SIGSEGV)|signal 11: SIGSEGV}", "libc++abi: terminating"]
        weight: fallback
        decide: &dying_line The line at which it died.
      - text: &native_stack ["Aborted at * (unix time) try 'date", "Exception Code: 0x*", "exception: access violation {reading|writing}", Windows Error 0xe06d7363]
        check: crashed-in-binary
        weight: last
        title: The process crashed in the compiled code of {log.provider}
        packages: ["{log.provider}"]
        decide: *dying_line
        remedies: [{step: "Reinstall or rebuild {log.provider} in a version that was made for your torch, CUDA and Python. If it crashes again, upgrade or downgrade {log.provider}."}]
      - {text: *native_stack, weight: last, decide: *dying_line}
      - {text: [Unhandled exception caught in c10/util/AbortHandler.h, "Fatal Python error: Aborted", "Windows fatal exception: code 0xc0*"], weight: last, decide: *dying_line}
      - text: ["{double free or corruption|free(): invalid|munmap_chunk(): invalid pointer|malloc(): corrupted|malloc(): invalid|corrupted size vs. prev_size|corrupted double-linked list}"]
        weight: fallback
        decide: *dying_line
      - {text: ["The kernel appears to have died", "The Kernel crashed while executing code"], weight: last, decide: "Whether memory ran out. Run the same code as a script, which shows the real message."}
      - &by_status {check: ending-signal, outcome: segmentation-fault, weight: last, decide: *dying_line}
      - {<<: *by_status, text: &statuses [terminated with exit code, returned non-zero exit status]}
      - &no_start
        check: ending-signal
        outcome: dll
        weight: last
        title: Windows could not start the program, because a DLL that it needs is missing or of another version
        impact: The process ends at once, without a message.
        decide: Start that program by itself from Explorer. Windows then names the DLL.
        remedies:
          - step: Install Microsoft's current Visual C++ Redistributable, and update the graphics driver.
          - step: For a CUDA build, put the DLLs of its CUDA version beside it or on PATH. Take folders with other versions of them off PATH.
      - {<<: *no_start, text: *statuses}
    remedies:
      - step: Run it with `python -X faulthandler`, which prints the line at which it dies. Reinstall or rebuild the compiled extension that this line calls, in a version that matches the installed torch, CUDA and NumPy.
      - step: If it dies on the GPU, check with `envdoctor` that the driver and the build of torch suit the card. A new card needs a newer torch.
      - step: "`envdoctor --deep` imports each package in a process of its own, and names one that crashes there."
      - step: If it dies while a large model loads, free some memory, or on Windows enlarge the paging file.
    sources: [the message itself]
    examples:
      - {expect: warning, log: "Segmentation fault (core dumped)"}
      - {expect: nothing, log: "Loaded the segmentation model"}

  - id: torch-internal-error
    title: One of torch's own internal checks has failed
    severity: warning
    cause: Such a check guards against faults in torch itself, or in an extension that was built for another torch.
    impact: The operation fails.
    packages: [torch]
    logs:
      - text: ["ASSERT FAILED at ... please report a bug to PyTorch", "INTERNAL ASSERT FAILED at"]
        weight: last
        decide: The text after it, which may name a wrong argument, and whether it also fails on the CPU.
    remedies:
      - step: Upgrade torch with its companions (`envdoctor recommend`), or use the release that the project names. If the newest fails too, report it.
      - step: If the path in the message lies under torch/include, the check is in an extension. Reinstall or rebuild that for this torch, and give it tensors on the GPU.
    sources: ["c10/util/Exception.h: TORCH_INTERNAL_ASSERT"]
    examples:
      - {expect: warning, log: 'RuntimeError: n > 0 INTERNAL ASSERT FAILED at "a.cpp":5, please report a bug to PyTorch.'}
      - {expect: nothing, log: "AssertionError: assert failed at step 5"}

  - id: dtype-not-implemented
    title: This torch or this GPU cannot run an operation in the chosen precision
    severity: error
    cause: Kernels for bfloat16 and 8-bit floats come with later releases of torch, and some only for later cards.
    impact: The operation fails.
    packages: [torch]
    logs:
      - text: ["not implemented for '{BFloat16|Float8_*}'", "*CUDAKernelImpl not implemented for 'Half'", "cutlassF: no kernel found to launch", "Expected is_sm80 ... to be true", "No available kernel. Aborting execution"]
        weight: fallback
      - text: ["invalid value encountered in cast", "A tensor with {all|} NaNs was produced in"]
        near: ["image_processor.py", "images * 255", "NaNs was produced"]
        weight: last
        severity: warning
        title: The model's image holds NaN, which most often comes from half precision
        impact: The image comes out black.
        decide: Whether it still does in float32. If so, the weights are damaged or do not suit each other.
        packages: []
        remedies: [{step: "Run the model, or at least its VAE, in float32, or in bfloat16 on a card that has it. GTX 16 cards and Apple's GPU are prone to this in float16."}]
    remedies:
      - step: Upgrade torch with its companions (`envdoctor recommend`).
      - step: Or run in float32 (or in float16 for bfloat16), and let torch choose the kernel for attention. Cards before Ampere have no bfloat16.
    sources: [the message itself]
    examples:
      - {expect: error, log: "RuntimeError: \"triu_tril_cuda_template\" not implemented for 'BFloat16'"}
      - {expect: nothing, log: "RuntimeError: \"nll_loss_forward_reduce_cuda_kernel_2d_index\" not implemented for 'Int'"}

  - id: gpu-operation-failed
    title: A kernel has crashed on the GPU
    severity: warning
    cause: A kernel was built for another card or torch, has a bug, or the card or its driver is unstable.
    impact: Every later CUDA call in the process fails too.
    logs:
      - says: ["CUDA {driver|} error: operation not supported"]
        title: This card, or what stands in for its driver, lacks a feature of CUDA that the program uses
        impact: The GPU operation fails.
        decide: Whether it is a virtual GPU, WSL or ZLUDA.
        remedies:
          - step: Switch off the cudaMallocAsync allocator and expandable_segments, by unsetting PYTORCH_CUDA_ALLOC_CONF; in ComfyUI, pass --disable-cuda-malloc.
          - step: Update the driver. Where processes share CUDA tensors or pinned memory, do without that.
      - says: ["{CUDA error|CUDA runtime error|CUDA failure} ... {illegal instruction|unspecified launch failure}"]
        decide: &blocking Run with CUDA_LAUNCH_BLOCKING=1. The same line each time means a bug or a wrong build, and changing lines the hardware.
      - says: ["{CUDA error|CUDA runtime error|CUDA failure} ... {illegal memory access|misaligned address}"]
        severity: note
        evidence: ["How sure: a wrong index in the program gives the same message"]
        decide: *blocking
      - says: ["too many resources requested for launch"]
        title: A kernel asks for more registers than this card has
        remedies: [{step: "Lower the threads per block in the extension's source (often CUDA_NUM_THREADS, from 1024 to 512), and rebuild it."}]
      - says: ["{GPU device instance has been suspended|DXGI_ERROR_DEVICE_*|ErrorDeviceLost}"]
        title: The system has reset the GPU
        remedies: [{step: "Lower the resolution or the batch size, since a full memory or a long operation brings that about. Update the graphics driver."}]
    remedies:
      - step: Upgrade the package whose kernel that line calls, such as flash-attn or xformers, or rebuild it for this card and torch. Try a smaller batch, and check your own indices on the CPU.
      - step: If the place changes, update the driver, take back any overclocking, and look for Xid lines in `dmesg`.
    sources: [the message itself]
    examples:
      - {expect: warning, log: "RuntimeError: CUDA error: unspecified launch failure"}
      - {expect: nothing, log: "RuntimeError: CUDA error: invalid configuration argument"}

  - id: cuda-library-failed
    title: cuBLAS, cuDNN or another library of CUDA could not start, or could not run an operation
    severity: error
    cause: They report a full GPU, another copy of themselves on the library path, and a card that they have no code for in the same words.
    impact: The GPU operation fails.
    logs:
      - text: ["CUBLAS_STATUS_{NOT_INITIALIZED|NOT_SUPPORTED|ARCH_MISMATCH|EXECUTION_FAILED}", "CUDNN_STATUS_{NOT_INITIALIZED|INTERNAL_ERROR|EXECUTION_FAILED|MAPPING_ERROR|ARCH_MISMATCH}", "CUFFT_INTERNAL_ERROR", "{CUSOLVER|CUSPARSE}_STATUS_{NOT_INITIALIZED|INTERNAL_ERROR}", "Unable to find a valid cuDNN algorithm"]
        unless: [Plan failed with a cudnnException]
        weight: fallback
        severity: warning
        decide: Run once on the CPU. If that fails too, the program has a wrong shape or index.
    remedies:
      - step: Free GPU memory, or lower the batch size.
      - step: Run once without LD_LIBRARY_PATH, and check with `envdoctor` that this torch's CUDA suits the card. A newer card needs a newer torch.
    sources: [the message itself]
    examples:
      - {expect: warning, log: "RuntimeError: cuDNN error: CUDNN_STATUS_NOT_INITIALIZED"}
      - {expect: nothing, log: "cuDNN version: 9.1.0"}
