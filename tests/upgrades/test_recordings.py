"""The recorded upgrades are those of today's rewriter, and their plans pass the checks."""

import json
import shutil

import pytest
from click.testing import CliRunner

from eks_pitfalls.cli import main
from kb import recording
from tools.lab import modules
from tools.lab.scenario import read_files
from tools.lab.upgrade import case, checks, rewriter

CASES = [case.load(path) for path in case.paths()]
CONTROLS = [it for it in CASES if it.upgrades[0].by_hand]
REWRITES = [it for it in CASES if it not in CONTROLS]


def each(cases):
    return pytest.mark.parametrize("chosen", cases, ids=lambda it: it.name)


def run_of(chosen):
    return json.loads((chosen.recorded / recording.MANIFEST).read_bytes())


def takes_of(chosen):
    return zip(chosen.upgrades, run_of(chosen)["upgrades"], strict=True)


def plan_of(chosen, upgrade):
    return json.loads((chosen.recorded / f"{upgrade.to}.plan.json").read_bytes())


def again(chosen):
    return f"Run: python -m tools.lab.upgrade tests/upgrades/{chosen.name}.yaml"


@each(CASES)
def test_recording_is_of_the_configuration_as_it_is(chosen):
    assert run_of(chosen)["digest"] == chosen.digest, again(chosen)


@each(REWRITES)
def test_the_command_still_writes_and_announces_what_was_planned(chosen, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "config"
    modules.write_files(chosen.files, folder)
    for upgrade, take in takes_of(chosen):
        if upgrade.plan:
            shutil.copy(chosen.recorded / f"{upgrade.to}.given.json", "plan.json")
        before = read_files(folder)

        result = CliRunner().invoke(main, rewriter.arguments(upgrade), catch_exceptions=False)

        assert result.exit_code == 0, result.stderr
        planned = (chosen.recorded / f"{upgrade.to}.diff").read_text(encoding="utf-8")
        assert rewriter.diff(before, read_files(folder)) == planned, again(chosen)
        assert rewriter.announced(json.loads(result.stdout)) == take["announced"], again(chosen)


@each(REWRITES)
def test_a_rewritten_configuration_keeps_its_cluster_and_rolls_only_as_announced(chosen):
    for upgrade, take in takes_of(chosen):
        plan = plan_of(chosen, upgrade)
        assert take["fails"] == []
        assert take["pending_before"] == []
        assert upgrade.to in take["versions"]["terraform-aws-modules/eks/aws"]
        assert checks.failures(plan, take["announced"]) == {}
        assert sorted(checks.rolling(plan)) == take["announced"]
        [cluster] = (it for it in plan["resource_changes"] if it["type"] == "aws_eks_cluster")
        assert cluster["change"]["before"], "the cluster was not in the state"


@each([it for it in REWRITES if "manage_aws_auth_configmap" in it.files["main.tf"]])
def test_aws_auth_was_in_the_state_and_is_left_as_it_is(chosen):
    for upgrade in chosen.upgrades:
        changes = plan_of(chosen, upgrade)["resource_changes"]
        [data] = (it["change"] for it in changes if it["type"] == "kubernetes_config_map_v1_data")
        assert data["actions"] == ["no-op"]
        assert "system:nodes" in data["before"]["data"]["mapRoles"]


@each(CONTROLS)
def test_a_naive_upgrade_fails_the_checks_that_it_should(chosen):
    for upgrade, take in takes_of(chosen):
        assert take["fails"] == sorted(upgrade.fails)
        if {"init", "validate"}.isdisjoint(upgrade.fails):
            assert checks.failures(plan_of(chosen, upgrade), []).keys() == set(upgrade.fails) - {"fmt"}


def test_every_check_fails_in_some_control():
    failed = {name for it in CONTROLS for _, take in takes_of(it) for name in take["fails"]}
    assert failed == {
        "init",
        "validate",
        "fmt",
        "cluster",
        "node-groups",
        "aws-auth",
        "policies",
        "announced",
    }


def test_every_recording_has_its_case_and_holds_no_local_path():
    assert set(case.CASES.glob(f"*/{recording.FOLDER}/*")) == {it.recorded for it in CASES}
    for path in case.CASES.glob(f"*/{recording.FOLDER}/*/*"):
        assert "eks-pitfalls-lab" not in path.read_text(encoding="utf-8"), path
