"""The recordings are current, and fit to ship. No Terraform is needed."""

import pytest

from kb import catalogue, recording
from kb.entry import Evidence
from tests.lab.recorded import SCENARIOS, scenarios_of, slugs_of

each_entry = pytest.mark.parametrize("entry", catalogue.entries(), ids=lambda entry: entry.slug)
each_scenario = pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario.name)


@each_scenario
def test_recording_is_as_new_as_the_scenario_and_its_examples(scenario):
    assert scenario.is_recorded, f"Run: python -m tools.lab {scenario.name}"


@each_scenario
def test_recording_is_small_and_holds_no_local_path_or_module_text(scenario):
    for path in scenario.recorded.iterdir():
        text = path.read_text(encoding="utf-8")
        assert len(text) < 250_000, path.name
        for leak in ("eks-pitfalls-lab", "127.0.0.1", '"variables":'):
            assert leak not in text, path.name


@each_entry
def test_every_recording_has_its_scenario(entry):
    recorded = set((entry.folder / recording.FOLDER).glob("*"))
    assert recorded <= {scenario.recorded for scenario in scenarios_of(entry)}


@each_entry
def test_both_examples_were_validated(entry):
    steps = [step for scenario in scenarios_of(entry) for step in scenario.steps if step.verb == "validate"]
    assert any(step.config == ["bad"] for step in steps)
    assert any(step.config == ["good"] and not step.expect.fails for step in steps)


@each_entry
def test_reproduced_means_that_a_run_showed_the_pitfall(entry):
    shown = any(entry.slug in slugs_of(step) for it in scenarios_of(entry) for step in it.steps)
    assert shown or entry.evidence != Evidence.REPRODUCED


def test_a_recording_gives_its_steps_and_every_version_that_ran():
    run = recording.load(catalogue.get("cluster-iam-role-name-null"))
    assert run.versions["terraform-aws-modules/eks/aws"] == "15.1.0, 15.2.0"
    create, plan = run.steps[:2]
    assert create.plan_json is None
    assert plan.command == "terraform plan -out=tfplan"
    assert "must be replaced" in plan.output
    assert plan.plan_json.is_file()


@each_scenario
def test_every_plan_says_what_the_scanner_should_find(scenario):
    assert [step.title for step in scenario.steps if step.verb == "plan" and step.scan is None] == []
