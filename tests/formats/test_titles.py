"""Titles, cell counts, and the promise that nothing is left out in silence."""

import random

import pytest

from freecell import VARIANTS, AutoPlay, deal
from freecell.formats import FormatError, read, write_board, write_moves
from freecell.variants import FORECELL, FREECELL, HALFCELL
from tests.formats.samples import (
    DEAL_1,
    ENDGAME,
    SOLVED_1,
    fc_solve,
    flattened,
    in_rows,
    notes,
    refusal,
)
from tests.tables import random_game, table

TWO_MOVES = read("#1 3a 32", FREECELL).game
MOVES_1 = SOLVED_1.split("\n\n")[1]


@pytest.mark.parametrize(
    "title",
    [
        "#1 Ann Attempt: 2",
        "#1 Ann Attempt: 12",
        "#1 Ann Attempt:8",
        "F#1 Att.:1 NumFcs=4 (solver's line)",
        "#1 Ann 14 tries",
        "#1 Ann (3rd try) (52-card flourish)",
        "#1 3rd try",
        "#1 cave",
        "#1 Dr AF",
        "#1 Ann 2",
        "#1 2020-01-12",
        "Attempt #2 at game 1",
        "Here is my solution to game 1",
        "1 ann baker",
        "Game 1 FreeCell",
        "#1\nby Ann, in 45 moves\nMoves:",
    ],
)
def test_counts_and_remarks_in_a_title_are_not_moves(title):
    for text in (f"{title}\n3a 32\n", flattened(f"{title} 3a 32")):
        imported = read(text, FREECELL)
        assert (imported.game, imported.deal, imported.notes) == (TWO_MOVES, 1, ())


def test_a_titles_last_word_is_a_move_only_if_it_can_be_played():
    assert read("#1 Ann 3a\n32", FREECELL).game == TWO_MOVES
    imported = read("#1 room 14\n3a 32", FREECELL)
    assert (imported.game, notes(imported)) == (
        TWO_MOVES,
        [("set_aside", {"text": "14", "more": 0})],
    )


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Move a card from stack 3 to freecell 2", "no_start"),
        ("put the king in freecell 2", "no_game"),
        ("I played this game 3 times", "no_game"),
        ("I lost game 7 again", "no_game"),
        ("3 kings are stuck", "no_game"),
        ("endgame 5", "no_game"),
        ("ideal 5", "no_game"),
        ("1:xx", "no_game"),
        ("3 little pigs", "no_game"),
        ("mp3", "no_game"),
        ("my phone number 555", "no_game"),
        ("I lost game 1 again\n3a 32", "no_start"),
    ],
)
def test_a_number_in_a_word_or_a_sentence_is_not_the_deal(text, code):
    assert refusal(text) == (code, {})


def test_moves_that_win_show_that_a_sentence_names_the_deal():
    assert read("I won game 1 yesterday\n" + MOVES_1, FREECELL).deal == 1


@pytest.mark.parametrize(
    ("title", "cells"),
    [
        ("#617 Ann NumFcs=3", 3),
        ("#617 Attempt: 7 (1 freecell)", 1),
        ("#617 (6th try -- zero freecells)", 0),
        ("#617 (three freecells)", 3),
        ("617 2 cells", 2),
        ("617 1 freecell", 1),
        ("FreeCell 2 cells 617", 2),
        ("Game 617 with no free cells", 0),
        ("A 3-freecell solution for #617", 3),
        ("#617\nFree cells: 2", 2),
    ],
)
def test_a_title_states_the_number_of_cells(title, cells):
    assert read(title, FREECELL).game.start == deal(617, FREECELL.with_cells(cells))


def test_a_count_of_cells_does_not_name_the_game():
    assert read("#617 (1 freecell)", HALFCELL).game.start.variant == HALFCELL.with_cells(1)


def test_the_callers_cells_hold_unless_the_text_has_its_own():
    two = FREECELL.with_cells(2)
    assert read("HalfCell #1", two).game.start.variant == HALFCELL.with_cells(2)
    assert read("#1 (3 cells)", two).game.start.variant.cells == 3
    assert read("ForeCell #1", two).game.start.variant == FORECELL


def test_the_cells_decide_how_many_cards_enter_an_empty_column():
    board = write_board(table("TH JH QH KS KH QS", home=(13, 13, 9, 11))).replace("# FreeCell", "")
    assert len(read(board + "13", FREECELL).game.steps[1].cards) == 2
    assert len(read(f"NumFcs=0\n{board}13", FREECELL).game.steps[1].cards) == 1


def test_impossible_cells_are_refused():
    for text, reason in (("#1 NumFcs=7", "cells_range"), ("ForeCell #1 (2 cells)", "fixed_cells")):
        code, facts = refusal(text)
        assert (code, facts["reason"].code) == ("bad_cells", reason)
    assert refusal("2 cells\n" + ENDGAME) == ("cells_overfull", {"line": 3, "cells": 2})
    assert refusal("#1 (1 cell) 3a 3b")[1]["reason"].code == "cell_absent"


def test_a_win_that_needs_more_cells_than_its_title_claims():
    imported = read("#1 (3 freecells)\n" + MOVES_1, FREECELL)
    assert (imported.game.position.won, imported.game.start) == (True, deal(1))
    assert notes(imported) == [("more_cells", {"cells": 3})]


@pytest.mark.parametrize("cells", range(5))
@pytest.mark.parametrize("key", ["freecell", "halfcell", "bakers"])
def test_exports_keep_their_cells(key, cells):
    for seed in range(1, 4):
        game = random_game(seed, VARIANTS[key].with_cells(cells), AutoPlay.SAFE, 12)
        for text in (write_board(game.position), write_moves(game, seed), write_moves(game, None)):
            for form in (text, flattened(text)):
                imported = read(form, FORECELL)
                assert (imported.game.position, imported.notes) == (game.position, ())


@pytest.mark.parametrize("cells", range(4))
def test_freecell_solver_reads_an_export_with_fewer_cells(cells):
    start = table("KS QS", "QH KH", home=(13, 13, 11, 11)).with_cells(cells)
    board = write_board(start)
    game = read(board + fc_solve(board, f"--freecells-num {cells} -m -snx"), HALFCELL).game
    assert (game.start, game.position.won) == (start, True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("#1\n3a 32\nWhat a start!", ("set_aside", {"text": "What a start!", "more": 0})),
        ("#1\n3a (the key) 32\nNice", ("set_aside_more", {"text": "(the key)", "more": 1})),
        ("#1\n3a 32\n# then 7b 3c maybe", ("set_aside", {"text": "# then 7b 3c maybe", "more": 0})),
        ("try 3a 32\n" + DEAL_1, ("set_aside", {"text": "try 3a 32", "more": 0})),
        (
            "#1\nmove the two to a cell",
            ("set_aside", {"text": "move the two to a cell", "more": 0}),
        ),
        ("#1 Ann 1212\n3a", ("set_aside", {"text": "1212", "more": 0})),
        (ENDGAME + "1h 4a 12 34", ("past_win", {"count": 3})),
        (f"#1\n{MOVES_1}\n#2 Ann\n1h 1a", ("further_games", {"text": "#2 Ann"})),
    ],
)
def test_what_is_left_out_is_reported(text, expected):
    assert notes(read(text, FREECELL)) == [expected]


def test_a_second_game_after_an_unfinished_one():
    assert refusal("#1\n5a\n#2\n5b") == ("several_games", {"line": 3})


@pytest.mark.parametrize("extra", ["7b 3c", "and then 7b 3c too", "KS QH JS", "7r3r", "KS to temp"])
@pytest.mark.parametrize(
    "text",
    [
        "#1 Ann\n3a\n32\n",
        DEAL_1,
        "Mine\n" + in_rows(deal(1)) + "3a 32\n",
        ENDGAME + "1h\n",
        "1:3r32\n",
    ],
    ids=["deal", "columns", "rows", "won", "packed"],
)
def test_no_line_of_cards_or_moves_is_dropped_in_silence(text, extra):
    clean, lines = read(text, FREECELL), text.splitlines()
    for index in range(len(lines) + 1):
        try:
            imported = read("\n".join([*lines[:index], extra, *lines[index:]]), FREECELL)
        except FormatError:
            continue
        assert imported.notes or imported.game != clean.game, index


def test_damaged_texts_are_read_or_refused_and_nothing_else():
    rng = random.Random(1)
    texts = [DEAL_1, ENDGAME + "1h", in_rows(deal(1)) + "3a 32", "#1 (2 cells)\n3a 32", "1:3r32"]
    pieces = [
        "\n",
        " ",
        ":",
        "#",
        "|",
        ",",
        "\t",
        "1.",
        "(",
        "cascade:",
        "FC:",
        "5h",
        "AS out",
        "=" * 20,
    ]
    for _ in range(600):
        text = rng.choice(texts)
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice(pieces) + text[at + rng.choice([0, 0, 1, 9]) :]
        try:
            start = read(rng.choice([text, flattened(text)]), FREECELL).game.start
        except FormatError:
            continue
        assert read(write_board(start), FREECELL).game.start == start
