"""Logs as JSON, one object a line. What is not known to be free of users' text is left out."""

import json
import logging
import traceback
from datetime import UTC, datetime
from typing import Any

_FIELDS = ("scan_id", "attempt", "bytes", "status", "outcome", "seconds", "scans", "check", "status_code")
# Celery and kombu see only the ids of scans.
_TRUSTED = ("scanner", "eks_pitfalls", "celery", "kombu", "multiprocessing", "gunicorn")
# These go on to quote a request, or an exception's text.
_CUT_AFTER = (
    "Invalid request",
    "Error handling request",
    "Exception during worker exit",
    "Task handler raised",
)


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": _message(record),
        }
        line |= {name: getattr(record, name) for name in _FIELDS if hasattr(record, name)}
        if match := getattr(getattr(record, "request", None), "resolver_match", None):
            line["route"] = f"/{match.route}"  # the pattern, since the path is the user's
        if record.exc_info and (error := record.exc_info[1]):
            line["error"] = _described(error)
        return json.dumps(line, default=str)


def _message(record: logging.LogRecord) -> str:
    if record.name == "django.request":
        return "Request not served"
    if record.name.partition(".")[0] not in _TRUSTED or record.name == "celery.app.trace":
        return f"Text withheld; logged by {record.module}.{record.funcName}"
    message = record.getMessage().strip()
    return next(filter(message.startswith, _CUT_AFTER), message)


def _described(error: BaseException) -> dict[str, Any]:
    """Its type and frames, but not its text, which may quote an upload."""
    about: dict[str, Any] = {"type": f"{type(error).__module__}.{type(error).__qualname__}"}
    answer = getattr(error, "response", None)
    codes = [getattr(error, name, None) for name in ("errno", "sqlstate", "sqlite_errorname")]
    codes.append(answer.get("Error", {}).get("Code") if isinstance(answer, dict) else None)  # S3's
    if code := next(filter(None, codes), None):
        about["code"] = code
    frames = traceback.StackSummary.extract(traceback.walk_tb(error.__traceback__), lookup_lines=False)
    about["frames"] = [f"{frame.filename}:{frame.lineno} in {frame.name}" for frame in frames[-40:]]
    if error.__cause__ not in (None, error):
        about["cause"] = _described(error.__cause__)
    return about


CONFIGURATION = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": DiscreetFormatter}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        **{
            name: {"handlers": ["stderr"], "level": "WARNING", "propagate": False}
            for name in ("gunicorn.error", "gunicorn.access", "multiprocessing")
        },
        "django": {"handlers": [], "level": "WARNING"},
        "scanner": {"level": "INFO"},
        "eks_pitfalls": {"level": "INFO"},
    },
}
