from scanner.engine.config.hcl.syntax import Block, Literal, ObjectOf, attributes_of
from scanner.engine.config.root import Root
from scanner.engine.config.scope import Instance, Scope
from scanner.engine.rules.kubernetes_providers.helm_provider_3_syntax import THREE, WERE_BLOCKS
from scanner.engine.upgrade.editing import code
from scanner.engine.upgrade.editing.edits import NotEditableError
from scanner.engine.upgrade.editing.terms import document_of
from scanner.engine.upgrade.fixes import tracing
from scanner.engine.upgrade.fixes.helm_arguments import as_arguments
from scanner.engine.upgrade.fixes.operations import Addition, Operation
from scanner.engine.upgrade.fixes.repairs import (
    NOT_MECHANICAL,
    WHOLE_ROOT,
    Case,
    Repair,
    nobody,
)

_BOUND, _SOURCE = "< 3.0", "hashicorp/helm"


def repair(case: Case) -> Repair:
    versions = case.root.provider_versions("helm")
    users = [*case.root.providers("helm"), *case.root.resources("helm_release")]
    if versions.is_below(THREE):
        raise NotEditableError("Moving to provider 3 takes the lock file and every module that uses helm.")
    if not versions.may_be_below(THREE):
        return _in_the_new_syntax(users)
    if any(name in WERE_BLOCKS for user in users for name in user.block.attributes):
        raise NotEditableError("The code mixes the syntax of both providers, so choose one first.")
    user = next(user for user in users if user.address == case.finding.address)
    operation, named = _bound(user.scope, user.block)
    return Repair(
        frozenset([operation]),
        "Holds the helm provider below 3.0.",
        "Provider 3 rejects these blocks, so the bound rules out only versions with which no plan succeeds.",
        nobody,
        is_safe=True,
        named=frozenset([_BOUND, _SOURCE, *named]),
    )


def _in_the_new_syntax(users: list[Instance]) -> Repair:
    edits = frozenset(edit for user in users for edit in as_arguments(user))
    files = {edit.file for edit in edits}

    def readers(root: Root) -> list[str]:
        others = [*root.providers("helm"), *root.resources("helm_release")]
        is_behind = root.provider_versions("helm").may_be_below(THREE)
        return [WHOLE_ROOT] * (is_behind and any(other.location.file in files for other in others))

    return Repair(
        edits,
        "Writes the helm provider's blocks, and those of each release, as arguments.",
        "Provider 3 upgrades the state of every release. Check that the plan replaces none, and that "
        "remote modules that use helm have the new syntax too.",
        readers,
    )


def _bound(scope: Scope, user: Block) -> tuple[Operation, list[str]]:
    """In the module that has the blocks, for which it is true whoever calls it."""
    settings = list(scope.node.module.blocks("terraform"))
    lists = [block for terraform in settings for block in terraform.nested("required_providers")]
    entry = code.enclosed("helm = {", [f'source  = "{_SOURCE}"', f'version = "{_BOUND}"'], "}")
    for block in reversed(lists):  # an override file comes last, and wins
        if written := block.attributes.get("helm"):
            body = written.expression
            version = attributes_of(body).get("version") if isinstance(body, ObjectOf) else written
            document = document_of(scope, written.location.file, written.bounds)
            if version is None and isinstance(body, ObjectOf):
                return Addition(document.path, body, (f'version = "{_BOUND}"',)), []
            if version is None or not isinstance(version.expression, Literal):
                raise NotEditableError(NOT_MECHANICAL)
            old = str(version.expression.value)
            new = f"{old}, {_BOUND}" if old.strip() else _BOUND
            return document.replace(version.expression.bounds, code.literal(new)), [old, new]
    if lists:
        return Addition(tracing.file_of(scope, lists[0]), lists[0], (entry,)), []
    required = code.enclosed("required_providers {", [entry], "}")
    if any(path.endswith("terragrunt.hcl") for path in scope.node.repository.files.tree.members):
        raise NotEditableError("Terragrunt may generate required_providers, of which a module has only one.")
    if settings:
        return Addition(tracing.file_of(scope, settings[0]), settings[0], (required,)), []
    document = document_of(scope, user.location.file, user.bounds)
    return document.append(code.enclosed("terraform {", [required], "}")), []
