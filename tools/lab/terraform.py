"""Run Terraform in a folder, against the mocks."""

import json
import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tools.lab.errors import LabError

PLAN_FILE = "tfplan"
LOCK_FILE = ".terraform.lock.hcl"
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


def errors_in(output: str) -> str:
    """Without the progress lines and the partial plan above them."""
    return output[max(output.find("Error: "), 0) :].strip()


@dataclass(frozen=True)
class Terraform:
    program: Path
    folder: Path
    variables: dict[str, str]

    def point_at_mock(self) -> None:
        endpoints = dict.fromkeys(_SERVICES, self.variables["AWS_ENDPOINT_URL"])
        self.override("aws", {"provider": {"aws": {"endpoints": endpoints, "skip_metadata_api_check": True}}})

    def override(self, name: str, blocks: dict[str, Any]) -> None:
        (self.folder / f"lab_{name}_override.tf.json").write_text(json.dumps(blocks))

    def drop_checksums(self) -> None:
        """With checksums in the lock file, every command after `init` would hash the providers again."""
        lock = self.folder / LOCK_FILE
        lock.write_text(re.sub(r"  hashes = \[.*?\]\n", "", lock.read_text(), flags=re.DOTALL))

    def saved_plan(self) -> dict[str, Any]:
        plan: dict[str, Any] = json.loads(self.must("show", "-json", PLAN_FILE))
        return plan

    def must(self, *arguments: str) -> str:
        result = self.run(*arguments)
        if result.returncode:
            raise LabError(f"`{arguments[0]}` failed in {self.folder}:\n{errors_in(result.stdout)}")
        return result.stdout

    def run(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [self.program, *arguments],
            cwd=self.folder,
            env=dict(os.environ) | self.variables | _SETTINGS,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=TIMEOUT_SECONDS,
        )
