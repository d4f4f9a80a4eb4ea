"""Records a project's acceptances, and applies them to its later reports."""

from collections.abc import Callable, Iterable

from scanner.engine.findings import SuppressionKind
from scanner.engine.policy import acceptances as policy
from scanner.engine.policy.level import Level
from scanner.engine.reports.json_report import JsonObject
from scanner.projects.models import Acceptance, Project
from scanner.text import storable

KIND = SuppressionKind.ACCEPTED.value


def accept(project: Project, root: str, finding: JsonObject, note: str, username: str) -> None:
    recorded = {name: storable(finding[name]) for name in ("pitfall", "address", "severity", "confidence")}
    Acceptance.objects.update_or_create(
        project=project,
        root=root,
        fingerprint=finding["fingerprint"],
        defaults=recorded | {"note": note, "accepted_by": username},
    )


def by_finding(project_ids: Iterable[int]) -> dict[tuple[int, str, str], Acceptance]:
    """By project, root and fingerprint."""
    return {
        (a.project_id, a.root, a.fingerprint): a for a in Acceptance.objects.filter(project__in=project_ids)
    }


def holds(acceptance: Acceptance, severity: str, confidence: str) -> bool:
    then = Level.parse(acceptance.severity, acceptance.confidence)
    return not then.risen_to(Level.parse(severity, confidence))


def applied(report: JsonObject, project_id: int, root_of: Callable[[JsonObject], str]) -> JsonObject:
    recorded = by_finding([project_id])
    matching = (recorded.get((project_id, root_of(f), f["fingerprint"])) for f in report["findings"])
    return policy.with_acceptances(
        report, [policy.Acceptance(a.fingerprint, a.severity, a.confidence, a.note) for a in matching if a]
    )
