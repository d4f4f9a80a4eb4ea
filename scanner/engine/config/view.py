"""The upstream module's calls as rules see them: under the names of the newest release, whatever the version."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING

from kb.versions import Version
from scanner.engine.address import join
from scanner.engine.config.calls import Call
from scanner.engine.config.evaluation.values import ABSENT, Value, map_of, unresolved
from scanner.engine.config.scope import Instance
from scanner.engine.config.upstream import Component, Upstream
from scanner.engine.findings import Location

if TYPE_CHECKING:
    from scanner.engine.config.root import Root

_CLUSTER_NAMES_BEFORE_21 = {
    "name": "cluster_name",
    "kubernetes_version": "cluster_version",
    "addons": "cluster_addons",
    "additional_security_group_ids": "cluster_additional_security_group_ids",
    "service_ipv4_cidr": "cluster_service_ipv4_cidr",
}
_CLUSTER_NAMES_BEFORE_18 = {
    "create": "create_eks",
    "create_iam_role": "manage_cluster_iam_resources",
    "iam_role_name": "cluster_iam_role_name",
    "subnet_ids": "subnets",
    "eks_managed_node_groups": "node_groups",
    "eks_managed_node_group_defaults": "node_groups_defaults",
}


class GroupKind(StrEnum):
    """Each value is the name of the cluster module's call of that submodule."""

    MANAGED = "eks_managed_node_group"
    SELF_MANAGED = "self_managed_node_group"
    FARGATE = "fargate_profile"


_GROUP_KINDS = {
    Component.MANAGED_GROUP: GroupKind.MANAGED,
    Component.SELF_MANAGED_GROUP: GroupKind.SELF_MANAGED,
    Component.FARGATE_PROFILE: GroupKind.FARGATE,
}


def input_name(upstream: Upstream, name: str) -> str:
    """What this release calls the input that the newest release calls `name`."""
    major = upstream.version.major if upstream.version else 0
    if upstream.component is Component.CLUSTER and major < 21:
        return (major < 18 and _CLUSTER_NAMES_BEFORE_18.get(name)) or _CLUSTER_NAMES_BEFORE_21.get(name, name)
    if upstream.component is Component.KARPENTER and major < 20 and name == "create_node_iam_role":
        return "create_iam_role"
    return name


@dataclass(eq=False)
class EksCall:
    """One instance of the upstream module or of one of its submodules."""

    root: Root
    upstream: Upstream
    address: str
    location: Location
    arguments: Value
    call: Call | None = None  # None when Terragrunt runs the module as the root

    @property
    def version(self) -> Version:
        assert self.upstream.version is not None
        return self.upstream.version

    @property
    def component(self) -> Component:
        return self.upstream.component

    @property
    def is_created(self) -> bool:
        return not self.setting("create").is_false

    @cached_property
    def groups(self) -> list[Group]:
        kind = _GROUP_KINDS.get(self.component)
        return [Group(self, kind, None, self.arguments)] if kind else []

    def setting(self, name: str) -> Value:
        return self.arguments.get(input_name(self.upstream, name))


class Cluster(EksCall):
    @cached_property
    def groups(self) -> list[Group]:
        return [group for kind in GroupKind for group in self._groups(kind)] if self.is_created else []

    def _groups(self, kind: GroupKind) -> Iterator[Group]:
        declared = self.setting(f"{kind}s")
        defaults = self.setting(f"{kind}_defaults") if self.version.major < 21 else ABSENT
        for key, own in declared.entries.items():
            yield Group(self, kind, key, own, defaults)
        if declared.is_unresolved or declared.partial:
            yield Group(self, kind, None, unresolved(declared), defaults)


@dataclass(eq=False)
class Group:
    """A node group or a Fargate profile. With no key it is a call of its own, or stands for unknown groups."""

    owner: EksCall
    kind: GroupKind
    key: str | None
    own: Value
    defaults: Value = ABSENT

    @property
    def is_standalone(self) -> bool:
        return not isinstance(self.owner, Cluster)

    @property
    def address(self) -> str:
        if self.is_standalone:
            return self.owner.address
        suffix = "" if self.key is None else f"[{json.dumps(self.key, ensure_ascii=False)}]"
        return join(self.owner.address, f"module.{self.kind}{suffix}")

    @property
    def location(self) -> Location:
        return self.own.site or self.owner.location

    @property
    def is_created(self) -> bool:
        return not self.own.get("create").is_false

    @property
    def creates_role(self) -> bool:
        switch = "create_iam_instance_profile" if self.kind is GroupKind.SELF_MANAGED else "create_iam_role"
        return self.is_created and not self.setting(switch).is_false

    def setting(self, name: str) -> Value:
        if name == "subnet_ids" and self.owner.version.major < 18:
            name = "subnets"
        layers = [self.own.get(name), self.defaults.get(name)]
        if name in ("subnet_ids", "subnets") and not self.is_standalone:
            layers = [*(layer for layer in layers if not layer.is_null), self.owner.setting("subnet_ids")]
        present = [layer for layer in layers if not layer.is_absent]
        # An unresolved map may lack the key, and then the next layer counts.
        if len(present) > 1 and present[0].is_unresolved and name not in self.own.entries:
            return unresolved(*present).at(present[-1].site or self.location)
        return present[0] if present else ABSENT


def eks_call(root: Root, upstream: Upstream, instance: Instance) -> EksCall:
    assert instance.call is not None
    location = instance.block.location
    arguments = map_of({name: instance.argument(name) for name in instance.call.arguments}).at(location)
    return view_class(upstream)(root, upstream, instance.address, location, arguments, instance.call)


def view_class(upstream: Upstream) -> type[EksCall]:
    return Cluster if upstream.component is Component.CLUSTER else EksCall
