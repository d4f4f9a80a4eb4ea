"""Questions about a plan that the access and encryption rules share."""

from typing import Any

from scanner.engine.address import without_keys
from scanner.engine.plan import schema
from scanner.engine.plan.model import Action, Change
from scanner.engine.plan.view import PlanView


def kept(plan: PlanView, *types: str) -> list[Change]:
    """What the plan shows to exist after the apply."""
    return [change for change in plan.of_type(*types) if change.action is not Action.DELETE]


def deleted(plan: PlanView, *types: str) -> list[Change]:
    return [c for c in plan.of_type(*types) if c.action is Action.DELETE and not c.deposed]


def is_made(change: Change) -> bool:
    return change.action in (Action.CREATE, Action.REPLACE)


def shows_everything(plan: PlanView) -> bool:
    """Only then does a resource that the plan does not list not exist in this root."""
    return plan.plan.configuration is not None and not (plan.plan.is_cut or plan.plan.errored)


def text(value: Any) -> str:
    """A known string. Empty for null, a marker or anything else."""
    return value if isinstance(value, str) else ""


def latest(change: Change, *path: str | int) -> str:
    """The string after the apply, or before it for what is deleted or forgotten."""
    gone = change.action in (Action.DELETE, Action.FORGET)
    return text(change.old(*path) if gone else change.new(*path))


def texts(value: Any) -> list[str]:
    return [item for item in value if isinstance(item, str)] if isinstance(value, list) else []


def cluster_of(plan: PlanView, change: Change) -> Change | None:
    """By `cluster_name`; failing that the cluster of the same module, or the plan's only one."""
    clusters = [cluster for cluster in plan.of_type(schema.CLUSTER) if not cluster.deposed]
    if name := latest(change, "cluster_name"):
        clusters = [cluster for cluster in clusters if latest(cluster, "name") == name]
    modules = change.address.modules
    around = [c for c in clusters if c.address.modules == modules[: len(c.address.modules)]]
    for candidates in (around, clusters):
        if len(candidates) == 1:
            return candidates[0]
    return None


def for_cluster(plan: PlanView, cluster: Change, *types: str) -> list[Change]:
    """What is kept and may belong to this cluster."""
    names = ("", latest(cluster, "name"))
    return [
        change
        for change in kept(plan, *types)
        if cluster_of(plan, change) in (cluster, None)
        and (latest(change, "cluster_name") in names or not names[1])
    ]


def arguments(plan: PlanView, module: str) -> dict[str, Any] | None:
    """The expressions given to the upstream module's call at this address. Only plan JSON has them."""
    for call in plan.eks_calls:
        if call.module.address == without_keys(module):
            return dict(call.module.call.get("expressions") or {})
    return None
