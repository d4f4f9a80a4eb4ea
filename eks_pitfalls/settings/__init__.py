"""docs/running.md describes every variable that is read here."""

from eks_pitfalls.settings.base import *  # noqa: F403
from eks_pitfalls.settings.services import *  # noqa: F403
from eks_pitfalls.settings.site import *  # noqa: F403
