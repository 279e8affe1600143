# Files that are no whole checkpoint, whatever their names.
# A rule's own texts must read well with no file at hand, as for a log; what depends on the file goes under `cases`.
format: 1
shared:
  - &sound [{fact: checkpoint.kind, present: true}, {fact: checkpoint.damage, present: false}]
  - &load {step: "This line loads it here.", code: "{loading_line}", when: {check: checkpoint-loads-with}}
  - &not-weights-only "weights_only=False, which torch's message may suggest. It cannot help, and it lets the next file run code."
  - &other_process [multiprocessing/, torch/utils/data/]
  - &bad_header ["deserializing header: {HeaderTooLarge|header too large}"]
  - &look "`envdoctor checkpoint FILE` tells what the file really is."

rules:
  - id: checkpoint-lfs-pointer
    title: The checkpoint is a Git LFS pointer, not the file that it stands for
    severity: error
    cause: >-
      A repository that is cloned without Git LFS, or downloaded as a zip, holds three lines of text in place
      of each large file.
    impact: Loading fails on the first byte.
    cases: [{when: {fact: checkpoint.format, is: lfs-pointer}, evidence: ["It is {checkpoint.detail}"]}]
    logs:
      - "invalid load key, 'v'"
      - Unsupported operand 118
      - You seem to have cloned a repository without having git-lfs installed
      - {text: *bad_header, weight: likely, decide: *look}
    remedies:
      - step: Fetch the real files from inside the clone, or download this one from the repository's site.
        run: [[git, lfs, install], [git, lfs, pull]]
    avoid: [*not-weights-only, Changing the version of torch or of pickle.]
    sources: [github.com/git-lfs/git-lfs/blob/main/docs/spec.md, github.com/hhj1897/face_parsing/issues/3]
    examples:
      - {expect: error, facts: {checkpoint: {format: lfs-pointer}}}
      - {expect: error, log: "_pickle.UnpicklingError: invalid load key, 'v'."}
      - {expect: nothing, log: "_pickle.UnpicklingError: invalid load key, '<'."}
      - {expect: error, log: "SafetensorError: Error while deserializing header: HeaderTooLarge"}

  - id: checkpoint-html-page
    title: A web page was saved under the checkpoint's name
    severity: error
    cause: >-
      The download got a login page, a notice about a quota or a virus scan, or the page that shows the file,
      and saved that.
    impact: Loading fails on the first byte.
    cases: [{when: {fact: checkpoint.format, is: web-page}, evidence: ["It is {checkpoint.detail}"]}]
    logs:
      - "invalid load key, '<'"
      - Unsupported operand 60
      - text: ["invalid load key, '{/x0a|/x0d|/xef|/n|/r}'", "Unsupported operand {10|13|239}"]
        weight: likely
        title: The file starts as text does, so it is probably a web page and no checkpoint
        decide: *look
      - {text: *bad_header, weight: possible}
      - text:
          - "INVALID_PROTOBUF : Load model from ... Protobuf parsing failed"
          - "Error parsing message with type 'onnx.ModelProto'"
          - "{model_proto->ParseFromArray|could not parse ModelProto from}"
          - SHA256 checksum does not
          - "invalid hash value (expected"
          - "Consistency check failed: file should be of size"
          - "Unable to {synchronously|} open file (truncated file"
          - "tensor ... data is not within the file bounds"
        weight: general
        title: A model's file is incomplete or damaged, or is only a Git LFS pointer
      - text: ["BadZipFile: File is not a zip file", Compressed file ended before the end-of-stream marker]
        near: [download, Downloading, nltk, insightface, torch/hub.py, ".cache/"]
        weight: fallback
        title: A downloaded archive is incomplete or damaged
      - text: ["the STRING opcode argument must be quo*", "insecure string pickle", "No module named 'copy_reg/r'"]
        title: The pickle is in a text format, and its line endings were changed, as git does on Windows
        remedies: [{step: "Download the file again as it is, or clone with core.autocrlf=false. Or convert its CRLF endings to LF, as dos2unix does."}]
    remedies:
      - step: >-
          Move it aside, and download it again with a browser or from the direct link (on Hugging Face, /resolve/ in
          place of /blob/; on GitHub, /raw/).
    avoid: [*not-weights-only, "Running the script again while the page is still in its cache."]
    sources: [github.com/pytorch/pytorch/issues/16203]
    examples:
      - {expect: error, facts: {checkpoint: {format: web-page}}}
      - {expect: error, log: "_pickle.UnpicklingError: invalid load key, '<'."}
      - {expect: nothing, log: "_pickle.UnpicklingError: invalid load key, 'v'."}
      - {expect: error, log: '_pickle.UnpicklingError: invalid load key, ''\x0a''.'}

  - id: checkpoint-truncated
    title: The checkpoint is incomplete or damaged
    severity: error
    cause: >-
      A download was interrupted, the disk filled up, or several processes wrote to one path. Download caches
      go by the file's name, so they keep serving the bad copy.
    impact: Loading fails.
    cases:
      - when: {fact: checkpoint.format, is: empty}
        title: The checkpoint is empty
        evidence: [It has 0 bytes]
      - when: {fact: checkpoint.damage, present: true}
        evidence: ["It cannot be read to the end: {checkpoint.damage}"]
    logs:
      - failed finding central directory
      - text: [GGUF magic invalid, "gguf_init_from_file*: invalid magic characters"]
        title: The file is not in the GGUF format, or its download is damaged
        remedies: [{step: "Choose a file that is a GGUF, or download it again."}]
      - "PytorchStreamReader failed locating file {data.pkl|data/*}: file not found"
      - "PytorchStreamReader failed ... {invalid header or archive is corrupted|file read failed|not a ZIP archive|unsupported multidisk archive|CRC-32 check failed}"
      - "unexpected EOF, expected * more bytes"
      - unexpected EOF. The file might be corrupted
      - storage has wrong {byte|} size
      - "incomplete metadata, file not fully covered"
      - "deserializing header: {MetadataIncompleteBuffer|InvalidHeaderLength|invalid header length|HeaderTooSmall|header too small}"
      - {text: [Ran out of input, pickle data was truncated, EOFError], under: [torch/serialization.py], not_under: *other_process}
      - {text: [Ran out of input, pickle data was truncated], near: [torch.load], not_under: *other_process, weight: fallback}
      - {text: "[Errno 22] Invalid argument", raised_in: [PyTorchFileReader], weight: likely, decide: *look}
      - {text: ["invalid load key, '/x00'", Unsupported operand 0, "UnpicklingError: could not find MARK"], weight: likely, decide: *look}
      - {text: *bad_header, weight: possible}
    remedies:
      - step: >-
          Move this copy aside, out of the cache too, and download it again. Compare its size or checksum with the
          original's, and keep it until the new one loads.
      - step: If your own program wrote it, check the free space, and save from one rank to a new name before renaming.
    avoid: ["Changing torch's version or the serialization flag. The missing bytes cannot be made up."]
    sources: [torch/serialization.py, github.com/CompVis/stable-diffusion/issues/93]
    examples:
      - {expect: error, facts: {checkpoint: {format: empty}}}
      - {expect: error, facts: {checkpoint: {damage: its pickle ends early}}}
      - {expect: nothing, facts: {checkpoint: {kind: weights}}}
      - {expect: error, log: "RuntimeError: PytorchStreamReader failed reading zip archive: failed finding central directory"}
      - {expect: error, log: "RuntimeError: PytorchStreamReader failed reading file data/2: invalid header or archive is corrupted"}
      - {expect: error, log: "File \"torch/serialization.py\", line 920, in _legacy_load\nEOFError: Ran out of input"}
      - {expect: nothing, log: "File \"multiprocessing/spawn.py\", line 126, in _main\nEOFError: Ran out of input"}
      - {expect: nothing, log: "RuntimeError: PytorchStreamReader failed locating file constants.pkl: file not found"}

  - id: checkpoint-needs-unpacking
    title: The file is an archive, and the checkpoint is inside it
    severity: error
    cause: torch.load reads only the zip files that torch.save wrote. It does not decompress or unpack others.
    impact: Loading fails.
    cases: [{when: {fact: checkpoint.format, is: archive}, evidence: ["It is {checkpoint.detail}"]}]
    logs:
      - "filename 'storages' not found"
      - file in archive is not in a subdirectory
      - "Expected hasRecord('version') to be true"
      - {text: ["invalid load key, '/x1f'", Unsupported operand 31], title: "The file is compressed with gzip, and torch.load does not unpack it"}
    remedies: [{step: "Unpack it, and load the file that comes out."}]
    avoid: ["Unpacking a file only because its name ends in .pth.tar. Most of those are ordinary checkpoints."]
    sources: [torch/serialization.py]
    examples:
      - {expect: error, facts: {checkpoint: {format: archive}}}
      - {expect: error, log: "KeyError: \"filename 'storages' not found\""}
      - {expect: nothing, facts: {checkpoint: {format: tar, kind: weights}}}

  - id: checkpoint-unpacked
    title: A checkpoint was unzipped, and torch loads only the original file
    severity: error
    cause: >-
      A checkpoint is a zip archive, so browsers and file managers may unpack it into a folder with data.pkl
      and data/ in it.
    impact: Loading the folder fails, and so does loading its data.pkl.
    cases: [{when: {fact: checkpoint.format, is: unpacked}, evidence: ["It is {checkpoint.detail}"]}]
    logs:
      - text: A load persistent id instruction was encountered
        raised_in: [" pickle.load("]
        not_under: [torch/serialization.py, data.pkl]
        title: pickle.load was given a file that torch.save wrote
        remedies: [{step: "Load it with torch.load. If the program needs another format, convert the file first."}]
      - A load persistent id instruction was encountered
      - persistent IDs in protocol 0 must be ASCII strings
    remedies:
      - step: >-
          Load the file as it was downloaded, whatever its extension. If that is gone, zip the folder that holds
          data.pkl, so that it is the one entry at the top: python -m zipfile -c model.pt FOLDER
    avoid: ["Loading data.pkl alone, which holds none of the tensors' values."]
    sources: [torch/serialization.py]
    examples:
      - {expect: error, facts: {checkpoint: {format: unpacked}}}
      - {expect: nothing, facts: {checkpoint: {format: zip, kind: weights}}}

  - id: checkpoint-other-format
    title: The file was not written by torch.save
    severity: error
    cause: torch.load reads only torch's own formats. A name that ends in .pt, .pth or .bin says nothing about the content.
    impact: torch.load fails.
    cases:
      - when: {fact: checkpoint.format, is: other}
        evidence: ["It is {checkpoint.detail}"]
      - when: [*sound, {fact: checkpoint.format, is: pickle}]
        severity: warning
        title: The file is a plain pickle, which torch.load does not read
        impact: torch.load fails with "Invalid magic number", or refuses it. pickle.load reads it, with no restriction.
        remedies: [*load]
    logs:
      - Invalid magic number; corrupt file
      - {text: "invalid load key,", under: [torch/serialization.py], weight: fallback, decide: *look}
      # Other than the first bytes of known other files, and the instructions that real checkpoints use.
      - text: "Unsupported operand {1*|2*|3*|4*|5*|6*|7*|8*|9*}"
        unless: "Unsupported operand {10|13|31|60|118|239|48|49|66|67|71|73|76|100|105|108|111|139|140|142|143|147|148|149}"
        weight: likely
        decide: *look
        instead_of: [weights-only-default]
    remedies:
      - step: >-
          Keep the file, which may well be sound, and load it with the library that wrote it. If it should be a
          checkpoint, compare its checksum with the original's, and download it again if they differ.
    avoid: [Renaming the file., *not-weights-only]
    sources: [torch/serialization.py]
    examples:
      - {expect: error, facts: {checkpoint: {format: other}}}
      - {expect: warning, facts: {checkpoint: {format: pickle, kind: data}}}
      - {expect: nothing, facts: {checkpoint: {format: legacy, kind: weights}}}
      - {expect: error, log: "Weights only load failed. WeightsUnpickler error: Unsupported operand 69"}
      - {expect: nothing, log: "Weights only load failed. WeightsUnpickler error: Unsupported operand 149"}

  - id: checkpoint-shard-missing
    title: A shard of the model is missing
    severity: error
    cause: A large model comes in several files, which its index lists. The download ended before all of them had arrived.
    impact: Loading fails, or leaves the missing layers with random weights.
    cases:
      - when: [{check: checkpoint-lacks-shards}, {check: checkpoint-is-distributed}]
        impact: Loading fails.
        evidence: ["Not in the folder: {absent_shards}"]
        remedies:
          - step: >-
              Bring those files into this folder, from the same save. The first number in a name is the rank that wrote
              it, and without a shared file system each rank wrote to its own node's disk.
        avoid: []
      - when: {check: checkpoint-lacks-shards}
        evidence: ["Not in the folder: {absent_shards}"]
    logs:
      - text: "No such file or directory...-000*-of-000*"
        unless: ["-00001-of-000*"]
    remedies: [{step: "Download the missing files into the same folder, from the same revision of the model."}]
    avoid: ["Removing the shard from the index, or loading with strict=False. Those layers then stay random."]
    sources: ["transformers/utils/hub.py: get_checkpoint_shard_files"]
    examples:
      - {expect: error, facts: {checkpoint: {missing_shards: [model-00002-of-00002.safetensors]}}}
      - {expect: nothing, facts: {checkpoint: {shards: [model-00001-of-00001.safetensors]}}}
      - {expect: error, log: "FileNotFoundError: No such file or directory: 'llama/model-00003-of-00004.safetensors'"}
      - {expect: nothing, log: "FileNotFoundError: No such file or directory: 'llama/model-00001-of-00004.safetensors'"}

  - id: checkpoint-metadata-missing
    title: The shards of a distributed checkpoint are here without their .metadata
    severity: error
    cause: >-
      torch.distributed.checkpoint writes the tensors' names and places last, into a hidden file called .metadata.
      `cp folder/*` and many uploads leave that out, only rank 0 writes it, and a save that is still running or was
      stopped has none.
    impact: The shards cannot be loaded without it, though they may be whole.
    when: {fact: checkpoint.format, is: distributed-shards}
    remedies:
      - step: >-
          Keep the shards, and bring .metadata and any other shards into their folder, from where that save was made.
          If the save never finished, resume from the one before it.
    avoid: ["Giving a shard to torch.load, which at best returns one nameless piece of one tensor."]
    sources: [torch/distributed/checkpoint/filesystem.py]
    examples:
      - {expect: error, facts: {checkpoint: {format: distributed-shards}}}
      - {expect: nothing, facts: {checkpoint: {format: distributed, kind: weights}}}
