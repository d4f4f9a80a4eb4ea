"""Turns the trees of python-hcl2's grammar into our own syntax tree."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

from lark import Token, Tree

from scanner.engine.config.hcl import syntax
from scanner.engine.config.hcl.source import SourceText
from scanner.engine.config.hcl.syntax import Expression, Literal, Splat, TraversalStep

Node = Tree[Any]
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|U(000[0-9a-fA-F]{5})|(.))")
_MARKER = re.compile(r"[^\S\n]*[\w-]+")
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t"}
_KEYWORDS = {"TRUE": True, "FALSE": False, "NULL": None}
_LONGEST_INTEGER = 100


def _branches(node: Node) -> list[Node]:
    return [c for c in node.children if isinstance(c, Tree) and c.data != "new_line_or_comment"]


def _has_token(node: Node, kind: str) -> bool:
    return any(isinstance(child, Token) and child.type == kind for child in node.children)


def _edge(node: Any, side: int) -> Token:
    while isinstance(node, Tree):
        outer = node.children[side]
        if isinstance(outer, Tree) and outer.data == "new_line_or_comment":
            outer = [c for c in node.children if isinstance(c, Token) or c.data != "new_line_or_comment"][
                side
            ]
        node = outer
    token: Token = node
    return token


def _unescape(match: re.Match[str]) -> str:
    code = match[1] or match[2]
    return chr(int(code, 16)) if code else _ESCAPED.get(match[3], match[3])


@dataclass
class TreeReader:
    source: SourceText
    offset: int  # of the parsed text within the source

    def body(self, node: Node, block: syntax.Block | None = None) -> syntax.Block:
        block = block or syntax.Block("", (), self.source.location(self.offset, self.offset))
        for item in _branches(node):
            name, *middle, content = _branches(item)
            bounds = self._whole(item)
            location = self.source.location(*bounds)
            if item.data == "attribute":
                attribute = syntax.Attribute(self.expression(content), location, bounds=bounds)
                block.attributes[self._word(name)] = attribute
            else:
                labels = tuple(self._raw(label).strip('"') for label in middle)
                block.blocks.append(
                    self.body(content, syntax.Block(self._word(name), labels, location, bounds=bounds))
                )
        return block

    def expression(self, node: Node) -> Expression:
        while node.data == "expr_term" and len(node.children) == 1:
            node = node.children[0]
        expression = self._READERS[node.data](self, node)
        object.__setattr__(expression, "bounds", self._whole(node))
        return expression

    def _expressions(self, node: Node) -> tuple[Expression, ...]:
        return tuple(self.expression(branch) for branch in _branches(node))

    def _bounds(self, node: Node | Token) -> tuple[int, int]:
        return self.offset + (_edge(node, 0).start_pos or 0), self.offset + (_edge(node, -1).end_pos or 0)

    def _raw(self, node: Node | Token) -> str:
        start, end = self._bounds(node)
        return self.source.text[start:end]

    def _word(self, node: Node) -> str:
        return self._raw(node.children[0])

    def _whole(self, node: Node) -> syntax.Bounds:
        """With the markers of a heredoc at either end, where the parser saw only a quote."""
        (start, end), text = self._bounds(node), self.source.text
        if text[start] == "\n":
            start = text.rfind("<<", 0, start)
        if text[end - 2] == "\n" and _edge(node, -1) == '"' and (marker := _MARKER.match(text, end - 1)):
            end = marker.end()
        return start, end

    def _number(self, node: Node) -> Expression:
        digits = _edge(node, -1)
        whole = digits.type == "INT_LITERAL" and len(digits) < _LONGEST_INTEGER
        return Literal(int(digits) if whole else float(digits))

    def _keyword(self, node: Node) -> Expression:
        return Literal(_KEYWORDS[_edge(node, 0).type])

    def _name(self, node: Node) -> Expression:
        return syntax.Name(self._word(node), self.source.line(self._bounds(node)[0]))

    def _parentheses(self, node: Node) -> Expression:
        return syntax.Parentheses(*self._expressions(node))

    def _string(self, node: Node) -> Expression:
        parts: list[Expression] = []
        evaluable = True
        for part in (branch.children[0] for branch in _branches(node)):
            if isinstance(part, Token):
                parts.append(Literal(self._text(part, node)))
                continue
            written = self._raw(part)
            evaluable &= part.data == "interpolation" and "~" not in (written[2], written[-2])
            parts += (self.expression(branch) for branch in _branches(part) if branch.data != "identifier")
        if not evaluable:
            return syntax.Opaque(tuple(parts))
        if len(parts) == 1:  # "${x}" is x itself, whatever its type
            return parts[0] if isinstance(parts[0], Literal) else syntax.Parentheses(parts[0])
        return syntax.Template(tuple(parts)) if parts else Literal("")

    def _text(self, token: Token, string: Node) -> str:
        text = self._raw(token).replace("$${", "${").replace("%%{", "%{")
        opening, closing = self._bounds(string)
        if self.source.text[opening] == '"':
            return _ESCAPE.sub(_unescape, text)
        if self.source.text[self.source.text.rfind("<<", 0, opening) + 2] != "-":
            return text
        lines = [line for line in self.source.text[opening + 1 : closing - 1].split("\n") if line.strip()]
        margin = min((len(line) - len(line.lstrip()) for line in lines), default=0)
        starts_line = self._bounds(token)[0] == opening + 1
        return re.sub(rf"\n[ \t]{{0,{margin}}}", "\n", "\n" * starts_line + text)[starts_line:]

    def _tuple(self, node: Node) -> Expression:
        return syntax.TupleOf(self._expressions(node))

    def _object(self, node: Node) -> Expression:
        return syntax.ObjectOf(tuple(self._item(element) for element in _branches(node)))

    def _item(self, node: Node) -> syntax.Item:
        key_node, value = _branches(node)
        (written,) = _branches(key_node)
        is_word = _edge(written, 0) is _edge(written, -1)
        key = (
            Literal(self._raw(written), bounds=self._bounds(written)) if is_word else self.expression(written)
        )
        bounds = self._whole(node)
        return syntax.Item(key, self.expression(value), self.source.location(*bounds), bounds=bounds)

    def _call(self, node: Node) -> Expression:
        name = "::".join(self._word(part) for part in _branches(node) if part.data == "identifier")
        last = _branches(node)[-1]
        if last.data != "arguments":
            return syntax.FunctionCall(name, ())
        return syntax.FunctionCall(name, self._expressions(last), _has_token(last, "ELLIPSIS"))

    def _conditional(self, node: Node) -> Expression:
        return syntax.Operation("?", self._expressions(node))

    def _binary(self, node: Node) -> Expression:
        left, term = _branches(node)
        operator, right = _branches(term)
        return syntax.Operation(self._word(operator), (self.expression(left), self.expression(right)))

    def _unary(self, node: Node) -> Expression:
        return syntax.Operation(self._word(node), self._expressions(node))

    def _traversal(self, node: Node) -> Expression:
        base_node, step_node = _branches(node)
        base, steps = self.expression(base_node), self._steps(step_node)
        if isinstance(base, syntax.Traversal):
            return syntax.Traversal(base.base, base.steps + steps)
        return syntax.Traversal(base, steps)

    def _steps(self, node: Node) -> tuple[TraversalStep, ...]:
        if node.data == "get_attr":
            return (self._word(_branches(node)[0]),)
        if node.data == "short_index":
            return (self._number(node),)
        if node.data == "braces_index":
            return self._expressions(node)
        followers = _branches(node)
        steps = [step for follower in followers for step in self._steps(follower)]
        # After the legacy splat, `a.*.b[0]`, an index applies to the whole result.
        indexes = [
            n for n, f in enumerate(followers) if f.data == "braces_index" and node.data == "attr_splat"
        ]
        reach = indexes[0] if indexes else len(steps)
        return (Splat(tuple(steps[:reach])), *steps[reach:])

    def _for(self, node: Node) -> Expression:
        intro, *results = _branches(node)
        *names, collection = _branches(intro)
        condition = self._expressions(results.pop())[0] if results[-1].data == "for_cond" else None
        *key, value = map(self.expression, results)
        return syntax.For(
            tuple(map(self._word, names)),
            self.expression(collection),
            key[0] if key else None,
            value,
            condition,
            _has_token(node, "ELLIPSIS"),
        )

    _READERS: ClassVar[dict[str, Callable[[TreeReader, Node], Expression]]] = {
        "int_lit": _number,
        "float_lit": _number,
        "literal_value": _keyword,
        "identifier": _name,
        "expr_term": _parentheses,
        "string": _string,
        "tuple": _tuple,
        "object": _object,
        "function_call": _call,
        "conditional": _conditional,
        "binary_op": _binary,
        "unary_op": _unary,
        "index_expr_term": _traversal,
        "get_attr_expr_term": _traversal,
        "attr_splat_expr_term": _traversal,
        "full_splat_expr_term": _traversal,
        "for_tuple_expr": _for,
        "for_object_expr": _for,
    }
