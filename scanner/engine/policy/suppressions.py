"""Suppressions that people write, in a comment or in the config file."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date

from kb import catalogue
from kb.entry import Severity
from scanner.engine.findings import Confidence, Finding, Suppression, SuppressionKind
from scanner.engine.policy.level import REPLACEMENT, Level


@dataclass(frozen=True)
class Ignore:
    pitfall: str
    level: Level
    suppression: Suppression
    file: str  # where it is written
    line: int | None
    covers: Callable[[Finding], bool]

    def names(self, finding: Finding) -> bool:
        return finding.pitfall == self.pitfall and self.covers(finding)

    def lapse(self, finding: Finding, today: date) -> str | None:
        if self.suppression.expires and self.suppression.expires < today:
            return f"it expired on {self.suppression.expires}"
        # The day a hazard strikes, even a plan that leaves its cause unsure must not pass as the old finding.
        if finding.destroys and self.level.confidence is not Confidence.CERTAIN:
            return REPLACEMENT
        return self.level.risen_to(Level(finding.harm, finding.confidence))


def terms(
    kind: SuppressionKind,
    pitfall: str,
    severity: str,
    confidence: str,
    reason: str,
    expires: str | None = None,
) -> tuple[str, Level, Suppression]:
    """The first three fields of an Ignore. Raises ValueError with a sentence for the user."""
    if pitfall not in catalogue.slugs():
        raise ValueError(str(catalogue.UnknownPitfallError(pitfall[:100])))
    for name, value, known in (("severity", severity, Severity), ("confidence", confidence, Confidence)):
        if value not in list(known):
            raise ValueError(f"The {name} must be one of {', '.join(known)}, as the finding has it.")
    if not reason.strip():
        raise ValueError("It needs a reason.")
    try:
        last_day = None if expires is None else date.fromisoformat(expires)
    except ValueError:
        raise ValueError("The expiry must be a date, such as 2027-03-31.") from None
    return pitfall, Level.parse(severity, confidence), Suppression(kind, " ".join(reason.split()), last_day)


def suppressed(finding: Finding, ignores: Sequence[Ignore], today: date) -> Finding:
    for ignore in ignores:
        if ignore.names(finding):
            lapse = ignore.lapse(finding, today)
            if lapse is None:
                return replace(finding, suppression=ignore.suppression, lapsed=None)
            place = ignore.file + (f":{ignore.line}" if ignore.line else "")
            finding = replace(finding, lapsed=f"The suppression in {place} does not hold: {lapse}.")
    return finding
