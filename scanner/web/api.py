"""The scans' API."""

from typing import Any

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import generics, parsers
from rest_framework.request import Request
from rest_framework.response import Response

from scanner.accounts.access import owner_of, visible_scans
from scanner.models import Scan
from scanner.web.scan_request import NewScanSerializer
from scanner.web.serializers import ScanSerializer, ScanSummarySerializer


@method_decorator(never_cache, "dispatch")
class ScanView(generics.GenericAPIView[Scan]):
    queryset = Scan.objects.none()  # tells the schema the model

    def get_queryset(self) -> QuerySet[Scan]:
        return visible_scans(self.request)


@extend_schema_view(get=extend_schema(summary="List your scans, newest first, without their reports"))
class ScanList(ScanView, generics.ListAPIView[Scan]):
    serializer_class = ScanSummarySerializer
    parser_classes = (parsers.MultiPartParser, parsers.FormParser, parsers.JSONParser)

    @extend_schema(
        summary="Start a scan",
        description="Send `file`, `text` or both. Then poll `Location` until `status` is done or failed.",
        request=NewScanSerializer,
        responses={202: ScanSummarySerializer},
        parameters=[OpenApiParameter("Location", location="header", response=[202])],
    )
    def post(self, request: Request, **_: Any) -> Response:
        wanted = NewScanSerializer(data=request.data)
        wanted.is_valid(raise_exception=True)
        scan = wanted.submit(owner_of(request))
        location = request.build_absolute_uri(reverse("api-scan", args=[scan.id]))
        return Response(self.get_serializer(scan).data, status=202, headers={"Location": location})


@extend_schema_view(
    get=extend_schema(summary="Read a scan and its report"),
    delete=extend_schema(summary="Delete a scan, its report and any upload that is still waiting"),
)
class ScanDetail(ScanView, generics.RetrieveDestroyAPIView[Scan]):
    serializer_class = ScanSerializer
    lookup_field = "id"
