"""PostgreSQL's addresses, and a server that restarts, hangs or goes during a commit."""

import asyncio
import logging
import socket
import sys
import traceback
from dataclasses import replace
from pathlib import Path

import pytest

from data.engines import PostgresAddress, check, open_database, parse_address, postgres_transactions
from data.engines import postgres as postgres_engine
from data.errors import ConflictError, StoreError, UnavailableError, UncertainError
from tests.databases import rows

pytestmark = pytest.mark.engines("postgresql")
IDS = "SELECT id FROM servers ORDER BY id"


async def add(database, number):
    async with database.write() as tx:
        await tx.execute("INSERT INTO servers (id) VALUES ($1)", number)


async def count(database):
    async with database.read() as tx:
        return len(await tx.all(IDS))


def hung_after(monkeypatch, seconds):
    for module in (postgres_engine, postgres_transactions):
        monkeypatch.setattr(module, "HUNG_SECONDS", seconds)


@pytest.mark.parametrize(
    ("text", "password", "parameters"),
    [
        ("postgres://ann:s3cret@db.example:5432/saves", "s3cret", {}),
        ("postgresql+asyncpg://ann:s%403%3F@db.example:5432/saves", "s@3?", {}),
        ("postgresql://ann:1/s@3#c:t@db.example:5432/saves", "1/s@3#c:t", {}),
        ("postgresql://db.example:5432/saves?user=ann&password=s+3", "s+3", {}),
        (" POSTGRES://ann@db.example:5432/saves?ssl=true\n", "", {"sslmode": "require"}),
    ],
)
def test_an_address_is_read_as_given_and_printed_without_its_password(text, password, parameters):
    address = parse_address(text)
    assert address == PostgresAddress("db.example:5432", "saves", "ann", password, parameters)
    assert str(address) == repr(address) == "postgresql://ann@db.example:5432/saves"


@pytest.mark.parametrize(
    "text",
    [
        "mysql://ann:s3cret@db.example/saves",
        "psql 'postgresql://ann:s3cret@db.example/saves'",
        "host=db.example password=s3cret",
        "postgresql:/ann:s3cret@db.example/saves",
        "postgresql://ann:s3cret/saves",
        "postgresql://ann:1?s3cret@db.example/saves",
        "postgresql://ann:s3cret@db.example:99999/saves",
        "postgresql://ann:s3cret@db.example/saves?sslmode=maybe",
    ],
)
def test_a_wrong_address_is_neither_quoted_nor_taken_for_a_file(text):
    with pytest.raises(StoreError, match="address") as refusal:
        parse_address(text)
    assert "s3cret" not in str(refusal.value)


def test_anything_else_is_a_file():
    assert parse_address("~/postgres.db") == Path.home() / "postgres.db"


async def test_a_missing_extra_gets_advice(monkeypatch):
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    with pytest.raises(StoreError, match=r"pip install .*\[postgres\]"):
        await check(parse_address("postgres://127.0.0.1:1/saves"))


async def test_what_stops_a_connection_is_named_without_the_password(saves, postgres, caplog):
    caplog.set_level(logging.DEBUG)
    postgres.sql("CREATE ROLE guarded LOGIN PASSWORD 'r1ght'")
    guarded = replace(saves, user="guarded", password="r1ght")
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        for address, advice in [
            (replace(guarded, password="wr0ng"), "Check the user, the password"),
            (replace(guarded, password=""), "password"),
            (replace(guarded, database="absent"), "Create that database"),
            (replace(guarded, hosts=f"127.0.0.1:{unused.getsockname()[1]}"), "server is running"),
            (replace(guarded, parameters={"sslmode": "require"}), "sslmode"),
            (replace(guarded, parameters={"target_session_attrs": "?"}), "parameters"),
            (guarded, "may create and change tables"),
        ]:
            with pytest.raises(StoreError, match=advice) as refusal:
                await check(address)
            shown = "".join(traceback.format_exception(refusal.value)) + caplog.text
            assert "r1ght" not in shown
            assert "wr0ng" not in shown


async def test_other_drivers_parameters_are_ignored_and_commits_are_always_synced(saves):
    options = saves.parameters["options"] + " -csynchronous_commit=off"
    odd = {"channel_binding": "require", "pgbouncer": "true", "options": options}
    async with open_database(replace(saves, parameters=odd)) as database, database.write() as tx:
        assert tuple(await tx.one("SHOW synchronous_commit")) == ("on",)


async def test_a_long_queue_is_served_in_order_and_not_taken_for_a_hang(saves, monkeypatch):
    async def sleep(number):
        async with database.read(slow=True) as tx:
            await tx.all("SELECT pg_sleep(0.1)")
        served.append(number)

    served = []
    hung_after(monkeypatch, 1)
    async with open_database(saves) as database:
        await asyncio.gather(*map(sleep, range(12)))
    assert served == list(range(12))


async def test_a_deadlock_is_a_conflict_for_one_side(saves):
    both = asyncio.Barrier(2)

    async def cross(first, second):
        async with database.write() as tx:
            await tx.execute("SET LOCAL deadlock_timeout = 20")
            await tx.lock("player", first)
            await both.wait()
            await tx.lock("player", second)

    async with open_database(saves) as database:
        results = await asyncio.gather(cross(1, 2), cross(2, 1), return_exceptions=True)
    assert {*map(type, results)} == {ConflictError, type(None)}


@pytest.mark.parametrize("ending", ["stop", "crash"])
async def test_a_restart_loses_nothing_and_is_recovered_from(saves, postgres, ending):
    async with open_database(saves) as database:
        await asyncio.gather(add(database, 1), add(database, 2), count(database))
        await asyncio.to_thread(getattr(postgres, ending))
        try:
            for work in (add(database, 3), count(database), database.ping()):
                with pytest.raises(UnavailableError):
                    await work
        finally:
            await asyncio.to_thread(postgres.start)
        await add(database, 4)
        assert await count(database) == 3


async def test_a_hang_is_given_up_on_and_recovered_from(saves, postgres, monkeypatch):
    hung_after(monkeypatch, 1)
    async with open_database(saves) as database:
        await asyncio.gather(add(database, 0), count(database))
        with postgres.frozen():
            work = [count(database), *(add(database, number) for number in range(1, 20))]
            results = await asyncio.gather(*work, return_exceptions=True)
        assert {*map(type, results)} == {UnavailableError}
        await add(database, 20)
        assert await count(database) == 2


@pytest.mark.parametrize(
    ("fault", "made"), [("request", False), ("answer", True), ("late", True), ("silence", False)]
)
async def test_a_commit_that_loses_its_connection_is_reported_truly(
    saves, proxy, proxied, monkeypatch, fault, made
):
    if fault == "silence":
        hung_after(monkeypatch, 1)
    async with open_database(proxied) as database:
        await add(database, 1)
        proxy.at_commit = fault
        (result,) = await asyncio.gather(add(database, 2), return_exceptions=True)
        assert result is None if made else isinstance(result, UnavailableError)
        await add(database, 3)
    assert (proxy.faults, (2,) in rows(saves, IDS)) == (1, made)


@pytest.mark.parametrize(("fault", "made"), [("request", False), ("answer", True)])
async def test_a_crash_during_a_commit_is_settled_after_recovery(
    saves, postgres, proxy, proxied, fault, made
):
    proxy.after_fault = lambda: (postgres.crash(), postgres.start())
    async with open_database(proxied) as database:
        proxy.at_commit = fault
        (result,) = await asyncio.gather(add(database, 1), return_exceptions=True)
    assert result is None if made else isinstance(result, UnavailableError)
    assert len(rows(saves, IDS)) == made


async def test_a_commit_that_cannot_be_asked_about_is_uncertain(proxy, proxied, monkeypatch):
    monkeypatch.setattr(postgres_transactions, "SETTLE_SECONDS", 0.3)
    proxy.after_fault = lambda: setattr(proxy, "refusing", True)
    async with open_database(proxied) as database:
        proxy.at_commit = "answer"
        with pytest.raises(UncertainError):
            await add(database, 1)
        proxy.refusing = False
        assert await count(database) == 1
