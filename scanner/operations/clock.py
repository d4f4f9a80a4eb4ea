from datetime import datetime

from django.db import connection
from django.utils import timezone


def now() -> datetime:
    """The database's time. Machines' clocks can differ, and each judges what the others wrote."""
    if connection.vendor == "sqlite":
        return timezone.now()
    with connection.cursor() as cursor:
        cursor.execute("SELECT clock_timestamp()")
        moment: datetime = cursor.fetchone()[0]
    return moment
