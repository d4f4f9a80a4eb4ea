"""One folder of configuration."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from scanner.engine.config.files import Declaration, Files
from scanner.engine.config.hcl.syntax import Attribute, Block
from scanner.engine.inputs.tree import CONFIG_SUFFIXES


def config_files(files: Files, folder: str) -> list[str]:
    """OpenTofu reads x.tofu in place of x.tf, and both tools ignore hidden files."""
    paths = [path for path in files.tree.folders.get(folder, ()) if path.endswith(CONFIG_SUFFIXES)]
    shadowed = {
        ".tf".join(path.rsplit(".tofu", 1)) for path in paths if path.endswith((".tofu", ".tofu.json"))
    }
    return [path for path in paths if path not in shadowed and not path.rpartition("/")[2].startswith(".")]


class Module:
    def __init__(self, files: Files, folder: str, generated: Iterable[Declaration] = ()) -> None:
        self.folder = folder
        self._declared: dict[str, dict[tuple[str, ...], list[Declaration]]] = defaultdict(dict)
        self._locals: dict[str, Attribute | None] = {}
        found = [item for path in config_files(files, folder) for item in files.declarations(path)]
        for declaration in sorted([*found, *generated], key=lambda item: item.is_override):
            self._declared[declaration.kind].setdefault(declaration.labels, []).append(declaration)

    def declares(self, kind: str, *labels: str) -> bool:
        return labels in self._declared[kind]

    def has_resource(self, type_name: str, name: str) -> bool:
        """A fragment may refer to resources that it leaves out. Their types have an underscore."""
        is_iterator = name in ("key", "value")
        return self.declares("resource", type_name, name) or ("_" in type_name and not is_iterator)

    def labels(self, kind: str, *, holding: str = "") -> list[tuple[str, ...]]:
        """The labels of the blocks of one kind whose text holds `holding`. Nothing is parsed."""
        count = {"resource": 2, "data": 2, "module": 1, "output": 1, "variable": 1}[kind]
        return [
            labels
            for labels, declarations in self._declared[kind].items()
            if len(labels) == count and any(holding in declaration.text for declaration in declarations)
        ]

    def text(self, kind: str, *labels: str) -> str:
        return "\n".join(declaration.text for declaration in self._declared[kind].get(labels, ()))

    def blocks(self, kind: str, *labels: str, holding: str = "") -> Iterator[Block]:
        """For the kinds that may be repeated: terraform, provider, locals."""
        for declaration in self._declared[kind].get(labels, ()):
            if holding in declaration.text and declaration.block:
                yield declaration.block

    def block(self, kind: str, *labels: str) -> Block | None:
        """With its override files applied."""
        merged = None
        for block in self.blocks(kind, *labels):
            merged = _overridden(merged, block) if merged else block
        return merged

    def local(self, name: str) -> Attribute | None:
        if name not in self._locals:
            found = [b.attributes[name] for b in self.blocks("locals", holding=name) if name in b.attributes]
            self._locals[name] = found[-1] if found else None
        return self._locals[name]


def _overridden(base: Block, override: Block) -> Block:
    replaced = {block.kind for block in override.blocks} - {"lifecycle"}
    kept = [block for block in base.blocks if block.kind not in replaced]
    return replace(base, attributes=base.attributes | override.attributes, blocks=kept + override.blocks)
