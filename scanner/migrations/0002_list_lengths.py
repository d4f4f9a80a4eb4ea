"""Triggers that keep ListLength equal to a count of the scans and the tallies.

SQLite drops a table's triggers when a migration rebuilds it. Such a migration must create them again.
"""

from collections.abc import Iterator
from typing import Any

from django.db import migrations

_TABLES = {"scanner_scan": "''", "scanner_tally": "{row}pitfall"}  # and the pitfall that a row counts for
_EVENTS = {"INSERT": ["NEW"], "DELETE": ["OLD"], "UPDATE": ["OLD", "NEW"]}
_WATCHED = {"scanner_scan": "project_id, owner_id, branch", "scanner_tally": "shelf, branch, pitfall"}


def _count(table: str, side: str, *, all_rows: bool) -> str:
    """A row counts in its branch's list and in that of any branch. The order keeps writers from deadlock."""
    row, source = ("", "FROM changed") if all_rows else (f"{side}.", "")
    columns = f"{row}shelf AS shelf, {_TABLES[table].format(row=row)} AS pitfall"
    return f"""
        INSERT INTO scanner_listlength (shelf, pitfall, branch, scans)
        SELECT shelf, pitfall, branch, {"-" if side == "OLD" else ""}COUNT(*) FROM (
            SELECT {columns}, '' AS branch {source}
            UNION ALL SELECT {columns}, {row}branch {source} WHERE {row}branch <> ''
        ) AS lists WHERE TRUE GROUP BY shelf, pitfall, branch ORDER BY shelf, pitfall, branch
        ON CONFLICT (shelf, pitfall, branch) DO UPDATE SET scans = scanner_listlength.scans + excluded.scans;
    """


def _triggers(is_postgresql: bool) -> Iterator[str]:
    for table in _TABLES:
        for event, sides in _EVENTS.items():
            name = f"{table}_{event.lower()}_lengths"
            # In PostgreSQL, changing one row many times in a transaction takes quadratic time.
            all_rows = is_postgresql and event != "UPDATE"
            body = "".join(_count(table, side, all_rows=all_rows) for side in sides)
            if "OLD" in sides:
                body += "DELETE FROM scanner_listlength WHERE scans <= 0;"
            when = f"UPDATE OF {_WATCHED[table]}" if event == "UPDATE" else event
            each = f"REFERENCING {sides[0]} TABLE AS changed" if all_rows else "FOR EACH ROW"
            trigger = f"CREATE TRIGGER {name} AFTER {when} ON {table} {each}"
            if is_postgresql:
                code = f"$$BEGIN {body} RETURN NULL; END$$"
                yield f"CREATE OR REPLACE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS {code}"
                yield f"{trigger} EXECUTE FUNCTION {name}()"
            else:
                yield f"{trigger} BEGIN {body} END"


def create_triggers(_apps: Any, editor: Any) -> None:
    for statement in _triggers(editor.connection.vendor == "postgresql"):
        editor.execute(statement, params=None)


class Migration(migrations.Migration):
    dependencies = [("scanner", "0001_initial")]
    operations = [migrations.RunPython(create_triggers)]
