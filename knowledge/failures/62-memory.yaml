# Memory that runs out: the GPU's, the machine's, and /dev/shm.
format: 1
shared:
  - &torch {version: 2.13.0+cpu, accelerator: cpu}

rules:
  - id: shared-memory-too-small
    title: Shared memory (/dev/shm) has run out
    severity: error
    cause: >-
      DataLoader workers and NCCL pass their data through /dev/shm. Docker and Kubernetes give a container 64 MB of
      it unless they are asked for more.
    impact: Workers die with a bus error, or NCCL fails to start.
    cases:
      - when: [{fact: host.shared_memory_bytes, below: 134217728}, {fact: torch, present: true}, {fact: visible_gpus, present: true}]
        severity: note
        title: Shared memory (/dev/shm) is too small for DataLoader workers with large batches
        evidence: ["/dev/shm holds {host.shared_memory_bytes} bytes"]
    logs:
      - Unexpected bus error encountered in worker
      - caused by insufficient shared memory
      - workers are out of shared memory
      - "is killed by signal: Bus error"
      - unable to write to file </torch_*
      - "unable to allocate shared memory(shm) for file"
      - "unable to resize file </torch_* ... No space left"
      - text: "Error while {creating|attaching to} shared memory segment"
      - failed to extend /dev/shm/nccl*
      - text: "DataLoader worker (pid ... exited unexpectedly"
        weight: last
        severity: warning
        title: A DataLoader worker died without a word, most often for lack of shared memory or RAM
        decide: Run once with num_workers=0, which shows the worker's own error if it has one.
      - check: ending-signal
        outcome: bus-error
        weight: last
        severity: warning
        title: A process ended with a bus error, most often for lack of shared memory
        decide: Whether `df -h /dev/shm` shows it small or full. A mapped file that is cut short has the same effect.
      - text: "Call to posix_fallocate failed"
        near: [NCCL]
      - text: No space left on device
        under: [_multiprocessing.SemLock, multiprocessing/synchronize.py, multiprocessing/shared_memory.py, _share_fd_cpu_, _new_shared*]
    remedies:
      - step: >-
          Start a new container with `--shm-size=8g`. In Compose that is `shm_size: 8gb`; in Kubernetes, an emptyDir
          with `medium: Memory`, mounted at /dev/shm.
      - step: Where you cannot, lower num_workers or the batch size. num_workers=0 and NCCL_SHM_DISABLE=1 avoid it, at a cost in speed.
      - step: If `df -h /dev/shm` shows it large but full, look for files that dead jobs of yours left there.
    avoid: ["Freeing disk space or GPU memory. Neither is what ran out."]
    sources: ["NCCL's user guide: troubleshooting, shared memory", github.com/pytorch/pytorch/issues/5040]
    examples:
      - {expect: note, facts: {host: {shared_memory_bytes: 67108864}, torch: *torch, gpus: &gpu [{name: A10, visible: true}]}}
      - {expect: nothing, facts: {host: {shared_memory_bytes: 8589934592}, torch: *torch, gpus: *gpu}}
      - {expect: error, log: "RuntimeError: DataLoader worker (pid 41) is killed by signal: Bus error."}
      - {expect: error, log: "RuntimeError: unable to write to file </torch_41_77_0>: No space left on device (28)"}
      - {expect: nothing, log: "OutOfResources: out of resource: shared memory, Required: 131072, Hardware limit: 101376"}
      - {expect: nothing, log: "OSError: [Errno 28] No space left on device: 'last.ckpt'"}

  - id: cuda-out-of-memory
    title: The GPU ran out of memory
    severity: error
    cause: The job needs more than the GPU has, other processes hold part of it, or what is free lies in pieces that are too small.
    impact: The allocation fails.
    logs:
      - text: CUDA out of memory
        check: memory-is-held-elsewhere
        title: The GPU ran out of memory, and {log.others} of its {log.total} were held outside this program's tensors
        remedies:
          - step: See which processes hold it. End those that are yours, such as an open notebook, or choose another GPU with CUDA_VISIBLE_DEVICES.
            run: [[nvidia-smi]]
          - step: If they are ranks of this job, have each call torch.cuda.set_device first, and load checkpoints with `map_location="cpu"`.
          - step: If the program also uses TensorFlow or JAX, keep them from taking the whole GPU, with TF_FORCE_GPU_ALLOW_GROWTH=true or XLA_PYTHON_CLIENT_PREALLOCATE=false.
      - text: CUDA out of memory
        check: memory-is-fragmented
        title: "The GPU's memory is fragmented: torch holds {log.idle} unused, but no piece of {log.wanted}"
        remedies:
          - step: >-
              Before Python starts, set PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True. On Windows, and before
              torch 2.1, use max_split_size_mb:128 as its value.
            when: {any: [{fact: host.os, present: false}, {not: {fact: host.os, is: windows}}]}
          - step: Before Python starts, set PYTORCH_CUDA_ALLOC_CONF=max_split_size_mb:128. Windows has no expandable segments.
            when: {fact: host.os, is: windows}
          - &smaller_job
            step: >-
              Lower the batch size, the resolution or the sequence length. For inference, use torch.no_grad() and
              16-bit weights; for training, mixed precision and gradient checkpointing.
      - CUDA out of memory
      - "{CUDA|HIP|ROCm} error: out of memory"
      - "{HIP|XPU|MPS backend} out of memory"
      - "cuda runtime error (2) : out of memory"
      - "torch.{cuda.|}OutOfMemoryError"
      - CUDA_ERROR_OUT_OF_MEMORY
      - cudaErrorMemoryAllocation
      - "{cudaMalloc failed:|CUDA failed with error|CUDA failed with error 2|Cuda failure 2:|Cuda failure 2|Cuda failure|[CUDA]:} out of memory"
      - "Tried to allocate * {MiB|GiB}{.|} {(|}GPU"
      - "OutOfMemoryError: {Allocation on device|Out of memory allocating}"
      - Allocation on device * would exceed allowed memory
      - CUDA ran out of memory outside PyTorch's allocator
      - "OOM when allocating tensor ... {GPU*|gpu*}"
      - "RESOURCE_EXHAUSTED: Out of memory while trying to allocate"
      - No executable batch size found, reached zero
      - There is not enough GPU video memory available
      - text: [No available memory for the cache blocks, "is larger than the maximum number of tokens that can be stored in KV cache", "KV cache is needed, which is larger than the available KV cache memory"]
        title: Beside the weights, the GPU has too little memory for a context of that length
        remedies: [{step: "Lower --max-model-len, or raise --gpu-memory-utilization. Or use more GPUs, or quantised weights."}]
      - text: "on startup is less than desired GPU memory utilization"
        title: Other processes hold part of the GPU memory that the server asks for
        remedies: [{step: "Stop them (`nvidia-smi` lists them), or lower --gpu-memory-utilization."}]
      - text: Some modules are dispatched on the CPU or the disk
        title: The quantised model does not fit into the GPU's free memory
        remedies: [{step: "Free GPU memory, or take a smaller model, or 4 bits in place of 8. Or allow offloading, as the message says."}]
      - text: Failed to allocate memory for requested buffer of size
        weight: likely
        decide: Whether the session runs on the GPU. On the CPU, onnxruntime says the same of RAM.
      - text:
          - CUBLAS_STATUS_ALLOC_FAILED
          - CUDNN_STATUS_ALLOC_FAILED
          - CUBLAS_STATUS_NOT_INITIALIZED
          - Unable to find a valid cuDNN algorithm to run convolution
        unless: [device-side assert triggered, "thread: [*,*,*] Assertion"]
        weight: likely
        title: A CUDA library could not start, most often for lack of GPU memory
        decide: Whether it passes with a batch of one on an idle GPU. If not, run it on the CPU, where a bad index gives a clear error.
      - "Ran out of GPU memory"
      - "cudaSuccess (2 vs. 0)"
      - "Allocator (GPU_* ran out of memory"
      - "Out of memory error on GPU"
      - "CUDA {Error|Runtime|failed}... out of memory"
      - "ran out of memory on the GPU"
      - says: ["{out of memory|not enough memory.|not enough memory to|insufficient memory|not enough GPU memory|insufficient GPU memory|not enough VRAM|requires more system memory|Invalid buffer size: * GB|offload the whole model to the disk|had weights offloaded to the disk|will be offloaded to disk|Failed to create llama_context}"]
        severity: warning
        title: The program has too little memory, on the GPU or in the machine
        decide: Which of the two fills up while it runs.
        remedies:
          - step: Take a smaller or a quantized model, or lower the batch size, the resolution or the context length.
          - step: Close other programs that hold GPU memory or RAM.
    remedies:
      - *smaller_job
      - step: See whether other processes hold memory on the GPU, such as a notebook that is still open.
        run: [[nvidia-smi]]
    avoid:
      - torch.cuda.empty_cache(), which frees no tensor that is in use.
      - max_split_size_mb, unless far more is reserved than allocated.
      - Killing every process on a shared GPU.
    sources: [the messages in libc10_cuda of torch 1.11.0 and 2.14.1, github.com/EleutherAI/lm-evaluation-harness/issues/1689]
    examples:
      - {expect: error, log: "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB."}
      - {expect: error, log: "RuntimeError: CUDA error: out of memory"}
      - {expect: error, log: "RuntimeError: CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling `cublasCreate(handle)`"}
      - {expect: nothing, log: "RuntimeError: DefaultCPUAllocator: not enough memory: you tried to allocate 9437184 bytes."}

  - id: host-out-of-memory
    title: The machine ran out of RAM
    severity: error
    cause: >-
      The program needs more than the machine, its container or its job allows. Each DataLoader worker and each rank
      holds its own copy of what it loads. Linux ends such a process without a word.
    impact: An allocation fails, or the process is killed.
    logs:
      - "DefaultCPUAllocator: {can't allocate memory|not enough memory}"
      - "not enough memory: you tried to allocate"
      - {text: "OOM when allocating tensor ... by allocator {cpu|mklcpu}", instead_of: [cuda-out-of-memory]}
      - "Out of memory: Killed process"
      - "{oom-kill event(s) in step*|oom_kill event in step*|oom_kill events in step*}"
      - may have been killed by the cgroup out-of-memory handler
      - "Task was killed due to the node running low on memory"
      - Your session crashed after using all available RAM
      - text: ["Unable to allocate ... for an array", "[Errno 12] Cannot allocate memory", "std::bad_alloc"]
        unless: [cudaErrorMemoryAllocation, out_of_memory]
        weight: fallback
      - {text: [MemoryError], under: [".py"], weight: last}
      - text: ["Killed signal terminated program {cc1plus|cicc}", "internal compiler error: Killed (program cc1plus)"]
        title: The compiler was killed for lack of RAM
        remedies: [{step: "Compile fewer files at once: set MAX_JOBS=2, and repeat the install."}]
      - &killed
        text: ["is killed by signal: Killed", "failed (exitcode: -9) local_rank", "Signal 9 (SIGKILL) received by PID"]
        weight: likely
        title: A process was killed, most often for lack of RAM
        decide: Whether `sudo dmesg` has a line "Killed process", or the scheduler reports an OOM event.
      - {<<: *killed, text: ["A worker died or was killed while executing a task", "The actor died unexpectedly before finishing this task"], weight: guess, severity: warning}
      - {<<: *killed, text: [], check: ending-signal, outcome: killed, weight: last}
    remedies:
      - step: Lower num_workers and the batch size, and load the data piece by piece. Or add RAM or swap, or raise the limit (`--memory` in Docker, `--mem` in Slurm).
      - step: If the message asks for far more than any machine has, look for a wrong shape in the line that failed.
    avoid: ["Freeing GPU memory, or raising --shm-size. Neither is what ran out."]
    sources: [the messages in libc10 and libtorch_python of torch 2.14.1, "torch/utils/cpp_extension.py: MAX_JOBS"]
    examples:
      - {expect: error, log: "RuntimeError: DefaultCPUAllocator: can't allocate memory: you tried to allocate 9437184 bytes."}
      - {expect: error, log: "RuntimeError: DataLoader worker (pid 41) is killed by signal: Killed."}
      - {expect: nothing, log: "RuntimeError: DataLoader worker (pid 41) is killed by signal: Terminated."}
