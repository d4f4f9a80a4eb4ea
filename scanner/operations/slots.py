"""Keeps one of a worker's processes for small scans: a large one runs only while it holds a slot."""

import fcntl
import tempfile
from contextlib import suppress
from typing import IO

LARGE_BYTES = 32 * 2**20  # an upload of this size is large from the start
SMALL_SECONDS = 2  # of processor time; any other scan becomes large after that
WAITING = "Waiting for its turn among the large scans"


class Slots:
    """Each is a lock on one byte of a file, which the system frees however its process ends."""

    def __init__(self) -> None:
        self._file: IO[bytes] | None = None
        self._count = 0
        self.is_held = False

    def share_among(self, processes: int) -> None:
        """Before the worker forks. Outside a worker there is nothing to share, and always a slot."""
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._count = max(processes - 1, 1)

    def take(self) -> bool:
        if not self._file or self.is_held:
            return True
        for slot in range(self._count):
            with suppress(BlockingIOError, PermissionError):
                fcntl.lockf(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, slot)
                self.is_held = True
                break
        return self.is_held

    def release(self) -> None:
        if self._file:
            fcntl.lockf(self._file, fcntl.LOCK_UN)
        self.is_held = False


of_this_worker = Slots()
