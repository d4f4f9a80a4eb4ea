"""The patches in a report, as files for `git apply`."""

from dataclasses import dataclass

from django.http import HttpResponse
from django.urls import reverse

from scanner.engine.reports.json_report import JsonObject
from scanner.models import Scan


@dataclass(frozen=True)
class Download:
    scan: Scan
    name: str
    text: str
    files: list[str]

    @property
    def url(self) -> str:
        return reverse("download-patch", args=[self.scan.id, self.name])

    @property
    def file_name(self) -> str:
        return f"eks-pitfalls-{self.scan.id.hex[:8]}-{self.name}.patch"

    @property
    def command(self) -> str:
        """Below the top of a checkout, git skips a binary patch in silence, unless told where the top is."""
        option = "--work-tree=. " if "\nGIT binary patch\n" in self.text else ""
        return f"git {option}apply ~/Downloads/{self.file_name}"

    @property
    def landmark(self) -> str:
        """A path that exists from the folder to apply it in. An archive's enclosing folder is not kept."""
        return next((path for path in self.files if f"--- /dev/null\n+++ b/{path}" not in self.text), "")

    def response(self) -> HttpResponse:
        headers = {"Content-Disposition": f'attachment; filename="{self.file_name}"'}
        return HttpResponse(self.text.encode(), "text/x-diff; charset=utf-8", headers=headers)


def downloads(scan: Scan) -> dict[str, Download]:
    """By name: `safe`, `all`, `upgrade`, and each finding's number in the report, from 1."""
    report: JsonObject = scan.report or {}
    offered = {
        **report.get("patches", {}),
        "upgrade": (report.get("upgrade") or {}).get("rewrite"),
        **{str(n): finding.get("patch") for n, finding in enumerate(report.get("findings", []), 1)},
    }
    return {
        name: Download(scan, name, patch["patch"], patch["files"])
        for name, patch in offered.items()
        if patch and patch["patch"]
    }
