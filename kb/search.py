"""Ranked full-text search over the entries, on SQLite's FTS5."""

import re
import sqlite3
import threading
from functools import cache

from kb import catalogue
from kb.entry import Entry
from kb.signatures import slugs_matching

_WEIGHTS = {"slug": 8.0, "title": 10.0, "keywords": 8.0, "summary": 4.0, "body": 1.0}
_MOST_TERMS = 200
_STOP_WORDS = re.compile(r"a|an|and|are|at|be|by|can|do|does|how|i|in|is|it|my|of|or|the|this|to|what|why")
# Underscores stay inside a term, which FTS5 then matches as a phrase: depends_on, not depends and on.
_TERM = re.compile(r"[^\W_]+(?:[_.][^\W_]+)*")
_lock = threading.Lock()


def search(query: str) -> list[Entry]:
    """Best first: entries whose error signature is in the query, then those that hold its words."""
    words = dict.fromkeys(term for term in _TERM.findall(query.lower()) if not _STOP_WORDS.fullmatch(term))
    terms = [f'"{word}"' for word in words][:_MOST_TERMS]
    if not terms:
        return []
    ranked = _matching(" AND ".join(terms)) or _matching(" OR ".join(_unfinished(terms)))
    return [catalogue.get(slug) for slug in dict.fromkeys([*slugs_matching(query), *ranked])]


def _unfinished(terms: list[str]) -> list[str]:
    return [*terms[:-1], terms[-1] + "*"]


def _matching(expression: str) -> list[str]:
    weights = ", ".join(map(str, _WEIGHTS.values()))
    statement = f"SELECT slug FROM entries WHERE entries MATCH ? ORDER BY bm25(entries, {weights}), slug"
    with _lock:
        return [slug for (slug,) in _index().execute(statement, [expression])]


@cache
def _index() -> sqlite3.Connection:
    index = sqlite3.connect(":memory:", check_same_thread=False)
    index.execute(f"CREATE VIRTUAL TABLE entries USING fts5({', '.join(_WEIGHTS)}, tokenize=porter)")
    index.executemany(
        "INSERT INTO entries VALUES (?, ?, ?, ?, ?)",
        [(e.slug, e.title, " ".join(e.keywords), e.summary, e.body) for e in catalogue.entries()],
    )
    return index
