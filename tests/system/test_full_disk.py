"""`serve` with its uploads, SQLite and queue on a small disk of its own."""

import os
from contextlib import suppress

import pytest

from tests.system import sites
from tests.system.programs import BIN, need, wait_for
from tests.web.inputs import repository

MB = 2**20


@pytest.fixture(scope="module")
def small_disk(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small-disk")
    (folder / "data").mkdir()
    mounting = ["sh", "-c", 'mount -t tmpfs -o size=16m tmpfs data && exec "$@"', "sh"]
    program = [need("unshare"), "--map-root-user", "--mount", *mounting, BIN / "eks-pitfalls"]
    with sites.personal(folder, program=program, EKS_PITFALLS_RECOVERY_SECONDS="10") as site:
        yield site


@pytest.fixture
def site(small_disk):
    with small_disk.checked():
        yield small_disk


def fill(site):
    with (site.data / "filler").open("ab", buffering=0) as filler, suppress(OSError):
        while True:
            filler.write(bytes(MB))


def assert_refused(response):
    assert (response.status_code, response.json()["code"]) == (507, "storage_full")


def test_a_disk_that_something_else_fills_loses_no_accepted_scan(site):
    """First in this file: once SQLite's log has grown, it has room inside to write in."""
    running = site.send(sites.SLOW)
    site.process_of(running)
    with site.worker_paused():
        waiting = site.send()
        fill(site)
    try:
        assert_refused(site.post())
        assert "storage" in site.failed_checks()
        assert site.request("GET", "/healthz").ok
        wait_for(lambda: site.logged("SQLITE_FULL"), "the database to run out of room")
    finally:
        (site.data / "filler").unlink()
    for scan_id in (running, waiting, site.send()):
        site.assert_reported_once(scan_id)
    assert not list(site.data.glob("queue/*.draft"))


def test_an_upload_that_does_not_fit_is_refused_and_the_next_is_scanned(site):
    assert_refused(site.post(bytes(20 * MB)))
    site.assert_reported_once(site.send())


def test_uploads_leave_the_room_that_their_scans_need(site):
    content = repository(extra={"padding.bin": os.urandom(MB // 5)})
    accepted = []
    with site.worker_paused():
        while (response := site.post(content)).ok:
            accepted.append(response.json()["id"])
        assert_refused(response)
        assert len(site.uploads()) == len(accepted) > 10
    for scan_id in accepted:
        site.assert_reported_once(scan_id)
