"""Tells a request that failed for want of the database, the storage or room from one that hit a bug."""

import errno
import sys
from contextlib import suppress

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse

from eks_pitfalls import errors
from scanner.uploads import StorageError

_RETRY_SECONDS = 30


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this while it handles the exception."""
    error = sys.exception()
    if not isinstance(error, StorageError | OperationalError | InterfaceError):
        return errors.server_error(request)
    # A client that is still sending would see a broken connection, and not the answer.
    with suppress(OSError):
        while request.read(2**16):
            pass
    if _is_full(error.__cause__):
        message = "The server's disk is full. Try again when other scans have ended, or free some room."
        response = errors.error_response(request, 507, "storage_full", message)
    else:
        part = "storage for uploads" if isinstance(error, StorageError) else "database"
        message = f"The server cannot use its {part}. Try again shortly."
        response = errors.error_response(request, 503, "unavailable", message)
    response["Retry-After"] = _RETRY_SECONDS
    return response


def _is_full(cause: BaseException | None) -> bool:
    return (
        getattr(cause, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        # The second is what SQLite says when it has no room to open the database.
        or getattr(cause, "sqlite_errorname", None) in ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE")
        or getattr(cause, "sqlstate", None) == "53100"  # PostgreSQL's disk_full
    )
