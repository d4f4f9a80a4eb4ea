"""Judges a JSON report, whether it was just made, stored, or sent by a server."""

from kb.entry import Severity
from scanner.engine.findings import Confidence
from scanner.engine.plan import schema
from scanner.engine.report import Verdict, judge
from scanner.engine.reports.json_report import JsonObject


def counts(finding: JsonObject) -> bool:
    """Whether a finding has a say in the verdict and the gate."""
    return finding["confidence"] != Confidence.POSSIBLE and not finding["suppression"]


def loses_cluster(change: JsonObject) -> bool:
    return change["resource_type"] == schema.CLUSTER and not change["suppression"]


def is_sure(diagnosis: JsonObject) -> bool:
    return any(candidate["confidence"] != Confidence.POSSIBLE for candidate in diagnosis["candidates"])


def fails(report: JsonObject, threshold: Severity) -> bool:
    return any(harm.at_least(threshold) for harm in _harms(report))


def verdict(report: JsonObject) -> Verdict:
    return judge(
        _harms(report),
        has_questions=any(not change["suppression"] for change in report["changes"])
        or not all(map(is_sure, report["diagnostics"])),
        is_about_eks=report["verdict"] != Verdict.NOT_APPLICABLE,
    )


def with_findings(report: JsonObject, findings: list[JsonObject]) -> JsonObject:
    """A copy with these findings, and the verdict that follows."""
    report = report | {"findings": findings}
    return report | {"verdict": verdict(report).value}


def _harms(report: JsonObject) -> list[Severity]:
    harms = [Severity(finding["severity"]) for finding in report["findings"] if counts(finding)]
    return harms + [Severity.CRITICAL for change in report["changes"] if loses_cluster(change)]
