"""The dashboard and the scans' pages."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from kb import catalogue
from kb.web.validation import first_problem
from scanner.accounts.access import may_scan, owner_of, scan_page, visible_scans
from scanner.models import Status, Tally
from scanner.samples import SAMPLES
from scanner.submission import submit
from scanner.text import storable
from scanner.web import overview, report_page
from scanner.web.scan_request import NewScanSerializer
from scanner.web.serializers import public_report

_SCANS_SUMMARISED = 50
_SCANS_ON_DASHBOARD = 7
_SCANS_A_PAGE = 25


@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "scanner/home.html", _dashboard(request))


def _dashboard(request: HttpRequest) -> dict[str, Any]:
    context = {"entries": catalogue.entries(), "may_scan": may_scan(request)}
    if not may_scan(request):
        return context
    scans = list(visible_scans(request).prefetch_related("tallies")[:_SCANS_SUMMARISED])
    return context | {
        "samples": SAMPLES,
        "scans": scans[:_SCANS_ON_DASHBOARD],
        "overview": overview.summarise(scans),
    }


@scan_page
def new_scan(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("home")
    given = request.POST.copy()
    given.update(request.FILES)  # type: ignore[arg-type]
    wanted = NewScanSerializer(data=given)
    if wanted.is_valid():
        return redirect(wanted.submit(owner_of(request)))
    context = _dashboard(request) | {"problem": first_problem(wanted.errors), "given": request.POST}
    return render(request, "scanner/home.html", context, status=400)


@scan_page
def scan_sample(request: HttpRequest, key: str) -> HttpResponse:
    if key not in SAMPLES:
        raise Http404
    if request.method != "POST":
        return redirect("home")
    return redirect(submit(owner_of(request), SAMPLES[key].uploads(), name=f"Sample: {SAMPLES[key].title}"))


@scan_page
@require_safe
def scan_list(request: HttpRequest) -> HttpResponse:
    scans = visible_scans(request).prefetch_related("tallies")
    if pitfall := storable(request.GET.get("pitfall", "")):
        scans = scans.filter(id__in=Tally.objects.filter(pitfall=pitfall).values("scan"))
    page = Paginator(scans, _SCANS_A_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "pitfall": pitfall, "pitfall_title": overview.title_of(pitfall)}
    return render(request, "scanner/list.html", context)


@scan_page
@require_safe
def scan_detail(request: HttpRequest, scan_id: UUID) -> HttpResponse:
    scan = get_object_or_404(visible_scans(request).defer(None), id=scan_id)
    if scan.report:
        return render(request, "scanner/report.html", {"scan": scan} | report_page.arrange(scan.report))
    template = "scanner/failed.html" if scan.status == Status.FAILED else "scanner/waiting.html"
    return render(request, template, {"scan": scan})


@scan_page
@require_safe
def download_report(request: HttpRequest, scan_id: UUID) -> HttpResponse:
    scan = get_object_or_404(visible_scans(request), id=scan_id, status=Status.DONE)
    headers = {"Content-Disposition": f'attachment; filename="eks-pitfalls-{scan.id}.json"'}
    return JsonResponse(public_report(scan, request), json_dumps_params={"indent": 2}, headers=headers)


@scan_page
@require_POST
def delete_scan(request: HttpRequest, scan_id: UUID) -> HttpResponse:
    get_object_or_404(visible_scans(request), id=scan_id).delete()
    messages.success(request, "The scan was deleted.")
    return redirect("scans")
