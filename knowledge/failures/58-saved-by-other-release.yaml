# Models that another release of their library has written.
format: 1
shared:
  - &install {install: "Upgrade {log.provider}: install {log.releases}.", require: ["{log.requirement}"]}
  - &newest {step: "Upgrade {log.outdated}. If the model is very new, its page names the release that it needs.", run: [["{pip_install}", --upgrade, "{log.outdated}"]]}

rules:
  - id: model-needs-newer-library
    title: The model needs a newer {log.provider} than the installed one
    severity: error
    cause: The files name a class, a setting or a format that came with a later release of the library.
    impact: The model does not load.
    evidence: ["{log.subject} {log.span}"]
    packages: ["{log.provider}"]
    logs:
      - text: "has model type '<name>' but Transformers does not recognize this architecture"
        check: model-in-transformers
        remedies:
          - *install
          - *newest
          - step: If no release knows {log.name}, the model brings its own code. Download all of its files, or use its project's loader.
      - text: "Tokenizer class <name> does not exist or is not currently imported"
        check: model-in-transformers
        title: The model names a tokenizer, {log.name}, that the installed transformers does not have
        remedies:
          - step: >-
              No release of transformers has {log.own_class}. If the model brings it as its own code and you trust that, pass
              trust_remote_code=True. Otherwise correct tokenizer_class in its tokenizer_config.json.
          - *install
          - *newest
      - {raised_in: [configuration_auto.py], check: model-in-transformers}
      - text: ["data did not match any variant of untagged enum"]
        title: The tokenizer's file was written by a newer tokenizers
        packages: [tokenizers, transformers]
        remedies: [{step: "Upgrade transformers, which brings a newer tokenizers.", run: [["{pip_install}", --upgrade, transformers, tokenizers]]}]
      - text: ["rope_scaling must be a dictionary with {with|} two fields"]
        title: The model's rope_scaling needs transformers 4.43 or later
        packages: [transformers]
        remedies: [{install: "Upgrade transformers.", require: ["transformers>=4.43"]}]
      - text: ["Model architectures ... are not supported for now"]
        title: This vllm does not know the model's architecture
        packages: [vllm]
        remedies: [{step: "Upgrade vllm to a release that lists the model as supported."}]
      - text: ["Model architectures ... failed to be inspected", "Error in inspecting model architecture"]
        weight: last
        title: vllm could not import the code of the model's architecture
        decide: That import's own error, earlier in the log.
        packages: [vllm]
        remedies: [{step: "Reinstall vllm in a new environment, with the torch, transformers and NumPy that it pins."}]
      - text: ["Unknown model (<name>)"]
        title: This timm does not know the model {log.name}
        decide: Whether the name is one of timm's, or of the project's own.
        packages: [timm]
        remedies: [{step: "Upgrade timm. If the project defines that model itself, import its module before create_model."}]
      - text: ["Unsupported model IR version", "support for domain ai.onnx is till opset"]
        title: The ONNX file is newer than this onnxruntime
        packages: [onnxruntime]
        remedies: [{step: "Upgrade onnxruntime, or export the model again with an older onnx and opset."}]
      - text: ["unknown model architecture: '<name>'"]
        title: This llama.cpp does not know the architecture {log.name}
        packages: [llama-cpp-python]
        remedies: [{step: "Upgrade llama-cpp-python, or the program that holds llama.cpp."}]
      - text: ["{invalid magic number|invalid magic characters}", "unknown (magic, version) combination", "ValueError: Failed to load model from file"]
        near: [llama, gguf, ggml]
        weight: fallback
        decide: The loader's own first complaint, which verbose=True shows.
        title: This llama.cpp cannot read the model's file
        packages: [llama-cpp-python]
        remedies:
          - step: For a GGUF file, upgrade llama-cpp-python, and check that the download is complete.
          - step: An old GGML .bin file is no longer read. Download the model as GGUF.
      - text: "No such file or directory: ... torch/hub/... hubconf.py"
        title: torch.hub's cached copy of the repository is missing or incomplete
        packages: []
        remedies: [{step: "Delete that folder, and load once with force_reload=True. With source='local', clone the repository there first."}]
      - text: "Cannot find callable <name> in hubconf"
        title: torch.hub's cached copy of the repository has no {log.name}
        packages: []
        remedies: [{step: "Check the name's spelling, and load once with force_reload=True."}]
      - text: ["Feature type '<name>' not found. Available feature types"]
        title: The data set was written by a newer datasets, which has the feature {log.name}
        packages: [datasets]
        remedies: [{step: "Upgrade datasets.", run: [["{pip_install}", --upgrade, datasets]]}]
      - text: ["Unknown builtin op: aten::<name>"]
        title: The TorchScript model uses the operator {log.name}, which this torch does not have
        packages: [torch]
        remedies: [{step: "Upgrade torch to the release that saved the model, or later. `envdoctor recommend` gives the command."}]
      - text: ["Exporting the operator ... to ONNX opset version * is not supported"]
        weight: general
        title: This torch cannot export one of the model's operators at that opset
        impact: The export fails.
        packages: [torch]
        remedies: [{step: "Raise opset_version. If no opset has the operator, upgrade torch, or replace that operation."}]
    remedies: [*install, *newest]
    avoid: ["Editing the model's config.json, after which it may load and compute something else."]
    sources: [docs/name-history.md]
    examples:
      - {expect: error, log: "ValueError: The checkpoint has model type `qwen3` but Transformers does not recognize this architecture."}
      - {expect: nothing, log: "KeyError: 'qwen3'"}

  - id: checkpoint-lacks-entry
    title: The checkpoint has no entry {log.key}, which the program reads
    severity: warning
    cause: The file belongs to another model or project, or holds bare weights where a whole training state is expected.
    impact: The weights do not load.
    logs:
      - text: "KeyError: '<key>'"
        raised_in: ["load_state_dict(*[", "torch.load(...)["]
        weight: last
        decide: "`envdoctor checkpoint FILE` shows what the file holds."
    remedies:
      - step: Use the checkpoint that the project publishes for this model. If this one holds the bare weights, load it without that key.
    sources: [the traceback itself]
    examples:
      - {expect: warning, log: "File \"a.py\", line 1, in f\n    net.load_state_dict(saved['generator'])\nKeyError: 'generator'"}
      - {expect: nothing, log: "File \"a.py\", line 1, in f\n    batch['generator']\nKeyError: 'generator'"}

  - id: weights-from-other-release
    title: The weights were saved by another release of the library
    severity: error
    cause: A later release stopped storing a buffer, or reads only what it has written itself.
    impact: The weights do not load.
    logs:
      - text: "Unexpected running stats buffer(s) ... for InstanceNorm*"
        title: The weights hold InstanceNorm statistics, which torch has not kept since 0.4
        packages: [torch]
        remedies: [{step: "Drop the running_mean and running_var keys of those layers before loading. To use them in eval mode, set track_running_stats=True instead."}]
      - text: ["Unexpected key(s) in state_dict: '*position_ids'"]
        title: The weights hold position_ids, which transformers has not stored since 4.31
        packages: [transformers]
        remedies:
          - {step: "Drop that key, which is only a counter, or use transformers<4.31.", code: 'state = {k: v for k, v in state.items() if not k.endswith("position_ids")}'}
      - text: ["Missing key(s) in state_dict: '*position_ids'"]
        title: The weights lack position_ids, which transformers needed before 4.31
        packages: [transformers]
        remedies: [{install: "Upgrade transformers.", require: ["transformers>=4.31"]}]
      - text: ["The engine plan file is not compatible with this version of TensorRT", "Version tag does not match. Note: Current Version"]
        title: The engine was built by another TensorRT
        packages: [tensorrt]
        remedies: [{step: "Build the engine again on this machine, with the TensorRT that loads it."}]
      - text: "object was created by an older version of PyG"
        title: The processed data was saved by torch_geometric 1
        packages: [torch-geometric]
        remedies: [{step: "Delete the data set's processed folder, so that it is made again, or go back to torch-geometric<2."}]
      - text: "node array from the pickle has an incompatible dtype"
        title: The model was pickled by a scikit-learn from the other side of 1.3
        packages: [scikit-learn]
        remedies: [{step: "Install the scikit-learn that saved it: scikit-learn<1.3 for an old file, and otherwise a newer one."}]
    remedies: [{step: "Load the file with the release that saved it."}]
    sources: [torch/nn/modules/instancenorm.py, "transformers/models/bert/modeling_bert.py in transformers 4.30 and 4.31"]
    examples:
      - {expect: error, log: 'Unexpected key(s) in state_dict: "text_model.embeddings.position_ids".'}
      - {expect: nothing, log: 'Unexpected key(s) in state_dict: "head.weight".'}
