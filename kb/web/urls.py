from django.urls import path

from kb.web import api, views

urlpatterns = [
    path("pitfalls/", views.pitfall_list, name="pitfalls"),
    path("pitfalls/<slug:slug>/", views.pitfall_detail, name="pitfall"),
    path("api/v1/pitfalls/", api.PitfallList.as_view()),
    path("api/v1/pitfalls/<slug:slug>/", api.PitfallDetail.as_view()),
]
