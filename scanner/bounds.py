"""Holds work in the main thread to a limit of memory, and interrupts it so that it can be stopped."""

import resource
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

_CHECK_SECONDS = 0.1

Result = TypeVar("Result")


class Stop(BaseException):
    """Not an Exception, so that nothing on the way takes it for one file's fault."""


def watched(work: Callable[[], Result], check: Callable[[], None]) -> Result:
    """Calls `check` ten times a second, from inside the work. It ends the work by raising a Stop."""
    is_working = True
    previous = signal.signal(signal.SIGALRM, lambda *_: check() if is_working else None)
    try:
        signal.setitimer(signal.ITIMER_REAL, _CHECK_SECONDS, _CHECK_SECONDS)
        return work()
    finally:
        is_working = False  # before any call, since a signal that is pending would be handled in it
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)


@contextmanager
def memory_capped(size: int) -> Iterator[None]:
    """Taking more than `size` bytes, on top of what the process has now, raises MemoryError."""
    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    with suppress(OSError):  # only Linux has this file, and only Linux enforces the limit
        cap = size + int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
        if soft == resource.RLIM_INFINITY or cap < soft:
            resource.setrlimit(resource.RLIMIT_DATA, (cap, hard))
    try:
        yield
    except SystemError as error:  # how CPython 3.11 says that it has no room for another frame
        raise MemoryError from error
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, (soft, hard))
