"""Every query in data/ is SQL that both engines take, whether or not another test reaches it."""

import ast
import importlib
import inspect
import pkgutil
import re
import sqlite3
from contextlib import closing, suppress

import pytest

import data
from data.engines import open_database
from data.engines.postgres_setup import FAILURES, session

STATEMENT = re.compile(r"\s*(SELECT|INSERT|UPDATE|DELETE|WITH)\s")


def strings(node):
    if isinstance(node, ast.Constant | ast.JoinedStr):
        yield node
    else:
        for child in ast.iter_child_nodes(node):
            yield from strings(child)


def queries():
    """Without the beginnings that longer queries share."""
    found = list(statements())
    return [
        (place, text)
        for place, text in found
        if not any(text != other and text in other for _, other in found)
    ]


def statements():
    """Those built from a function's arguments are left to that function's tests."""
    for found in pkgutil.iter_modules(data.__path__):
        module = importlib.import_module(f"data.{found.name}")
        for node in strings(ast.parse("" if found.ispkg else inspect.getsource(module))):
            with suppress(NameError):
                text = eval(ast.unparse(node), vars(module))
                if isinstance(text, str) and STATEMENT.match(text):
                    yield f"{found.name}.py:{node.lineno}", text


async def refusals_by_sqlite(saves):
    with closing(sqlite3.connect(saves)) as connection:
        for place, text in queries():
            try:
                connection.execute(f"EXPLAIN {text}", dict.fromkeys(map(str, range(40))))
            except sqlite3.Error as error:
                yield f"{place}: {error}"


async def refusals_by_postgres(saves):
    async with session(saves) as connection:
        for place, text in queries():
            try:
                statement = await connection.prepare(text)
            except FAILURES as error:
                yield f"{place}: {error}"
                continue
            # Beside a literal such as 0, a parameter is taken as 32 bits, too few for an id.
            if {"int4", "bool"} & {kind.name for kind in statement.get_parameters()}:
                yield f"{place}: a parameter needs CAST(... AS BIGINT)"


@pytest.mark.engines
async def test_every_query_can_be_prepared(saves, engine):
    async with open_database(saves):
        refusals = refusals_by_sqlite if engine == "sqlite" else refusals_by_postgres
        assert [refusal async for refusal in refusals(saves)] == []
    assert len(queries()) > 50
