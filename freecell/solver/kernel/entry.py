"""The one compiled function that Python calls, and its disk cache."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from numba.core import event

from freecell.solver.kernel.jit import OPTIONS
from freecell.solver.kernel.layout import MOVE, NODE, PLAN, RULES, SEARCH, Array
from freecell.solver.kernel.search import explore, trace

_SIGNATURE = (
    *(numba.from_dtype(dtype)[::1] for dtype in (RULES, PLAN, SEARCH, NODE)),
    numba.int32[::1],
    numba.int32[::1],
    numba.from_dtype(MOVE)[::1],
    numba.int16[::1],
)


def _source_digest() -> str:
    sources = sorted(Path(__file__).parent.glob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


def _closed_over(digest: str) -> Callable[..., int]:
    """Numba's cache watches only this file, but its key includes a function's closure."""

    def run(
        rules: Array,
        plan: Array,
        search: Array,
        nodes: Array,
        slots: Array,
        queue: Array,
        moves: Array,
        line: Array,
    ) -> int:
        """The length of the winning line, or EXHAUSTED or OUT_OF_NODES."""
        _ = digest  # puts it in the closure
        goal = explore(rules[0], plan[0], search[0], (nodes, slots, queue, moves))
        return goal if goal < 0 else trace(rules[0], nodes, goal, line)

    return run


run: Any = numba.njit(nogil=True, **OPTIONS)(_closed_over(_source_digest()))
try:
    run.enable_caching()
    CACHEABLE = True
except RuntimeError:  # Numba found no folder that it may write to.
    CACHEABLE = False


class _ColdCacheError(Exception):
    pass


class _RefuseToCompile(event.Listener):  # type: ignore[misc]
    def on_start(self, started: Any) -> None:  # noqa: ANN401
        if started.data["dispatcher"] is run:
            raise _ColdCacheError

    def on_end(self, ended: object) -> None:
        pass


def load_cached() -> bool:
    """Load the kernel if the disk cache has it; never compile."""
    try:
        with event.install_listener("numba:compile", _RefuseToCompile()):
            run.compile(_SIGNATURE)
    except _ColdCacheError:
        return False
    return True


def load_or_compile() -> None:
    try:
        run.compile(_SIGNATURE)
    except OSError:
        # A full disk fails the save, which comes after the compiled code is in place.
        if not run.signatures:
            raise
    run.disable_compile()
