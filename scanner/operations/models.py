"""What the metrics are read from. In the database, they hold for every process and machine at once."""

import socket
from bisect import bisect_left

from django.db import models

SECONDS_BOUNDS = (0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300, 600, 1800)


class Worker(models.Model):
    name = models.TextField(primary_key=True)
    processes = models.PositiveIntegerField()
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name

    @staticmethod
    def name_of(pid: int) -> str:
        return f"{socket.gethostname()}:{pid}"


class Ended(models.Model):
    """How many scans ended one way in about the same time. Deleting a scan does not lower it."""

    status = models.TextField()
    outcome = models.TextField()  # the verdict, or the error's code
    bucket = models.PositiveSmallIntegerField()  # the place in SECONDS_BOUNDS, or one past its end
    scans = models.BigIntegerField(default=0)
    seconds = models.FloatField(default=0)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["status", "outcome", "bucket"], name="one_count"),)

    def __str__(self) -> str:
        return self.outcome

    @classmethod
    def add(cls, status: str, outcome: str, seconds: float) -> None:
        bucket = bisect_left(SECONDS_BOUNDS, seconds)
        row, _ = cls.objects.get_or_create(status=status, outcome=outcome, bucket=bucket)
        cls.objects.filter(id=row.id).update(
            scans=models.F("scans") + 1, seconds=models.F("seconds") + seconds
        )
