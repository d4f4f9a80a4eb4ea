"""A working folder whose files change from step to step while its state stays."""

import json
import os
import re
import shutil
import subprocess
from typing import Any

from tools.lab import modules
from tools.lab.errors import LabError
from tools.lab.job import Job
from tools.lab.scenario import Step

PLAN_FILE = "tfplan"
TIMEOUT_SECONDS = 900
# GOGC trades memory for time: much of a command is the AWS provider building its schema.
_SETTINGS = {"TF_INPUT": "0", "TF_IN_AUTOMATION": "1", "TF_CLI_ARGS": "-no-color", "GOGC": "400"}
# Providers before 5.x ignore AWS_ENDPOINT_URL. An override file leaves the example as a user would write it.
_SERVICES = (
    "autoscaling",
    "cloudwatchevents",
    "cloudwatchlogs",
    "ec2",
    "eks",
    "iam",
    "kms",
    "sqs",
    "ssm",
    "sts",
)


class Workspace:
    def __init__(self, job: Job, variables: dict[str, str]) -> None:
        self._job = job
        self._folder = job.home / "work"
        self._variables = dict(os.environ) | variables | _SETTINGS
        self._laid_out: Step | None = None
        (self._folder / ".terraform").mkdir(parents=True)
        endpoints = dict.fromkeys(_SERVICES, variables["AWS_ENDPOINT_URL"])
        override = {"provider": {"aws": {"endpoints": endpoints, "skip_metadata_api_check": True}}}
        (self._folder / "lab_override.tf.json").write_text(json.dumps(override))

    def run(self, step: Step) -> subprocess.CompletedProcess[str]:
        self._lay_out(step)
        if step.verb != "plan":
            return self._terraform(step, *step.arguments)
        (self._folder / PLAN_FILE).unlink(missing_ok=True)
        return self._terraform(step, *step.arguments, f"-out={PLAN_FILE}")

    def saved_plan(self, step: Step) -> dict[str, Any]:
        plan: dict[str, Any] = json.loads(self._must(step, "show", "-json", PLAN_FILE))
        return plan

    def _lay_out(self, step: Step) -> None:
        previous, self._laid_out = self._laid_out, step
        for name in previous.files if previous else ():
            (self._folder / name).unlink()
        modules.write_files(step.files, self._folder)
        link = self._folder / ".terraform" / "modules"
        link.unlink(missing_ok=True)
        link.symlink_to(self._job.modules_of(step))
        if not previous or self._needs(previous) != self._needs(step):
            self._init(step)

    def _needs(self, step: Step) -> object:
        """`init` hashes a gigabyte of provider, so it runs only when these change."""
        return step.versions, modules.versions(self._job, step), step.files.get("versions.tf")

    def _init(self, step: Step) -> None:
        mirror = self._job.home / "providers"
        for stale in (mirror, self._folder / ".terraform" / "providers"):
            shutil.rmtree(stale, ignore_errors=True)
        lock = self._folder / ".terraform.lock.hcl"
        lock.unlink(missing_ok=True)
        self._job.toolchain(step).link_providers(mirror)
        self._must(step, "init", "-get=false", f"-plugin-dir={mirror}")
        # With checksums in the lock file, every later command would hash the providers again.
        lock.write_text(re.sub(r"  hashes = \[.*?\]\n", "", lock.read_text(), flags=re.DOTALL))

    def _must(self, step: Step, *arguments: str) -> str:
        result = self._terraform(step, *arguments)
        if result.returncode:
            raise LabError(f"`{arguments[0]}` failed for {step.title!r}:\n{result.stdout}")
        return result.stdout

    def _terraform(self, step: Step, *arguments: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [self._job.toolchain(step).program, *arguments],
            cwd=self._folder,
            env=self._variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=TIMEOUT_SECONDS,
        )
