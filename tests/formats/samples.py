"""Small texts, and ways to damage them."""

import os
import subprocess
from itertools import zip_longest

import pytest

from freecell.formats import FormatError, read, write_board
from freecell.variants import FREECELL
from tests import extras

DEAL_1 = """\
JD KD 2S 4C 3S 6D 6S
2D KC KS 5C TD 8S 9C
9H 9S 9D TS 4S 8D 2H
JC 5S QD QH TH QS 6H
5D AD JS 4H 8H 6C
7H QC AS AC 2C 3D
7C KH AH 4D JH 8C
5H 3H 3C 7S 7D TC
"""

ENDGAME = """\
Foundations: H-T C-9 D-J S-9
Freecells: - KD - QD
KS QH JS TC

KH QS JH TS
KC QC
JC



"""

# What `fc-solve -m -snx` prints for deal 1.
SOLVED_1 = """\
-=-=-=-=-=-=-=-=-=-=-=-

5a 5b 5c 5d 5h b2 8b a8 7a b7
58 6b 65 6h 5h 6h 76 b5 81 5b
a5 85 8a 8h a2 7a 7h 3h 8h ch
8h 4h 3c b3 4b 48 d4 b7 28 2d
2b a2 b4 31 3a 3b c3 b6 d6 7c
7b 73 34 53 2d 27 25 d7 2d 2h
1h 7h a2 62 32 36 1a 1h 13 71
18 17 1h 8h 8h 2h 2h 4h 6h 4h
1h 7h ah c1 8a 8c 8h c4 a4 6c
6h 6a 67 6h a1 2a 2h c2 a2 4c
4h 2a 2h 8h 1h 46 4h 48 4h bh
4b 4h 3h 4h 7h ch ah 6h 2h 8h
1h 5h dh 1c 1h bh ch

This game is solveable.
Total number of states checked is 123.
This scan generated 171 states.
"""


def flattened(text):
    return " ".join(text.split())


def refusal(text, variant=FREECELL, **options):
    with pytest.raises(FormatError) as caught:
        read(text, variant, **options)
    return caught.value.code, caught.value.facts


def notes(imported):
    return [(note.code, note.facts) for note in imported.notes]


def in_rows(position, gap="  ", between=" "):
    """The columns as they lie on the table."""
    rows = zip_longest(*position.columns, fillvalue=gap)
    return "".join(between.join(map(str, row)).rstrip() + "\n" for row in rows)


def headers_of(position):
    return "".join(write_board(position).splitlines(keepends=True)[:2])


def fc_solve(board, options):
    return subprocess.run(
        [extras.program("fc-solve"), *options.split()],
        input=board,
        capture_output=True,
        text=True,
        env={**os.environ, "FREECELL_SOLVER_QUIET": "1"},
    ).stdout
