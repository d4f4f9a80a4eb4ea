"""What a user can say about a scan."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from pathlib import Path

from kb.versions import Version
from scanner.engine.inputs.sources import Upload
from scanner.engine.limits import Limits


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
    limits: Limits = field(default_factory=Limits.from_environment)
