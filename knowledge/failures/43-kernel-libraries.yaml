# Libraries that supply or generate GPU kernels.
format: 1
rules:
  - id: triton-missing
    title: Triton is missing, or is not the release that goes with torch
    severity: error
    cause: >-
      torch.compile and many kernel libraries generate their GPU code with Triton. Each torch needs one release of
      it, which only the Linux wheels bring along. The package `triton` has no wheels for Windows or macOS.
    impact: torch.compile, or the import of such a library, fails.
    cases:
      - when: [{fact: host.os, is: windows}, {package: sageattention}, {not: {any: [{package: triton-windows}, {package: triton}]}}]
        severity: warning
        title: sageattention is installed without Triton, which it imports
        impact: Importing sageattention fails.
        packages: [sageattention]
    logs:
      - Cannot find a working triton installation
      - torch._inductor.exc.TritonMissing
      - text: "No module named 'triton'"
        unless: [A matching Triton is not available, "Error caught was: No module named", "Triton is not available, some optimizations"]
      - text: ["No matching distribution found for triton'", "Could not find a version that satisfies the requirement triton'"]
      - text: "Distribution `triton*=* ... can't be installed because it doesn't have a source distribution or wheel"
      - text: "module 'triton' has no attribute '{__version__|jit|language|autotune}'"
        title: What is imported as `triton` is not a whole Triton
        remedies: [{step: "Uninstall triton, and delete any folder of that name that is left in site-packages. Then install the one that goes with your torch, or none."}]
      - text: "cannot import name * from 'triton.{compiler*|backends*|runtime*}"
        title: This Triton is not the release that torch or the library was made for
      - text: "No module named 'triton.{ops|common|backends|runtime*|compiler*|language}'"
        title: This Triton is not the release that torch or the library was made for
        remedies:
          - step: Upgrade the package that imports it. Older bitsandbytes imports triton.ops, which Triton has dropped.
          - &triton_pairs
            step: >-
              Install the Triton that goes with your torch: 3.2 for torch 2.6, 3.3 for 2.7, 3.4 for 2.8, 3.5 for 2.9,
              3.6 for 2.10 and 2.11, 3.7 for 2.12 and 2.13, 3.8 for 2.14. On Windows the package is `triton-windows`.
    remedies:
      - *triton_pairs
      - step: Use the program's own Python for that, such as python_embeded\python.exe in a portable bundle.
      - step: Or do without. Turn off the program's compile option, or set TORCHDYNAMO_DISABLE=1.
    avoid:
      - "`suppress_errors = True`, which the message offers. It hides every later compile error too."
      - Old Triton wheels from file-sharing sites.
    sources:
      - torch/_inductor/exc.py in torch 2.14.1, and the Requires-Dist of torch 2.6 to 2.14
      - github.com/woct0rdho/triton-windows
    examples:
      - {expect: warning, facts: {host: {os: windows}, packages: {sageattention: {}}}}
      - {expect: nothing, facts: {host: {os: windows}, packages: {sageattention: {}, triton-windows: {}}}}
      - {expect: error, log: "ModuleNotFoundError: No module named 'triton'"}
      - {expect: error, log: "ERROR: No matching distribution found for triton==2.1.0"}
      - {expect: error, log: "ImportError: cannot import name 'triton_key' from 'triton.compiler.compiler'"}
      - {expect: nothing, log: "A matching Triton is not available\nModuleNotFoundError: No module named 'triton'"}
      - {expect: nothing, log: "ModuleNotFoundError: No module named 'tritonclient'"}

  - id: flash-attn-missing
    title: The model asks for FlashAttention, which is not installed
    severity: error
    cause: flash-attn is a separate package, compiled for one torch and CUDA. Most models run without it.
    impact: The model does not load.
    logs:
      - text:
          - the package {flash_attn|for FlashAttention*} {seems to be not|doesn't seem to be} installed
          - "were not found in your environment: flash_attn"
          - "No module named 'flash_attn'"
        unless: [Consider installing, flash-attention package not found]
        weight: fallback
        instead_of: [module-not-installed, stated-requirement-unmet]
    remedies:
      - step: Use the attention that is built into torch. In transformers, pass this to from_pretrained.
        code: attn_implementation="sdpa"
      - step: Or, on Linux with a GPU of capability 8.0 or later, install it. Without a matching wheel this compiles for a long time.
        run: [["{pip_install}", --no-build-isolation, flash-attn]]
    avoid: ["A wheel that was built for another torch. It installs, and then fails with an undefined symbol."]
    sources: [transformers/modeling_utils.py in transformers 4.46.3 and 5.27.1]
    examples:
      - {expect: error, log: "ModuleNotFoundError: No module named 'flash_attn'"}
      - {expect: nothing, log: "ModuleNotFoundError: No module named 'flash_attn_utils'"}

  - id: xformers-no-operator
    title: xformers has no attention kernel for this input on this machine
    severity: error
    cause: Each kernel of xformers serves only certain GPUs, data types and sizes. The message says why each one declined.
    impact: The attention layer fails.
    logs:
      - text: No operator found for memory_efficient_attention*
        unless: ["wasn't {build|built} with CUDA support", "can't load C++/CUDA extensions"]
        weight: fallback
        decide: The reasons that it lists for each kernel.
    follows: [extension-abi-mismatch]
    packages: [xformers]
    remedies:
      - step: Turn off the program's xformers option. torch 2 has an efficient attention of its own.
      - step: >-
          Or read the reasons. "device=cpu" means that the model is not on the GPU; "too new" calls for a later
          xformers, and "dtype" for float16.
    avoid: ["`pip install -U xformers` on its own, which replaces torch with the release that it was built for."]
    sources: [xformers/ops/fmha/dispatch.py and common.py in xformers 0.0.28, github.com/Comfy-Org/ComfyUI/issues/11602]
    examples:
      - {expect: error, log: "NotImplementedError: No operator found for `memory_efficient_attention_forward` with inputs:"}
      - {expect: nothing, log: "Using xformers cross attention"}
