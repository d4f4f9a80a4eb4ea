"""The geometry of the charts on the releases page. One unit across is one release."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple, TypeVar

from kb import catalogue
from kb.entry import Entry, Severity
from kb.history import ReleaseNotes, history

Value = TypeVar("Value")
# Older majors have so few releases each that they share one label.
_FIRST_LABELLED_MAJOR = 17


class Span(NamedTuple):
    start: int
    width: int
    label: str


class Band(NamedTuple):
    severity: Severity
    points: str


class Row(NamedTuple):
    entry: Entry
    spans: list[Span]


def majors() -> list[Span]:
    def label(notes: ReleaseNotes) -> str:
        major = notes.version.major
        return str(major) if major >= _FIRST_LABELLED_MAJOR else f"≤ {_FIRST_LABELLED_MAJOR - 1}"

    return [Span(start, len(run), name) for start, name, run in _runs(list(map(label, history())))]


def tallest() -> int:
    return max(len(notes.pitfalls) for notes in history())


def bands() -> list[Band]:
    """Each band counts its severity and all worse ones, so they are drawn mildest first."""
    height, found = tallest(), []
    for severity in reversed(Severity):
        counts = [sum(entry.severity.at_least(severity) for entry in notes.pitfalls) for notes in history()]
        steps = (f"{x},{height - count} {x + len(run)},{height - count}" for x, count, run in _runs(counts))
        found.append(Band(severity, f"0,{height} {' '.join(steps)} {len(counts)},{height}"))
    return found


def rows() -> list[Row]:
    """In the order in which the pitfalls began."""
    found = [Row(entry, _spans(entry)) for entry in catalogue.entries()]
    return sorted(found, key=lambda row: [(span.start, span.width) for span in row.spans])


def _spans(entry: Entry) -> list[Span]:
    known = history()
    return [
        Span(start, len(run), f"{known[start].version} to {known[start + len(run) - 1].version}")
        for start, affected, run in _runs([entry.affects(notes.version) for notes in known])
        if affected
    ]


def _runs(values: list[Value]) -> Iterator[tuple[int, Value, list[Value]]]:
    start = 0
    for value, group in groupby(values):
        run = list(group)
        yield start, value, run
        start += len(run)
