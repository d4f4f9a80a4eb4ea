"""Starts programs, and waits for what they do."""

import os
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, TypeVar

import requests

PATIENCE_SECONDS = 180

Found = TypeVar("Found")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port: int = listener.getsockname()[1]
    return port


def wait_for(condition: Callable[[], Found | None], what: str, pause: float = 0.05) -> Found:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(ConnectionError, requests.ConnectionError):
            if result := condition():
                return result
        time.sleep(pause)
    raise TimeoutError(f"Gave up waiting for {what}")


class Program:
    """Runs in a process group of its own, which ends with the block. It can be stopped and started again."""

    url = ""

    def __init__(self, command: Sequence[str | Path], log: Path, ready: str = "", **options: Any) -> None:
        """It has started once it has printed `ready`."""
        self.command, self.log, self.ready, self.options = command, log, ready, options

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self) -> None:
        with self.log.open("ab") as output:
            self._earlier = output.tell()
            self.process = subprocess.Popen(
                self.command, stdout=output, stderr=output, start_new_session=True, **self.options
            )

    def await_ready(self) -> Self:
        def is_ready() -> bool:
            printed = self.log.read_bytes()[self._earlier :].decode()
            if self.process.poll() is not None:
                raise ChildProcessError(f"{self.command[0]} ended:\n{printed}")
            return self.ready in printed

        wait_for(is_ready, f"{self.command[0]} to start")
        return self

    def stop(self) -> None:
        self.process.send_signal(signal.SIGINT)
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(20)
        self.kill()

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
