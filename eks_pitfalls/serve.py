"""Runs the web server and a worker together, and stops them together."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

import django
from celery.platforms import set_pdeathsig  # type: ignore[attr-defined]
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connections

from eks_pitfalls.environment import SettingError
from eks_pitfalls.loopback import is_loopback
from eks_pitfalls.management import use_settings

_WORKER = "celery --quiet --app eks_pitfalls.celery worker"
_WEB_SERVER = "gunicorn --config python:eks_pitfalls.gunicorn"
_GRACE_SECONDS = 5
_WORKER_START_SECONDS = 15

Child = subprocess.Popen[bytes]


class CannotServeError(Exception):
    pass


def serve(host: str, port: int, data_dir: Path | None) -> int:
    """Returns the exit status."""
    try:
        _configure(host, data_dir)
        with _listen(host, port) as listener:
            _migrate()
            _supervise(listener, host)
    except (CannotServeError, SettingError) as error:
        _say(f"Error: {error}")
        return 1
    return 0


def _configure(host: str, data_dir: Path | None) -> None:
    """Through the environment, which the children inherit."""
    private = is_loopback(host) and not os.environ.get("EKS_PITFALLS_SITE_URL")
    if not os.environ.get("EKS_PITFALLS_MODE"):
        os.environ["EKS_PITFALLS_MODE"] = "personal" if private else "team"
    if data_dir:
        os.environ["EKS_PITFALLS_DATA_DIR"] = str(data_dir)
    use_settings()
    django.setup()
    if settings.PERSONAL_MODE and not private:
        raise CannotServeError(f"Personal mode has no sign-in, so it cannot listen on {host}.")


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host.strip("[]"), port), family=family)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "Unknown host"
        advice = "Choose another with --port or --host (make run PORT=8001)."
        raise CannotServeError(f"Cannot listen on {host}, port {port}: {cause}. {advice}") from error


def _migrate() -> None:
    try:
        call_command("migrate", verbosity=0, interactive=False)
    except DatabaseError as error:
        raise CannotServeError(f"Cannot set up the database: {error}") from error
    connections.close_all()


def _supervise(listener: socket.socket, host: str) -> None:
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda received, _: signals.append(received))
    children: dict[str, Child] = {}
    with ExitStack() as cleanup:
        cleanup.callback(_stop, children)
        children["worker"] = _start(_WORKER)
        _await_worker(children["worker"], signals)
        _check_alive(children)
        children["web server"] = _start(f"{_WEB_SERVER} --bind fd://{listener.fileno()}", listener.fileno())
        # The socket is already listening, so a request waits for the web server to finish starting.
        _announce(host, listener.getsockname()[1])
        while not signals:
            _check_alive(children)
            time.sleep(0.1)


def _check_alive(children: dict[str, Child]) -> None:
    for name, child in children.items():
        if (status := child.poll()) is not None:
            cause = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
            raise CannotServeError(f"The {name} {cause}, so everything was stopped.")


def _await_worker(worker: Child, signals: list[int]) -> None:
    """So that the first scan is as quick as any other. If Redis is down, the site starts regardless."""
    from scanner.operations import clock
    from scanner.operations.models import Worker

    deadline = time.monotonic() + _WORKER_START_SECONDS
    with suppress(DatabaseError):
        ready = Worker.objects.filter(name=Worker.name_of(worker.pid), seen_at__gte=clock.now())
        while not (signals or ready.exists()) and worker.poll() is None and time.monotonic() < deadline:
            time.sleep(0.05)
    connections.close_all()


def _start(command: str, *descriptors: int) -> Child:
    return subprocess.Popen(
        # -P: the current folder may be a repository under review, so nothing is imported from it.
        [sys.executable, "-P", "-m", *command.split()],
        cwd=settings.DATA_DIR,
        env=os.environ | {"EKS_PITFALLS_DATA_DIR": str(settings.DATA_DIR)},
        stdin=subprocess.DEVNULL,
        pass_fds=descriptors,
        start_new_session=True,
        preexec_fn=partial(set_pdeathsig, "SIGTERM"),  # on Linux, ends even if this process is killed
    )


def _stop(children: dict[str, Child]) -> None:
    """Requests may finish. A scan need not: it stays in the database, and runs after the next start."""
    if web_server := children.get("web server"):
        web_server.terminate()
        with suppress(subprocess.TimeoutExpired):
            web_server.wait(_GRACE_SECONDS)
    for child in children.values():
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
        child.wait()


def _announce(host: str, port: int) -> None:
    address = f"[{host.strip('[]')}]" if ":" in host else host
    _say(f"EKS Pitfalls is at http://{address}:{port}/ (Ctrl-C stops it)")
    if named := [name for name in ("DATABASE_URL", "REDIS_URL") if os.environ.get(name)]:
        _say(f"Using {' and '.join(named)} from the environment.")
    if settings.PERSONAL_MODE:
        _say(f"Personal mode: this machine only, no sign-in. The data folder is {settings.DATA_DIR}.")
    else:
        _say("Team mode: scans need an account. To make the first one, run")
        _say(f"  EKS_PITFALLS_DATA_DIR={settings.DATA_DIR} {sys.argv[0]} manage createsuperuser")


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
