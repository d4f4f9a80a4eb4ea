"""The pitfalls that begin and end, from a scan of the same root on both releases."""

from collections.abc import Callable, Collection, Iterator

from kb import catalogue
from kb.releases.changes import Kind
from scanner.engine.config.root import Root
from scanner.engine.findings import Finding
from scanner.engine.rules import config_rule
from scanner.engine.rules.phrases import grouped
from scanner.engine.upgrade.advice.effects import Effect

# Their rules are about an upgrade that is ahead or half done, which the other effects tell in full.
_ABOUT_UPGRADING = frozenset(
    {
        "ami-type-default-replaces-nodes",
        "aws-auth-dropped-on-upgrade",
        "aws-provider-major-mismatch",
        "cluster-id-output-empty",
        "module-input-wrong-major",
        "module-version-unpinned",
        "nested-key-ignored",
        "v18-upgrade-replaces-cluster",
        "v19-node-group-sg-removal",
    }
)


def findings_of(root: Root, on_failure: Callable[[str], None]) -> list[Finding]:
    return [
        finding for finding in config_rule.run(root, on_failure) if finding.pitfall not in _ABOUT_UPGRADING
    ]


def beginning(before: list[Finding], after: list[Finding], told: Collection[str | None]) -> Iterator[Effect]:
    """What is only possible adds nothing to an effect that already links to its entry."""
    earlier = grouped(before, lambda finding: finding.pitfall)
    for alike in grouped(after, lambda finding: (finding.pitfall, finding.location)).values():
        first = min(alike, key=lambda finding: finding.confidence.rank)
        as_sure = [f for f in earlier.get(first.pitfall, ()) if f.gates or not first.gates]
        is_new = not any(f.location == first.location or f.address == first.address for f in as_sure)
        if is_new and (first.gates or first.pitfall not in told):
            yield _effect(Kind.BEGINS, first, first.message, first.fix)


def ending(before: list[Finding], after: list[Finding]) -> Iterator[Effect]:
    remaining = {finding.pitfall for finding in after}
    for slug, (first, *_) in grouped(before, lambda finding: finding.pitfall).items():
        if slug not in remaining:
            yield _effect(Kind.ENDS, first, f"No longer applies: {catalogue.get(slug).title}.", None)


def _effect(kind: Kind, finding: Finding, message: str, fix: str | None) -> Effect:
    return Effect(
        kind=kind,
        severity=finding.harm,
        confidence=finding.confidence,
        message=message,
        fix=fix,
        pitfall=finding.pitfall,
        address=finding.address,
        location=finding.location and finding.location.first_line,
        topic=(kind, finding.pitfall),
    )
