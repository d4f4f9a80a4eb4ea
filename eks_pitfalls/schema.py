"""Adds the errors that operations have in common to the OpenAPI schema."""

from typing import Any

from drf_spectacular.openapi import AutoSchema
from rest_framework import serializers

from scanner.web.serializers import ErrorSerializer


class SchemaWithErrors(AutoSchema):
    def get_response_serializers(self) -> Any:
        responses: Any = super().get_response_serializers()
        if isinstance(responses, serializers.BaseSerializer):
            responses = {204: None} if self.method == "DELETE" else {200: responses}
        return {**responses, "4XX": ErrorSerializer, "5XX": ErrorSerializer}
