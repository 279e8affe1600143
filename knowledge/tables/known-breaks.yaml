# Names that came or went in libraries whose releases the table of name history does not read.
# A name with a known replacement is in removed-names.yaml instead.
#
# A name is dotted in full, or `Class.attribute`, or `function(keyword)` as Python's message names the function.
# The bounds come from the wheels on both sides, or for mmcv, torchtext and scipy.linalg from the release notes.
format: 1
rows:
  - {distribution: gradio, gone: "4.0", names: [gradio.inputs, gradio.outputs, gradio.Box, Blocks.queue(concurrency_count), Textbox.update, Dropdown.update, Textbox.style, Button.style, Gallery.style, Row.style, Audio.__init__(source), Image.__init__(source), Image.__init__(tool), Video.__init__(source)]}
  - {distribution: httpx, gone: "0.28", names: [Client.__init__(proxies), AsyncClient.__init__(proxies)]}
  - {distribution: jinja2, gone: "3.1", names: [jinja2.escape, jinja2.Markup, jinja2.contextfilter]}
  - {distribution: joblib, gone: "1.2", names: [Memory.__init__(cachedir)]}
  - {distribution: markupsafe, gone: "2.1", names: [markupsafe.soft_unicode]}
  - {distribution: matplotlib, gone: "3.10", names: [FigureCanvasAgg.tostring_rgb]}
  - {distribution: mmcv, gone: "2.0", names: [mmcv.runner, mmcv.parallel, mmcv.Config, mmcv.utils.registry]}
  - {distribution: moviepy, gone: "2.0", names: [moviepy.editor]}
  - {distribution: pandas, gone: "2.0", names: [DataFrame.append, DataFrame.iteritems, Series.iteritems]}
  - {distribution: pyarrow, gone: "21.0", names: [pyarrow.PyExtensionType]}
  - {distribution: pydantic, since: "2.0", names: [pydantic.field_validator, pydantic.model_validator, pydantic.TypeAdapter, pydantic.RootModel]}
  - {distribution: scikit-learn, gone: "0.23", names: [sklearn.utils.linear_assignment_]}
  - {distribution: scipy, gone: "1.13", names: [scipy.signal.kaiser, scipy.signal.hann, scipy.linalg.triu, scipy.linalg.tril]}
  - {distribution: scipy, gone: "1.14", names: [scipy.integrate.simps, scipy.integrate.trapz, scipy.integrate.cumtrapz]}
  - {distribution: torchtext, gone: "0.12", names: [torchtext.legacy]}
  - {distribution: typing-extensions, since: "4.5", names: [typing_extensions.deprecated]}
  - {distribution: typing-extensions, since: "4.6", names: [typing_extensions.TypeAliasType]}
  - {distribution: typing-extensions, since: "4.8", names: [typing_extensions.Doc]}
  - {distribution: typing-extensions, since: "4.10", names: [typing_extensions.TypeIs]}
  - {distribution: typing-extensions, since: "4.14", names: [typing_extensions.Sentinel]}
  - {distribution: urllib3, gone: "2.0", names: [urllib3.util.ssl_.DEFAULT_CIPHERS, urllib3.contrib.appengine]}
  - {distribution: werkzeug, gone: "3.0", names: [werkzeug.urls.url_quote, werkzeug.urls.url_encode]}
