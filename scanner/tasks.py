"""The worker's jobs: run a scan, and clear away what is no longer needed."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from uuid import UUID

from celery import shared_task
from django.conf import settings
from django.db import Error, InterfaceError, OperationalError, connection
from django.db.models.functions import Now

from kb.versions import Version
from scanner import bounds, outcomes, uploads
from scanner.engine import scan as engine
from scanner.engine.inputs.intake import Intake, take_in
from scanner.engine.inputs.sources import UnusableInputError
from scanner.engine.options import Options
from scanner.engine.reports.json_report import JsonObject, to_json
from scanner.models import UNFINISHED, Scan, Status
from scanner.operations import clock, retention, slots
from scanner.text import storable

HEARTBEAT_SECONDS = 0.5
_DATABASE_OUTAGES = (OperationalError, InterfaceError)

logger = logging.getLogger(__name__)


def enqueue(scan_id: UUID) -> None:
    try:
        run_scan.delay(str(scan_id))
    except Exception:
        logger.exception("Scan not sent to the queue; the sweep will send it", extra={"scan_id": scan_id})


def enqueue_next_large() -> None:
    """A large scan's message is dropped by a worker that has no slot for it."""
    if scan := Scan.objects.filter(status=Status.QUEUED, is_large=True).order_by("created_at").first():
        enqueue(scan.id)


@shared_task
def run_scan(scan_id: str) -> None:
    try:
        if scan := _patiently(partial(_claim, scan_id)):
            logger.info("Scan started", extra={"scan_id": scan_id, "attempt": scan.attempts})
            with _Attempt(scan) as attempt:
                attempt.run()
    except Error:
        logger.exception("Scan has no database; the sweep will run it", extra={"scan_id": scan_id})
    finally:
        if slots.of_this_worker.is_held:
            slots.of_this_worker.release()
            with suppress(Error):
                enqueue_next_large()


@shared_task
def tidy() -> None:
    waiting = Scan.objects.filter(status__in=UNFINISHED).values_list("id", flat=True)
    uploads.delete_orphans(older_than=clock.now() - 10 * settings.RECOVER_AFTER, waiting=waiting)
    if settings.RETENTION_DAYS:
        retention.delete_batch(settings.RETENTION_DAYS)


def out_of_time() -> tuple[str, str]:
    return "time_limit", f"The scan took longer than {settings.LIMITS.named('seconds')}. Send less at once."


def _claim(scan_id: str) -> Scan | None:
    """Of several deliveries of one task, only the first finds the scan queued."""
    scan = Scan.objects.filter(id=scan_id, status=Status.QUEUED).first()
    if not scan or (scan.is_large and not slots.of_this_worker.take()):
        return None
    queued = outcomes.unchanged(scan)
    scan.status, scan.attempts = Status.RUNNING, scan.attempts + 1
    claimed = queued.update(status=scan.status, attempts=scan.attempts, stage="", touched_at=Now())
    return scan if claimed else None


def _patiently(step: Callable[[], bounds.Result]) -> bounds.Result:
    """Outlasts a dropped connection, or a restart of the database or the storage."""
    deadline = time.monotonic() + settings.RECOVER_AFTER.total_seconds()
    while True:
        try:
            return step()
        except (*_DATABASE_OUTAGES, uploads.StorageError):
            connection.close()
            if time.monotonic() > deadline:
                raise
            time.sleep(HEARTBEAT_SECONDS)


class _OutOfTime(bounds.Stop):
    pass


class _NoSlot(bounds.Stop):
    pass


class _Unwanted(bounds.Stop):
    """The scan was deleted, or given to another worker."""


class _Attempt:
    """One try at a scan. While it is entered, a heartbeat tells the sweep that its worker lives."""

    def __init__(self, scan: Scan) -> None:
        self.scan = scan
        self.stage = "Reading the input"
        self.is_wanted = True
        self.deadline = time.monotonic() + settings.LIMITS.seconds
        self.small_until = time.process_time() + slots.SMALL_SECONDS
        self.ended = threading.Event()

    def __enter__(self) -> "_Attempt":
        threading.Thread(target=self._beat, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.ended.set()

    def run(self) -> None:
        # The failure is recorded outside its handler, where the memory that the scan took is free again.
        if failure := self._report():
            _patiently(partial(outcomes.fail, self.scan, *failure))

    def _report(self) -> tuple[str, str] | None:
        """Returns the code and message of a failure."""
        about = {"scan_id": self.scan.id}
        try:
            with bounds.memory_capped(settings.LIMITS.memory_bytes):
                result = _patiently(partial(bounds.watched, self._run_engine, self._check))
            _patiently(partial(outcomes.succeed, self.scan, *result))
        except UnusableInputError as error:
            return error.code, error.message
        except _OutOfTime:
            return out_of_time()
        except MemoryError:
            wanted = f"more memory than the worker has, or than {settings.LIMITS.named('memory_bytes')}"
            return "memory_limit", f"The scan needs {wanted}. Send less at once."
        except _NoSlot:
            self.scan.is_large = True
            _patiently(partial(outcomes.requeue, self.scan, attempts=self.scan.attempts - 1))
            logger.info("Scan is large, and waits its turn", extra=about)
        except _Unwanted:
            logger.info("Scan dropped", extra=about)
        except uploads.StorageError:
            logger.exception("Scan has no storage", extra=about)
            return (
                "storage_unavailable",
                "The worker could not read the upload from the storage. Send it again.",
            )
        except _DATABASE_OUTAGES:
            logger.exception("Scan's report not saved", extra=about)
            return (
                "not_saved",
                "The database was down or full when the report was ready. Send the scan again.",
            )
        except Exception:
            logger.exception("Scan hit a bug", extra=about)
            message = (
                "The scanner hit a bug, so nothing is known about this input. The server's log says where."
            )
            return "internal_error", message
        return None

    def _run_engine(self) -> tuple[JsonObject, Intake]:
        scan = self.scan
        with ExitStack() as closing:
            reopen = partial(uploads.reopen, closing=closing)
            sources = list(map(reopen, scan.files))
            options = Options(
                module_version=Version.parse(scan.module_version) if scan.module_version else None,
                var_files=tuple(reopen(f) if f["key"] else f["name"] for f in scan.var_files),
                upgrade_to=Version.parse(scan.upgrade_to) if scan.upgrade_to else None,
                ami_types=tuple(scan.ami_types),
                root=scan.root or None,
                exclude=tuple(scan.exclude),
                baseline=reopen(scan.baselines[0]) if scan.baselines else None,
                allow=tuple(scan.allow),
                limits=settings.LIMITS,
            )
            intake = take_in(sources, options)
            return to_json(engine.scan_intake(intake, options, self._progress)), intake

    def _progress(self, stage: str) -> None:
        self.stage = stage

    def _check(self) -> None:
        if not self.is_wanted:
            raise _Unwanted
        if time.monotonic() > self.deadline:
            raise _OutOfTime
        if time.process_time() > self.small_until:
            if not slots.of_this_worker.take():
                raise _NoSlot
            self.scan.is_large = True

    def _beat(self) -> None:
        row = outcomes.unchanged(self.scan)
        while not self.ended.wait(HEARTBEAT_SECONDS):
            try:
                news = {"stage": storable(self.stage), "is_large": self.scan.is_large}
                self.is_wanted = bool(row.update(touched_at=Now(), **news))
            except (Error, MemoryError):
                connection.close()
        connection.close()
