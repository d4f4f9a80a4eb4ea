"""Backup, restore, upgrade and retention, with the commands in docs/operations.md."""

import os
import re
import subprocess
from pathlib import Path

import psycopg

from tests.system import sites
from tests.system.programs import PROJECT, need, wait_for


def run_documented(start, folder, **variables):
    (command,) = re.findall(rf"^{start}.*", (PROJECT / "docs/operations.md").read_text(), re.MULTILINE)
    subprocess.run(command, shell=True, check=True, cwd=folder, env=os.environ | variables)


def contents(site, scan_id):
    listed = site.request("GET", "/api/v1/scans/").json()
    return (
        listed["count"],
        [scan["id"] for scan in listed["results"]],
        site.scan(scan_id)["report"]["verdict"],
    )


def back_up_while_a_scan_waits(site, back_up):
    """Returns what a restored site must show, and the scan whose upload is in no backup."""
    kept = site.finish(site.send(project="shop"))["id"]
    with site.worker_paused():
        waiting = site.send()
        back_up()
        expected = contents(site, kept)
    site.finish(waiting)
    site.delete(kept)
    site.finish(site.send())
    return kept, expected, waiting


def assert_restored(site, kept, expected, waiting):
    assert contents(site, kept) == expected
    assert site.finish(waiting)["error"]["code"] == "upload_lost"
    assert site.finish(site.send(project="shop"))["report"]
    assert site.request("GET", "/readyz").ok


def test_sqlite_is_backed_up_while_it_runs_and_restored_into_a_newer_release(tmp_path):
    need("sqlite3")
    where = {"EKS_PITFALLS_DATA_DIR": str(tmp_path / "data")}
    with sites.personal(tmp_path) as site:
        state = back_up_while_a_scan_waits(
            site, lambda: run_documented(r"sqlite3 .*\.backup", tmp_path, **where)
        )
    run_documented(r"sqlite3 .*\.restore", tmp_path, **where)
    site.manage("migrate", "operations", "zero")  # as if the backup were from before that migration
    with sites.personal(tmp_path, **sites.QUICK_RECOVERY) as site, site.checked():
        assert_restored(site, *state)


def test_postgresql_is_backed_up_while_it_runs_and_restored_into_a_newer_release(tmp_path):
    with sites.team(tmp_path, **sites.QUICK_RECOVERY) as site, site.checked():
        programs = Path(site.postgres.command[0]).parent
        where = {"DATABASE_URL": site.postgres.url, "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
        state = back_up_while_a_scan_waits(site, lambda: run_documented("pg_dump", tmp_path, **where))
        site.web.stop()
        site.worker.stop()
        with psycopg.connect(site.postgres.url, dbname="template1", autocommit=True) as server:
            server.execute("DROP DATABASE postgres WITH (FORCE)")
            server.execute("CREATE DATABASE postgres")
        run_documented("pg_restore", tmp_path, **where)
        site.manage("migrate", "operations", "zero")
        assert "Applying operations.0001" in site.manage("migrate")
        site.worker.start()
        site.kill_web()  # which starts it again
        assert_restored(site, *state)


def test_retention_on_postgresql_keeps_the_latest_of_a_root(tmp_path):
    with sites.team(tmp_path, EKS_PITFALLS_RETENTION_DAYS="30", **sites.QUICK_RECOVERY) as site:
        *_, latest = (site.finish(site.send(project=name))["id"] for name in ("", "shop", "shop"))
        with psycopg.connect(site.postgres.url) as database:
            database.execute("UPDATE scanner_scan SET created_at = created_at - interval '31 days'")
            database.execute("UPDATE history_snapshot SET taken_at = taken_at - interval '31 days'")
        wait_for(lambda: site.logged("Old scans deleted"), "the worker to delete them")
        assert contents(site, latest) == (1, [latest], "danger")
