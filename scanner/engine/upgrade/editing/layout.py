"""Adds, removes and renames the members of a block, an object or a list, in the style around them."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache

from scanner.engine.config.hcl.syntax import Attribute, Block, Bounds, ObjectOf, TupleOf, attributes_of
from scanner.engine.upgrade.editing import code
from scanner.engine.upgrade.editing.code import COMMENT, INDENT, line_end, line_start, margin_at
from scanner.engine.upgrade.editing.edits import Edit

_KEY = re.compile(r'"[^"\n]*"|[\w-]+')
_AFTER_MEMBER = re.compile(r"[ \t]*,?[ \t]*")
_skeleton = lru_cache(maxsize=8)(code.skeleton)


@dataclass(frozen=True)
class Document:
    path: str
    text: str

    def copy(self, bounds: Bounds) -> str:
        return code.copy(self.text, bounds)

    def replace(self, bounds: Bounds, snippet: str) -> Edit:
        return Edit(self.path, *bounds, code.shifted(snippet, add=margin_at(self.text, bounds[0])))

    def rename(self, member: Attribute, name: str) -> Edit:
        written = _KEY.match(self.text, member.bounds[0])
        assert written is not None
        return Edit(self.path, *written.span(), f'"{name}"' if written[0].startswith('"') else name)

    def append(self, snippet: str) -> Edit:
        """A top-level block at the end of the file."""
        gap = "\n" if self.text.endswith("\n") else "\n\n"
        return Edit(self.path, len(self.text), len(self.text), f"{gap}{snippet}\n")

    def add_below(self, bounds: Bounds, snippet: str, *, gap: bool = False) -> Edit:
        """On a line of its own after a block or member that ends its line."""
        end, margin = line_end(self._code, bounds[1]), margin_at(self.text, bounds[0])
        return Edit(self.path, end, end, "\n" * gap + code.shifted(f"\n{snippet}", add=margin))

    def add(self, body: Block | ObjectOf, members: Sequence[str], *, gap: bool = False) -> list[Edit]:
        """Snippets such as `name = value`, at the end. `gap` sets them off with a blank line."""
        start, end = body.bounds
        opening, closing = self._code.index("{", start) + 1, end - 1
        if not members:
            return []
        margin = margin_at(self.text, start)
        if "\n" not in self._code[opening:closing]:
            own = [self.copy(bounds) for bounds in _members(body)]
            if COMMENT not in self._code[opening:closing]:
                inside = code.shifted("\n" + "\n".join([*own, *members]), add=margin + INDENT)
                return [Edit(self.path, opening, closing, f"{inside}\n{margin}")]
        last = len(self._code[:closing].rstrip())
        first = next((b for b in _members(body) if "\n" in self._code[opening : b[0]]), None)
        inner = margin_at(self.text, first[0]) if first else margin + INDENT
        text = "\n" * (gap and last > opening) + code.shifted("\n" + "\n".join(members), add=inner)
        if "\n" not in self._code[last:closing]:
            return [Edit(self.path, last, closing, f"{text}\n{margin}")]
        return [Edit(self.path, last, last, text)]

    def remove(self, body: Block | ObjectOf | TupleOf, unwanted: Collection[Bounds]) -> list[Edit]:
        """Comments stay, apart from those inside what goes."""
        members = _members(body)
        kept = [bounds for bounds in members if bounds not in unwanted]
        edits = []
        for start, end in (bounds for bounds in members if bounds in unwanted):
            after = _AFTER_MEMBER.match(self._code, end)
            assert after is not None
            if self._starts_line(start) and self._code[after.end() : after.end() + 1] == "\n":
                edits.append(Edit(self.path, line_start(self._code, start), after.end() + 1))
            elif kept and kept[-1][1] <= start and "\n" not in self._code[kept[-1][1] : start]:
                edits.append(Edit(self.path, kept[-1][1], end))
            else:
                edits.append(Edit(self.path, start, after.end()))
        return self._without_spare_blank_lines(edits)

    def comments_above(self, bounds: Bounds) -> Bounds:
        """The whole lines of comment right above a member. Empty when there are none."""
        start = end = line_start(self._code, bounds[0])
        while self._starts_line(bounds[0]) and start:
            above = line_start(self._code, start - 1)
            if set(self._code[above:start].strip()) != {COMMENT}:
                break
            start = above
        return start, end

    def with_comments(self, bounds: Bounds) -> Bounds:
        """A member from the comments above it to the comment after it."""
        above, own_line = self.comments_above(bounds)
        start = above + len(margin_at(self.text, above)) if above < own_line else bounds[0]
        end = line_end(self._code, bounds[1])
        return start, end if set(self._code[bounds[1] : end].strip()) == {COMMENT} else bounds[1]

    def cut(self, members: Sequence[Bounds]) -> list[Edit]:
        """Removes members that have their lines to themselves, with their comments."""
        wholes = map(self.with_comments, sorted(members))
        return self._without_spare_blank_lines(
            [Edit(self.path, line_start(self._code, a), line_end(self._code, b) + 1) for a, b in wholes]
        )

    def has_own_lines(self, bounds: Bounds) -> bool:
        rest = self._code[bounds[1] : line_end(self._code, bounds[1])]
        return self._starts_line(bounds[0]) and not rest.strip(f" \t,{COMMENT}")

    @property
    def _code(self) -> str:
        return _skeleton(self.text)

    def _starts_line(self, offset: int) -> bool:
        return not self._code[line_start(self._code, offset) : offset].strip()

    def _without_spare_blank_lines(self, removals: list[Edit]) -> list[Edit]:
        joined: list[Bounds] = []
        for edit in removals:
            touches = joined and not self._code[joined[-1][1] : edit.start].strip("\n")
            joined.append((joined.pop()[0] if touches else edit.start, edit.end))
        return [Edit(self.path, *self._with_blank_line(*bounds)) for bounds in joined]

    def _with_blank_line(self, start: int, end: int) -> Bounds:
        before, after = self._code[:start], self._code[end:]
        if before.endswith(("\n\n", "{\n", "[\n")) and after.startswith("\n"):
            return start, end + 1
        if before.endswith("\n\n") and after.lstrip(" \t").startswith(("}", "]")):
            return start - 1, end
        return start, end


def members_of(body: Block | ObjectOf) -> dict[str, Attribute]:
    """Those whose keys are constants."""
    return body.attributes if isinstance(body, Block) else attributes_of(body)


def _members(body: Block | ObjectOf | TupleOf) -> list[Bounds]:
    if isinstance(body, Block):
        return sorted([*(a.bounds for a in body.attributes.values()), *(b.bounds for b in body.blocks)])
    return [item.bounds for item in body.items]
