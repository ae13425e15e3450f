from dataclasses import replace

import numpy as np
import pytest

from render import Champion, Winner, draw_podium
from render.parts.geometry import MARGIN
from render.parts.palette import Ink
from tests.pictures.reading import decode, where

WINNERS = [Winner(name, place, "41 moves", "+3") for place, name in enumerate("ABC", 1)]
POST = {
    "title": "Daily",
    "detail": "24 Dec",
    "winners": WINNERS,
    "facts": [("Played", "14")],
    "streak": "12 days",
    "champion": Champion("Ana", "Champion"),
}


def steps(places):
    """From left to right, the metal of each step and the row of its top."""
    winners = [Winner("", place, "") for place in places]
    pixels, found = decode(draw_podium(title="", winners=winners)), []
    for ink in (Ink.GOLD, Ink.SILVER, Ink.BRONZE):
        mask = where(pixels, ink)
        rows = np.flatnonzero(mask.sum(axis=1) > 250)
        if len(rows):
            starts = np.flatnonzero(np.diff(mask[rows[-1] - 6].astype(int)) > 0)
            found += [(x, ink, rows[-1]) for x in starts if mask[rows[-1] - 6, x + 1 :][:200].all()]
    return [step[1:] for step in sorted(found)]


def test_the_first_stands_highest_and_in_the_middle_whatever_the_order_given():
    second, first, third = steps([3, 4, 1, 2])
    assert [first[0], second[0], third[0]] == [Ink.GOLD, Ink.SILVER, Ink.BRONZE]
    assert first[1] < second[1] < third[1]


@pytest.mark.parametrize("count", range(4))
def test_those_who_tie_stand_level_and_no_step_is_lit_for_nobody(count):
    assert steps([1] * count) == steps([1]) * count


def test_everything_given_shows():
    changes = [
        {},
        {"title": "Other"},
        {"detail": "25 Dec"},
        {"facts": [("Played", "15")]},
        {"streak": "13 days"},
        {"champion": None},
        {"champion": Champion("Ben", "Champion")},
        {"champion": Champion("Ana", "Meisterin")},
        {"winners": [], "empty": "Nobody won"},
        {"winners": [], "empty": "Nobody played"},
        *(
            {"winners": [*WINNERS[:2], replace(WINNERS[2], **{part: "other"})]}
            for part in ("name", "result", "against_par")
        ),
    ]
    assert len({draw_podium(**POST | change) for change in changes}) == len(changes)


def test_a_name_that_the_font_lacks_is_left_out_and_not_drawn_as_boxes():
    def draw(name):
        winners, champion = [Winner(name, 1, "41")], Champion(name, "Champion")
        return draw_podium(title="", winners=winners, champion=champion)

    assert draw("山田") == draw("") != draw("Ana") == draw("Ana 🎉")


@pytest.mark.parametrize("count", range(4))
def test_long_words_stay_within_the_margins(count):
    words = "Wettkönigin " * 20
    winners, champion = [Winner(words, 1, words, words)] * count, Champion(words, words)
    data = draw_podium(title=words, winners=winners, champion=champion, streak=words, empty=words)
    columns = np.nonzero(where(decode(data), Ink.TEXT))[1]
    assert MARGIN <= columns.min() < columns.max() < 880 - MARGIN
