"""Parses one top-level block or attribute."""

from scanner.engine.config.hcl.lalr import tree_of
from scanner.engine.config.hcl.source import SourceText, Span
from scanner.engine.config.hcl.syntax import Block, HclSyntaxError
from scanner.engine.config.hcl.tokens import tokens
from scanner.engine.config.hcl.tree_reader import TreeReader


def parse(source: SourceText, span: Span) -> Block:
    """A nameless block that holds the span's block or attribute."""
    if span.error:
        raise span.error
    holder = Block("", (), source.location(span.start, span.start))
    try:
        return TreeReader(source).fill(holder, tree_of(source.text, tokens(source.text, span.start)))
    except RecursionError:
        raise HclSyntaxError(span.start, "An expression is too long or too deeply nested.") from None
