"""Parses one span with python-hcl2's grammar.

That grammar rejects some valid HCL, and reads a heredoc as one token. So it is given a plainer text of
the same length: no comments, no newlines that HCL ignores, every heredoc a quoted string. The tree's
positions then lead back to the real text.
"""

import re

from lark import Token, Tree
from lark.exceptions import UnexpectedInput

from scanner.engine.config.hcl.grammar import parser
from scanner.engine.config.hcl.lexing import Kind, pieces
from scanner.engine.config.hcl.source import SourceText, Span
from scanner.engine.config.hcl.syntax import Block, HclSyntaxError
from scanner.engine.config.hcl.tree_reader import TreeReader

_AWKWARD = re.compile(r"(?P<splat>\[\s*\*\s*\])|(?P<letter>[^\W\x00-\x7f])|~|!\s*!")


def parse(source: SourceText, span: Span) -> Block:
    """A nameless block that holds the span's block or attribute."""
    if span.error:
        raise span.error
    try:
        return TreeReader(source, span.start).body(syntax_tree(source.text, span.start))
    except UnexpectedInput as error:
        offset = span.start + (error.pos_in_stream or 0)
        raise HclSyntaxError(offset, "This is not valid HCL.") from None
    except RecursionError:
        raise HclSyntaxError(span.start, "An expression is too long or too deeply nested.") from None


def syntax_tree(text: str, start: int) -> Tree[Token]:
    body: Tree[Token] = parser().parse(_AWKWARD.sub(_respell, _plain(text, start))).children[0]  # type: ignore[assignment]
    return body


def _plain(text: str, position: int) -> str:
    parts = []
    for kind, start, end in pieces(text, position):
        parts += [text[position:start], _stand_in(kind, end - start)]
        position = end
    return "".join(parts)


def _stand_in(kind: Kind, length: int) -> str:
    if kind is Kind.OPENING_QUOTE:
        return '"'.rjust(length)
    if kind is Kind.CLOSING_QUOTE:
        return '"'.ljust(length)
    return ("x" if kind is Kind.TEXT else " ") * length


def _respell(match: re.Match[str]) -> str:
    return ("[*]" if match["splat"] else "_" if match["letter"] else "").ljust(len(match[0]))
