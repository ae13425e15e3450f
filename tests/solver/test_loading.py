import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import freecell
from freecell.solver import is_ready, loading, prepare
from freecell.solver.disk_cache import CachedFunction
from freecell.solver.kernel.entry import kernel


def python(code, folder=None):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout


@pytest.fixture
def calls(monkeypatch):
    """A process that is not ready and finds the cache cold; what it then does is listed."""
    made = []

    class Child:
        def __init__(self, command, **options):
            streams = {options[name] for name in ("stdin", "stdout", "stderr")}
            made.append(("spawn", command[-1], streams))

        def wait(self):
            made.append(("wait", is_ready()))

    monkeypatch.setattr(loading, "_ready", threading.Event())
    monkeypatch.setattr(subprocess, "Popen", Child)
    monkeypatch.setattr(CachedFunction, "cacheable", True)
    monkeypatch.setattr(kernel, "load", lambda: False)
    monkeypatch.setattr(kernel, "load_or_compile", lambda: made.append("load"))
    return made


def test_importing_is_cheap():
    code = (
        "import sys, freecell.solver as s; print(s.is_ready(), {'numba', 'numpy'} & {*sys.modules})"
    )
    assert python(code).split() == ["False", "set()"]


def test_a_cold_cache_is_filled_by_one_child(calls):
    with ThreadPoolExecutor(4) as pool:
        for started in [pool.submit(prepare) for _ in range(4)]:
            started.result()
    spawn = ("spawn", "freecell.solver.precompile", {subprocess.DEVNULL})
    assert calls == [spawn, ("wait", False), "load"]
    assert is_ready()


def test_a_warm_cache_spawns_nothing(calls, monkeypatch):
    monkeypatch.setattr(kernel, "load", lambda: True)
    prepare()
    assert calls == ["load"]


def test_without_a_cache_it_compiles_in_process(calls, monkeypatch):
    monkeypatch.setattr(CachedFunction, "cacheable", False)
    prepare()
    assert calls == ["load"]


def test_without_a_child_it_compiles_in_process(calls, monkeypatch):
    def refuse(*_, **__):
        raise OSError

    monkeypatch.setattr(subprocess, "Popen", refuse)
    prepare()
    assert calls == ["load"]


def test_editing_any_kernel_file_cools_the_cache(tmp_path):
    package = Path(freecell.__file__).parent
    if "NUMBA_CACHE_DIR" in os.environ or not any(package.rglob("*.nbi")):
        pytest.skip("the cache is not inside the package, so a copy would not have it")
    shutil.copytree(package, tmp_path / "freecell")
    code = "from freecell.solver.kernel import entry; print(entry.kernel.load())"
    assert python(code, tmp_path).strip() == "True"
    with (tmp_path / "freecell/solver/kernel/table.py").open("a") as source:
        source.write("# edited\n")
    assert python(code, tmp_path).strip() == "False"
