"""Terraform's functions. Any that is not here gives an unresolved value, with its arguments' references."""

from collections.abc import Sequence

from scanner.engine.config.evaluation.collection_functions import COLLECTION_FUNCTIONS
from scanner.engine.config.evaluation.plain_functions import PLAIN_FUNCTIONS
from scanner.engine.config.evaluation.values import EvaluationError, Value, known, unresolved


def call_function(name: str, arguments: Sequence[Value]) -> Value:
    try:
        if name in COLLECTION_FUNCTIONS:
            return COLLECTION_FUNCTIONS[name](*arguments)
        if name in PLAIN_FUNCTIONS and all(argument.complete for argument in arguments):
            return known(PLAIN_FUNCTIONS[name](*(argument.plain() for argument in arguments)))
    except NotImplementedError:
        pass
    except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError) as error:
        raise EvaluationError from error
    return unresolved(*arguments)
