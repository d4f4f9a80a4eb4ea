"""Inputs to try with one click. They are the entries' own examples and recordings."""

from collections.abc import Callable
from io import BytesIO
from typing import NamedTuple

from kb import catalogue, recording
from scanner.engine.inputs.sources import PASTE_NAME, Upload

Files = dict[str, str]


class Sample(NamedTuple):
    kind: str
    title: str
    files: Callable[[], Files]

    def uploads(self) -> list[Upload]:
        return [Upload(name, BytesIO(text.encode())) for name, text in self.files().items()]


def _repository(slug: str, example: str = "bad") -> Files:
    return catalogue.get(slug).example(example)


def _first_step(slug: str, printing: str) -> recording.Step:
    recorded = recording.load(catalogue.get(slug))
    assert recorded, f"{slug} has no recording"
    return next(step for step in recorded.steps if printing in step.output)


def _plan(slug: str) -> Files:
    plan = _first_step(slug, "must be replaced").plan_json
    assert plan, f"The first replacement that {slug} recorded has no plan JSON"
    return {"plan.json": plan.read_text(encoding="utf-8")}


def _paste(slug: str, printing: str) -> Files:
    return {PASTE_NAME: _first_step(slug, printing).output}


_CASCADE = "module-depends-on-cascade"

SAMPLES = {
    "repository": Sample("Repository", "A harmless-looking depends_on", lambda: _repository(_CASCADE)),
    "plan": Sample("Plan JSON", "One new tag on the VPC strips two roles", lambda: _plan(_CASCADE)),
    "plan-text": Sample(
        "Plan output",
        "An apply that strips the node role",
        lambda: _paste("iam-attachment-create-before-destroy", "must be replaced"),
    ),
    "error": Sample(
        "Error",
        "A cycle between an add-on and its role",
        lambda: _paste("for-each-irsa-cycle", "Error: Cycle"),
    ),
    "fixed": Sample("Repository", "The first sample, fixed", lambda: _repository(_CASCADE, "good")),
}
