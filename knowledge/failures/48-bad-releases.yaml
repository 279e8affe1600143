# Releases with a fault of their own, or with one beside another release.
format: 1
rules:
  - id: bad-release
    title: A release of a package has a known fault
    severity: error
    cause: The message is that of one faulty release, which its makers have since mended or withdrawn.
    impact: The import or the call fails.
    logs:
      - text: "No module named 'setuptools.command.test'"
        title: setuptools 72.0.0 removed a module that old packages import while they are built
        packages: [setuptools]
        remedies: [{install: "Use another setuptools than 72.0.0. If pip was building a package, repeat that install.", require: ["setuptools!=72.0.0"]}]
      - text: "__array__() takes 1 positional argument but 2 were given"
        title: Pillow 8.3.0 cannot hand an image to NumPy with a dtype
        packages: [pillow]
        remedies:
          - {install: "Use another Pillow than 8.3.0.", require: ["pillow!=8.3.0"]}
          - step: If the object is of your own class, give its __array__ a parameter `dtype=None`.
      - text: ["module 'cv2.dnn' has no attribute 'DictValue'", "module 'cv2' has no attribute '{gapi_wip_gst_GStreamerPipeline|_registerMatType}'", "cannot import name '_registerMatType' from 'cv2*"]
        title: Two releases of OpenCV lie in one folder
        packages: [opencv-python]
        remedies: [{step: "Uninstall every opencv-python and opencv-contrib-python wheel, delete the cv2 folder from site-packages, and reinstall just one."}]
      - text: ["module 'lib' has no attribute '{X509_*|OpenSSL_add_all_algorithms|GEN_EMAIL}'", "deprecated() got an unexpected keyword argument 'name'"]
        title: pyOpenSSL is older than the cryptography beside it
        packages: [pyopenssl, cryptography]
        remedies: [{step: "Upgrade pyOpenSSL. If pip itself fails with this, first delete the OpenSSL folder that the traceback names.", run: [["{pip_install}", --upgrade, pyopenssl]]}]
      - &gradio_schema
        text: "argument of type 'bool' is not iterable"
        under: [gradio_client/utils.py]
        title: This gradio cannot read the schemas of pydantic 2.11 and later
        packages: [gradio, pydantic]
        remedies: [{install: "Go back to pydantic 2.10, or upgrade gradio.", pins: {pydantic: 2.10.6}}]
      - {<<: *gradio_schema, under: [], not_under: [".py"], weight: likely, decide: "Whether the traceback ends in gradio_client."}
      - text: ["event_id Field required [type=missing"]
        title: This gradio was written for pydantic 1, and runs with pydantic 2
        packages: [gradio, pydantic]
        remedies: [{step: "Upgrade gradio to 3.50.2, the last of its series 3, or go back to pydantic<2."}]
      - text: "Invalid pattern: ... can only be an entire path component"
        title: This datasets is too old for the fsspec beside it
        packages: [datasets, fsspec]
        remedies: &newer_datasets [{step: "Upgrade datasets.", run: [["{pip_install}", --upgrade, datasets]]}]
      - text: "Loading a dataset cached in a LocalFileSystem is not supported"
        title: This datasets is too old for the fsspec beside it
        packages: [datasets, fsspec]
        remedies: *newer_datasets
      - text: "expected dtype object, got 'numpy.dtype"
        title: This numba is older than the dtype classes of NumPy 1.20
        packages: [numba, numpy]
        remedies: [{step: "Upgrade numba, or go back to numpy<1.20."}]
      - text: "SystemError: initialization of _internal failed without raising an exception"
        title: This numba is too old for the NumPy beside it
        packages: [numba, numpy]
        remedies: [{step: "Upgrade numba, or go back to numpy<1.24."}]
      - text: ["__init__() got an unexpected keyword argument 'socket_options'"]
        title: This httpx is too new for the httpcore beside it
        packages: [httpx, httpcore]
        remedies: [{install: "Go back to httpx 0.24.1, or upgrade httpcore.", pins: {httpx: 0.24.1}}]
      - text: "Unable to generate pydantic-core schema for <class 'starlette.requests.Request'>"
        title: This gradio is too old for the fastapi and pydantic beside it
        packages: [gradio, fastapi]
        remedies: [{step: "Upgrade gradio to 4.43 or later, or go back to fastapi<0.112.3."}]
      - text: "Invalid URL '/api/resolve-cache/"
        title: This transformers or huggingface_hub is too old for the Hub's redirects
        packages: [transformers, huggingface-hub]
        remedies: [{step: "Upgrade transformers and huggingface_hub. Or download the model by hand, and give its folder."}]
      - text: ["' is already used by a Transformers {config|model}"]
        title: A library registers a model that this newer transformers already has
        packages: ["{log.package}", transformers]
        remedies: [{step: "Upgrade the library that registers it, most often vllm, or go back to the older transformers that it was released with."}]
      - text: "*Tokenizer' object has no attribute '{sp_model|sp_tokenizer|tokenizer|mergeable_ranks}'"
        title: The model's own tokenizer was written before transformers 4.34 changed the order of its set-up
        packages: [transformers]
        remedies: [{step: "Go back to transformers<4.34, or take the model's latest revision."}]
      - text: ["doesn't follow PyTorch's LRScheduler API"]
        weight: likely
        decide: Whether the scheduler is one of torch's own. If it is yours, override lr_scheduler_step.
        title: This Lightning is too old for the schedulers of torch 2
        packages: [pytorch-lightning, torch]
        remedies: [{step: "Upgrade pytorch-lightning to 1.9 or later, or go back to torch<2."}]
      - text: "If capturable=False, state_steps should not be CUDA tensors"
        title: torch 1.12.0 cannot resume Adam from a state that was loaded onto the GPU
        packages: [torch]
        remedies: [{step: "Upgrade torch to 1.12.1 or later, with its companions."}]
      - text: "urllib3 {v2|v2.0} only supports OpenSSL 1.1.1"
        unless: [NotOpenSSLWarning]
        title: This Python was built with an OpenSSL that is too old for urllib3 2
        packages: [urllib3]
        remedies: [{install: "Go back to urllib3<2, or use a newer Python.", require: ["urllib3<2"]}]
    remedies: [{step: "Install another release of the package."}]
    sources: ["the release notes of each package"]
    examples:
      - {expect: error, log: "ModuleNotFoundError: No module named 'setuptools.command.test'"}
      - {expect: nothing, log: "File \"a.py\", line 1, in f\nTypeError: argument of type 'bool' is not iterable"}
