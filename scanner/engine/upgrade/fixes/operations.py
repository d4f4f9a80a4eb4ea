"""Additions and removals, kept as such until all that touch one block, object or list are known."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace

from scanner.engine.config.hcl.syntax import Block, Bounds, ObjectOf, TupleOf
from scanner.engine.rules.phrases import grouped
from scanner.engine.upgrade.editing.code import line_end
from scanner.engine.upgrade.editing.edits import Edit, NotEditableError
from scanner.engine.upgrade.editing.layout import Document

Body = Block | ObjectOf | TupleOf


@dataclass(frozen=True)
class _InBody:
    file: str
    body: Body = field(compare=False)
    bounds: Bounds = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "bounds", self.body.bounds)


@dataclass(frozen=True)
class Addition(_InBody):
    members: tuple[str, ...]  # such as `name = value`


@dataclass(frozen=True)
class Removal(_InBody):
    member: Bounds


Operation = Edit | Addition | Removal


def edits_of(read: Callable[[str], str], operations: Iterable[Operation]) -> list[Edit]:
    """In order. Raises NotEditableError when two of them give one key different values."""
    everything = set(operations)
    edits = [operation for operation in everything if isinstance(operation, Edit)]
    in_bodies = (operation for operation in everything if not isinstance(operation, Edit))
    for (file, _), own in grouped(in_bodies, lambda operation: (operation.file, operation.bounds)).items():
        document, body = Document(file, read(file)), own[0].body
        removals = document.remove(body, [it.member for it in own if isinstance(it, Removal)])
        added = sorted(it.members for it in own if isinstance(it, Addition))
        members = list(dict.fromkeys(member for members in added for member in members))
        if len({member.partition(" = ")[0] for member in members}) < len(members):
            raise NotEditableError(f"Two changes to {file} set the same key.")
        edits += removals
        edits += (_clear_of(removals, edit, document) for edit in _additions(document, body, members))
    return sorted(edits, key=lambda edit: (edit.file, edit.start, edit.end, edit.text))


def _additions(document: Document, body: Body, members: list[str]) -> Iterator[Edit]:
    """What stands on one line stays there, which leaves its other members free to be edited."""
    start, end = body.bounds
    inline = ", ".join(members)
    is_one_line = "\n" not in document.text[start:end] + inline
    if not members:
        return
    if isinstance(body, TupleOf) or (isinstance(body, ObjectOf) and is_one_line and body.items):
        last = body.items[-1].bounds
        if document.has_own_lines(last) and document.text.startswith(",", last[1]):
            yield document.add_below(last, f"{inline},")
        else:
            yield Edit(document.path, last[1], last[1], f", {inline}")
    elif isinstance(body, ObjectOf) and is_one_line and len(members) == 1:
        yield document.replace(body.bounds, f"{{ {inline} }}")
    else:
        yield from document.add(body, members, gap=isinstance(body, Block))


def _clear_of(removals: list[Edit], addition: Edit, document: Document) -> Edit:
    """When the last member goes, the new ones follow the line above it."""
    for removal in removals:
        if removal.start < addition.start == addition.end < removal.end:
            above = line_end(document.text, removal.start - 1)
            return replace(addition, start=above, end=above)
    return addition
