"""Compare what a step did with what its scenario expects."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from operator import eq
from typing import Any, NamedTuple

from tools.lab.scenario import Expectation, Keep

_SYMBOLS = {("create", "delete"): "+/-", ("delete", "create"): "-/+"}


class PolicyCall(NamedTuple):
    action: str
    role: str
    policy: str


@dataclass(frozen=True)
class Outcome:
    failed: bool
    output: str
    plan: dict[str, Any] | None = None
    policies: dict[str, list[str]] = field(default_factory=dict)
    policy_calls: list[PolicyCall] = field(default_factory=list)


def matches(pattern: str, text: str) -> bool:
    """Only `*` is special, because addresses are full of brackets."""
    return re.fullmatch(_expression(pattern), text) is not None


def mentions(pattern: str, text: str) -> bool:
    return re.search(_expression(pattern), text) is not None


def kept_attributes(keep: Keep, address: str) -> list[str]:
    return [name for pattern, names in keep.items() if matches(pattern, address) for name in names]


def unmet(expect: Expectation, outcome: Outcome) -> Iterator[str]:
    if outcome.failed != expect.fails:
        yield "the command failed" if outcome.failed else "the command should have failed"
    yield from _missing_in_order(expect.output, outcome.output)
    yield from _differences("action", expect.actions, _actions(outcome.plan or {}))
    yield from _differences("policies", expect.policies, outcome.policies, _same_names)
    yield from _differences("calls", expect.policy_calls, _calls_by_pair(outcome))


def unused(keep: Keep, outcome: Outcome) -> Iterator[str]:
    addresses = [change["address"] for change in (outcome.plan or {}).get("resource_changes", ())]
    for pattern in keep:
        if not any(matches(pattern, address) for address in addresses):
            yield f"nothing in the plan matches {pattern}, so it cannot be kept"


def _expression(pattern: str) -> str:
    return ".*".join(map(re.escape, pattern.split("*")))


def _missing_in_order(patterns: list[str], output: str) -> Iterator[str]:
    position = 0
    for pattern in patterns:
        if found := re.compile(_expression(pattern)).search(output, position):
            position = found.end()
        else:
            yield f"{pattern!r} is {'out of order' if mentions(pattern, output) else 'not in the output'}"


def _same_names(patterns: list[str], names: list[str]) -> bool:
    return len(patterns) == len(names) and all(map(matches, sorted(patterns), sorted(names)))


def _differences(
    what: str, expected: dict[str, Any], actual: dict[str, Any], same: Callable[[Any, Any], bool] = eq
) -> Iterator[str]:
    for pattern, wanted in expected.items():
        found = {name: value for name, value in actual.items() if matches(pattern, name)}
        if not found:
            yield f"nothing matches {pattern}, so its {what} cannot be checked"
        for name, value in found.items():
            if not same(wanted, value):
                yield f"{name}: expected {what} {wanted}, found {value}"


def _actions(plan: dict[str, Any]) -> dict[str, str]:
    actions = {}
    for change in plan.get("resource_changes", ()):
        verbs = tuple(change["change"]["actions"])
        address = change["address"] + (" (deposed)" if "deposed" in change else "")
        actions[address] = _SYMBOLS.get(verbs, "/".join(verbs))
    return actions


def _calls_by_pair(outcome: Outcome) -> dict[str, list[str]]:
    """Pairs that were left alone are listed too, so that a scenario can expect no call at all."""
    calls: dict[str, list[str]] = {
        f"{role} {policy}": [] for role, policies in outcome.policies.items() for policy in policies
    }
    for call in outcome.policy_calls:
        calls.setdefault(f"{call.role} {call.policy}", []).append(call.action)
    return calls
