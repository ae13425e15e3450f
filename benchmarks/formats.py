"""Import Freecell Solver's solutions, and time the slowest texts that the reader accepts.

Needs `fc-solve` and `make-microsoft-freecell-board` (Debian: freecell-solver-bin).
"""

import contextlib
import os
import statistics
import subprocess
import time

from benchmarks.solver.peer import GAMES
from freecell.formats import MAX_BYTES, Dialect, FormatError, read, write_board, write_moves
from freecell.variants import FREECELL, VARIANTS

DEALS = range(1, 101)
# Some lost ForeCell deals would otherwise be searched for minutes.
SOLVER_OPTIONS = ("-m", "-snx", "--max-iters", "100000")
AWKWARD_TEXTS = {
    "5,000 legal moves": "#1\n1a " + "ab ba " * 2499 + "ab",
    "blank lines": "FC:" + "\n" * MAX_BYTES,
    "colons": "FC:" + " :" * MAX_BYTES,
    "headers": "FC: " * MAX_BYTES,
    "cards": "KS " * MAX_BYTES,
    "digits": "#" + "1" * MAX_BYTES,
    "titles": "abc\n" * MAX_BYTES,
}


def run(*command, text=None):
    quiet = {**os.environ, "FREECELL_SOLVER_QUIET": "1"}
    return subprocess.run(command, input=text, capture_output=True, text=True, env=quiet).stdout


def milliseconds(text, variant):
    start = time.process_time()
    with contextlib.suppress(FormatError):
        read(text, variant)
    return 1000 * (time.process_time() - start)


def import_solutions(variant):
    times = []
    for number in DEALS:
        start = read(str(number), variant).game.start
        if not variant.deals_to_cells:
            reference = run("make-microsoft-freecell-board", "-t", str(number))
            assert read(reference, variant).game.start == start, number
        board = write_board(start)
        answer = run("fc-solve", "--game", GAMES[variant.key], *SOLVER_OPTIONS, text=board)
        if "is solveable" not in answer:
            continue
        # Without the banner, only the replay can tell the dialect.
        bare = f"#{number}\n" + answer.split("\n\n")[1]
        for text in (f"#{number}\n{answer}", board + answer, bare):
            imported = read(text, variant)
            assert imported.game.position.won, number
            assert imported.dialect is Dialect.EXPLICIT, number
        assert read(write_moves(imported.game, number), FREECELL) == imported, number
        times.append(milliseconds(bare, variant))
    print(
        f"{variant.name}: fc-solve won {len(times)} of {len(DEALS)} deals, and each imports to a "
        f"win; median {statistics.median(times):.1f} ms"
    )


def main():
    for key in GAMES:
        import_solutions(VARIANTS[key])
    for name, text in AWKWARD_TEXTS.items():
        print(f"{name}: {milliseconds(text[:MAX_BYTES], FREECELL):.0f} ms")


if __name__ == "__main__":
    main()
