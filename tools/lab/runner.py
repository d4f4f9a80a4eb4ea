"""The process inside the sandbox: run one scenario, and record it if every expectation holds."""

import json
import pickle
import sys
import time
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

import boto3
from botocore import xform_name

from tools.lab import checks, modules, record, sandbox
from tools.lab.errors import LabError
from tools.lab.job import Job
from tools.lab.mock import servers
from tools.lab.mock.aws import MockAws
from tools.lab.scenario import ApiCall, Step
from tools.lab.terraform import PLAN_FILE
from tools.lab.workspace import Workspace

REGION = "eu-west-1"


def run(job: Job) -> bool:
    sandbox.enter()
    if job.checkouts:
        modules.fetch(job, servers.serve_modules(job.checkouts, job.home))
    aws = MockAws()
    workspace = Workspace(job, servers.serve_aws(aws, job.home))
    takes, held = [], True
    for number, step in enumerate(job.scenario.steps, start=1):
        started = time.monotonic()
        aws.begin_step(step.mock)
        outcome = _call(step.aws) if step.aws else _terraform(workspace, step)
        outcome = replace(outcome, policies=aws.policies(), policy_calls=aws.policy_calls)
        (job.home / f"{number:02}.txt").write_text(outcome.output, encoding="utf-8")
        if outcome.plan:
            (job.home / f"{number:02}.plan.json").write_text(json.dumps(outcome.plan), encoding="utf-8")
        problems = [*checks.unmet(step.expect, outcome), *checks.unused(step.keep, outcome)]
        verdict = f"{'FAILED' if problems else 'ok'} {time.monotonic() - started:.0f}s"
        print(f"{job.scenario.name} {number}: {step.title}: {verdict}", *problems, sep="\n    ", flush=True)
        if outcome.failed and not step.expect.fails:
            raise LabError(record.transcript(step, outcome))
        held &= not problems
        takes.append(record.Take(step, _command(job, step), _versions(job, step), outcome))
    if held:
        record.write(job.scenario, takes)
    return held


def _terraform(workspace: Workspace, step: Step) -> checks.Outcome:
    result = workspace.run(step)
    planned = step.verb == "plan" and not result.returncode
    return checks.Outcome(
        bool(result.returncode), result.stdout, workspace.saved_plan(step) if planned else None
    )


def _call(call: ApiCall) -> checks.Outcome:
    client = boto3.client(call.service, endpoint_url=servers.AWS_URL, region_name=REGION)
    response = getattr(client, xform_name(call.operation))(**call.parameters)
    return checks.Outcome(False, f"HTTP {response['ResponseMetadata']['HTTPStatusCode']}")


def _command(job: Job, step: Step) -> str:
    if step.aws:
        return f"{step.aws.service}:{step.aws.operation}"
    saving = f" -out={PLAN_FILE}" if step.verb == "plan" else ""
    return f"{job.toolchain(step).program.name} {step.run}{saving}"


def _versions(job: Job, step: Step) -> dict[str, str]:
    engine = job.toolchain(step).engine
    programs = {name if name == engine else f"hashicorp/{name}": it for name, it in step.versions.items()}
    return programs | modules.versions(job, step) | {"moto": version("moto")}


if __name__ == "__main__":
    try:
        sys.exit(not run(pickle.loads(Path(sys.argv[1]).read_bytes())))
    except LabError as error:
        sys.exit(str(error))
