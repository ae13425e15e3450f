"""The numbered scripts in data/migrations, which are written in SQLite's spelling."""

import sqlite3
from collections.abc import Iterator
from importlib.resources import files

from data.errors import StoreError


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
