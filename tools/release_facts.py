"""Rewrite kb/releases/eks.json from a git checkout of terraform-aws-modules/terraform-aws-eks.

python -m tools.release_facts PATH
"""

import json
import subprocess
from pathlib import Path

import click

from kb.releases import FACTS_FILE
from kb.versions import Version


def _git(checkout: Path, *arguments: str) -> str:
    return subprocess.check_output(["git", "-C", str(checkout), *arguments], text=True).strip()


def _release(checkout: Path, tag: str) -> dict[str, str]:
    commit, date = _git(checkout, "log", "-1", "--format=%H %cs", tag).split()
    return {"version": str(Version.parse(tag)), "date": date, "commit": commit}


@click.command(help=__doc__)
@click.argument("checkout", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(checkout: Path) -> None:
    tags = sorted(_git(checkout, "tag", "--list", "v*.*.*").split(), key=Version.parse)
    rows = ",\n".join(json.dumps(_release(checkout, tag)) for tag in tags)
    FACTS_FILE.write_text(f"[\n{rows}\n]\n", encoding="utf-8")
    click.echo(f"Wrote {len(tags)} releases to {FACTS_FILE}")


if __name__ == "__main__":
    main()
