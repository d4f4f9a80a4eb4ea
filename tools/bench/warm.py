"""Scans in a process that has scanned before: python -I warm.py RUNS PATH...

For each path it prints median CPU and wall seconds, the peak of what one scan allocates, and the report.
"""

import gc
import json
import statistics
import sys
import time
import tracemalloc
from pathlib import Path
from typing import Any

import eks_pitfalls  # noqa: F401 - it tunes the garbage collector, for the command and the worker alike
from scanner.engine.inputs.sources import Folder, Upload
from scanner.engine.reports.json_report import to_json
from scanner.engine.scan import scan


def report_of(path: Path) -> Any:
    if path.is_dir():
        return to_json(scan([Folder(path)]))
    with path.open("rb") as stream:
        return to_json(scan([Upload(path.name, stream)]))


def timed(path: Path) -> tuple[float, float]:
    gc.collect()
    cpu, wall = time.process_time(), time.perf_counter()
    report_of(path)
    return time.process_time() - cpu, time.perf_counter() - wall


def traced(path: Path) -> dict[str, Any]:
    gc.collect()
    tracemalloc.start()
    found = {"report": report_of(path), "bytes": tracemalloc.get_traced_memory()[1]}
    tracemalloc.stop()
    return found


paths = list(map(Path, sys.argv[2:]))
report_of(paths[0])
turns = [list(map(timed, paths)) for _ in range(int(sys.argv[1]))]
figures = [
    {"cpu": statistics.median(cpu for cpu, _ in times), "wall": statistics.median(w for _, w in times)}
    | traced(path)
    for path, times in zip(paths, zip(*turns, strict=True), strict=True)
]
json.dump(figures, sys.stdout)
