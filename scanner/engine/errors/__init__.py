"""Errors -> the pitfalls that they may mean."""

from scanner.engine.errors.diagnosis import diagnose_all
from scanner.engine.errors.diagnostic import Diagnostic

__all__ = ["Diagnostic", "diagnose_all"]
