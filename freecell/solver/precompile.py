"""Fill Numba's disk cache at low priority: `python -m freecell.solver.precompile`."""

import os
import sys
from contextlib import suppress
from pathlib import Path

_NICENESS = 10


def main() -> None:
    # This file doubles as the lock, so that there is nothing to create or to clean up.
    with Path(__file__).open("rb") as lock:
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):
                os.nice(_NICENESS)
            with suppress(OSError):
                fcntl.flock(lock, fcntl.LOCK_EX)
        # Imported under the lock: a process that waits stays small, then finds the cache warm.
        from freecell.solver.kernel.entry import kernel

        kernel.load_or_compile()


if __name__ == "__main__":
    main()
