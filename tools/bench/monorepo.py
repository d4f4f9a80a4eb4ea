"""A repository of 4,099 files, few of them about EKS. Trivy is stopped at ten minutes."""

from collections.abc import Iterator

from tools.bench.harness import Bench, Result
from tools.bench.peers import TRIVY, checkout, compare

_NAME = "modernisation-platform-environments"


def measure(bench: Bench) -> Iterator[Result]:
    return compare(bench, _NAME, checkout(bench, _NAME), "static-token-expires", {TRIVY: 50}, huge=True)
