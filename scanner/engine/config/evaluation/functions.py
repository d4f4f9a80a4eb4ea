"""Terraform's functions. Any that is not here gives an unresolved value, with its arguments' references."""

from collections.abc import Sequence
from typing import Any

from scanner.engine.config.evaluation.collection_functions import COLLECTION_FUNCTIONS
from scanner.engine.config.evaluation.plain_functions import PLAIN_FUNCTIONS
from scanner.engine.config.evaluation.values import EvaluationError, Value, known, unresolved


def call_function(name: str, arguments: Sequence[Value]) -> Value:
    try:
        if name in COLLECTION_FUNCTIONS:
            return COLLECTION_FUNCTIONS[name](*arguments)
        if name in PLAIN_FUNCTIONS and all(argument.complete for argument in arguments):
            return known(PLAIN_FUNCTIONS[name](*(argument.plain() for argument in arguments)))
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
