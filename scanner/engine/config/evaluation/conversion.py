"""Converts a variable's value to its declared type, which fills in `optional()` defaults."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from scanner.engine.config.evaluation.operators import number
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
from scanner.engine.config.hcl import syntax
from scanner.engine.config.hcl.syntax import Attribute, Expression, FunctionCall

_Constant = Callable[[Attribute], Value]


def convert(value: Value, declared: Expression, constant: _Constant) -> Value:
    """A value that does not fit is left as it is."""
    if not value.is_known:
        return value
    return replace(_converted(value, declared, constant), site=value.site, origin=value.origin)


def _converted(value: Value, declared: Expression, constant: _Constant) -> Value:
    rest = [unresolved(value)] if value.partial else []
    match declared:
        case syntax.Name(name) if value.text is not None:
            return _scalar(value, name)
        case FunctionCall("list" | "set" as kind, (inner,)) if value.is_list:
            elements = list_of((convert(element, inner, constant) for element in value.elements), rest)
            return set_of(elements) if kind == "set" else elements
        case FunctionCall("map", (inner,)) if value.is_map:
            return map_of(
                {key: convert(member, inner, constant) for key, member in value.entries.items()}, rest
            )
        case FunctionCall("object", (syntax.ObjectOf() as shape,)) if value.is_map:
            fields = syntax.attributes_of(shape)
            return map_of({name: _field(value.get(name), field, constant) for name, field in fields.items()})
    return value


def _field(member: Value, field: Attribute, constant: _Constant) -> Value:
    declared = field.expression
    if isinstance(declared, FunctionCall) and declared.name == "optional" and declared.arguments:
        declared, *default = declared.arguments
        if not member.is_set and default:
            member = constant(Attribute(default[0], field.location))
    return NULL.at(field.location) if member.is_absent else convert(member, declared, constant)


def _scalar(value: Value, type_name: str) -> Value:
    if type_name == "string":
        return known(value.text)
    if type_name == "bool" and (value.is_true or value.is_false):
        return known(value.is_true)
    if type_name == "number":
        with suppress(EvaluationError):
            return known(number(value.data))
    return value
