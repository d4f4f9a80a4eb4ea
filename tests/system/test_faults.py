"""Things die. The fixtures also check that no scan stays unfinished and that no upload is left."""

import os
import signal
import socket
from urllib.parse import urlsplit

import psycopg
import redis

from tests.system.programs import children_of, open_files, wait_for
from tests.system.sites import SLOW

QUEUE = "eks-pitfalls"


def test_a_scan_whose_process_is_killed_runs_again(site):
    scan_id = site.send(SLOW)
    os.kill(site.process_of(scan_id), signal.SIGKILL)
    site.assert_reported_once(scan_id)
    assert site.logged("Scan lost its worker", scan_id)


def test_a_worker_whose_idle_processes_are_killed_goes_on(site):
    for pid in children_of(site.worker_pid):
        os.kill(pid, signal.SIGKILL)
    site.assert_reported_once(site.send())


def test_an_input_that_kills_its_process_fails_after_three_tries(site):
    scan_id = site.send(SLOW)
    for start in (1, 2, 3):
        os.kill(site.process_of(scan_id, start), signal.SIGKILL)
    assert site.finish(scan_id)["error"]["code"] == "worker_lost"
    assert len(site.logged("Scan started", scan_id)) == 3


def test_another_worker_finishes_the_scan_of_one_that_was_killed(many_machines):
    site = many_machines
    scan_id = site.send(SLOW)
    first = site.process_of(scan_id)
    os.kill(site.worker_pid, signal.SIGKILL)
    wait_for(lambda: site.metrics()[("workers",)] == 0, "the worker to be missed")
    site.worker.kill()
    site.worker.start()
    site.assert_reported_once(scan_id)
    assert site.process_of(scan_id, 2) != first


def test_killing_the_web_server_costs_a_scan_nothing_and_leaves_none_of_half_an_upload(site):
    def is_on_disk():
        files = (item for pid in children_of(site.web_pid) for item in open_files(pid).items())
        return [path for path, name in files if "/data/#" in name and path.stat().st_size > 900_000]

    scans = site.request("GET", "/api/v1/scans/").json()["count"]
    half = (
        "POST /api/v1/scans/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2000000\r\n"
        f"Authorization: {site.headers['Authorization']}\r\n"
        "Content-Type: multipart/form-data; boundary=b\r\n\r\n"
        '--b\r\nContent-Disposition: form-data; name="file"; filename="plan.json"\r\n\r\n'
    )
    with socket.create_connection(("127.0.0.1", urlsplit(site.url).port)) as client:
        client.sendall(half.encode() + b"half an upload, " * 70_000)
        wait_for(is_on_disk, "the upload to arrive")
        scan_id = site.send(SLOW)
        site.process_of(scan_id)
        site.kill_web()
    site.assert_reported_once(scan_id)
    assert site.request("GET", "/api/v1/scans/").json()["count"] == scans + 1
    assert site.files_with(b"half an upload") == []


def test_a_task_that_is_delivered_many_times_runs_once(site):
    with site.worker_paused():
        scan_id = site.send(SLOW)
        sending = f"for _ in range(5): scanner.tasks.run_scan.delay('{scan_id}')"
        site.manage("shell", "--command", f"import eks_pitfalls.celery, scanner.tasks\n{sending}")
    site.assert_reported_once(scan_id)
    assert len(site.logged("Scan started", scan_id)) == 1


def test_a_flushed_redis_loses_nothing(many_machines):
    site = many_machines
    with redis.from_url(site.redis.url) as queue, site.worker_paused():
        scan_ids = [site.send() for _ in range(3)]  # the paused worker may have asked for one already
        assert queue.llen(QUEUE) >= 2
        queue.flushall()
    for scan_id in [*scan_ids, site.send()]:
        site.assert_reported_once(scan_id)


def test_uploads_are_accepted_while_redis_is_down_and_scanned_when_it_is_back(many_machines):
    site = many_machines
    running = site.send(SLOW)
    site.process_of(running)
    site.redis.kill()
    try:
        waiting = site.send()
        site.assert_reported_once(running)
        assert site.failed_checks() == ["queue"]
    finally:
        site.redis.start()
    site.assert_reported_once(waiting)
    site.assert_reported_once(site.send())


def test_dropped_database_connections_cost_no_report(many_machines):
    site = many_machines
    others = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE pid <> pg_backend_pid()"
    with psycopg.connect(site.postgres.url, autocommit=True) as database:
        scan_id = site.send(SLOW)
        site.process_of(scan_id)
        database.execute(f"{others} AND backend_type = 'client backend'")
        # And again in the middle of the transaction that saves the report.
        with database.transaction():
            database.execute("LOCK scanner_tally IN EXCLUSIVE MODE")
            with psycopg.connect(site.postgres.url, autocommit=True) as watcher:
                saving = f"{others} AND wait_event_type = 'Lock' AND query LIKE '%scanner_tally%'"
                wait_for(lambda: watcher.execute(saving).fetchall(), "the report to be saved")
    site.assert_reported_once(scan_id)
