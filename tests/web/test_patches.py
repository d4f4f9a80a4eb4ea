"""A scan's patches: what the page shows, and that git applies what it offers."""

import re
import subprocess

import pytest
from django.utils.html import escape

from kb import catalogue
from tests.system.programs import need
from tests.web.inputs import CASCADE, ON_20, SECRET, finding_of, slugs_in, zipped

HELM = "helm-provider-3-syntax"


@pytest.fixture
def checkout(tmp_path):
    """Writes files into a folder below the top of a git repository, where git is hardest to please."""

    def checkout(files):
        subprocess.run([need("git"), "init", "--quiet", tmp_path / "checkout"], check=True)
        for name, text in files.items():
            (path := tmp_path / "checkout" / "infra" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
        return tmp_path / "checkout" / "infra"

    return checkout


def apply_as_the_page_says(client, scan, name, folder):
    page = client.get(scan.get_absolute_url()).text
    assert f'href="/scans/{scan.id}/patch/{name}/"' in page
    download = client.get(f"/scans/{scan.id}/patch/{name}/")
    assert client.get(f"/api/v1/scans/{scan.id}/patch/{name}/").content == download.content
    assert SECRET not in page + download.text
    file_name = re.fullmatch('attachment; filename="(.*)"', download["Content-Disposition"])[1]
    said = re.search(rf">(git [^<]*) ~/Downloads/{file_name}<.*?that holds <code>(.*?)<", page)
    assert (folder / said[2]).is_file()
    subprocess.run([*said[1].split(), "-"], input=download.content, cwd=folder, check=True)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(("name", "gone"), [("one", {CASCADE}), ("safe", {HELM}), ("all", {CASCADE, HELM})])
def test_a_download_applies_and_its_findings_go(local, scanned, checkout, name, gone, line_end):
    files = {
        f"{root}/{file}": text.replace("  depends_on", f"  # {SECRET}\n  depends_on").replace("\n", line_end)
        for root, slug in (("prod ä", CASCADE), ("tools", HELM))
        for file, text in catalogue.get(slug).example("bad").items()
    }
    folder = checkout(files)
    scan = scanned(zipped(folder))
    apply_as_the_page_says(local, scan, finding_of(scan)["number"] if name == "one" else name, folder)
    assert (slugs_in(scan.report) - slugs_in(scanned(zipped(folder)).report)) & {CASCADE, HELM} == gone


def test_a_finding_shows_its_diff_its_mark_and_the_advice(local, scanned):
    scan = scanned()
    page, patch = local.get(scan.get_absolute_url()).text, finding_of(scan)["patch"]
    assert all(escape(patch[field]) in page for field in ("summary", "reason", "advice"))
    assert ">needs review<" in page
    assert re.search(r'class="line removed">.*depends_on', page)


def test_a_patch_that_is_not_there_is_refused_with_those_that_are(local, scanned, start):
    scan = scanned()
    assert local.get(f"/scans/{scan.id}/patch/upgrade/").status_code == 404
    refused = local.get(f"/api/v1/scans/{scan.id}/patch/upgrade/").json()
    assert (refused["code"], "It has: all, 1" in refused["message"]) == ("no_patch", True)
    assert local.get(f"/api/v1/scans/{start().id}/patch/all/").status_code == 409


def test_the_rewrite_applies_and_arrives_at_the_target(local, scanned, checkout):
    folder = checkout({"main.tf": ON_20})
    apply_as_the_page_says(local, scanned(zipped(folder), upgrade_to="21"), "upgrade", folder)
    assert SECRET in (folder / "main.tf").read_text()
    assert scanned(zipped(folder), upgrade_to="21").report["upgrade"]["status"] == "already_there"
