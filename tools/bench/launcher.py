"""Runs one command and writes what it cost: python -I -S launcher.py RESULT CPU_SECONDS COMMAND...

A process inherits its parent's peak memory, so the parent has to be this small.
"""

import os
import resource
import sys

result, seconds, *command = sys.argv[1:]
resource.setrlimit(resource.RLIMIT_CPU, (int(seconds), int(seconds)))
_, status, usage = os.wait4(os.posix_spawn(command[0], command, os.environ), 0)
figures = f"{os.waitstatus_to_exitcode(status)} {usage.ru_utime + usage.ru_stime} {usage.ru_maxrss}"
os.write(os.open(result, os.O_WRONLY | os.O_CREAT), figures.encode())
