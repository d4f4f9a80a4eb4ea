"""One run of one scenario, and where its parts are kept."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

from tools.lab.programs import Toolchain
from tools.lab.scenario import Scenario, Step


@dataclass(frozen=True)
class Job:
    scenario: Scenario
    home: Path
    cache: Path
    checkouts: Path | None

    def toolchain(self, step: Step) -> Toolchain:
        return Toolchain(self.cache, step.versions)

    def modules_of(self, step: Step) -> Path:
        key = hashlib.sha256(json.dumps([step.files, step.versions]).encode()).hexdigest()[:12]
        return self.home / "fetched" / key / ".terraform" / "modules"
