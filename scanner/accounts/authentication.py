from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.utils import timezone
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from scanner.accounts.models import Token


class BearerAuthentication(TokenAuthentication):
    keyword = "Bearer"

    def authenticate(self, request: Request) -> tuple[Any, Any] | None:
        return None if settings.PERSONAL_MODE else super().authenticate(request)

    def authenticate_credentials(self, key: str) -> tuple[User, Token]:
        if not (token := Token.find(key)):
            raise AuthenticationFailed("The token is unknown or was revoked.")
        if token.has_expired:
            raise AuthenticationFailed(f"The token expired on {token.expires_at:%Y-%m-%d}. Make a new one.")
        # Not for every poll of a scan: on SQLite, a write waits for all others.
        if not token.last_used_at or timezone.now() - token.last_used_at > timedelta(minutes=1):
            Token.objects.filter(pk=token.pk).update(last_used_at=timezone.now())
        return token.user, token


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "Needed in team mode only."}
