"""What a user can say about a scan."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from pathlib import Path

from kb.versions import Version
from scanner.engine.inputs.sources import UnusableInputError, Upload


@dataclass(frozen=True)
class Limits:
    unpacked_bytes: int = 1024 * 2**20  # of one scan's archives together
    files: int = 200_000
    source_file_bytes: int = 8 * 2**20
    plan_bytes: int = 512 * 2**20
    module_instances: int = 20_000
    evaluation_steps: int = 5_000_000

    def check_file_count(self, count: int) -> None:
        if count > self.files:
            message = f"The input holds more than the limit of {self.files:,} files."
            raise UnusableInputError("too_many_files", message)


@dataclass(frozen=True)
class Options:
    module_version: Version | None = None  # stands in for whatever the constraints resolve to
    var_files: tuple[str | Upload, ...] = ()  # a path inside the upload, or a file of its own
    root: str | None = None  # the folder that a plan or error sent with a repository belongs to
    module_map: Mapping[str, Path] = field(default_factory=dict)  # copies of remote modules, by source
    exclude: tuple[str, ...] = ()  # patterns as in .gitignore, on top of the config file's
    config: Upload | None = None  # stands in for the config file at the top of the repository
    baseline: Upload | None = None
    allow: tuple[str, ...] = ()  # the addresses of intended replacements and deletions
    upgrade_to: Version | None = None  # the release to give upgrade advice for
    ami_types: tuple[str, ...] = ()  # for an upgrade, what running groups use: TYPE or GROUP=TYPE
    today: date = field(default_factory=lambda: datetime.now(UTC).date())  # for expiries
    limits: Limits = field(default_factory=Limits)
