"""The worker's entry point: celery --app eks_pitfalls.celery worker --beat"""

import os
import warnings

from celery import Celery, signals
from celery.exceptions import SecurityWarning
from celery.platforms import set_pdeathsig  # type: ignore[attr-defined]

from eks_pitfalls.management import use_settings

use_settings()
os.environ.pop("CELERY_BROKER_URL", None)  # another project's, which Celery would put before the settings
app = Celery("eks_pitfalls")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(["scanner"])
# The web server's threads send tasks through this app too.
app.set_default()
# It advises an option that `serve` does not have. Messages are JSON, and the image does not run as root.
warnings.filterwarnings("ignore", "You're running the worker with superuser", SecurityWarning)


@signals.setup_logging.connect
def keep_django_logging(**_: object) -> None:
    """A receiver's presence stops Celery from adding handlers, which would log exceptions' text."""


@signals.beat_embedded_init.connect
def end_with_the_worker(**_: object) -> None:
    """A scheduler that outlived its worker would fill the queue for ever."""
    set_pdeathsig("SIGKILL")
