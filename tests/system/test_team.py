"""A team's server on Redis and PostgreSQL, used as CI and other programs use it."""

import json
import os
import re
import subprocess

import pytest
import requests

from kb import catalogue
from tests.system.programs import BIN, finish, need, serving
from tests.web.inputs import CASCADE, sample_text

PASSWORD = "a-long-one"


@pytest.fixture(scope="module")
def server(tmp_path_factory, redis_url, postgres_url):
    """With the `token` of its one account, ada."""
    folder = tmp_path_factory.mktemp("team")
    variables = {"EKS_PITFALLS_MODE": "team", "DATABASE_URL": postgres_url, "REDIS_URL": redis_url}

    def manage(*arguments):
        own = {"EKS_PITFALLS_DATA_DIR": str(folder / "data"), "DJANGO_SUPERUSER_PASSWORD": PASSWORD}
        command = [BIN / "eks-pitfalls", "manage", *arguments]
        return subprocess.check_output(command, env=os.environ | variables | own, text=True).strip()

    with serving(folder, **variables) as server:
        manage("createsuperuser", "--no-input", "--username=ada", "--email=ada@example.com")
        server.token = manage("create_token", "ada", "--days=1")
        yield server


@pytest.fixture
def browser_session(server):
    with requests.Session() as http:
        login = f"{server.url}/account/login/"
        http.get(login)
        csrf = http.cookies["eks_pitfalls_csrf"]
        http.post(login, {"username": "ada", "password": PASSWORD, "csrfmiddlewaretoken": csrf})
        yield http


def test_a_pull_request_fails_its_gate_is_fixed_and_shows_as_fixed(server, browser_session, tmp_path):
    # Only what git and the scan need, so that a CI job's own branch name is not taken for this one's.
    variables = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
    variables |= {"HOME": str(tmp_path), "EKS_PITFALLS_TOKEN": server.token}
    options = {"cwd": tmp_path, "env": variables, "capture_output": True, "text": True}

    def git(*arguments):
        identity = ["-c", "user.name=Ada", "-c", "user.email=ada@example.com"]
        return subprocess.run([need("git"), *identity, *arguments], check=True, **options).stdout.strip()

    def commit(root, example):
        (tmp_path / root).mkdir(exist_ok=True)
        for name, text in catalogue.get(CASCADE).example(example).items():
            (tmp_path / root / name).write_text(text)
        git("add", root)
        git("commit", "--message", f"Make {root} {example}")
        return git("rev-parse", "--short=8", "HEAD")

    def scan(*arguments):
        command = [BIN / "eks-pitfalls", "scan", ".", "--server", server.url, "--project", "acme/shop"]
        return subprocess.run([*command, *arguments], **options)

    def page(path):
        response = browser_session.get(server.url + path)
        assert response.url == server.url + path
        return response.text

    git("init", "--initial-branch=main")
    commit("legacy", "bad")
    commit("prod", "good")
    assert scan("--write-baseline", "baseline.json").returncode == 0

    git("switch", "--create", "wait-for-routes")
    commit("prod", "bad")
    failed = scan("--baseline", "baseline.json", "--format", "sarif")
    assert failed.returncode == 1, failed.stderr
    (run,) = json.loads(failed.stdout)["runs"]
    (result,) = (r for r in run["results"] if r["ruleId"] == CASCADE and not r.get("suppressions"))
    place = result["locations"][0]["physicalLocation"]
    assert place["artifactLocation"]["uri"] == "prod/main.tf"
    assert (
        "depends_on" in (tmp_path / "prod/main.tf").read_text().split("\n")[place["region"]["startLine"] - 1]
    )
    scan_id = re.search(r"/scans/([\w-]+)/", failed.stderr)[1]
    assert json.loads(page(f"/api/v1/scans/{scan_id}/report/sarif/"))["runs"][0]["results"] == run["results"]

    fix = commit("prod", "good")
    passed = scan("--baseline", "baseline.json")
    assert passed.returncode == 0, passed.stdout + passed.stderr

    assert re.search(r"\d fixed", page("/").partition(f"wait-for-routes @ {fix}")[2].partition("</li>")[0])
    fixed = (
        page("/projects/acme/shop/?branch=wait-for-routes").partition('id="fixed"')[2].partition("</ul>")[0]
    )
    assert (catalogue.get(CASCADE).title in fixed, "prod/main.tf" in fixed) == (True, True)
    assert "legacy" not in fixed
    where = page(f"/pitfalls/{CASCADE}/").partition('id="exposure"')[2].partition("</section>")[0]
    assert re.findall(r"(\w+)/main.tf:", where) == ["legacy"]


def test_schemathesis_finds_no_server_error_and_no_mismatch(server, tmp_path):
    authorization = f"Bearer {server.token}"
    with requests.Session() as http:
        http.headers["Authorization"] = authorization
        fields = {"text": sample_text("plan"), "project": "fuzzed"}
        done = finish(http.post(f"{server.url}/api/v1/scans/", fields), http)
    # Random ids find nothing, so reads are pointed at an entry and at a scan with a full report.
    known = f'parameters = {{ id = "{done["id"]}", slug = "{CASCADE}" }}'
    (tmp_path / "schemathesis.toml").write_text(f'[[operations]]\ninclude-method = "GET"\n{known}\n')
    command = [
        *(need("schemathesis", BIN), "run", f"{server.url}/api/v1/schema/", "--no-color"),
        *("--header", f"Authorization: {authorization}"),
        # These two guess at input: a form's fields have no types, and no schema can say "not all blank".
        *("--checks", "all", "--exclude-checks", "positive_data_acceptance,negative_data_rejection"),
        *("--phases", "coverage,fuzzing", "--max-examples", "20", "--seed", "1"),
        *("--suppress-health-check", "all", "--request-timeout", "60"),
    ]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    assert re.search(r"Selected: (\d+)/\1\b", result.stdout)
    assert "hit a bug" not in server.log.read_text()
