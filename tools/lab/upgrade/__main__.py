"""python -m tools.lab.upgrade [FOLDER | FILE.yaml]..."""

import pickle
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click

from tools.lab import options, sandbox
from tools.lab.errors import LabError
from tools.lab.programs import Toolchain
from tools.lab.scenario import read_files
from tools.lab.upgrade import case
from tools.lab.upgrade.case import Case, Upgrade


@click.command()
@click.argument("targets", nargs=-1, type=click.Path(exists=True, resolve_path=True, path_type=Path))
@click.option(
    "--to",
    multiple=True,
    default=["20.37.2", "21.19.0"],
    show_default=True,
    help="For a FOLDER: the releases to go to in turn, from the first that is a later major version.",
)
@click.option("--plan", is_flag=True, help="For a FOLDER: give the rewriter a plan of the old version.")
@click.option("--ami-type", "ami_types", multiple=True, help="For a FOLDER: passed on to the rewriter.")
@click.option("--root", default=".", help="For a FOLDER: the root module inside it.")
@options.modules
@options.cache
@options.jobs
@click.option("--keep", is_flag=True, help="Keep the working folder of a run that passes, too.")
def main(
    targets: tuple[Path, ...],
    to: tuple[str, ...],
    plan: bool,
    ami_types: tuple[str, ...],
    root: str,
    checkouts: Path | None,
    cache: Path,
    jobs: int,
    keep: bool,
) -> None:
    """Upgrade a copy of each FOLDER, or run and record each case: FILE.yaml, or all in tests/upgrades."""
    if not checkouts:
        raise click.UsageError("The rewritten files choose their modules inside the sandbox: give --modules.")
    upgrades = [Upgrade(release, plan, list(ami_types)) for release in to]
    try:
        cases = [
            Case(path.name, read_files(path), upgrades, root=root) if path.is_dir() else case.load(path)
            for path in targets or case.paths()
        ]
        for it in cases:
            for aws in (it.versions["aws"], *case.NEWER_AWS):
                Toolchain(cache, it.versions | {"aws": aws}).install()
        with ThreadPoolExecutor(jobs) as pool:
            passed = list(pool.map(lambda it: run(it, cache, checkouts, keep=keep), cases))
    except LabError as error:
        raise click.ClickException(str(error)) from error
    click.echo(f"{sum(passed)} passed, {passed.count(False)} failed")
    sys.exit(not all(passed))


def run(chosen: Case, cache: Path, checkouts: Path, *, keep: bool) -> bool:
    home = Path(tempfile.mkdtemp(prefix="eks-pitfalls-lab-"))
    handover = home / "job.pickle"
    handover.write_bytes(pickle.dumps((chosen, home, cache, checkouts)))
    passed = not sandbox.run([sys.executable, "-m", "tools.lab.upgrade.runner", handover], home)
    if passed and not keep:
        shutil.rmtree(home)
    else:
        click.echo(f"{chosen.name}: its files are in {home}")
    return passed


if __name__ == "__main__":
    main()
