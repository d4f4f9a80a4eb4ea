"""A file's text, cut into top-level blocks without parsing them."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from scanner.engine.config.hcl.lexing import TOP_LEVEL_HEADER, end_of
from scanner.engine.config.hcl.syntax import HclSyntaxError
from scanner.engine.findings import Location

ATTRIBUTE = "="  # the kind of a top-level `name = value`, whose one label is its name
_GAP = re.compile(r"(?:\s++|(?:#|//)[^\n]*+|/\*.*?\*/)*+", re.DOTALL)
_HEADER = re.compile(r'([\w-]++)((?:[ \t]*+(?:"[^"\n]*+"|[\w-]++|/\*[^\n]*?\*/))*+)[ \t]*+([{=])')
_LABEL = re.compile(r'/\*.*?\*/|"([^"]*)"|([\w-]+)')
_NEXT_ITEM = re.compile(rf"^(?:{TOP_LEVEL_HEADER.pattern}|[a-z][\w-]*+[^\n]*[{{=])", re.MULTILINE)


@dataclass(frozen=True)
class Span:
    """A top-level block or attribute. Text that is neither has an empty kind, and an error."""

    kind: str
    labels: tuple[str, ...]
    start: int
    end: int
    error: HclSyntaxError | None = None


@dataclass(frozen=True)
class SourceText:
    path: str
    text: str
    first_line: int = 1

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    def line(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset) + self.first_line - 1

    def location(self, start: int, end: int) -> Location:
        return Location(self.path, self.line(start), self.line(max(start, end - 1)))

    def spans(self) -> Iterator[Span]:
        position = 0
        while (start := skip_gap(self.text, position)) < len(self.text):
            span = self._span_at(start)
            position = span.end
            yield span

    def _span_at(self, start: int) -> Span:
        header = _HEADER.match(self.text, start)
        kind: str = ""
        labels: tuple[str, ...] = ()
        if header and header[3] == "=":
            kind, labels = ATTRIBUTE, (header[1],)
        elif header:
            kind = header[1]
            labels = tuple(filter(None, map("".join, _LABEL.findall(header[2]))))
        try:
            if not header:
                raise HclSyntaxError(start, "This is neither a block nor an attribute.")
            return Span(kind, labels, start, end_of(self.text, start))
        except HclSyntaxError as error:
            following = _NEXT_ITEM.search(self.text, error.offset + 1)
            return Span(kind, labels, start, following.start() if following else len(self.text), error)


def skip_gap(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position
