"""What all the roots of one scan share: files, parsed modules, and where a source address leads."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from kb.versions import Version, VersionError
from scanner.engine.config.addresses import ModuleSource
from scanner.engine.config.files import Files
from scanner.engine.config.module import Module
from scanner.engine.config.survey import Survey, may_hold_a_cluster
from scanner.engine.config.upstream import Upstream
from scanner.engine.findings import Location
from scanner.engine.inputs.tree import MODULE_MANIFEST, VARIABLE_SUFFIXES, FileTree, folder_of, inside
from scanner.engine.options import Options

# Modules that have EKS in their name, but build things beside a cluster rather than the cluster.
_BESIDE_A_CLUSTER = re.compile(r"add-?on|irsa|iam|role|identity|auth|team|helm|controller|driver|observab")


@dataclass(frozen=True)
class Target:
    """Where a source address leads: to a folder, to the upstream module, or to neither."""

    folder: str | None = None
    upstream: Upstream | None = None


class Repository:
    def __init__(self, tree: FileTree, options: Options) -> None:
        self.options = options
        self.files = Files(tree)
        self.survey = Survey(self.files, {})
        self._modules: dict[str, Module] = {}

    @cached_property
    def variable_files(self) -> dict[str, list[str]]:
        """By the nearest folder of configuration at or above them."""
        found = defaultdict(list)
        for path in self.files.tree.paths(VARIABLE_SUFFIXES):
            folder = folder_of(path)
            while folder != "." and folder not in self.survey.folders:
                folder = folder_of(folder)
            found[folder].append(path)
        return found

    def module(self, folder: str) -> Module:
        if folder not in self._modules:
            self._modules[folder] = Module(self.files, folder)
        return self._modules[folder]

    def skip(self, location: Location, code: str, reason: str, *, relevant: bool = True) -> None:
        self.files.skip(location.file, location.line, code, reason, relevant=relevant)

    def resolve(
        self,
        source: ModuleSource,
        caller: str,
        location: Location,
        constraint: str | None = None,
        installed: Version | None = None,
    ) -> Target:
        if source.local_path is not None:
            folder = self.survey.local_folder(caller, source.local_path)
            if folder is None:
                reason = f"The module {source.shown} is not in the input. Scan a folder that holds it too."
                self.skip(location, "missing_module", reason)
            return Target(folder)
        upstream = Upstream.identify(
            source, constraint, chosen=self.options.module_version, installed=installed
        )
        if upstream is None and may_hold_a_cluster(source.shown):
            reason = f"The module {source.shown} is remote, and a scan downloads nothing."
            self.skip(
                location, "remote_module", reason, relevant=not _BESIDE_A_CLUSTER.search(source.shown.lower())
            )
        elif upstream and upstream.version is None:
            reason = (
                "No release of the EKS module is known to match this. Give the module version to the scan."
            )
            self.skip(location, "unknown_version", reason)
        return Target(upstream=upstream)

    def installed_versions(self, root: str) -> dict[str, Version]:
        """What `terraform init` chose, by the dotted names of the calls."""
        path = inside(root, MODULE_MANIFEST) or ""
        if not self.files.tree.has_file(path):
            return {}
        with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError, VersionError):
            rows = json.loads(self.files.text(path))["Modules"]
            return {
                row["Key"]: Version.parse(row["Version"].partition("-")[0])
                for row in rows
                if "Version" in row
            }
        self.files.skip(path, None, "syntax", "This is not a module manifest.", relevant=False)
        return {}
