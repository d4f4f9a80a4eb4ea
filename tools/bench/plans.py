"""Plans of any size: copies of a plan that the lab recorded, among made-up services."""

import json
import re
from collections.abc import Iterator
from typing import Any

from kb import catalogue

Json = dict[str, Any]
FINDING = "iam-attachment-create-before-destroy"
_RECORDING = catalogue.ENTRIES_FOLDER / "module-depends-on-cascade" / "recorded" / "2-access-entry"
_PROVIDER = "registry.terraform.io/hashicorp/aws"
_CHANGING = 20  # one service in so many gets a new tag


def of_size(characters: int, clusters: int) -> str:
    bare, sample = (len(plan_json(clusters, services)) for services in (0, _CHANGING))
    return plan_json(clusters, round((characters - bare) * _CHANGING / (sample - bare)))


def plan_json(clusters: int, services: int) -> str:
    """With all that Terraform writes of each resource: its change, both its states and its configuration."""
    modules = {f"cluster_{n}": _cluster(f"cluster_{n}") for n in range(clusters)}
    modules |= {f"service_{n}": _service(n) for n in range(services)}
    changes = [change for module in modules.values() for change in module["changes"]]
    calls = {name: {"source": module["source"], "module": module["body"]} for name, module in modules.items()}
    plan = {
        "format_version": "1.2",
        "terraform_version": "1.13.0",
        "planned_values": _values(modules, "after"),
        "resource_changes": changes,
        "prior_state": {"format_version": "1.0", "values": _values(modules, "before")},
        "configuration": {"root_module": {"module_calls": calls}},
        "complete": True,
        "errored": False,
    }
    return json.dumps(plan, separators=(",", ":"))


def plan_text(clusters: int) -> str:
    """What Terraform printed for the recorded plan, as if one root held so many of its cluster."""
    text = (_RECORDING / "02.txt").read_text()
    start, end = text.index("\n  # "), text.index("\nPlan: ")
    copies = (
        re.sub(r"(?m)^  # (?=[a-z])", f"  # module.cluster_{n}.", _renamed(text[start:end], f"cluster_{n}"))
        for n in range(clusters)
    )
    summary = re.sub(r"\d+(?= to )", lambda count: str(int(count[0]) * clusters), text[end:])
    return text[:start] + "".join(copies) + summary


def _renamed(text: str, name: str) -> str:
    return text.replace("shop", name).replace("workers-", f"{name}-workers-")


def _cluster(name: str) -> Json:
    plan = json.loads(_renamed((_RECORDING / "02.plan.json").read_text(), name))
    within = f"module.{name}"
    waits = {
        f"{within}.{resource['address']}": [f"{within}.{block}" for block in resource.get("depends_on", ())]
        for resource in _in_state(plan["prior_state"]["values"]["root_module"])
    }
    for change in plan["resource_changes"]:
        for side in ("before", "after"):
            change["change"][side] = _shallow(change["change"].get(side))
        change["address"] = f"{within}.{change['address']}"
        change["module_address"] = ".".join(filter(None, (within, change.get("module_address"))))
    body = plan["configuration"]["root_module"]
    return {"source": "./cluster", "body": body, "changes": plan["resource_changes"], "waits": waits}


def _shallow(value: Any, depth: int = 0) -> Any:
    """Without blocks inside blocks. One of those makes Trivy give up on the whole plan."""
    if isinstance(value, list):
        return [_shallow(item, depth) for item in value if depth < 2 or not isinstance(item, dict)]
    return (
        {key: _shallow(item, depth + 1) for key, item in value.items()} if isinstance(value, dict) else value
    )


def _in_state(module: Json) -> Iterator[Json]:
    yield from module.get("resources", ())
    for child in module.get("child_modules", ()):
        yield from _in_state(child)


def _service(number: int) -> Json:
    name, within = f"service-{number}", f"module.service_{number}"
    changes, blocks = [], []
    for kind, own in _attributes(name).items():
        tags = {"Name": name, "Team": f"team-{number % 40}", "Environment": "production"}
        arn = f"arn:aws:{kind.split('_')[1]}:eu-west-1:123456789012:{name}"
        before = own | {"arn": arn, "id": name, "region": "eu-west-1", "tags": tags, "tags_all": tags}
        after = before if number % _CHANGING else before | {"tags": tags | {"Owner": "payments"}}
        sensitive: Json = {"tags": {}, "tags_all": {}}
        identity = {"mode": "managed", "type": kind, "name": "this"}
        change = {
            "actions": ["no-op" if after is before else "update"],
            "before": before,
            "after": after,
            "after_unknown": {},
            "before_sensitive": sensitive,
            "after_sensitive": sensitive,
        }
        place = {"address": f"{within}.{kind}.this", "module_address": within, "provider_name": _PROVIDER}
        changes.append(place | identity | {"change": change})
        expressions = {key: {"references": [f"var.{key}"]} for key in (*list(own)[:3], "tags")}
        blocks.append(
            {"address": f"{kind}.this", **identity, "expressions": expressions, "schema_version": 0}
        )
    waits = {change["address"]: [changes[0]["address"]] for change in changes[1:]}
    return {"source": "./service", "body": {"resources": blocks}, "changes": changes, "waits": waits}


def _attributes(name: str) -> dict[str, Json]:
    statement = {"Effect": "Allow", "Action": ["s3:GetObject"], "Resource": f"arn:aws:s3:::{name}/*"}
    policy = json.dumps({"Version": "2012-10-17", "Statement": [statement]})
    rule = {"cidr_blocks": ["10.0.0.0/8"], "from_port": 443, "to_port": 443, "protocol": "tcp", "self": False}
    return {
        "aws_iam_role": {
            "name": name,
            "assume_role_policy": policy,
            "path": "/",
            "max_session_duration": 3600,
        },
        "aws_iam_policy": {"name": name, "policy": policy, "path": "/", "description": ""},
        "aws_iam_role_policy_attachment": {
            "role": name,
            "policy_arn": f"arn:aws:iam::123456789012:policy/{name}",
        },
        "aws_security_group": {"name": name, "vpc_id": "vpc-0a1b2c3d", "ingress": [rule], "egress": [rule]},
        "aws_s3_bucket": {"bucket": name, "force_destroy": False, "versioning": [{"enabled": True}]},
        "aws_sqs_queue": {"name": name, "delay_seconds": 0, "fifo_queue": False, "policy": policy},
        "aws_cloudwatch_log_group": {"name": f"/services/{name}", "retention_in_days": 30, "kms_key_id": ""},
        "aws_route53_record": {
            "name": f"{name}.example.com",
            "type": "A",
            "records": ["10.0.0.1"],
            "ttl": 60,
        },
    }


def _values(modules: dict[str, Json], side: str) -> Json:
    children = []
    for name, module in modules.items():
        resources: list[Json] = [
            {key: change[key] for key in ("address", "mode", "type", "name", "provider_name")}
            | {"schema_version": 0, "values": change["change"][side], "sensitive_values": {}}
            | ({"depends_on": module["waits"].get(change["address"], [])} if side == "before" else {})
            for change in module["changes"]
            if change["change"].get(side)
        ]
        children.append({"address": f"module.{name}", "resources": resources})
    return {"root_module": {"child_modules": children}}
