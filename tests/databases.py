"""Looking into a database of either engine from outside the bot."""

import asyncio
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from urllib.parse import quote, urlencode

from data import players
from data.engines import parse_address


def setting(address):
    """The address as FREECELL_DB or the command line takes it, with its password."""
    if isinstance(address, Path | str):
        return str(address)
    parameters = dict(address.parameters)
    login = f"{parameters.pop('user')}:{parameters.pop('password')}"
    query = urlencode(parameters, quote_via=quote)
    return f"postgresql://{login}@{address.hosts}?{query}"


def run_sql(address, script):
    if isinstance(address, Path):
        with closing(sqlite3.connect(address)) as connection:
            connection.executescript(script)
    else:
        _on_postgres(address, lambda connection: connection.execute(script))


def rows(address, query):
    if isinstance(address, Path):
        with closing(sqlite3.connect(address)) as connection:
            return connection.execute(query).fetchall()
    return [tuple(row) for row in _on_postgres(address, lambda connection: connection.fetch(query))]


def _on_postgres(address, work):
    from data.engines.postgres_setup import session

    async def run():
        async with session(parse_address(address) if isinstance(address, str) else address) as db:
            return await work(db)

    # On a thread, since the caller may be inside an event loop.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, run()).result()


async def stored_save(database, player):
    async with database.read() as tx:
        return (await players.load(tx, player)).save
