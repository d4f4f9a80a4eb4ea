"""Runs Django's commands."""

import os
import sys

from django.core.management import execute_from_command_line

from eks_pitfalls.environment import SettingError


def use_settings() -> None:
    # Not setdefault: a shell that is set up for another Django project must not redirect this one.
    os.environ["DJANGO_SETTINGS_MODULE"] = "eks_pitfalls.settings"


def run(arguments: list[str]) -> None:
    use_settings()
    try:
        execute_from_command_line(["eks-pitfalls manage", *arguments])
    except SettingError as error:
        sys.exit(f"Error: {error}")
