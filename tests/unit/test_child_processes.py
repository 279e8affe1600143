"""The probes' child processes end with us."""

import os
import signal
import subprocess
import sys
import time
import uuid

import pytest

from envdoctor.probes.subprocesses import Children

from ..support.waiting import assert_all_end


def test_an_interruption_while_a_child_starts_leaves_none_behind(monkeypatch):
    class InterruptedPopen(subprocess.Popen):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            os.kill(os.getpid(), signal.SIGINT)
            time.sleep(0.2)

    mark = uuid.uuid4().hex
    monkeypatch.setattr(subprocess, "Popen", InterruptedPopen)
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)  # a job in the background starts without it
    try:
        with pytest.raises(KeyboardInterrupt):
            Children(60).run([sys.executable, "-c", "import time; time.sleep(60)"], {**os.environ, "TEST_MARK": mark})
    finally:
        signal.signal(signal.SIGINT, earlier)
    assert_all_end(mark)
