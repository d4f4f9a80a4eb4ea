"""A module registry over a folder of git checkouts, so that Terraform itself resolves versions."""

import subprocess
from pathlib import Path

from flask import Flask, Response, abort


def create_app(checkouts: Path) -> Flask:
    app = Flask(__name__)
    module = "/<namespace>/<name>/<provider>"

    def git(name: str, provider: str, *arguments: str) -> bytes:
        checkout = checkouts / f"terraform-{provider}-{name}"
        if not checkout.is_dir():
            abort(404)
        command = ["git", "-c", f"safe.directory={checkout}", "-C", str(checkout), *arguments]
        return subprocess.run(command, check=True, capture_output=True).stdout

    @app.get(f"{module}/versions")
    def versions(namespace: str, name: str, provider: str) -> dict[str, object]:
        tags = git(name, provider, "tag", "--list", "v[0-9]*").decode().split()
        return {"modules": [{"versions": [{"version": tag.removeprefix("v")} for tag in tags]}]}

    @app.get(f"{module}/<version>/download")
    def download(**_: str) -> Response:
        return Response(status=204, headers={"X-Terraform-Get": "./source.tar.gz"})

    @app.get(f"{module}/<version>/source.tar.gz")
    def source(namespace: str, name: str, provider: str, version: str) -> bytes:
        return git(name, provider, "archive", "--format=tar.gz", f"v{version}")

    return app
