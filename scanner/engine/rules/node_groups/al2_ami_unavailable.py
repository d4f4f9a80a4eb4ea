import re
from collections.abc import Iterator

from kb.releases.support import support
from kb.versions import Version
from scanner.engine.address import is_within
from scanner.engine.config.evaluation.values import Value
from scanner.engine.config.root import Root
from scanner.engine.config.view import GroupKind
from scanner.engine.findings import Finding
from scanner.engine.plan import schema
from scanner.engine.plan.model import Action, Change
from scanner.engine.plan.view import PlanView
from scanner.engine.rules import config_rule, plan_rule
from scanner.engine.rules.node_groups import images, planned
from scanner.engine.rules.node_groups.declared import (
    kubernetes_version,
    minor,
    node_groups,
    version_in,
)
from scanner.engine.rules.node_groups.images import System
from scanner.engine.rules.results import certain, possible

SLUG = "al2-ami-unavailable"
_MOVE = (
    "Move the group to AL2023 or Bottlerocket with ami_type, and port its user data, "
    "before the cluster's upgrade."
)
_KUBERNETES_IN_NAME = re.compile(r"[/-](1\.\d\d)[/-]")


@config_rule(SLUG)
def group_on_al2(root: Root) -> Iterator[Finding]:
    last = _last_version()
    for group in node_groups(root, SLUG):
        version, has_stock_image = kubernetes_version(group), group.setting("ami_id").is_empty
        # Before 18, groups do not follow the cluster's version.
        if version is None or group.version.major < 18 or images.stock_system(group) is not System.AL2:
            continue
        ami_type = group.setting("ami_type")
        fix = _MOVE if group.reads("ami_type") else "Upgrade the module to 20.9.0 or later. " + _MOVE
        if version > last and has_stock_image:
            message = (
                f"This group cannot run Kubernetes {minor(version)}: "
                f"Amazon Linux 2 images end at {minor(last)}."
            )
            yield certain(group, message, fix, at=ami_type)
        elif version > last and images.reads_stock_image(group):
            yield certain(
                group,
                f"The plan will fail: even with ami_id set, the module looks up an Amazon Linux 2 image for "
                f"Kubernetes {minor(version)}, and there is none after {minor(last)}.",
                "If the image is AL2023 or Bottlerocket, say so in ami_type. Otherwise "
                + (
                    "set use_latest_ami_release_version = false."
                    if group.kind is GroupKind.MANAGED
                    else "upgrade the module to 21.17.1 or later."
                ),
                at=ami_type,
            )
        elif version == last and has_stock_image:
            message = (
                "This group cannot follow the next cluster upgrade: "
                f"Amazon Linux 2 images end at {minor(last)}."
            )
            yield possible(group, message, fix, at=ami_type)


@config_rule(SLUG)
def own_lookup_of_al2(root: Root) -> Iterator[Finding]:
    for lookup in (it for type_name in images.LOOKUP_TYPES for it in root.resources(type_name, "data")):
        names = list(images.names_sought(lookup))
        if not names or not all(_seeks_missing_image(name) for name in names):
            continue
        # With an unresolved count, the lookup may never be made.
        is_sure = lookup.key is not None or not lookup.bindings
        yield (certain if is_sure else possible)(
            lookup,
            "This lookup fails the plan: there is no Amazon Linux 2 image after Kubernetes "
            f"{minor(_last_version())}.",
            "Look up an AL2023 or Bottlerocket image, and give the group the matching ami_type.",
            at=names[0],
        )


@config_rule(SLUG)
def own_group_on_al2(root: Root) -> Iterator[Finding]:
    for group in root.resources(schema.NODE_GROUP):
        if _is_missing(group.setting("ami_type").text, group.setting("version").text):
            message = (
                "EKS will refuse this group: Amazon Linux 2 images end at Kubernetes "
                f"{minor(_last_version())}."
            )
            yield certain(group, message, _MOVE, at=group.setting("ami_type"))


@plan_rule(SLUG)
def planned_on_al2(plan: PlanView) -> Iterator[Finding]:
    message = (
        "This apply will fail at the node group: "
        f"Amazon Linux 2 images end at Kubernetes {minor(_last_version())}."
    )
    return planned.one_per_call(
        certain(group, message, _MOVE)
        for group in (*planned.new_groups(plan), *planned.updated(plan, schema.NODE_GROUP))
        if _is_missing(group.new("ami_type"), _planned_version(plan, group))
    )


def _planned_version(plan: PlanView, group: Change) -> object:
    """A new group that names no version gets its cluster's."""
    clusters = (c for c in plan.of_type(schema.CLUSTER) if is_within(group.address.text, c.address.module))
    versions = [cluster.new("version") for cluster in clusters]
    follows = group.is_unknown("version") and group.action is not Action.UPDATE and len(versions) == 1
    return versions[0] if follows else group.new("version")


def _last_version() -> Version:
    return support().ami_families[System.AL2.name]


def _is_missing(ami_type: object, kubernetes: object) -> bool:
    version = version_in(kubernetes)
    return images.system_of_type(ami_type) is System.AL2 and version is not None and version > _last_version()


def _seeks_missing_image(name: Value) -> bool:
    version = _KUBERNETES_IN_NAME.search(name.outline)
    is_al2 = images.system_of_name(name) is System.AL2
    return is_al2 and version is not None and Version.parse(version[1]) > _last_version()
