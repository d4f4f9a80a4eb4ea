"""Ten times the input. It is measured inside a warm process, where start-up cannot hide a quadratic."""

from collections.abc import Callable, Iterator
from pathlib import Path

from tools.bench import commands, plans, repositories
from tools.bench.harness import Bench, Result
from tools.bench.repositories import Files

_MOST = 12
# What grows, from how many, and the input of that size.
_GROWTHS: list[tuple[str, int, Callable[[int], Files]]] = [
    ("roots of three files", 10, repositories.many_roots),
    ("files in one root", 40, repositories.many_files),
    ("resources in one file", 160, lambda count: repositories.many_resources(count // 4)),
    ("levels of modules", 9, repositories.deep_modules),
    ("resources in plan JSON", 1200, lambda n: {"plan.json": plans.plan_json(n // 240, n // 10)}),
    ("clusters in pasted plan text", 10, lambda count: {"plan.txt": plans.plan_text(count)}),
]


def measure(bench: Bench) -> Iterator[Result]:
    for number, (what, count, make) in enumerate(_GROWTHS):
        paths = [_written(bench.folder(f"scaling-{number}-{n}"), make(n)) for n in (count, count * 10)]
        finding = repositories.FINDING if paths[0].is_dir() else plans.FINDING
        small, large = commands.warm_scans(bench, paths, finding)
        time, memory = (large[figure] / small[figure] for figure in ("cpu", "bytes"))
        measured = (
            f"{time:.1f} times the time ({small['cpu']:.2f} to {large['cpu']:.2f} s), {memory:.1f} the memory"
        )
        yield Result(
            f"{count:,} to {count * 10:,} {what}", measured, f"{_MOST} times each", max(time, memory) <= _MOST
        )


def _written(folder: Path, files: Files) -> Path:
    first = repositories.write(folder, files) / next(iter(files))
    return folder if first.suffix == ".tf" else first
