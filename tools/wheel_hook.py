"""Adds to a wheel what a checkout keeps elsewhere or makes on first use."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class WheelHook(BuildHookInterface):  # type: ignore[type-arg]
    def dependencies(self) -> list[str]:
        return [pin for pin in self.metadata.core.dependencies if pin.startswith(("lark", "python-hcl2"))]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        root = Path(self.root)
        grammar = runpy.run_path(str(root / "scanner/engine/config/hcl/grammar.py"))
        grammar["tables"]()
        build_data["artifacts"].append("/" + grammar["tables_file"]().relative_to(root).as_posix())
        for folder in ("static", "templates"):
            build_data["force_include"][str(root / folder)] = f"eks_pitfalls/{folder}"
