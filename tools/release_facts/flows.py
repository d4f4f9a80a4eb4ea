"""Abstract values: all that an expression may hold, in terms of the module's inputs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

from kb.releases.model import COMPUTED, Shape
from tools.release_facts.declarations import ANY
from tools.release_facts.usage import Usage


class Unset(Enum):
    """What reading a key gives when the caller left it out."""

    ERROR = auto()
    NULL = auto()
    DEFAULTED = auto()


@dataclass(frozen=True)
class Input:
    """An input, or a place inside one."""

    usage: Usage
    unset: Unset = Unset.DEFAULTED
    converted_to: Shape = ANY  # by the child module that now holds it
    has_stand_in: bool = False  # its fallback is in the same flow


@dataclass(frozen=True)
class Constant:
    value: Any  # COMPUTED for whatever holds no input


@dataclass(frozen=True)
class Record:
    fields: Mapping[str, Flow]


@dataclass(frozen=True)
class Collection:
    """Its keys or length are not known."""

    element: Flow
    is_list: bool = True


@dataclass(frozen=True)
class Merged:
    parts: tuple[Flow, ...]


Alternative = Input | Constant | Record | Collection | Merged
Flow = tuple[Alternative, ...]
UNKNOWN: Flow = (Constant(COMPUTED),)


def union(flows: Iterable[Flow]) -> Flow:
    return tuple(alternative for flow in flows for alternative in flow)


def key_of(flow: Flow, name: str) -> Flow:
    return union(_key_of(alternative, name) for alternative in flow)


def _key_of(alternative: Alternative, name: str) -> Flow:
    match alternative:
        case Input():
            return _key_of_input(alternative, name)
        case Record(fields):
            return fields.get(name, ())
        case Collection(element):
            return element
        case Merged(parts):
            return first_present([key_of(part, name) for part in reversed(parts)], Unset.ERROR)
        case Constant(dict(values)):
            return (Constant(values[name]),) if name in values else ()
    return UNKNOWN


def _key_of_input(parent: Input, name: str) -> Flow:
    declared, converted = parent.usage.declared.fields, parent.converted_to.fields
    if converted is not None and name not in converted:
        return ()
    usage = parent.usage.key(name)
    if declared is None and converted is None:
        unset = Unset.ERROR
    else:
        unset = Unset.NULL if usage.declared.default is None else Unset.DEFAULTED
    if converted is None:
        return (_typed(Input(usage, unset), parent.converted_to.element),)
    return received((Input(usage, unset),), converted[name])


def _typed(value: Input, shape: Shape | None) -> Input:
    if shape and value.usage.received_as.kind == "any":
        value.usage.received_as = shape
    return replace(value, converted_to=shape or ANY)


def elements_of(flow: Flow) -> Flow:
    return union(map(_elements_of, flow))


def _elements_of(alternative: Alternative) -> Flow:
    match alternative:
        case Input(usage):
            return (_typed(Input(usage.element()), alternative.converted_to.element),)
        case Record(fields):
            return union(fields.values())
        case Collection(element):
            return element
        case Merged(parts):
            return elements_of(union(parts))
    return UNKNOWN


def flattened(flow: Flow) -> Iterator[Alternative]:
    for item in elements_of(flow):
        if _is_list(item):
            yield from flattened((item,))
        else:
            yield item


def _is_list(item: Alternative) -> bool:
    """An untyped input counts as one value: `flatten([x])` is how a module takes an optional object."""
    if isinstance(item, Input):
        return bool({item.usage.declared.kind, item.converted_to.kind} & {"list", "set"})
    return isinstance(item, Collection) and item.is_list


def escape(flow: Flow) -> Flow:
    """Hands the value to something that is not followed, and gives that thing's result."""
    for alternative in flow:
        if isinstance(alternative, Input):
            alternative.usage.escapes = True
        elif isinstance(alternative, Merged):
            escape(union(alternative.parts))
        elif not isinstance(alternative, Constant):
            escape(_elements_of(alternative))
    return UNKNOWN


def first_present(candidates: list[Flow], absent: Unset) -> Flow:
    """The value of try() or coalesce(). Each key that may be absent learns what stands in for it."""
    result: Flow = ()
    stand_ins: Flow = ()
    for candidate in reversed(candidates):
        result = tuple(_fall_back(item, stand_ins, absent) for item in candidate) + result
        stand_ins = tuple(item for item in candidate if not _gives_way(item, absent)) or stand_ins
    return result


def _gives_way(item: Alternative, absent: Unset) -> bool:
    return isinstance(item, Input) and (item.unset is absent or item.has_stand_in)


def _fall_back(item: Alternative, stand_ins: Flow, absent: Unset) -> Alternative:
    if not (isinstance(item, Input) and item.unset is absent and stand_ins):
        return item
    only = stand_ins[0]
    value = only.value if isinstance(only, Constant) and len(stand_ins) == 1 else COMPUTED
    item.usage.fallbacks.append(value)
    item.usage.replaces_null |= absent is Unset.NULL
    return replace(item, unset=Unset.NULL if value is None else Unset.DEFAULTED, has_stand_in=True)


def received(flow: Flow, variable: Shape) -> Flow:
    """The value as a child module sees it. What the child does with it later is no default of the key."""
    result = []
    for item in flow:
        if isinstance(item, Input):
            if not variable.nullable:
                _fall_back(item, (Constant(variable.default),), Unset.NULL)
                item.usage.replaces_null |= variable.default in item.usage.fallbacks
            item = _typed(Input(item.usage), variable)
        result.append(item)
    return tuple(result)
