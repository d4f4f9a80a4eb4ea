"""Cut plan JSON down to what a scanner reads, with none of the modules' own text."""

import hashlib
import re
from typing import Any

from tools.lab.checks import kept_attributes, matches
from tools.lab.scenario import Keep

Json = dict[str, Any]
_CALL_KEYS = ("source", "version_constraint", "depends_on")
_STATE_KEYS = ("address", "mode", "type", "name", "index", "depends_on", "deposed_key", "tainted")
_LONGEST_TEXT = 400
_INSTANCE_KEY = re.compile(r'\[(\d+|".*?")\]')
_REPETITION = ("count_expression", "for_each_expression")
_IDENTIFYING = ("id", "arn", "name", "name_prefix", "role", "policy_arn", "cluster_name", "principal_arn")


def trim(plan: Json, keep: Keep) -> Json:
    state = plan.get("prior_state", {}).get("values", {}).get("root_module", {})
    changes = plan.get("resource_changes", [])
    in_use = {_INSTANCE_KEY.sub("", it["address"]) for it in (*changes, *_state_resources(state))}
    configuration = plan["configuration"]
    return _pick(plan, "format_version", "terraform_version", "errored") | {
        "resource_drift": list(map(_drift, plan.get("resource_drift", ()))),
        "resource_changes": [_change(it, kept_attributes(keep, it["address"])) for it in changes],
        "prior_state": {"values": {"root_module": _state(state)}},
        "configuration": {
            "provider_config": {
                key: _pick(provider, "name", "full_name", "version_constraint", "module_address")
                for key, provider in configuration.get("provider_config", {}).items()
                if provider["name"] == "aws"
            },
            "root_module": _module(configuration["root_module"], "", in_use, ours=True),
        },
    }


def _pick(document: Json, *keys: str) -> Json:
    return {key: document[key] for key in keys if key in document}


def _change(resource: Json, wanted: list[str]) -> Json:
    change = _pick(resource["change"], "actions", "before", "after", "after_unknown", "replace_paths")
    if change["actions"] == ["no-op"]:
        change |= dict.fromkeys(("before", "after"), _pick(change["before"] or {}, *_IDENTIFYING))
    elif resource["mode"] == "data":
        # A policy document's statements are the module's own text.
        change |= {side: _scalars(change.get(side)) for side in ("after", "after_unknown")}
    change = _digest_long_text(change)
    for side in ("before", "after"):
        for name, value in (resource["change"].get(side) or {}).items():
            if any(matches(pattern, name) for pattern in wanted):
                change[side][name] = value
    return resource | {"change": change}


def _drift(resource: Json) -> Json:
    change = _pick(resource["change"], "actions", "before", "after")
    before, after = change["before"], change["after"]
    if before and after:
        keys = [key for key in before if key in _IDENTIFYING or before[key] != after.get(key)]
        change |= {"before": _pick(before, *keys), "after": _pick(after, *keys)}
    return resource | {"change": _digest_long_text(change)}


def _digest_long_text(value: Any) -> Any:
    """Policies and user data shrink to a digest, which still tells whether two are equal."""
    if isinstance(value, dict):
        return {key: _digest_long_text(inner) for key, inner in value.items()}
    if isinstance(value, str) and len(value) > _LONGEST_TEXT:
        return f"(trimmed {hashlib.sha256(value.encode()).hexdigest()[:12]})"
    return value


def _scalars(values: Json | None) -> Json:
    return {key: value for key, value in (values or {}).items() if not isinstance(value, list | dict)}


def _state_resources(module: Json) -> list[Json]:
    nested = (resource for child in module.get("child_modules", ()) for resource in _state_resources(child))
    return [*module.get("resources", ()), *nested]


def _state(module: Json) -> Json:
    return _pick(module, "address") | {
        "resources": [_pick(resource, *_STATE_KEYS) for resource in module.get("resources", ())],
        "child_modules": list(map(_state, module.get("child_modules", ()))),
    }


def _module(module: Json, prefix: str, in_use: set[str], *, ours: bool) -> Json:
    """`ours` is false inside a downloaded module: there only references stay, and only of what is in use."""
    calls = {}
    for name, call in module.get("module_calls", {}).items():
        inside = f"{prefix}module.{name}."
        if ours or any(address.startswith(inside) for address in in_use):
            child = _module(call["module"], inside, in_use, ours=ours and call["source"].startswith("."))
            calls[name] = _pick(call, *_CALL_KEYS) | _inputs(call, ours) | {"module": child}
    return {
        "resources": [
            _pick(resource, "address", "mode", "type", "name", "depends_on") | _inputs(resource, ours)
            for resource in module.get("resources", ())
            if ours or prefix + resource["address"] in in_use
        ],
        "outputs": {
            name: _pick(output, "depends_on") | {"expression": _references(output.get("expression"))}
            for name, output in module.get("outputs", {}).items()
        },
        "module_calls": calls,
    }


def _inputs(block: Json, ours: bool) -> Json:
    inputs = _pick(block, "expressions", *_REPETITION)
    return inputs if ours else _references(inputs)


def _references(expression: Any) -> Any:
    """The same tree of expressions, without its constants and the branches that hold only those."""
    if isinstance(expression, list):
        return list(map(_references, expression))
    if not expression or "constant_value" in expression:
        return {}
    if "references" in expression:
        return _pick(expression, "references")
    return {key: kept for key, value in expression.items() if (kept := _references(value))}
