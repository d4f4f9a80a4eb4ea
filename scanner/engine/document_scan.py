"""Runs the rules on a plan, a log or a paste."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from scanner.engine.findings import Finding
from scanner.engine.inputs.documents import Document
from scanner.engine.inputs.sources import UnusableInputError
from scanner.engine.options import Options
from scanner.engine.plan import schema
from scanner.engine.plan.json_reader import is_json, read_plan_json
from scanner.engine.plan.model import Plan
from scanner.engine.plan.view import PlanView
from scanner.engine.report import Input, InputKind, Loss, Report, Skip
from scanner.engine.repository_scan import module_use
from scanner.engine.rules import plan_rule

if TYPE_CHECKING:
    from scanner.engine.paste import Snippet

_TARGETING_WARNING = "Resource targeting is in effect"
_LOSSES = (
    schema.CLUSTER,
    schema.NODE_GROUP,
    schema.FARGATE_PROFILE,
    schema.ROLE,
    schema.ATTACHMENT,
    schema.KEY,
)


@dataclass
class DocumentScan:
    document: Document
    options: Options
    report: Report = field(default_factory=Report)
    code: list[Snippet] = field(default_factory=list)


def scan_document(document: Document, options: Options) -> DocumentScan:
    result = DocumentScan(document, options)
    try:
        if is_json(document.text):
            _add_plan(result, read_plan_json(document.text, document.name), InputKind.PLAN_JSON)
        else:
            _add_paste(result)
    except RecursionError:
        message = f"{document.name} is nested deeper than {options.limits.named('nesting')}."
        raise UnusableInputError("too_deep", message) from None
    return result


def _add_paste(result: DocumentScan) -> None:
    # Their patterns take longer to compile than a plan takes to scan.
    from scanner.engine.errors import diagnose_all
    from scanner.engine.paste import read_paste

    name, report = result.document.name, result.report
    paste = read_paste(result.document.text, result.options.limits)
    if not (paste.plans or paste.diagnostics or paste.code or paste.json_documents):
        message = (
            f"{name} holds no plan, error or Terraform code. Send the output of terraform plan, or the error."
        )
        raise UnusableInputError("unrecognised", message)
    for text in paste.json_documents:
        _add_plan(result, read_plan_json(text, name), InputKind.PLAN_JSON)
    is_targeted = _TARGETING_WARNING in result.document.text
    for plan in paste.plans:
        plan.is_cut, plan.is_targeted = bool(paste.gaps), is_targeted
        _add_plan(result, plan, InputKind.PLAN_TEXT)
    for diagnosis, findings in diagnose_all(paste.diagnostics, paste.plans, name):
        _add_input(result, InputKind.ERROR_TEXT)
        report.diagnostics.append(diagnosis)
        report.findings += findings
    report.skipped += (Skip(name, gap.line, gap.code, gap.reason, relevant=True) for gap in paste.gaps)
    result.code = paste.code


def _add_input(result: DocumentScan, kind: InputKind) -> None:
    if (item := Input(result.document.name, kind)) not in result.report.inputs:
        result.report.inputs.append(item)


def _add_plan(result: DocumentScan, plan: Plan, kind: InputKind) -> None:
    name, report = result.document.name, result.report
    failures: list[str] = []
    view = PlanView(plan, result.options.module_version)
    destroyed = {change.address.text for change in plan.changes if change.destroys}
    findings = [
        replace(finding, input=name, root=plan.root, destroys=_destroyed_by(finding, destroyed))
        for finding in plan_rule.run(view, failures.append)
    ]
    report.skipped += (Skip(name, None, "rule_failed", reason, relevant=True) for reason in failures)
    _add_input(result, kind)
    report.findings += findings
    report.modules += (module_use(call.module.address, plan.root, call.upstream) for call in view.eks_calls)
    report.changes += _losses(view, findings, name)
    report.mentions_eks |= view.mentions_eks or (
        kind is InputKind.PLAN_TEXT and not plan.changes and not plan.applied
    )
    if plan.errored:
        reason = "Terraform failed while planning, so this plan lacks some changes. Send the error too."
        report.skipped.append(Skip(name, None, "plan_errored", reason, relevant=True))
    if plan.is_targeted:
        reason = "This plan covers only part of its root, as with -target. The rest was not checked."
        report.skipped.append(Skip(name, None, "plan_targeted", reason, relevant=False))


def _destroyed_by(finding: Finding, destroyed: set[str]) -> tuple[str, ...]:
    hit = (*finding.instances, finding.address, *(step.address for step in finding.chain[-1:]))
    return tuple(address for address in dict.fromkeys(hit) if address in destroyed)


def _losses(view: PlanView, findings: list[Finding], name: str) -> Iterator[Loss]:
    explains: dict[str, set[str]] = {}
    for finding in findings:
        for address in (
            (*finding.instances, *(step.address for step in finding.chain)) if finding.gates else ()
        ):
            explains.setdefault(address, set()).add(finding.pitfall)
    hit = {address for finding in findings for address in finding.instances}
    mentions_eks = view.mentions_eks
    for change in view.of_type(*_LOSSES):
        address = change.address.text
        if not change.destroys or not (mentions_eks or address in explains):
            continue
        trace = view.trace(change)
        # What follows from an explained replacement is explained too.
        upstream = [
            step.address for step in trace.steps if step.address in hit or step.address == trace.root_cause
        ]
        pitfalls = set().union(*(explains.get(link, ()) for link in (address, *upstream)))
        yield Loss(
            address,
            change.action.value,
            change.address.type,
            trace.steps,
            trace.root_cause,
            name,
            view.plan.root,
            tuple(sorted(pitfalls)),
        )
