"""The order of work for one step of an upgrade."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from kb.releases.changes import Change, Phase, Task
from kb.releases.facts import ModuleFacts
from kb.versions import Version

_PLAN = "terraform plan -out tfplan\nterraform show -json tfplan | eks-pitfalls scan -"
_WORKS_WITH_AWS_6 = Version(21)


@dataclass(frozen=True)
class Needs:
    terraform: str | None
    providers: Mapping[str, str]

    @classmethod
    def of(cls, module: ModuleFacts) -> Needs:
        """With the upper bound that releases before 20.37.1 need, but do not declare."""
        providers = dict(module.providers)
        if "<" not in providers.get("aws", "<") and module.version < _WORKS_WITH_AWS_6:
            providers["aws"] += ", < 6.0.0"
        return cls(module.terraform, providers)

    def __str__(self) -> str:
        providers = "; ".join(f"{name} {constraint}" for name, constraint in self.providers.items())
        parts = [self.terraform and f"Terraform {self.terraform}", providers and f"the providers {providers}"]
        return ", and ".join(filter(None, parts))


def checklist(needs: Needs, changes: Iterable[Change], edit: Task) -> list[Task]:
    """`edit` is the task that raises the version."""
    tasks = [
        Task(Phase.BEFORE, "Start from a plan that shows no changes, and keep a copy of the state."),
        *([Task(Phase.EDIT, f"Allow {needs}.")] if str(needs) else []),
        edit,
        Task(Phase.STATE, "Install the release and its providers.", command="terraform init -upgrade"),
        *(task for change in changes for task in change.tasks),
        Task(
            Phase.APPLY,
            "Plan, and scan that plan. Apply it only if you expected all that it replaces and deletes.",
            apply=True,
            command=_PLAN,
        ),
    ]
    return sorted(tasks, key=lambda task: task.rank)
