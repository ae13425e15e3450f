import pytest
import pytest_asyncio

from tests.web.driving import DESKTOP, Sockets, Table, chromium, hosting, link_for


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    async with chromium() as running:
        yield running


@pytest_asyncio.fixture(loop_scope="session")
async def host(quick_solver, ready_saves, clock):
    async with hosting(ready_saves, clock) as running:
        yield running


@pytest_asyncio.fixture(loop_scope="session")
async def sockets(host):
    async with Sockets() as opened:
        yield opened


@pytest.fixture
def ann(host):
    return host.seat("ann")


@pytest.fixture
def bob(host):
    return host.seat("bob")


@pytest_asyncio.fixture(loop_scope="session")
async def new_table(browser):
    """A blank page in a browser of its own. Cards do not glide unless the test asks for it."""
    tables = []

    async def new_table(device=DESKTOP, **options):
        context = await browser.new_context(**{"reduced_motion": "reduce"} | device | options)
        tables.append(Table(await context.new_page()))
        return tables[-1]

    yield new_table
    for table in tables:
        await table.page.context.close()
    assert [error for table in tables for error in table.errors] == []


@pytest.fixture
def sit(new_table):
    async def sit(seat, device=DESKTOP, **options):
        table = await new_table(device, **options)
        await table.open(await link_for(seat))
        return table

    return sit
