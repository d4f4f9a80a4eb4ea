"""Redis, PostgreSQL and a mock of S3. Each is yielded once it answers, with its `url`."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tools.stack.programs import Program, free_port

POSTGRES_FOLDERS = sorted(Path("/usr/lib/postgresql").glob("*/bin"))  # Debian keeps them off PATH


@contextmanager
def redis(program: str, folder: Path) -> Iterator[Program]:
    port = str(free_port())
    command = [program, "--bind", "127.0.0.1", "--port", port, "--save", "", "--rdbcompression", "no"]
    with Program(command, folder / "redis.log", "Ready to accept connections", cwd=folder) as server:
        server.url = f"redis://127.0.0.1:{port}"
        yield server.await_ready()


@contextmanager
def postgres(initdb: str, folder: Path) -> Iterator[Program]:
    programs, port = Path(initdb).resolve().parent, str(free_port())
    # PostgreSQL refuses to run as root, and no other user may be able to enter the folder.
    with tempfile.TemporaryDirectory() as data:
        options: dict[str, Any] = {"cwd": data}
        if os.geteuid() == 0:
            options["user"] = "nobody"
            shutil.chown(data, "nobody")
        choices = ["--no-sync", "--auth=trust", "--encoding=UTF8", "--locale=C", "--username=pitfalls"]
        subprocess.run(
            [programs / "initdb", *choices, data], check=True, stdout=subprocess.DEVNULL, **options
        )
        command = [str(programs / "postgres"), "-D", data, "-h", "127.0.0.1", "-p", port, "-k", "", "-F"]
        with Program(command, folder / "postgres.log", "ready to accept connections", **options) as server:
            server.url = f"postgresql://pitfalls@127.0.0.1:{port}/postgres"
            yield server.await_ready()


@contextmanager
def s3(folder: Path) -> Iterator[Program]:
    port = str(free_port())
    url = f"http://127.0.0.1:{port}"
    command = [sys.executable, "-m", "moto.server", "--host", "127.0.0.1", "--port", port]
    with Program(command, folder / "s3.log", "Running on", env=os.environ | aws_variables(url)) as server:
        server.url = url
        yield server.await_ready()


def aws_variables(endpoint: str) -> dict[str, str]:
    """With these, boto3 reads none of the machine's credentials and calls nothing but the endpoint."""
    return {
        "AWS_ENDPOINT_URL": endpoint,
        "AWS_ENDPOINT_URL_S3": endpoint,
        "AWS_ACCESS_KEY_ID": "fake",
        "AWS_SECRET_ACCESS_KEY": "fake",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        "no_proxy": "127.0.0.1",
    }
