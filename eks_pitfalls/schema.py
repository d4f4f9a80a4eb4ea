"""Adds what operations have in common to the OpenAPI schema."""

from typing import Any

from drf_spectacular.openapi import AutoSchema

from scanner.web.serializers import ErrorSerializer


class SchemaWithErrors(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        if operation := super().get_operation(*args, **kwargs):
            content = {
                "application/json": {"schema": self.resolve_serializer(ErrorSerializer, "response").ref}
            }
            operation["responses"] |= {
                "4XX": {"description": "The request was refused.", "content": content},
                "5XX": {"description": "The server failed.", "content": content},
            }
            for parameter in operation.get("parameters", []):
                if parameter["in"] == "query":
                    parameter["allowEmptyValue"] = True  # as a form sends it; it counts as not given
        return operation
