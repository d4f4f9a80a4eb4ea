"""A text search that tells which folders are worth parsing. It may say too many, never too few."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable

from scanner.engine.config.files import Files
from scanner.engine.config.module import config_files
from scanner.engine.inputs.tree import inside

_SOURCE = re.compile(r'source"?\s*[=:]\s*"((?:[^"\\\n$]|\\.)*)"')
_CLUSTER_WORDS = re.compile(r"(?<![a-z])eks|kubernetes|k8s", re.IGNORECASE)
WRAPPER_ARGUMENT = "eks_managed_node_groups"  # a module that takes this wraps a cluster, whatever its name
_UPSTREAM_TEXTS = (WRAPPER_ARGUMENT, "aws_eks_", "/eks/aws", "terraform-aws-eks")


def may_hold_a_cluster(remote_source: str) -> bool:
    return bool(_CLUSTER_WORDS.search(remote_source))


class Survey:
    def __init__(self, files: Files, is_mapped: Callable[[str], bool]) -> None:
        self._files = files
        self._is_mapped = is_mapped
        self._callers: dict[str, set[str]] = defaultdict(set)
        self.folders = {folder for folder in files.tree.folders if config_files(files, folder)}
        # The folders that may hold something about EKS, and all that call them.
        self.about_eks = {folder for folder in self.folders if self._search(folder)}
        waiting = list(self.about_eks)
        while waiting:
            new = self._callers[waiting.pop()] - self.about_eks
            self.about_eks |= new
            waiting += new

    def local_folder(self, caller: str, path: str) -> str | None:
        folder = self._files.tree.follow(inside(caller, path) or "..")
        return folder if folder in self.folders else None

    def is_worth_following(self, module_block: str) -> bool:
        sources = _SOURCE.findall(module_block)
        return not sources or WRAPPER_ARGUMENT in module_block or any(map(self._may_lead_to_eks, sources))

    def _may_lead_to_eks(self, source: str) -> bool:
        return source.startswith((".", "/")) or may_hold_a_cluster(source) or self._is_mapped(source)

    def _search(self, folder: str) -> bool:
        text = "\n".join(map(self._files.text, config_files(self._files, folder)))
        found = any(mark in text for mark in _UPSTREAM_TEXTS) or (
            "aws_iam_role_policy_attachment" in text
            and ("AmazonEKS" in text or "create_before_destroy" in text)
        )
        for source in _SOURCE.findall(text):
            if source.startswith(".") and (callee := self.local_folder(folder, source.replace("\\\\", "/"))):
                self._callers[callee].add(folder)
            else:
                found |= self._may_lead_to_eks(source)
        return found
