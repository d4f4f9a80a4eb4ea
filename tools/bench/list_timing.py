"""python -m tools.bench.list_timing PROJECTS RUNS: each list's milliseconds with few and with many scans."""

import json
import statistics
import sys
import time
from typing import Any

import django
from django.conf import settings
from django.core.management import call_command
from django.db import connections
from django.test import Client

import eks_pitfalls.celery  # noqa: F401  (selects the settings)

_SIZES = (100, 100_000)
_PITFALL = "module-depends-on-cascade"
_FILTERS = ("", "project=p0", "branch=main", "project=p0&branch=main", "branch=pr-0", "commit=c1")
_PATHS = (
    *("/", "/projects/", "/projects/p0/", "/projects/p0/?branch=pr-0", f"/pitfalls/{_PITFALL}/"),
    *("/fleet/", f"/fleet/?pitfall={_PITFALL}", "/admin/auth/user/", "/admin/projects/project/"),
    *(f"/api/v1/scans/?{asked}" for asked in (*_FILTERS, "page=2", "page=last")),
    *(f"/scans/?{asked}" for asked in (*_FILTERS, "page=4")),
    *(f"/scans/?pitfall={_PITFALL}&{asked}" for asked in _FILTERS),
    "/scans/?pitfall=never-found",
)


def main(projects: int, runs: int) -> None:
    django.setup()
    from tools.bench.stored_scans import store_scans

    sites = [(_new_database(f"scans_{projects}_{size}"), Client(), size) for size in _SIZES]
    for database, client, size in sites:
        connections["default"] = database
        call_command("migrate", verbosity=0)
        client.force_login(store_scans(size, projects))
        if client.get("/api/v1/scans/").json()["count"] != size:
            sys.exit(f"The API does not count {size} scans.")
    times: dict[str, list[list[float]]] = {path: [[] for _ in sites] for path in _PATHS}
    for _ in range(runs + 1):  # the first warms up
        for path in _PATHS:
            # In turns, so that a busy moment of the machine hits both.
            for (database, client, _size), taken in zip(sites, times[path], strict=True):
                connections["default"] = database
                started = time.perf_counter()
                if (status := client.get(path).status_code) != 200:
                    sys.exit(f"{path} answered {status}.")
                taken.append(1000 * (time.perf_counter() - started))
    print(json.dumps({path: [statistics.median(taken[1:]) for taken in times[path]] for path in _PATHS}))


def _new_database(name: str) -> Any:
    database = connections.create_connection("default")
    if database.vendor == "postgresql":
        connections["default"].cursor().execute(f"CREATE DATABASE {name}")
    else:
        name = str(settings.DATA_DIR / name)
    database.settings_dict = database.settings_dict | {"NAME": name}
    return database


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
