"""Checks, migrations and backups of the database file."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from data.errors import StoreError

# "FCEL", so that another program's database is never taken for ours.
APPLICATION_ID = 0x4643454C
_PATIENCE_SECONDS = 30
_RESTORE = "It was left untouched. Restore a backup, or point FREECELL_DB at another file."


def migrations() -> list[str]:
    """The script at index n takes the schema from version n to n + 1."""
    folder = files("data") / "migrations"
    names = sorted(entry.name for entry in folder.iterdir() if entry.name.endswith(".sql"))
    return [(folder / name).read_text(encoding="utf-8") for name in names]


def check(path: Path) -> int:
    """The schema version of a sound database, 0 for none yet. Never writes to the file."""
    if not path.exists():
        return 0
    try:
        with closing(_read_only(path)) as connection:
            connection.execute("BEGIN")
            version, owner, tables, health = (
                connection.execute(query).fetchone()[0]
                for query in (
                    "PRAGMA user_version",
                    "PRAGMA application_id",
                    "SELECT count(*) FROM sqlite_master",
                    "PRAGMA quick_check(1)",
                )
            )
    except sqlite3.OperationalError as error:
        raise StoreError(
            f"Cannot open the database {path}: {error}. Check its permissions and its folder's."
        ) from error
    except sqlite3.DatabaseError as error:
        raise StoreError(f"The database {path} is damaged ({error}). {_RESTORE}") from error
    if health != "ok":
        raise StoreError(f"The database {path} is damaged ({' '.join(health.split())}). {_RESTORE}")
    if version > len(migrations()):
        raise StoreError(
            f"The database {path} was written by a newer release (schema {version}; this one "
            f"knows {len(migrations())}). It was left untouched. Upgrade freecell-bot, or "
            "restore the backup made before that upgrade."
        )
    if tables and owner != APPLICATION_ID:
        raise StoreError(f"{path} is not a freecell-bot database. {_RESTORE}")
    return int(version)


def connect(path: Path) -> sqlite3.Connection:
    """Open the database, creating or migrating it as needed."""
    version = check(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if 0 < version < len(migrations()):
            backup(path, path.with_name(f"{path.name}.schema{version}.bak"))
        connection = sqlite3.connect(path, timeout=_PATIENCE_SECONDS, isolation_level=None)
        try:
            _configure(connection)
            if version < len(migrations()):
                _migrate(connection)
        except BaseException:
            connection.close()
            raise
    except (OSError, sqlite3.Error) as error:
        raise StoreError(
            f"Cannot set up the database {path}: {error}. "
            "Check that its folder is writable and has space, or set FREECELL_DB."
        ) from error
    return connection


def check_writable(path: Path) -> None:
    """Raise StoreError unless a move could be saved now. Changes nothing."""
    try:
        if not path.exists():
            folder = next(parent for parent in path.resolve().parents if parent.exists())
            tempfile.TemporaryFile(dir=folder).close()
            return
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.execute("BEGIN IMMEDIATE")
            connection.execute("CREATE TABLE write_check (nothing_kept)")
            connection.execute("ROLLBACK")
    except (OSError, sqlite3.Error) as error:
        raise StoreError(
            f"Cannot write to {path}: {error}. Check its permissions, the free space, "
            "and that no other program holds it locked."
        ) from error


def backup(path: Path, target: Path) -> None:
    """Copy a consistent snapshot, even while the bot runs. The target is whole or absent."""
    if not path.is_file():
        raise StoreError(
            f"There is no database at {path}. Is FREECELL_DB set as it is for the bot?"
        )
    if target.resolve() in {Path(f"{path.resolve()}{end}") for end in ("", "-wal", "-shm")}:
        raise StoreError(f"{target} is the database itself. Name another file.")
    partial = target.with_name(f"{target.name}.{os.getpid()}.partial")
    try:
        with closing(_read_only(path)) as source, closing(sqlite3.connect(partial)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        if partial.exists():
            partial.unlink()
        raise StoreError(f"Cannot back up {path} to {target}: {error}.") from error


def _read_only(path: Path) -> sqlite3.Connection:
    address = f"{path.resolve().as_uri()}?mode=ro"
    return sqlite3.connect(address, uri=True, timeout=_PATIENCE_SECONDS, isolation_level=None)


def _configure(connection: sqlite3.Connection) -> None:
    connection.row_factory = sqlite3.Row
    # SQLite does not wait for this lock, and two processes may create the file together.
    for tries_left in reversed(range(1000)):
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or not tries_left:
                raise
    # An answered move survives a power cut, and a forgotten player leaves no bytes behind.
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA secure_delete = ON")
    connection.execute("PRAGMA foreign_keys = ON")


def _migrate(connection: sqlite3.Connection) -> None:
    connection.execute("BEGIN IMMEDIATE")
    # Read again under the lock: another process may have migrated meanwhile.
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    for number, script in enumerate(migrations()[version:], start=version + 1):
        for statement in _statements(script):
            connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {number}")
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute("COMMIT")


def _statements(script: str) -> Iterator[str]:
    """`executescript` would commit first, and so give up the lock."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
