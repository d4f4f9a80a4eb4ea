"""Operators and member access on partly known values."""

import math
import operator
from collections.abc import Callable
from typing import Any

from scanner.engine.config.evaluation.values import (
    EvaluationError,
    Reference,
    Value,
    known,
    referring_to,
    unresolved,
)

_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": math.fmod,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def number(data: Any) -> int | float:
    try:
        result = float(data)
    except (TypeError, ValueError, OverflowError) as error:
        raise EvaluationError from error
    if isinstance(data, bool) or not math.isfinite(result):
        raise EvaluationError
    return int(result) if result.is_integer() else result


def unary(sign: str, operand: Value) -> Value:
    if operand.is_unresolved:
        return unresolved(operand)
    return known(not _truth(operand) if sign == "!" else -number(operand.data))


def binary(sign: str, left: Value, right: Value) -> Value:
    if sign in ("==", "!="):
        same = equal(left, right)
        return unresolved(left, right) if same is None else known(same == (sign == "=="))
    if sign == "&&" and (left.is_false or right.is_false):
        return known(False)
    if sign == "||" and (left.is_true or right.is_true):
        return known(True)
    if left.is_unresolved or right.is_unresolved:
        return unresolved(left, right)
    if sign in ("&&", "||"):
        return known(_truth(left) and _truth(right))
    try:
        result = _ARITHMETIC[sign](number(left.data), number(right.data))
    except (ArithmeticError, ValueError) as error:
        raise EvaluationError from error
    return known(result if isinstance(result, bool) else number(result))


def equal(left: Value, right: Value) -> bool | None:
    if left.complete and right.complete:
        if left.is_null or right.is_null:
            return left.is_null and right.is_null
        return isinstance(left.data, bool) == isinstance(right.data, bool) and left.plain() == right.plain()
    # A collection or a template is never null, whatever is inside it.
    if any(a.is_null and b.data is not None for a, b in ((left, right), (right, left))):
        return False
    return None


def _truth(value: Value) -> bool:
    if not (value.is_true or value.is_false):
        raise EvaluationError
    return value.is_true


def cost_of_access(value: Value) -> int:
    """A member that may be there takes the references of all that is not known."""
    return (
        (len(value.references) + (len(value.data) if value.partial else 0)) // 16 if not value.complete else 0
    )


def attribute_of(value: Value, name: str) -> Value:
    if value.target and value.target.attribute is None:
        return referring_to(Reference(value.target.scope, value.target.kind, value.target.labels, name))
    member = value.get(name)
    if member.is_absent:
        raise EvaluationError
    return member


def element_of(value: Value, key: Value) -> Value:
    if value.target and value.target.attribute is None:
        return value  # one instance of the same block
    if value.is_unresolved or key.is_unresolved or (value.is_list and value.partial):
        return unresolved(value, key)
    if value.is_map and key.text is not None:
        return attribute_of(value, key.text)
    position = number(key.data)
    if not (value.is_list and isinstance(position, int) and 0 <= position < len(value.elements)):
        raise EvaluationError
    return value.elements[position]


def any_element(collection: Value) -> Value:
    """Stands for each element of a collection whose elements are not known."""
    return collection if collection.target else unresolved(collection)
