"""The length of the controller's v1 policy, from the figures of karpenter-policy-too-large's scenario."""

from __future__ import annotations

from typing import NamedTuple

from kb.versions import Version

LIMIT = 6144


class _Measured(NamedTuple):
    since: Version
    characters: int
    cluster_names: int  # apart from those in the queue's and the node role's names
    regions: int  # the partition occurs as often


_MEASURED = (
    _Measured(Version(21, 19), 6014, 16, 32),
    _Measured(Version(21, 18), 5818, 15, 31),
    _Measured(Version(21, 3, 1), 5744, 15, 30),
    _Measured(Version(21, 2), 5709, 15, 30),
    _Measured(Version(20, 34), 5543, 15, 29),
    _Measured(Version(20, 24), 5494, 15, 28),
)
# The lengths that they were measured with.
_CLUSTER, _REGION, _QUEUE, _NODE_ROLE = 10, 9, 20, 47
_QUEUE_STATEMENT = 196
_LONGER_PARTITIONS = {"us-gov-": len("-us-gov"), "cn-": len("-cn")}


def policy_size(
    version: Version, *, cluster: int, region: str | None, queue: int | None, node_role: int
) -> int:
    """From the lengths of the names. No queue is None, and an unknown region counts as the shortest."""
    measured = next(it for it in _MEASURED if version >= it.since)
    partition = sum(
        extra for prefix, extra in _LONGER_PARTITIONS.items() if (region or "").startswith(prefix)
    )
    place = len(region) - _REGION + partition if region else 0
    return (
        measured.characters
        + measured.cluster_names * (cluster - _CLUSTER)
        + measured.regions * place
        + (-_QUEUE_STATEMENT - place if queue is None else queue - _QUEUE)
        + (node_role - _NODE_ROLE)
    )
