"""The words for a verdict, shared by every format and by the site."""

from scanner.engine.policy import gate
from scanner.engine.reports.json_report import JsonObject

HEADLINES = {
    "danger": "Danger",
    "review": "Needs review",
    "clear": "No known pitfall found",
    "not_applicable": "Nothing about EKS found",
}
INCOMPLETE = "Incomplete: part of the input was not read, so there may be more."


def summary(report: JsonObject) -> str:
    return f"{HEADLINES[report['verdict']]}. {explanation(report)}" + f" {INCOMPLETE}" * (
        not report["complete"]
    )


def explanation(report: JsonObject) -> str:
    """The sentences that stand under the headline."""
    suppressed = sum(bool(finding["suppression"]) for finding in report["findings"])
    aside = f" {suppressed} suppressed {'finding is' if suppressed == 1 else 'findings are'} not counted."
    return _advice(report) + (aside if suppressed else "")


def _advice(report: JsonObject) -> str:
    kinds = {item["kind"] for item in report["inputs"]}
    match report["verdict"]:
        case "danger" if any(map(gate.loses_cluster, report["changes"])):
            return "This plan deletes a cluster. Do not apply it unless you mean that."
        case "danger":
            return "Deal with the findings below before you apply."
        case "review":
            return "Read the items below before you apply."
        case "clear" if kinds == {"config"}:
            return "Replacements only show in a plan, so scan the plan before you apply."
        case "clear":
            return "Only the catalogued pitfalls were looked for."
        case _:
            subject = "The input" if report["complete"] else "The part that was read"
            return f"{subject} holds no call of the EKS module and no EKS resource."
