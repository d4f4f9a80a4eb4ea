"""Writes every change, or none."""

import os
import shutil
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from scanner.engine.upgrade.patches.changes import FileChange, PatchError


def write(changes: Sequence[FileChange], top: Path) -> None:
    """Raises PatchError with every file as it was. All that can fill a disk is done before any rename."""
    top = top.resolve()
    path = ""
    try:
        with ExitStack() as leftovers, ExitStack() as undo:
            staged = []
            for change in changes:
                path = change.path
                target = (top / path).resolve()
                if not target.is_relative_to(top):
                    raise PatchError(f"{path} is a link to outside the scanned folder. Nothing was written.")
                backup = None if change.old is None else _beside(target, change.old, leftovers)
                staged.append((change, target, _beside(target, change.new, leftovers), backup))
            for change, target, new, backup in staged:
                path = change.path
                if (target.read_bytes() if target.exists() else None) != change.old:
                    raise PatchError(f"{path} has changed since it was read. Nothing was written.")
                new.replace(target)
                undo.callback(_restore, target, backup)
            undo.pop_all()
    except OSError as error:
        raise PatchError(f"{path} cannot be written: {error.strerror}. Nothing was written.") from error


def _beside(target: Path, data: bytes, leftovers: ExitStack) -> Path:
    """A hidden file with the target's mode and owner, which Terraform would not read if it were left."""
    handle, name = tempfile.mkstemp(dir=target.parent, prefix=".eks-pitfalls-", suffix=".tmp")
    path = Path(name)
    leftovers.callback(path.unlink, missing_ok=True)
    with os.fdopen(handle, "wb") as stream:
        stream.write(data)
        stream.flush()
        os.fsync(stream.fileno())
    model = (target if target.exists() else target.parent).stat()
    with suppress(OSError, LookupError):  # only root may give a file away
        shutil.chown(path, model.st_uid, model.st_gid)
    path.chmod(model.st_mode & (0o7777 if target.exists() else 0o666))
    return path


def _restore(target: Path, backup: Path | None) -> None:
    if backup:
        backup.replace(target)
    else:
        target.unlink()
