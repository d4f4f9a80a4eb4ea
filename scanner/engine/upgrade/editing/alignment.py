"""Lines up `=` signs and trailing comments after an edit, as `terraform fmt` would."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from scanner.engine.upgrade.editing.code import skeleton

_EQUALS = re.compile(r"(?<![=!<>])=(?![=>])")
_TRAILING_COMMENT = re.compile(r"(?<=[^\s#])[ \t]*(#+)$")


class _Line(NamedTuple):
    text: str  # with the whole of any heredoc that starts on it
    code: str


_Column = Callable[[_Line], int | None]


def realigned(before: str, after: str) -> str:
    """Lines that were not aligned before are left as their author had them."""
    old, new = _lines(before), _lines(after)
    for column in (_equals_sign, _comment):
        loose = {line for run in _runs(old, column) if _aligned(run, column) != run for line in run}
        new = [
            line
            for run in _runs(new, column)
            for line in (_aligned(run, column) if loose.isdisjoint(run) else run)
        ]
    return "\n".join(line.text for line in new)


def _lines(text: str) -> list[_Line]:
    lines, position = [], 0
    for code in skeleton(text).split("\n"):
        lines.append(_Line(text[position : position + len(code)], code))
        position += len(code) + 1
    return lines


def _equals_sign(line: _Line) -> int | None:
    """Only a value that ends on its line is aligned."""
    sign = _EQUALS.search(line.code)
    rest = line.code[sign.end() :] if sign else ""
    return sign.start() if sign and sum(map(rest.count, "{[(")) == sum(map(rest.count, "}])")) else None


def _comment(line: _Line) -> int | None:
    comment = _TRAILING_COMMENT.search(line.code)
    return comment.start(1) if comment else None


def _runs(lines: list[_Line], column: _Column) -> Iterator[list[_Line]]:
    return (list(run) for _, run in groupby(lines, lambda line: column(line) is None))


def _aligned(run: list[_Line], column: _Column) -> list[_Line]:
    cuts = [cut for cut in map(column, run) if cut is not None]
    if not cuts:
        return run
    width = 1 + max(len(line.code[:cut].rstrip()) for line, cut in zip(run, cuts, strict=True))
    return [
        _Line(*(part[:cut].rstrip().ljust(width) + part[cut:] for part in line))
        for line, cut in zip(run, cuts, strict=True)
    ]
