from collections.abc import Iterator

from scanner.engine.config.root import Root
from scanner.engine.rules.kubernetes_providers.connections import connections
from scanner.engine.rules.kubernetes_providers.exec_api_v1alpha1 import DROPPED_IN
from scanner.engine.upgrade.fixes import tracing
from scanner.engine.upgrade.fixes.repairs import Case, Repair, is_same_place

_OLD, _NEW = (f"client.authentication.k8s.io/{version}" for version in ("v1alpha1", "v1beta1"))


def repair(case: Case) -> Repair:
    connection = next(
        it
        for it in connections(case.root)
        if it.provider.address == case.finding.address
        and it.setting("exec", "api_version").site == case.finding.location
    )
    name, origin = connection.name, connection.setting("exec", "api_version").origin
    term = tracing.constant(connection.provider, *connection.path("exec", "api_version"))
    is_rejected = name in DROPPED_IN and not case.root.provider_versions(name).is_below(DROPPED_IN[name])

    def readers(root: Root) -> Iterator[str]:
        for other in connections(root):
            if is_same_place(root, other.setting("exec", "api_version").origin, origin):
                yield other.provider.address

    return Repair(
        frozenset([term.replace(f'"{_NEW}"')]),
        "Asks the exec command for v1beta1.",
        "It changes only how the provider signs in, which no resource and no ordering depends on."
        if is_rejected
        else "This provider may still take v1alpha1. Check that the AWS CLI is 1.24 or later everywhere.",
        readers,
        is_safe=is_rejected,
        named=frozenset([_OLD, _NEW]),
    )
