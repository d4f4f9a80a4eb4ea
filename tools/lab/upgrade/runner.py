"""The process inside the sandbox: take one case through its upgrades, and record it if the checks hold."""

import pickle
import sys
from pathlib import Path

from tools.lab import sandbox
from tools.lab.errors import LabError
from tools.lab.upgrade import record, rewriter
from tools.lab.upgrade.account import Account, Planned
from tools.lab.upgrade.case import Case, Upgrade

_MODULE = "terraform-aws-modules/eks/aws"


def run(case: Case, home: Path, cache: Path, checkouts: Path) -> bool:
    sandbox.enter()
    account = Account(case, home, cache, checkouts)
    files = case.files
    takes: list[record.Take] = []
    before = account.apply(files)
    for upgrade in [it for it in case.upgrades if _is_ahead(it, before)]:
        if takes:
            before = account.apply(files)
        folder = home / upgrade.to
        folder.mkdir()
        rewritten = rewriter.rewrite(files, upgrade, before.plan, folder)
        diff = rewriter.diff(files, rewritten.files)
        take = record.Take(upgrade, diff, rewritten.announced, before, account.plan(rewritten.files))
        for name, text in {
            "rewrite.diff": diff,
            "before.txt": before.output,
            "plan.txt": take.after.output,
        }.items():
            (folder / name).write_text(text, encoding="utf-8")
        verdict = "ok" if take.is_as_expected else "FAILED"
        print(f"{case.name} to {upgrade.to}: {verdict}", *take.summary(), sep="\n    ", flush=True)
        if not take.is_as_expected:
            return False
        takes.append(take)
        files = rewritten.files
    if not takes:
        raise LabError(f"It is on {before.versions.get(_MODULE)}, and no target is a later major version.")
    if case.recorded:
        record.write(case, case.recorded, takes)
    return True


def _is_ahead(upgrade: Upgrade, start: Planned) -> bool:
    return int(upgrade.to.partition(".")[0]) > int(start.versions.get(_MODULE, "0").partition(".")[0])


if __name__ == "__main__":
    handed = pickle.loads(Path(sys.argv[1]).read_bytes())
    try:
        sys.exit(not run(*handed))
    except LabError as error:
        sys.exit(f"{handed[0].name}: {error}")
