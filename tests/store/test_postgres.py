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


@pytest.fixture
def guarded_role(postgres):
    """The one role that the scratch server asks for a password."""
    postgres.sql("CREATE ROLE guarded LOGIN PASSWORD 'r1ght'")
    yield
    postgres.sql("DROP ROLE guarded")


def changed(address, **parameters):
    return replace(address, parameters=address.parameters | parameters)


@pytest.mark.parametrize(
    ("form", "password"),
    [
        ("postgres://guarded:s3cret@{}/template1", "s3cret"),
        ("postgresql+asyncpg://guarded:s%403%3F%25@{}/template1", "s@3?%"),
        ("postgresql://guarded:1/s@3#c:t+&=[@{}/template1", "1/s@3#c:t+&=["),
        ("postgresql://{}/template1?user=guarded&password=s+3#", "s+3#"),
        (" POSTGRES://guarded:s3cret@{}/template%31?ssl=FALSE&pgbouncer&database=no\n", "s3cret"),
        ("postgres://no:no@{}/no?user=guarded&password=s3cret&dbname=template1", "s3cret"),
    ],
)
@pytest.mark.usefixtures("guarded_role")
def test_an_address_logs_in_as_given_and_is_printed_without_its_password(postgres, form, password):
    host = f"127.0.0.1:{postgres.port}"
    address = parse_address(form.format(host))
    assert str(address) == repr(address) == f"postgresql://guarded@{host}/template1"
    postgres.sql(f"ALTER ROLE guarded PASSWORD '{password}'")
    assert rows(address, "SELECT user, current_database()") == [("guarded", "template1")]


@pytest.mark.parametrize("hosts", ["", "db", "[::1]:5432", "a:1,b.example:65535", "%2Frun%2Fdb"])
def test_hosts_are_kept_as_written(hosts):
    assert parse_address(f"postgres://{hosts}/saves") == PostgresAddress(hosts, {"dbname": "saves"})


@pytest.mark.parametrize("query", ["ssl=true", "ssl=1", "sslmode=no-verify", "sslmode=REQUIRE"])
async def test_other_spellings_of_sslmode_require_insist_on_tls(postgres, query):
    with pytest.raises(StoreError, match="rejected SSL upgrade"):
        await check(parse_address(postgres.url(query)))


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
        "postgresql://db.example;password=s3cret",
        "postgresql://db.example/saves&password=s3cret",
    ],
)
def test_a_wrong_address_is_neither_quoted_nor_taken_for_a_file(text):
    with pytest.raises(StoreError, match="address") as refusal:
        parse_address(text)
    assert "s3cret" not in str(refusal.value)


@pytest.mark.parametrize(
    "form",
    [
        "postgresql://ann:s3cret@{}/saves?sslmode=maybe",
        "postgresql://ann:s3cret@{},/saves",
        "postgresql://{}/saves?sslmode=require&ssl_min_protocol_version=;password=s3cret",
        "postgresql://{}/saves?target_session_attrs=any;password=s3cret",
        "postgresql://{}/saves?password=a&s3cret&sslmode=maybe",
    ],
)
async def test_an_address_that_the_driver_refuses_is_not_quoted(postgres, caplog, form):
    caplog.set_level(logging.DEBUG)
    with pytest.raises(StoreError, match="the address is not valid") as refusal:
        await check(parse_address(form.format(f"127.0.0.1:{postgres.port}")))
    assert not isinstance(refusal.value, UnavailableError)
    assert "s3cret" not in "".join(traceback.format_exception(refusal.value)) + caplog.text


def test_anything_else_is_a_file():
    assert parse_address("~/postgres.db") == Path.home() / "postgres.db"


async def test_a_missing_extra_gets_advice(monkeypatch):
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    with pytest.raises(StoreError, match=r"pip install .*\[postgres\]"):
        await check(parse_address("postgres://127.0.0.1:1/saves"))


@pytest.mark.usefixtures("guarded_role")
async def test_what_stops_a_connection_is_named_without_the_password(saves, caplog):
    caplog.set_level(logging.DEBUG)
    guarded = changed(saves, user="guarded", password="r1ght")
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        for address, advice in [
            (changed(guarded, password="wr0ng"), "Check the user, the password"),
            (changed(guarded, password=""), "password"),
            (changed(guarded, dbname="absent"), "Create that database"),
            (replace(guarded, hosts=f"127.0.0.1:{unused.getsockname()[1]}"), "server is running"),
            (changed(guarded, sslmode="require"), "sslmode"),
            (changed(guarded, target_session_attrs="?"), "parameters"),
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
    async with open_database(changed(saves, **odd)) as database, database.write() as tx:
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
