from django.urls import path

from scanner.web import api, views

urlpatterns = [
    path("", views.home, name="home"),
    path("scans/", views.scan_list, name="scans"),
    path("scans/new/", views.new_scan, name="new-scan"),
    path("scans/samples/<slug:key>/", views.scan_sample, name="scan-sample"),
    path("scans/<uuid:scan_id>/", views.scan_detail, name="scan"),
    path("scans/<uuid:scan_id>/report.json", views.download_report, name="download-report"),
    path("scans/<uuid:scan_id>/delete/", views.delete_scan, name="delete-scan"),
    path("api/v1/scans/", api.ScanList.as_view()),
    path("api/v1/scans/<uuid:id>/", api.ScanDetail.as_view(), name="api-scan"),
]
