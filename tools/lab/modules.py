"""Download each step's modules with `terraform get`, which runs no provider and needs no credentials."""

import json
import subprocess
from pathlib import Path

from tools.lab import sandbox
from tools.lab.errors import LabError
from tools.lab.job import Job
from tools.lab.scenario import Files, Step


def fetch(job: Job, variables: dict[str, str] | None = None) -> None:
    for step in job.scenario.steps:
        folder = job.modules_of(step).parents[1]
        if folder.exists():
            continue
        write_files(step.files, folder)
        job.modules_of(step).mkdir(parents=True)
        result = subprocess.run(
            [job.toolchain(step).program, "get", "-no-color"],
            cwd=folder,
            env=sandbox.environment(job.home) | (variables or {}),
            capture_output=True,
            text=True,
        )
        if result.returncode:
            raise LabError(f"Could not get the modules of {step.title!r}:\n{result.stderr}")


def versions(job: Job, step: Step) -> dict[str, str]:
    return releases(job.modules_of(step), step.files)


def releases(downloads: Path, files: Files) -> dict[str, str]:
    """What the module calls of `files` resolved to, by registry address."""
    manifest = downloads / "modules.json"
    found: dict[str, set[str]] = {}
    for call in json.loads(manifest.read_text())["Modules"] if manifest.exists() else ():
        package = "/".join(call["Source"].partition("//")[0].split("/")[-3:])
        if "Version" in call and any(package in text for text in files.values()):
            found.setdefault(package, set()).add(call["Version"])
    return {package: ", ".join(sorted(used)) for package, used in sorted(found.items())}


def write_files(files: Files, folder: Path) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
