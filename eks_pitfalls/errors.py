"""Every error has a code and a message: JSON under /api/, and a page elsewhere."""

from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.core.exceptions import (
    DisallowedHost,
    PermissionDenied,
    RequestDataTooBig,
    TooManyFieldsSent,
    TooManyFilesSent,
)
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from rest_framework import exceptions, views
from rest_framework.response import Response

from kb.web.validation import first_problem


def error_response(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": code, "message": message}, status=status)
    # The database may be what failed, so the page does not ask who is signed in.
    context = {"status": HTTPStatus(status), "message": message, "user": None}
    return render(request, "error.html", context, status=status)


def api_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Http404):
        error = exceptions.NotFound()
    elif isinstance(error, PermissionDenied):
        error = exceptions.PermissionDenied(*error.args)
    response = views.exception_handler(error, context)
    if response is not None and isinstance(error, exceptions.APIException):
        response.data = first_problem(error.detail)._asdict()
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    match exception:
        case DisallowedHost():
            message = "This server does not answer to that host name. Use the one in EKS_PITFALLS_SITE_URL."
            return error_response(request, 400, "unknown_host", message)
        case RequestDataTooBig():
            limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20
            message = (
                f"The text is longer than the limit of {limit:,} MB (EKS_PITFALLS_MAX_TEXT_MB). "
                "Send it as a file."
            )
            return error_response(request, 413, "too_large", message)
        case TooManyFilesSent():
            message = (
                f"The request has more than the limit of {settings.DATA_UPLOAD_MAX_NUMBER_FILES:,} files "
                "(EKS_PITFALLS_MAX_UPLOAD_FILES). Send one archive."
            )
            return error_response(request, 413, "too_many_files", message)
        case TooManyFieldsSent():
            message = (
                f"The request has more than the limit of {settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields."
            )
            return error_response(request, 413, "too_many_fields", message)
    return error_response(request, 400, "bad_request", "The request is malformed.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, 403, "permission_denied", "Your account may not do this.")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "The form has expired, or cookies are off. Go back, reload the page and send it again."
    return error_response(request, 403, "csrf", message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, 404, "not_found", "Nothing is at this address.")


def server_error(request: HttpRequest) -> HttpResponse:
    return error_response(request, 500, "server_error", "The server failed. Its log says where.")
