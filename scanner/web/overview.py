"""The dashboard's figures."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from kb import catalogue
from kb.entry import Severity
from scanner.models import Scan

_PITFALLS_SHOWN = 6


class Bar(NamedTuple):
    pitfall: str
    title: str
    severity: str  # the worst that was found
    findings: int
    percent: int  # of the longest bar


class Overview(NamedTuple):
    scans: int
    by_severity: list[tuple[Severity, int]]
    by_pitfall: list[Bar]


def summarise(scans: Sequence[Scan]) -> Overview:
    severities, pitfalls = Counter[str](), Counter[str]()
    worst: dict[str, str] = {}
    tallies = [tally for scan in scans for tally in scan.tallies.all()]
    for tally in sorted(tallies, key=lambda tally: (Severity(tally.severity).rank, tally.pitfall)):
        severities[tally.severity] += tally.count
        pitfalls[tally.pitfall] += tally.count
        worst.setdefault(tally.pitfall, tally.severity)
    bars = [
        Bar(slug, title_of(slug), worst[slug], count, 100 * count // max(pitfalls.values()))
        for slug, count in pitfalls.most_common(_PITFALLS_SHOWN)
    ]
    return Overview(len(scans), [(severity, severities[severity]) for severity in Severity], bars)


def title_of(slug: str) -> str:
    """A stored scan may be older or newer than the catalogue."""
    return catalogue.get(slug).title if slug in catalogue.slugs() else slug
