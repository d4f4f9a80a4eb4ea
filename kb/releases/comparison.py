"""How the inputs, outputs and constraints of a module differ between two releases, by their facts."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from kb.releases import renames
from kb.releases.facts import COMPUTED, ModuleFacts, Shape, facts, submodules
from kb.releases.succession import input_names, instead, successor
from kb.versions import Version

_ANY_MEMBER = "*"
_FAMILIES = {"list": "list", "set": "list", "map": "map", "object": "map"}


@dataclass(frozen=True)
class Difference:
    section: str  # input | key | output | constraint
    change: str  # renamed | removed | added | retyped | required | default | changed
    name: str  # with * for any member of a map or list
    before: str | None = None
    after: str | None = None
    advice: str | None = None


@dataclass(frozen=True)
class ModuleComparison:
    subfolder: str  # empty for the cluster module
    change: str  # added | removed | changed
    differences: tuple[Difference, ...] = ()


def compare(start: Version, target: Version) -> list[ModuleComparison]:
    """The cluster module, then each submodule that differs. Those with a leading _ are internal."""
    found = []
    for subfolder in sorted({"", *submodules(start), *submodules(target)}):
        old, new = facts(start, subfolder), facts(target, subfolder)
        if "/_" in subfolder:
            continue
        if old is None or new is None:
            found.append(ModuleComparison(subfolder, "removed" if old else "added"))
        elif differences := tuple(_differences(subfolder, old, new)):
            found.append(ModuleComparison(subfolder, "changed", differences))
    return found


def _differences(subfolder: str, old: ModuleFacts, new: ModuleFacts) -> Iterator[Difference]:
    needs = [{"terraform": module.terraform, **module.providers} for module in (old, new)]
    for name in dict.fromkeys([*needs[0], *needs[1]]):
        if needs[0].get(name) != needs[1].get(name):
            yield Difference("constraint", "changed", name, needs[0].get(name), needs[1].get(name))
    yield from _fields(input_names(subfolder), old.inputs, new.inputs, ())
    before, after = [dict.fromkeys(module.outputs, Shape()) for module in (old, new)]
    yield from _fields(renames.OUTPUTS, before, after, (), "output")


def _fields(
    names: renames.Names,
    old: Mapping[str, Shape],
    new: Mapping[str, Shape],
    path: tuple[str, ...],
    section: str = "input",
) -> Iterator[Difference]:
    successors = {name: successor(names, name, old, new) for name in sorted(old)}
    for name, new_name in successors.items():
        shown = ".".join((*path, name))
        if new_name is None:
            yield Difference(section, "removed", shown, advice=instead(names, name, new))
            continue
        if new_name != name:
            yield Difference(section, "renamed", shown, name, new_name)
        yield from _shapes(section, old[name], new[new_name], (*path, new_name))
    for name in sorted(new.keys() - successors.values()):
        yield Difference(section, "added", ".".join((*path, name)))


def _shapes(section: str, old: Shape, new: Shape, path: tuple[str, ...]) -> Iterator[Difference]:
    name = ".".join(path)
    if {_FAMILIES.get(old.kind), _FAMILIES.get(new.kind)} == {"list", "map"}:
        yield Difference(section, "retyped", name, old.kind, new.kind)
    if new.required and not old.required:
        yield Difference(section, "required", name)
    elif (old.default or None) != (new.default or None):
        yield Difference(section, "default", name, _shown(old.default), _shown(new.default))
    if old.fields is not None and new.fields is not None:
        yield from _fields(renames.NESTED_KEYS, old.fields, new.fields, path, "key")
    elif old.element and new.element:
        yield from _shapes("key", old.element, new.element, (*path, _ANY_MEMBER))


def _shown(default: Any) -> str:
    return "(computed)" if default is COMPUTED else json.dumps(default, sort_keys=True)
