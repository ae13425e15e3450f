"""What the migrations work out from rows that a release wrote."""

import shutil
from datetime import date, timedelta

import pytest

from bot.service.days import end_of
from data.engines import sqlite_file
from tests.databases import rows, run_sql
from tests.store.releases import FOLDER, caller, opened


def test_a_dailys_closing_time_is_its_midnight_across_leap_years(saves):
    days = [str(date(2023, 12, 25) + timedelta(n)) for n in range(0, 1900, 3)]
    days += ["2024-02-29", "2100-02-28", "2100-03-01"]
    values = ", ".join(f"(1, 'daily', 'v{n}', '', '{day}', 0)" for n, day in enumerate(days))
    sqlite_file.prepare(saves, 2)
    run_sql(
        saves,
        f"""INSERT INTO players (id) VALUES (1);
            INSERT INTO attempts (player, kind, variant, start, day, dealt_at) VALUES {values};""",
    )
    sqlite_file.prepare(saves)
    assert rows(saves, "SELECT closes_at FROM attempts ORDER BY id") == [(end_of(d),) for d in days]


def test_a_finished_race_keeps_its_places_and_closing_time(saves):
    sqlite_file.prepare(saves, 2)
    run_sql(
        saves,
        """INSERT INTO players (id) VALUES (1), (2), (3), (4);
           INSERT INTO races (server, channel, language, variant, deal, par, stage, started_at,
               active_at) VALUES (1, 1, 'en', 'freecell', 1, 40, 'finished', 10, 90);
           INSERT INTO racers (race, player, name, joined_at, finished_at, helped) VALUES
               (1, 1, '', 0, 80, 0), (1, 2, '', 0, 50, 1), (1, 3, '', 0, 60, 0),
               (1, 4, '', 0, NULL, 0);
           INSERT INTO attempts (player, kind, variant, start, race, dealt_at)
               VALUES (4, 'race', 'freecell', '', 1, 10);""",
    )
    sqlite_file.prepare(saves)
    assert rows(saves, "SELECT place FROM racers ORDER BY player") == [(2,), (None,), (1,), (None,)]
    assert rows(saves, "SELECT places_given, closes_at FROM races, attempts") == [(2, 90)]


def test_a_shorter_second_win_becomes_the_shortest(saves):
    sqlite_file.prepare(saves, 2)
    run_sql(
        saves,
        """INSERT INTO players (id) VALUES (1);
           INSERT INTO attempts (player, kind, variant, start, dealt_at)
               VALUES (1, 'casual', 'freecell', '', 0);
           INSERT INTO results VALUES (1, 300, 300, 42, 40, 0, 0, 0);
           INSERT INTO games (attempt, status, autoplay, moves, recorded) VALUES
               (1, 'won', 'safe', 42, 42), (1, 'won', 'safe', 40, 40), (1, 'playing', 'safe', 3, 3);
        """,
    )
    sqlite_file.prepare(saves)
    assert rows(saves, "SELECT moves, fewest_moves FROM results") == [(42, 40)]
    assert rows(saves, "SELECT seconds FROM games ORDER BY id") == [(300,), (None,), (None,)]


@pytest.mark.usefixtures("compiled")
async def test_a_daily_that_an_older_process_left_without_a_closing_time_is_mended(saves):
    shutil.copy(FOLDER / "1.1.0.sqlite", saves)
    run_sql(
        saves, "UPDATE attempts SET closes_at = NULL WHERE challenge IS NULL; DELETE FROM periods"
    )
    async with opened(saves) as app:
        assert "`1.` player 1" in (await app.command(caller(1), "leaderboard freecell")).text
        assert (await app.command(caller(1), "daily freecell")).confidential
        assert (await app.command(caller(1), "switch race")).confidential
    assert rows(saves, "SELECT days FROM periods ORDER BY days") == [(1,), (7,)]
