"""The CPU time and peak memory of whole commands."""

from __future__ import annotations

import json
import os
import signal
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from tools.bench.harness import Bench, BenchError, check_call, need

LONGEST_SECONDS = 600
# No network, and not root, whom a read-only folder would not stop.
_SANDBOX = ("--user", "--map-user=65534", "--map-group=65534", "--net", "--pid", "--fork", "--kill-child")
_LAUNCHER = Path(__file__).with_name("launcher.py")


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    stopped: bool = False

    def __str__(self) -> str:
        seconds = f"stopped at {self.seconds:.0f}" if self.stopped else f"{self.seconds:.2f}"
        return f"{seconds} s, {self.megabytes:,.0f} MB"


@dataclass(frozen=True)
class Command:
    arguments: Sequence[str | Path]
    did_its_work: Callable[[Any], object]  # is given the JSON that the command printed
    most_runs: int = sys.maxsize


def scan(program: Path, target: Path, finding: str) -> Command:
    options = ["--format=json", "--fail-on=never"]
    return Command([program, "scan", *options, target], lambda report: has_found(report, finding))


def has_found(report: Any, slug: str) -> bool:
    cut_short = any(skip["code"] in ("limit", "rule_failed") for skip in report["skipped"])
    return not cut_short and any(finding["pitfall"] == slug for finding in report["findings"])


def side_by_side(commands: Mapping[str, Command], runs: int) -> dict[str, Cost]:
    """Medians. The commands take turns, so that a busy spell hits them all."""
    costs: dict[str, list[Cost]] = {name: [] for name in commands}
    for turn in range(runs):
        for name, command in commands.items():
            if turn < command.most_runs:
                costs[name].append(_run(name, command))
    return {
        name: Cost(
            statistics.median(cost.seconds for cost in found),
            statistics.median(cost.megabytes for cost in found),
            any(cost.stopped for cost in found),
        )
        for name, found in costs.items()
    }


def _run(name: str, command: Command) -> Cost:
    """In an empty home, so that no run finds another's cache."""
    with tempfile.TemporaryDirectory() as home:
        figures = Path(home, "figures")
        launcher = [sys.executable, "-I", "-S", str(_LAUNCHER), str(figures), str(LONGEST_SECONDS)]
        done = subprocess.run(
            [need("unshare"), *_SANDBOX, *launcher, *command.arguments],
            env={"PATH": os.defpath, "HOME": home, "TMPDIR": home, "LANG": "C.UTF-8"},
            cwd=home,
            capture_output=True,
            text=True,
        )
        if done.returncode:
            raise BenchError(f"{name} could not be run:\n{done.stderr}")
        status, seconds, kilobytes = map(float, figures.read_text().split())
    # The kernel's limit counts in ticks, so on a busy machine the true time falls short of it.
    stopped = status == -signal.SIGKILL and seconds > 0.5 * LONGEST_SECONDS
    if not (stopped or (status == 0 and command.did_its_work(json.loads(done.stdout)))):
        ending = f"exited {status:.0f} after {seconds:.0f} s"
        raise BenchError(f"{name} did not do its work, and {ending}:\n{done.stderr[-2000:]}")
    return Cost(seconds, kilobytes / 1024, stopped)


def warm_scans(bench: Bench, paths: Sequence[Path], finding: str) -> list[dict[str, Any]]:
    """See warm.py."""
    python, script = bench.program.with_name("python"), _LAUNCHER.with_name("warm.py")
    scans: list[dict[str, Any]] = json.loads(check_call(python, "-I", script, str(bench.runs), *paths))
    if not all(has_found(scan["report"], finding) for scan in scans):
        raise BenchError(f"A scan of {paths[0]} did not do its work.")
    return scans
