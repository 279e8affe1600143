# Failures that only Windows has. It translates the sentence after an error's number, so the patterns lean on the number.
format: 1
rules:
  - id: windows-paging-file
    title: Windows has run out of memory to commit
    severity: error
    cause: >-
      RAM and the paging file together must cover all that programs reserve. Each DataLoader worker imports torch
      anew and reserves gigabytes for the CUDA libraries. The DLL that the message names is not at fault.
    impact: Workers fail to start, or a model fails to load.
    logs:
      - text:
          - WinError 1455
          - os error 1455
          - paging file is too small
          - "Couldn't open shared {file mapping|event} ... error code: ... 1455"
        instead_of: &symptoms [windows-dll-load-failure, shared-memory-too-small]
      - text: DLL load failed
        near: [页面文件太小, 分頁檔太小, ページング ファイルが小さすぎる, Файл подкачки слишком мал, Auslagerungsdatei ist zu klein]
        instead_of: *symptoms
    remedies:
      - step: Lower num_workers (`--workers` in many programs) to 2 or less, and close other large programs.
      - step: >-
          Let the paging file grow: System Properties, Advanced, Performance Settings, Advanced, Virtual memory.
          Choose "System managed size" on a drive with tens of gigabytes free, and restart.
    avoid: ["Reinstalling torch, or replacing the DLL."]
    sources: [github.com/Comfy-Org/ComfyUI/issues/8065, github.com/cszn/KAIR/issues/127, github.com/pytorch/pytorch/issues/12711]
    examples:
      - {expect: error, log: 'OSError: [WinError 1455] Error loading "C:\env\torch\lib\cufft64_10.dll" or one of its dependencies.'}
      - {expect: error, log: "ImportError: DLL load failed: 页面文件太小，无法完成操作。"}
      - {expect: nothing, log: "OSError: [WinError 145] The directory is not empty"}

  - id: windows-dll-load-failure
    title: Windows cannot load one of torch's DLLs
    severity: error
    cause: >-
      The message names the first file that failed, and rarely the one at fault. Error 126 is a DLL that is missing, 127
      a function that is missing, 193 a file that is damaged or for another processor, and 1114 a DLL that failed to start.
    impact: Importing torch fails.
    cases:
      - when: [{fact: host.os, is: windows}, {package: torch, version: "==2.4.0"}]
        severity: note
        title: torch 2.4.0 for Windows needs a DLL that it does not bring
        impact: Where Visual Studio has not installed libomp140, importing torch fails at fbgemm.dll.
        packages: [torch]
        remedies:
          - &fbgemm
            step: If this is torch 2.4.0, move to 2.4.1 with torchvision 0.19.1 and torchaudio 2.4.1. That release needs libomp140 no more.
    logs:
      - text: ["fbgemm.dll or one of its dependencies", "Error loading ... fbgemm.dll"]
        remedies:
          - *fbgemm
          - &redistributable
            step: Install Microsoft's current Visual C++ Redistributable, https://aka.ms/vs/17/release/vc_redist.x64.exe, and restart.
            # Where a scan has read the runtime that torch gets, a fault in it has a finding of its own.
            when: {any: [{fact: cpp_runtime.version, present: false}, [{fact: cpp_runtime.version, version: "<14.38"}, &of_a_log {fact: live, present: false}]]}
      - text: ["WinError 1114 ... or one of its dependencies", "WinError 1114] ... Error loading"]
        remedies:
          - *redistributable
          - step: From torch 2.9 on, import torch before PyQt and before whatever imports it.
            code: import torch  # first
            when: *of_a_log
          - &deep_step
            step: >-
              The scan found every DLL and function that torch asks for. Look in your virus scanner's log for a file that it
              blocks, then install torch again with pip's --force-reinstall --no-deps --no-cache-dir.
            when: [{fact: live, present: true}, {fact: cpp_runtime, present: true}]
      - text: ["WinError 193] ... Error loading"]
        title: A DLL that torch loads is damaged, or for another processor
        remedies:
          - step: Install torch again, with pip's --force-reinstall --no-deps --no-cache-dir.
      - text: ["WinError {127|182}] ... Error loading"]
        title: A DLL that torch loads is of another version, and lacks a function
        remedies:
          - step: "`envdoctor` in that environment names the file. It is one of another torch, or another program's copy that is found first."
            when: *of_a_log
          - *deep_step
          - &import_order
            step: >-
              If `python -c "import torch"` works, another package loads a clashing DLL, so import torch first. If not,
              install torch into a new environment with a 64-bit Python, from one source only.
            when: *of_a_log
      - text: [.dll or one of its dependencies, "WinError 126] ... Error loading"]
        unless: ["WinError {127|182|193}]"]
      - Microsoft Visual C++ Redistributable is not installed
      - text: DLL load failed
        under: ["from torch._C import", "torch/__init__.py"]
        raised_in: [torch/__init__.py]
      - text: ["WinError {126|127|1114}"]
        raised_in: [torch/__init__.py]
      - text: ["Could not find module ... libtorio_ffmpeg*"]
        weight: general
        title: torchaudio does not find FFmpeg's DLLs
        impact: It cannot use FFmpeg to read or write files.
        packages: []
        remedies: [{step: "Install a shared build of FFmpeg 4, 5 or 6, as conda-forge's `ffmpeg<7`, and put its DLLs on PATH. ffmpeg.exe alone does not do."}]
      - text: [DLL load failed, "WinError {126|127|1114}]", "Could not find module ... (or one of its dependencies)"]
        weight: fallback
        title: Windows cannot load a package's DLL
        decide: Which DLL is missing. `envdoctor` on that machine follows each file's imports.
        packages: ["{log.package}"]
        impact: The import fails.
        remedies:
          - *redistributable
          - step: Reinstall {log.package}. In a conda environment, take it from the same source, conda or pip, as the packages that it needs.
          - step: If the package extends torch or uses CUDA, reinstall the build of it that was made for your torch, CUDA and Python.
    remedies:
      - *redistributable
      - *import_order
      - *deep_step
    avoid:
      - Fetching a DLL from a download site. Nothing vouches for such files.
      - Installing the CUDA toolkit. The wheels bring their own CUDA libraries.
    sources:
      - "torch/__init__.py in torch 2.14.1: _load_dll_libraries"
      - github.com/pytorch/pytorch/issues/131662
      - github.com/explosion/spaCy/issues/13894
    examples:
      - {expect: note, facts: {host: {os: windows}, torch: {version: 2.4.0+cpu}}}
      - {expect: nothing, facts: {host: {os: windows}, torch: {version: 2.4.1+cpu}}}
      - {expect: nothing, facts: {host: {os: linux}, torch: {version: 2.4.0+cpu}}}
      - {expect: error, log: 'OSError: [WinError 127] Error loading "C:\env\torch\lib\shm.dll" or one of its dependencies.'}
      - {expect: nothing, log: "FileNotFoundError: [WinError 2] The system cannot find the file specified"}

  - id: libuv-not-built-in
    title: torch.distributed asks for libuv, which the Windows builds lack
    severity: error
    cause: From torch 2.4 on, the store through which processes meet uses libuv unless it is told not to.
    impact: init_process_group and torchrun fail.
    logs: [use_libuv was requested but PyTorch was]
    remedies:
      - step: With one GPU, start the script with plain `python`. In accelerate, choose "No distributed training".
      - step: Otherwise set this before init_process_group. torchrun does not heed it, so start the processes with torch.multiprocessing, or use WSL 2.
        code: os.environ["USE_LIBUV"] = "0"
    avoid: ["Installing libuv. torch would have to be compiled with it."]
    sources: [torch/distributed/rendezvous.py in torch 2.14.1, github.com/pytorch/pytorch/issues/139990, github.com/pytorch/pytorch/pull/196855]
    examples:
      - {expect: error, log: "RuntimeError: use_libuv was requested but PyTorch was build without libuv support"}
      - {expect: nothing, log: "NOTE: Redirects are currently not supported in Windows or MacOs."}
