import pytest

from freecell.solver import prepare


@pytest.fixture(autouse=True)
def _prepared():
    prepare()
