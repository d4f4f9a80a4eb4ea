"""Terraform's functions. Any that is not here gives an unresolved value, with its arguments' references."""

import math
from collections.abc import Sequence
from typing import Any

from scanner.engine.config.evaluation.collection_functions import COLLECTION_FUNCTIONS
from scanner.engine.config.evaluation.operators import cost_of_access
from scanner.engine.config.evaluation.plain_functions import MOST_ELEMENTS, PLAIN_FUNCTIONS, few_enough
from scanner.engine.config.evaluation.values import EvaluationError, Value, known, unresolved

_READS_ONE_MEMBER = ("element", "length", "lookup")
_STEPS_PER_UNIT_OF_TEXT = {"jsondecode": 8, "split": 8, "yamldecode": 64}
_UNITS_OF_ALIASES = 300  # a short document may be counted all the way to MOST_ELEMENTS


def cost_of(name: str, arguments: Sequence[Value]) -> int:
    """In steps. It is charged before the call, which cannot be stopped."""
    if name in _READS_ONE_MEMBER:
        return sum(map(cost_of_access, arguments))
    sizes = sum(argument.size + len(argument.references) // 16 for argument in arguments)
    if name == "merge":
        entries = sum(len(argument.entries) for argument in arguments)
        return entries * (1 + sum(1 + cost_of_access(a) for a in arguments if a.may_hold_more))
    if name == "contains" and arguments:
        return sizes + len(arguments[0].elements) * arguments[-1].size
    if name == "setproduct":
        return sizes + min(math.prod(len(argument.elements) for argument in arguments), MOST_ELEMENTS)
    if name == "yamldecode" and arguments and all(sign in arguments[0].outline for sign in "&*"):
        sizes += _UNITS_OF_ALIASES
    return sizes * _STEPS_PER_UNIT_OF_TEXT.get(name, 1)


def call_function(name: str, arguments: Sequence[Value]) -> Value:
    try:
        if name in COLLECTION_FUNCTIONS:
            return COLLECTION_FUNCTIONS[name](*arguments)
        if name in PLAIN_FUNCTIONS and all(argument.complete for argument in arguments):
            return known(few_enough(PLAIN_FUNCTIONS[name](*(argument.plain() for argument in arguments))))
        if (
            name == "jsonencode"
            and len(arguments) == 1
            and arguments[0].is_known
            and not arguments[0].partial
        ):
            return unresolved(*arguments, outline=PLAIN_FUNCTIONS[name](_outlined(arguments[0])))
    except NotImplementedError:
        pass
    except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError) as error:
        raise EvaluationError from error
    return unresolved(*arguments)


def _outlined(value: Value) -> Any:
    """As Python data, with a gap for each part that is unresolved or may hold more."""
    if value.may_hold_more:
        return value.outline
    if value.is_map:
        return {key: _outlined(member) for key, member in value.entries.items()}
    return list(map(_outlined, value.elements)) if value.is_list else value.data
