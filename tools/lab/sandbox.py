"""Keep a run away from real AWS: a network namespace with only loopback, and a fresh environment."""

import fcntl
import os
import shutil
import socket
import struct
import subprocess
from collections.abc import Sequence
from pathlib import Path

from tools.lab.errors import LabError

# The process namespace ends every provider with the run, however the run ends.
UNSHARE = ("unshare", "--user", "--map-root-user", "--net", "--pid", "--fork", "--kill-child")
_SIOCSIFFLAGS, _IFF_UP = 0x8914, 0x1


def environment(home: Path) -> dict[str, str]:
    """All that a process in the sandbox inherits. Nothing comes from the caller's environment."""
    return {
        "PATH": os.defpath,
        "HOME": str(home),
        "LANG": "C.UTF-8",
        "PYTHONPATH": str(Path(__file__).parents[2]),
        "CHECKPOINT_DISABLE": "1",
        "AWS_ACCESS_KEY_ID": "lab",
        "AWS_SECRET_ACCESS_KEY": "lab",
        "AWS_EC2_METADATA_DISABLED": "true",
        "MOTO_IAM_LOAD_MANAGED_POLICIES": "true",
    }


def run(command: Sequence[str | Path], home: Path) -> int:
    if not shutil.which("unshare", path=os.defpath):
        raise LabError("The lab runs only in a network namespace, and needs Linux with `unshare` for that.")
    return subprocess.run([*UNSHARE, *command], env=environment(home), cwd=home).returncode


def enter() -> None:
    """Called first by the sandboxed process. Refuses to go on anywhere else."""
    check(interfaces=[name for _, name in socket.if_nameindex()], variables=dict(os.environ))
    with socket.socket() as control:
        fcntl.ioctl(control, _SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", _IFF_UP))


def check(interfaces: list[str], variables: dict[str, str]) -> None:
    if interfaces != ["lo"]:
        raise LabError(f"Not in the sandbox: the network interfaces are {', '.join(interfaces)}.")
    allowed = environment(Path(variables.get("HOME", "")))
    if foreign := sorted(name for name, value in variables.items() if allowed.get(name) != value):
        raise LabError(f"Not in the sandbox: the environment holds {', '.join(foreign)}.")
