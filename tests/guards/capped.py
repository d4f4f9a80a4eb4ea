"""Runs the real command in a process that the kernel holds to little memory and time."""

import os
import resource
import subprocess
import sys
from functools import partial
from pathlib import Path

from tests.guards.archives import MB

_COMMAND = [sys.executable, "-c", "from eks_pitfalls.cli import main; main()"]
_PROJECT = Path(__file__).parents[2]


def _cap(megabytes, seconds):
    resource.setrlimit(resource.RLIMIT_AS, (megabytes * MB,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (seconds,) * 2)


def capped(*arguments, megabytes=256, seconds=10, stdin=subprocess.DEVNULL, **settings):
    """`settings` are EKS_PITFALLS_ variables, without that prefix."""
    variables = {f"EKS_PITFALLS_{name}": str(value) for name, value in settings.items()}
    result = subprocess.run(
        [*_COMMAND, *map(str, arguments)],
        stdin=stdin,
        capture_output=True,
        text=True,
        env=os.environ | variables | {"PYTHONPATH": str(_PROJECT)},
        preexec_fn=partial(_cap, megabytes, seconds),
        timeout=30 * seconds,  # for a wait that takes no processor time
    )
    assert result.returncode in (0, 1, 2, 3), "It was killed at the cap."
    assert "Traceback" not in result.stderr, result.stderr
    return result
