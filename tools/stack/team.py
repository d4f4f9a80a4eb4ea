"""A team's web servers and workers, started as docker-compose.yml starts them."""

import subprocess
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import requests

from tools.stack.programs import PATIENCE_SECONDS, Program, free_port, wait_for


class Team(ExitStack):
    """Each program has a folder of its own, as on a machine of its own. They end with the block."""

    def __init__(self, programs: Path, folder: Path, variables: Mapping[str, str]) -> None:
        super().__init__()
        self.programs, self.folder, self.variables = programs, folder, dict(variables)

    def manage(self, *arguments: str) -> str:
        command = [str(self.programs / "eks-pitfalls"), "manage", *arguments]
        printed: str = subprocess.check_output(command, text=True, **self.machine("admin"))
        return printed.strip()

    def set_up(self) -> str:
        """Returns the API token of its one account, ada."""
        self.manage("migrate")
        self.manage("createsuperuser", "--no-input", "--username=ada", "--email=ada@example.com")
        return self.manage("create_token", "ada")

    def web(self, name: str = "web", *wrapper: str, **variables: str) -> Program:
        address = f"127.0.0.1:{free_port()}"
        command = [
            str(self.programs / "gunicorn"),
            "--config=python:eks_pitfalls.gunicorn",
            "--bind",
            address,
        ]
        server = self._run(name, [*wrapper, *command], "", variables)
        server.url = f"http://{address}"
        wait_for(
            lambda: requests.get(f"{server.await_ready().url}/healthz", timeout=PATIENCE_SECONDS).ok,
            "the web server",
        )
        return server

    def worker(self, name: str = "worker", *wrapper: str, **variables: str) -> Program:
        command = [str(self.programs / "celery"), "--quiet", "--app", "eks_pitfalls.celery", "worker"]
        return self._run(name, [*wrapper, *command], "Worker ready", variables)

    def machine(self, name: str, **variables: str) -> dict[str, Any]:
        home = self.folder / name
        (home / "temp").mkdir(parents=True, exist_ok=True)
        own = {"EKS_PITFALLS_DATA_DIR": str(home / "data"), "TMPDIR": str(home / "temp")}
        return {"cwd": home, "env": self.variables | own | variables}

    def _run(self, name: str, command: list[str], ready: str, variables: Mapping[str, str]) -> Program:
        options = self.machine(name, **variables)
        program = Program(command, self.folder / f"{name}.log", ready, **options)
        program.start()
        self.callback(program.kill)
        return program
