"""Each kind of expectation can hold, and can fail."""

import pytest

from tools.lab.checks import Outcome, PolicyCall, unmet, unused
from tools.lab.scenario import Expectation

OUTCOME = Outcome(
    failed=False,
    output="addon: Creation complete after 20s\nnodes[0]: Creating...\n",
    plan={
        "resource_changes": [
            {"address": 'link["a"]', "change": {"actions": ["create", "delete"]}},
            {"address": 'link["b"]', "change": {"actions": ["no-op"]}},
            {"address": 'link["b"]', "deposed": "1f", "change": {"actions": ["delete"]}},
        ]
    },
    policies={"node-123": ["Cni", "Own-456"]},
    policy_calls=[PolicyCall("Attach", "node-123", "Worker"), PolicyCall("Detach", "node-123", "Worker")],
)


def test_nothing_is_reported_when_all_holds():
    expect = Expectation(
        output=["addon: Creation complete*s", "nodes[0]: Creating"],
        actions={'link["a"]': "+/-", 'link["b"]': "no-op", "* (deposed)": "delete"},
        policies={"node-*": ["Own-*", "Cni"]},
        policy_calls={"node-* Worker": ["Attach", "Detach"], "node-* Cni": []},
    )
    assert list(unmet(expect, OUTCOME)) == []


@pytest.mark.parametrize(
    ("expect", "problem"),
    [
        (Expectation(fails=True), "should have failed"),
        (Expectation(output=["Error"]), "not in the output"),
        (Expectation(output=["nodes[0]", "addon"]), "out of order"),
        (Expectation(actions={'link["a"]': "-/+"}), "found +/-"),
        (Expectation(actions={"link[*]": "+/-"}), "found no-op"),
        (Expectation(actions={"misspelt": "no-op"}), "nothing matches"),
        (Expectation(policies={"node-*": ["Cni"]}), "Own-456"),
        (Expectation(policies={"gone-*": []}), "nothing matches"),
        (Expectation(policy_calls={"node-* Worker": ["Detach", "Attach"]}), "expected calls"),
        (Expectation(policy_calls={"node-* *": []}), "Worker"),
    ],
)
def test_an_unmet_expectation_is_named(expect, problem):
    [reported] = unmet(expect, OUTCOME)
    assert problem in reported


def test_keeping_a_resource_that_the_plan_lacks_is_reported():
    [reported] = unused({"link[*]": ["id"], "misspelt": ["id"]}, OUTCOME)
    assert "misspelt" in reported


def test_a_failure_must_be_expected():
    assert list(unmet(Expectation(), Outcome(failed=True, output=""))) == ["the command failed"]
