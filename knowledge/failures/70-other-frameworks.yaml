# TensorFlow and Keras code that is older than the installed release.
format: 1
shared:
  - &keras3 {tensorflow: {version: 2.18.0}, keras: {version: 3.6.0}}

rules:
  - id: tf1-api-under-tf2
    title: Code for TensorFlow 1 is running under TensorFlow 2
    severity: error
    cause: TensorFlow 2 keeps sessions, placeholders and many other names only under tf.compat.v1, and runs eagerly by default.
    impact: The program fails at the first such name.
    logs:
      - text: ["No module named 'tensorflow.contrib*'", "module 'tensorflow*' has no attribute 'contrib'", "cannot import name 'contrib' from 'tensorflow"]
        title: The program uses tf.contrib, which TensorFlow 2 does not have
        remedies:
          - step: Run it in an environment of its own, with Python 3.7, tensorflow==1.15.5 and "protobuf<3.21". Or port it; tf.contrib.slim lives on as tf-slim.
        avoid: ["tf.compat.v1, which has no contrib.", "Installing TensorFlow 1 on Python 3.8 or later, for which it has no wheels."]
      - "module 'tensorflow' has no attribute '{*Session|placeholder*|ConfigProto|GPUOptions|Graph*|Run*|Summary|Dimension|AUTO_REUSE|VERSION|app|flags|logging|gfile|layers|python_io}'"
      - "module 'tensorflow' has no attribute '{get_variable*|*variable_scope|*_default_graph|get_default_session|*_variables|*_initializer|initialize_all_*|*_collection|*able_eager_execution|disable_v2_behavior|set_random_seed}'"
      - "module 'tensorflow' has no attribute '{random_*|truncated_normal|multinomial|log|div|ceil|mod|rsqrt|is_nan|squared_difference|assign*|scatter_update|to_float|to_int*|matrix_*|diag*|sparse_*|py_func|Print}'"
      - "module 'tensorflow' has no attribute '{FixedLenFeature|VarLenFeature|parse_*|decode_*|read_file|*Reader|*Queue|lin_space|arg_max|confusion_matrix|count_nonzero|distributions|spectral|extract_image_patches}'"
      - "v2.train' has no attribute '{*Optimizer|Saver|*Session*|Supervisor|*_decay|*global_step|*_producer|*batch|*_runners|*_meta_graph|NewCheckpointReader}'"
      - "v2.nn' has no attribute '{rnn_cell|*dynamic_rnn|static_rnn|xw_plus_b|*_v2}'"
      - "{v2.summary|_tf.summary}' has no attribute '{FileWriter|merge*}'"
      - "v2.image' has no attribute '{resize_images|resize_bilinear|resize_bicubic|resize_nearest_neighbor}'"
      - text: "No module named 'tensorflow.examples*'"
        title: The program uses tensorflow.examples, which TensorFlow 2 does not have
        remedies: [{step: 'Load the data with tf.keras.datasets. Or run it in an environment of its own, with Python 3.7, tensorflow==1.15.5 and "protobuf<3.21".'}]
        avoid: ["tf.compat.v1, which does not have it either."]
      - tf.placeholder() is not compatible with eager execution
      - The Session graph is empty. Add operations to the graph
      - tf.gradients is not supported when eager execution is enabled
    remedies:
      - step: Replace `import tensorflow as tf` in every file of the project.
        code: |-
          import tensorflow.compat.v1 as tf
          tf.disable_v2_behavior()
      - step: From TensorFlow 2.16 on, tf.layers and the RNN cells also need the tf-keras package, and TF_USE_LEGACY_KERAS=1.
    avoid: ["Installing TensorFlow 1 on Python 3.8 or later, for which it has no wheels."]
    sources: [the names in tensorflow and tensorflow.compat.v1 of TensorFlow 2.22.0]
    examples:
      - {expect: error, log: "AttributeError: module 'tensorflow' has no attribute 'Session'. Did you mean: 'version'?"}
      - {expect: error, log: "AttributeError: module 'tensorflow._api.v2.train' has no attribute 'AdamOptimizer'"}
      - {expect: error, log: "ModuleNotFoundError: No module named 'tensorflow.contrib'"}
      - {expect: nothing, log: "AttributeError: module 'tensorflow' has no attribute 'constnat'"}

  - id: keras3-incompatible
    title: Code or a model for Keras 2 is running under Keras 3
    severity: error
    cause: TensorFlow 2.16 and later bring Keras 3, which dropped many names and arguments, and reads no SavedModel folders.
    impact: The import, or the building or loading of the model, fails.
    when: [{package: keras, version: ">=3"}, {not: {package: tf-keras}}, {any: [{package: tensorflow}, {package: tensorflow-cpu}]}]
    cases:
      - when: {fact: env.TF_USE_LEGACY_KERAS, in: ["1", "true", "True"]}
        title: TF_USE_LEGACY_KERAS asks for tf-keras, which is not installed
        impact: Every use of tf.keras fails.
        packages: [keras]
      - when: {source: transformers/activations_tf.py, contains: 'version of Keras is Keras 3'}
        severity: note
        title: transformers cannot use its TensorFlow models with Keras 3
        impact: Importing them fails, and so does whatever imports them in passing. USE_TF=0 keeps transformers from trying.
        packages: [keras, transformers]
    logs:
      - text: "Unrecognized keyword arguments: ['batch_shape'"
        title: Keras 3 saved the model, and Keras 2 is reading it
        remedies: [{step: "Load it under TensorFlow 2.16 or later, without TF_USE_LEGACY_KERAS."}]
        avoid: []
      - version of Keras is Keras 3
      - Keras 3 only supports V3
      - is not supported in Keras 3
      - is not available with Keras 3
      - "`save_format` argument is deprecated in Keras 3. ... Please remove this argument"
      - "No module named 'tf_keras*'"
      - Keras cannot be imported. Check that it is installed
      - "File format not supported: filepath="
      - Invalid filepath extension for saving. Please add either
      - "must end in `.weights.h5`"
      - The filepath provided must end in `.keras`
      - A KerasTensor cannot be used as input to a TensorFlow function
      - "Unrecognized keyword arguments passed to *: ... '{groups|time_major|weights|batch_input_shape|input_length}'"
      - "Argument(s) not recognized: ... 'lr'"
      - Could not locate {function 'mse'|function 'mae'|class 'Functional'|class 'Sequential'}
      - "Only instances of `keras.Layer` can be added to a Sequential model ... {tensorflow_hub*|tf_keras*}"
      - "No module named '{tensorflow.|}keras.{engine*|src.engine*|preprocessing.text|layers.experimental*|__internal__*|wrappers.scikit_learn}'"
      - "cannot import name 'ImageDataGenerator' from 'keras.preprocessing.image'"
      - "keras{.api*|.src|}.backend' has no attribute '{mean|sum|square|sqrt|clip|shape|int_shape|cast|dot|flatten|get_session|set_session|learning_phase|get_value|set_value}'"
      - "keras{.api*|}.layers' has no attribute 'experimental'"
      - "module 'keras*' has no attribute '__internal__'"
    remedies:
      - step: Install Keras 2, as the tf-keras that has your TensorFlow's version (`tf-keras==2.18.*` for 2.18). Another one would replace TensorFlow.
      - step: Set this before TensorFlow is imported, and use tf.keras in place of a plain `import keras`.
        code: import os; os.environ["TF_USE_LEGACY_KERAS"] = "1"
    avoid: ["Renaming a saved model to .keras or .h5.", "Downgrading keras alone, which TensorFlow 2.16 and later do not accept."]
    sources: [keras/src/saving/saving_api.py in Keras 3.16.0, tensorflow/python/util/lazy_loader.py in TensorFlow 2.22.0, the Requires-Dist of tf-keras]
    examples:
      - {expect: error, facts: {packages: *keras3, env: {TF_USE_LEGACY_KERAS: "1"}}}
      - {expect: nothing, facts: {packages: {<<: *keras3, tf-keras: {version: 2.18.0}}, env: {TF_USE_LEGACY_KERAS: "1"}}}
      - {expect: nothing, facts: {packages: *keras3}}
      - {expect: error, log: "AttributeError: `dense` is not available with Keras 3."}
      - {expect: error, log: "ValueError: Unrecognized keyword arguments passed to LSTM: {'time_major': False}"}
      - {expect: nothing, log: "ValueError: Unrecognized keyword arguments passed to Dense: {'activaton': 'relu'}"}

  - id: onnxruntime-without-cuda
    title: The onnxruntime that is imported has no CUDA provider
    severity: warning
    cause: >-
      onnxruntime and onnxruntime-gpu write the same folder, and the one that was installed last prevails. Many
      packages require the first, which runs on the CPU only.
    impact: The session runs on the CPU.
    logs:
      - text: "Specified provider 'CUDAExecutionProvider' is not in available provider names"
        unless: &other_providers [CoreMLExecutionProvider, DmlExecutionProvider, ROCMExecutionProvider]
      - {text: "CUDAExecutionProvider {is|} not available", unless: *other_providers, decide: "Whether the machine has an NVIDIA GPU."}
    remedies:
      - step: On a machine with an NVIDIA GPU, remove both packages, and install only the second.
        run: [["{pip_uninstall}", onnxruntime, onnxruntime-gpu], ["{pip_install}", onnxruntime-gpu]]
    avoid: ["Installing onnxruntime-gpu on top, or reinstalling CUDA."]
    sources: [onnxruntime/capi/onnxruntime_inference_collection.py]
    examples:
      - {expect: warning, log: "UserWarning: Specified provider 'CUDAExecutionProvider' is not in available provider names.Available providers: 'CPUExecutionProvider'"}
      - {expect: nothing, log: "Applied providers: ['CPUExecutionProvider']"}
