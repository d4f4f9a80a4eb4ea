"""The worker's jobs: run a scan, and pick up the scans that were dropped."""

import logging
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import timedelta
from uuid import UUID

from celery import shared_task
from celery.exceptions import SoftTimeLimitExceeded
from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.db.models import F
from django.utils import timezone

from kb.versions import Version
from scanner import outcomes, uploads
from scanner.engine import scan as engine
from scanner.engine.inputs.intake import Intake, take_in
from scanner.engine.inputs.sources import UnusableInputError
from scanner.engine.options import Options
from scanner.engine.reports.json_report import JsonObject, to_json
from scanner.models import UNFINISHED, Scan, Status
from scanner.text import storable

HEARTBEAT = timedelta(seconds=5)
STALE_AFTER = timedelta(seconds=60)
MOST_ATTEMPTS = 3
LONGEST_WAIT = timedelta(hours=24)
ORPHAN_AFTER = timedelta(minutes=10)

logger = logging.getLogger(__name__)


def enqueue(scan_id: UUID) -> None:
    try:
        run_scan.delay(str(scan_id))
    except Exception:
        logger.exception("Scan %s could not be sent to the queue. The sweep will send it again.", scan_id)


@shared_task
def run_scan(scan_id: str) -> None:
    if not (scan := _claim(scan_id)):
        return
    try:
        with _heartbeat(scan):
            outcomes.succeed(scan, *_run_engine(scan))
    except UnusableInputError as error:
        outcomes.fail(scan, error.code, error.message)
    except SoftTimeLimitExceeded:
        message = (
            f"The scan took longer than the limit of {settings.SCAN_SECONDS} seconds. Send less at once."
        )
        outcomes.fail(scan, "time_limit", message)
    except DatabaseError:
        logger.exception("Scan %s lost its database. The sweep will run it again.", scan_id)
    except Exception:
        logger.exception("Scan %s hit a bug.", scan_id)
        message = "The scanner hit a bug, so nothing is known about this input. The server's log says where."
        outcomes.fail(scan, "internal_error", message)


@transaction.atomic
def _claim(scan_id: str) -> Scan | None:
    """Of several deliveries of one task, only the first finds the scan queued."""
    queued = Scan.objects.filter(id=scan_id, status=Status.QUEUED)
    claimed = queued.update(status=Status.RUNNING, attempts=F("attempts") + 1, touched_at=timezone.now())
    return Scan.objects.get(id=scan_id) if claimed else None


def _run_engine(scan: Scan) -> tuple[JsonObject, Intake]:
    def progress(stage: str) -> None:
        outcomes.unchanged(scan).update(stage=storable(stage))

    with ExitStack() as closing:
        options = Options(
            module_version=Version.parse(scan.module_version) if scan.module_version else None,
            var_files=tuple(uploads.reopen(f, closing) if f["key"] else f["name"] for f in scan.var_files),
            upgrade_to=Version.parse(scan.upgrade_to) if scan.upgrade_to else None,
            ami_types=tuple(scan.ami_types),
            root=scan.root or None,
            exclude=tuple(scan.exclude),
            baseline=uploads.reopen(scan.baselines[0], closing) if scan.baselines else None,
            allow=tuple(scan.allow),
        )
        progress("Reading the input")
        intake = take_in([uploads.reopen(stored, closing) for stored in scan.files], options)
        return to_json(engine.scan_intake(intake, options, progress)), intake


@contextmanager
def _heartbeat(scan: Scan) -> Iterator[None]:
    """Lets the sweep tell a long scan from one whose worker has died."""
    ended = threading.Event()

    def beat() -> None:
        while not ended.wait(HEARTBEAT.total_seconds()):
            with suppress(DatabaseError):
                outcomes.unchanged(scan).update(touched_at=timezone.now())
            connection.close()

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        ended.set()


@shared_task
def sweep() -> None:
    now = timezone.now()
    unfinished = Scan.objects.filter(status__in=UNFINISHED)
    for scan in unfinished.filter(touched_at__lt=now - STALE_AFTER):
        if scan.attempts >= MOST_ATTEMPTS:
            message = f"The worker died during each of {MOST_ATTEMPTS} tries. It may have run out of memory."
            outcomes.fail(scan, "worker_lost", message)
        elif scan.created_at < now - LONGEST_WAIT:
            outcomes.fail(scan, "expired", "No worker finished this scan within a day. Send it again.")
        elif outcomes.unchanged(scan).update(status=Status.QUEUED, stage="", touched_at=now):
            enqueue(scan.id)
    uploads.delete_orphans(older_than=now - ORPHAN_AFTER, waiting=unfinished.values_list("id", flat=True))
