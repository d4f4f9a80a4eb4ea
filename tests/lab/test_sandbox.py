"""The guard is tested by what the sandbox holds. Nothing here opens a connection."""

import json
import os
import subprocess
import sys

import pytest

from tools.lab import sandbox
from tools.lab.errors import LabError

LOOK_AROUND = """
import json, os, pathlib, socket
from tools.lab import sandbox

sandbox.enter()
net = pathlib.Path("/proc/net")
ipv6_routes = (net / "ipv6_route").read_text() if (net / "ipv6_route").exists() else ""
pathlib.Path("seen.json").write_text(json.dumps({
    "namespace": os.readlink("/proc/self/ns/net"),
    "interfaces": [name for _, name in socket.if_nameindex()],
    "ipv4_routes": (net / "route").read_text().splitlines()[1:],
    "ipv6_route_devices": [line.split()[-1] for line in ipv6_routes.splitlines()],
    "environment": dict(os.environ),
}))
"""


def can_unshare():
    try:
        return subprocess.run([*sandbox.UNSHARE, "true"], capture_output=True).returncode == 0
    except FileNotFoundError:
        return False


@pytest.mark.skipif(not can_unshare(), reason="needs Linux user namespaces and unshare")
def test_sandbox_has_only_loopback_and_none_of_the_callers_environment(tmp_path, monkeypatch):
    for name in ("AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN", "AWS_PROFILE", "HTTPS_PROXY", "TF_TOKEN_x"):
        monkeypatch.setenv(name, "from-the-caller")

    assert sandbox.run([sys.executable, "-c", LOOK_AROUND], tmp_path) == 0

    seen = json.loads((tmp_path / "seen.json").read_text())
    assert seen["namespace"] != os.readlink("/proc/self/ns/net")  # noqa: PTH115
    assert seen["interfaces"] == ["lo"]
    assert seen["ipv4_routes"] == []
    assert set(seen["ipv6_route_devices"]) <= {"lo"}
    assert "from-the-caller" not in seen["environment"].values()
    assert seen["environment"]["HOME"] == str(tmp_path)


def test_refuses_to_run_beside_another_interface(tmp_path):
    with pytest.raises(LabError, match="eth0"):
        sandbox.check(["lo", "eth0"], sandbox.environment(tmp_path))


@pytest.mark.parametrize("name", ["AWS_SECRET_ACCESS_KEY", "AWS_PROFILE"])
def test_refuses_a_foreign_variable_without_printing_its_value(tmp_path, name):
    with pytest.raises(LabError, match=name) as refusal:
        sandbox.check(["lo"], sandbox.environment(tmp_path) | {name: "hunter2"})
    assert "hunter2" not in str(refusal.value)
