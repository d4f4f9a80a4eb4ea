"""What Terraform printed when the lab ran an entry's scenarios. docs/lab.md gives the format."""

import json
from dataclasses import dataclass
from pathlib import Path

from kb.entry import Entry

FOLDER = "recorded"
MANIFEST = "run.json"


@dataclass(frozen=True)
class Step:
    scenario: str
    """The title of the scenario. Its steps follow one another and share one state."""
    title: str
    command: str
    output: str
    plan_json: Path | None
    versions: dict[str, str]


@dataclass(frozen=True)
class Recording:
    steps: tuple[Step, ...]

    @property
    def versions(self) -> dict[str, str]:
        """Each program and module, with every version of it that a step ran."""
        used: dict[str, list[str]] = {}
        for step in self.steps:
            for name, version in step.versions.items():
                used.setdefault(name, []).extend(version.split(", "))
        return {name: ", ".join(dict.fromkeys(versions)) for name, versions in used.items()}


def load(entry: Entry) -> Recording | None:
    manifests = sorted((entry.folder / FOLDER).glob(f"*/{MANIFEST}"))
    steps = tuple(step for manifest in manifests for step in read_steps(manifest.parent))
    return Recording(steps) if steps else None


def read_steps(folder: Path) -> list[Step]:
    """The steps of the one scenario that is recorded in this folder."""
    run = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
    return [
        Step(
            scenario=run["title"],
            title=step["title"],
            command=step["command"],
            output=(folder / step["output"]).read_text(encoding="utf-8"),
            plan_json=folder / step["plan_json"] if step["plan_json"] else None,
            versions=step["versions"],
        )
        for step in run["steps"]
    ]
