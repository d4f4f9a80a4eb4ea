"""What an upgrade's plan must not do. Each check gives the reasons why it fails."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from tools.lab.upgrade.changes import Json, changed

_GROUPS = ("aws_eks_node_group", "aws_autoscaling_group", "aws_eks_fargate_profile")
_AWS_AUTH_ENTRY = re.compile(r"arn:[\w-]+:iam::\d+:[\w+=,.@/-]+|\b\d{12}\b")


def failures(plan: Json, announced: Collection[str]) -> dict[str, list[str]]:
    """By the name of each check that fails."""
    resources = [it for it in plan.get("resource_changes", ()) if it["mode"] == "managed"]
    found = {
        "cluster": _lost(resources, ("aws_eks_cluster",)),
        "node-groups": _lost(resources, _GROUPS),
        "aws-auth": _aws_auth_lost(resources),
        "policies": _detached_though_attached(resources),
        "announced": (
            f"{group} rolls its nodes ({', '.join(causes)}), and was not announced"
            for group, causes in rolling(plan).items()
            if group not in announced
        ),
    }
    return {name: reasons for name, check in found.items() if (reasons := list(check))}


def rolling(plan: Json) -> dict[str, list[str]]:
    """The groups that stay but replace their nodes, by module address, with the attributes that do it."""
    groups = {}
    for resource in plan.get("resource_changes", ()):
        if resource["change"]["actions"] == ["update"] and (starts := _starts_a_roll(resource)):
            causes = [it.path for it in changed(resource) if it.path.startswith(starts)]
            if causes:
                groups[resource.get("module_address", resource["address"])] = causes
    return groups


def _starts_a_roll(resource: Json) -> tuple[str, ...]:
    if resource["type"] == "aws_eks_node_group":
        return ("launch_template", "release_version", "version")
    refresh = resource["change"]["after"].get("instance_refresh")
    if resource["type"] == "aws_autoscaling_group" and refresh:
        return ("launch_template", "mixed_instances_policy", *(refresh[0].get("triggers") or ()))
    return ()


def _lost(resources: list[Json], types: tuple[str, ...]) -> Iterator[str]:
    for resource in resources:
        actions = resource["change"]["actions"]
        if resource["type"] in types and ("delete" in actions or "forget" in actions):
            fate = "replaced" if "create" in actions else "deleted" if "delete" in actions else "forgotten"
            yield f"{resource['address']} is {fate}"


def _aws_auth_lost(resources: list[Json]) -> Iterator[str]:
    """Deleting the resource locks people out, and so does writing a shorter list over the old one."""
    holders = [it for it in resources if it["type"].startswith("kubernetes_config_map") and _is_aws_auth(it)]
    mapped = {entry for it in holders for entry in _entries(it["change"]["before"])}
    for resource in holders:
        change = resource["change"]
        if "delete" in change["actions"]:
            yield f"{resource['address']} is deleted"
        elif change["actions"] in (["create"], ["update"]):
            for entry in sorted(mapped - _entries(change["after"])):
                yield f"{resource['address']} is not known to keep {entry}"


def _is_aws_auth(resource: Json) -> bool:
    values = resource["change"]["before"] or resource["change"]["after"]
    return any(it.get("name") == "aws-auth" for it in values.get("metadata", ()))


def _entries(values: Json | None) -> set[str]:
    texts = ((values or {}).get("data") or {}).values()
    return {entry for text in texts for entry in _AWS_AUTH_ENTRY.findall(text or "")}


def _detached_though_attached(resources: list[Json]) -> Iterator[str]:
    """Two addresses for one attachment: the detach may come last, and Terraform reports success."""
    attachments = [it for it in resources if it["type"] == "aws_iam_role_policy_attachment"]
    wanted = [_pair(it["change"]["after"]) for it in attachments if it["change"]["after"]]
    for resource in attachments:
        if "delete" in resource["change"]["actions"] and _pair(resource["change"]["before"]) in wanted:
            yield f"{resource['address']} detaches a policy that its role is meant to keep"


def _pair(attachment: Json) -> tuple[Any, Any]:
    return attachment.get("role"), attachment.get("policy_arn")
