import gc

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from eks_pitfalls.celery import app  # selects the settings, and the broker that tasks are sent to

application = get_wsgi_application()


def _warm_up() -> None:
    """Before gunicorn forks, so that no process keeps its first request waiting. It connects to nothing."""
    from kb import catalogue
    from scanner import uploads

    reverse("home")  # imports every view
    catalogue.entries()
    uploads.warm_up()
    app.finalize()
    app.amqp.Producer(app.connection_for_write(), auto_declare=False)  # imports the broker's client
    gc.freeze()


_warm_up()
