"""Plans, logs and pastes, whether sent by themselves or lying among a repository's files."""

import re
from dataclasses import dataclass

from scanner.engine.inputs.decoding import decode
from scanner.engine.inputs.sources import UnusableInputError, Upload
from scanner.engine.inputs.tree import REPOSITORY_SUFFIXES, FileTree, UnreadableError, folder_of
from scanner.engine.limits import Limits
from scanner.engine.plan.json_reader import is_json

HEAD = 2048  # enough bytes to tell what a file is
LOG_SUFFIXES = (".txt", ".log", ".out")
_PLAN_NAME = re.compile(
    r"(?:.*[-_. ])?(?:tf)?(?:plan|apply)(?:[-_ \d][^.]*)?(?:(?:\.[^.]+)*\.(?:json|txt|log|out))?",
    re.IGNORECASE,
)
_STOPS_AT_ONCE = re.compile(r'\s*+(?:\{\s*+"format_version"[^{}]*+)?')
_LONGEST_NAME = 255
_TERRAFORM_SPEAKS = re.compile(
    r"(?:Terraform|OpenTofu) (?:will perform|planned) the following actions|to change, \d+ to destroy"
    r"|Error: Cycle: |\.tf line \d+[,:]"
)


@dataclass(frozen=True)
class Document:
    name: str
    text: str
    folder: str | None = None  # where it lay in the repository


def limit_for(head: bytes) -> str:
    """Which limit a document that starts so is held to."""
    return "plan_bytes" if is_json(decode(head)) else "text_bytes"


def most_bytes(path: str, head: bytes, limits: Limits) -> int:
    """The largest that a file of a repository can be, and still be read."""
    may_be_document = path.endswith(LOG_SUFFIXES) or is_named_like_a_plan(path) or _is_plan_json(path, head)
    return max(limits.source_file_bytes, getattr(limits, limit_for(head)) if may_be_document else 0)


def is_named_like_a_plan(path: str) -> bool:
    name = path.rpartition("/")[2]
    return len(name) <= _LONGEST_NAME and bool(_PLAN_NAME.fullmatch(name))


def read_document(upload: Upload, limits: Limits) -> Document:
    head = upload.read(HEAD)
    if "\0" in decode(head)[: HEAD // 2]:
        message = f"{upload.name} is not text. Send .tf files, a zip or tar.gz of them, a plan or an error."
        raise UnusableInputError("binary_file", message)
    text = decode(upload.whole(limits, limit_for(head)))
    if not text or text.isspace():
        raise empty(upload.name)
    return Document(upload.name, text)


def empty(name: str) -> UnusableInputError:
    message = (
        f"{name} is empty. Send .tf files, an archive of them, a plan or an error. "
        "If a command wrote this file, check that the command succeeded."
    )
    return UnusableInputError("empty", message)


def packed_document(tree: FileTree, path: str, *, beside_code: bool) -> Document | None:
    """The plan that a file of a repository is, if any. Raises UnreadableError when it may be one."""
    is_named = is_named_like_a_plan(path)
    # Beside code, most text files are something else, and a plan in one is an example.
    may_be_text = not path.endswith(".json") and (
        is_named or (not beside_code and path.endswith(LOG_SUFFIXES))
    )
    if path.endswith(REPOSITORY_SUFFIXES) or not (may_be_text or path.endswith(".json")):
        return None
    try:
        head = tree.head(path, HEAD)
    except UnreadableError as error:
        if is_named and error.code != "broken_link":
            raise
        return None
    if is_named and path.endswith(".json") and _STOPS_AT_ONCE.fullmatch(decode(head)):
        raise UnreadableError("empty", "It is empty or cut short. Check the command that wrote it.")
    if _is_plan_json(path, head):
        return Document(path, decode(tree.whole(path, "plan_bytes")), folder_of(path))
    if not may_be_text or head.startswith(b"#!") or "\0" in decode(head):
        return None
    # `head` leaves no mark, so a file that proves to be no plan is not sent to a server.
    if not _TERRAFORM_SPEAKS.search(decode(tree.head(path, tree.limits.text_bytes))):
        return None
    return Document(path, decode(tree.whole(path, "text_bytes")), folder_of(path))


def _is_plan_json(path: str, head: bytes) -> bool:
    start = "".join(decode(head).split())
    if start.startswith('{"format_version"'):
        return '"variables":' in start or '"planned_values":' in start
    is_sorted = start.startswith(('{"applyable":', '{"checks":', '{"configuration":{"'))  # as by jq -S
    return is_sorted and "plan" in path.rpartition("/")[2].lower()
