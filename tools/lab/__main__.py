"""python -m tools.lab [SLUG | SLUG/SCENARIO | FILE.yaml]..."""

import os
import pickle
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click

from kb import catalogue
from tools.lab import modules, options, sandbox, scenario
from tools.lab.errors import LabError
from tools.lab.job import Job
from tools.lab.programs import Toolchain


@click.command()
@click.argument("targets", nargs=-1)
@options.modules
@options.cache
@options.jobs
@click.option("--stale", is_flag=True, help="Skip scenarios whose recording is up to date.")
@click.option("--keep", is_flag=True, help="Keep the working folder of a run that passes, too.")
def main(
    targets: tuple[str, ...], checkouts: Path | None, cache: Path, jobs: int, stale: bool, keep: bool
) -> None:
    """Run and record scenarios: all, or those of each SLUG, SLUG/SCENARIO or FILE.yaml."""
    os.nice(10)
    try:
        scenarios = [scenario.load(path) for target in targets or catalogue.slugs() for path in find(target)]
        scenarios = [it for it in scenarios if not (stale and it.is_recorded)]
        for step in (step for it in scenarios for step in it.steps):
            Toolchain(cache, step.versions).install()
        with ThreadPoolExecutor(jobs) as pool:
            passed = list(pool.map(lambda it: run(it, cache, checkouts, keep=keep), scenarios))
    except (LabError, catalogue.UnknownPitfallError) as error:
        raise click.ClickException(str(error)) from error
    click.echo(f"{sum(passed)} passed, {passed.count(False)} failed")
    sys.exit(not all(passed))


def find(target: str) -> list[Path]:
    if target.endswith(".yaml"):
        return [Path(target)]
    slug, _, name = target.partition("/")
    folder = catalogue.get(slug).folder
    return [folder / scenario.FOLDER / f"{name}.yaml"] if name else scenario.paths_in(folder)


def run(chosen: scenario.Scenario, cache: Path, checkouts: Path | None, *, keep: bool) -> bool:
    job = Job(chosen, Path(tempfile.mkdtemp(prefix="eks-pitfalls-lab-")), cache, checkouts)
    if not checkouts:
        modules.fetch(job)
    handover = job.home / "job.pickle"
    handover.write_bytes(pickle.dumps(job))
    passed = not sandbox.run([sys.executable, "-m", "tools.lab.runner", handover], job.home)
    if passed and not keep:
        shutil.rmtree(job.home)
    else:
        click.echo(f"{chosen.name}: {'recorded' if passed else 'NOT recorded'}; its files are in {job.home}")
    return passed


if __name__ == "__main__":
    main()
