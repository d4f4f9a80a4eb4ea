"""What the form on the home page and the API both accept."""

from io import BytesIO
from typing import Any

from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from kb.web.validation import AnyTextField, VersionField
from scanner.engine.inputs.sources import PASTE_NAME, Upload
from scanner.models import Scan
from scanner.submission import submit


@extend_schema_field(OpenApiTypes.STR)
class TextOrFileField(serializers.Field[str | Upload, Any, str, Any]):
    def to_internal_value(self, data: Any) -> str | Upload:
        if isinstance(data, UploadedFile) and data.file:
            return Upload(data.name or "upload", data.file)
        return AnyTextField().to_internal_value(data)


@extend_schema_field(OpenApiTypes.BINARY)
class FilePartField(TextOrFileField):
    def to_internal_value(self, data: Any) -> str | Upload:
        # A browser sends an empty string for a file input that was left alone.
        if data != "" and not isinstance(data, UploadedFile):
            raise serializers.ValidationError("Send a file, not its name. With curl: -F file=@plan.json")
        return super().to_internal_value(data)


class NewScanSerializer(serializers.Serializer[Scan]):
    file = serializers.ListField(
        child=FilePartField(),
        required=False,
        help_text="Archives (zip, tar.gz), Terraform files, plans or logs. All of them make one scan.",
    )
    text = TextOrFileField(required=False, help_text="Plan output, an error, a CI log or HCL, as pasted.")
    module_version = VersionField(required=False, help_text="Judge the code as if it used this release.")
    var_file = serializers.ListField(
        child=TextOrFileField(),
        required=False,
        max_length=100,
        help_text="A tfvars file: its path inside the upload, or a file part. Later ones win.",
    )
    root = serializers.CharField(  # type: ignore[assignment]
        required=False,
        max_length=1000,
        help_text="The folder in the repository that a plan or error sent with it belongs to.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        files = list(filter(None, attrs.pop("file", [])))
        text = attrs.pop("text", "")
        if isinstance(text, Upload):
            files.append(Upload(PASTE_NAME, text.stream))
        elif text.strip():
            files.append(Upload(PASTE_NAME, BytesIO(text.encode(errors="replace"))))
        if not files:
            raise serializers.ValidationError("There is nothing to scan. Send a file or some text.", "empty")
        var_files = list(filter(None, attrs.pop("var_file", [])))
        return attrs | {"files": files, "var_files": var_files}

    def submit(self, owner: User | None) -> Scan:
        return submit(owner, **self.validated_data)
