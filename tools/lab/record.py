"""Write a scenario's run in the form that kb.recording reads."""

import json
import shutil
from dataclasses import dataclass

from kb import recording
from tools.lab import trim_plan, trim_text
from tools.lab.checks import Outcome, matches
from tools.lab.scenario import Scenario, Step


@dataclass(frozen=True)
class Take:
    """One step as it ran."""

    step: Step
    command: str
    versions: dict[str, str]
    outcome: Outcome


def write(scenario: Scenario, takes: list[Take]) -> None:
    files: dict[str, str] = {}
    steps = []
    for number, take in enumerate(takes, start=1):
        output, plan_json = f"{number:02}.txt", f"{number:02}.plan.json" if take.outcome.plan else None
        files[output] = transcript(take.step, take.outcome)
        if plan_json and take.outcome.plan:
            plan = trim_plan.trim(take.outcome.plan, take.step.keep)
            files[plan_json] = json.dumps(plan, separators=(",", ":")) + "\n"
        about = {"title": take.step.title, "command": take.command, "versions": take.versions}
        steps.append(about | {"output": output, "plan_json": plan_json})
    run = {"title": scenario.title, "digest": scenario.digest, "steps": steps}
    files[recording.MANIFEST] = json.dumps(run, indent=2) + "\n"
    shutil.rmtree(scenario.recorded, ignore_errors=True)
    scenario.recorded.mkdir(parents=True)
    for name, text in files.items():
        (scenario.recorded / name).write_text(text, encoding="utf-8")


def transcript(step: Step, outcome: Outcome) -> str:
    """The command's output, then those facts of the mock that the step makes claims about."""
    calls = [
        f"{call.action}  {call.role}  {call.policy}"
        for call in outcome.policy_calls
        if any(matches(pair, f"{call.role} {call.policy}") for pair in step.expect.policy_calls)
    ]
    roles = [
        f"{role}: {', '.join(policies) or '(none)'}"
        for role, policies in sorted(outcome.policies.items())
        if any(matches(pattern, role) for pattern in step.expect.policies)
    ]
    text = trim_text.trim(outcome.output, verb=step.verb, show=step.show, keep=step.keep)
    if step.expect.policy_calls:
        text += _aside("attach and detach calls, in order", calls or ["(none)"])
    if roles:
        text += _aside("policies on each role now", roles)
    return text


def _aside(heading: str, lines: list[str]) -> str:
    return f"\n[mock AWS] {heading}:\n" + "".join(f"  {line}\n" for line in lines)
