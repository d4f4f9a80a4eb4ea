"""Deletes old scans, except those that say where a root stands."""

import logging
from datetime import timedelta

from django.db.models import Exists, Min, OuterRef, Q, QuerySet

from scanner.history.models import Snapshot
from scanner.models import UNFINISHED, Scan
from scanner.operations import clock

_BATCH = 200  # one transaction, which on SQLite keeps every other writer waiting

logger = logging.getLogger(__name__)


def expendable(days: int) -> QuerySet[Scan]:
    """Keeps the newest scan of each series, which the next is compared with, and its newest complete one."""
    now = clock.now()
    # A scan that has yet to end will be compared with what was newest when it was sent.
    horizon = Scan.objects.filter(status__in=UNFINISHED).aggregate(oldest=Min("created_at"))["oldest"] or now
    later = Snapshot.objects.filter(
        series=OuterRef("series"), taken_at__gt=OuterRef("taken_at"), taken_at__lt=horizon
    )
    is_needed = ~Exists(later) | Q(complete=True) & ~Exists(later.filter(complete=True))
    old = Scan.objects.filter(created_at__lt=min(now - timedelta(days), horizon))
    return old.filter(~Exists(Snapshot.objects.filter(is_needed, scan=OuterRef("pk"))))


def delete_batch(days: int) -> int:
    """Returns how many were deleted, which is 0 once none is left."""
    if batch := list(expendable(days).order_by("created_at").values_list("id", flat=True)[:_BATCH]):
        Scan.objects.filter(id__in=batch).defer("report_json").delete()
        logger.info("Old scans deleted", extra={"scans": len(batch)})
    return len(batch)
