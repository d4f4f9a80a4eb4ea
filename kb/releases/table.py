"""The facts files: a line for each fact, with the span of releases that it holds for.

The columns are subfolder, first release, last release (empty while it still holds) and the fact.
The fact is JSON: [section, path, value].
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import Any

from kb.releases.model import COMPUTED, ModuleFacts, Shape
from kb.versions import Version

_Span = tuple[str, str]
_ROOT = "."
_ELEMENT = 0  # in a path, where keys are strings
_PLAIN = Shape()
_version = cache(Version.parse)


def write(history: Mapping[Version, Mapping[str, ModuleFacts]]) -> str:
    """Takes each release's modules by subfolder."""
    versions = sorted(history)
    holds: dict[tuple[str, str], list[int]] = {}
    for position, version in enumerate(versions):
        for subfolder, module in history[version].items():
            for fact in _facts(module):
                text = json.dumps(fact, separators=(",", ":"), sort_keys=True)
                holds.setdefault((subfolder or _ROOT, text), []).append(position)
    lines = []
    for (subfolder, text), positions in sorted(holds.items()):
        for _, run in groupby(enumerate(positions), lambda pair: pair[1] - pair[0]):
            span = [versions[position] for _, position in run]
            lines.append(f"{subfolder}\t{span[0]}\t{'' if span[-1] == versions[-1] else span[-1]}\t{text}\n")
    return "".join(lines)


def read(table: str, version: Version, subfolder: str) -> ModuleFacts | None:
    spans, subjects = _indexed(table, subfolder or _ROOT)
    holding = {span for span in spans if _covers(*span, version)}
    sections: dict[str, dict[str, tuple[str, ...]]] = defaultdict(dict)
    for (section, name), lines in subjects.items():
        if current := tuple([fact for span, fact in lines if span in holding]):
            sections[section][name] = current
    if not sections:
        return None
    return ModuleFacts(
        version,
        inputs={name: _input(facts) for name, facts in sections["input"].items()},
        outputs=frozenset(sections["output"]),
        providers={name: json.loads(fact)[2] for name, (fact,) in sections["provider"].items()},
        terraform=json.loads(sections["terraform"][""][0])[2],
    )


def subfolders(table: str, version: Version) -> tuple[str, ...]:
    lines = re.findall(r'^(.*?)\t(.*?)\t(.*?)\t\["terraform"', table, re.MULTILINE)
    return tuple(name for name, first, last in lines if name != _ROOT and _covers(first, last, version))


@lru_cache(maxsize=32)
def _indexed(table: str, subfolder: str) -> tuple[set[_Span], dict[tuple[str, str], list[tuple[_Span, str]]]]:
    """All spans; and spans and facts by their section and the first step of their path."""
    line = rf'\n{re.escape(subfolder)}\t([^\t]*)\t([^\t]*)\t(\["(\w+)",\[(?:"([^"]*))?.*)'
    found = defaultdict(list)
    for first, last, fact, section, name in re.findall(line, "\n" + table):
        found[section, name].append(((first, last), fact))
    return {span for lines in found.values() for span, _ in lines}, found


@cache
def _input(facts: tuple[str, ...]) -> Shape:
    """Most inputs stay the same from release to release."""
    top: dict[Any, Any] = {}
    for _, path, value in json.loads(f"[{','.join(facts)}]"):
        node = top
        for step in path[1:]:
            node = node.setdefault(step, {})
        node[None] = value
    return _shape(top)


def _covers(first: str, last: str, version: Version) -> bool:
    return _version(first) <= version and (not last or version <= _version(last))


def _facts(module: ModuleFacts) -> Iterator[tuple[str, Sequence[str | int], Any]]:
    yield "terraform", (), module.terraform  # even when null: it shows that the module exists
    yield from (("provider", [name], constraint) for name, constraint in module.providers.items())
    yield from (("output", [name], None) for name in module.outputs)
    waiting: list[tuple[list[str | int], Shape]] = [([name], shape) for name, shape in module.inputs.items()]
    while waiting:
        path, shape = waiting.pop()
        yield "input", path, _traits(shape)
        waiting += [([*path, key], field) for key, field in (shape.fields or {}).items()]
        if shape.element:
            waiting.append(([*path, _ELEMENT], shape.element))


def _traits(shape: Shape) -> dict[str, Any]:
    """Only those that differ from a plain shape's."""
    traits = {
        name: getattr(shape, name)
        for name in ("kind", "required", "default", "nullable")
        if getattr(shape, name) != getattr(_PLAIN, name)
    }
    if shape.default is COMPUTED:
        del traits["default"]
        traits["computed"] = True
    if shape.fields is not None:
        traits["closed"] = True
    return traits


def _shape(node: dict[Any, Any]) -> Shape:
    traits = node.pop(None)
    if traits.pop("computed", False):
        traits["default"] = COMPUTED
    if _ELEMENT in node:
        traits["element"] = _shape(node.pop(_ELEMENT))
    if traits.pop("closed", False):
        traits["fields"] = {key: _shape(child) for key, child in node.items()}
    return Shape(**traits)
