"""python-hcl2's grammar as a parser that starts warm.

python-hcl2's own parser takes seconds to build and caches itself in site-packages, which a read-only
install cannot write. The wheel therefore carries these tables ready-made; a checkout makes them once.
This file imports nothing of the project, because the wheel's build runs it.
"""

import contextlib
import importlib.util
import os
import zlib
from functools import cache
from pathlib import Path

import lark


def _grammar() -> str:
    # Found rather than imported: importing hcl2 costs more than most scans.
    spec = importlib.util.find_spec("hcl2")
    assert spec is not None
    assert spec.origin is not None
    return Path(spec.origin).with_name("hcl2.lark").read_text(encoding="utf-8")


def tables_file() -> Path:
    return Path(__file__).with_name(f"hcl2-{zlib.crc32(_grammar().encode()):08x}-{lark.__version__}.tables")


@cache
def parser() -> lark.Lark:
    tables = tables_file()
    if tables.exists():
        with tables.open("rb") as stream:
            return lark.Lark.load(stream)
    built = lark.Lark(_grammar(), parser="lalr")
    unfinished = tables.with_suffix(f".{os.getpid()}.tables")
    with contextlib.suppress(OSError):
        with unfinished.open("wb") as stream:
            built.save(stream)
        unfinished.replace(tables)
    return built
