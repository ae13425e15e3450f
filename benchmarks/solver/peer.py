"""Freecell Solver, through its C library (Debian: libfreecell-solver0)."""

import ctypes
import ctypes.util
from ctypes import byref, c_char_p, c_int, c_long, c_void_p

from freecell.formats import write_board
from freecell.solver import Verdict

FASTEST = ("-l", "lg")
# Single-card moves only and no pruning, so that its "unsolvable" is a proof.
COMPLETE = ("--method", "soft-dfs", "-to", "01ABCDE")
GAMES = {"freecell": "freecell", "forecell": "forecell", "bakers": "bakers_game"}
_VERDICTS = {0: Verdict.WINNABLE, 1: Verdict.LOST}


class Peer:
    """One instance, recycled between boards as the peer's own range solvers do."""

    def __init__(self, *options):
        name = ctypes.util.find_library("freecell-solver")
        if name is None:
            raise SystemExit("This benchmark needs libfreecell-solver.")
        self._library = ctypes.CDLL(name)
        self._library.freecell_solver_user_alloc.restype = c_void_p
        self._instance = c_void_p(self._library.freecell_solver_user_alloc())
        words = (c_char_p * len(options))(*(option.encode() for option in options))
        error, last = c_char_p(), c_int()
        refused = self._library.freecell_solver_user_cmd_line_parse_args_with_file_nesting_count(
            self._instance, len(options), words, 0, (c_char_p * 1)(), None, None,
            byref(error), byref(last), -1, None,
        )  # fmt: skip
        if refused:
            raise SystemExit(f"Freecell Solver refused {options}: {error.value}")

    @staticmethod
    def board(position):
        return write_board(position).encode()

    def solve(self, board, iterations=None):
        """The verdict, and the number of moves, those to the foundations included."""
        library, instance = self._library, self._instance
        if iterations:
            library.freecell_solver_user_limit_iterations_long(instance, c_long(iterations))
        result = library.freecell_solver_user_solve_board(instance, board)
        verdict = _VERDICTS.get(result, Verdict.UNKNOWN)
        won = verdict is Verdict.WINNABLE
        moves = library.freecell_solver_user_get_moves_left(instance) if won else 0
        library.freecell_solver_user_recycle(instance)
        return verdict, moves


def report_pairs(label, pairs):
    """Print a Counter of (our verdict, the peer's); return whether none is a contradiction."""
    for (ours, theirs), count in sorted(pairs.items()):
        print(f"{label}: {count} {ours} here and {theirs} there", flush=True)
    return all({*pair} != {Verdict.WINNABLE, Verdict.LOST} for pair in pairs)
