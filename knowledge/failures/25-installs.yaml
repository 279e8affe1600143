# Installs that are incomplete, mixed or hidden. A defect goes to the first rule that selects it.
format: 1
shared:
  - &cpu {version: 2.13.0+cpu, accelerator: cpu}
  - &reinstall
    install: Install {defect.culprits} again, from where it came.
    reinstall: ["{defect.culprits}"]
  - &satisfied "A plain `pip install`, which finds the requirement already satisfied."
  - &record "Python packaging specifications: recording installed projects"

rules:
  - id: torch-shadowed
    title: "`import torch` finds a file that is not PyTorch"
    severity: error
    cause: A file, folder or second install named torch comes earlier on Python's import path than the environment's own.
    impact: Programs fail with missing attributes of `torch`, or a missing `torch._C`.
    cases:
      - when: {any: [{defect: shadowed, package: torch, fatal: true}, {fact: torch_shadowed_by, present: true}]}
      - when: [{defect: shadowed, package: torch, variable: user site}, {fact: python.environment, is: system}]
        severity: note
        title: &second A second torch hides this environment's own
        impact: &second_impact What pip or conda installs into the environment is not what programs import.
        remedies: &second_remedies
          - step: Take {defect.folder} off PYTHONPATH.
            when: {defect: shadowed, variable: PYTHONPATH}
          - step: Set PYTHONNOUSERSITE=1, or uninstall the copy in {defect.folder}.
            when: {defect: shadowed, variable: user site}
      - when: {defect: shadowed, package: torch}
        severity: warning
        title: *second
        impact: *second_impact
        remedies: *second_remedies
    packages: [torch]
    evidence: ["It finds {torch_shadowed_by}", "PYTHONPATH={env.PYTHONPATH}"]
    remedies:
      - step: Rename that file or package, or keep its folder off the import path. If it is a source checkout of PyTorch, build it or work elsewhere.
    avoid: [Reinstalling torch. The other file would still come first.]
    hides: [torch-not-installed, torch-install-damaged]
    logs:
      - text:
          - Failed to load PyTorch C extensions
          - "No module named 'torch._C'"
          - "No module named ... 'torch' is not a package"
          - "module 'torch' has no attribute '{__version__|version|Tensor|tensor|nn|cuda|rand|zeros|ones|manual_seed|no_grad|load|_C}'"
          - "cannot import name '{nn|Tensor}' from 'torch'"
      - text: "name '_C' is not defined"
        raised_in: torch/__init__.py
        instead_of: [extension-built-without-cuda]
    explain:
      title: "`import torch` finds something other than a complete PyTorch"
      remedies:
        - step: From the folder where the program runs, see what Python finds.
          run: [["{python.executable}", -c, "import importlib.util as u; print(u.find_spec('torch'))"]]
        - step: >-
            If that is your own torch.py or torch folder, rename it; if it is a checkout of PyTorch, work elsewhere. If it
            lies in site-packages, the install is incomplete or for another Python: uninstall it until pip finds none, and
            reinstall it. In a notebook, restart the kernel afterwards.
      avoid: ["`setup.py develop`, which the message suggests. That is only for people who build PyTorch."]
    sources: &search_path ["The Python tutorial: the module search path"]
    examples:
      - {expect: error, facts: {torch_shadowed_by: /project/torch.py}}
      - {expect: warning, facts: {defects: [{kind: shadowed, package: torch, fatal: false, variable: PYTHONPATH}]}}
      - {expect: nothing, facts: {torch: *cpu}}

  - id: package-shadowed
    title: "`import {defect.package}` does not find the installed package"
    severity: error
    cause: A file, folder or second install of the same name comes earlier on Python's import path.
    impact: Programs get the other file, and torch may fail with them.
    when: {defect: shadowed}
    cases:
      - when: {defect: shadowed, fatal: true}
      - when: {defect: shadowed}
        severity: warning
        impact: *second_impact
        remedies: *second_remedies
    remedies:
      - step: Rename {defect.subject}, or keep its folder off the import path.
    sources: *search_path
    examples:
      - {expect: error, facts: {defects: [{kind: shadowed, package: numpy}]}}
      - {expect: nothing, facts: {defects: [{kind: shadowed, package: torch}]}}

  - id: uninstall-interrupted
    title: An uninstall or upgrade of {defect.package} was interrupted
    severity: error
    cause: pip renames a package to `~name` before it deletes it. If pip is stopped in between, the renamed copy stays.
    impact: The package cannot be imported.
    when: {defect: interrupted-uninstall}
    cases:
      - when: {defect: interrupted-uninstall, package: torch, fatal: true}
        hides: [torch-install-damaged]
        remedies: &delete_and_install
          - install: Delete the folders that start with `~`, and install {defect.package} again.
            reinstall: ["{defect.package}", "{defect.reinstall}"]
      - when: {defect: interrupted-uninstall, fatal: true}
        remedies: *delete_and_install
      - when: {defect: interrupted-uninstall}
        severity: note
        impact: The leftovers take up disk space, and pip warns of an invalid distribution.
    remedies:
      - step: Delete the folders that start with `~`.
    sources: ["pip: AdjacentTempDirectory"]
    examples:
      - {expect: error, facts: {defects: [{kind: interrupted-uninstall, package: torch}]}}
      - {expect: note, facts: {defects: [{kind: interrupted-uninstall, package: torch, fatal: false}]}}
      - {expect: nothing, facts: {torch: *cpu}}

  - id: duplicate-install
    title: "{defect.package} is installed twice in one folder"
    severity: error
    cause: One version was written over another, by --ignore-installed, by a copy, or by pip over conda. Files of both remain.
    impact: pip reports a version that is not the one imported, and the leftover files can be loaded in place of the right ones.
    when: {defect: duplicate-metadata}
    cases:
      - when: {defect: duplicate-metadata, fatal: true}
      - when: {defect: duplicate-metadata, package: "torch|torchvision|torchaudio"}
        severity: warning
      - when: {defect: duplicate-metadata}
        severity: note
        remedies:
          - step: Uninstall {defect.package} until pip finds none, then install the version that you want.
            run: [["{pip_uninstall}", "{defect.package}"], ["{pip_uninstall}", "{defect.package}"]]
    remedies:
      - install: Remove every copy of {defect.package}, and install one.
        reinstall: ["{defect.package}"]
    avoid: [*satisfied]
    sources: [*record]
    examples:
      - {expect: error, facts: {defects: [{kind: duplicate-metadata, package: torch}]}}
      - {expect: note, facts: {defects: [{kind: duplicate-metadata, package: numpy, fatal: false}]}}
      - {expect: nothing, facts: {torch: *cpu}}

  - id: torch-install-damaged
    title: The torch install is incomplete or damaged
    severity: error
    cause: An install stopped part-way, the disk filled up, or files were deleted, so that pip's records and the code disagree.
    impact: Importing or using torch fails, at worst with a bus error and no traceback, while pip says that it is installed.
    cases:
      - when: {defect: [missing-files, damaged-files], culprit: torch, fatal: true}
      - when: {fact: unknown.torch, present: true}
        remedies: [{install: "Remove what is left, and install torch again.", reinstall: [torch]}]
      - when: {defect: missing-files, culprit: torch}
        severity: warning
        impact: &later The import works, but whatever needs the missing library will fail.
    explains: {defect: [missing-files, damaged-files], culprit: torch}
    packages: [torch]
    evidence: ["{unknown.torch}"]
    remedies: [*reinstall]
    avoid: [*satisfied]
    logs:
      - text: ["{libtorch|libc10}*.so: {file too short|invalid ELF header|ELF load command}", "libtorch_global_deps.so: cannot open shared object"]
    explain:
      remedies:
        - step: Check that the disk has room. Then uninstall torch, and install the same build again with pip's --no-cache-dir.
    sources: [*record]
    examples:
      - {expect: error, facts: {packages: {torch: {version: 2.5.1}}, unknown: {torch: Python finds no code for it}}}
      - {expect: error, facts: {defects: [{kind: damaged-files, package: torch, culprits: [torch]}]}}
      - {expect: nothing, facts: {packages: {}}}

  - id: package-install-damaged
    title: The install of {defect.culprits} is incomplete or damaged
    severity: error
    cause: Files were deleted or cut. Uninstalling a wheel that shares file names with another removes them from both.
    impact: Importing it, or torch with it, fails, while pip says that it is installed.
    when: {defect: [missing-files, damaged-files]}
    cases:
      - when: {defect: [missing-files, damaged-files], fatal: true}
      - when: {defect: missing-files}
        severity: warning
        impact: *later
    explains: {defect: [missing-files, damaged-files]}
    remedies: [*reinstall]
    avoid: [*satisfied]
    sources: [*record]
    examples:
      - {expect: error, facts: {defects: [{kind: missing-files, package: nvidia-cublas, culprits: [nvidia-cublas]}]}}
      - {expect: nothing, facts: {defects: [{kind: missing-files, package: torch, culprits: [torch]}]}}

  - id: package-overwritten
    title: Another wheel has overwritten files of {defect.package}
    severity: warning
    cause: >-
      Some wheels install the same files: NVIDIA's for two CUDA majors, a framework's CPU and GPU builds, or OpenCV's four.
      The later install wins, and pip still lists both.
    impact: It runs the other wheel's code, which can fail later or lose the GPU.
    when: {defect: overwritten-files}
    per_pair: true
    cases:
      - when: {defect: overwritten-files, fatal: true}
        severity: error
        title: Files that {defect.package} shares with {defect.remove} are gone
        impact: Importing it fails, while pip says that it is installed.
      - when: {defect: overwritten-files, unrelated: true}
        impact: Two different projects use one name, so the import gives the other one, or a mixture.
        remedies: [{step: "Uninstall both, and install the one that your program means."}]
      - when: {defect: overwritten-files}
    remedies:
      - install: Remove {defect.remove}, which deletes the shared files, and then restore {defect.package}. Use separate environments if both are needed.
        remove: ["{defect.remove}"]
        reinstall: ["{defect.package}"]
    avoid: [*satisfied]
    sources: [*record]
    examples:
      - {expect: warning, facts: {defects: [{kind: overwritten-files, package: onnxruntime-gpu, fatal: false}]}}
      - {expect: nothing, facts: {torch: *cpu}}

  - id: builds-share-files
    title: "{defect.package} lies over another build of the same release"
    severity: note
    cause: Several builds of one project are installed into the same folder. The one on top does all that can be done here.
    impact: It works. Upgrading or uninstalling only one of them would damage the others.
    when: {defect: shared-files}
    per_pair: true
    remedies:
      - step: Before you change any of them, uninstall them all, and install only {defect.package}.
    sources: [*record]
    examples:
      - {expect: note, facts: {defects: [{kind: shared-files, package: onnxruntime-gpu, fatal: false}]}}
      - {expect: nothing, facts: {torch: *cpu}}

  - id: built-for-other-python
    title: "{defect.package} was built for another Python"
    severity: error
    cause: Compiled modules belong to one Python version and platform. The environment was copied, or its Python was upgraded.
    impact: Importing it fails, as if its compiled part were missing.
    when: {defect: other-python}
    cases:
      - when: {defect: other-python, fatal: true}
      - when: {defect: other-python}
        severity: warning
        impact: It imports, and falls back to running without its compiled code.
    explains: {defect: other-python}
    remedies:
      - install: Install {defect.package} again with this Python. If the whole environment was copied, make a new one.
        reinstall: ["{defect.package}"]
    sources: ["PEP 3149: ABI version tagged .so files"]
    examples:
      - {expect: error, facts: {defects: [{kind: other-python, package: torch}]}}
      - {expect: nothing, facts: {torch: *cpu}}
