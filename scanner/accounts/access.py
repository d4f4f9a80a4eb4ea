"""Who may scan, and whose scans they see. Every route to a scan goes through here."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from rest_framework.permissions import BasePermission

from scanner.models import Scan

View = Callable[..., HttpResponse]


def may_scan(request: HttpRequest) -> bool:
    return bool(settings.PERSONAL_MODE or request.user.is_authenticated)


def owner_of(request: HttpRequest) -> User | None:
    if settings.PERSONAL_MODE:
        return None
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


def visible_scans(request: HttpRequest) -> QuerySet[Scan]:
    """A report is loaded only when it is asked for."""
    return Scan.objects.filter(owner=owner_of(request)).defer("report_json")


def scan_page(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        return (view if may_scan(request) else login_required(view))(request, **arguments)

    return never_cache(guarded)


class MayScan(BasePermission):
    def has_permission(self, request: HttpRequest, view: Any) -> bool:
        return may_scan(request)
