"""The database, file storage, the queue and logs."""

import os
from typing import Any

import dj_database_url

from eks_pitfalls import environment
from eks_pitfalls.settings.base import DATA_DIR

SCAN_SECONDS = environment.positive_number("EKS_PITFALLS_SCAN_SECONDS", 600)

# Database and uploads

DATABASES: dict[str, Any]
if environment.url("DATABASE_URL", "postgresql", "postgres"):
    DATABASES = {"default": dj_database_url.config(conn_max_age=60, conn_health_checks=True)}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / "db.sqlite3",
            "OPTIONS": {
                "timeout": 30,
                "transaction_mode": "IMMEDIATE",
                "init_command": "PRAGMA journal_mode=WAL",
            },
        }
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

MEDIA_ROOT = DATA_DIR / "uploads"
FILE_UPLOAD_PERMISSIONS = 0o600
FILE_UPLOAD_DIRECTORY_PERMISSIONS = 0o700
FILE_UPLOAD_HANDLERS = ["scanner.uploads.NamelessFileHandler"]

# Queue

if environment.url("REDIS_URL", "redis", "rediss"):
    CELERY_BROKER_URL = os.environ["REDIS_URL"]
    CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any] = {"socket_connect_timeout": 2, "socket_timeout": 10}
else:
    CELERY_BROKER_URL = "folder://localhost"
    CELERY_BROKER_TRANSPORT = "eks_pitfalls.file_broker:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"folder": str(DATA_DIR / "queue")}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_PUBLISH_RETRY = False  # the sweep sends a lost message again
CELERY_TASK_DEFAULT_QUEUE = "eks-pitfalls"  # another Celery app may share the Redis
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_SOFT_TIME_LIMIT = SCAN_SECONDS
CELERY_TASK_TIME_LIMIT = SCAN_SECONDS + 30
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_MAX_MEMORY_PER_CHILD = 512 * 1024  # in kB; gives back what a large plan took
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"  # keeps no file, so every worker can run one
CELERY_BEAT_SCHEDULE = {"sweep": {"task": "scanner.tasks.sweep", "schedule": 15, "options": {"expires": 60}}}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "discreet": {
            "class": "eks_pitfalls.logs.DiscreetFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "WARNING"}, "scanner": {"level": "INFO"}},
}
