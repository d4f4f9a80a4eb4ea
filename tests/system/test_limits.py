"""What one scan may take of a server."""

import os
import zipfile
from io import BytesIO

import pytest

from scanner.operations import slots
from tests.support import plan_json
from tests.system import sites
from tests.system.programs import wait_for
from tests.web.inputs import repository
from tools.stack.uploads import monorepo


@pytest.fixture(scope="module")
def huge():
    """A small archive that takes tens of seconds."""
    content = monorepo(5000)
    assert len(content) < slots.LARGE_BYTES / 4
    return content


def test_huge_scans_hold_up_no_small_one_and_take_turns(site, huge):
    huge_ids = [site.send(huge) for _ in range(3)]  # as many as the worker has processes
    site.assert_reported_once(site.send())
    heavy = site.send(repository(extra={"padding.bin": os.urandom(slots.LARGE_BYTES)}))
    site.assert_reported_once(site.send())

    def with_status(status):
        return [scan for scan in map(site.scan, huge_ids) if scan["status"] == status]

    (waiting,) = wait_for(lambda: with_status("queued"), "one to step aside")
    assert waiting["stage"] == site.scan(heavy)["stage"] == slots.WAITING
    first, second = wait_for(
        lambda: (
            [scan for scan in with_status("running") if "root" in scan["stage"]][1:]
            and with_status("running")
        ),
        "progress",
    )

    site.delete(first["id"])  # which stops it
    site.process_of(waiting["id"], start=2)
    assert {event["attempt"] for event in site.logged("Scan started", waiting["id"])} == {1}
    assert site.scan(heavy)["status"] == "queued"
    site.delete(waiting["id"])
    site.assert_reported_once(heavy)
    assert site.scan(second["id"])["status"] == "running"
    site.delete(second["id"])


def failure_of(folder, content, **limit):
    """On a site with only that one limit lowered, so that the machine's speed cannot choose another."""
    with sites.personal(folder, **limit) as site, site.checked():
        scan_id = site.send(content)
        error = site.finish(scan_id)["error"]
        assert len(site.logged("Scan started", scan_id)) == 1
        site.assert_reported_once(site.send())
    return error


def test_a_scan_that_takes_too_long_fails_once_and_names_the_limit(tmp_path, huge):
    error = failure_of(tmp_path, huge, EKS_PITFALLS_SCAN_SECONDS="4")
    assert error["code"] == "time_limit"
    assert "4 seconds (EKS_PITFALLS_SCAN_SECONDS)" in error["message"]


def test_a_scan_that_takes_too_much_memory_fails_once_and_names_the_limit(tmp_path):
    archive = BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        packed.writestr("plan.json", plan_json(variables={"data": {"value": "x" * 120 * 2**20}}))
    error = failure_of(tmp_path, archive.getvalue(), EKS_PITFALLS_SCAN_MEMORY_MB="100")
    assert error["code"] == "memory_limit"
    assert "100 MB (EKS_PITFALLS_SCAN_MEMORY_MB)" in error["message"]
