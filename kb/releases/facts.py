"""The inputs, outputs and constraints of each release of the upstream modules."""

from functools import cache, lru_cache

from kb.releases import DATA_FOLDER, EKS, FILE_STEMS, IAM, VPC, newest_matching, table
from kb.releases.model import COMPUTED, ModuleFacts, Shape
from kb.versions import Constraint, Version

__all__ = ["COMPUTED", "EKS", "IAM", "VPC", "ModuleFacts", "Shape", "facts", "submodules"]


@lru_cache(maxsize=64)
def facts(version: Version, subfolder: str = "", package: str = EKS) -> ModuleFacts | None:
    """As of the nearest known release at or below the version. None if it has no such module.

    Only the EKS package has all its inputs and outputs here.
    """
    known = _nearest_release(version, package)
    return table.read(_table(package), known, subfolder) if known else None


def submodules(version: Version, package: str = EKS) -> tuple[str, ...]:
    known = _nearest_release(version, package)
    return table.subfolders(_table(package), known) if known else ()


def _nearest_release(version: Version, package: str) -> Version | None:
    return newest_matching(Constraint((("<=", version),)), package) if package in FILE_STEMS else None


@cache
def _table(package: str) -> str:
    return (DATA_FOLDER / f"{FILE_STEMS[package]}.tsv").read_text(encoding="utf-8")
