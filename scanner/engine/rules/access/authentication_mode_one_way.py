from collections.abc import Iterator

from kb.entry import Severity
from scanner.engine.config.root import Root
from scanner.engine.config.upstream import Component
from scanner.engine.config.view import Cluster
from scanner.engine.findings import Finding
from scanner.engine.phrases import listed
from scanner.engine.plan import schema
from scanner.engine.plan.model import Action, Change
from scanner.engine.plan.view import PlanView
from scanner.engine.rules import config_rule, plan_rule
from scanner.engine.rules.access import aws_auth
from scanner.engine.rules.access.entries import BOOTSTRAPS_CREATOR, CREATOR_FLAG
from scanner.engine.rules.results import certain, likely, possible

SLUG = "authentication-mode-one-way"
_MODES = ("CONFIG_MAP", "API_AND_CONFIG_MAP", "API")
_USE_BOTH = 'Set authentication_mode = "API_AND_CONFIG_MAP", under which aws-auth still works.'
_ENTRIES_FIRST = (
    "Create and test access entries in an apply of their own first: there is no way back from API."
)


@config_rule(SLUG)
def config_map_mode(root: Root) -> Iterator[Finding]:
    for cluster in root.clusters:
        mode = cluster.setting("authentication_mode")
        if mode.text != "CONFIG_MAP":
            continue
        if _asks_for_entries(cluster):
            message = (
                "The apply fails: this call creates access entries, which CONFIG_MAP mode does not accept."
            )
            yield likely(cluster, message, _USE_BOTH, at=mode)
        else:
            message = "This cluster cannot be rebuilt: from 20, no new cluster can be in CONFIG_MAP mode."
            yield possible(cluster, message, _USE_BOTH, at=mode)


@config_rule(SLUG)
def aws_auth_beside_api_mode(root: Root) -> Iterator[Finding]:
    modes = {cluster.setting("authentication_mode").text for cluster in root.clusters}
    if modes != {"API"}:
        return
    message = "These mappings give nobody access: a cluster in API mode ignores aws-auth."
    fix = "Give each of them an access entry, and remove this block."
    for call in root.calls_of(Component.AWS_AUTH):
        lists = [call.setting(f"aws_auth_{kind}") for kind in ("roles", "users", "accounts")]
        if call.setting("manage_aws_auth_configmap").is_true and any(value.elements for value in lists):
            yield likely(call, message, fix, severity=Severity.MEDIUM)
    for type_name in aws_auth.MAP_TYPES:
        for resource in (it for it in root.resources(type_name) if it.surely_exists):
            if any(it.get("name").text == "aws-auth" for it in resource.setting("metadata").elements):
                yield likely(resource, message, fix, severity=Severity.MEDIUM)


@plan_rule(SLUG)
def mode_change(plan: PlanView) -> Iterator[Finding]:
    for cluster in plan.of_type(schema.CLUSTER):
        old, new = cluster.old(*aws_auth.MODE), cluster.new(*aws_auth.MODE)
        bootstraps = cluster.new(*BOOTSTRAPS_CREATOR)
        if cluster.action is Action.CREATE and new == "CONFIG_MAP" and bootstraps is False:
            message = (
                "This apply will fail: EKS makes a CONFIG_MAP cluster only with its creator as administrator."
            )
            yield certain(cluster, message, _USE_BOTH)
        if cluster.action is not Action.UPDATE or old not in _MODES or new not in _MODES:
            continue
        steps = _MODES.index(new) - _MODES.index(old)
        if steps < 0:
            message = f"This apply will fail: EKS never goes back from {old} to {new}."
            yield certain(cluster, message, f'Set authentication_mode = "{old}".')
        elif steps > 1:
            message = "This apply will fail: EKS does not go from CONFIG_MAP to API in one step."
            yield certain(cluster, message, "Apply API_AND_CONFIG_MAP first, and test the access entries.")
        elif steps and new == "API":
            yield from _cut_off(plan, cluster)


def _asks_for_entries(cluster: Cluster) -> bool:
    return (
        cluster.setting(CREATOR_FLAG).is_true
        or bool(cluster.setting("access_entries").entries)
        or any(group.setting("create_access_entry").is_true for group in cluster.self_managed_node_groups)
    )


def _cut_off(plan: PlanView, cluster: Change) -> Iterator[Finding]:
    maps = [change for change in aws_auth.config_maps(plan) if plan.cluster_of(change) in (cluster, None)]
    mapped = {arn for change in maps for arn in aws_auth.mapped(change.old("data"))}
    if lost := aws_auth.without_entries(plan, mapped):
        names = listed(aws_auth.names(lost))
        message = f"This apply turns aws-auth off for good, and shows no access entry for {names}."
        report = likely if plan.shows_everything else possible
        yield report(cluster, message, _ENTRIES_FIRST, severity=Severity.CRITICAL)
    elif plan.shows_everything and not plan.for_cluster(cluster, schema.ACCESS_ENTRY):
        message = "This apply turns aws-auth off for good, and this root manages no access entry."
        yield possible(cluster, message, _ENTRIES_FIRST, severity=Severity.CRITICAL)
