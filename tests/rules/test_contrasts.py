import pytest

from freecell import AutoPlay, parse_move
from freecell.contrasts import Gain, contrast
from freecell.game import played_from, position_after
from tests.tables import table


def line(start, text):
    position, moves = start, []
    for word in text.split(","):
        moves.append(parse_move(position, word))
        position = position_after(position, moves[-1], AutoPlay.SAFE)
    return played_from(start, moves, AutoPlay.SAFE)


@pytest.mark.parametrize(
    ("columns", "played", "better", "found"),
    [
        (("KS 5H", "KC 6S"), "1 c1, c1 2", "1 2", (Gain.DIRECT, "5H", 2, 1)),
        (("KS 2C", "AC 7D"), "1 c1", "2 c1", (Gain.UNTOUCHED, "2C", 0, 0)),
        (("KS 5H", "KC AD AH 7D"), "1 c1", "2 c1", (Gain.MORE_HOME, "AH", 0, 2)),
        (("KS 5H", "7D", "KC 8S"), "1 c1", "2 3", (Gain.COLUMNS, None, 5, 6)),
        (("KS 5H", "KD 7D", "KC 8S"), "1 c1", "2 3", (Gain.PARKED, "5H", 0, 0)),
        (("KS 7H", "3D 7D", "KC 8S"), "1 3", "2 3", (Gain.ORDER, None, 1, 0)),
        (("KS 7H", "KD 7D", "KC 8S"), "1 3", "2 3", (Gain.FURTHER_ON, None, 0, 0)),
    ],
)
def test_the_gain_is_what_the_two_lines_show(columns, played, better, found):
    start = table(*columns)
    seen = contrast(line(start, played), line(start, better), played.count(",") + 1)
    assert (seen.gain, seen.card and str(seen.card), seen.played, seen.better) == found


def test_a_win_is_named_before_all_else():
    start = table("QS KS", home=(13, 13, 13, 11))
    seen = contrast(played_from(start, (), AutoPlay.SAFE), line(start, "1 c1"), 1)
    assert (seen.gain, seen.better) == (Gain.WINS, 1)
