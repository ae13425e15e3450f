"""The numbered scripts in data/migrations, in SQLite's spelling, and the tables that they make."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache
from graphlib import TopologicalSorter
from importlib.resources import files

from data.errors import StoreError, UnavailableError


def scripts() -> list[str]:
    """The script at index n takes the schema from version n to n + 1."""
    folder = files("data") / "migrations"
    names = sorted(entry.name for entry in folder.iterdir() if entry.name.endswith(".sql"))
    return [(folder / name).read_text(encoding="utf-8") for name in names]


def latest() -> int:
    return len(scripts())


def statements(script: str) -> Iterator[str]:
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""


def refuse_newer(database: object, version: int) -> None:
    if version > latest():
        raise StoreError(
            f"The database {database} was written by a newer release (schema {version}; this one "
            f"knows {latest()}). It was left untouched. Upgrade freecell-bot, or "
            "restore the backup made before that upgrade."
        )


def still_in_use(database: object) -> UnavailableError:
    return UnavailableError(
        f"The database {database} must be migrated for this release, but another process is using "
        "it. It was left untouched. Stop every process of the earlier release, and start again."
    )


def moved_on() -> UnavailableError:
    return UnavailableError(
        "A newer release has migrated the database, so this process no longer writes to it. "
        "Stop it, and start the newer release."
    )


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
    return list(_tables_made_by(*scripts()[:version]))


# Bounded, and a pure function of the scripts, which take a tenth of a second to run.
@lru_cache(maxsize=32)
def _tables_made_by(*made_by: str) -> tuple[Table, ...]:
    found, parents = {}, {}
    with closing(sqlite3.connect(":memory:")) as connection:
        for script in made_by:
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
    return tuple(found[name] for name in TopologicalSorter(parents).static_order())
