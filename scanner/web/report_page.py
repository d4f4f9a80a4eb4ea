"""Arranges a JSON report for its page."""

from typing import Any, NamedTuple

from kb.web.markup import hcl_lines
from scanner.engine.findings import Confidence
from scanner.engine.reports import verdicts
from scanner.engine.reports.json_report import JsonObject


class SourceLine(NamedTuple):
    number: int
    html: str
    marked: bool


def arrange(report: JsonObject) -> dict[str, Any]:
    findings = [
        finding | {"number": number, "source": _source(finding)}
        for number, finding in enumerate(report["findings"], 1)
    ]
    certain_or_likely = [finding for finding in findings if finding["confidence"] != Confidence.POSSIBLE]
    drawn = [finding["chain"] for finding in certain_or_likely]
    return {
        "report": report,
        "explanation": verdicts.explanation(report),
        "incomplete": verdicts.INCOMPLETE,
        "findings": certain_or_likely,
        "possible": [finding for finding in findings if finding["confidence"] == Confidence.POSSIBLE],
        "diagnostics": [d | {"cycle": []} if d["cycle"] in drawn else d for d in report["diagnostics"]],
        "unexplained": [change for change in report["changes"] if not change["pitfalls"]],
        "explained": [change for change in report["changes"] if change["pitfalls"]],
    }


def _source(finding: JsonObject) -> list[SourceLine]:
    excerpt, location = finding["excerpt"], finding["location"]
    if not (excerpt and location):
        return []
    return [
        SourceLine(number, html, location["line"] <= number <= location["end_line"])
        for number, html in enumerate(hcl_lines(excerpt["lines"]), excerpt["start_line"])
    ]
