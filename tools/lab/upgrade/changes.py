"""List a plan's changes, attribute by attribute."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

Json = dict[str, Any]
UNKNOWN = "(known after apply)"
_LONGEST_VALUE = 90


class Attribute(NamedTuple):
    path: str
    before: Any
    after: Any


def changed(resource: Json) -> list[Attribute]:
    change = resource["change"]
    before, after = dict(_leaves(change["before"])), dict(_leaves(change["after"]))
    unknown = {path: UNKNOWN for path, flag in _leaves(change.get("after_unknown")) if flag}
    after |= unknown
    inside_unknown = tuple(f"{path}{separator}" for path in unknown for separator in ".[")
    return [
        Attribute(path, before.get(path), after.get(path))
        for path in sorted(before.keys() | after.keys())
        if before.get(path) != after.get(path) and not path.startswith(inside_unknown)
    ]


def describe(plan: Json) -> Iterator[str]:
    for resource in plan.get("resource_changes", ()):
        actions = resource["change"]["actions"]
        if "previous_address" in resource:
            yield f"move {resource['previous_address']} to {resource['address']}"
        if actions not in (["no-op"], ["read"]):
            yield f"{'+'.join(actions)} {resource['address']}"
        elif resource["type"] == "aws_eks_addon_version" and resource["change"]["after"].get("most_recent"):
            # A deferred read makes every add-on's version unknown. This is what decides it.
            yield f"read {resource['address']}, for the most recent version"
        if actions == ["update"] or len(actions) > 1:
            for it in changed(resource):
                # A replacement makes all that is computed unknown, which says nothing.
                if it.after != UNKNOWN or len(actions) == 1 or _forces(resource, it.path):
                    yield f"    {it.path}: {_shown(it.before)} -> {_shown(it.after)}"


def _forces(resource: Json, path: str) -> bool:
    return any(path.startswith(steps[0]) for steps in resource["change"].get("replace_paths", ()))


def _leaves(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Null and empty values are left out: providers turn one into the other at will."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _leaves(inner, f"{path}.{key}" if path else key)
    elif isinstance(value, list):
        for index, inner in enumerate(value):
            yield from _leaves(inner, f"{path}[{index}]")
    elif value not in (None, ""):
        yield path, value


def _shown(value: Any) -> str:
    text = value if value == UNKNOWN else json.dumps(value)
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}…"
