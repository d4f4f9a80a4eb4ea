"""What holds for every request and response."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port

from eks_pitfalls.errors import error_response
from eks_pitfalls.loopback import is_loopback
from scanner.accounts.access import may_scan

Handler = Callable[[HttpRequest], HttpResponse]

_CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def browser_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Content-Security-Policy"] = _CONTENT_SECURITY_POLICY
        response["Cross-Origin-Resource-Policy"] = "same-origin"
        return response

    return middleware


def refuse_early(get_response: Handler) -> Handler:
    """Turns a request away on its headers, before any of its body is read."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if settings.PERSONAL_MODE and not _is_local(request):
            message = "Personal mode answers only on localhost. To share this server, run it in team mode."
            return error_response(request, 403, "not_local", message)
        if request.method in ("GET", "HEAD", "OPTIONS"):
            return get_response(request)
        if _is_from_another_site(request):
            return error_response(
                request, 403, "cross_site", "Another site's page may not send this request."
            )
        if not request.headers.get("Content-Length") and "Transfer-Encoding" in request.headers:
            return error_response(request, 411, "length_required", "Send the upload with a Content-Length.")
        if _length(request) > settings.MAX_UPLOAD_MB * 2**20:
            message = (
                f"The upload is larger than the limit of {settings.MAX_UPLOAD_MB:,} MB "
                "(EKS_PITFALLS_MAX_UPLOAD_MB). Leave out .terraform and .git."
            )
            return error_response(request, 413, "too_large", message)
        return get_response(request)

    return middleware


def refuse_strangers_uploads(get_response: Handler) -> Handler:
    """A page's CSRF check would write the whole body to disk first. The API asks for a token before that."""

    def middleware(request: HttpRequest) -> HttpResponse:
        is_large = _length(request) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if is_large and not (may_scan(request) or request.path.startswith("/api/")):
            return error_response(request, 403, "not_authenticated", "Sign in, then send the upload again.")
        return get_response(request)

    return middleware


def _length(request: HttpRequest) -> int:
    length = request.headers.get("Content-Length", "")
    return int(length) if length.isdecimal() else 0


def _is_local(request: HttpRequest) -> bool:
    # With DNS rebinding the peer is local, and only the host gives the other site away.
    host, _ = split_domain_port(request.get_host())
    return is_loopback(host) and is_loopback(request.META.get("REMOTE_ADDR", ""))


def _is_from_another_site(request: HttpRequest) -> bool:
    """Browsers send at least one of these headers with a POST or DELETE. Other clients send neither."""
    if relation := request.headers.get("Sec-Fetch-Site"):
        return relation not in ("same-origin", "none")
    own = [f"{request.scheme}://{request.get_host()}", *settings.CSRF_TRUSTED_ORIGINS]
    return request.headers.get("Origin") not in (None, *own)
