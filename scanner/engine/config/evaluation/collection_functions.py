"""Functions that can answer although parts of their arguments are unresolved."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from scanner.engine.config.evaluation.operators import equal, number
from scanner.engine.config.evaluation.values import (
    NULL,
    EvaluationError,
    Value,
    known,
    list_of,
    map_of,
    set_of,
    unresolved,
)


def _open(values: Iterable[Value]) -> list[Value]:
    """Those that may hold elements that we cannot see."""
    return [value for value in values if value.may_hold_more]


def _whole(collection: Value) -> tuple[Value, ...]:
    if _open([collection]):
        raise NotImplementedError
    if not (collection.is_list or collection.is_map):
        raise EvaluationError
    return collection.elements


def _merge(*maps: Value) -> Value:
    entries: dict[str, Value] = {}
    for source in maps:
        if _open([source]):
            # It may override any key so far.
            entries = {
                key: replace(unresolved(member, source.get(key)), site=member.site)
                for key, member in entries.items()
            }
        entries.update(source.entries)
    return map_of(entries, _open(maps))


def _concat(*lists: Value) -> Value:
    return list_of((element for source in lists for element in source.elements), _open(lists))


def _flatten(value: Value) -> Value:
    nested = (_flatten(e) if e.is_list or _may_be_list(e) else list_of([e]) for e in value.elements)
    return _concat(*nested, *map(unresolved, _open([value])))


def _may_be_list(value: Value) -> bool:
    return value.is_unresolved and value.data is None


def _compact(value: Value) -> Value:
    kept = [element for element in value.elements if not element.is_empty]
    doubtful = [element for element in kept if element.data is None]
    return list_of((element for element in kept if element.data is not None), [*doubtful, *_open([value])])


def _distinct(value: Value) -> Value:
    firsts = {repr(e.plain()) if e.complete else e: e for e in reversed(value.elements)}
    kept = set(firsts.values())
    return list_of(dict.fromkeys(e for e in value.elements if e in kept), _open([value]))


def _lookup(source: Value, key: Value, default: Value | None = None) -> Value:
    member = source.get(key.outline) if key.is_known else unresolved(source, key)
    if key.outline in source.entries:
        return member
    if member.is_unresolved:
        return unresolved(member, default or NULL)
    if default is None or not source.is_map:
        raise EvaluationError
    return default


def _coalesce(*values: Value) -> Value:
    return _first([value for value in values if value.is_set and value.text != ""])


def _coalescelist(*values: Value) -> Value:
    return _first([value for value in values if not value.is_empty])


def _first(candidates: list[Value]) -> Value:
    may_be_skipped = candidates[0].data is None or (candidates[0].partial and not candidates[0].elements)
    return unresolved(*candidates) if may_be_skipped else candidates[0]


def _length(value: Value) -> Value:
    if value.is_unordered and not value.complete:
        raise NotImplementedError
    return known(len(value.data if value.text is not None else _whole(value)))


def _contains(collection: Value, wanted: Value) -> Value:
    answers = [equal(element, wanted) for element in collection.elements]
    if True in answers:
        return known(True)
    return unresolved(collection, wanted) if None in answers or _open([collection]) else known(False)


def _element(collection: Value, position: Value) -> Value:
    if position.is_unresolved:
        raise NotImplementedError
    elements = _whole(collection)
    return elements[int(number(position.data)) % len(elements)]


def _slice(collection: Value, start: Value, end: Value) -> Value:
    if start.is_unresolved or end.is_unresolved:
        raise NotImplementedError
    return list_of(_whole(collection)[int(number(start.data)) : int(number(end.data))])


def _one(collection: Value) -> Value:
    (only,) = _whole(collection) or (NULL,)
    return only


def _zipmap(keys: Value, values: Value) -> Value:
    if not keys.complete:
        raise NotImplementedError
    return map_of(dict(zip((key.outline for key in _whole(keys)), _whole(values), strict=True)))


def _keys(value: Value) -> Value:
    return list_of(map(known, sorted(value.entries)), map(unresolved, _open([value])))


def _values(value: Value) -> Value:
    if value.target:
        return value
    return list_of((value.entries[key] for key in sorted(value.entries)), _open([value]))


def _quantify(deciding: bool) -> Callable[[Value], Value]:
    def quantify(collection: Value) -> Value:
        if any(element.is_true if deciding else element.is_false for element in collection.elements):
            return known(deciding)
        return known(not deciding) if collection.complete else unresolved(collection)

    return quantify


def _same(value: Value) -> Value:
    return value


COLLECTION_FUNCTIONS: dict[str, Callable[..., Value]] = {
    "alltrue": _quantify(False),
    "anytrue": _quantify(True),
    "coalesce": _coalesce,
    "coalescelist": _coalescelist,
    "compact": _compact,
    "concat": _concat,
    "contains": _contains,
    "distinct": _distinct,
    "element": _element,
    "flatten": _flatten,
    "keys": _keys,
    "length": _length,
    "lookup": _lookup,
    "merge": _merge,
    "nonsensitive": _same,
    "one": _one,
    "reverse": lambda collection: list_of(reversed(_whole(collection))),
    "sensitive": _same,
    "setunion": lambda *sets: set_of(_concat(*sets)),
    "slice": _slice,
    "tolist": lambda value: replace(value, is_unordered=False),
    "tomap": _same,
    "toset": set_of,
    "values": _values,
    "zipmap": _zipmap,
}
