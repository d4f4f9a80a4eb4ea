"""A text search that tells which folders are worth parsing. It may say too many, never too few."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property

from scanner.engine.config.files import Files
from scanner.engine.config.module import config_files
from scanner.engine.inputs.tree import inside

_SOURCE = re.compile(r'source"?\s*[=:]\s*"((?:[^"\\\n$]|\\.)*)"')
_CLUSTER_WORDS = re.compile(r"eks|kubernetes|k8s", re.IGNORECASE)
_UPSTREAM_TEXTS = ("aws_eks_", "/eks/aws", "terraform-aws-eks")
_ATTACHMENT = "aws_iam_role_policy_attachment"


def may_hold_a_cluster(remote_source: str) -> bool:
    return bool(_CLUSTER_WORDS.search(remote_source))


class Survey:
    def __init__(self, files: Files, mapped: Mapping[str, str]) -> None:
        self._files = files
        self._mapped = mapped
        self._callers: dict[str, set[str]] = defaultdict(set)
        self._seeds: set[str] = set()
        self._with_attachments: set[str] = set()
        self.folders = {folder for folder in files.tree.folders if config_files(files, folder)}
        for folder in self.folders:
            self._search(folder, "\n".join(map(files.text, config_files(files, folder))))

    @cached_property
    def about_eks(self) -> set[str]:
        """The folders that may hold something about EKS, and all that call them."""
        return self._with_callers(self._seeds)

    @cached_property
    def _worth_entering(self) -> set[str]:
        return self._with_callers(self._seeds | self._with_attachments)

    def local_folder(self, caller: str, path: str) -> str | None:
        folder = self._files.tree.follow(inside(caller, path) or "..")
        return folder if folder in self.folders else None

    def is_worth_following(self, caller: str, module_block: str) -> bool:
        sources = _SOURCE.findall(module_block)
        return not sources or any(self._leads_somewhere(caller, source) for source in sources)

    def _leads_somewhere(self, caller: str, source: str) -> bool:
        if source.startswith("."):
            folder = self.local_folder(caller, _slashes(source))
            return folder is None or folder in self._worth_entering
        return may_hold_a_cluster(source) or source.startswith(("/", *self._mapped))

    def _search(self, folder: str, text: str) -> None:
        if _ATTACHMENT in text:
            self._with_attachments.add(folder)
        if any(mark in text for mark in _UPSTREAM_TEXTS) or (
            _ATTACHMENT in text and "create_before_destroy" in text
        ):
            self._seeds.add(folder)
        for source in _SOURCE.findall(text):
            if source.startswith(".") and (callee := self.local_folder(folder, _slashes(source))):
                self._callers[callee].add(folder)
            elif source.startswith((".", "/", *self._mapped)) or may_hold_a_cluster(source):
                self._seeds.add(folder)

    def _with_callers(self, folders: Iterable[str]) -> set[str]:
        found = set(folders)
        waiting = list(found)
        while waiting:
            new = self._callers[waiting.pop()] - found
            found |= new
            waiting += new
        return found


def _slashes(source: str) -> str:
    return source.replace("\\\\", "/")
