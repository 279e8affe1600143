# A name that one piece of code asks of another, and that is not there. The checks read the structure of the failure.
format: 1
shared:
  - &of_a_module
    text:
      - "cannot import name '<name>' from partially initialized module '<module>'"
      - "cannot import name '<name>' from '<module>'"
      - "module '<module>' has no attribute '<name>'"
      - "partially initialized module '<module>' {from ...|} has no attribute '<name>'"
      - "ImportError: cannot import name '<name>'"
      - "AttributeError: No <module> attribute <name>"
      - "There is no such {callable|class|entity|Python object} as <dotted>"
      - "'module' object has no attribute '<name>'"
    check: missing-name
    weight: general
  - &of_a_package {text: ["No module named '<module>'"], check: missing-module, weight: general}
  - &of_an_object
    text:
      - "'<owner>' object has no attribute '<name>'"
      - "type object '<owner>' has no attribute '<name>'"
      - "AttributeError: <owner> has no attribute <name>"
    check: missing-attribute
    weight: general
  - &of_a_call {text: ["<function>() got an unexpected keyword argument '<keyword>'"], check: refused-keyword, weight: general}
  - &by_position
    text: ["<function>() takes ... {positional argument but|positional arguments but} <given> {positional ...|} {was|were} given"]
    check: refused-positionals
    weight: general
  - &left_out
    text: ["<function>() missing * {required positional|required keyword-only} {argument|arguments}: '<keyword>'"]
    check: missing-argument
    weight: general
  - &undefined {text: ["{NameError:|} {global|} name '<name>' is not defined"], check: undefined-name, weight: general}
  - &where "It is asked for in {log.place}"
  - &installed "{log.provider} {log.installed} is installed"
  - &doubt "To decide: {log.doubt}."
  - &restart {step: "If packages were changed while this Python was running, as in a notebook, restart it first."}
  - &reinstall
    step: Reinstall {log.provider}. Uninstall it until pip finds none, delete what is left of its folder, and install the release that you want.
  - &traceback "the traceback itself"

rules:
  - id: name-in-other-release
    title: "{log.caller} uses {log.subject}, which {log.span}"
    severity: error
    cause: The code was written for another release of the library than the installed one.
    impact: The import or the call fails.
    evidence: [*where, *installed, "How sure: our table of {log.provider}'s releases shows that only some have it", *doubt]
    packages: ["{log.provider}", "{log.package}"]
    logs:
      - {<<: *of_a_module, outcome: other-release}
      - {<<: *of_a_package, outcome: other-release}
      - {<<: *of_an_object, outcome: other-release}
      - {<<: *of_a_call, outcome: other-release}
      - {<<: *by_position, outcome: other-release}
      - &of_an_enum {text: ["AttributeError: <name>"], under: [enum.py], check: missing-enum-member, outcome: other-release, weight: general}
      - &subclass
        <<: *of_an_object
        outcome: too-new-for-subclass
        title: "{log.caller} was made for an older {log.provider}: {log.subject} {log.span}"
        remedies:
          - {install: "Go back to {log.releases}.", require: ["{log.requirement}"]}
          - step: >-
              Go back to an older {log.provider}: the one that the project names, or the model's config.json. At the earliest,
              {log.bound} does without it.
          - step: Or update the code that defines that class. For a model that brings its own code, take its latest revision.
      - {<<: [*of_a_call, *subclass]}
      - {<<: [*by_position, *subclass]}
      - {<<: [*left_out, *subclass]}
    remedies:
      - {install: "{log.move} {log.provider}: install {log.releases}.", require: ["{log.requirement}"]}
      - {step: "torch moves together with its companions: `envdoctor recommend --torch '{log.torch_range}'` gives the command."}
      - step: Or keep {log.provider}, and go back to an older release of the library that uses it, {log.older_caller}.
      - step: Or keep {log.provider}, and upgrade {log.newer_caller}, which has probably followed.
      - step: If the installed {log.provider} is older than {log.unless_older}, which first had it, upgrade {log.provider} instead.
      - step: If the installed {log.provider} is {log.unless_newer} or later already, it is damaged or hidden by a file of yours. Reinstall it.
      - step: If the object comes from a pickled model, an older release saved it. Install {log.saved_by} instead, or load only its weights.
      - step: Or update the plug-in {log.plugin}.
      - {step: "Or, in your own code, use {log.moved}.", code: "{log.moved_line}"}
    avoid: ["Upgrading or downgrading at random. The same message comes from a release that is too old and from one that is too new."]
    sources: [docs/name-history.md]
    examples:
      - {expect: error, log: "ImportError: cannot import name 'split_torch_state_dict_into_shards' from 'huggingface_hub'"}
      - {expect: error, log: "TypeError: Accelerator.__init__() got an unexpected keyword argument 'dispatch_batches'"}
      - {expect: nothing, log: "TypeError: Accelerator.__init__() got an unexpected keyword argument 'mixed_precison'"}

  - id: libraries-from-different-times
    title: "{log.caller} uses {log.subject}, which the installed {log.provider} does not have"
    severity: error
    cause: The two were written at different times. In which releases the name exists is not known offline.
    impact: The import or the call fails.
    evidence: [*where, *installed, *doubt]
    packages: ["{log.provider}", "{log.package}"]
    logs:
      - {<<: *of_a_module, outcome: no-bound}
      - {<<: *of_a_package, outcome: no-bound}
      - {<<: *of_an_object, outcome: no-bound}
      - {<<: *of_a_call, outcome: no-bound}
      - &by_class_name
        <<: *of_an_object
        outcome: by-class-name
        severity: warning
        title: "{log.caller} uses {log.subject}, and may have been written for another release of that class"
        evidence: [*where, "To decide: whose class it is. {log.provider} has one of that name, but the log does not mention {log.provider}."]
        packages: []
        remedies:
          - step: If the class is {log.provider}'s, install the release that the project names. Upgrade {log.provider} for new code, and downgrade {log.provider} for old.
          - step: If it is the program's, or that of a host such as ComfyUI, update the program and its plug-ins (custom nodes or extensions) together.
      - {<<: [*of_a_call, *by_class_name], outcome: by-class-name}
      - {<<: [*by_position, *by_class_name], outcome: by-class-name}
      - {<<: [*left_out, *by_class_name], outcome: by-class-name}
      - {<<: *by_class_name, text: &repeated ["<function>() got multiple values for {keyword|} argument"], check: repeated-argument}
      - <<: *of_a_call
        outcome: called-back
        severity: warning
        title: "{log.provider} passes an argument that the program's code does not take: {log.subject}"
        remedies:
          - step: Install the {log.provider} that the project names. If it names none, downgrade {log.provider} for old code, or upgrade {log.provider} for new.
          - step: Or let that function take the argument.
      - {<<: *of_an_enum, outcome: no-bound}
      - &misfit {<<: *by_position, outcome: no-bound, title: "{log.caller} calls {log.subject}, which the installed {log.provider} does not take"}
      - {<<: [*left_out, *misfit]}
      - {<<: *misfit, text: ["<function>(): incompatible function arguments"], check: refused-types}
      - {<<: *misfit, text: *repeated, check: repeated-argument}
      - text: ["{too many|not enough} values to unpack"]
        check: unpacked-result
        weight: last
        severity: warning
        title: "{log.subject} returns another number of values than the code expects"
        evidence: [*where, *installed]
        decide: Whether the line is known to work with some release. If you wrote it, compare it with the function's documentation.
      - text: ["Can't instantiate abstract class <owner> {with abstract|without an implementation for abstract}"]
        weight: last
        severity: warning
        title: "{log.owner} lacks a method that its base class demands, and may have been written for an older release of that class"
        evidence: []
        packages: []
        decide: Whether the code is known to work. If you wrote that class, it needs the methods that the message names.
        remedies:
          - step: Go back to an older release of the library that has the base class (torch, Lightning or another), as the project names it.
          - step: Or upgrade the project or package that has {log.owner}, or add those methods to it.
      - text: ["ValueError: <structure> size changed, may indicate binary incompatibility"]
        unless: &of_numpy ["{numpy.*|builtins.type} size changed"]
        <<: &resized
          weight: general
          title: A compiled package was built against another release of the library that has {log.structure}
          evidence: []
          packages: ["{log.package}"]
          remedies:
            - step: Install the release of that library which the importing package was built for. `pip check` shows a declared bound.
            - step: Or build the importing package against the installed one, with pip's --no-binary, --no-build-isolation and --no-cache-dir.
      - <<: *resized
        text: ["RuntimeWarning: <structure> size changed, may indicate binary incompatibility"]
        near: [Segmentation fault, core dumped, "Bus error"]
        unless: *of_numpy
        instead_of: [process-crashed]
      - text: ["validation {error|errors} for ... {extra fields not permitted|Extra inputs are not permitted}", "ValueError: '*' object has no field"]
        weight: last
        severity: warning
        title: A library refuses a setting, which may be one of another release
        evidence: []
        packages: []
        decide: Whether it is spelt as in the documentation of the installed release.
        remedies:
          - step: Install the version of {log.package} that the project names.
          - step: Downgrade the library that has the class, or pydantic, for old code or settings, and upgrade it for new.
          - step: Or remove the setting that the message names.
      - text: ["<name> is not in the ... registry", "No object named '<name>' found in ... registry"]
        weight: last
        severity: warning
        title: No installed package has registered {log.name}, which the configuration names
        evidence: []
        packages: []
        decide: Whether the name is the project's own, and is spelt as its class is.
        remedies:
          - step: Install the release, or the fork, of mmdet, basicsr or the like that the project names; for a clone, with pip's `-e .`.
          - step: If the class is the project's own, import its module first, as custom_imports does.
      - text: ["{scatter_*|segment_*}() expected at most * argument(s) but received"]
        weight: general
        title: The code calls an operator of torch-scatter as its release 1 declared it
        packages: [torch-scatter]
        remedies: [{step: "Drop the last argument, fill_value, from the call, or upgrade the package that makes it, often torch-geometric. Or go back to the older torch-scatter that the project names."}]
      - text: ["is missing value for argument ... Declaration:", "argument(s) but received * argument(s). Declaration:"]
        weight: general
        title: The code calls a compiled operator as another release declared it
        decide: Which package declares it. Those that start with aten are torch's, and others an extension's, such as torch-scatter's.
        packages: []
        remedies: [{step: "Go back to the older torch, or the older extension, that the project names. Or change the call to the declaration in the message."}]
      - <<: *of_a_module
        outcome: of-another-library
        severity: warning
        title: "No release of {log.provider} that envdoctor knows has {log.subject}, but {log.right_package} has that name"
        decide: Whether the code was written for a fork of {log.provider}.
        packages: []
        remedies: [{step: "Import it from {log.right_package}. If the code is known to work, install the {log.provider} that its project names."}]
      - &never
        <<: *of_a_module
        outcome: never-there
        decide: Whether the name is the project's own, and belongs in another import.
        title: "{log.caller} uses {log.subject}, which no release of {log.provider} that envdoctor knows has"
        remedies:
          - step: >-
              The code was probably written for a fork, a development version or a very new release of {log.provider}. Install
              the one that the project's requirements or README name, or else upgrade {log.provider}.
          - step: If the code is old, the name may have come and gone between two releases that envdoctor has read. Then go back to an older {log.provider}, from its time.
      - {<<: [*of_a_package, *never]}
    remedies:
      - step: >-
          Install the {log.provider} from the time of the code that uses it. If that code is the newer of the two, upgrade
          {log.provider}; if it is the older, downgrade {log.provider}. The project's requirements may name the release, or its own fork of {log.provider}.
      - step: "{log.advice}"
      - step: If {log.submodule} is a module, first import it by that full name.
      - step: First make sure that no file or folder of yours is called {log.top}, which would shadow the library. If one is, rename it.
      - step: Or upgrade {log.package}, if it is the older one. In that environment, `envdoctor fix` searches the index for two releases that fit.
      - step: Or update the plug-in {log.plugin}.
      - step: If the right version of {log.provider} should have it, the install is incomplete. Reinstall or rebuild it.
    sources: [*traceback]
    examples:
      - {expect: error, log: "File \"/env/site-packages/a/b.py\", line 3, in <module>\nImportError: cannot import name 'Novel' from 'omegaconf'"}
      - {expect: nothing, log: "File \"train.py\", line 3, in <module>\nImportError: cannot import name 'Novel' from 'my_layers'"}

  - id: failure-in-library
    title: "{log.caller} fails in its call to {log.provider}, and the two releases may not fit each other"
    severity: warning
    cause: >-
      No rule knows the message, but it lies in libraries' own code, and is no refusal that they meant. Between two
      libraries, that most often comes from releases of different times.
    impact: The call fails.
    evidence: ["It fails in {log.place}", *installed]
    packages: ["{log.provider}", "{log.caller}"]
    logs:
      - &inside
        check: failure-in-libraries
        outcome: between
        weight: guess
        decide: Whether the program's own input is sound, as it is if the project's unchanged example fails too.
      - <<: *inside
        outcome: inside
        title: "{log.provider} fails in its own code, and may be another release than the program was written for"
        remedies:
          - step: Install the release of {log.provider} that the project names. If it names none, upgrade {log.provider}; for old code, downgrade {log.provider}.
      - &at_import
        <<: *inside
        outcome: at-import
        severity: error
        title: "{log.provider} fails while it is being imported, before the program has given it anything"
        impact: The import fails.
        decide: Import it by itself, in a new Python. `envdoctor --deep` in that environment also tries the imports.
        remedies:
          - step: If the message asks for something, do that first.
          - step: "{log.advice}"
          - step: Otherwise upgrade {log.provider}, or reinstall {log.provider} in the release that the project names, with its requirements.
          - *restart
      - <<: *at_import
        outcome: at-import-of-other
        title: "Importing {log.caller} fails in {log.provider}, and the two releases may not fit each other"
        remedies: &either_side
          - step: Install the releases of {log.caller} and {log.provider} that the project names. `pip check` shows a declared conflict.
          - step: If it names none, upgrade {log.caller}, which may have followed. Or else downgrade {log.provider} to a release from the time of {log.caller}.
      - <<: *at_import
        outcome: cut-at-import
        severity: warning
        title: Importing {log.provider} fails, and the traceback is cut before its message
        decide: The traceback's last lines. Importing {log.provider} by itself shows them again.
        remedies:
          - step: Give envdoctor the whole traceback, or run `envdoctor --deep` in that environment, which tries the imports.
          - step: Most often a package that it imports, or a compiled part of its own, is missing or of another release. Install the versions that the project names, and reinstall or upgrade {log.provider}.
      - text: ["source code string cannot contain null bytes"]
        weight: fallback
        severity: error
        title: A source file that is being imported is damaged, or was saved as UTF-16
        evidence: []
        packages: []
        decide: The traceback's last import, which names the module.
        remedies: [{step: "Reinstall that module's package with --force-reinstall --no-deps. If the file is your own, save it as UTF-8."}]
      - <<: *inside
        outcome: file-missing
        weight: last
        severity: error
        title: The installed {log.provider} lacks its own file {log.file}
        decide: Whether the program gave that path. Otherwise the wheel left the file out, or a download of it failed.
        remedies: [{step: "Reinstall {log.provider}. If the file is still missing, install another release, or install {log.provider} from its source."}]
      - <<: *inside
        outcome: part-missing
        severity: error
        title: A part of {log.provider}, or a package that it needs for this call, is missing
        decide: The message, and the exception above it if there is one.
        remedies: [{step: "Install what the message names, as {log.provider}'s documentation says. If that is a part of its own, reinstall {log.provider} from its wheel."}]
    remedies: *either_side
    sources: [*traceback]
    examples:
      - {expect: warning, log: "File \"/env/site-packages/a/b.py\", line 3, in f\nFile \"/env/site-packages/c/d.py\", line 3, in g\nKeyError: 'x'"}
      - {expect: nothing, log: "File \"train.py\", line 3, in f\nFile \"/env/site-packages/c/d.py\", line 3, in g\nKeyError: 'x'"}

  - id: submodule-not-imported
    title: "{log.caller} uses the module {log.subject} without importing it"
    severity: warning
    cause: Importing a package does not import all of its modules. Such code works only while something else happens to do so.
    impact: The call fails.
    evidence: [*where]
    logs:
      - {<<: *of_a_module, outcome: not-imported, decide: "Whether that import, by itself, works."}
    remedies:
      - {step: "Import it by its full name, before the line that fails.", code: "import {log.subject}"}
      - step: Or upgrade {log.package}, which may have added that import.
      - step: If that import fails, rename any file of yours that shadows {log.module}. Otherwise restart Python, or reinstall the package.
    sources: [*traceback]
    examples:
      - {expect: warning, log: "AttributeError: module 'importlib' has no attribute 'util'"}
      - {expect: nothing, log: "AttributeError: module 'importlib' has no attribute 'utilities'"}

  - id: package-inconsistent
    title: "{log.provider} cannot find its own {log.subject}"
    severity: error
    cause: >-
      Its files come from two releases, or part of it was imported before it was upgraded. An earlier import of it that
      failed half-way has the same effect.
    impact: The import fails.
    evidence: [*where, *installed]
    packages: ["{log.provider}"]
    logs:
      - <<: *of_a_module
        outcome: half-imported
        title: "{log.module} was used while it was still being imported"
        remedies:
          - step: If a file or folder of yours is called {log.module}, rename it, since it shadows the package.
          - *restart
          - *reinstall
      - {<<: *of_a_module, outcome: own-name}
      - {<<: *of_a_package, outcome: own-name}
      - &should
        <<: *of_a_module
        outcome: should-be-there
        title: "{log.subject} should be part of {log.provider}, and Python does not find it"
        remedies:
          - *restart
          - step: Rename any file or folder of yours that has the library's name, and so shadows it.
          - step: Otherwise the installed {log.provider} is very old or damaged. Upgrade {log.provider}, or reinstall it.
      - {<<: [*of_a_package, *should]}
      - <<: *of_a_module
        outcome: no-files
        title: Python finds a folder called {log.module}, but none of its code
        remedies:
          - step: If the folder where the program runs holds a folder called {log.module}, rename it or work elsewhere, since it shadows the package.
          - step: If `pip show {log.provider}` finds nothing, install {log.provider}. Any folder passes for a package that is absent.
          - *reinstall
      - &uncompiled
        <<: *of_a_package
        outcome: no-compiled-part
        title: The compiled part of {log.provider}, {log.subject}, is missing
        remedies:
          - step: If you run from inside a clone of {log.provider}, its source folder shadows the installed package. Run from another folder.
          - step: >-
              Otherwise its build was skipped or has failed. Reinstall {log.provider} from a wheel for this system, or build it
              again, and read the build's output. If it is made for Linux alone and this is Windows, use WSL.
      - {<<: [*of_a_module, *uncompiled], outcome: no-compiled-part}
      - text: ["'_OpNamespace' '{_C|_moe_C|_C_cache_ops|_vllm_fa2_C|_C_utils}' object has no attribute"]
        title: vllm's compiled operators did not load, or are of another release than its Python files
        packages: [vllm]
        remedies: [{step: "Read the earlier warning about vllm._C. Reinstall vllm together with the torch that it pins, or build it again, and do not run from inside its clone."}]
      - text: ["'_OpNamespace' '<namespace>' object has no attribute"]
        unless: ["'_OpNamespace' '{aten|prim|prims|c10d*|_c10d*|mkldnn|mkl|onednn|quantized|inductor|profiler|higher_order}' object"]
        weight: last
        title: The compiled operators of {log.namespace} did not load, or are of another release
        decide: An earlier warning that their library did not load. The package must also be imported before its operators are used.
        evidence: []
        packages: []
        remedies: [{step: "Reinstall the package that brings {log.namespace}, in the release that was built for your torch and CUDA, or build it again."}]
      - text: ["Tried to instantiate class '<name>', but it does not exist"]
        weight: last
        title: The compiled library that has the class {log.name} did not load, or is of another release
        decide: An earlier warning that the library did not load.
        evidence: []
        packages: ["{log.package}"]
        remedies: [{step: "Reinstall the package that brings it, in the release that was built for your torch and CUDA, or build it again."}]
      - text: ["Error locating target '<name>'"]
        weight: last
        severity: warning
        title: Hydra cannot import {log.name}, which the configuration names
        decide: The import's own error, which HYDRA_FULL_ERROR=1 shows.
        evidence: []
        packages: []
        remedies: [{step: "Import that module by itself, and install what it misses. If it is the project's own, run from the project's root, or install the project."}]
      - text: "Could not import module '*'. Are this object's requirements defined correctly"
        weight: fallback
        title: transformers could not import one of its own modules
        decide: The first error of the traceback, further up. Without one, run `envdoctor --deep`.
        packages: [transformers]
        remedies: [{step: "Most often torchvision or another package that it imports does not match torch. Reinstall the two together, then restart."}]
      - text: ["<name>.__spec__ is {not set|None}"]
        weight: fallback
        title: Something has put a stand-in for {log.name} into sys.modules
        decide: Which plug-in or package does so. Often it does that only where the real one is missing.
        packages: []
        evidence: []
        remedies: [{step: "Update or remove the plug-in that makes the stub, or install the real {log.name} as the project's documentation says. Then restart."}]
      - text: [expected string or bytes-like object, "'NoneType' object is not iterable", "Invalid version: None"]
        raised_in: [packaging/version.py]
        title: A package's metadata gives no version
        packages: []
        evidence: []
        remedies: &metadata
          - step: >-
              An interrupted or overlaid install has left a dist-info folder without its METADATA. Find the package whose
              version the traceback asks for, delete its dist-info folders from site-packages, and reinstall it.
          - *restart
      - text: ["Unable to compare versions for <name> ... found=None", "No such file or directory: ... .dist-info/METADATA", "due to invalid metadata entry 'name'"]
        title: A package's metadata is damaged
        packages: ["{log.name}"]
        remedies: *metadata
    remedies: [*restart, *reinstall]
    avoid: ["A plain `pip install`, which finds the requirement already satisfied."]
    sources: [*traceback]
    examples:
      - {expect: error, log: "File \"/env/site-packages/kornia/a.py\", line 3, in <module>\nImportError: cannot import name 'b' from 'kornia.core'"}
      - {expect: nothing, log: "File \"app/a.py\", line 3, in <module>\nImportError: cannot import name 'b' from 'app.core'"}

  - id: wrong-module-imported
    title: "`import {log.module}` finds {log.file}, and not the library"
    severity: error
    cause: Another file or package of the same name is what Python imports.
    impact: The names of the library are missing.
    packages: ["{log.provider}"]
    logs:
      - {<<: *of_a_module, outcome: shadowed}
      - {check: shadow-in-traceback, weight: general}
      - <<: *of_a_module
        outcome: other-copy
        title: The script takes {log.module} from another clone of the project
        evidence: ["It finds {log.file}"]
        remedies: [{step: "Reinstall the project from the clone that you work in, with pip's -e option, or put that clone first on PYTHONPATH."}]
      - &namesake
        <<: *of_a_module
        outcome: namesake
        title: The installed {log.module} is probably another project, or another release, than the code expects
        evidence: ["The package index has an unrelated or abandoned project under that name", "To decide: what `pip show {log.module}` says of its author and version."]
        packages: ["{log.module}"]
        remedies:
          - step: If it is the unrelated project from the package index, uninstall {log.module}.
          - {step: "The one that is meant is {log.right_package}.", run: [["{pip_install}", "{log.right_package}"]]}
          - step: "{log.advice}"
          - step: If it is the right project, install the release that the code names.
      - {<<: [*of_a_package, *namesake]}
      - text: "cannot import name 'UnencryptedCookieSessionFactoryConfig'"
        under: [apex/]
        title: The installed apex is an unrelated project for the Pyramid web framework
        packages: [apex]
        remedies: [{step: "Uninstall apex. NVIDIA's is built from github.com/NVIDIA/apex, and most of its uses have a successor in torch.amp."}]
      - text: ["cannot import name * from '{cv2.ximgproc|cv2.xfeatures2d}'", "No module named '{cv2.ximgproc|cv2.xfeatures2d}'", "module '{cv2|cv2.cv2}' has no attribute '{ximgproc|xfeatures2d|legacy|face|dnn_superres}'"]
        title: The cv2 that Python finds is not OpenCV's contrib build, or another build lies over it
        packages: [opencv-contrib-python]
        remedies: [{step: "Uninstall every opencv wheel, and then install opencv-contrib-python alone."}]
      - <<: *namesake
        text: []
        check: namesake-in-traceback
        outcome: null
      - <<: *of_a_package
        outcome: not-built
        title: The clone of {log.module} that Python imports lacks {log.subject}
        decide: Whether that file is one that the install writes or compiles.
        remedies:
          - {step: "Files such as version.py are written when the clone is installed. In its root folder, install it.", run: [["{pip_install}", -e, .]]}
          - step: If you meant the installed {log.module}, run from another folder, since the clone shadows it.
          - step: If it is ordinary source, the clone is incomplete or between two releases. Update it with its submodules, or check out a release.
      - &hidden
        <<: *of_a_package
        outcome: hidden-folder
        title: "`import {log.module}` finds another {log.module} than the one that has {log.subject}"
        severity: warning
        evidence: ["It finds {log.file}", "To decide: print {log.module}.__path__ just before the failing import."]
        packages: []
        remedies:
          - step: >-
              If {log.module} is a folder of the project, run from the project's root with `python -m`, or put the root on
              PYTHONPATH, and give the folder an __init__.py. If a file, a module of Python or an installed package has that name and shadows it, rename or uninstall that one.
          - step: If the folder is empty, fetch it with `git submodule update --init --recursive`.
          - step: If it came in an archive or with an installer, the copy may be incomplete. Extract or reinstall it.
          - step: If {log.subject} is written in Cython or C++, build it first, as the README says, often with `python setup.py build_ext --inplace`.
          - step: If it is an installed package, it is another release than the code was written for. Upgrade {log.module}, or install the release that the project names.
      - {<<: [*of_a_module, *hidden], outcome: hidden-folder}
      - text: ["attempted relative import {with no known parent package|beyond top-level package}"]
        weight: general
        severity: warning
        title: A file that belongs inside a package was run, or imported, from outside it
        packages: []
        remedies: [{step: "Run it from the folder above the package, with `python -m package.module`. If the file was copied there, move it back, and restore any file that it replaced."}]
    remedies:
      - step: Rename that file or its folder, which shadows the library, or run from elsewhere.
    sources: ["The Python tutorial: the module search path"]
    examples:
      - {expect: error, log: "ImportError: cannot import name 'pipeline' from 'transformers' (/home/a/transformers.py)"}
      - {expect: error, log: "AttributeError: module 'whisper' has no attribute 'load_model'"}
      - {expect: nothing, log: "ImportError: cannot import name 'Net' from 'layers' (/home/a/layers.py)"}

  - id: host-program-mismatch
    title: A plug-in uses {log.subject}, which this {log.host} does not have
    severity: error
    cause: The module belongs to the program that hosts the plug-in, and to no package. One of the two is older than the other.
    impact: The plug-in does not load, or fails.
    evidence: [*where]
    packages: ["{log.host}"]
    logs:
      - {<<: *of_a_module, outcome: host-program}
      - {<<: *of_a_package, outcome: host-program}
      - check: failure-in-guest-code
        outcome: model
        weight: guess
        severity: warning
        title: The code that came with the model fails, and may have been written for another transformers
        decide: Whether the installed transformers is newer than the model.
        packages: [transformers]
        remedies: [{step: "Install the older transformers that the model's page or its config.json names, or take the model's latest revision."}]
      - check: failure-in-guest-code
        outcome: plugin
        weight: guess
        severity: warning
        title: The failure lies in a plug-in, or where it meets the program that hosts it
        evidence: ["The plug-in is {log.plugin}", *where]
        decide: Move its folder away, and see whether the failure goes. If it does, and all is up to date, tell its authors.
        packages: []
        remedies:
          - step: Update {log.plugin}, and install its requirements.
          - step: Update the program that hosts the plug-ins (ComfyUI or the web UI) and its custom nodes or extensions together, then restart.
          - step: If a node's inputs have changed in an update, delete it from the workflow and add it again.
      - text: ["Cannot execute because {node *|a node} {does not exist|is missing the class_type}", "the following node types were not found", "uses custom nodes you haven't installed"]
        title: The workflow uses a node that ComfyUI has not loaded
        evidence: []
        packages: []
        remedies: [{step: "Install the custom node pack that provides it, or update ComfyUI if it is a built-in one. If the pack is there, look for its IMPORT FAILED in the start-up log."}]
      - text: ["seconds (IMPORT FAILED): ... custom_nodes/<plugin>", "(IMPORT FAILED) <plugin>"]
        weight: last
        severity: warning
        title: ComfyUI could not import the custom node {log.plugin}
        decide: Its traceback, earlier in the start-up log.
        evidence: []
        packages: []
        remedies: [{step: "Give envdoctor the whole start-up log. Most often the node's requirements are not installed for ComfyUI's Python, or the node and ComfyUI need an update."}]
      - says: ["{Cannot import ... module for custom nodes|Error running install.py for extension|Error loading script}"]
        weight: guess
        severity: warning
        title: A plug-in could not be loaded or installed
        decide: Its traceback, next to that line.
        evidence: []
        packages: []
        remedies: [{step: "Install the plug-in's requirements by hand, with the Python that its host uses, and update both. If that fails, give envdoctor the output."}]
      - text: [This action is not allowed with this security level configuration]
        title: ComfyUI-Manager's security level forbids that install
        evidence: []
        packages: []
        remedies: [{step: "If you trust the node, clone it into custom_nodes by hand, and install its requirements with ComfyUI's Python. The level is security_level in the manager's config.ini."}]
      - text: ["Value not in list: <name>: ... not in", "{Exception:|Exception during processing} ... model not found"]
        near: [ComfyUI, Failed to validate prompt, Prompt outputs failed validation]
        weight: fallback
        title: The workflow names a model that ComfyUI does not find
        evidence: []
        packages: []
        remedies: [{step: "Download the model into its folder under models, with the name that the node expects. Then refresh, and choose it in the node."}]
      - text: ["No module named ... custom_nodes/*.*", "cannot import name ... from ... custom_nodes/*/"]
        weight: last
        severity: warning
        title: A custom node lacks a part of its own, or gets another node's module of the same name
        decide: Whether the path in the message lies in the node that fails.
        evidence: []
        packages: []
        remedies: [{step: "Update the node, or delete its folder and clone it again with --recursive. If the path is another node's, move that one away."}]
      - text: ["No such file or directory: ... custom_nodes/<plugin>/__init__.py"]
        title: The folder {log.plugin} in custom_nodes is no node package, since it has no __init__.py at its top
        evidence: []
        packages: []
        remedies:
          - step: >-
              Delete the folder, and clone the node again as its README says. An unpacked ZIP often lies one folder too deep, and
              some nodes are single .py files, to be copied straight into custom_nodes.
    remedies:
      - step: Update {log.host} with its updater or `git pull`, and update the plug-in (the custom node), then restart.
      - step: If you ran the plug-in's file by itself, start {log.host} instead.
    avoid: ["Looking for the module with pip. A package of that name is a stranger's."]
    sources: [*traceback]
    examples:
      - {expect: error, log: "ImportError: cannot import name 'attention_basic' from 'comfy.ldm.modules.attention'"}
      - {expect: error, log: "Cannot execute because node FaceDetailer does not exist."}
      - {expect: nothing, log: "ImportError: cannot import name 'attention' from 'my_nodes.attention'"}

  - id: module-not-installed
    title: "{log.module} is not installed for the Python that ran the program"
    severity: error
    cause: The package is absent, or the program ran under another Python than the one that it was installed for.
    impact: The import fails.
    evidence: [*where]
    packages: ["{log.provider}"]
    follows: [install-not-permitted, source-build-failed]
    logs:
      - text: ["No module named '<module>'", "No package metadata was found for <module>"]
        near: ["pyimod*_importers.py", Failed to execute script, "PyInstaller/loader"]
        title: The packaged program does not hold {log.module}
        evidence: []
        packages: []
        remedies:
          - step: It was frozen with PyInstaller, and does not see what pip installs. Take another release of the program, or run it from source.
          - step: If you packaged it, build it again with --collect-all {log.module}, where {log.module} is installed.
      - {<<: *of_a_package, outcome: known}
      - &metadata_missing
        text:
          - "No package metadata was found for <name>"
          - "PackageNotFoundError: <name>"
          - "DistributionNotFound: The '<name>{=|>|<|~|'}"
          - "The '<name>' distribution was not found and is required by"
        unless: ["PackageNotFoundError: {No package metadata|Package not found|Packages missing}"]
        check: missing-metadata
        outcome: known
        weight: general
      - &no_metadata {<<: *metadata_missing, text: ["No package metadata was found for <name>"], unless: []}
      - <<: *metadata_missing
        outcome: renamed
        title: The code looks for a distribution called {log.module}, which is published as {log.distribution}
        packages: ["{log.distribution}", "{log.package}"]
        remedies:
          - step: Upgrade the package that looks for it. A later release will know {log.distribution} by that name.
          - {step: "If {log.distribution} is not installed at all, install it.", run: [["{pip_install}", "{log.distribution}"]]}
      - <<: *undefined
        outcome: optional
        title: &optional "{log.caller} uses {log.subject}, which it imports only if {log.provider} is installed"
      - text: ["'NoneType' object has no attribute '<name>'", "'NoneType' object is not callable"]
        check: module-left-as-none
        weight: general
        title: *optional
      - <<: *of_a_package
        outcome: other-python
        title: The program ran under another Python than the one that has {log.module}
        remedies:
          - step: "{python.executable} has {log.module}. Run the program with it, or choose it as the notebook's kernel."
          - step: If the log comes from another environment, install {log.provider} there.
      - &unknown
        <<: *of_a_package
        outcome: unknown
        title: "{log.module} is not installed for this Python, or is not on its import path"
        packages: []
        evidence: [*where, "To decide: whether {log.module} is a folder or file of the project. envdoctor does not know which distribution provides it."]
        remedies:
          - &install_the_clone
            step: "The script lies in a clone of {log.importer}. In that clone's root folder, install it for this Python."
            run: [["{pip_install}", -e, .]]
          - step: "{log.package} imports it. Install {log.package} again with its requirements, or with the extra that its documentation names for this use."
          - step: The plug-in {log.plugin} asks for it. Install its requirements with the host's Python, and update the plug-in (the extension or node).
          - step: >-
              If {log.module} is a package, install the project's requirements with the same Python that runs it, or the
              distribution that its README names for {log.module}.
          - step: >-
              If it is part of the project, run from the project's root with `python -m`, or put the root on PYTHONPATH. An empty
              folder needs `git submodule update --init --recursive`, and a compiled part must be built first.
            when: &not_embedded {fact: python.path_file, present: false}
          - step: This Python is an embedded one, which does not look beside the script. Add the project's folder as a line to its {log.embedded} file.
            when: *not_embedded
          - &in_path_file
            step: >-
              If it is part of the project, add the project's folder as a line to {python.path_file}. This embedded Python
              ignores PYTHONPATH, and does not look beside the script.
            when: {fact: python.path_file, present: true}
        avoid: ["Installing a package only because it has the module's name. It may be a stranger's."]
      - {<<: [*metadata_missing, *unknown], outcome: unknown}
      - <<: [*no_metadata, *unknown]
        outcome: unknown
        evidence: [*where, "To decide: whether `pip show {log.module}` finds it with that Python."]
        remedies: [{step: "Install {log.module} as its README says, with the Python that runs the program. For a clone, reinstall it there with pip's `-e .`, which writes its metadata."}]
      - text: ["'NoneType' object is not callable", "NameError: name '*' is not defined"]
        check: after-failed-import
        weight: guess
        severity: warning
        title: The program went on without {log.module}, and now misses something that it may have taken from there
        evidence: []
        packages: []
        decide: Whether the failing line uses {log.module}. Import it by itself, to see its own error.
        remedies:
          - step: Install {log.module} as the project's README says, with the Python that runs the program. A compiled extension has to be built for the installed torch.
          - step: If it is made for Linux alone, use WSL on Windows.
      - text: ["module 'transformers_modules.*' has no attribute", "No such file or directory: ... /modules/transformers_modules/... .py'"]
        severity: warning
        title: transformers has loaded an incomplete copy of the model's own code from its cache
        evidence: []
        packages: [transformers]
        decide: Whether several processes load the model at once, and so write that copy together.
        remedies: [{step: "Load the model once in one process first, or give each node its own HF_MODULES_CACHE. If one process fails too, delete modules/transformers_modules in the cache, and download the model's code again."}]
      - text: ["No module named 'transformers_modules.*'"]
        title: transformers makes a module's name from the model's folder, and cannot import that name
        evidence: []
        packages: [transformers]
        remedies: [{step: "Give the path without a slash at its end, and rename a folder whose name has a dot. If the module is one of the model's own files, download that too."}]
      - text: ["No module named '*-*'"]
        weight: last
        title: The code imports a folder by its name, which has a hyphen, and does not find it
        packages: []
        decide: Whether the folder was renamed, as a ZIP's -main or another letter case does.
        remedies: [{step: "Give the folder exactly that name, and put the one above it on PYTHONPATH. For a plug-in, update it. With `python -m`, write the import's name, which has underscores."}]
      - &compiled
        <<: *of_a_package
        outcome: compiled
        title: A package's compiled part, {log.module}, is missing or did not load
        packages: ["{log.package}"]
        evidence: [*where, "To decide: import that module by itself, to see its own error."]
        remedies:
          - step: It is most likely {log.provider}'s, so reinstall {log.provider}. If the project has its own fork of that, install the fork.
          - step: Reinstall the package that it belongs to, from a wheel for this torch, CUDA and Python, or build it again and read the build's output.
      - {<<: [*undefined, *compiled], outcome: compiled}
    remedies:
      - *install_the_clone
      - {install: "Install {log.distribution}, with the same Python that runs the program.", require: ["{log.distribution}"]}
      - step: Install {log.companion} together with the torch that it belongs to. `envdoctor recommend` gives the command.
      - step: "Install {log.special}. {log.advice}"
      - step: If it is installed already, that was for another Python. Activate the right environment, or install the project's requirements in this one.
      - step: If `import {log.module}` works there, its release lacks {log.part}. Upgrade it, or install the release that the project names.
    sources: [knowledge/tables/import-names.yaml]
    examples:
      - {expect: error, log: "ModuleNotFoundError: No module named 'cv2'"}
      - {expect: error, log: "importlib.metadata.PackageNotFoundError: No package metadata was found for bitsandbytes"}
      - {expect: nothing, log: "UserWarning: No module named 'xformers'. Proceeding without it."}

  - id: name-in-own-code
    title: "{log.subject} looks like a typo for {log.similar}"
    severity: note
    cause: The fault seems to lie in the program itself, so no install would cure it.
    impact: The import or the call fails.
    logs:
      - &typo {<<: *of_a_module, outcome: typo, evidence: ["How sure: the name is close to one that exists, and no release is known to have had it"]}
      - {<<: [*of_a_package, *typo]}
      - <<: *of_a_package
        outcome: own-module
        title: "{log.module} is probably the project's own module, and is not on the import path"
        evidence: ["How sure: projects often call a folder so, and no well-known package has that name"]
        remedies: [{step: "Run from the project's root with `python -m`, or put the root on PYTHONPATH.", when: *not_embedded}, *in_path_file]
        avoid: ["Installing a package called {log.module}, which is a stranger's."]
      - <<: *of_a_module
        outcome: own-files
        title: The program imports its own {log.subject}, which that file does not have
        evidence: ["How sure: both files lie outside site-packages"]
        remedies: [{step: "If the code is yours, correct the import. In someone else's project, two files are of different commits: see `git status`, then pull, or check out a release."}]
      - <<: *of_a_call
        outcome: unknown-callee
        title: "{log.subject} is refused, and envdoctor does not know that function"
        evidence: ["How sure: nothing shows whether a library or the program defines it"]
        remedies: [{step: "If it is your own, correct the call. If it is a library's, the code was written for another release: install the one that the project names."}]
    remedies: [{step: "Correct the spelling."}]
    sources: [*traceback]
    examples:
      - {expect: note, log: "ImportError: cannot import name 'Accelerater' from 'accelerate'"}
      - {expect: note, log: "ModuleNotFoundError: No module named 'utils'"}
      - {expect: nothing, log: "ModuleNotFoundError: No module named 'yaml'"}

  - id: python-version-wrong
    title: "{log.caller} uses {log.subject}, which needs Python {log.needed} or later"
    severity: error
    cause: The code was written for another Python than the one that ran it.
    impact: The import or the call fails.
    evidence: [*where, "It ran under Python {log.python}", *doubt]
    packages: ["{log.package}"]
    logs:
      - &too_old {<<: *of_a_module, outcome: python-too-old}
      - {<<: [*of_a_package, *too_old]}
      - {<<: [*of_an_object, *too_old]}
      - {<<: [*undefined, *too_old]}
      - &syntax
        text: ["SyntaxError: {invalid syntax|Missing parentheses in call to|future feature annotations|Non-ASCII character|f-string: unmatched|f-string expression part cannot}"]
        check: refused-syntax
        outcome: python-too-old
        weight: general
      - text:
          - "unsupported operand type(s) for |: '{type|NoneType|_GenericAlias|types.GenericAlias|ABCMeta|EnumMeta|torch._C._TensorMeta|_TensorMeta|_SpecialGenericAlias}' and"
          - "'{type|ABCMeta}' object is not subscriptable"
        check: newer-annotation
        weight: general
      - &too_new
        <<: *of_a_module
        outcome: python-too-new
        title: "{log.caller} uses {log.subject}, which Python {log.needed} removed"
        remedies:
          - step: "{log.edit}"
          - step: Upgrade {log.package}, which has probably followed.
          - step: Or make the environment with an older Python, Python {log.last_python} at most.
      - {<<: [*of_a_package, *too_new]}
      - {<<: [*of_an_object, *too_new]}
      - {<<: [*syntax, *too_new], outcome: python-too-new}
      - text: ["Population must be a sequence. For dicts or sets", global flags not at the start of the expression]
        title: The code does what Python 3.11 and later refuse
        remedies: [{step: "Make the environment with Python 3.10, or upgrade the package that holds that line. In your own code, give random.sample a list, and put a pattern's (?i) first."}]
      - text: "RuntimeError: generator raised StopIteration"
        weight: general
        title: A generator lets StopIteration out, which is an error from Python 3.7 on
        decide: Whether it was meant to end there. If it has yielded nothing yet, its data is empty or was not found.
        remedies: [{step: "Write `return` for that `raise StopIteration`, or catch it around next(). Or upgrade the package, or use Python 3.6."}]
      - text: ["'ascii' codec can't decode byte"]
        raised_in: [pickle.load, unpickler.load, torch/serialization.py]
        title: The file was pickled by Python 2
        remedies: [{step: 'Load it with encoding="latin1".'}]
      - text: "unsupported pickle protocol: 5"
        title: The file was pickled in a format that needs Python 3.8 or later
        remedies: [{step: "Load it under Python 3.8 or later."}]
      - text: ["mutable default <class ... is not allowed: use default_factory"]
        unless: ["<class '{list|dict|set}'>"]
        title: A dataclass has a default that Python 3.11 and later refuse
        remedies:
          - step: Make the environment with Python 3.10. fairseq 0.12 and the hydra-core that it pins need that.
          - step: Or upgrade {log.package}. In your own code, write `field(default_factory=TheClass)`.
      - &python_2
        <<: *of_a_module
        outcome: python-2-code
        title: "{log.caller} was written for Python 2, whose {log.subject} Python 3 does not have"
        remedies:
          - step: The installer was building {log.built}. If the index's {log.built} is an unrelated project, install the one that you mean from its repository. Otherwise take a newer release.
          - step: Upgrade {log.package}, or uninstall it if it has a successor.
          - step: Port the code to Python 3, as the 2to3 tool of Python 3.12 and earlier does, or run it under Python 2.7.
      - {<<: [*of_a_package, *python_2]}
      - {<<: [*of_an_object, *python_2]}
      - {<<: [*undefined, *python_2]}
      - {<<: [*syntax, *python_2], outcome: python-2-code}
      - &under_2
        <<: *of_a_package
        outcome: under-python-2
        title: The program ran under Python 2
        decide: Whether the project was written for Python 2.
        remedies:
          - step: Run it with python3, or activate the environment that has its packages.
          - step: If it is meant for Python 2, install {log.module} for that Python, or put its folder on PYTHONPATH if it is the project's own. Do not run it from inside that package's source folder.
      - {<<: [*syntax, *under_2], outcome: under-python-2}
      - text: ["'{encoding|errors|newline}' is an invalid keyword argument for this function", "makedirs() got an unexpected keyword argument 'exist_ok'"]
        instead_of: [libraries-from-different-times]
        title: The program, or the pip that builds it, ran under Python 2
        packages: []
        evidence: []
        remedies: [{step: "Use Python 3: run it with python3, and install with `python3 -m pip`."}]
      - text: ["argument * has unexpected type '{float|numpy.float64|numpy.float32}'"]
        near: [": int", "(self, int", "(int"]
        weight: general
        title: From Python 3.10 on, PyQt no longer takes a float for a whole number
        packages: []
        evidence: []
        remedies: [{step: "Put int(...) around the argument, or make the environment with Python 3.9."}]
      - &other_system
        <<: *of_a_package
        outcome: other-system
        title: "{log.caller} uses {log.subject}, which Python has on {log.system} and not on this system"
        remedies:
          - step: Upgrade {log.package}, or do without it, if it was not made for this system.
          - step: Run the program on {log.system} (on Windows, WSL gives a Linux), or remove what uses {log.subject}. It cannot be installed.
      - {<<: [*of_a_module, *other_system]}
      - <<: *of_a_package
        outcome: python-incomplete
        title: This Python lacks its own module {log.subject}
        remedies: [{step: "Use a complete Python, as from conda or uv. An embedded Python leaves out some modules, and Debian packs some apart, such as python3-venv."}]
    remedies:
      - step: Make a new environment with a newer Python, Python {log.needed} or later, and delete the old one.
      - step: Or go back to an older release of {log.package}, from the time of this Python.
    avoid: ["Replacing the system's Python, or looking for a standard module with pip."]
    sources: [knowledge/tables/python-names.yaml]
    examples:
      - {expect: error, log: "ImportError: cannot import name 'Self' from 'typing' (/usr/lib/python3.10/typing.py)"}
      - {expect: error, log: "ModuleNotFoundError: No module named 'cPickle'"}
      - {expect: nothing, log: "File \"a.py\", line 1\n    if x = 1:\nSyntaxError: invalid syntax"}

  - id: stated-requirement-unmet
    title: "{log.caller} needs {log.wanted}"
    severity: error
    cause: The library checks for another package, and says what it needs.
    impact: The installed {log.provider} is missing, too old or too new for it.
    evidence: [*where, *installed]
    packages: ["{log.provider}", "{log.package}"]
    logs:
      - text: ["8-bit quantization requires Accelerate: ... and the latest version of bitsandbytes"]
        title: transformers finds no accelerate, no bitsandbytes, or no GPU for bitsandbytes
        impact: The quantised model does not load.
        packages: [accelerate, bitsandbytes]
        decide: Whether torch.cuda.is_available() is True. If it is not, transformers calls bitsandbytes absent.
        remedies:
          - {step: "With a CUDA GPU that torch sees, install or upgrade both.", run: [["{pip_install}", --upgrade, accelerate, bitsandbytes]]}
          - step: With none, load the model without quantisation. If there is one, `envdoctor` tells why torch misses it.
          - *restart
      - {check: stated-requirement, outcome: version, weight: general}
      - {check: stated-requirement, outcome: package, weight: general, impact: "{log.provider} is missing, or does not import.", decide: &imports "Whether it imports by itself with that Python."}
      - check: stated-requirement
        outcome: met-here
        weight: general
        title: "{log.caller} did not see the {log.provider} {log.installed} that is installed"
        impact: It stops although the requirement is met.
        remedies: [*restart, {step: "Otherwise the program ran under another Python than {python.executable}."}]
      - check: stated-requirement
        outcome: other-version
        weight: general
        title: "{log.caller} refuses the installed {log.provider}"
        remedies: [{step: "Install the release of {log.provider} that the project names, or a release of the checking library that matches this one."}]
      - check: stated-requirement
        outcome: removed
        weight: general
        title: The code uses something that {log.provider} has dropped
        impact: The library stops, and says so.
        remedies:
          - {install: "Go back to {log.releases}.", require: ["{log.requirement}"]}
          - step: "torch moves together with its companions: `envdoctor recommend --torch '{log.torch_range}'` gives the command."
          - step: Or change the code as the message says, or upgrade the package that holds that code.
      - check: stated-requirement
        outcome: python
        weight: general
        impact: It does not run under this Python.
        remedies: [{step: "Make a new environment with {log.other}."}]
      - check: stated-requirement
        outcome: unlisted
        weight: fallback
        title: The message asks for {log.wanted} to be installed
        impact: The program stops without it.
        decide: *imports
        remedies:
          - step: Install {log.wanted} as the message says, with the same Python that runs the program, once you have seen in the project's documentation that this is the right package.
          - step: If it is a plug-in, such as a custom node, clone it into the host's folder for those.
          - step: If it is installed already, that is in another environment, or in a version that fails to import.
      - says: ["{not installed|isn't installed|wasn't installed|to be installed|package not found|dependencies for * not found|find ... PyPI package|missing build dependenc*|not found. Install|not found. Please install|missing dependenc*|please install|please reinstall}", "{package|library|module|dependenc*|pip|install|reinstall|ImportError|README}"]
        weight: guess
        severity: warning
        title: The program says that something which it needs is not installed
        impact: It stops without that part.
        decide: Whether it is installed for another Python, or is there and fails to import.
        remedies:
          - step: Install what the message names, as the project's README says, with the project's requirements and the Python that runs it.
          - step: If it is installed already, import it by itself to see its own error, and reinstall or update it.
    remedies:
      - step: First rename your {log.shadow}, which shadows the package.
      - {install: "Install {log.releases}, with the same Python that runs the program.", require: ["{log.requirement}"]}
      - {step: "Upgrade {log.outdated}.", run: [["{pip_install}", --upgrade, "{log.outdated}"]]}
      - {step: "torch moves together with its companions: `envdoctor recommend --torch '{log.torch_range}'` gives the command."}
      - step: "Install {log.special}. {log.advice}"
      - step: The message also asks you to install or upgrade {log.other}.
      - step: Or, if {log.provider} has to stay as it is, change to another release of {log.package}, one that was made for it.
      - step: If {log.provider} is installed already, import it by itself. Libraries call it absent whenever that import fails, as it does beside a transformers or torch that it does not fit.
      - *restart
    avoid: ["A range without quotes in a shell, where `>` writes a file."]
    sources: [the message itself]
    examples:
      - {expect: error, log: "ImportError: Using the `Trainer` with `PyTorch` requires `accelerate>=0.26.0`"}
      - {expect: error, log: "ImportError: Numba needs NumPy 2.0 or less. Got NumPy 2.1."}
      - {expect: nothing, log: "ValueError: the model requires inputs of 3 channels"}
