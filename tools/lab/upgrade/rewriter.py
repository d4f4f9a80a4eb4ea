"""Run `eks-pitfalls upgrade --write` as a user would, and read what it announces."""

import difflib
import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from tools.lab import modules
from tools.lab.errors import LabError
from tools.lab.scenario import Files, read_files
from tools.lab.upgrade.case import Upgrade
from tools.lab.upgrade.changes import Json


@dataclass(frozen=True)
class Rewritten:
    files: Files
    announced: list[str]
    """The module addresses of the groups whose nodes are said to roll."""


def rewrite(files: Files, upgrade: Upgrade, plan: Json | None, home: Path) -> Rewritten:
    if upgrade.by_hand:
        return Rewritten(upgrade.by_hand, [])
    modules.write_files(files, home / "config")
    (home / "plan.json").write_text(json.dumps(plan), encoding="utf-8")
    program = Path(sys.executable).with_name("eks-pitfalls")
    result = subprocess.run([program, *arguments(upgrade)], cwd=home, capture_output=True, text=True)
    (home / "report.json").write_text(result.stdout, encoding="utf-8")
    written = read_files(home / "config")
    if written == files:
        raise LabError(
            f"The upgrade to {upgrade.to} wrote nothing, and exited {result.returncode}:\n{result.stderr}"
        )
    return Rewritten(written, announced(json.loads(result.stdout)))


def arguments(upgrade: Upgrade) -> list[str]:
    given = ["--plan", "plan.json"] if upgrade.plan else []
    given += [word for ami_type in upgrade.ami_types for word in ("--ami-type", ami_type)]
    return ["upgrade", "config", "--to", upgrade.to, "--write", *given, "--format", "json"]


def diff(before: Files, after: Files) -> str:
    lines: list[str] = []
    for name in sorted(before.keys() | after.keys()):
        old, new = (files.get(name, "").splitlines(keepends=True) for files in (before, after))
        lines += difflib.unified_diff(old, new, name, name)
    return "".join(lines)


def announced(report: Json) -> list[str]:
    upgrade = report["upgrade"]
    effects = [it for step in upgrade["steps"] if step["rewrite"] == "now" for it in step["effects"]]
    said = [it for it in effects if not it["rewritten"]] + upgrade["rewrite"]["notes"]
    rolls = (it.get("instances") or [it["address"]] for it in said if it["kind"] == "rolls")
    return sorted({address for addresses in rolls for address in addresses})
