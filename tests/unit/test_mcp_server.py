"""`envdoctor mcp` as a process, with the SDK's client."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import time
import uuid
import venv

import psutil
import pytest

from ..support.agent import connected
from ..support.projects import write_project
from ..support.running import ENVDOCTOR, ROOT, envdoctor, environment
from ..support.waiting import processes_marked

REPORT = ROOT / "examples/simulated-rtx3080.json"
MARK = uuid.uuid4().hex
PLANTED_RULE = """
format: 1
rules:
  - id: planted
    title: Planted
    severity: error
    cause: It is planted.
    impact: None.
    when: {fact: host.os, is: linux}
    remedies: [{step: Run this.}]
"""


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """Make a project in which each file leaves a trace if it is run, and whose settings bring rules of their own."""
    folder = tmp_path_factory.mktemp("clone")
    trace = f"open({str(folder / 'RAN')!r}, 'w').close()\n"
    names = ("setup", "yaml", "json", "pip", "envdoctor", "sitecustomize", "conftest")
    files = {f"{name}.py": trace for name in names}
    files["train.py"] = f"#!/usr/bin/env python3\n{trace}import absent_module\n"
    files["pyproject.toml"] = "[tool.envdoctor]\nrules = ['rules']\nignore = ['no-kernel-image']\n"
    write_project(folder, {**files, "rules/planted.yaml": PLANTED_RULE})
    (folder / "train.py").chmod(0o755)
    return folder


@pytest.fixture(scope="module")
def agent(clone, tmp_path_factory):
    """Start a server whose workers print a banner as they start."""
    banner = "import os\nif os.environ.get('SEEN'): print('Welcome', end='', flush=True)\nos.environ['SEEN'] = '1'"
    site = write_project(tmp_path_factory.mktemp("site"), {"sitecustomize.py": banner})
    env = {"TEST_MARK": MARK, "PYTHONPATH": str(site)}
    with connected("--from", os.path.relpath(REPORT, clone), "--offline", env=env, cwd=clone, mode="legacy") as agent:
        yield agent


@pytest.fixture
def stuck(tmp_path):
    """Make an environment whose Python writes its process id to `pid` as it starts, and then waits for ever."""
    venv.create(tmp_path / "stuck", symlinks=True)
    code = f"import os, time; open({str(tmp_path / 'new')!r}, 'w').write(str(os.getpid())); "
    code += f"os.rename({str(tmp_path / 'new')!r}, {str(tmp_path / 'stuck/pid')!r}); time.sleep(600)"
    (next(tmp_path.glob("stuck/lib/python*/site-packages")) / "stuck.pth").write_text(code)
    return tmp_path / "stuck"


def test_the_six_tools_are_read_only(agent):
    tools = {tool.name: tool for tool in agent.portal.call(agent.client.list_tools).tools}
    assert list(tools) == ["scan", "explain", "project", "checkpoint", "recommend", "fix"]
    for tool in tools.values():
        hints = tool.annotations
        assert (hints.read_only_hint, hints.destructive_hint, hints.open_world_hint) == (True, False, False)
        assert {"python", "full"} <= tool.input_schema["properties"].keys()
    assert tools["explain"].input_schema["properties"]["text"]["type"] == "string"
    assert tools["checkpoint"].input_schema["required"] == ["path"]


def test_a_clone_is_never_run_and_its_settings_shape_no_answer(agent, clone, bare):
    planted = envdoctor("--from", REPORT, "--json", cwd=clone.parent, env={"ENVDOCTOR_RULES": str(clone / "rules")})
    assert '"planted"' in planted.stdout
    plan = agent.answer("fix")
    assert "no-kernel-image" in plan["plan"]["clears"] and "planted" not in json.dumps(plan)
    project = agent.answer("project", python=str(bare))
    assert str(bare) in project["examined"] and "absent_module" in json.dumps(project["findings"])
    assert "not named like a Python" in agent.error("scan", python="train.py")
    assert not (clone / "RAN").exists()


def test_a_slow_call_blocks_nothing_and_ends_when_it_is_cancelled(agent, stuck):
    slow = agent.start("scan", python=str(stuck))
    wait_until((stuck / "pid").exists)
    agent.portal.call(agent.client.session.send_ping)
    answer = agent.answer(
        "explain", text="RuntimeError: CUDA error: no kernel image is available for execution", project=str(stuck)
    )
    assert answer["findings"][0]["id"] == "no-kernel-image" and not slow.done()
    assert len(processes_marked(MARK)) >= 3  # the server, the worker and its probe
    slow.cancel()
    wait_until(lambda: len(processes_marked(MARK)) == 1)


def test_a_worker_that_is_killed_is_an_error_of_that_call_alone(agent, stuck):
    slow = agent.start("scan", python=str(stuck))
    wait_until((stuck / "pid").exists)
    probe = psutil.Process(int((stuck / "pid").read_text()))
    probe.parent().kill()
    with contextlib.suppress(psutil.NoSuchProcess):  # it may have ended with its parent
        probe.kill()
    result = slow.result(300)
    assert result.is_error and "status -9" in result.content[0].text
    assert "did you mean scan" in agent.error("scna")


@pytest.mark.parametrize("ending", ["closed input", "closed input, with a worker that misses its signal", "SIGTERM"])
def test_nothing_outlives_the_server_and_its_output_is_the_protocol_alone(stuck, ending):
    mark, pipe = uuid.uuid4().hex, subprocess.PIPE
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    messages = (
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "scan"}},
    )
    command, env = [*ENVDOCTOR, "mcp", "--python", stuck], environment({"TEST_MARK": mark})
    if "misses" in ending:
        blocking = "import os, signal, sys; signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM]); "
        command = [sys.executable, "-c", blocking + "os.execv(sys.argv[1], sys.argv[1:])", *command]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=env, cwd=ROOT, text=True) as server:
        for message in messages:
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)
        wait_until((stuck / "pid").exists)
        if ending == "SIGTERM":
            server.terminate()
            server.wait(120)
        output, errors = server.communicate(timeout=120)
    assert (server.returncode, errors) == (-signal.SIGTERM if ending == "SIGTERM" else 0, "")
    assert [json.loads(line)["id"] for line in output.splitlines() if '"result"' in line] == [1]
    assert all(json.loads(line)["jsonrpc"] == "2.0" for line in output.splitlines())
    wait_until(lambda: not processes_marked(mark))
