from contextlib import closing
from datetime import UTC, datetime

import pytest
from hypothesis import settings

from bot.app import Application
from bot.service.resources import Resources
from data.database import Database
from freecell import solver

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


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


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def saves(tmp_path):
    return tmp_path / "saves.db"


@pytest.fixture
async def app(compiled, saves, clock):
    async with Database(saves) as database:
        with closing(Resources(database, clock)) as resources:
            yield Application(resources)
