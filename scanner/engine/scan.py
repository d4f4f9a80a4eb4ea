"""The one entry to the engine, for the command line and the worker alike."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from scanner.engine.document_scan import DocumentScan, scan_document
from scanner.engine.findings import Finding
from scanner.engine.inputs.intake import Intake, take_in
from scanner.engine.inputs.sources import Source, UnusableInputError
from scanner.engine.inputs.tree import FileTree, text_file
from scanner.engine.merging import merge
from scanner.engine.options import Options
from scanner.engine.phrases import grouped
from scanner.engine.policy.comments import read_comments
from scanner.engine.policy.decisions import apply_decisions
from scanner.engine.policy.suppressions import Ignore
from scanner.engine.policy.trimming import trim
from scanner.engine.report import Input, InputKind, Report
from scanner.engine.repository_scan import RepositoryScan, scan_repository
from scanner.engine.upgrade.fixes import offer_patches

Progress = Callable[[str], None]
_PASTED_CODE = "pasted.tf"


def _quiet(stage: str) -> None:
    pass


def scan(sources: Sequence[Source], options: Options | None = None, progress: Progress = _quiet) -> Report:
    """Raises UnusableInputError when one of the sources cannot be scanned at all."""
    options = options or Options()
    progress("Reading the input")
    return scan_intake(take_in(sources, options), options, progress)


def scan_intake(intake: Intake, options: Options, progress: Progress) -> Report:
    report = Report()
    comments: list[Ignore] = []
    repository = pasted = None
    if intake.has_configuration:
        repository = scan_repository(intake, options, progress)
    for result in _documents(intake, options, progress):
        if result.code:
            code = _with_pasted_code(result, options)
            comments += read_comments(code)
            pasted = pasted or code
        if repository:
            merge(result.report, repository, result.document.folder)
            result.report.findings = [
                f if f.excerpt else repository.with_excerpt(f) for f in result.report.findings
            ]
        report.extend(result.report)
    if options.upgrade_to:
        from scanner.engine.upgrade.advice.advisor import advise  # a plain scan does not wait for it

        if pasted and not repository:
            only_code = Intake(pasted.repository.files.tree, pasted.name, intake.documents)
            advice = advise(options.upgrade_to, only_code, pasted, replace(options, root=None), progress)
        else:
            advice = advise(options.upgrade_to, intake, repository, options, progress)
        report.upgrade, report.upgrade_changes = advice.document, advice.changes
    if repository:
        report.extend(report_of(repository))
        comments += read_comments(repository)
    report.skipped[:0] = intake.skipped
    report.findings = list(_distinct(report.findings))
    apply_decisions(report, comments, intake.config, options)
    report.findings.sort(key=_worst_first)
    offer_patches(report, repository)
    trim(report, options.limits)
    return report


def _documents(intake: Intake, options: Options, progress: Progress) -> Iterator[DocumentScan]:
    usable = intake.has_configuration
    for number, document in enumerate(intake.documents, 1):
        progress(f"Checking plan or log {number} of {len(intake.documents)}")
        try:
            yield scan_document(document, options)
            usable = True
        except UnusableInputError as error:
            intake.refuse(document.name, error)
    if not usable:
        raise next(iter(intake.refused.values()))


def _with_pasted_code(result: DocumentScan, options: Options) -> RepositoryScan:
    """The snippets keep their lines, so that a location is a line of the paste."""
    name = result.document.name
    lines: list[str] = []
    for snippet in result.code:
        lines += [""] * (snippet.line - 1 - len(lines)) + snippet.text.rstrip("\n").split("\n")
    text = "\n".join(lines) + "\n"
    tree = FileTree({_PASTED_CODE: text_file(text)}, options.limits)
    code = scan_repository(Intake(tree, name), replace(options, root=None), _quiet)
    merge(result.report, code, None)
    result.report.findings = list(map(code.with_excerpt, result.report.findings))
    result.report.extend(report_of(code))
    return code


def report_of(repository: RepositoryScan) -> Report:
    files = repository.repository.files
    findings = [
        f for f in repository.findings if not (f.location and files.tree.is_excluded(f.location.file))
    ]
    return Report(
        inputs=[Input(repository.name, InputKind.CONFIG)],
        modules=list(repository.modules),
        findings=list(map(repository.with_excerpt, findings)),
        skipped=sorted(
            (skip for skip in files.skipped if not files.tree.is_excluded(skip.file)),
            key=lambda skip: (skip.file, skip.line or 0, skip.code),
        ),
        mentions_eks=repository.mentions_eks,
    )


def _distinct(findings: list[Finding]) -> Iterator[Finding]:
    """One error is often printed once for each instance that it hits."""
    for group in grouped(findings, lambda f: (f.fingerprint, f.input, f.location)).values():
        first = min(group, key=_worst_first)
        yield replace(
            first,
            instances=tuple(dict.fromkeys(name for f in group for name in f.instances)),
            destroys=tuple(dict.fromkeys(name for f in group for name in f.destroys)),
        )


def _worst_first(finding: Finding) -> tuple[object, ...]:
    place = (finding.location.file, finding.location.line) if finding.location else ("", 0)
    order = (bool(finding.suppression), not finding.gates, finding.harm.rank, finding.confidence.rank)
    return (*order, finding.root or "", finding.environment or "", *place, finding.pitfall, finding.address)
