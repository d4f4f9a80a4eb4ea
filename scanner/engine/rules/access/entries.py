"""The access entries that a configuration asks for."""

from collections.abc import Hashable, Iterator

from scanner.engine.config.evaluation.values import Value
from scanner.engine.config.root import Root
from scanner.engine.config.scope import Instance
from scanner.engine.config.view import Cluster
from scanner.engine.plan import schema
from scanner.engine.rules.access.identities import identity, is_one_object

CREATOR_FLAG = "enable_cluster_creator_admin_permissions"
CREATOR_KEY = "cluster_creator"
_GRANTS = ("policy_associations", "kubernetes_groups")


def gives_the_caller_an_entry(cluster: Cluster) -> bool:
    """An item of `access_entries` with the flag's own key takes its place."""
    return (
        cluster.setting(CREATOR_FLAG).is_true and CREATOR_KEY not in cluster.setting("access_entries").entries
    )


def cluster_named(root: Root, name: Value) -> Hashable | None:
    """The Cluster that a `cluster_name` surely means, or else the identity of that name."""
    key = identity(name)
    matching = [
        cluster
        for cluster in root.clusters
        if (cluster.supplies(name, "cluster_name", "cluster_id") and all(map(is_one_object, name.references)))
        or (key is not None and key == identity(cluster.setting("name")))
    ]
    return None if matching[1:] else next(iter(matching), key)


def own_resources(cluster: Cluster, type_name: str) -> Iterator[Instance]:
    """The user's resources of a type that may belong to this cluster."""
    for resource in cluster.root.resources(type_name):
        named = cluster_named(cluster.root, resource.argument("cluster_name"))
        if named is cluster or not isinstance(named, Cluster):
            yield resource


def may_name_a_user(cluster: Cluster) -> bool:
    """Whether an entry other than the flag's may give somebody permissions."""
    grants = [
        *(e.written(name) for e in cluster.members("access_entries") for name in _GRANTS),
        *(e.argument("kubernetes_groups") for e in own_resources(cluster, schema.ACCESS_ENTRY)),
        *(e.argument("policy_arn") for e in own_resources(cluster, schema.ACCESS_POLICY)),
    ]
    return not all(grant.is_empty for grant in grants)
