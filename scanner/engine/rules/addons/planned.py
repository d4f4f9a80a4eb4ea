"""Add-ons and their clusters in a plan."""

from __future__ import annotations

from scanner.engine.plan import schema
from scanner.engine.plan.model import Action, Change
from scanner.engine.plan.view import PlanView
from scanner.engine.rules.addons.words import says


def kept(plan: PlanView, *types: str) -> list[Change]:
    return [change for change in plan.of_type(*types) if change.action is not Action.DELETE]


def created(plan: PlanView, *types: str) -> list[Change]:
    return [change for change in plan.of_type(*types) if change.action in (Action.CREATE, Action.REPLACE)]


def addon_name(addon: Change) -> str:
    """Text hides the name of an add-on that is updated, but the module keys them by it."""
    names = (addon.new("addon_name"), addon.old("addon_name"), addon.address.key.strip('[]"'))
    return next(name for name in names if isinstance(name, str))


def cluster_of(plan: PlanView, change: Change) -> Change | None:
    """The cluster in the same module, else the one that it names, else the only one."""
    clusters = plan.of_type(schema.CLUSTER)
    name = change.new("cluster_name")
    beside = [it for it in clusters if it.address.module == change.address.module]
    named = [it for it in clusters if not isinstance(name, str) or it.new("name") == name]
    return next((found[0] for found in (beside, named) if len(found) == 1), None)


def shows_all_of(plan: PlanView, cluster: Change) -> bool:
    """Whether what the plan lacks is really missing. Text leaves out whatever does not change."""
    return not plan.plan.is_cut and (cluster.action is Action.CREATE or plan.plan.configuration is not None)


def plans_a_release(plan: PlanView, *charts: str) -> bool:
    return any(says(f"{it.address} {it.new('chart')}", *charts) for it in kept(plan, "helm_release"))
