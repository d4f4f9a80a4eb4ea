"""A repository that is all about EKS: 37 roots in 164 files."""

from collections.abc import Iterator

from tools.bench.harness import Bench, Result
from tools.bench.peers import CHECKOV, TRIVY, checkout, compare

_NAME = "terraform-aws-eks-blueprints"


def measure(bench: Bench) -> Iterator[Result]:
    return compare(
        bench, _NAME, checkout(bench, _NAME), "kubernetes-version-invalid", {TRIVY: 3, CHECKOV: 10}
    )
