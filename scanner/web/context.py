from typing import Any

from django.conf import settings
from django.http import HttpRequest

from kb import releases
from scanner.engine.version import __version__


def site(request: HttpRequest) -> dict[str, Any]:
    return {
        "personal_mode": settings.PERSONAL_MODE,
        "max_upload_mb": settings.MAX_UPLOAD_MB,
        "tool_version": __version__,
        "facts_as_of": releases.facts_as_of(),
    }
