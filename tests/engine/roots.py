from textwrap import dedent

from scanner.engine.config.discovery import find_roots
from scanner.engine.config.repository import Repository
from scanner.engine.inputs.tree import FileTree, text_file
from scanner.engine.options import Options


def roots(files):
    files = {"main.tf": files} if isinstance(files, str) else files
    options = Options()
    tree = FileTree({path: text_file(dedent(text)) for path, text in files.items()}, options.limits)
    return [candidate.build() for candidate in find_roots(Repository(tree, options, {}), ())]


def only_root(files):
    (root,) = roots(files)
    return root


def only_cluster(files):
    (cluster,) = only_root(files).clusters
    return cluster
