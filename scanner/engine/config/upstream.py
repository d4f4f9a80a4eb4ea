"""Which part and release of terraform-aws-modules/eks/aws a call uses."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum

from kb import releases
from kb.versions import Constraint, Version, VersionError
from scanner.engine.config.addresses import ModuleSource

PACKAGE = "terraform-aws-modules/eks/aws"
_DEFAULT_BRANCHES = (None, "master", "main", "HEAD")


class Component(StrEnum):
    CLUSTER = ""
    MANAGED_GROUP = "modules/eks-managed-node-group"
    SELF_MANAGED_GROUP = "modules/self-managed-node-group"
    FARGATE_PROFILE = "modules/fargate-profile"
    KARPENTER = "modules/karpenter"
    OTHER = "other"


@dataclass(frozen=True)
class Upstream:
    component: Component
    source: ModuleSource
    constraint: str | None
    version: Version | None
    version_source: str

    @classmethod
    def identify(
        cls,
        source: ModuleSource,
        constraint: str | None,
        *,
        chosen: Version | None = None,
        installed: Version | None = None,
    ) -> Upstream | None:
        if source.package != PACKAGE:
            return None
        component = next((c for c in Component if c == source.subfolder), Component.OTHER)
        constraint = (constraint or source.ref) if source.is_registry else None
        if chosen:
            return cls(component, source, constraint, chosen, "option")
        version, basis = _by_constraint(constraint, installed) if source.is_registry else _by_ref(source.ref)
        return cls(component, source, constraint, version, basis if version else "unknown")


def _by_constraint(text: str | None, installed: Version | None) -> tuple[Version | None, str]:
    try:
        constraint = Constraint.parse(text or "")
    except VersionError:
        return None, "constraint"
    if installed and constraint.allows(installed):
        return installed, "installed"
    lowest = constraint.lowest()
    newer_than_facts = lowest if lowest and lowest > releases.latest() else None
    return releases.newest_matching(constraint) or newer_than_facts, "constraint" if text else "latest"


def _by_ref(ref: str | None) -> tuple[Version | None, str]:
    if ref is None or ref in _DEFAULT_BRANCHES:
        return releases.latest(), "latest"
    with suppress(VersionError):
        if ref.count(".") == 2:
            return Version.parse(ref.removeprefix("refs/").removeprefix("tags/")), "ref"
    return releases.at_commit(ref), "ref"
