# What the machine, its GPU or its container cannot do, whatever is installed on it.
format: 1

rules:
  - id: container-lost-gpu
    title: A running container has lost its GPUs
    severity: error
    cause: >-
      When systemd on the host reloads its units, it sets the container's device permissions anew and leaves the
      NVIDIA devices out. The host and its driver are healthy.
    impact: nvidia-smi fails inside with "Unknown Error", and new processes there see no GPU.
    when: [{fact: host.container, is: true}, {fact: host.wsl, is: false}, {fact: driver.error_code, is: 999}, {not: {check: only-nvml-fails}}]
    logs:
      - text:
          - "Failed to initialize NVML: Unknown Error"
          - "Failed to initialize NVML: ERROR_UNKNOWN"
        instead_of: [cuda-visible-devices-wrong, container-no-gpu-access, driver-missing, driver-bad-state]
      - text: NVMLError_Unknown
        under: [nvmlInit*]
    evidence: ["NVML answers: {driver.error}"]
    remedies:
      - step: Check that nvidia-smi works on the host. If it does, restart the container or pod, which gets its GPUs back.
      - step: To keep it from happening again, run this on the host, now and at every boot.
        run: [[sudo, nvidia-ctk, system, create-dev-char-symlinks, --create-all]]
    avoid: ["Reinstalling the driver, or running the container with --privileged, which gives it every device of the host."]
    hides: [driver-bad-state]
    sources: [github.com/NVIDIA/nvidia-container-toolkit/issues/48, github.com/NVIDIA/nvidia-docker/issues/1671]
    examples:
      - {expect: error, facts: {host: {container: true}, driver: {state: failed, error_code: 999, error: Unknown Error}}}
      - {expect: nothing, facts: {driver: {state: failed, error_code: 999}}}
      - {expect: error, log: "Failed to initialize NVML: Unknown Error"}
      - {expect: nothing, log: "Failed to initialize NVML: Driver/library version mismatch"}

  - id: gpu-too-old-for-feature
    title: The program asks for a feature that this GPU's hardware lacks
    severity: error
    cause: >-
      bfloat16, TF32 and FlashAttention 2 need compute capability 8.0 (A100, RTX 30 and later), and FP8 needs 8.9.
      torch itself runs on the GPU.
    impact: The model fails when it is loaded or first run.
    cases:
      - when: [{package: flash-attn, version: ">=2"}, {every: visible_gpus, where: {fact: capability, version: "<8.0"}}]
        severity: note
        title: flash-attn is installed, but cannot run on {item}
        impact: Programs that choose FlashAttention because it is installed will fail.
        packages: [flash-attn]
        remedies: [&other_attention {step: "Choose another attention. In transformers, pass this to from_pretrained.", code: 'attn_implementation="sdpa"'}]
    logs:
      - text:
          - only supports {Ampere|Turing|Hopper|Ada} GPUs or newer
          - FlashAttention only supports Ampere
          - FlashAttention* requires compute capability
          - FlashAttention* is only supported on {devices with compute capability|GPUs with compute capability}
          - Expected {is_sm80|is_sm8x|is_sm90} ... to be true, but got false
        title: This GPU is too old for FlashAttention
        remedies: [*other_attention]
      - text:
          - fp8e4nv {data type is|} not supported {in this architecture|on CUDA arch}
          - f8e4m3nv is only supported on compute capability
          - _scaled_mm is only supported on CUDA devices with compute capability
          - FP8 quantized models is only supported on GPUs with compute capability
          - or higher required for FP8 execution
        title: This GPU is too old for FP8
        remedies: [&other_weights {step: "Use the model's 16-bit weights, or a quantisation that this GPU runs, such as GGUF."}]
      - says: ["{unsupported|not supported|requires|only support*|too old}", "{compute capability|CUDA architecture|GPU architecture|CUDA arch|sm_7*|sm_8*|sm_9*|sm7*|sm8*|sm9*|Ampere|Hopper}"]
        unless: &other_attention_taken [Cannot use FA version]  # vLLM then takes another attention
        severity: warning
        title: The package has no kernel for this GPU's generation
        decide: Whether the card is older or newer than those that the message names.
        remedies:
          - step: For an older card, choose another attention back end, data type or quantization, or use a newer GPU.
          - step: For a newer card, upgrade the package, or build it with TORCH_CUDA_ARCH_LIST set to that card's capability.
      - text: "is not supported for the current GPU. Minimum capability"
        title: This GPU is too old for the model's quantisation
        remedies: [*other_weights]
      - text: is too old to be supported by the triton GPU compiler
        title: This GPU is too old for torch.compile
        remedies: [{step: "Turn off the program's compile option, or set TORCHDYNAMO_DISABLE=1."}]
        instead_of: [triton-missing]
      - text: "out of resource: shared memory, Required"
        title: A Triton kernel needs more shared memory than this GPU has
        remedies: [{step: "Lower that kernel's block sizes or num_stages, or upgrade the package that holds it. Or choose another attention back end."}]
      - Bfloat16 is only supported on GPUs with compute capability
      - Current CUDA Device does not support bfloat16
      - text: bf16 is only supported on A100+ GPUs
        unless: ["wasn't {build|built} with CUDA support"]
      - requires .target {sm_70|sm_75|sm_80|sm_89|sm_90} or higher
      - tf32 requires Ampere or a newer GPU
      - You need Ampere+ GPU with cuda
      - bf16 mixed precision requires PyTorch ... and a supported device
      - {text: "only supported on {GPUs|devices|CUDA devices} with compute capability", unless: *other_attention_taken}
      - text: Your setup doesn't support bf16/gpu
        weight: likely
        decide: Whether torch.cuda.is_available() is True. transformers says the same where it sees no GPU at all.
    remedies:
      - step: >-
          Run in float16: `--dtype half` in vLLM, `fp16=True` in place of `bf16=True` in transformers. If that gives
          NaN or black images, use float32.
      - *other_attention
    avoid: ["Reinstalling or upgrading flash-attn, CUDA or the driver. The limit is in the chip."]
    sources:
      - transformers/modeling_utils.py and training_args.py in transformers 5.27.1
      - torch/_inductor/exc.py in torch 2.14.1
      - github.com/InternRobotics/PointLLM/issues/47
      - github.com/triton-lang/triton/issues/4319
    examples:
      - {expect: note, facts: {packages: &flash {flash-attn: {version: 2.6.3}}, gpus: [{name: T4, capability: "7.5", visible: true}]}}
      - {expect: nothing, facts: {packages: *flash, gpus: [{name: A10, capability: "8.6", visible: true}]}}
      - {expect: error, log: "RuntimeError: FlashAttention only supports Ampere GPUs or newer."}
      - {expect: error, log: "ptxas k.ptx, line 7; error   : Feature '.bf16' requires .target sm_80 or higher"}
      - {expect: nothing, log: "RuntimeError: FlashAttention only support fp16 and bf16 data type"}

  - id: libcuda-link-missing
    title: The driver's library is not found under the name libcuda.so
    severity: error
    cause: >-
      cuDNN 8, older Triton and the linker ask for plain libcuda.so, which WSL and many containers leave out of the
      search. The driver provides libcuda.so.1, which is all that torch needs.
    impact: The first convolution, or the compiling of a kernel, fails, although torch sees the GPU.
    logs:
      - text:
          - "cannot find -lcuda"
          - "unable to find library -lcuda"
          - "libcuda.so cannot found"
        instead_of: [build-toolchain-missing]
        remedies:
          - step: Look for libcuda.so.1 in what `ldconfig -p` lists. If it is not there, run `sudo ldconfig` and look again.
          - step: >-
              Make a link named libcuda.so to that file in a folder of your own, and put the folder on LIBRARY_PATH.
              For the linker alone, the toolkit's lib64/stubs folder will do.
      - text: "cuda_utils.cpython* ... '-lcuda'"
        unless: [Python.h, tcc.exe]
        near: [CalledProcessError, returned non-zero]
        weight: possible
        title: Triton could not compile its driver module, perhaps for lack of libcuda.so
        decide: The compiler's own message, further up. This cause reads "cannot find -lcuda".
      - text:
          - "libcuda.so: cannot open shared object file"
          - "Failed to dlopen libcuda.so'"
        instead_of: [cuda-library-missing, shared-library-missing, cudnn-version-conflict]
    follows: [driver-missing, container-no-gpu-access]
    remedies:
      - step: In WSL, put /usr/lib/wsl/lib on LD_LIBRARY_PATH before Python starts.
      - step: >-
          Elsewhere, find libcuda.so.1 with `ldconfig -p`, make a link named libcuda.so to it in a folder of your
          own, and put that folder on LD_LIBRARY_PATH.
    avoid:
      - Installing a Linux driver inside WSL, which displaces the one that Windows provides.
      - Putting the toolkit's stubs folder on LD_LIBRARY_PATH. The stub links, but runs nothing.
      - Reinstalling cuDNN because the message starts with its name.
    sources: [github.com/microsoft/WSL/issues/8587, github.com/triton-lang/triton/pull/1981, github.com/state-spaces/mamba/issues/123]
    examples:
      - {expect: error, log: "/usr/bin/ld: cannot find -lcuda: No such file or directory"}
      - {expect: error, log: "OSError: libcuda.so: cannot open shared object file: No such file or directory"}
      - {expect: nothing, log: "/usr/bin/ld: cannot find -lcudart"}
      - {expect: nothing, log: "ImportError: libcuda.so.1: cannot open shared object file: No such file or directory"}

  - id: gpu-busy
    title: The GPU refuses another process
    severity: error
    cause: >-
      A GPU in exclusive mode, as is common on clusters, serves one process at a time. A process that hangs on to the
      card, or a virtual GPU without a licence, has the same effect.
    impact: The first use of the GPU fails.
    logs:
      - text: ["CUDA-capable {devices are|device(s) is/are} busy or unavailable", "is/are busy or unavailable", "CUDA_ERROR_DEVICE_UNAVAILABLE"]
        weight: fallback
    follows: [driver-bad-state]
    remedies:
      - step: See each GPU's mode and who uses it, then choose a free one with CUDA_VISIBLE_DEVICES.
        run: [[nvidia-smi]]
      - step: In a distributed job, have each process call torch.cuda.set_device before anything else touches cuda:0.
      - step: On a machine of your own, allow sharing. If no process is listed and the mode is Default, reboot.
        run: [[sudo, nvidia-smi, --compute-mode=0]]
        when: {any: [{fact: host.os, present: false}, {not: {fact: host.os, is: windows}}]}
      - step: On a machine of your own, allow sharing, in an administrator's terminal. If no process is listed and the mode is Default, reboot.
        run: [[nvidia-smi, --compute-mode=0]]
        when: {fact: host.os, is: windows}
    avoid: [Reinstalling torch or CUDA.]
    sources: [github.com/tensorflow/tensorflow/issues/526, github.com/kaldi-asr/kaldi/issues/1487]
    examples:
      - {expect: error, log: "RuntimeError: CUDA error: all CUDA-capable devices are busy or unavailable"}
      - {expect: nothing, log: "OSError: [Errno 16] Device or resource busy"}

  - id: cpu-instruction-unsupported
    title: A library uses an instruction that this processor lacks, often AVX or AVX2
    severity: error
    cause: >-
      Prebuilt TensorFlow, JAX and many extensions need AVX or AVX2. Old and low-end processors, emulators and some
      virtual machines do not offer them.
    impact: Python dies without a traceback, most often at an import.
    logs:
      - text:
          - Illegal instruction (core dumped)
          - "Fatal Python error: Illegal instruction"
          - illegal hardware instruction
          - "interrupted by signal 4: SIGILL"
          - "{finished with exit code -1073741795|non-zero exit status 3221225501|exception: code 0xc000001d}"
        weight: fallback
      - {check: ending-signal, outcome: illegal-instruction, weight: last}
      - compiled to use {AVX*|SSE*|FMA} instructions, but these aren't available on your machine
      - built using AVX instructions, which your CPU and/or operating system do not support
    remedies:
      - step: To find the library, run the program with `python -X faulthandler`, which prints the line at which it died.
      - step: >-
          In a virtual machine, pass the host's processor type through. On an ARM Mac, use an arm64 Python and image.
          Otherwise build that library on this machine.
    avoid: [Reinstalling the same wheel.]
    sources: [github.com/tensorflow/tensorflow/issues/17411, github.com/tensorflow/tensorflow/issues/62342]
    examples:
      - {expect: error, log: "$ python -c 'import tensorflow'\nIllegal instruction (core dumped)"}
      - {expect: nothing, log: "RuntimeError: CUDA error: an illegal instruction was encountered"}
