"""What data.engines.interface promises, on both engines."""

import asyncio
from contextlib import suppress

import pytest

from data.engines import check, latest_schema, migrations, open_database, postgres, sqlite_writer
from data.errors import ConflictError, StoreError, UnavailableError
from tests.databases import rows, run_sql

pytestmark = pytest.mark.engines
ADD = "INSERT INTO servers (id) VALUES ($1)"
IDS = "SELECT id FROM servers ORDER BY id"


@pytest.fixture
async def database(saves):
    async with open_database(saves) as opened:
        yield opened


async def add(database, number, then=None):
    async with database.write() as tx:
        await tx.execute(ADD, number)
        if then:
            await then(tx)


async def test_statements_give_the_same_values_on_both_engines(database):
    big, name = 2**63 - 1, "'; DROP TABLE servers; -- $1 \N{PLAYING CARD ACE OF SPADES}"
    async with database.write() as tx:
        await tx.many("INSERT INTO servers (id, prefix) VALUES ($1, $2)", [(1, "a"), (2, "B")])
        await tx.many(ADD, [])
        row = await tx.one(
            """INSERT INTO servers (prefix, id, daily_channel) VALUES ($2, $1, $1)
               RETURNING id, prefix, daily_channel""",
            big,
            name,
        )
        assert (*row, row[0], row["prefix"]) == (big, name, big, big, name)
        assert await tx.execute("UPDATE servers SET daily_channel = $1 WHERE id < 3", True) == 2
        assert await tx.execute(ADD + " ON CONFLICT DO NOTHING", 1) == 0
    async with database.read() as tx:
        assert await tx.one("SELECT id FROM servers WHERE id = 3") is None
        ordered = await tx.all("SELECT prefix FROM servers WHERE id < 3 ORDER BY prefix")
        assert [prefix for (prefix,) in ordered] == ["B", "a"]


async def test_writes_at_once_fail_alone(database, saves):
    async def refuse(tx):
        raise KeyError

    async def swallow_a_failure(tx):
        with suppress(ConflictError):
            await tx.execute(ADD, 3)

    endings = [refuse, None, refuse, swallow_a_failure, None]
    results = await asyncio.gather(
        *(add(database, *each) for each in enumerate(endings)), return_exceptions=True
    )
    nothing = type(None)
    assert [*map(type, results)] == [KeyError, nothing, KeyError, ConflictError, nothing]
    assert rows(saves, IDS) == [(1,), (4,)]
    assert database.waiting == 0


async def test_a_write_cancelled_at_any_moment_is_whole_or_absent(database, saves):
    for steps in range(40):
        first = 10 * steps
        cancelled = asyncio.create_task(
            add(database, first, lambda tx, first=first: tx.execute(ADD, first + 1))
        )
        bystander = asyncio.create_task(add(database, first + 2))
        for _ in range(steps):
            await asyncio.sleep(0.0001 if steps % 2 else 0)
        cancelled.cancel()
        await asyncio.wait([cancelled])
        await bystander
    saved = {number for (number,) in rows(saves, IDS)}
    for first in range(0, 400, 10):
        assert (first in saved, first + 2 in saved) == (first + 1 in saved, True)
    assert database.waiting == 0


async def test_an_open_write_is_unseen_holds_up_no_read_and_rolls_back_when_cancelled(database):
    inside = asyncio.Event()

    async def linger(tx):
        inside.set()
        await asyncio.Event().wait()

    write = asyncio.create_task(add(database, 1, linger))
    await inside.wait()
    assert database.waiting == 1
    async with database.read() as tx:
        assert await tx.all(IDS) == []
    write.cancel()
    await add(database, 1)


async def test_a_slow_read_holds_up_neither_reads_nor_writes(database, engine):
    counting = """WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000000)
                  SELECT count(*) FROM n"""

    async def read(sql, slow):
        async with database.read(slow=slow) as tx:
            return await tx.all(sql)

    await asyncio.gather(read(IDS, True), read(IDS, False), add(database, 0))
    slow = asyncio.create_task(read(counting if engine == "sqlite" else "SELECT pg_sleep(9)", True))
    await add(database, 1)
    assert len(await read(IDS, False)) == 2
    assert not slow.done()
    slow.cancel()


async def test_a_lock_keeps_out_another_process(database, saves):
    async def count_up(side):
        async with side.write() as tx:
            await tx.lock("server", 2**63 - 1)
            (count,) = await tx.one("SELECT count(*) FROM servers")
            await tx.execute(ADD, count)

    async with open_database(saves) as other:
        await asyncio.gather(*(count_up(side) for side in (database, other) * 8))
    assert len(rows(saves, IDS)) == 16


async def test_a_write_gives_up_on_a_lock_that_stays_held(database, saves, monkeypatch):
    for module in (postgres, sqlite_writer):
        monkeypatch.setattr(module, "LOCK_SECONDS", 0.05)

    async def locked_write():
        await add(other, 1, lambda tx: tx.lock("server", 1))

    async with open_database(saves) as other:
        async with database.write() as tx:
            await tx.lock("server", 1)
            with pytest.raises(UnavailableError, match="lock"):
                await locked_write()
        await locked_write()


async def test_a_write_cannot_nest_or_be_used_after_its_end(database, saves):
    with pytest.raises(RuntimeError, match="nest"):
        await add(database, 1, lambda tx: add(database, 2))
    async with database.write() as tx:
        pass
    with pytest.raises(RuntimeError, match="ended"):
        await tx.execute(ADD, 3)
    assert rows(saves, IDS) == []


async def test_processes_can_start_together_and_a_check_creates_nothing(saves):
    async def start():
        async with open_database(saves) as database:
            await database.ping()

    assert [await check(saves), await check(saves)] == [0, 0]
    await asyncio.gather(*(start() for _ in range(3)))
    assert await check(saves) == latest_schema()


async def test_a_migration_keeps_the_data_and_a_failed_one_changes_nothing(saves, monkeypatch):
    async def start(*more):
        with monkeypatch.context() as patch:
            patch.setattr(migrations, "scripts", lambda: [*scripts, *more])
            async with open_database(saves):
                pass

    scripts = migrations.scripts()
    await start()
    run_sql(saves, "INSERT INTO servers (id) VALUES (7)")
    with pytest.raises(StoreError):
        await start("DELETE FROM servers;\n", "NONSENSE;\n")
    assert await check(saves) == len(scripts)
    await start("ALTER TABLE servers ADD COLUMN note TEXT DEFAULT 'REAL'; -- it's TEXT\n")
    assert rows(saves, "SELECT id, note FROM servers") == [(7, "REAL")]
    for attempt in (start(), check(saves)):
        with pytest.raises(StoreError, match="newer release"):
            await attempt


async def test_another_programs_database_is_refused(saves):
    run_sql(saves, "CREATE TABLE players (shirt INTEGER)")
    with pytest.raises(StoreError, match="not a freecell-bot database"):
        await check(saves)
    with pytest.raises(StoreError, match="not a freecell-bot database"):
        async with open_database(saves):
            pass
