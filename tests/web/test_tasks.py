"""Every accepted scan ends once, and leaves no upload."""

import os
import time
from datetime import timedelta

import pytest
from celery.exceptions import SoftTimeLimitExceeded
from django.core.management import call_command
from django.db import transaction
from django.utils import timezone

from eks_pitfalls.logs import DiscreetFormatter
from scanner import tasks
from scanner.engine.report import Report, Skip
from scanner.models import Scan
from tests.web.inputs import SECRET


@pytest.fixture
def engine(monkeypatch):
    """Stands a function in for the engine, to make something happen in the middle of a scan."""

    def use(during):
        monkeypatch.setattr(
            tasks.engine, "scan_intake", lambda _intake, _options, say: during(say) or Report()
        )

    return use


def age(**fields):
    Scan.objects.update(touched_at=timezone.now() - 2 * tasks.STALE_AFTER, **fields)


def outcome():
    return Scan.objects.values_list("status", "error_code").get()


def test_the_migrations_match_the_models(capsys):
    call_command("makemigrations", "--check", "--dry-run")
    assert "No changes" in capsys.readouterr().out


def test_a_task_is_sent_only_on_commit(start, queue):
    with transaction.atomic():
        scan = start()
        assert queue == []
    assert queue == [str(scan.id)]


def test_a_task_delivered_again_during_or_after_its_scan_does_nothing(start, engine, stored_uploads):
    scan_id = str(start().id)
    assert len(stored_uploads()) == 1
    engine(lambda _: tasks.run_scan(scan_id))
    tasks.run_scan(scan_id)
    tasks.run_scan(scan_id)
    assert Scan.objects.values_list("status", "attempts").get() == ("done", 1)
    assert stored_uploads() == []


def test_progress_shows_while_the_scan_runs(local, start, engine):
    scan, seen = start(), []
    engine(lambda say: say("Reading") or seen.append(local.get(f"/api/v1/scans/{scan.id}/").json()))
    tasks.run_scan(str(scan.id))
    assert (seen[0]["status"], seen[0]["stage"]) == ("running", "Reading")


@pytest.mark.parametrize(
    ("error", "code"), [(ValueError(SECRET), "internal_error"), (SoftTimeLimitExceeded(), "time_limit")]
)
def test_an_exception_fails_the_scan_and_its_text_is_kept_nowhere(
    scanned, engine, stored_uploads, caplog, error, code
):
    def crash(_):
        raise error

    caplog.handler.setFormatter(DiscreetFormatter())
    engine(crash)
    scanned()
    assert outcome() == ("failed", code)
    assert stored_uploads() == []
    assert SECRET not in caplog.text + str(Scan.objects.values().get())
    assert ("ValueError" in caplog.text and "in crash" in caplog.text) == (code == "internal_error")


def test_deleting_a_scan_before_or_while_it_runs_leaves_nothing(start, engine, stored_uploads):
    waiting = start()
    waiting_id = str(waiting.id)
    waiting.delete()
    assert stored_uploads() == []
    tasks.run_scan(waiting_id)

    running = start()
    engine(lambda _: running.delete() and None)
    tasks.run_scan(str(running.id))
    assert (Scan.objects.count(), stored_uploads()) == (0, [])


def test_a_worker_that_was_given_up_on_cannot_end_the_next_attempt(scanned, engine, stored_uploads):
    engine(lambda _: age(attempts=2))
    assert scanned().status == "running"
    assert len(stored_uploads()) == 1


def test_a_long_scan_is_not_taken_for_a_dead_one(scanned, engine, monkeypatch):
    monkeypatch.setattr(tasks, "HEARTBEAT", timedelta(milliseconds=300))

    def outlast_a_heartbeat(_):
        age()
        time.sleep(0.45)
        tasks.sweep()

    engine(outlast_a_heartbeat)
    assert scanned().status == "done"


def test_a_broker_that_is_down_loses_nothing(start, monkeypatch, queue):
    with monkeypatch.context() as outage:
        outage.setattr(tasks.run_scan, "delay", lambda _: 1 / 0)
        scan = start()
    tasks.sweep()
    assert queue == []
    age()
    tasks.sweep()
    assert queue == [str(scan.id)]


def test_a_scan_that_keeps_killing_its_worker_fails_in_the_end(start, engine, queue, stored_uploads):
    def die(_):
        raise SystemExit

    start()
    engine(die)
    for _ in range(tasks.MOST_ATTEMPTS):
        with pytest.raises(SystemExit):
            tasks.run_scan(queue.pop())
        age()
        tasks.sweep()
    assert outcome() == ("failed", "worker_lost")
    assert (queue, stored_uploads()) == ([], [])


def test_a_scan_that_no_worker_takes_expires(start, stored_uploads):
    start()
    age(created_at=timezone.now() - 2 * tasks.LONGEST_WAIT)
    tasks.sweep()
    assert (outcome(), stored_uploads()) == (("failed", "expired"), [])


def test_a_missing_upload_is_a_clear_failure(start, stored_uploads):
    scan = start()
    stored_uploads()[0].unlink()
    tasks.run_scan(str(scan.id))
    assert outcome() == ("failed", "upload_lost")


def test_the_sweep_deletes_only_old_uploads_that_no_scan_needs(start, stored_uploads):
    start()
    (needed,) = stored_uploads()
    old, arriving = needed.with_name("old.1"), needed.with_name("arriving.1")
    old.touch()
    arriving.touch()
    for path in (needed, old):
        os.utime(path, (0, 0))
    tasks.sweep()
    assert set(stored_uploads()) == {needed, arriving}


def test_text_that_no_database_can_hold_is_stored_and_shown(local, scanned, engine):
    engine(lambda _: Report(skipped=[Skip("a\0\ud800.tf", 1, "syntax", "unreadable", relevant=True)]))
    scan = scanned()
    assert scan.report["skipped"][0]["file"] == "a\0\ufffd.tf"
    assert "unreadable" in local.get(scan.get_absolute_url()).text
