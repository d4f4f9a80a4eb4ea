"""Synthetic plans with a `configuration`."""

from tests.support import UNKNOWN, change

POLICY = "arn:aws:iam::aws:policy/AmazonEKSWorkerNodePolicy"


def refs(*names):
    return {"references": list(names)}


def block(address, depends_on=(), **expressions):
    return {"address": address, "expressions": expressions, "depends_on": list(depends_on)}


def module(*resources, depends_on=(), inputs=None, outputs=None, **calls):
    outputs = {name: {"expression": value} for name, value in (outputs or {}).items()}
    body = {"resources": list(resources), "outputs": outputs, "module_calls": calls}
    return {"source": "./local", "depends_on": list(depends_on), "expressions": inputs or {}, "module": body}


def configuration(*resources, **calls):
    return {"root_module": module(*resources, **calls)["module"]}


def retagged(address):
    return change(address, "update", {"tags": {"a": "1"}}, {"tags": {"a": "2"}})


def late_read(address, reason="read_because_dependency_pending"):
    return change(address, "read", None, {"id": UNKNOWN}, reason=reason)


def attachment(address, action="+/-", *, role="nodes", policy=UNKNOWN, old_policy=POLICY, **fields):
    before, after = {"role": "nodes", "policy_arn": old_policy}, {"role": role, "policy_arn": policy}
    forcing = [name for name in before if before[name] != after[name]]
    return change(address, action, before, after, forcing=forcing, **fields)


def cascade(prefix="module.workers", action="+/-"):
    return [
        late_read(f"{prefix}.data.aws_partition.current"),
        attachment(f"{prefix}.aws_iam_role_policy_attachment.this", action),
    ]


def workers(*depends_on):
    return module(
        block("data.aws_partition.current"),
        block("aws_iam_role_policy_attachment.this", policy_arn=refs("data.aws_partition.current.partition")),
        depends_on=depends_on,
    )
