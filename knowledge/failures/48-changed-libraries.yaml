# Changes of behaviour that libraries made on purpose, and that show in a message which names no release.
format: 1
rules:
  - id: library-changed
    title: The code was written before a library changed its behaviour
    severity: error
    cause: The call is still there, but takes or gives something else, so no table of names can tell.
    impact: The call fails.
    logs:
      - text: "Dataset scripts are no longer supported"
        title: The data set comes as a script, which datasets 4.0 no longer runs
        packages: [datasets]
        remedies: [{install: "Go back to datasets 3.6.0 (datasets<4), or use a Parquet copy of the data set.", pins: {datasets: 3.6.0}}]
      - text: "'TrainingArguments' object has no attribute '{packing|model_init_kwargs|dataset_*|max_seq_length|padding_value|generate_during_eval|ref_model_init_kwargs}'"
        title: trl's trainer expects its own kind of arguments, and was given TrainingArguments
        packages: [trl]
        remedies: [{step: "Pass trl's SFTConfig or DPOConfig in place of TrainingArguments, or use the trl that the code was written for."}]
      - text: "_load_sbert_model() got an unexpected keyword argument 'token'"
        title: From 2.3 on, sentence-transformers passes arguments that InstructorEmbedding's class does not take
        packages: [sentence-transformers, instructorembedding]
        remedies: [{step: "Load the model with SentenceTransformer itself. Or go back to sentence-transformers<2.3, with a huggingface_hub<0.26 for it."}]
      - text: "missing 1 required positional argument: 'task'"
        near: [__new__, torchmetrics, accuracy]
        title: From 0.11 on, torchmetrics needs a task for its classification metrics
        packages: [torchmetrics]
        remedies: [{step: 'Pass task="multiclass" with num_classes (or task="binary"), or go back to torchmetrics<0.11.'}]
      - text: "got an unexpected keyword argument '{pretrained_cfg|pretrained_cfg_overlay}'"
        title: The model was registered for an older timm, which passed no pretrained_cfg
        packages: [timm]
        remedies: [{step: "Go back to the timm that the project names (timm<0.6), or drop the pretrained_cfg keys from the model function's kwargs."}]
      - text: "'tuple' object has no attribute '{logits|last_hidden_state|pooler_output}'"
        weight: fallback
        severity: warning
        title: The model returns a tuple, as transformers did before 4.0, and the code expects an object
        decide: Whether return_dict=False or torchscript=True is set, which has the same effect.
        packages: [transformers]
        remedies: [{step: "Pass return_dict=True to that model, or upgrade transformers to 4 or later."}]
      - text: "load() missing 1 required positional argument: 'Loader'"
        title: PyYAML 6 needs a loader in yaml.load
        packages: [pyyaml]
        remedies: [{step: "Write yaml.safe_load for yaml.load, or upgrade the package that has the call.", code: yaml.safe_load(file)}]
      - text: ["`BaseSettings` has been moved to the `pydantic-settings` package", "'FieldInfo' object has no attribute '{required|type_}'", "If you use `@root_validator` with pre=False"]
        title: The code was written for pydantic 1
        packages: [pydantic]
        remedies: [{step: "Upgrade the package that uses it, or go back to pydantic<2. BaseSettings now comes from pydantic-settings."}]
      - text: ["too many values to unpack (expected 4", "not enough values to unpack (expected 5, got 4)"]
        raised_in: [unpad_input(]
        title: From 2.7 on, flash-attn's unpad_input returns five values, and before that four
        packages: [flash-attn]
        remedies: [{step: "Use the flash-attn that the code was written for (flash-attn<2.7 for four values), or end the unpacked names with `*_`."}]
      - text: ["{too many|not enough} values to unpack"]
        raised_in: ["= rasterizer( means3D", "radii ... = rasterizer(", "cov3D_precomp = cov3D_precomp"]
        title: The installed diff-gaussian-rasterization is another fork than the code expects, and returns another number of values
        packages: [diff-gaussian-rasterization]
        remedies: &other_fork [{step: "Uninstall diff-gaussian-rasterization, and install the fork that the project's README or submodules folder has. Many forks share that name, so give each project its own environment."}]
      - &other_settings
        text: ["GaussianRasterizationSettings.__new__() {missing|got an unexpected keyword}"]
        title: The installed diff-gaussian-rasterization is another fork than the code expects, and takes other settings
        packages: [diff-gaussian-rasterization]
        remedies: *other_fork
      - {<<: *other_settings, text: ["TypeError: __new__() {missing|got an unexpected keyword}"], raised_in: [gaussian_renderer/, GaussianRasterizationSettings]}
      - text: ["{too many|not enough} values to unpack (expected {4|5}"]
        under: [env.step(]
        title: gym 0.26 and gymnasium return five values from step, and earlier releases four
        packages: [gym]
        remedies: [{step: "Use the gym that the code was written for (gym<0.26 for four values), or unpack `terminated, truncated` in place of `done`."}]
      - text: ["expected np.ndarray (got tuple)", "expected sequence of length * at dim 1 (got 0)", "tuple indices must be integers or slices, not"]
        under: ["{from_numpy|Tensor|tensor|FloatTensor}({state|obs|observation}*", "env.reset()"]
        weight: likely
        severity: warning
        title: From gym 0.26 on, and in gymnasium, reset returns the observation together with a dict
        decide: Whether that value comes from env.reset().
        packages: [gym]
        remedies: [{step: "Write `state, info = env.reset()`, or use the gym that the code was written for (gym<0.26)."}]
      - text: ["AttributeError: can't set attribute", "property 'hparams' of ... has no setter"]
        under: ["self.hparams ="]
        title: From 1.3 on, Lightning's hparams cannot be assigned
        packages: [pytorch-lightning]
        remedies: [{step: "Call self.save_hyperparameters(hparams) instead, or go back to pytorch-lightning<1.3."}]
      - text: ["setting an array element with a sequence. The requested array has an inhomogeneous shape"]
        weight: likely
        severity: warning
        title: From 1.24 on, NumPy refuses to make an array of rows that differ in length
        decide: Whether the code is older than 2023, and is known to work. Otherwise the rows should have had one length.
        packages: [numpy]
        remedies: [{step: "Pass dtype=object to that np.array call, which is what NumPy did before, or use numpy<1.24."}]
      - text: Object arrays cannot be loaded when allow_pickle=False
        title: From 1.16.3 on, NumPy loads pickled objects only when it is told to
        packages: [numpy]
        remedies: [{step: "If you trust the file, pass allow_pickle=True to np.load. A pickle can run code."}]
      - text: ["Unable to avoid copy while creating an array as requested", "Python integer * out of bounds for {uint8|int8|uint16|int16}"]
        title: The code was written for NumPy 1, which copied or wrapped around in silence
        packages: [numpy]
        remedies: [{step: "Upgrade the package that holds that line, or go back to numpy<2. In your own code, write np.asarray for np.array(copy=False), and widen the integer type."}]
      - text: "'{numpy.float64|float}' object cannot be interpreted as an integer"
        under: [linspace]
        title: From 1.18 on, NumPy's linspace takes no float for its number of points
        packages: [numpy]
        remedies: [{step: "Put int() around that number, or upgrade the package that holds the call, often pycocotools. numpy<1.18 still takes it."}]
      - text: "argument 'input' (position 1) must be Tensor, not str"
        title: From 4.0 on, a model of transformers returns a mapping, and unpacking it gives its keys
        weight: likely
        decide: Whether the value comes from `a, b = model(...)` with a model of transformers.
        packages: [transformers]
        remedies: [{step: "Pass return_dict=False to that model, or go back to transformers<4."}]
      - text: "you are required to explicitly set the providers parameter"
        title: onnxruntime-gpu 1.9 to 1.16.0 must be told its providers
        packages: [onnxruntime]
        remedies: [{step: "Upgrade onnxruntime, or pass providers to InferenceSession.", code: 'providers=["CUDAExecutionProvider", "CPUExecutionProvider"]'}]
      - text: ["Support for {validation_epoch_end|training_epoch_end|test_epoch_end} has been removed"]
        title: The code was written for Lightning 1
        packages: [pytorch-lightning]
        remedies: [{step: "Go back to pytorch-lightning<2.0, or move that method's work to on_validation_epoch_end and its kin."}]
      - text: "must be a LightningModule or torch._dynamo.OptimizedModule"
        weight: likely
        decide: Whether the model extends one package's LightningModule, and the Trainer comes from the other.
        title: The code mixes the packages lightning and pytorch_lightning
        packages: [lightning, pytorch-lightning]
        remedies: [{step: "Import both from the same one. If the model is a library's, upgrade that library, or import Trainer as it does."}]
      - text: ["win_size exceeds image extent"]
        weight: likely
        decide: Whether the call passes multichannel=True. Otherwise the image is smaller than 7 pixels.
        title: scikit-image no longer reads multichannel, and takes the colour axis for a side
        packages: [scikit-image]
        remedies: [{step: "Pass channel_axis=-1, with data_range, or go back to an older scikit-image (0.19)."}]
      - text: "you must specify the data_range parameter"
        title: Later releases of scikit-image no longer guess the range of a float image
        packages: [scikit-image]
        remedies: [{step: "Pass data_range=1.0 (or 255), or go back to an older scikit-image (0.19)."}]
      - text: ["not enough values to unpack (expected 3, got 2)", "too many values to unpack (expected 2)"]
        raised_in: [cv2.findContours]
        title: findContours returns three values in OpenCV 3, and two in OpenCV 4
        packages: [opencv-python]
        remedies: [{step: "Take the last two, which suits both.", code: "contours, hierarchy = cv2.findContours(...)[-2:]"}]
      - text: ["Can't parse '{pt1|pt2|center|org}'. Sequence item with index * has a wrong type"]
        title: Later releases of OpenCV take only integers for a point
        packages: [opencv-python]
        remedies: [{step: "Put int() around each coordinate, or go back to the older opencv-python that the project names."}]
      - text: ["derivative for {aten::|}grid_sampler_2d_backward is not implemented"]
        weight: likely
        title: StyleGAN's second derivative of grid_sample switches itself off under a later torch
        decide: Whether the project has a grid_sample_gradfix.py. torch itself has no such derivative.
        packages: [torch]
        remedies: [{step: "Take grid_sample_gradfix.py and conv2d_gradfix.py from StyleGAN3, or go back to the older torch that the project names."}]
      - &gym_interface
        text: ["reset() got an unexpected keyword argument '{seed|options}'", "*Env' object has no attribute '{render_mode|np_random}'"]
        weight: likely
        decide: Whether the object is a gym environment or wrapper.
        title: The environment has gym's old interface, and its caller that of gym 0.26 or gymnasium
        packages: [gym]
        remedies: [{step: "Use the older gym and RL library that the project names, such as stable-baselines3<2. Or port the environment to gymnasium, or wrap it with shimmy."}]
      - {<<: *gym_interface, text: ["{too many|not enough} values to unpack (expected 2"], raised_in: ["env.reset("]}
      - {<<: *gym_interface, text: ["{too many|not enough} values to unpack (expected 2"], near: ["= {self.|}env.reset("]}
      - text: ["Environment version * for <name> is deprecated. Please use", "DeprecatedEnv: Env <name> not found"]
        title: This gym no longer has that version of the environment {log.name}
        packages: [gym]
        remedies: [{step: "Use the id that the message names, or go back to the older gym that the project names."}]
      - text: ["Namespace ALE not found", "Environment *NoFrameskip doesn't exist", "Unable to find the game", "KeyError: '*NoFrameskip-v4"]
        title: The Atari environments, or their ROMs, are not installed or registered
        packages: [ale-py]
        remedies: [{step: "Install ale-py, and with gymnasium 1 import ale_py before make(). Before ale-py 0.9, the ROMs come with the extra accept-rom-license, or AutoROM."}]
      - text: "FormatCode() got an unexpected keyword argument 'verify'"
        title: yapf 0.40.2 dropped an argument that mmcv and mmengine pass
        packages: [yapf]
        remedies: [{install: "Go back to yapf 0.40.1.", pins: {yapf: 0.40.1}}]
      - text: "is not supported for 4-bit or 8-bit {bitsandbytes|} models"
        weight: likely
        decide: Whether your own code calls .to() or .cuda() on the model. Then remove that call.
        title: accelerate moves a quantised model, which this transformers or bitsandbytes does not allow
        packages: [accelerate, transformers]
        remedies: [{step: "Upgrade transformers and bitsandbytes, or go back to the older accelerate from the time of this transformers."}]
      - text: "'NoneType' object is not callable"
        raised_in: [builder_cls(]
        title: The data set's loading script does not suit this datasets
        packages: [datasets]
        remedies: [{step: "Go back to the older datasets that the project names, or to datasets<3, and delete the data set's cached script."}]
      - text: "__init__() takes 1 positional argument but 4 were given"
        under: ["super(DefaultTrainer, self).__init__(model"]
        title: The trainer was written for detectron2 0.2, whose DefaultTrainer had another base
        packages: [detectron2]
        remedies: [{step: "Go back to an older detectron2, 0.2.1, or delete that __init__ and inherit DefaultTrainer's."}]
      - text: "contains custom code which must be executed to correctly load"
        title: The repository brings its own code, which is no longer run unless that is allowed
        remedies: [{step: "If you trust it, pass trust_remote_code=True. If the library should know this model by itself, upgrade transformers."}]
    remedies: [{step: "Install the release of the library that the project names."}]
    sources: ["the release notes of each package"]
    examples:
      - {expect: error, log: "TypeError: load() missing 1 required positional argument: 'Loader'"}
      - {expect: nothing, log: "ValueError: not enough values to unpack (expected 3, got 2)"}
