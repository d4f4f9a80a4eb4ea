"""An edit, and what several of them make of a file."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import groupby

from scanner.engine.upgrade.editing.alignment import realigned


class NotEditableError(Exception):
    """The message is a sentence for the user, and quotes no value."""


@dataclass(frozen=True)
class Edit:
    file: str
    start: int
    end: int
    text: str = ""


def edited(read: Callable[[str], str], edits: Iterable[Edit]) -> dict[str, str]:
    """The new text of each file that changes. An edit given twice is made once."""
    ordered = sorted(dict.fromkeys(edits), key=lambda edit: (edit.file, edit.start, edit.end))
    texts = {}
    for file, own in groupby(ordered, lambda edit: edit.file):
        before = read(file)
        if (after := spliced(before, own)) != before:
            texts[file] = realigned(before, after)
    return texts


def spliced(text: str, ordered: Iterable[Edit]) -> str:
    parts, position, previous = [], 0, None
    for edit in ordered:
        # Two removals may both claim the blank line or the comma between them.
        if edit.start < position and (edit.text or (previous and previous.text)):
            raise NotEditableError(f"Two changes to {edit.file} overlap.")
        parts += [text[position : edit.start], edit.text]
        position, previous = max(position, edit.end), edit
    return "".join(parts) + text[position:]
