# Model files that are absent, or that the loader cannot use, in the words of any program.
format: 1
shared:
  - &absent "{not found|does not exist|doesn't exist|not exist|is missing|are missing|should exist|No such file|cannot find|can't find|could not find|couldn't find|unable to find|Unable to open file|not downloaded}"
  - &model_file "{*.pth|*.pt|*.ckpt|*.safetensors|*.onnx|*.gguf|model.bin|tokenizer.model|tokenizer.json|model_index.json|config.json}"
  - &own_output ["{runs|output|outputs|out|logs|work_dirs|exp*|results}/... {*.pth|*.pt|*.ckpt|*.onnx|*.safetensors}", "{epoch*|last|best|latest}.{pth|pt|ckpt}", resume]
  - &unknown "{unknown|unsupported|unrecognized|unrecognised|not supported|isn't supported|not recognized|does not support}"

rules:
  - id: model-file-missing
    title: A model's file is not where the program looks for it
    severity: warning
    cause: Most projects publish their weights apart from their code, and expect them under a fixed name in a fixed folder.
    impact: The model does not load.
    logs:
      - says: [*absent, *model_file, "{pretrained*|pre-trained|.cache/|ComfyUI*|stable-diffusion*|*.onnx|*.gguf|tokenizer.model|model.bin|models/... .safetensors|models/*/*.pth|models/*/*.pt|download it|download the}"]
        unless: *own_output
        decide: &listing Whether the file is there, under exactly that name.
      - {says: ["No such file ... {pretrained|pretrained_models|pretrained_weights|pretrain}/"], decide: *listing}
      - says: ["{model|checkpoint|weights|weight|ckpt|tokenizer|vocoder|vocab}{file|files|path|folder|dir|directory|_path|_file|_dir} {*|'*'} {is|are|was|} {not found|not exist|does not exist|doesn't exist|missing|should exist}"]
        unless: *own_output
        decide: *listing
      - says: ["{No|Cannot find|Can't find|Could not find|Couldn't find|Unable to find|Failed to find} {any|the|a|valid|required|} {checkpoints|models after download|safetensors|model file*|model weights|model in|pretrained}", "{found|find}"]
        unless: *own_output
        decide: *listing
      - says: ["please download", "{*Error|Exception}:"]
        title: The program asks for files that have to be downloaded first
        decide: *listing
      # A training's own output, or a path that the user has given.
      - says: [*absent, *model_file]
        severity: note
        evidence: ["How sure: nothing shows that it is a published file, and not one of your own"]
        remedies:
          - step: If you gave that path, correct it. A relative one counts from the folder that the program runs in.
          - step: If the project publishes the file, download it as its README says.
    remedies:
      - step: Download the model's files as the project's README says, and put them in the folder that it names. Repeat a download that was cut off.
      - step: If they are there, compare the path letter by letter, and run the program from the project's root. A loader that reads one format, such as safetensors, needs a converted copy of any other.
    sources: [the message itself]
    examples:
      - {expect: warning, log: "FileNotFoundError: [Errno 2] No such file or directory: 'pretrained_models/hubert_base.pt'"}
      - {expect: warning, log: "FileNotFoundError: No checkpoints found. When searching for checkpoints, looked at:"}
      - {expect: note, log: "FileNotFoundError: [Errno 2] No such file or directory: 'runs/exp3/last.ckpt'"}
      - {expect: nothing, log: "FileNotFoundError: [Errno 2] No such file or directory: 'models/labels.txt'"}

  - id: model-file-refused
    title: The model's weights do not match what this loader expects
    severity: warning
    cause: The files belong to another model, variant or quantisation, or have a layout that only another release of the loader knows.
    impact: The model does not load.
    logs:
      - says: ["{KeyError|Unrecognized layer}: '*.{qweight|qzeros|g_idx|weight_scale*|*_proj|*_proj.weight|q_groups}'"]
        decide: &holds "`envdoctor checkpoint FILE` shows what the file holds."
      - {says: ["KeyError: '*.{weight|bias|scales}'"], under: ["-packages/... in load_weights"], decide: *holds}
      - says:
          - >-
            {does not have a parameter or a buffer named|no module or parameter named|is not in the checkpoint|parameters not in model|not initialized from checkpoint|following keys are missing|Trying to set a tensor of shape|Cannot load ... expected shape|Could not detect model type}
        decide: *holds
      - text: ["error loading model: ... {wrong number of tensors|missing tensor|create_tensor: tensor|has wrong shape|is missing from model|unknown pre-tokenizer type|invalid model|key not found in model}"]
        weight: last
        title: This llama.cpp and the converter that wrote the model's file do not agree
        decide: Whether the file is newer than the loader.
        remedies:
          - step: Upgrade llama-cpp-python, or the program that holds llama.cpp.
          - step: If the loader is the newer one, download the file again, or convert the model again with its own tokenizer and config.json.
      - &no_llama
        text: ["'{Llama|LlamaModel|_LlamaModel}' object has no attribute '{ctx|model|sampler}'"]
        under: [llama_cpp/]
        weight: fallback
        title: llama.cpp could not load the model's file
        packages: [llama-cpp-python]
        decide: llama.cpp's own lines above it, which verbose=True shows.
        remedies: [{step: "Check that the file is whole. For a new GGUF, upgrade llama-cpp-python. An old GGML file has to be replaced by its GGUF."}]
      - {<<: *no_llama, text: [AssertionError], under: ["llama_cpp/... assert self.{model|ctx} is not None"]}
      - text: ["does not support {an attention implementation through|Flash Attention 2*} ... yet"]
        weight: fallback
        title: The model's code lacks the kind of attention that the program asks for
        remedies: [{step: 'Load it with attn_implementation="eager". A newer transformers, or a newer revision of a model that brings its own code, may have that kind.'}]
      - &unknown_kind
        says: [*unknown, "{model architecture|model architectures|quantization type|quantization method|quant_method|configuration class|Unrecognized model in|pre-tokenizer|*ForCausalLM|*ForConditionalGeneration}"]
        title: The loader does not know this kind of model
        decide: Whether the loader's list of supported models has it.
        remedies:
          - step: Upgrade the library or the program that loads it, and transformers with it. The model's page names the version that it needs.
          - step: If the newest does not know it either, load it with the class that its page shows, or take a copy in a format that this loader reads. An old conversion may have to be made again.
      - {<<: *unknown_kind, says: [*unknown, "{model type|model_type}"], raised_in: ["-packages/"]}
      - says: ["set the option trust_remote_code=True"]
        title: The model brings its own code, and the installed library has none for it
        remedies:
          - step: Upgrade transformers, which may have taken that model in since.
          - step: Otherwise read the model's code, and pass trust_remote_code=True only if you trust it. It runs with your rights.
      - says: ["{failed to|failed in|failed|unable to|could not|couldn't|cannot|can't|error|error while|error when} {load|loading|instantiate} {the|a|pretrained|} {*_|}{model|checkpoint|weights|tokenizer|state dict}"]
        unless: [not found, out of memory, has no attribute, is not defined, must be, invalid YAML]
        <<: &unsaid
          title: The model's files could not be loaded
          decide: The first error further up. `envdoctor checkpoint FILE` tells whether a file is whole.
          remedies:
            - step: Check that all of the model's files are in the expected folder, and download them again if one is absent or damaged.
            - step: Check that they are in a format that this version of the loader reads, and that the memory suffices. A new model needs a newer loader.
      - {<<: *unsaid, says: ["{model|checkpoint} failed to load"]}
      - text: ["'{dict|collections.OrderedDict|OrderedDict}' object has no attribute '{eval|state_dict|load_state_dict|parameters|float|half}'"]
        weight: last
        severity: note
        title: The program expects a whole model, and may have been given a checkpoint of weights
        evidence: ["How sure: torch.load gives a dictionary for such a file"]
        remedies: [{step: "Build the model from its code, and pass the weights to its load_state_dict. Or take the file that the project publishes for this script."}]
      # The program has built that model itself, so its own settings are as likely at fault.
      - text: ["size mismatch for ... copying a param", "Error(s) in loading state_dict for"]
        weight: last
        severity: note
        title: The checkpoint was saved from another model than the one that the program has built
        evidence: ["How sure: torch has read the file, and only the layers' names or sizes differ"]
        remedies:
          - step: Build the model with the configuration that the checkpoint was trained with, such as its size and number of classes, or take the checkpoint that belongs to this one.
        avoid: ["strict=False, which leaves the layers that differ with random weights."]
    remedies:
      - step: Use the checkpoint that belongs to this model and config, in a format and a quantization that the loader supports. Download all of its files from one revision.
      - step: If it is the right one, upgrade the library or the project that loads it. For old weights, go back to the version from their time.
    sources: [the message itself]
    examples:
      - {expect: warning, log: "KeyError: 'model.layers.0.mlp.down_proj.qweight'"}
      - {expect: warning, log: "ValueError: Unknown quantization type, got fp8"}
      - {expect: note, log: "size mismatch for fc.bias: copying a param with shape torch.Size([40]) from checkpoint"}
      - {expect: nothing, log: "KeyError: 'weight'"}
      - {expect: nothing, log: "AssertionError: Unsupported CUDA architecture sm75"}
