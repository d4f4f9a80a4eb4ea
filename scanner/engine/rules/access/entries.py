"""The access entries that a configuration asks for, or that a plan shows."""

from scanner.engine.config.view import Cluster
from scanner.engine.plan import schema
from scanner.engine.plan.model import Change
from scanner.engine.rules.membership import resources_of

CREATOR_FLAG = "enable_cluster_creator_admin_permissions"
CREATOR_KEY = "cluster_creator"
BOOTSTRAPS_CREATOR = ("access_config", 0, "bootstrap_cluster_creator_admin_permissions")
# What has an entry, and the attribute that says whose. EKS makes those of its own groups.
ENTRY_HOLDERS = {
    schema.ACCESS_ENTRY: "principal_arn",
    schema.NODE_GROUP: "node_role_arn",
    schema.FARGATE_PROFILE: "pod_execution_role_arn",
}
_GRANTS = ("policy_associations", "kubernetes_groups")


def gives_the_caller_an_entry(cluster: Cluster) -> bool:
    """An item of `access_entries` with the flag's own key takes its place."""
    return (
        cluster.setting(CREATOR_FLAG).is_true and CREATOR_KEY not in cluster.setting("access_entries").entries
    )


def may_name_a_user(cluster: Cluster) -> bool:
    """Whether an entry other than the flag's may give somebody permissions."""
    grants = [
        *(e.written(name) for e in cluster.members("access_entries") for name in _GRANTS),
        *(e.argument("kubernetes_groups") for e in resources_of(cluster, schema.ACCESS_ENTRY)),
        *(e.argument("policy_arn") for e in resources_of(cluster, schema.ACCESS_POLICY)),
    ]
    return not all(grant.is_empty for grant in grants)


def principal_of(holder: Change) -> str:
    return holder.latest(ENTRY_HOLDERS[holder.address.type])
