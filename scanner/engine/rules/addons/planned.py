"""Add-ons and Helm releases in a plan."""

from __future__ import annotations

from scanner.engine.plan.model import Change
from scanner.engine.plan.view import PlanView
from scanner.engine.rules.addons.words import says


def addon_name(addon: Change) -> str:
    """Text hides the name of an add-on that is updated, but the module keys them by it."""
    names = (addon.new("addon_name"), addon.old("addon_name"), addon.address.key.strip('[]"'))
    return next(name for name in names if isinstance(name, str))


def plans_a_release(plan: PlanView, *charts: str) -> bool:
    return any(says(f"{it.address} {it.new('chart')}", *charts) for it in plan.kept("helm_release"))
