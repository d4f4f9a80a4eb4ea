"""Scans, as the API gives them."""

from typing import Any

from django.http import HttpRequest
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from scanner.engine.report import Verdict
from scanner.engine.reports.json_report import JsonObject, with_site
from scanner.models import Scan, Status
from scanner.web.report_schema import ReportSerializer, one_of


def public_report(scan: Scan, request: HttpRequest) -> JsonObject | None:
    return scan.report and with_site(scan.report, request.build_absolute_uri("/"))


class ErrorSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="For programs.")
    message = serializers.CharField(help_text="For people: the cause, and what to do.")


class ScanSummarySerializer(serializers.Serializer[Scan]):
    id = serializers.UUIDField()
    status = one_of(Status.values)
    name = serializers.CharField()
    url = serializers.SerializerMethodField(help_text="The scan's page.")
    stage = serializers.CharField(allow_null=True, help_text="What a running scan is doing.")
    created_at = serializers.DateTimeField()
    finished_at = serializers.DateTimeField(allow_null=True)
    verdict = one_of(Verdict, allow_null=True)
    complete = serializers.BooleanField(allow_null=True)
    error = serializers.SerializerMethodField()

    def to_representation(self, instance: Scan) -> dict[str, Any]:
        fields = super().to_representation(instance)
        return fields | {name: fields[name] or None for name in ("stage", "verdict")}

    def get_url(self, scan: Scan) -> str:
        return str(self.context["request"].build_absolute_uri(scan.get_absolute_url()))

    @extend_schema_field(ErrorSerializer(allow_null=True))
    def get_error(self, scan: Scan) -> dict[str, str] | None:
        return {"code": scan.error_code, "message": scan.error_message} if scan.error_code else None


class ScanSerializer(ScanSummarySerializer):
    report = serializers.SerializerMethodField()

    @extend_schema_field(ReportSerializer(allow_null=True))
    def get_report(self, scan: Scan) -> JsonObject | None:
        # A scan that was read as running has no report, even if it has ended since.
        return public_report(scan, self.context["request"]) if scan.status == Status.DONE else None
