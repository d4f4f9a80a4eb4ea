"""Hand-written IAM role policy attachments whose role or policy can go unknown in a plan."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from scanner.engine.config.deferral import Deferral
from scanner.engine.config.evaluation.values import Value
from scanner.engine.config.graph import ARGUMENT, EXPANSION, Edge, Vertex
from scanner.engine.config.hcl.syntax import Block, Literal, TupleOf
from scanner.engine.config.hcl.walking import mentions
from scanner.engine.config.root import Root
from scanner.engine.config.scope import Instance
from scanner.engine.config.upstream import Component
from scanner.engine.findings import Location, Step

_SETTING = "create_before_destroy"
_EKS_POLICIES = ("AmazonEKS", "AmazonEBSCSIDriver")
_WITH_CREATE_FIRST = (Component.CLUSTER, Component.MANAGED_GROUP, Component.SELF_MANAGED_GROUP)
# The upstream inputs that reach its launch templates and node groups, which are create_before_destroy.
_REACHING_INPUTS = (
    "iam_role_arn",
    "iam_instance_profile_arn",
    "eks_managed_node_group",
    "self_managed_node_group",
)


@dataclass(frozen=True)
class FragileAttachment:
    instance: Instance
    attribute: str
    deferral: Deferral
    creates_first: Step | None  # where its create_before_destroy is written or inherited from
    serves_eks: bool


def fragile_attachments(root: Root) -> Iterator[FragileAttachment]:
    for instance in root.resources("aws_iam_role_policy_attachment"):
        for attribute in ("policy_arn", "role"):
            for deferral in late_values(root, instance, attribute):
                origin = _create_first_origin(root, instance)
                yield FragileAttachment(instance, attribute, deferral, origin, _serves_eks(root, instance))


def late_values(root: Root, instance: Instance, *path: str) -> list[Deferral]:
    """The deferrals behind an argument, unless `ignore_changes` keeps the old value."""
    return [] if _ignores(instance.block, path) else root.deferrals.behind(instance.setting(*path))


def _ignores(block: Block, path: tuple[str, ...]) -> bool:
    for lifecycle in block.nested("lifecycle"):
        if ignored := lifecycle.attributes.get("ignore_changes"):
            items = ignored.expression.items if isinstance(ignored.expression, TupleOf) else ()
            quoted = [(str(item.value),) for item in items if isinstance(item, Literal)]
            names = [*quoted, *(mention.names for mention in mentions(ignored.expression))]
            if any(name in (("all",), path[: len(name)]) for name in names):
                return True
    return False


def _own_setting(block: Block | None) -> Location | None:
    settings = (
        [lifecycle for lifecycle in block.nested("lifecycle") if _SETTING in lifecycle.attributes]
        if block
        else []
    )
    is_on = settings and settings[-1].constant(_SETTING) in (True, "true")
    return settings[-1].attributes[_SETTING].location if is_on else None


def _create_first_origin(root: Root, instance: Instance) -> Step | None:
    """Terraform passes create_before_destroy on to everything that such a resource depends on."""
    own = Vertex(instance.scope.node, "resource", instance.block.labels)
    if location := _own_setting(instance.block):
        return Step(own.address, f"sets {_SETTING}", location)
    for vertex, location in _create_first_vertices(root):
        if any(
            edge.target == own
            for edge in root.graph.reachable([Edge(vertex, vertex)], lambda edge: edge.sure)
        ):
            holder = vertex.call.address if vertex.call else vertex.address
            return Step(holder, f"depends on the attachment, and passes its {_SETTING} on to it", location)
    return None


def _create_first_vertices(root: Root) -> Iterator[tuple[Vertex, Location]]:
    for node in root.nodes:
        for labels in node.module.labels("resource", holding=_SETTING):
            if location := _own_setting(node.module.block("resource", *labels)):
                yield Vertex(node, "resource", labels), location
        for call in node.followed_calls:
            if call.upstream and call.upstream.component in _WITH_CREATE_FIRST:
                yield Vertex(node, EXPANSION, (call.name,)), call.block.location
                for name, attribute in call.arguments.items():
                    if name.startswith(_REACHING_INPUTS):
                        yield Vertex(node, ARGUMENT, (call.name, name)), attribute.location


def _serves_eks(root: Root, attachment: Instance) -> bool:
    if any(name in attachment.argument("policy_arn").outline for name in _EKS_POLICIES):
        return True
    roles = [call.setting("iam_role_arn") for call in root.eks_calls]
    roles += (group.setting("iam_role_arn") for group in root.groups)
    roles += (cluster.argument("role_arn") for cluster in root.resources("aws_eks_cluster"))
    roles += (group.argument("node_role_arn") for group in root.resources("aws_eks_node_group"))
    return any(_blocks(attachment.argument("role")) & _blocks(role) for role in roles)


def _blocks(value: Value) -> set[object]:
    return {(r.scope, r.kind, r.labels) for r in value.references if r.labels[0] == "aws_iam_role"}
