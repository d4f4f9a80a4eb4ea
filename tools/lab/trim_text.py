"""Shorten Terraform's output. Lines are dropped or counted, never reworded."""

import re

from tools.lab.checks import mentions

_PROGRESS = re.compile(
    r"\S.*: (Refreshing state|Reading|Read complete|Preparing import|Still \w+|Creating|Creation complete"
    r"|Modifying|Modifications complete|Destroying|Destruction complete|Importing|Import complete)\b.*"
)
_PLAN = re.compile(r"^(Terraform|OpenTofu) used the selected providers.*?^Plan: [^\n]*\n", re.M | re.S)
_WARNING = re.compile(r"^Warning: .*?(?=^(Warning: |Error: |Success!|Apply complete!)|\Z)", re.M | re.S)
_BLOCK = re.compile(
    r'^( +(?:\+|<=|-|\+/-|-/\+) (?:resource|data) ".*\{\n|[-+]/[-+] resource ".*\{\n)((?: {6}.*\n|\n)*)', re.M
)
_LONGEST_WHOLE_BLOCK = 14
_CREATION = re.compile(r"^  # .* will be (?:created|read during apply)\n(?:.*\n)*?    \}\n\n", re.M)
_MOST_CREATIONS = 20
_LONG_DOCUMENT = re.compile(r"(= jsonencode\(.*\n)((?: {10}.*\n){20,})")
_TELLING = re.compile(r" {6}(?:[-+~] |  )(id|name|role|role_name|policy_arn|cluster_name) +=")


def trim(output: str, *, verb: str, show: list[str]) -> str:
    """`show` names the progress lines to keep."""
    if verb == "apply":
        output = _PLAN.sub("", output)
    output = _BLOCK.sub(_shorten, _drop_creations(_WARNING.sub("", output)))
    output = _LONG_DOCUMENT.sub(lambda found: found[1] + _cut(found[2].count("\n")), output)
    lines = [
        line.rstrip()
        for line in output.splitlines()
        if not _PROGRESS.fullmatch(line) or (_is_milestone(line) and any(mentions(it, line) for it in show))
    ]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n") + "\n"


def _is_milestone(line: str) -> bool:
    return not any(noise in line for noise in (": Still ", ": Refreshing state"))


def _drop_creations(output: str) -> str:
    """A whole new cluster would bury the error or the summary that the step is about."""
    if output.count(" will be created\n") <= _MOST_CREATIONS:
        return output
    rest, dropped = _CREATION.subn("", output)
    return rest.replace("\nPlan: ", f"\n  # ({dropped} creates and reads trimmed)\n\nPlan: ", 1)


def _shorten(block: re.Match[str]) -> str:
    """Of a long create, read, destroy or replacement, keep what names it and what forces it."""
    header, lines = block[1], block[2].splitlines(keepends=True)
    if len(lines) <= _LONGEST_WHOLE_BLOCK:
        return block[0]
    kept = {number for number, line in enumerate(lines) if _TELLING.match(line)}
    for number, line in enumerate(lines):
        if "forces replacement" in line:
            kept |= _attribute_around(lines, number)
    body = "".join(lines[number] for number in sorted(kept))
    return header + body + _cut(len(lines) - len(kept))


def _cut(lines: int) -> str:
    return f"        # ({lines} lines trimmed)\n"


def _attribute_around(lines: list[str], number: int) -> set[int]:
    """The whole top-level attribute or block that this line belongs to."""
    starts = [index for index, line in enumerate(lines) if re.match(r" {6}(?:[-+~] |  )[\w#]", line)]
    first = max(index for index in starts if index <= number)
    return set(range(first, min((index for index in starts if index > number), default=len(lines))))
