"""The pages about the module's releases."""

from itertools import groupby

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from kb.entry import Severity
from kb.history import UnknownReleaseError, history, notes_of
from kb.web import timeline


@require_safe
def release_list(request: HttpRequest) -> HttpResponse:
    if asked := request.GET.get("version", "").strip():
        return release_detail(request, asked)
    newest_first = history()[::-1]
    context = {
        "count": len(newest_first),
        "latest": newest_first[0],
        "by_major": [
            (major, list(group)) for major, group in groupby(newest_first, lambda n: n.version.major)
        ],
        "severities": list(Severity),
        "majors": timeline.majors(),
        "tallest": timeline.tallest(),
        "bands": timeline.bands(),
        "rows": timeline.rows(),
    }
    return render(request, "kb/releases.html", context)


@require_safe
def release_detail(request: HttpRequest, version: str) -> HttpResponse:
    try:
        notes = notes_of(version)
    except UnknownReleaseError as error:
        return render(request, "kb/unknown.html", {"thing": "release", "message": str(error)}, status=404)
    if request.path != notes.url:
        return redirect(notes.url)
    inherited = [entry for entry in notes.pitfalls if entry not in notes.introduced]
    return render(request, "kb/release.html", {"release": notes, "inherited": inherited})
