"""The config file, a public format: docs/ci.md describes it."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from typing import Any

import yaml

from scanner.engine.address import is_within, without_keys
from scanner.engine.findings import Finding, SuppressionKind
from scanner.engine.inputs.sources import UnusableInputError
from scanner.engine.inputs.tree import CONFIG_FILES, FileTree, UnreadableError, inside
from scanner.engine.limits import Limits
from scanner.engine.policy.suppressions import Ignore, terms

_REQUIRED = ("pitfall", "severity", "confidence", "reason")
_SCOPE = ("root", "environment", "address")


@dataclass(frozen=True)
class Config:
    exclude: tuple[str, ...] = ()
    ignores: tuple[Ignore, ...] = ()


class _Loader(yaml.BaseLoader):
    """Every value stays text, and a repeated key does not silently replace the first."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        mapping = super().construct_mapping(node, deep)
        if len(mapping) < len(node.value):
            raise ValueError(f"A key is repeated in the mapping at line {node.start_mark.line + 1}.")
        return mapping


def read_config(tree: FileTree, plan_root: str | None) -> Config:
    """`plan_root` is the root of the findings that name none themselves."""
    name = next((name for name in CONFIG_FILES if name in tree.members), None)
    if name is None:
        return Config()
    try:
        _check_size(text := tree.text(name), tree.limits)
        return _config(yaml.load(text, _Loader), name, plan_root)
    except yaml.MarkedYAMLError as error:
        problem = "It is not YAML" + (
            f", at line {error.problem_mark.line + 1}." if error.problem_mark else "."
        )
    except yaml.YAMLError:
        problem = "It is not YAML."
    except (ValueError, UnreadableError) as error:
        problem = str(error)
    raise UnusableInputError("bad_config", f"The config file cannot be used. {problem}")


def _check_size(text: str, limits: Limits) -> None:
    """An alias counts as all that it stands for."""
    size = 0
    sizes: dict[str | None, int] = {}  # by anchor
    opened: list[tuple[str | None, int]] = []  # each with the size before it
    for event in yaml.parse(text, _Loader):
        size += 1
        if isinstance(event, yaml.AliasEvent):
            size += sizes.get(event.anchor, 0)
        elif isinstance(event, yaml.ScalarEvent):
            size += len(event.value)
            sizes[event.anchor] = len(event.value)
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, size))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = size - before
        if len(opened) > limits.nesting:
            raise ValueError(f"It is nested deeper than {limits.named('nesting')}.")
        if size > limits.source_file_bytes:
            raise ValueError(f"Its aliases make it larger than {limits.named('source_file_bytes')}.")


def _config(document: object, name: str, plan_root: str | None) -> Config:
    if not isinstance(document, dict) or document.get("version") != "1":
        raise ValueError("It must say `version: 1`, the only version that this release reads.")
    _check_keys(document, ("version", "exclude", "ignore"))
    patterns, entries = _list(document, "exclude", str), _list(document, "ignore", dict)
    ignores = []
    for number, entry in enumerate(entries, 1):
        try:
            ignores.append(_ignore(entry, name, plan_root))
        except ValueError as error:
            raise ValueError(f"In entry {number} of `ignore`: {error}") from error
    return Config(tuple(patterns), tuple(ignores))


def _list(document: dict[str, Any], key: str, kind: type) -> list[Any]:
    members = document.get(key) or []
    if not isinstance(members, list) or not all(isinstance(member, kind) for member in members):
        raise ValueError(f"`{key}` must be a list of {'patterns' if kind is str else 'mappings'}.")
    return members


def _check_keys(mapping: dict[str, Any], known: Collection[str]) -> None:
    for key in mapping:
        if key not in known:
            raise ValueError(f"`{key[:40]}` is not a key. The keys are {', '.join(known)}.")


def _ignore(entry: dict[str, Any], file: str, plan_root: str | None) -> Ignore:
    _check_keys(entry, (*_REQUIRED, "expires", *_SCOPE))
    for key in (*_REQUIRED, *entry):
        if not (isinstance(entry.get(key), str) and entry[key]):
            raise ValueError(f"`{key}` needs a value, as text.")
    scope = {key: entry[key] for key in _SCOPE if key in entry}
    given = {key: value for key, value in entry.items() if key not in scope}
    return Ignore(*terms(SuppressionKind.CONFIG, **given), file, None, partial(_covers, plan_root, **scope))


def _covers(
    plan_root: str | None, finding: Finding, root: str = "", environment: str = "", address: str = ""
) -> bool:
    own_root = finding.root or plan_root
    return (
        (not root or (own_root is not None and inside(root) == inside(own_root)))
        and environment in ("", finding.environment)
        and (is_within(finding.address, address) or is_within(without_keys(finding.address), address))
    )
