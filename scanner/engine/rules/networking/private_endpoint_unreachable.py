from collections.abc import Iterator

from kb import catalogue
from kb.entry import Severity
from scanner.engine.address import without_keys
from scanner.engine.config.root import Root
from scanner.engine.config.view import Cluster
from scanner.engine.findings import Finding
from scanner.engine.plan import schema
from scanner.engine.plan.model import Action, Change
from scanner.engine.plan.view import PlanView
from scanner.engine.rules import config_rule, plan_rule
from scanner.engine.rules.kubernetes_providers.connections import deployed_to
from scanner.engine.rules.networking.security_group_rules import CLUSTER, PRIMARY, rules_on
from scanner.engine.rules.results import likely, possible

SLUG = "private-endpoint-unreachable"
_PUBLIC = "endpoint_public_access"
_FIX = "Set {} = true with a CIDR list, or run inside the network and admit that range on port 443."


@config_rule(SLUG)
def closed_to_terraform(root: Root) -> Iterator[Finding]:
    """Whoever wrote `false` has usually thought about the way in; whoever got the default has not."""
    for cluster in root.clusters:
        public, name = cluster.setting(_PUBLIC), cluster.spelling(_PUBLIC)
        if not (public.is_false and catalogue.get(SLUG).affects(cluster.version)):
            continue
        is_default, ranges = cluster.written(_PUBLIC).is_absent, cluster.written(f"{_PUBLIC}_cidrs")
        if _needs_the_api(cluster) and not _may_have_a_way_in(cluster):
            yield (likely if is_default else possible)(
                cluster,
                "This root's Kubernetes resources time out unless Terraform runs on the cluster's nodes: "
                f"{name} is {'off by default' if is_default else 'off'}, and no rule here admits others.",
                _FIX.format(name),
                at=public,
            )
        elif is_default and not ranges.is_empty:
            yield likely(
                cluster,
                f"These ranges cannot reach the API server: {name} is off by default.",
                f"Set {name} = true, or remove the list.",
                at=ranges,
                severity=Severity.MEDIUM,
            )


def _needs_the_api(cluster: Cluster) -> bool:
    direct = (use.connection for use in deployed_to(cluster) if use.connection)
    return any(it.cluster is cluster and it.setting("proxy_url").is_empty for it in direct)


def _may_have_a_way_in(cluster: Cluster) -> bool:
    rules = [*rules_on(cluster, CLUSTER), *rules_on(cluster, PRIMARY)]
    return any(rule.may_admit(443, ()) for rule in rules) or not all(
        cluster.setting(name).is_empty for name in ("additional_security_group_ids", "security_group_id")
    )


@plan_rule(SLUG)
def public_access_goes_off(view: PlanView) -> Iterator[Finding]:
    for cluster in view.of_type(schema.CLUSTER):
        if cluster.action is Action.UPDATE and _flips(cluster, _PUBLIC, to=False):
            yield (likely if _follows_the_default(view, cluster) else possible)(
                cluster,
                "This apply closes the public endpoint. Laptops and hosted CI lose the cluster, "
                "and later plans fail if they read Kubernetes resources.",
                _FIX.format(_PUBLIC) + " Up to module 20 the input's name starts with cluster_.",
            )


def _flips(cluster: Change, name: str, *, to: bool) -> bool:
    return cluster.new("vpc_config", 0, name) is to and cluster.old("vpc_config", 0, name) is (not to)


def _follows_the_default(view: PlanView, cluster: Change) -> bool:
    for call in view.eks_calls:
        if call.module.address == without_keys(cluster.address.module):
            return {_PUBLIC, f"cluster_{_PUBLIC}"}.isdisjoint(call.module.call.get("expressions") or {})
    # Text does not show the inputs, but release 19 swapped both defaults at once.
    return bool(cluster.address.module) and _flips(cluster, "endpoint_private_access", to=True)
