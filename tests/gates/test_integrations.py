"""The GitHub Action and the pre-commit hook."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import yaml

from tests.gates.inputs import CLUSTER, SLUG, deletion, hazard, run
from tests.system.programs import BIN, PROJECT, need

ACTION = yaml.safe_load((PROJECT / "action.yml").read_text())


def scan_step(folder, **inputs):
    """Runs the action's last step as a runner would, and gives its process and outputs."""
    step = ACTION["runs"]["steps"][-1]
    given = {name: spec.get("default", "") for name, spec in ACTION["inputs"].items()} | inputs
    variables = {name: given[re.search(r"inputs\.([\w-]+)", text)[1]] for name, text in step["env"].items()}
    (folder / "eks-pitfalls").mkdir(parents=True)
    (folder / "eks-pitfalls/bin").symlink_to(BIN)
    runner = {
        "RUNNER_TEMP": folder,
        "GITHUB_OUTPUT": folder / "output",
        "GITHUB_STEP_SUMMARY": folder / "summary",
    }
    command = ["bash", "-eo", "pipefail", "-c", step["run"]]
    process = subprocess.run(command, env=os.environ | variables | runner, capture_output=True, text=True)
    return process, dict(line.split("=", 1) for line in (folder / "output").read_text().splitlines())


def test_the_action_fails_with_annotations_a_summary_and_sarif(write, tmp_path):
    write({"my $(infra)/main.tf": hazard()})
    process, outputs = scan_step(tmp_path / "runner", paths="my $(infra)\n")
    assert (process.returncode, outputs["exit-code"]) == (1, "1")
    assert "::error file=my $(infra)/main.tf,line=4" in process.stdout
    assert SLUG in Path(outputs["sarif"]).read_text()
    assert (tmp_path / "runner/summary").read_text() == Path(outputs["markdown"]).read_text()


def test_the_action_passes_its_inputs_on_and_offers_no_report_that_it_lacks(write, tmp_path):
    write({"plan.json": deletion(CLUSTER)})
    assert scan_step(tmp_path / "a", paths="plan.json", allow=f"module.other\n{CLUSTER}")[0].returncode == 0
    assert scan_step(tmp_path / "b", arguments="--baseline=absent.json")[1] == {"exit-code": "2"}


def test_the_action_and_the_documented_workflow_pass_actionlint(write):
    actionlint = need("actionlint", BIN.parent / "actionlint/bin")
    shellcheck = need("shellcheck", BIN.parent / "actionlint/bin")
    page = (PROJECT / "docs/ci.md").read_text()
    documented = next(block for block in page.split("```") if block.startswith("yaml\non:"))
    # actionlint reads only workflows, so the action's steps are put in one.
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    job = {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}
    write(
        {
            ".github/workflows/a.yml": re.sub(r"OWNER/\S+", "./", documented.removeprefix("yaml")),
            ".github/workflows/b.yml": yaml.dump(
                {"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"a": job}}
            ),
        }
    )
    shutil.copy(PROJECT / "action.yml", ".")
    result = subprocess.run([actionlint, "-shellcheck", shellcheck], capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, "")


def test_the_hook_runs_for_the_files_that_can_change_a_scan(write):
    (hook,) = yaml.safe_load((PROJECT / ".pre-commit-hooks.yaml").read_text())
    names = [
        "a/main.tf",
        "a.tofu",
        "a.tfvars.json",
        "terragrunt.hcl",
        ".eks-pitfalls.yml",
        "a.md",
        "a.tfstate",
    ]
    assert [name for name in names if not re.search(hook["files"], name)] == ["a.md", "a.tfstate"]
    write({"a/main.tf": hazard()})
    assert run(*hook["entry"].removeprefix("eks-pitfalls scan").split()).exit_code == 1
