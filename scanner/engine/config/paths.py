"""Paths and file() as a configuration sees them. The input's top is "/", and nothing lies above it."""

from collections.abc import Sequence

from scanner.engine.config.evaluation.values import Value, known, unresolved
from scanner.engine.inputs.tree import FileTree, UnreadableError, inside


def absolute(folder: str) -> str:
    return "/" if folder == "." else f"/{folder}"


def locate(working_folder: str, path: str) -> str | None:
    return inside(".", path.lstrip("/")) if path.startswith("/") else inside(working_folder, path)


def call_file_function(
    tree: FileTree, working_folder: str, name: str, arguments: Sequence[Value]
) -> Value | None:
    """A file that is not in the input may still exist where Terraform runs, so it is unresolved."""
    if name not in ("file", "fileexists", "abspath") or len(arguments) != 1 or arguments[0].text is None:
        return None
    path = locate(working_folder, arguments[0].outline)
    if path and name == "abspath":
        return known(absolute(path))
    if not path or not tree.has_file(path):
        return unresolved()
    try:
        return known(tree.text(path) if name == "file" else True)
    except UnreadableError:
        return unresolved()
