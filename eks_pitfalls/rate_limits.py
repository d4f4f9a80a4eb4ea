"""Refuses clients that send too much, before any of a request's body is read."""

import math
import time
from typing import Any

from axes.models import AccessAttempt
from django.conf import settings
from django.db.models import Min
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve
from django.utils import timezone

from eks_pitfalls.errors import error_response
from eks_pitfalls.middleware import Handler
from scanner.accounts import clients, counters
from scanner.accounts.access import may_scan
from scanner.accounts.models import Token

_COUNTED = {
    "REQUESTS_PER_MINUTE": "requests a minute",
    "ANONYMOUS_REQUESTS_PER_MINUTE": "requests a minute without signing in",
    "UPLOADS_PER_MINUTE": "new scans a minute",
    "LOGINS_PER_MINUTE": "sign-ins or bad tokens a minute",
}
_UPLOAD_ROUTES = ("api-scans", "new-scan", "scan-sample")


def limit_rates(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        route = _posted_to(request)
        client, limits = _client_and_limits(request, route)
        minute, second = divmod(int(time.time()), 60)
        for name in limits:
            if counters.count(f"{name} {client}", minute) > (most := getattr(settings, name)):
                limit = f"{most:,} {_COUNTED[name]} (EKS_PITFALLS_{name})"
                return _too_many(request, "rate_limited", limit, 60 - second)
        response = get_response(request)
        if route == "login" and request.user.is_authenticated:
            clients.remember_browser(response, request.user.get_username())
        return response

    return middleware


def _posted_to(request: HttpRequest) -> str | None:
    """The route's name. The admin's sign-in page has the same name as the site's."""
    try:
        return resolve(request.path_info).url_name if request.method == "POST" else None
    except Resolver404:
        return None


def _client_and_limits(request: HttpRequest, route: str | None) -> tuple[str, list[str]]:
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    has_token = scheme.lower() == "bearer" and not settings.PERSONAL_MODE
    token = Token.find(secret.strip()) if has_token else None
    address = clients.address_of(request)
    stranger = f"{address} {clients.known_browser(request)}"
    if route == "login":
        return stranger, ["LOGINS_PER_MINUTE"]
    if has_token and (not token or token.has_expired):
        # Apart from sign-ins, so that a job with an expired token keeps nobody at its address out.
        return f"bad token {address}", ["LOGINS_PER_MINUTE"]
    if not (token or may_scan(request)):
        return stranger, ["ANONYMOUS_REQUESTS_PER_MINUTE"]
    client = f"token {token.pk}" if token else f"account {request.user.pk}"
    return client, ["REQUESTS_PER_MINUTE", *(["UPLOADS_PER_MINUTE"] if route in _UPLOAD_ROUTES else [])]


def locked_out(request: HttpRequest, _response: HttpResponse, credentials: dict[str, Any]) -> HttpResponse:
    """Called by django-axes, which counts the wrong passwords."""
    subject, address = clients.login_subject(request, credentials), clients.address_of(request)
    failures = AccessAttempt.objects.filter(username=subject, ip_address=address)
    since = failures.aggregate(first=Min("attempt_time"))["first"] or timezone.now()
    seconds = math.ceil((since + settings.AXES_COOLOFF_TIME - timezone.now()).total_seconds())
    limit = f"{settings.AXES_FAILURE_LIMIT} wrong passwords for one account (EKS_PITFALLS_LOGIN_ATTEMPTS)"
    return _too_many(request, "locked_out", limit, max(seconds, 1))


def _too_many(request: HttpRequest, code: str, limit: str, seconds: int) -> HttpResponse:
    wait = f"{math.ceil(seconds / 60)} minutes" if seconds > 60 else f"{seconds} second{'s' * (seconds > 1)}"
    response = error_response(request, 429, code, f"You have reached the limit of {limit}. Wait {wait}.")
    response["Retry-After"] = seconds
    return response
