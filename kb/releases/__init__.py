"""The releases of the upstream modules. tools/release_facts writes the data."""

import json
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from kb.versions import Constraint, Version

EKS = "terraform-aws-modules/eks/aws"
IAM = "terraform-aws-modules/iam/aws"
VPC = "terraform-aws-modules/vpc/aws"
FILE_STEMS = {EKS: "eks", IAM: "iam", VPC: "vpc"}
DATA_FOLDER = Path(__file__).parent
_SHORTEST_COMMIT_ID = 7


class Release(NamedTuple):
    version: Version
    date: str
    commit: str


@cache
def releases(package: str = EKS) -> tuple[Release, ...]:
    """Oldest first."""
    rows = json.loads((DATA_FOLDER / f"{FILE_STEMS[package]}.json").read_text(encoding="utf-8"))
    return tuple(Release(Version.parse(row["version"]), row["date"], row["commit"]) for row in rows)


def latest(package: str = EKS) -> Version:
    return releases(package)[-1].version


def facts_as_of(package: str = EKS) -> str:
    return max(release.date for release in releases(package))


@lru_cache(maxsize=256)
def newest_matching(constraint: Constraint, package: str = EKS) -> Version | None:
    """The release that `terraform init` would choose."""
    return next((r.version for r in reversed(releases(package)) if constraint.allows(r.version)), None)


def at_commit(commit: str, package: str = EKS) -> Version | None:
    if len(commit) < _SHORTEST_COMMIT_ID:
        return None
    return next((r.version for r in releases(package) if r.commit.startswith(commit.lower())), None)
