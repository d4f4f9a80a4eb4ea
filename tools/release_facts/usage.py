"""What a module was seen to do with an input, and the shape that follows from it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any

from kb.releases.model import COMPUTED, Shape
from tools.release_facts.declarations import ANY

_KINDS = {str: "string", bool: "bool", int: "number", float: "number", list: "list", dict: "map"}


@dataclass(eq=False)
class Usage:
    """Of an input, or of one place inside it."""

    declared: Shape = ANY
    received_as: Shape = ANY  # the type that a child module gives it
    keys: dict[str, Usage] = field(default_factory=dict)
    elements: Usage | None = None
    escapes: bool = False  # it goes whole to somewhere that may read any part of it
    fallbacks: list[Any] = field(default_factory=list)
    replaces_null: bool = False

    def key(self, name: str) -> Usage:
        declared = (self.declared.fields or {}).get(name) or self.declared.element or ANY
        return self.keys.setdefault(name, Usage(declared))

    def element(self) -> Usage:
        self.elements = self.elements or Usage(self.declared.element or ANY)
        return self.elements

    def shape(self, escapes: bool = False) -> Shape:
        # What is read both by name and by iteration cannot be told apart.
        escapes = escapes or self.escapes or bool(self.elements and (self.keys or self.declared.fields))
        fields, default = self._fields(escapes), self._default()
        return replace(
            self.declared,
            kind=self._kind(default),
            default=default,
            nullable=self.declared.nullable and not self.replaces_null,
            element=self._element(escapes) if fields is None else None,
            fields=fields,
        )

    def _fields(self, escapes: bool) -> dict[str, Shape] | None:
        if self.declared.fields is not None:  # an object type discards every other key
            names = [name for name in self.declared.fields if escapes or name in self.keys]
        elif self.keys and not escapes:
            names = list(self.keys)
        else:
            return None
        return {name: self.key(name).shape(escapes) for name in names}

    def _element(self, escapes: bool) -> Shape | None:
        if self.elements or self.declared.element:
            return self.element().shape(escapes)
        return Shape(self.received_as.element.kind) if self.received_as.element else None

    def _default(self) -> Any:
        values = [value for value in (self.declared.default, *self.fallbacks) if value is not None]
        if any(value != values[0] for value in values):
            return COMPUTED
        return values[0] if values else None

    def _kind(self, default: Any) -> str:
        shown = "object" if self.keys else _KINDS.get(type(default), "any")
        return next((kind for kind in (self.declared.kind, self.received_as.kind) if kind != "any"), shown)
