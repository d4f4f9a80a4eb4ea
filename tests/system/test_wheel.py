"""A wheel, built from the source distribution and run from another folder."""

import json
import os
import re
import subprocess
import sys
import zipfile

import pytest
import requests

from tests.system.programs import PROJECT, serving, wait_for
from tests.web.inputs import CASCADE, slugs_in


def files_in(folder):
    return {
        path.relative_to(folder) for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc"
    }


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The wheel's folder. On PYTHONPATH it hides the checkout, and borrows the dependencies."""
    dist, site = tmp_path_factory.mktemp("dist"), tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "--outdir", dist, PROJECT], check=True)
    (wheel,) = dist.glob("*.whl")
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--target", site, wheel]
    subprocess.run(pip, check=True)
    assert not [name for name in zipfile.ZipFile(wheel).namelist() if name.startswith(("tests", "tools"))]
    return site


def test_the_wheel_carries_every_file_that_is_not_python(installed):
    for folder in ("templates", "static"):
        assert files_in(installed / "eks_pitfalls" / folder) == files_in(PROJECT / folder)
    assert files_in(installed / "kb") == files_in(PROJECT / "kb")
    assert len(list(installed.rglob("*.tables"))) == 1


def test_scan_and_serve_work_from_any_folder_and_write_nothing_into_the_install(installed, tmp_path):
    before = files_in(installed)
    program, variables = [installed / "bin/eks-pitfalls"], {"PYTHONPATH": str(installed)}
    options = {"env": os.environ | variables, "cwd": tmp_path, "capture_output": True, "text": True}

    scan = subprocess.run(
        [*program, "scan", PROJECT / "kb/entries" / CASCADE / "bad", "--format=json"], **options
    )
    assert CASCADE in slugs_in(json.loads(scan.stdout))
    assert str(installed) in subprocess.run([*program, "manage", "findstatic", "logo.svg"], **options).stdout

    with serving(tmp_path, program=program, **variables) as server, requests.Session() as http:
        assets = re.findall(r'"(/static/[^"#]+)', http.get(f"{server.url}/api/v1/docs/").text)
        assert {http.get(server.url + asset).status_code for asset in assets} == {200}
        token = {"csrfmiddlewaretoken": http.cookies["eks_pitfalls_csrf"]}
        page = http.post(f"{server.url}/scans/samples/plan/", token).url
        assert wait_for(lambda: "<h1>Danger" in http.get(page).text, "the sample's report")
    assert files_in(installed) == before
