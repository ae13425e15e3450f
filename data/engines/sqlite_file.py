"""Checks, migrations and backups of a SQLite file. Everything here blocks."""

import glob
import os
import random
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from data.engines import migrations
from data.engines.interface import ALONE_WITHIN_SECONDS
from data.errors import StoreError

# "FCEL", so that another program's database is never taken for ours.
APPLICATION_ID = 0x4643454C
# An answered move survives a power cut, and a forgotten player leaves no bytes behind.
WRITER_SETTINGS = (
    "PRAGMA synchronous = FULL",
    "PRAGMA secure_delete = ON",
    "PRAGMA foreign_keys = ON",
)
_PATIENCE_SECONDS = 30
# The first with RETURNING.
_OLDEST_SQLITE = (3, 35)
_RESTORE = "It was left untouched. Restore a backup, or point FREECELL_DB at another file."


def check(path: Path) -> int:
    """The schema version of a sound database, 0 for none yet. Never writes to the file."""
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise StoreError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and the bot needs 3.35 or newer. "
            "Install a newer Python, or use Docker."
        )
    try:
        if path.is_dir():
            raise StoreError(f"{path} is a folder. Name a file, such as {path / 'freecell.db'}.")
        if not path.exists():
            return 0
        with closing(read_only(path)) as connection:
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
    except (OSError, sqlite3.OperationalError) as error:
        raise StoreError(
            f"Cannot open the database {path}: {error}. Check its permissions and its folder's."
        ) from error
    except sqlite3.DatabaseError as error:
        raise StoreError(f"The database {path} is damaged ({error}). {_RESTORE}") from error
    if health != "ok":
        raise StoreError(f"The database {path} is damaged ({' '.join(health.split())}). {_RESTORE}")
    if tables and owner != APPLICATION_ID:
        raise StoreError(f"{path} is not a freecell-bot database. {_RESTORE}")
    migrations.refuse_newer(path, version)
    return int(version)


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


def prepare(path: Path, version: int | None = None) -> None:
    """Create the database or migrate it, after a backup, to `version` or else the latest."""
    scripts = migrations.scripts()[:version]
    found = check(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _create_private(path)
        if 0 < found < len(scripts):
            _upgrade(path, scripts)
        with closing(
            sqlite3.connect(path, timeout=_PATIENCE_SECONDS, isolation_level=None)
        ) as connection:
            _configure(connection)
            if not found:
                migrate(connection, scripts)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(
            f"Cannot set up the database {path}: {error}. "
            "Check that its folder is writable and has space, or set FREECELL_DB."
        ) from error


def backup(path: Path, target: Path) -> None:
    """Copy a consistent snapshot, even while the bot runs. The target is whole or absent."""
    if not path.is_file():
        raise StoreError(
            f"There is no database at {path}. Is FREECELL_DB set as it is for the bot?"
        )
    try:
        with closing(read_only(path)) as source:
            _write_copy(source, target)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"Cannot back up {path} to {target}: {error}.") from error


def _write_copy(source: sqlite3.Connection, target: Path) -> None:
    with replacing(target) as partial, closing(sqlite3.connect(partial)) as copy:
        source.backup(copy)


def refuse_as_target(target: Path, source: Path | None) -> None:
    if target.is_dir():
        raise StoreError(f"{target} is a folder. Name a file, such as {target / 'backup.db'}.")
    if not target.parent.is_dir():
        raise StoreError(f"There is no folder {target.parent}. Create it first.")
    ends = ("", "-wal", "-shm")
    if source and target.resolve() in {Path(f"{source.resolve()}{end}") for end in ends}:
        raise StoreError(f"{target} is the database itself. Name another file.")


def holds_anything(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def is_backup(path: Path) -> bool:
    """A backup has no write-ahead log, which the bot gives every database that it runs on."""
    with suppress(StoreError):
        if check(path):
            with closing(read_only(path)) as connection:
                return bool(connection.execute("PRAGMA journal_mode").fetchone()[0] != "wal")
    return False


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """An empty private file, which becomes `target` if the block builds a database in it."""
    partial = target.with_name(f"{target.name}.{os.getpid()}.partial")
    # A process that was killed had no chance to delete its own.
    _delete_partials(target)
    _create_private(partial)
    try:
        yield partial
        # One file, which can be read from a read-only disk.
        with closing(sqlite3.connect(partial)) as connection:
            connection.execute("PRAGMA journal_mode = DELETE")
        partial.replace(target)
    finally:
        _delete_partials(target, str(os.getpid()))


def _delete_partials(target: Path, process: str = "[0-9]*") -> None:
    for each in target.parent.glob(f"{glob.escape(target.name)}.{process}.partial*"):
        each.unlink(missing_ok=True)


def empty_log(path: Path) -> None:
    """Move the write-ahead log into the database, and cut it to nothing."""
    # Writes wait while this does, so it is not patient.
    with closing(sqlite3.connect(path, timeout=0.2, isolation_level=None)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def read_only(path: Path) -> sqlite3.Connection:
    address = f"{path.resolve().as_uri()}?mode=ro"
    return sqlite3.connect(address, uri=True, timeout=_PATIENCE_SECONDS, isolation_level=None)


def _create_private(path: Path) -> None:
    """SQLite gives the -wal and -shm files the permissions of the database."""
    # Never opens a file that exists: closing it would drop this process's locks on it.
    with suppress(FileExistsError):
        path.resolve().touch(mode=0o600, exist_ok=False)


def _configure(connection: sqlite3.Connection) -> None:
    # SQLite does not wait for this lock, and two processes may create the file together.
    for tries_left in reversed(range(1000)):
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or not tries_left:
                raise
    for setting in WRITER_SETTINGS:
        connection.execute(setting)


def _upgrade(path: Path, scripts: list[str]) -> None:
    """Back up and migrate, but only with the file to itself.

    An open connection holds a shared lock, so this also notices a release that knows nothing of it.
    """
    deadline = time.monotonic() + ALONE_WITHIN_SECONDS
    while time.monotonic() < deadline:
        with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as connection:
            if _has_to_itself(connection):
                (version,) = connection.execute("PRAGMA user_version").fetchone()
                if version < len(scripts):
                    _write_copy(connection, path.with_name(f"{path.name}.schema{version}.bak"))
                    for setting in WRITER_SETTINGS:
                        connection.execute(setting)
                    migrate(connection, scripts)
                return
        # Processes of this release that start together are in each other's way too.
        time.sleep(random.uniform(0.01, 0.1))
        if check(path) == len(scripts):
            return
    raise migrations.still_in_use(path)


def is_in_use(path: Path) -> bool:
    """The bot keeps a write-ahead log beside the file, and a lock on it, while it has it open."""
    if not Path(f"{path.resolve()}-wal").exists() or not os.access(path, os.W_OK):
        return False
    with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as connection:
        return not _has_to_itself(connection)


def _has_to_itself(connection: sqlite3.Connection) -> bool:
    """The lock is kept until the connection closes."""
    try:
        connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True


def migrate(connection: sqlite3.Connection, scripts: list[str]) -> None:
    connection.execute("BEGIN IMMEDIATE")
    # Read under the lock: another process may have created the database meanwhile.
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    for number, script in enumerate(scripts[version:], start=version + 1):
        # `executescript` would commit first, and so give up the lock.
        for statement in migrations.statements(script):
            connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {number}")
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute("COMMIT")
