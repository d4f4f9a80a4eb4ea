from collections.abc import Iterator
from typing import NamedTuple

from kb import catalogue
from scanner.engine.address import join
from scanner.engine.config.evaluation.values import GAP, Value
from scanner.engine.config.root import Root
from scanner.engine.config.sections import Section
from scanner.engine.config.upstream import Component
from scanner.engine.config.view import EksCall, GroupKind
from scanner.engine.findings import Confidence, Finding
from scanner.engine.rules import config_rule

SLUG = "name-prefix-too-long"
_LONGEST_NAME = 64
_LONGEST_PREFIX = 38  # the provider appends 26 characters
_GROUP_SUFFIXES = {
    GroupKind.MANAGED: "-eks-node-group",
    GroupKind.SELF_MANAGED: "-node-group",
    GroupKind.FARGATE: "",
}


class _Role(NamedTuple):
    owner: Section
    inputs: str  # how its inputs begin: iam_role stands for iam_role_name and iam_role_use_name_prefix
    stem: Value  # what its name is built from, unless one is given
    added: str  # what the module adds to the stem
    separator: str = "-"


@config_rule(SLUG)
def role_name_over_the_limit(root: Root) -> Iterator[Finding]:
    for role in _roles(root):
        given = role.owner.setting(f"{role.inputs}_name")
        is_prefix = role.owner.setting(f"{role.inputs}_use_name_prefix").is_true
        source, added = (role.stem, role.added) if given.is_empty else (given, "")
        added += role.separator if is_prefix else ""
        # What is unresolved counts as empty, so this is the least that it can be.
        length = len(source.outline.replace(GAP, "") + added)
        limit = _LONGEST_PREFIX if is_prefix else _LONGEST_NAME
        if length > limit:
            yield Finding(
                confidence=Confidence.CERTAIN,
                message=(
                    f"The plan fails: this IAM role's name{'_prefix' * is_prefix} has "
                    f"{'at least ' * source.is_unresolved}{length} characters, and the limit is {limit}. "
                    f"The name that it is built from may have {limit - len(added)}."
                ),
                fix=(
                    f"Set a shorter {role.inputs}_name"
                    + f", or {role.inputs}_use_name_prefix = false beside it" * is_prefix
                    + ". Change it only where the role does not exist yet: a new name replaces it."
                ),
                address=join(role.owner.address, f"{role.inputs}_name"),
                location=source.site or role.owner.location,
            )


def _roles(root: Root) -> Iterator[_Role]:
    affects = catalogue.get(SLUG).affects
    for cluster in (cluster for cluster in root.clusters if affects(cluster.version)):
        name, separator = cluster.setting("name"), cluster.setting("prefix_separator")
        if cluster.setting("create_iam_role").is_true:
            yield _Role(cluster, "iam_role", name, "-cluster", separator.text or "-" * separator.is_absent)
        if cluster.has_auto_mode and cluster.setting("create_node_iam_role").is_true:
            yield _Role(cluster, "node_iam_role", name, "-eks-auto")
    for group in (group for group in root.groups if affects(group.version)):
        if group.setting(group.role_switch).is_true:
            yield _Role(group, "iam_role", group.name, _GROUP_SUFFIXES[group.kind])
    for karpenter in root.calls_of(Component.KARPENTER):
        yield from _karpenter_roles(root, karpenter)


def _karpenter_roles(root: Root, karpenter: EksCall) -> Iterator[_Role]:
    name = karpenter.setting("cluster_name")
    for cluster in root.clusters:
        if name.target and name.site and cluster.supplies(name, "cluster_name"):
            name = cluster.setting("name").at(name.site)
    # Before 20, iam_role meant the nodes' role, and the controller's was irsa.
    has_irsa_inputs = karpenter.reads("create_irsa")
    if karpenter.setting("create_node_iam_role").is_true:
        yield _Role(karpenter, "iam_role" if has_irsa_inputs else "node_iam_role", name, "Karpenter-")
    controller = "irsa" if has_irsa_inputs else "iam_role"
    if karpenter.setting(f"create_{controller}").is_true:
        yield _Role(karpenter, controller, name, "KarpenterIRSA-")
