"""The cases that no recorded control shows."""

import pytest

from tools.lab.upgrade import changes, checks

GROUP = 'module.eks.module.group["web"]'
ADMIN, NODES = "arn:aws:iam::111122223333:role/admin", "arn:aws:iam::111122223333:role/nodes"
REFRESH = {"instance_refresh": [{"strategy": "Rolling", "triggers": ["tag"]}]}


def change(kind, actions, before, after, unknown=None, name="this"):
    details = {"actions": actions.split(), "before": before, "after": after, "after_unknown": unknown or {}}
    address = f"{GROUP}.{kind}.{name}"
    return {"address": address, "module_address": GROUP, "mode": "managed", "type": kind, "change": details}


def plan(*resources):
    return {"resource_changes": list(resources)}


def template(version):
    return {"launch_template": [{"id": "lt-1", "version": version}]}


def aws_auth(*roles):
    return {
        "metadata": [{"name": "aws-auth"}],
        "data": {"mapRoles": "".join(f'- "rolearn": "{it}"\n' for it in roles)},
    }


@pytest.mark.parametrize(
    ("kind", "before", "after", "rolls"),
    [
        ("aws_eks_node_group", template("1"), template("2"), True),
        ("aws_eks_node_group", {"release_version": "a"}, {"release_version": "b"}, True),
        ("aws_eks_node_group", {"version": "1.29"}, {"version": "1.30"}, True),
        ("aws_eks_node_group", {"labels": {"version": "1"}}, {"labels": {"version": "2"}}, False),
        ("aws_autoscaling_group", template("1") | REFRESH, template("2") | REFRESH, True),
        ("aws_autoscaling_group", template("1"), template("2"), False),
        ("aws_autoscaling_group", REFRESH, {"tag": [{"key": "a"}]} | REFRESH, True),
        ("aws_autoscaling_group", {"min_size": 0} | REFRESH, {"min_size": 1} | REFRESH, False),
    ],
)
def test_a_roll_fails_unless_it_was_announced(kind, before, after, rolls):
    update = plan(change(kind, "update", before, after))
    assert list(checks.failures(update, ["module.other"])) == ["announced"] * rolls
    assert checks.failures(update, [GROUP]) == {}


@pytest.mark.parametrize("kind", ["aws_autoscaling_group", "aws_eks_fargate_profile"])
@pytest.mark.parametrize("actions", ["delete", "forget", "create delete"])
def test_an_announcement_does_not_excuse_a_lost_group(kind, actions):
    assert list(checks.failures(plan(change(kind, actions, {}, None)), [GROUP])) == ["node-groups"]


@pytest.mark.parametrize(
    ("written", "fails"),
    [(aws_auth(NODES, ADMIN), False), (aws_auth(ADMIN), True), (aws_auth() | {"data": None}, True)],
    ids=["reordered", "shorter", "unknown"],
)
def test_aws_auth_that_is_forgotten_and_written_anew_must_keep_its_entries(written, fails):
    kind = "kubernetes_config_map_v1_data"
    handover = plan(
        change(kind, "forget", aws_auth(ADMIN, NODES), None),
        change(kind, "create", None, written, name="new"),
    )
    assert list(checks.failures(handover, [])) == ["aws-auth"] * fails


def test_changes_are_listed_by_attribute_without_those_between_null_and_empty():
    before = {"tags": {}, "key_name": "", "monitoring": [{"enabled": True}], "ids": ["a", "b"]}
    after = {"tags": None, "key_name": None, "monitoring": []}
    update = plan(change("aws_launch_template", "update", before, after, {"ids": True}))
    assert list(changes.describe(update)) == [
        f"update {GROUP}.aws_launch_template.this",
        "    monitoring[0].enabled: true -> null",
        '    ids: ["a", "b"] -> (known after apply)',
    ]
