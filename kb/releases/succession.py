"""Which input or key of a later release takes over from one of an earlier release."""

from collections.abc import Collection

from kb.releases import renames

_TOP_LEVEL = {"": renames.CLUSTER_INPUTS, "modules/karpenter": renames.KARPENTER_INPUTS}


def input_names(subfolder: str) -> renames.Names:
    return _TOP_LEVEL.get(subfolder, renames.NESTED_KEYS)


def successor(names: renames.Names, name: str, before: Collection[str], after: Collection[str]) -> str | None:
    """The name that takes the same value, which is mostly the name itself. None when nothing does."""
    crosses_karpenter_20 = "create_irsa" in before and "create_node_iam_role" in after
    if crosses_karpenter_20 and (shifted := renames.KARPENTER_INPUTS_IN_20.get(name)) in after:
        return shifted
    if name in after:
        return name
    counterpart = names.counterpart(name, after)
    return None if counterpart in before else counterpart


def instead(names: renames.Names, name: str, after: Collection[str]) -> str | None:
    """What to do about a name that has no successor."""
    if name in names.removed:
        return names.removed[name]
    counterpart = names.counterpart(name, after)
    return f"Use {counterpart} instead." if counterpart else None
