"""The worker's entry point: celery --quiet --app eks_pitfalls.celery worker"""

import logging
import os
import warnings
from typing import Any

from celery import Celery, signals
from celery.exceptions import SecurityWarning

from eks_pitfalls.management import use_settings

use_settings()
os.environ.pop("CELERY_BROKER_URL", None)  # another project's, which Celery would put before the settings
os.environ["CELERY_SKIP_CHECKS"] = "true"  # they load the whole site, and `migrate` has run them
app = Celery("eks_pitfalls")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(["scanner"])
# The web server's threads send tasks through this app too.
app.set_default()
# It advises an option that `serve` does not have. Messages are JSON, and the image does not run as root.
warnings.filterwarnings("ignore", "You're running the worker with superuser", SecurityWarning)
logging.captureWarnings(True)


@signals.setup_logging.connect
def keep_django_logging(**_: object) -> None:
    """A receiver's presence stops Celery from adding handlers, which would log exceptions' text."""


@signals.worker_init.connect
def before_forking(sender: Any, **_: object) -> None:
    from eks_pitfalls import worker  # it needs Django's apps, which are loaded by now

    worker.prepare(sender.concurrency or app.conf.worker_concurrency)
