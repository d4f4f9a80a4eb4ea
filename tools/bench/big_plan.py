"""A plan so large that reading it is nearly all the work."""

from collections.abc import Iterator

from tools.bench import commands, plans
from tools.bench.harness import Bench, Result

_LOAD = "import json, sys; print(len(json.load(open(sys.argv[1]))['resource_changes']))"


def measure(bench: Bench) -> Iterator[Result]:
    plan = bench.folder("big-plan") / "plan.json"
    plan.write_text(plans.of_size(100_000_000, clusters=20))
    racing = {
        "ours": commands.scan(bench.program, plan, plans.FINDING),
        "json.load": commands.Command([bench.program.with_name("python"), "-c", _LOAD, plan], bool),
    }
    ours, bare = commands.side_by_side(racing, min(bench.runs, 3)).values()
    time, memory = ours.seconds / bare.seconds, ours.megabytes / bare.megabytes
    measured = f"{ours}: {time:.2f} times the time and {memory:.2f} the memory of `json.load` ({bare})"
    yield Result("A 100 MB plan JSON", measured, "2 times each", max(time, memory) <= 2)
