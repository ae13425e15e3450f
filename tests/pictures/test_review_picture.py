from dataclasses import replace

import numpy as np
import pytest

from freecell import Move, deal
from freecell.moves import CELLS, COLUMNS
from render import Moment, draw_review
from render.parts.geometry import COLUMNS_Y, HEADER_HEIGHT
from render.parts.palette import Ink
from tests.pictures.reading import column, decode, read_columns, where

PLAYED, BETTER = Move(COLUMNS[0], CELLS[0]), Move(COLUMNS[7], CELLS[3])
MOMENTS = [Moment(n, deal(n), PLAYED, BETTER, "Played", "Better") for n in (12, 3, 17)]
NEEDED = list(range(20, -1, -1))
COLUMNS_TOP = 304 + COLUMNS_Y


def graph(needed, **more):
    return decode(draw_review(title="", needed=needed, **more))[HEADER_HEIGHT:]


def at_move(mask, move, moves):
    """The rows in which the mask shows, at the graph's x of that move."""
    return np.flatnonzero(mask[:, round(86 + 758 * move / moves)])


def test_the_line_is_as_high_as_the_moves_still_needed():
    needed = [30, 20, 25, 10, 0]
    line = where(graph(needed), Ink.GOLD)
    rows = np.array([at_move(line, move, 4).mean() for move in range(5)])
    assert 30 * (rows[-1] - rows) / (rows[-1] - rows[0]) == pytest.approx(needed, abs=0.4)


def test_the_line_breaks_where_there_is_no_figure_and_only_lost_moves_are_hatched():
    pixels = graph([9, 8, None, None, 7, 6, None, 5, 4], lost=[2, 3])
    shown = [
        [move for move in range(9) if len(at_move(where(pixels, ink), move + 0.01, 8))]
        for ink in (Ink.GOLD, Ink.BAD)
    ]
    assert shown == [[0, 1, 4, 5, 7, 8], [1, 2, 3]]


@pytest.mark.parametrize("selected", range(3))
def test_the_selected_moment_has_the_filled_pin_and_the_board(selected):
    pixels = decode(draw_review(title="", needed=NEEDED, moments=MOMENTS, selected=selected))
    filled = where(pixels[HEADER_HEIGHT:236], Ink.TEXT).sum(axis=0)
    assert filled.argmax() == pytest.approx(86 + 758 * MOMENTS[selected].number / 20, abs=20)
    assert read_columns(pixels, COLUMNS_TOP) == MOMENTS[selected].position.columns
    for ink, slot in ((Ink.BAD_FACE, 0), (Ink.GOOD_FACE, 7)):
        assert [n for n in range(8) if where(column(pixels, n), ink).any()] == [slot]


def test_a_deal_s_review_is_as_large_on_a_desktop_as_on_a_phone():
    height, width, _ = decode(draw_review(title="", needed=NEEDED, moments=MOMENTS)).shape
    assert width * 350 / height >= 340


def test_two_moves_of_one_card_both_have_an_arrow_from_it():
    moment = replace(MOMENTS[0], better=Move(COLUMNS[0], CELLS[3]))
    pixels = column(decode(draw_review(title="", needed=NEEDED, moments=[moment])), 0, COLUMNS_TOP)
    end = np.flatnonzero(where(pixels, Ink.GOLD).any(axis=1))[-1]
    assert all(where(pixels[end + 8, 20:84], ink).any() for ink in (Ink.BAD, Ink.GOOD))


def test_everything_given_shows():
    given = {"title": "", "needed": [9, *[None] * 19, 0], "lost": range(1, 20), "moments": MOMENTS}
    changes = [{}, *({part: "Words"} for part in ("title", "detail", "caption", "lost_label"))]
    changes += [
        {"moments": [replace(MOMENTS[0], **change), *MOMENTS[1:]]}
        for change in ({"played_text": "1"}, {"better_text": "2"}, {"better": None})
    ]
    changes += [{"moments": MOMENTS[:count]} for count in range(3)]
    assert len({draw_review(**given | change) for change in changes}) == len(changes)


@pytest.mark.parametrize("needed", [[], [0], [None] * 3, [5, 4], [150, 3] * 2500], ids=len)
def test_any_series_leaves_the_board_whole(needed):
    words = "Noch nötige Züge " * 20
    moments = [replace(moment, played_text=words, better_text=words) for moment in MOMENTS]
    data = draw_review(
        title=words, needed=needed, lost=[1, 9], moments=moments, caption=words, lost_label=words
    )
    plain = draw_review(title="", needed=NEEDED, moments=moments)
    assert (decode(data)[256:] == decode(plain)[256:]).all()


def test_selecting_a_moment_that_is_not_there_is_refused():
    with pytest.raises(ValueError, match="moment 3 is selected, of 3"):
        draw_review(title="", needed=NEEDED, moments=MOMENTS, selected=3)
