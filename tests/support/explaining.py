"""Runs `envdoctor explain`."""

import json
import subprocess
import sys

from envdoctor import explain

from . import running

NO_KERNEL = "RuntimeError: CUDA error: no kernel image is available for execution on the device"


def explained(*arguments, env=None, **options):
    result = running.envdoctor("explain", "--json", "--no-redact", *arguments, env=env, **options)
    return json.loads(result.stdout)


def answer(log):
    """Return the first alarm's id, and all that it says."""
    first = next((found for found in explain(log, env=False).findings if found.severity != "note"), None)
    if not first:
        return None, ""
    remedies = (word for remedy in first.remedies for word in (remedy.text, *map(" ".join, remedy.commands)))
    return first.id, " | ".join([first.title, *first.packages, *remedies])


def printed_by(folder, files, program):
    """Run a program beside a site-packages that holds `files`, and return its error output."""
    for name, text in files.items():
        path = folder / "site-packages" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    (folder / "main.py").write_text(f"import sys; sys.path.insert(0, {str(folder / 'site-packages')!r})\n{program}\n")
    return subprocess.run([sys.executable, folder / "main.py"], capture_output=True, text=True).stderr
