"""A PostgreSQL server of the benchmark's own, on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tools.bench.harness import need


@contextmanager
def postgres() -> Iterator[str]:
    """Yields its URL, without a database's name. `postgres` is the one that exists."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
    control = debian[-1] if debian else need("pg_ctl")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        user: dict[str, Any] = {"user": "nobody"} if os.geteuid() == 0 else {}  # it refuses to run as root
        if user:
            shutil.chown(folder, **user)

        def run(*arguments: str) -> None:
            subprocess.run([control, "--silent", "-D", folder, *arguments], check=True, cwd=folder, **user)

        run("initdb", "-o", "--no-sync --auth=trust --encoding=UTF8 --locale=C --username=pitfalls")
        run("start", "--log", "postgres.log", "-o", f"-h 127.0.0.1 -p {port} -k '' -F")
        try:
            yield f"postgresql://pitfalls@127.0.0.1:{port}/"
        finally:
            run("stop", "--mode", "immediate")
