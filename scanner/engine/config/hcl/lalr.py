"""Runs the grammar's tables over tokens."""

from typing import Any

from scanner.engine.config.hcl.grammar import tables
from scanner.engine.config.hcl.syntax import HclSyntaxError
from scanner.engine.config.hcl.tokens import END, NAME, NEWLINE, Token

Tree = tuple[str, int, int, list[Any]]  # the rule, its bounds, and the trees inside it


def tree_of(text: str, tokens: list[Token]) -> Tree:
    """The `body`. It holds no tokens: the text between the bounds tells them."""
    states, rules, _, first = tables()
    state, last_end = states[first], 0
    trees: list[Tree] = []
    # For each symbol: the state before it, its offset, and where its trees begin.
    stack: list[tuple[dict[str, int], int, int]] = []
    for terminal, start, end in tokens:
        if terminal not in state and text[start:end].isidentifier():
            terminal = NAME  # HCL reserves no keyword
        while (action := state.get(terminal)) is not None and action < 0:
            symbol, length, made = rules[~action]
            if length > 1:
                del stack[1 - length :]
            elif not length:
                stack.append((state, start, len(trees)))
            before, offset, mark = stack[-1]
            if made:
                trees[mark:] = [(made, offset, last_end, trees[mark:])]
            if symbol == "body" and terminal == END and len(stack) == 1:
                return trees[0]
            state = states[before[symbol]]
        if action is None:
            break
        stack.append((state, start, len(trees)))
        state = states[action]
        if terminal != NEWLINE:
            last_end = end
    raise HclSyntaxError(start, "This is not valid HCL.")
