"""The one compiled function that Python calls."""

import hashlib
from collections.abc import Callable
from pathlib import Path

import numba

from freecell.solver.disk_cache import CachedFunction
from freecell.solver.kernel.exact import win_within
from freecell.solver.kernel.jit import OPTIONS
from freecell.solver.kernel.layout import MOVE, NODE, PLAN, RELAXED, RULES, SEARCH, Array
from freecell.solver.kernel.search import explore, trace

_SIGNATURE = (
    *(numba.from_dtype(dtype)[::1] for dtype in (RULES, PLAN, SEARCH, NODE)),
    numba.int32[::1],
    numba.int32[::1],
    numba.from_dtype(MOVE)[::1],
    numba.from_dtype(RELAXED)[::1],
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
        relaxed: Array,
        line: Array,
    ) -> int:
        """The length of the winning line, or EXHAUSTED or OUT_OF_NODES."""
        _ = digest  # puts it in the closure
        memory = nodes, slots, queue, moves, relaxed
        if plan[0].within:
            return win_within(rules[0], plan[0], search[0], memory, line)
        goal = explore(rules[0], plan[0], search[0], memory)
        return goal if goal < 0 else trace(rules[0], nodes, goal, line)

    return run


kernel = CachedFunction(_closed_over(_source_digest()), _SIGNATURE, nogil=True, **OPTIONS)
