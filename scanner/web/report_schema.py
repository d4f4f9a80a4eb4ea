"""Describes the JSON report for OpenAPI. A test holds it to what the engine writes."""

from collections.abc import Iterable
from typing import Any

from rest_framework import serializers
from rest_framework.serializers import BooleanField, CharField, ChoiceField, IntegerField, ListField

from kb.entry import Severity
from scanner.engine.findings import Confidence, SuppressionKind
from scanner.engine.report import InputKind, Verdict

Shape = serializers.Serializer[Any]


def one_of(values: Iterable[str], **options: Any) -> ChoiceField:
    return ChoiceField([str(value) for value in values], **options)


def _nullable(help_text: str | None = None) -> CharField:
    return CharField(allow_null=True, help_text=help_text)


def _strings(help_text: str) -> ListField:
    return ListField(child=CharField(), help_text=help_text)


class InputSerializer(Shape):
    name = CharField()
    kind = one_of(InputKind)


class ModuleSerializer(Shape):
    """One call of the upstream module or of one of its submodules."""

    address = CharField()
    root = _nullable()  # type: ignore[assignment]
    source = CharField()  # type: ignore[assignment]
    constraint = _nullable()
    version = _nullable("The newest release that matches, as `terraform init` would choose.")
    version_source = CharField(help_text="How the version was found, such as `constraint` or `option`.")


class LocationSerializer(Shape):
    file = CharField(help_text="Relative to the scanned folder.")
    line = IntegerField()
    end_line = IntegerField()


class ExcerptSerializer(Shape):
    start_line = IntegerField()
    lines = _strings("The source, with string literals and comments masked.")


class StepSerializer(Shape):
    address = CharField()
    what = CharField(help_text="Continues a sentence that starts with the address.")
    location = LocationSerializer(allow_null=True)
    inferred = BooleanField(help_text="The input does not show this link; it is the best reading.")


class EntryLinkSerializer(Shape):
    pitfall = CharField(help_text="The entry's slug.")
    title = CharField()
    url = CharField()


class FromInput(Shape):
    input = CharField(help_text="The name of the input that shows this.")
    root = _nullable("The folder of the root module.")  # type: ignore[assignment]


class SuppressionSerializer(Shape):
    """Why something counts for neither the verdict nor a gate."""

    kind = one_of(SuppressionKind)
    reason = CharField()
    expires = serializers.DateField(allow_null=True, help_text="The last day on which it holds.")


class FindingSerializer(EntryLinkSerializer, FromInput):
    severity = one_of(Severity, help_text="The harm.")
    confidence = one_of(Confidence, help_text="How sure this input makes it. `possible` fails no gate.")
    message = CharField()
    fix = CharField()
    environment = _nullable("The set of variable values under which it holds.")
    location = LocationSerializer(allow_null=True, help_text="The line to change.")
    excerpt = ExcerptSerializer(allow_null=True)
    address = CharField()
    instances = _strings("The resources that the last step of the chain hits.")
    root_cause = _nullable("The change in the plan that started it. Null rather than a guess.")
    chain = StepSerializer(many=True, help_text="Cause first, harm last.")
    cycle = BooleanField(help_text="The last step of the chain leads back to the first.")
    fingerprint = CharField(help_text="Stays the same when lines move or wording changes.")
    destroys = _strings("Those of its resources that the plan replaces or deletes.")
    suppression = SuppressionSerializer(allow_null=True)
    lapsed = _nullable("Why a suppression, baseline or acceptance that names it does not hold.")


class ChangeSerializer(FromInput):
    """A cluster, node group, role, attachment or key that a plan replaces or deletes."""

    address = CharField()
    action = one_of(["replace", "delete"])
    resource_type = CharField()
    chain = StepSerializer(many=True)
    root_cause = _nullable()
    pitfalls = _strings("The slugs of the findings that explain it.")
    suppression = SuppressionSerializer(allow_null=True, help_text="Set when `allow` names it.")


class CandidateSerializer(EntryLinkSerializer):
    confidence = one_of(Confidence)


class DiagnosticSerializer(FromInput):
    """A pasted error, and what it may mean."""

    summary = CharField()
    address = _nullable()
    file = _nullable()
    line = IntegerField(allow_null=True)
    unknown_values = _strings("The expressions that the error quotes as not known yet.")
    cycle = StepSerializer(many=True, help_text="A cycle's members, reduced to what the user wrote.")
    candidates = CandidateSerializer(many=True, help_text="Best first.")
    check = _nullable("The one check that tells the candidates apart.")
    nearest = EntryLinkSerializer(many=True, help_text="With no candidate: worth reading, not a diagnosis.")


class SkipSerializer(Shape):
    """Something that was not read."""

    file = CharField()
    line = IntegerField(allow_null=True)
    code = CharField()
    reason = CharField()
    relevant = BooleanField(help_text="It could hold an EKS call or feed one, so the scan is incomplete.")


class ReportSerializer(Shape):
    """Later releases may add fields and enum values."""

    schema_version = IntegerField()
    tool_version = CharField()
    facts_as_of = serializers.DateField(help_text="The date of the newest release that the scanner knows.")
    verdict = one_of(Verdict)
    complete = BooleanField(help_text="False when something relevant was skipped, or the input was cut.")
    inputs = InputSerializer(many=True)
    modules = ModuleSerializer(many=True)
    findings = FindingSerializer(many=True)
    changes = ChangeSerializer(many=True)
    diagnostics = DiagnosticSerializer(many=True)
    skipped = SkipSerializer(many=True)
    upgrade = serializers.DictField(allow_null=True)
