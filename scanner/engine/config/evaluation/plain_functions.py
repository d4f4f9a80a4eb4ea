"""Functions on wholly known arguments, as Python data. NotImplementedError leaves a result unresolved."""

import base64
import itertools
import json
import math
import posixpath
import re
from collections.abc import Callable
from typing import Any

from scanner.engine.config.evaluation.operators import number
from scanner.engine.config.evaluation.values import known

_LONGEST_TEXT = 2**22
_LONGEST_RANGE = 1024  # Terraform's own limit
MOST_ELEMENTS = 100_000
_LONGEST_ARGUMENT = 200
_MOST_OPENINGS = 1000
_VERB = re.compile(r"%(%|[-+ #0-9.\[\]]*[a-zA-Z])")


def _text(data: Any) -> str:
    text = known(data).text
    if text is None:
        raise TypeError
    return text


def _within(size: int, limit: int) -> None:
    if size > limit:
        raise NotImplementedError


def few_enough(data: Any, inside: Callable[[Any], Any] = lambda item: item) -> Any:
    """What is shared counts each time: YAML's aliases can make a small document enormous, or endless."""
    waiting, count = [data], 0
    while waiting:
        members = inside(waiting.pop())
        if isinstance(members, dict | list | tuple):
            count += len(members)
            _within(count, MOST_ELEMENTS)
            waiting += members.values() if isinstance(members, dict) else members
    return data


def _format(pattern: str, *arguments: Any) -> str:
    waiting = list(reversed(arguments))

    def fill(verb: re.Match[str]) -> str:
        if verb[1] not in ("%", "s", "d", "v") or (waiting and isinstance(waiting[-1], list | dict)):
            raise NotImplementedError
        return "%" if verb[1] == "%" else _text(waiting.pop())

    return _VERB.sub(fill, pattern)


def _replace(text: Any, old: str, new: str) -> str:
    if len(old) > 1 and old[0] == old[-1] == "/":
        raise NotImplementedError  # a regular expression from an upload is never run
    _within(len(_text(text)) + _text(text).count(old) * len(new), _LONGEST_TEXT)
    return _text(text).replace(old, new)


def _join(separator: str, *lists: list[Any]) -> str:
    parts = [_text(part) for elements in lists for part in elements]
    _within(len(separator) * len(parts), _LONGEST_TEXT)
    return separator.join(parts)


def _substr(text: Any, offset: Any, length: Any) -> str:
    rest = _text(text)[int(offset) :]
    return rest if int(length) < 0 else rest[: int(length)]


def _range(*bounds: Any) -> list[int]:
    numbers = [number(bound) for bound in bounds]
    if not all(isinstance(n, int) for n in numbers) or (len(numbers) == 2 and numbers[0] > numbers[1]):
        raise NotImplementedError
    steps = range(*map(int, numbers))
    if len(steps) > _LONGEST_RANGE:
        raise ValueError
    return list(steps)


def _setproduct(*sets: list[Any]) -> list[Any]:
    _within(math.prod(map(len, sets)) * len(sets), MOST_ELEMENTS)
    return list(itertools.product(*sets))


def _tobool(data: Any) -> bool | None:
    return None if data is None else {"true": True, "false": False}[_text(data)]


def _yamldecode(text: str) -> Any:
    import yaml

    def inside(node: Any) -> Any:
        if isinstance(node, yaml.ScalarNode) and node.tag.endswith((":int", ":float")):
            _within(len(node.value), _LONGEST_ARGUMENT)  # as in 1:1:1, whose time is quadratic
        return node.value if isinstance(node, yaml.Node) else node

    # libyaml is ten times quicker, but nesting can overflow its stack.
    is_shallow = sum(map(text.count, "[{-?")) < _MOST_OPENINGS
    try:
        loader = (yaml.CSafeLoader if is_shallow and yaml.__with_libyaml__ else yaml.SafeLoader)(text)
        # Counted before it is built, because merge keys copy.
        document = few_enough(loader.get_single_node(), inside)
        return document and loader.construct_document(document)
    except yaml.YAMLError as error:
        raise NotImplementedError from error


def _trim(text: str, characters: str) -> str:
    _within(len(characters), _LONGEST_ARGUMENT)
    return text.strip(characters)


def _basename(path: str) -> str:
    if not path.strip("/"):
        raise NotImplementedError  # the name of the scanned folder itself is not known
    return posixpath.basename(path.rstrip("/"))


PLAIN_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": lambda n: abs(number(n)),
    "base64decode": lambda text: base64.b64decode(text).decode(),
    "base64encode": lambda text: base64.b64encode(text.encode()).decode(),
    "basename": _basename,
    "ceil": lambda n: math.ceil(number(n)),
    "chomp": lambda text: text.rstrip("\r\n"),
    "dirname": lambda path: posixpath.dirname(path) or ".",
    "endswith": lambda text, suffix: _text(text).endswith(suffix),
    "floor": lambda n: math.floor(number(n)),
    "format": _format,
    "index": lambda elements, wanted: elements.index(wanted),
    "join": _join,
    "jsondecode": json.loads,
    "jsonencode": lambda data: json.dumps(data, separators=(",", ":"), sort_keys=True),
    "lower": lambda text: _text(text).lower(),
    "max": lambda *numbers: max(map(number, numbers)),
    "min": lambda *numbers: min(map(number, numbers)),
    "range": _range,
    "replace": _replace,
    "setproduct": _setproduct,
    "sort": lambda texts: sorted(map(_text, texts)),
    "split": lambda separator, text: _text(text).split(separator) if separator else list(text),
    "startswith": lambda text, prefix: _text(text).startswith(prefix),
    "strcontains": lambda text, part: part in _text(text),
    "substr": _substr,
    "sum": lambda numbers: sum(map(number, numbers)),
    "tobool": _tobool,
    "tonumber": lambda data: None if data is None else number(data),
    "tostring": lambda data: None if data is None else _text(data),
    "trim": _trim,
    "trimprefix": lambda text, prefix: _text(text).removeprefix(prefix),
    "trimspace": lambda text: text.strip(),
    "trimsuffix": lambda text, suffix: _text(text).removesuffix(suffix),
    "upper": lambda text: _text(text).upper(),
    "yamldecode": _yamldecode,
}
