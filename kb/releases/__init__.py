"""The releases of terraform-aws-modules/eks/aws. tools/release_facts.py writes the data."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from kb.versions import Constraint, Version

FACTS_FILE = Path(__file__).with_name("eks.json")
_SHORTEST_COMMIT_ID = 7


class Release(NamedTuple):
    version: Version
    date: str
    commit: str


@cache
def releases() -> tuple[Release, ...]:
    """Oldest first."""
    rows = json.loads(FACTS_FILE.read_text(encoding="utf-8"))
    return tuple(Release(Version.parse(row["version"]), row["date"], row["commit"]) for row in rows)


def latest() -> Version:
    return releases()[-1].version


def facts_as_of() -> str:
    return max(release.date for release in releases())


def newest_matching(constraint: Constraint) -> Version | None:
    """The release that `terraform init` would choose."""
    return next((r.version for r in reversed(releases()) if constraint.allows(r.version)), None)


def at_commit(commit: str) -> Version | None:
    if len(commit) < _SHORTEST_COMMIT_ID:
        return None
    return next((r.version for r in releases() if r.commit.startswith(commit.lower())), None)
