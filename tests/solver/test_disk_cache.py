"""The cache's care for damage, on a function that compiles in a moment."""

import importlib.util
import sys
from pathlib import Path

import numba
import pytest

from freecell.solver.disk_cache import CachedFunction


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Makes what a new process would have, with the cache already filled."""
    source = tmp_path / "doubling.py"
    source.write_text("def double(number):\n    return 2 * number\n")
    spec = importlib.util.spec_from_file_location("doubling", source)
    module = importlib.util.module_from_spec(spec)
    monkeypatch.setitem(sys.modules, "doubling", module)
    spec.loader.exec_module(module)

    def start():
        return CachedFunction(module.double, (numba.int64,))

    start().load_or_compile()
    return start


def cache_file(function, suffix):
    (path,) = Path(function.run.stats.cache_path).glob(f"*.{suffix}")
    return path


def flip_a_bit(content):
    middle = len(content) // 3
    return content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :]


DAMAGE = {
    "emptied": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:40]),
    "one bit flipped": lambda path: path.write_bytes(flip_a_bit(path.read_bytes())),
    "deleted": Path.unlink,
}


@pytest.mark.parametrize("suffix", ["nbi", "nbc", "sha256"])
@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_file_is_compiled_again(start, suffix, damage):
    assert start().load()
    function = start()
    damage(cache_file(function, suffix))
    assert not function.load()
    function.load_or_compile()
    assert function.run(21) == 42
    assert start().load()


def test_damage_that_cannot_be_removed_is_left_unread(start):
    function = start()
    index = cache_file(function, "nbi")
    index.unlink()
    index.mkdir()
    function.load_or_compile()
    assert function.run(21) == 42
    assert not start().load()
