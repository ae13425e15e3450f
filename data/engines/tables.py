"""The tables of a schema version, found by running the migrations on an empty database."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from graphlib import TopologicalSorter

from data.engines import migrations


@dataclass(frozen=True)
class Table:
    name: str
    columns: tuple[str, ...]
    # The column whose ids are handed out by a counter, and never reused.
    counted: str | None

    @property
    def select(self) -> str:
        return f"SELECT {', '.join(self.columns)} FROM {self.name}"


def tables(version: int) -> list[Table]:
    """Each comes after the tables that it refers to."""
    found, parents = {}, {}
    with closing(sqlite3.connect(":memory:")) as connection:
        for script in migrations.scripts()[:version]:
            connection.executescript(script)
        for name, sql in connection.execute(
            "SELECT name, sql FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
        ).fetchall():
            columns = dict(connection.execute("SELECT name, pk FROM pragma_table_info(?)", [name]))
            keys = [column for column, in_key in columns.items() if in_key]
            counted = keys[0] if "PRIMARY KEY AUTOINCREMENT" in sql else None
            found[name] = Table(name, tuple(columns), counted)
            references = connection.execute(
                'SELECT "table" FROM pragma_foreign_key_list(?)', [name]
            )
            parents[name] = [parent for (parent,) in references if parent != name]
    return [found[name] for name in TopologicalSorter(parents).static_order()]
