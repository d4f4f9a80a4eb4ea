"""The scanner finds in what Terraform really printed just what each scenario says it should."""

import io

import pytest

from kb import recording
from scanner.engine.inputs.sources import Upload
from tests.lab.recorded import SCENARIOS, slugs_of
from tests.support import scan


def recorded_inputs():
    # test_recordings.py fails for the scenarios that are left out here.
    for scenario in (it for it in SCENARIOS if it.is_recorded):
        pairs = zip(scenario.steps, recording.read_steps(scenario.recorded), strict=True)
        for number, (step, take) in enumerate(pairs, start=1):
            if step.scan is None:
                continue
            label = f"{scenario.name}/{number}"
            in_text = slugs_of(step, "text")
            yield pytest.param("output.txt", take.output.encode(), in_text, id=f"{label}-text")
            if take.plan_json:
                yield pytest.param(
                    "plan.json", take.plan_json.read_bytes(), slugs_of(step, "json"), id=f"{label}-json"
                )


@pytest.mark.parametrize(("name", "content", "expected"), list(recorded_inputs()))
def test_findings_above_possible(name, content, expected):
    report = scan([Upload(name, io.BytesIO(content))])
    assert {it.pitfall for it in report.findings if it.confidence != "possible"} == set(expected)
