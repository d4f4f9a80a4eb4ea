"""Many clients at once, on default settings."""

import os
import random
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
import requests

from tests.system import sites
from tests.system.programs import children_of, wait_for
from tests.web.inputs import CASCADE, repository, slugs_in

UPLOADS, CLIENTS = 200, 20


def send(site, number):
    """Every other one belongs to a project, and every fourth is too large to stay in memory."""
    padding = os.urandom(0 if number % 4 else 300_000)
    project = {"project": f"project-{number % 3}"} if number % 2 else {}
    return site.post(repository(extra={"padding.bin": padding}), f"{number}.zip", **project)


@pytest.mark.parametrize("start", [sites.personal, sites.team], ids=["sqlite", "postgresql"])
@pytest.mark.parametrize("is_polling", [False, True], ids=["all at once", "one after another"])
def test_two_hundred_uploads_from_twenty_clients_lose_nothing(tmp_path, start, is_polling):
    def client(number):
        response = send(site, number)
        assert response.status_code == 202, response.text
        return (site.finish(response.json()["id"]) if is_polling else response.json())["id"]

    with start(tmp_path) as site, site.checked(), ThreadPoolExecutor(CLIENTS) as clients:
        for number, scan_id in enumerate(list(clients.map(client, range(UPLOADS)))):
            report = site.finish(scan_id)["report"]
            assert (report["inputs"][0]["name"], CASCADE in slugs_in(report)) == (f"{number}.zip", True)
        assert site.request("GET", "/api/v1/scans/").json()["count"] == UPLOADS
        assert site.metrics()["scan_duration_seconds_count",] == len(site.logged("Scan started")) == UPLOADS
        assert site.logged('"level": "error"') == []


def test_every_accepted_upload_ends_once_while_things_die_at_random(tmp_path):
    def client(number):
        def accepted():
            with suppress(requests.RequestException):
                response = send(site, number)
                assert response.status_code in (202, 503), response.text
                return response.ok and response.json()["id"]

        return wait_for(accepted, "an upload to be accepted", pause=0.5)

    def restart(program):
        program.kill()
        program.start()
        program.await_ready()

    def kill_children():
        for pid in children_of(site.worker_pid):
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)

    def restart_postgresql():
        site.postgres.stop()
        site.postgres.start()
        site.postgres.await_ready()

    with sites.team(tmp_path, **sites.QUICK_RECOVERY) as site, site.checked():
        site.team.worker("second-worker")
        faults = [kill_children, site.kill_web, restart_postgresql]
        faults += [lambda: restart(site.worker), lambda: restart(site.redis)]
        random.shuffle(faults := faults * 2)
        scan_ids = []
        with ThreadPoolExecutor(CLIENTS) as clients:
            for fault in faults:
                sending = [clients.submit(client, number) for number in range(CLIENTS)]
                sending[CLIENTS // 4].result()
                fault()
                scan_ids += [future.result() for future in sending]
        errors = {(site.finish(scan_id)["error"] or {}).get("code") for scan_id in scan_ids}
        assert errors <= {None, "worker_lost", "upload_lost", "not_saved"}
        # A client that was cut off sends again, so there may be more scans than answers.
        wait_for(lambda: not site.unfinished(), "every scan to end")
        scans = site.request("GET", "/api/v1/scans/").json()["count"]
        assert site.metrics()["scan_duration_seconds_count",] == scans >= len(scan_ids)
        assert site.metrics()["scans_ended_total", "danger", "done"] > 0.9 * scans
        wait_for(lambda: not list(site.bucket.objects.all()), "the orphans to be deleted", pause=1)
