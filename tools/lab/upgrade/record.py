"""What one upgrade came to, and its recording."""

import json
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from kb import recording
from tools.lab import trim_plan
from tools.lab.terraform import errors_in
from tools.lab.upgrade import changes, checks, rewriter
from tools.lab.upgrade.account import Planned
from tools.lab.upgrade.case import Case, Upgrade
from tools.lab.upgrade.changes import Json

_AWS_AUTH = {"*.kubernetes_config_map*": ["data", "metadata"]}


@dataclass(frozen=True)
class Take:
    upgrade: Upgrade
    diff: str
    announced: list[str]
    before: Planned
    """The plan of the applied configuration, before it was rewritten."""
    after: Planned

    @property
    def failures(self) -> dict[str, list[str]]:
        found = checks.failures(self.after.plan or {}, self.announced)
        if self.after.failed:
            found[self.after.failed] = [errors_in(self.after.output)]
        if unformatted := [name for name in self.after.unformatted if name not in self.before.unformatted]:
            found["fmt"] = unformatted
        return found

    @property
    def is_as_expected(self) -> bool:
        return self.failures.keys() == set(self.upgrade.fails)

    def summary(self) -> Iterator[str]:
        plan = self.after.plan or {}
        rolling = checks.rolling(plan)
        yield ", ".join(f"{name} {version}" for name, version in self.after.versions.items())
        yield from (f"FAILS {name}: {it}" for name, reasons in self.failures.items() for it in reasons)
        yield from (f"rolls, as announced: {it}" for it in self.announced if it in rolling)
        yield from (
            f"announced, but does not roll: {it}" for it in self.announced if plan and it not in rolling
        )
        yield from (f"pending before the upgrade: {it}" for it in changes.describe(self.before.plan or {}))
        yield from changes.describe(plan)


def write(case: Case, folder: Path, takes: list[Take]) -> None:
    files, steps = {}, []
    for take in takes:
        to = take.upgrade.to
        files[f"{to}.diff"] = take.diff
        if take.upgrade.plan and take.before.plan:
            files[f"{to}.given.json"] = _dump(_node_groups(take.before.plan))
        if take.after.plan:
            plan = {"resource_changes": trim_plan.trim(take.after.plan, _AWS_AUTH)["resource_changes"]}
            files[f"{to}.plan.json"] = _dump(plan)
            files[f"{to}.txt"] = "".join(f"{line}\n" for line in changes.describe(plan))
        command = (
            None if take.upgrade.by_hand else " ".join(["eks-pitfalls", *rewriter.arguments(take.upgrade)])
        )
        steps.append(
            {
                "command": command,
                "versions_before": take.before.versions,
                "versions": take.after.versions,
                "pending_before": list(changes.describe(take.before.plan or {})),
                "announced": take.announced,
                "fails": sorted(take.failures),
            }
        )
    run = {"title": case.title, "digest": case.digest, "upgrades": steps}
    files[recording.MANIFEST] = json.dumps(run, indent=2) + "\n"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")


def _node_groups(plan: Json) -> Json:
    """What the rewriter reads of the plan that it is given."""
    groups = [it for it in plan["resource_changes"] if it["type"] == "aws_eks_node_group"]
    return {key: plan[key] for key in ("format_version", "terraform_version")} | {"resource_changes": groups}


def _dump(plan: Json) -> str:
    return json.dumps(plan, separators=(",", ":")) + "\n"
