from dataclasses import replace
from datetime import date, timedelta
from itertools import combinations

import numpy as np
import pytest

from render import Calendar, DayResult, Highlight, HighlightKind, StatsRow, Trend, draw_stats
from render.parts.geometry import HEADER_HEIGHT, MARGIN
from render.parts.palette import Ink
from tests.pictures.reading import decode, felt, where

ROW = StatsRow("FreeCell", [("Played", "12"), ("Won", "9")], 0.75, "Fewest: 38\nFastest: 2:10")
FRIDAY = date(2026, 12, 25)


def calendar(days):
    return decode(draw_stats(title="", rows=[], calendar=Calendar("", FRIDAY, days, "MTWTFSS")))


def test_the_bar_of_wins_is_in_proportion():
    def bar(share):
        pixels = decode(draw_stats(title="", rows=[StatsRow("", [], share, "")]))
        return where(pixels, Ink.GOLD).sum()

    assert bar(0) == 0
    assert bar(0.25) / bar(1) == pytest.approx(0.25, abs=0.02)
    assert bar(7) == bar(1)


def test_everything_given_to_the_stats_shows():
    rows = [
        ROW,
        replace(ROW, name="HalfCell"),
        replace(ROW, note="Fewest: 38\nFastest: 2:11"),
        replace(ROW, figures=[("Played", "12"), ("Won", "8")]),
    ]
    pictures = {draw_stats(title="Ana", rows=[ROW, ROW, ROW, row]) for row in rows}
    pictures |= {draw_stats(title="Ana", rows=[], footer=footer) for footer in ("", "1", "2")}
    assert len(pictures) == 7


@pytest.mark.parametrize("count", [1, 4, 16])
def test_long_words_stay_on_their_panels(count):
    words = "Längste Siegesserie " * 9
    row = StatsRow(words, [(words, "1234567890" * 3)] * 4, 0.5, "\n".join([words] * 5))
    data = draw_stats(
        title="",
        rows=[row] * count,
        calendar=Calendar(words, FRIDAY, {}, [words] * 7, dict.fromkeys(DayResult, words)),
        trend=Trend(words, [4000, -40, 0] * 50),
        records=[Highlight(HighlightKind.RACE, words)] * 3,
    )
    pixels = decode(data)[HEADER_HEIGHT:]
    for margin in (pixels[:, :MARGIN], pixels[:, -MARGIN:], pixels[-MARGIN:]):
        assert felt(margin).all()


def test_the_last_of_sixteen_games_shows_and_adds_only_a_line():
    last = replace(ROW, won_share=0.5)
    many = draw_stats(title="", rows=[ROW] * 16)
    assert many != draw_stats(title="", rows=[*[ROW] * 15, last])
    assert len(decode(many)) < 1200


def test_each_day_of_five_weeks_has_its_place_under_its_weekday():
    bare, places = calendar({}), {}
    for back in range(-2, 35):
        day = FRIDAY - timedelta(back)
        changed = np.argwhere((calendar({day: DayResult.WON}) != bare).any(axis=2))
        if len(changed):
            places[day] = tuple(changed.min(axis=0))
    assert (min(places), max(places), len(places)) == (date(2026, 11, 23), FRIDAY, 33)
    rows, columns = (sorted(set(axis)) for axis in zip(*places.values(), strict=True))
    for day, (y, x) in places.items():
        assert (rows.index(y), columns.index(x)) == divmod((day - min(places)).days, 7)


def test_the_results_of_a_day_differ_without_hue():
    lit = [calendar(days).mean(axis=2) > 128 for days in ({}, *({FRIDAY: r} for r in DayResult))]
    assert all((first != second).sum() > 150 for first, second in combinations(lit, 2))


def test_the_trend_s_line_is_higher_where_the_figure_is():
    pixels = decode(draw_stats(title="", rows=[], trend=Trend("", [50, 90, 70])))
    line = where(pixels, Ink.GOLD)
    columns = np.flatnonzero(line.any(axis=0))
    first, middle, last = (
        line[:, x].argmax() for x in np.percentile(columns, [0, 50, 100]).astype(int)
    )
    assert middle < last < first


def test_a_trend_with_no_wins_is_left_out():
    assert draw_stats(title="", rows=[ROW], trend=Trend("Par", [])) == draw_stats(
        title="", rows=[ROW]
    )
