from argparse import ArgumentParser
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from scanner.operations import retention


class Command(BaseCommand):
    help = "Deletes old scans, but keeps the latest of each root of a project."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--days",
            type=int,
            default=settings.RETENTION_DAYS,
            help="how long a scan is kept; by default EKS_PITFALLS_RETENTION_DAYS",
        )
        parser.add_argument("--dry-run", action="store_true", help="only count them")

    def handle(self, *args: Any, days: int, dry_run: bool, **options: Any) -> None:
        if not 0 < days <= settings.MOST_RETENTION_DAYS:
            raise CommandError(
                f"Say how long to keep scans: --days, from 1 to {settings.MOST_RETENTION_DAYS}."
            )
        if dry_run:
            self.stdout.write(f"Scans that would be deleted: {retention.expendable(days).count()}")
        else:
            self.stdout.write(f"Scans deleted: {sum(iter(partial(retention.delete_batch, days), 0))}")
