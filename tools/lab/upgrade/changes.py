"""List a plan's changes, attribute by attribute."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

Json = dict[str, Any]
UNKNOWN = "(known after apply)"
_LONGEST_VALUE = 90
_EMPTY: tuple[object, ...] = (None, "", [], {})


class Attribute(NamedTuple):
    path: str
    before: Any
    after: Any


def changed(resource: Json) -> list[Attribute]:
    change = resource["change"]
    return list(_differences("", change["before"], change["after"], change.get("after_unknown")))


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


def _differences(path: str, before: Any, after: Any, unknown: Any) -> Iterator[Attribute]:
    """Null and empty count as the same: providers turn one into the other at will."""
    sides = [_parts(it, path) for it in (before, after, unknown)]
    if unknown is True:
        yield Attribute(path, before, UNKNOWN)
    elif any(sides):
        for part in dict.fromkeys(name for side in sides for name in side):
            yield from _differences(part, *(side.get(part) for side in sides))
    elif before != after and not (before in _EMPTY and after in _EMPTY):
        yield Attribute(path, before, after)


def _parts(value: Any, path: str) -> Json:
    if isinstance(value, list):
        return {f"{path}[{index}]": inner for index, inner in enumerate(value)}
    return {f"{path}.{key}".lstrip("."): value[key] for key in value} if isinstance(value, dict) else {}


def _shown(value: Any) -> str:
    text = value if value == UNKNOWN else json.dumps(value)
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}…"
