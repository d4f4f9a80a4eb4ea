"""Lets an administrator give a project a new maintainer. It shows nothing of the project's scans."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from scanner.projects.models import Membership, Project


class MembershipInline(admin.TabularInline):  # type: ignore[type-arg]
    model = Membership
    extra = 1


@admin.register(Project)
class ProjectAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    inlines = (MembershipInline,)
    readonly_fields = ("name", "default_branch")
    search_fields = ("name",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
