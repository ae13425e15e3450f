import asyncio
import pickle
import random
import shutil
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache
from itertools import count

import pytest
from hypothesis import settings

from bot.app import Application
from bot.service import dealing
from bot.service.coach import move_costs
from bot.service.resources import Resources
from data import dealing_secret
from data.engines import open_database, parse_address, sqlite_file
from freecell import solver
from tests import extras
from tests.postgres import MISSING, programs, scratch_postgres
from tests.proxy import Proxy

extras.hide()
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

ENGINES = ("sqlite", "postgresql")


def pytest_addoption(parser):
    parser.addoption("--engine", choices=ENGINES, help="Leave out the other engine's tests.")


def pytest_generate_tests(metafunc):
    """A test gets SQLite, unless it is marked `engines`: with no names for both, or with some."""
    marker = metafunc.definition.get_closest_marker("engines")
    if marker and "engine" in metafunc.fixturenames:
        chosen = metafunc.config.getoption("engine")
        engines = [engine for engine in marker.args or ENGINES if chosen in {None, engine}]
        metafunc.parametrize("engine", engines)


class Clock:
    def __init__(self):
        self.now = datetime(2027, 3, 1, 12, tzinfo=UTC).timestamp()

    def __call__(self):
        return self.now

    def advance(self, *, seconds=0, minutes=0, days=0):
        self.now += seconds + 60 * minutes + 86400 * days


@pytest.fixture(scope="session")
def compiled():
    solver.prepare()


@pytest.fixture(scope="session")
def remembered_searches(compiled):
    from freecell.solver import nearby, strategy

    return {
        (strategy, "decide"): cache(strategy.decide),
        (strategy, "beam_win"): cache(strategy.beam_win),
        (nearby, "ways_to"): cache(nearby.ways_to),
    }


@pytest.fixture
def quick_solver(remembered_searches, monkeypatch):
    """The solver's answers depend on the question alone, and many tests ask the same ones.

    Par comes from a narrow beam here, and so may be a few moves more than the real bot's.
    """
    from freecell.solver import stages

    monkeypatch.setattr(stages, "PAR_WIDTH", 40)
    for (module, name), remembered in remembered_searches.items():
        monkeypatch.setattr(module, name, remembered)


@pytest.fixture
def narrow_searches(quick_solver, monkeypatch):
    """A review in a fraction of the time. Its deep searches are remembered apart."""
    from freecell.solver import stages, strategy

    monkeypatch.setattr(stages, "_DEEP_WIDTH", 150)
    monkeypatch.setattr(move_costs, "_WIDE_WIDTH", 40)
    remembered, solve = strategy.decide, cache(strategy.decide.__wrapped__)
    monkeypatch.setattr(
        strategy,
        "decide",
        lambda position, mode, effort, **options: (solve if effort.deep else remembered)(
            position, mode, effort, **options
        ),
    )


@pytest.fixture(autouse=True)
def seeded_deals(monkeypatch):
    """Random deals are the same in every run, so that no test fails on an unlucky one."""
    chance = random.Random(0)
    monkeypatch.setattr(
        dealing, "random_numbers", lambda last: (chance.randint(1, last) for _ in count())
    )
    monkeypatch.setattr(dealing_secret, "new", lambda: "no secret")


@pytest.fixture(autouse=True, scope="session")
def own_data_folder(tmp_path_factory):
    """Migrating PostgreSQL leaves a backup there."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def engine():
    return "sqlite"


@pytest.fixture(scope="session")
def postgres():
    extras.require(programs(), MISSING)
    with scratch_postgres(durable=False) as server:
        yield server


@pytest.fixture
def saves(engine, tmp_path, request):
    """The address of a database that does not exist yet."""
    if engine == "sqlite":
        return tmp_path / "saves.db"
    return parse_address(request.getfixturevalue("postgres").fresh_url())


@pytest.fixture(scope="session")
def empty_saves(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "saves.db"
    sqlite_file.prepare(path)
    return path


@pytest.fixture
def ready_saves(saves, engine, empty_saves):
    """The same address. SQLite's is a copy, since the migrations take longer than most tests."""
    if engine == "sqlite":
        shutil.copy(empty_saves, saves)
    return saves


@pytest.fixture
async def proxy(postgres):
    async with Proxy(postgres.port) as running:
        yield running


@pytest.fixture
def proxied(saves, proxy):
    """The same database as `saves`, reached through the proxy."""
    return replace(saves, hosts=f"127.0.0.1:{proxy.port}")


async def draw_a_pickled_copy(drawing):
    """As the real bot does in another process."""
    return await asyncio.to_thread(pickle.loads(pickle.dumps(drawing)))


@pytest.fixture
async def app(quick_solver, ready_saves, clock):
    async with open_database(ready_saves) as database:
        with closing(Resources(database, clock)) as resources:
            resources.animator = draw_a_pickled_copy
            yield Application(resources)
