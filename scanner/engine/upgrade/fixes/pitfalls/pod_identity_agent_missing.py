from scanner.engine.rules.addons.pod_identity_agent_missing import AGENT
from scanner.engine.upgrade.editing.edits import NotEditableError
from scanner.engine.upgrade.fixes.addons import MOVED, install_first
from scanner.engine.upgrade.fixes.drafts import Draft
from scanner.engine.upgrade.fixes.repairs import Case, Repair


def repair(case: Case) -> Repair:
    for cluster in case.root.clusters:
        agent = cluster.addon(AGENT)
        if agent and agent.address == case.finding.address:
            install_first(draft := Draft(cluster), agent)
            return draft.repair(f"Installs {AGENT} before the nodes.", MOVED)
    cluster = case.subject(case.root.clusters)
    shape = cluster.section("addons").shape.element
    if shape is None:
        raise NotEditableError("This release installs no add-ons.")
    draft = Draft(cluster)
    draft.add(
        "addons",
        members={AGENT: {"before_compute": True} if "before_compute" in (shape.fields or ()) else {}},
    )
    return draft.repair(
        f"Adds {AGENT}.",
        "It creates the add-on, which fails if another root already has. Restart the pods afterwards.",
    )
