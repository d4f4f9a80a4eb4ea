"""Moves an add-on ahead of the node groups."""

from scanner.engine.config.sections import Section
from scanner.engine.upgrade.editing import code
from scanner.engine.upgrade.editing.edits import NotEditableError
from scanner.engine.upgrade.fixes.drafts import Draft

MOVED = "On a live cluster the moved block keeps the add-on. Check that the plan does not delete it."


def install_first(draft: Draft, addon: Section) -> None:
    """The flag changes the add-on's address, so it never comes without the `moved` block."""
    call, key = draft.instance.block, addon.key
    if key is None or not addon.reads("before_compute"):
        raise NotEditableError("This release has no before_compute. Upgrade first.")
    if not {"count", "for_each"}.isdisjoint(call.attributes):
        raise NotEditableError("Each instance of the call needs a moved block of its own. See the entry.")
    draft.put("addons", key, "before_compute", value=True)
    old, new = (
        f"module.{call.labels[0]}.aws_eks_addon.{name}[{code.literal(key)}]"
        for name in ("this", "before_compute")
    )
    draft.below_the_call(code.enclosed("moved {", [f"from = {old}", f"to   = {new}"], "}"), named=(key,))
