"""`eks-pitfalls serve`, as a process."""

import os
import signal
import socket
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import requests

from tests.system.programs import BIN, finish, serving, wait_for
from tests.web.inputs import CASCADE, SECRET, repository, slugs_in


def processes():
    """Each live process's id, parent, group and command."""
    table = subprocess.check_output(["ps", "-A", "-ww", "-o", "stat=,pid=,ppid=,pgid=,args="], text=True)
    rows = (line.split(None, 4) for line in table.splitlines())
    return [(*map(int, row[1:4]), row[4]) for row in rows if not row[0].startswith("Z")]


def children_of(server):
    return {pid: command for pid, parent, _, command in processes() if parent == server.pid}


def scan(server, content=None):
    return requests.post(f"{server.url}/api/v1/scans/", files={"file": ("repo.zip", content or repository())})


def refusal(tmp_path, *arguments, **variables):
    command = [BIN / "eks-pitfalls", "serve", "--data-dir", tmp_path, *arguments]
    result = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True, timeout=90)
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    return result.stderr


def test_many_uploads_at_once_all_finish_and_leave_no_secret(personal):
    padding = os.urandom(300_000)  # too large to stay in memory
    content = repository(extra={"terraform.tfvars": f'password = "{SECRET}"\n', "padding.bin": padding})
    with ThreadPoolExecutor(10) as clients:
        scans = list(clients.map(lambda _: finish(scan(personal, content)), range(20)))
    assert all(CASCADE in slugs_in(scan["report"]) for scan in scans)
    kept = [path for path in personal.log.parent.rglob("*") if path.is_file() and path.parent.name != "queue"]
    assert not [path for path in kept if SECRET.encode() in path.read_bytes()]


def test_personal_mode_refuses_another_host_name_and_has_no_accounts(personal):
    assert requests.get(f"{personal.url}/healthz").json() == {"status": "ok"}
    assert requests.get(personal.url, headers={"Host": "rebound.example"}).status_code == 403
    assert requests.get(f"{personal.url}/admin/").status_code == 404


def test_a_chunked_upload_is_refused_rather_than_read_as_empty(personal):
    response = requests.post(f"{personal.url}/api/v1/scans/", data=iter([b"text=x"]))
    assert response.json()["code"] == "length_required"


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 0), (signal.SIGTERM, 0), (signal.SIGKILL, -9)])
def test_a_signal_stops_everything(tmp_path, stop, status):
    with serving(tmp_path) as server:
        finish(scan(server))
        children = children_of(server)
        server.send_signal(stop)
        assert server.wait(30) == status
        assert len(children) == 2
        wait_for(lambda: not [row for row in processes() if row[2] in children], "the children to end")
        assert "Traceback" not in server.log.read_text()


def test_a_dead_worker_stops_the_rest_and_its_scan_finishes_after_a_restart(tmp_path):
    with serving(tmp_path) as server:
        children = children_of(server)
        (worker,) = (pid for pid, command in children.items() if "celery" in command)
        os.killpg(worker, signal.SIGSTOP)
        scan_id = scan(server).json()["id"]
        os.kill(worker, signal.SIGKILL)
        assert server.wait(30) == 1
        assert "The worker was killed by signal 9" in server.log.read_text()
        wait_for(lambda: not [row for row in processes() if row[2] in children], "the children to end")
    # As if the worker had taken the message and the scan, long ago.
    for message in (tmp_path / "data/queue").iterdir():
        message.unlink()
    with closing(sqlite3.connect(tmp_path / "data/db.sqlite3")) as database, database:
        database.execute("UPDATE scanner_scan SET status = 'running', touched_at = '2000-01-01 00:00:00'")
    with serving(tmp_path) as server:
        url = f"{server.url}/api/v1/scans/{scan_id}/"
        assert CASCADE in slugs_in(wait_for(lambda: requests.get(url).json()["report"], "the sweep"))


def test_a_site_url_means_team_mode_even_on_loopback(tmp_path):
    with serving(tmp_path, EKS_PITFALLS_SITE_URL="http://pitfalls.example") as server:
        assert scan(server).status_code == 401
        assert requests.get(server.url, headers={"Host": "pitfalls.example"}).status_code == 200
        assert requests.get(server.url, headers={"Host": "other.example"}).status_code == 400


def test_personal_mode_cannot_be_forced_onto_a_network(tmp_path):
    assert "has no sign-in" in refusal(tmp_path, "--host", "0.0.0.0", EKS_PITFALLS_MODE="personal")


def test_a_busy_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"port {port}: Address already in use" in refusal(tmp_path, "--port", port)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("EKS_PITFALLS_MODE", "open"),
        ("EKS_PITFALLS_MAX_UPLOAD_MB", "1GB"),
        ("EKS_PITFALLS_SITE_URL", "https://pitfalls.example/under/a/path"),
        ("DATABASE_URL", f"mysql://user:{SECRET}@localhost/db"),
    ],
)
def test_a_bad_setting_is_named_without_its_password(tmp_path, name, value):
    message = refusal(tmp_path, **{name: value})
    assert f"{name} must" in message
    assert SECRET not in message
