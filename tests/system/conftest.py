import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.system.programs import free_port, need, running, serving, wait_for


@pytest.fixture(scope="session")
def personal(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("personal")) as server:
        yield server


@pytest.fixture(scope="module")
def redis_url(tmp_path_factory):
    port, folder = free_port(), tmp_path_factory.mktemp("redis")
    command = [need("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with running(command, folder / "redis.log", cwd=folder):
        wait_for(lambda: socket.create_connection(("127.0.0.1", port)), "Redis").close()
        yield f"redis://127.0.0.1:{port}"


@pytest.fixture(scope="module")
def postgres_url(tmp_path_factory):
    programs = Path(need("initdb", *Path("/usr/lib/postgresql").glob("*/bin"))).resolve().parent
    port, log = free_port(), tmp_path_factory.mktemp("postgres") / "postgres.log"
    # PostgreSQL refuses to run as root, and no other user can enter pytest's folders.
    with tempfile.TemporaryDirectory() as folder:
        user = {"user": "nobody"} if os.geteuid() == 0 else {}
        if user:
            shutil.chown(folder, **user)
        initdb = [programs / "initdb", "--no-sync", "--auth=trust", "--encoding=UTF8", "--locale=C"]
        subprocess.run([*initdb, "--username=pitfalls", folder], check=True, cwd=folder, **user)
        server = [programs / "postgres", "-D", folder, "-h", "127.0.0.1", "-p", str(port), "-k", "", "-F"]
        with running(server, log, cwd=folder, **user):
            wait_for(lambda: "ready to accept connections" in log.read_text(), "PostgreSQL")
            yield f"postgresql://pitfalls@127.0.0.1:{port}/postgres"
