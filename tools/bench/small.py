"""What most scans are: one plan, or one root."""

from collections.abc import Iterator

from tools.bench import plans, repositories
from tools.bench.harness import Bench, Result
from tools.bench.peers import TRIVY, compare


def measure(bench: Bench) -> Iterator[Result]:
    plan = bench.folder("small-plan") / "plan.json"
    plan.write_text(plans.of_size(400_000, clusters=1))
    yield from compare(bench, "A 400 kB plan JSON", plan, plans.FINDING, {TRIVY: 4})
    root = repositories.write(bench.folder("small-root"), {"main.tf": repositories.one_file_root()})
    yield from compare(bench, "A one-file root", root, repositories.FINDING, {TRIVY: 3})
