#!/usr/bin/env python
"""Django's commands, on the same data folder as `make run`."""

import os
import sys
from pathlib import Path

from eks_pitfalls.management import run

if __name__ == "__main__":
    os.environ.setdefault("EKS_PITFALLS_DATA_DIR", str(Path(__file__).with_name(".data")))
    run(sys.argv[1:])
