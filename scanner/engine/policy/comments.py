"""Suppressions in comments. One covers the argument or block that it stands beside or above."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from scanner.engine.address import without_keys
from scanner.engine.config.hcl.lexing import Kind, pieces
from scanner.engine.config.hcl.source import SourceText, skip_gap
from scanner.engine.config.hcl.syntax import HclSyntaxError
from scanner.engine.findings import Finding, Location, SuppressionKind
from scanner.engine.inputs.sources import UnusableInputError
from scanner.engine.policy.suppressions import Ignore, terms
from scanner.engine.repository_scan import RepositoryScan

_HCL_SUFFIXES = (".tf", ".tofu", ".hcl", ".tfvars")
_MARK = re.compile(r"(?:#|//|/\*)\s*eks-pitfalls:\s*ignore")
_TERMS = re.compile(
    r"\s+(?P<pitfall>[\w-]+)\s+(?P<severity>\w+)/(?P<confidence>\w+)"
    r"(?:\s+expires=(?P<expires>\S+))?(?:\s+--(?P<reason>.*)|\s*)",
    re.DOTALL,
)
_FORM = "Write it as: # eks-pitfalls:ignore SLUG SEVERITY/CONFIDENCE [expires=YYYY-MM-DD] -- REASON"


def read_comments(scan: RepositoryScan) -> Iterator[Ignore]:
    tree = scan.repository.files.tree
    for path, text in sorted(tree.texts.items()):
        if path.endswith(_HCL_SUFFIXES) and "eks-pitfalls:" in text and not tree.is_excluded(path):
            source = SourceText(path, text)
            for start, end in _comments(source):
                if mark := _MARK.match(text, start):
                    written = text[mark.end() : end - 2 if mark[0].startswith("/*") else end]
                    covers = partial(_covers, scan, _reach(source, start, end))
                    yield _ignore(written, source.location(start, end), covers)


def _ignore(written: str, place: Location, covers: partial[bool]) -> Ignore:
    try:
        if not (match := _TERMS.fullmatch(written)):
            raise ValueError("It cannot be read.")
        given = match.groupdict() | {"reason": match["reason"] or ""}
        return Ignore(*terms(SuppressionKind.INLINE, **given), place.file, place.line, covers)
    except ValueError as error:
        message = f"The suppression at {place.file}:{place.line} is wrong. {error} {_FORM}"
        raise UnusableInputError("bad_suppression", message) from error


def _comments(source: SourceText) -> Iterator[tuple[int, int]]:
    """Real ones only: the same characters in a string or heredoc suppress nothing."""
    position = 0
    while position < len(source.text):
        try:
            found = list(pieces(source.text, position))
        except HclSyntaxError:
            position = next((span.end for span in source.spans() if span.end > position), len(source.text))
        else:
            yield from ((piece.start, piece.end) for piece in found if piece.kind is Kind.COMMENT)
            position = found[-1].end + 1


def _reach(source: SourceText, start: int, end: int) -> Location:
    line_start = source.line_starts[source.line(start) - 1]
    first = line_start if source.text[line_start:start].strip() else skip_gap(source.text, end)
    with suppress(HclSyntaxError):
        *_, last = pieces(source.text, first)
        return source.location(first, last.end)
    return source.location(first, first)


def _covers(scan: RepositoryScan, reach: Location, finding: Finding) -> bool:
    """By the finding's line, or by a block on the way to its address, such as the call of a wrapper."""
    places = [finding.location]
    if root := scan.roots.get(finding.root or ""):
        names = without_keys(finding.address).split(".")
        blocks = (root.locate(".".join(names[:count]))[0] for count in range(2, len(names) + 1))
        places += (block.location for block in blocks if block)
    return any(p and p.file == reach.file and reach.line <= p.line <= reach.end_line for p in places)
