"""The geometry of a branch's trend chart: one stacked column a scan. Lengths are percentages."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kb.entry import Severity
from scanner.history.recording import SUPPRESSED
from scanner.models import Scan

LAYERS = (*(severity.value for severity in Severity), SUPPRESSED)
MOST_SCANS = 30
_FEWEST_SLOTS = 10  # so that two scans do not make two huge columns


class Block(NamedTuple):
    layer: str
    findings: int
    top: float
    height: float


class Column(NamedTuple):
    scan: Scan
    left: float
    blocks: list[Block]  # one for each layer, from the bottom

    @property
    def is_empty(self) -> bool:
        return not any(block.findings for block in self.blocks)


class Trend(NamedTuple):
    columns: list[Column]  # oldest first
    column_width: float
    ceiling: int  # even, so that the middle line is a whole number
    layers: Sequence[str] = LAYERS

    @property
    def middle(self) -> int:
        return self.ceiling // 2

    @property
    def has_incomplete(self) -> bool:
        return not all(column.scan.complete for column in self.columns)


def draw(newest_first: Sequence[Scan]) -> Trend:
    tallest = max((sum((scan.totals or {}).values()) for scan in newest_first), default=0)
    ceiling = max(tallest + tallest % 2, 2)
    slot = 100 / max(len(newest_first), _FEWEST_SLOTS)
    # From the right, so that the latest scan is always in the same place.
    columns = [
        Column(scan, 100 - slot * (age + 0.85), list(_stack(scan.totals or {}, ceiling)))
        for age, scan in enumerate(newest_first)
    ]
    return Trend(columns[::-1], slot * 0.7, ceiling)


def _stack(totals: dict[str, int], ceiling: int) -> Iterator[Block]:
    top = 100.0
    for layer in LAYERS:
        height = 100 * totals.get(layer, 0) / ceiling
        top -= height
        yield Block(layer, totals.get(layer, 0), top, height)
