"""Holds uploads in Django's file storage, from the request until the scan ends."""

import tempfile
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from datetime import datetime
from typing import Any, TypedDict
from uuid import UUID, uuid4

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile
from django.core.files.uploadhandler import FileUploadHandler

from scanner.engine.inputs.sources import UnusableInputError, Upload

_MOST_BYTES_IN_MEMORY = 256 * 1024


class Stored(TypedDict):
    name: str  # the user's, which never becomes a path
    key: str | None  # in the storage; None when the name is a path inside the other uploads


class NamelessFileHandler(FileUploadHandler):
    """Django's own temporary files have names, so a killed process would leave an upload behind."""

    def new_file(self, *args: Any, **kwargs: Any) -> None:
        super().new_file(*args, **kwargs)
        self.file = tempfile.SpooledTemporaryFile(_MOST_BYTES_IN_MEMORY, dir=str(settings.DATA_DIR))  # noqa: SIM115

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        self.file.write(raw_data)

    def file_complete(self, file_size: int) -> UploadedFile:
        self.file.seek(0)
        return UploadedFile(self.file, self.file_name, size=file_size)


def key_for(scan_id: UUID) -> str:
    return f"{scan_id}.{uuid4().hex}"


def save(key: str, upload: Upload) -> None:
    default_storage.save(key, File(upload.stream))


def reopen(stored: Stored, closing: ExitStack) -> Upload:
    try:
        return Upload(stored["name"], closing.enter_context(default_storage.open(stored["key"] or "")))
    except FileNotFoundError as error:
        message = "The worker cannot find the upload. It must share its data folder with the web server."
        raise UnusableInputError("upload_lost", message) from error


def delete(items: Iterable[Stored]) -> None:
    for item in items:
        if item["key"]:
            default_storage.delete(item["key"])


def delete_orphans(*, older_than: datetime, waiting: Iterable[UUID]) -> None:
    """What a process left when it was killed between storing an upload and recording its scan."""
    needed = set(map(str, waiting))
    keys: list[str] = []
    with suppress(FileNotFoundError):
        _, keys = default_storage.listdir("")
    for key in keys:
        with suppress(FileNotFoundError):
            if key.partition(".")[0] not in needed and default_storage.get_modified_time(key) < older_than:
                default_storage.delete(key)
