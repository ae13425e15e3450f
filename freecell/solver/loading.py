"""Getting the compiled kernel into this process without compiling it here."""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

_lock = threading.Lock()
_ready = threading.Event()


def is_ready() -> bool:
    """Whether `solve` would start at once. Never blocks."""
    return _ready.is_set()


def prepare() -> None:
    """Block until the solver is ready. Any thread may call this, any number of times."""
    if _ready.is_set():
        return
    with _lock:
        if _ready.is_set():
            return
        from freecell.solver.kernel.entry import kernel

        if kernel.cacheable and not kernel.load():
            _compile_in_child()
        # Compiles here only if the child could not fill the cache.
        kernel.load_or_compile()
        _ready.set()


def _compile_in_child() -> None:
    """Compiling holds the GIL for seconds and never returns its memory."""
    # The child must find this very copy of the package, whatever its working directory holds.
    paths = [str(Path(__file__).parents[2]), *filter(None, sys.path)]
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.IDLE_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
    with suppress(OSError):
        # Not `run`, which kills the child when the parent is interrupted.
        subprocess.Popen(
            [sys.executable, "-P", "-m", "freecell.solver.precompile"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(paths)},
            start_new_session=True,
            creationflags=flags,
        ).wait()
