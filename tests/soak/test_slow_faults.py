"""The faults that take long to stage, or to recover from."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import psycopg
import pytest
import requests

from tests.support import plan_json
from tests.system import sites
from tests.system.programs import children_of, patched, wait_for
from tools.stack.uploads import monorepo


@pytest.fixture
def site(tmp_path):
    with sites.team(tmp_path, **sites.QUICK_RECOVERY) as site, site.checked():
        yield site


def test_an_upload_that_was_stored_but_never_recorded_is_deleted_and_nothing_else_is(site):
    others = [site.bucket.put_object(Key=key, Body=b"theirs") for key in ("notes.txt", "uploads/notes.txt")]
    with psycopg.connect(site.postgres.url) as database, ThreadPoolExecutor() as client:
        database.execute("LOCK scanner_scan IN EXCLUSIVE MODE")
        sending = client.submit(site.post)
        wait_for(lambda: sites.SMALL in site.uploads(), "the upload to be stored")
        site.kill_web()
        assert isinstance(sending.exception(), requests.ConnectionError)
        waiting = "FROM pg_locks WHERE NOT granted"  # PostgreSQL would still run the dead client's insert
        database.execute(f"SELECT pg_terminate_backend(pid, 10000) {waiting}")
    wait_for(lambda: site.logged("Orphaned upload deleted"), "the orphan to be deleted", pause=1)
    assert site.uploads() == [b"theirs"] * 2
    for other in others:
        other.delete()


def test_a_process_that_cannot_be_interrupted_is_killed_at_the_time_limit(tmp_path):
    with sites.team(tmp_path, EKS_PITFALLS_SCAN_SECONDS="5") as site, site.checked():
        scan_id = site.send(monorepo(2000))
        os.kill(site.process_of(scan_id), signal.SIGSTOP)
        assert site.finish(scan_id)["error"]["code"] == "time_limit"
        assert len(site.logged("Scan started", scan_id)) == 1


def test_an_input_that_kills_whole_workers_fails_after_three(site):
    scan_id = site.send(sites.SLOW)
    for start in (1, 2, 3):
        site.process_of(scan_id, start)
        site.worker.kill()
        site.worker.start()
    assert site.finish(scan_id)["error"]["code"] == "worker_lost"


def test_a_worker_that_wakes_after_its_scan_was_given_away_adds_no_second_report(site):
    scan_id = site.send(sites.SLOW, project="shop")
    sleeper = site.process_of(scan_id)
    os.kill(sleeper, signal.SIGSTOP)
    site.finish(scan_id)
    os.kill(sleeper, signal.SIGCONT)
    wait_for(lambda: site.logged("Scan dropped", scan_id), "it to give up")
    site.assert_reported_once(scan_id)


def test_a_crash_of_postgresql_loses_no_scan(site):
    scan_id = site.send(sites.SLOW)
    site.process_of(scan_id)
    os.kill(max(children_of(site.postgres.process.pid)), signal.SIGKILL)  # it then recovers from its log
    site.assert_reported_once(scan_id)
    assert "automatic recovery in progress" in site.postgres.log.read_text()


def test_a_worker_that_is_told_to_stop_finishes_its_scan_and_signs_off(site):
    scan_id = site.send(sites.SLOW)
    site.process_of(scan_id)
    site.worker.process.terminate()
    assert site.worker.process.wait(120) == 0
    assert (site.scan(scan_id)["status"], site.metrics()["workers",]) == ("done", 0)


def with_clock_moved(days):
    return patched(f"""
        import datetime, time, django.utils.timezone
        time.time = lambda real=time.time: real() + {days} * 86400
        django.utils.timezone.now = lambda: datetime.datetime.fromtimestamp(time.time(), datetime.UTC)
    """)


def test_machines_whose_clocks_are_days_apart_agree(site):
    behind = sites.Site(site.folder, site.team.web("slow-web", *with_clock_moved(-2)).url)
    behind.headers = site.headers
    site.team.worker("fast-worker", *with_clock_moved(2)).await_ready()
    assert [
        event
        for event in site.logged("Worker ready")
        if event["time"] > str(datetime.now(UTC) + timedelta(1))
    ]

    long = behind.send(monorepo(2000))  # silent for longer than the recovery time, but for its heartbeat
    site.assert_reported_once(long)
    assert len(site.logged("Scan started", long)) == 1
    assert abs(datetime.fromisoformat(site.scan(long)["created_at"]) - datetime.now(UTC)) < timedelta(hours=1)
    assert behind.metrics()["workers",] == 2


def test_a_process_that_has_grown_is_replaced_without_losing_the_next_scan(tmp_path):
    plan = plan_json(variables={"data": {"value": "x" * 300 * 2**20}})
    with sites.personal(tmp_path, EKS_PITFALLS_WORKER_PROCESSES="1") as site, site.checked():
        with site.worker_paused():
            large, small = site.send(plan, "plan.json"), site.send()
        assert site.finish(large)["report"]
        site.assert_reported_once(small)
        assert site.process_of(large) != site.process_of(small)
        assert not site.logged("Scan lost its worker")
