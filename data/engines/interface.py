"""What every engine offers."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, Protocol

# How long a write waits for a lock that another process holds.
LOCK_SECONDS = 2.0
# How long a migration waits for other processes to leave the database.
ALONE_WITHIN_SECONDS = 4.0

Value = int | float | str | None


class Row(Protocol):
    """Indexed by position or by column name, and unpacked like a tuple."""

    def __getitem__(self, column: int | str | slice, /) -> Any: ...  # noqa: ANN401
    def __iter__(self) -> Iterator[Any]: ...
    def __len__(self) -> int: ...


class Transaction(Protocol):
    """Placeholders are $1 to $n, and may repeat. A failed statement fails its whole write."""

    async def one(self, sql: str, /, *args: Value) -> Row | None:
        """The first row, if there is one."""
        rows = await self.all(sql, *args)
        return rows[0] if rows else None

    async def all(self, sql: str, /, *args: Value) -> Sequence[Row]: ...

    async def execute(self, sql: str, /, *args: Value) -> int:
        """The number of rows that an INSERT, UPDATE or DELETE changed."""

    async def many(self, sql: str, rows: Sequence[Sequence[Value]], /) -> None: ...

    async def lock(self, kind: str, key: int, /) -> None:
        """Keep out every other write that asks for this lock, in any process, until this ends."""


class Database(Protocol):
    @property
    def waiting(self) -> int:
        """How many reads and writes have begun and not ended."""

    def read(self, *, slow: bool = False) -> AbstractAsyncContextManager[Transaction]:
        """Each statement sees what was committed when it began, and holds up no write.

        Slow reads have connections of their own, so that they hold up no other read either.
        """

    def write(self) -> AbstractAsyncContextManager[Transaction]:
        """All or nothing, and on the disk when the block has exited.

        An exception or a cancellation inside the block rolls it back. Once the block has ended,
        a cancellation may come too late to stop the commit. Blocks must not nest, nor wait for
        anything but the database.
        """

    async def ping(self) -> None:
        """Raise UnavailableError unless a small write can be committed now."""

    async def scrub(self) -> None:
        """Remove deleted rows' bytes from the write-ahead log, where the engine allows it."""
