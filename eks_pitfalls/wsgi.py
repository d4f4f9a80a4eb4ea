from django.core.wsgi import get_wsgi_application

import eks_pitfalls.celery  # noqa: F401  (selects the settings, and the broker that tasks are sent to)

application = get_wsgi_application()
