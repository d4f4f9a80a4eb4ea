"""Starts real programs on loopback, and waits for what they do."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
import requests

PROJECT = Path(__file__).parents[2]
BIN = Path(sys.executable).parent
PATIENCE_SECONDS = 90


def need(name, *more_folders):
    search = os.pathsep.join([*map(str, more_folders), os.environ["PATH"]])
    return shutil.which(name, path=search) or pytest.skip(f"{name} is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(ConnectionError, requests.ConnectionError):
            if result := condition():
                return result
        time.sleep(0.1)
    pytest.fail(f"Gave up waiting for {what}")


@contextmanager
def running(command, log, **options):
    with log.open("ab") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, start_new_session=True, **options)
    try:
        yield process
    finally:
        process.send_signal(signal.SIGINT)
        with suppress(subprocess.TimeoutExpired):
            process.wait(20)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        print(log.read_text())  # pytest shows it when the test fails


@contextmanager
def serving(folder, *arguments, program=(BIN / "eks-pitfalls",), **variables):
    """Yields the `serve` process, with the `url` that it announced. Its data is in folder/data."""
    log = folder / "serve.log"
    log.unlink(missing_ok=True)
    command = [*program, "serve", "--port", str(free_port()), "--data-dir", "data", *arguments]
    with running(command, log, cwd=folder, env=os.environ | variables) as process:

        def announced():
            assert process.poll() is None
            return re.search(r"is at (\S+)/", log.read_text())

        process.url, process.log = wait_for(announced, "serve to start")[1], log
        yield process


def finish(accepted, http=requests):
    """Polls a scan until it ends."""
    assert accepted.status_code == 202, accepted.text

    def ended():
        scan = http.get(accepted.headers["Location"]).json()
        return scan["status"] in ("done", "failed") and scan

    return wait_for(ended, "the scan to end")
