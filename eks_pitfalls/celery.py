"""The worker's entry point: celery --app eks_pitfalls.celery worker --beat"""

from celery import Celery, signals

from eks_pitfalls.management import use_settings

use_settings()
app = Celery("eks_pitfalls")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(["scanner"])
# The web server's threads send tasks through this app too.
app.set_default()


@signals.setup_logging.connect
def keep_django_logging(**_: object) -> None:
    """A receiver's presence stops Celery from adding handlers, which would log exceptions' text."""
