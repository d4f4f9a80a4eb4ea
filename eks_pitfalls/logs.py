"""Keeps uploads out of the logs."""

import logging
import traceback
from typing import Any


class DiscreetFormatter(logging.Formatter):
    """Logs an exception's type and frames, but not its text, which may quote an upload."""

    def formatException(self, ei: Any) -> str:  # noqa: N802
        kind, _, frames = ei
        return "".join(["Traceback (most recent call last):\n", *traceback.format_tb(frames), repr(kind)])
