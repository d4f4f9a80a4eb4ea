"""Reads settings from the environment. A value that makes no sense stops the program; empty means unset."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

from scanner.engine.limits import SettingError as SettingError


def choice(name: str, *allowed: str) -> str:
    """The first allowed value is the default."""
    value = os.environ.get(name) or allowed[0]
    if value not in allowed:
        raise SettingError(f"{name} must be {' or '.join(allowed)}, not {value!r}.")
    return value


def positive_number(name: str, default: int) -> int:
    value = os.environ.get(name) or str(default)
    if not value.isdecimal() or not int(value):
        raise SettingError(f"{name} must be a whole number above 0, not {value!r}.")
    return int(value)


def optional_number(name: str, highest: int) -> int:
    """0 when it is unset."""
    number = positive_number(name, 0) if os.environ.get(name) else 0
    if number > highest:
        raise SettingError(f"{name} must be at most {highest}.")
    return number


def url(name: str, *schemes: str) -> SplitResult | None:
    if not (value := os.environ.get(name)):
        return None
    with suppress(ValueError):
        parts = urlsplit(value)
        if parts.scheme in schemes and parts.port != 0:
            return parts
    raise SettingError(f"{name} must be a URL that starts with {':// or '.join(schemes)}://.")


def site_url(name: str) -> SplitResult | None:
    site = url(name, "https", "http")
    if site and (not site.hostname or site.path.strip("/")):
        raise SettingError(f"{name} must have a host and no path, like https://pitfalls.example.com.")
    return site


def data_folder(name: str) -> Path:
    shared = os.environ.get("XDG_DATA_HOME") or "~/.local/share"
    folder = Path(os.environ.get(name) or Path(shared, "eks-pitfalls")).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        message = f"Cannot write to the data folder {folder}: {error.strerror}. Set {name} to another."
        raise SettingError(message) from error
    return folder


def generated_secret(path: Path) -> str:
    if not path.exists():
        # Linked into place, so processes that start together all read one whole secret.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            path.hardlink_to(draft.name)
    return path.read_text()
