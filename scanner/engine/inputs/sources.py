"""What a scan is given."""

from dataclasses import dataclass
from pathlib import Path
from typing import IO

PASTE_NAME = "pasted text"


class UnusableInputError(Exception):
    """Nothing can be scanned. The message says what to send instead, and never quotes the content."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


@dataclass(frozen=True)
class Upload:
    """One file or archive. The name may hold folders. The stream is seekable and stays the caller's."""

    name: str
    stream: IO[bytes]


@dataclass(frozen=True)
class Folder:
    path: Path


Source = Upload | Folder
