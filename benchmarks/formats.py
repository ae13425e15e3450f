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
PASTED = 64 * 1024
OUTPUT_MODES = ("", "-p -t -sam", "-m", "-m -sn")
AWKWARD_TEXTS = {
    "5,000 legal moves": "#1\n1a " + "ab ba " * 2499 + "ab",
    "blank lines": "FC:" + "\n" * PASTED,
    "colons": "FC:" + " :" * PASTED,
    "headers": "FC: " * PASTED,
    "cards": "KS " * PASTED,
    "digits": "#" + "1" * PASTED,
    "titles": "abc\n" * PASTED,
    "one word": "x" * PASTED,
    "spaces": "#1" + " " * (PASTED - 4) + "x",
    "brackets": "#1 3a " + "(" * PASTED,
    "labels": "FC: " + "cascade: " * PASTED,
    "rows": "KS QS JS TS 9S 8S KH QH\n" * PASTED,
    "packed": "1:1r" + "a11r" * PASTED,
    "wrong counts": "Foundations: H-K C-K D-K S-Q\n: KS\n" + ":\n" * 7 + "12 21 " * PASTED,
    "dividers": ("Foundations: H-K C-K D-K S-K\n" + ":\n" * 8 + "=" * 20 + "\n") * 1150,
    "sentences": "game 1 to " * PASTED,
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


def import_output(mode):
    times, imported = [], 0
    for number in DEALS[:30]:
        board = run("make-microsoft-freecell-board", "-t", str(number))
        answer = run("fc-solve", *mode.split(), "--max-iters", "100000", text=board)
        if "is solveable" in answer:
            text = board + answer if "-m" in mode.split() else answer
            with contextlib.suppress(FormatError):
                imported += read(text, FREECELL).game.position.won
            times.append(milliseconds(text, FREECELL))
    print(
        f"fc-solve {mode}: {imported} of {len(times)} solutions import to a win; "
        f"median {statistics.median(times):.1f} ms"
    )


def main():
    for key in GAMES:
        import_solutions(VARIANTS[key])
    for mode in OUTPUT_MODES:
        import_output(mode)
    for name, text in AWKWARD_TEXTS.items():
        size = MAX_BYTES if name == "dividers" else PASTED
        print(f"{name}: {milliseconds(text[:size], FREECELL):.0f} ms")


if __name__ == "__main__":
    main()
