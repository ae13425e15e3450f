import json
import re

import pytest

from freecell import VARIANTS, AutoPlay, Card, deal
from freecell.cards import DECK
from freecell.formats import MAX_BYTES, decode, read, write_board
from freecell.moves import COLUMNS
from freecell.variants import BAKERS, FORECELL, FREECELL, HALFCELL
from tests.formats.samples import DEAL_1, ENDGAME, fc_solve, flattened, notes, refusal
from tests.tables import cards, endgame, random_game, table

ENDGAME_TABLE = table(
    "KS QH JS TC", "", "KH QS JH TS", "KC QC", "JC", cells="- KD - QD", home=(9, 11, 10, 9)
)


def symbols(text, selector=""):
    for letter, symbol in zip("CDHS", "♣♦♥♠", strict=True):
        for rank in "A23456789TJQK":
            text = text.replace(rank + letter, rank + symbol + selector)
    return text


SPELLINGS = {
    "clean": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "lower case": str.lower,
    "upper case": str.upper,
    "ten": lambda text: text.replace("T", "10"),
    "symbols": symbols,
    "emoji": lambda text: symbols(text, "\ufe0f"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "indented by tabs": lambda text: "\t" + text.replace(" ", "\t").replace("\n", "\n\t"),
    "commas": lambda text: text.replace(" ", ",").replace("\n", ",\n"),
    "numbered": lambda text: "1.\n" + text,
    "emoji names": lambda text: symbols(text).replace("♣", ":clubs:").replace("♥", ":hearts:"),
    "quoted": lambda text: "".join(f"> {line}\n" for line in text.splitlines()),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "trailing blank lines": lambda text: text + "\n\n\n",
    "title": lambda text: "As dealt on Monday\n" + text,
    "title and gap": lambda text: "FreeCell: game #24\nSaved: 2020-01-12\n\n" + text,
    "a terminal's colours": lambda text: text.replace("JD", "\x1b[1;31mJD\x1b[0m"),
    "DOS end of file": lambda text: text + "\x1a",
    "code block": lambda text: f"```\n{text}```",
    "code block with a language": lambda text: f"```text\n{text}```\n",
}


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize(("text", "position"), [(DEAL_1, deal(1)), (ENDGAME, ENDGAME_TABLE)])
def test_every_spelling_gives_the_same_board(spelling, text, position):
    imported = read(SPELLINGS[spelling](text), FREECELL)
    assert imported.game.position == position
    assert (imported.deal, imported.dialect, imported.game.moves) == (None, None, 0)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_unicode_encodings(encoding):
    assert decode(symbols(DEAL_1).encode(encoding)) == symbols(DEAL_1)


@pytest.mark.parametrize("title", ["Baker’s Game #1", "Baker’s Game 1", "BAKER’S #1 – café"])
@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman"])
def test_a_curly_apostrophe_in_an_older_encoding_still_names_bakers_game(title, encoding):
    imported = read(decode(title.encode(encoding)), FREECELL)
    assert (imported.deal, imported.game.position) == (1, deal(1, BAKERS))


def test_a_no_break_space_in_an_older_encoding_is_a_space():
    imported = read(decode("FreeCell #1 (2\xa0cells)".encode("cp1252")), FREECELL)
    assert imported.game.position == deal(1, FREECELL.with_cells(2))


def test_the_letters_of_a_title_do_not_matter():
    imported = read(decode("#1 夜の\u3000ゲーム\n3a 32\n".encode("shift-jis")), FREECELL)
    assert (imported.deal, imported.game.moves) == (1, 2)


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0", "not_text"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 800, "not_text"),
        (bytes(64), "not_text"),
        (b" " * (MAX_BYTES + 1), "too_large"),
        ("♣".encode() * (MAX_BYTES // 3 + 1), "too_large"),
        (b"#1" + b"\x1b[0m" * (MAX_BYTES // 4), "too_large"),
    ],
    ids=["png", "large png", "zeros", "spaces", "suit signs", "colour codes"],
)
def test_files_that_are_refused_unread(data, code):
    assert refusal(decode(data)) == (code, {"limit": MAX_BYTES} if code == "too_large" else {})


@pytest.mark.parametrize("title", ["", "Game 24 ", "1. ", "Tableau: ", "```", "# FreeCell "])
def test_a_deal_on_one_line(title):
    assert read(title + flattened(DEAL_1), FREECELL).game.position == deal(1)


@pytest.mark.parametrize("home", ["Foundation", "Founds", "Found", "Decks", "Deck"])
@pytest.mark.parametrize("cells", ["Freecell: * KD * QD", "FC: - KD - QD"])
def test_other_names_of_the_headers(home, cells):
    text = ENDGAME.replace("Foundations", home).replace("Freecells: - KD - QD", cells)
    assert read(text, FREECELL).game.position == ENDGAME_TABLE


def test_blank_lines_among_eight_full_columns_mean_nothing():
    assert read("\n" + DEAL_1.replace("\n", "\n\n"), FREECELL).game.position == deal(1)


def test_a_blank_line_under_the_headers_is_an_empty_first_column():
    position = read(ENDGAME.replace("QD\n", "QD\n\n"), FREECELL).game.position
    assert position.columns[:2] == ((), cards("KS QH JS TC"))


def test_a_board_starts_untouched_even_in_an_eager_game():
    assert read(write_board(deal(2, HALFCELL)), HALFCELL).game.position == deal(2, HALFCELL)


def test_a_title_overrides_the_default_game():
    assert read(DEAL_1, BAKERS).game.start.variant == BAKERS
    assert read("ForeCell\n" + DEAL_1, BAKERS).game.start.variant == FORECELL


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_boards_round_trip(variant):
    positions = [random_game(seed, variant).position for seed in range(1, 9)]
    positions += [endgame(left, variant, left, cells=min(left, 2)) for left in range(20)]
    for position in positions:
        text = write_board(position)
        for form in (text, flattened(text), text.lower()):
            assert read(form, BAKERS).game.position == position


def test_halfcell_foundations_name_the_game():
    position = endgame(1, HALFCELL)
    text = write_board(position).replace("# HalfCell", "")
    assert read(text, FREECELL).game.position == position


@pytest.mark.parametrize(
    ("position", "game"),
    [
        (ENDGAME_TABLE, "freecell"),
        (table("", "KS QS", cells="- - KH", home=(13, 13, 12, 11), variant=BAKERS), "bakers_game"),
        (random_game(3, FORECELL, AutoPlay.OFF, 0).position, "forecell"),
    ],
)
def test_freecell_solver_reads_an_export_and_we_read_its_answer(position, game):
    board = write_board(position)
    answer = fc_solve(board, f"--game {game} -m -snx")
    assert read(board + answer, HALFCELL).game.position.won


@pytest.mark.parametrize(
    ("text", "code", "facts"),
    [
        ("", "no_game", {}),
        ("hello there", "no_game", {}),
        (DEAL_1.replace(" 9C", ""), "missing_cards", {"cards": cards("9C")}),
        (flattened(DEAL_1.replace(" 9C", "")), "missing_cards", {"cards": cards("9C")}),
        (DEAL_1.replace(" 9C", "") + "5a 5b 5c\n", "missing_cards", {"cards": cards("9C")}),
        (DEAL_1.replace("9C", "9X"), "bad_card", {"line": 2, "text": "9X"}),
        (DEAL_1.replace("8C", "86"), "bad_card", {"line": 7, "text": "86"}),
        (DEAL_1.replace("6S\n", "6S "), "wrong_columns", {"line": 7, "count": 7}),
        (DEAL_1.replace(" TC", "\nTC"), "wrong_columns", {"line": 9, "count": 9}),
        (DEAL_1 + "5C\n", "wrong_columns", {"line": 9, "count": 9}),
        ("Freecells: 2C 3C 4C 5C 6C\n" + DEAL_1, "cells_overfull", {"line": 1, "cells": 4}),
        (DEAL_1 + "\n" + DEAL_1, "several_games", {"line": 10}),
        (ENDGAME + ENDGAME, "several_games", {"line": 11}),
        ("Freecells:", "wrong_columns", {"count": 0}),
        ("\ufdfa" * 20_000, "too_large", {"limit": MAX_BYTES}),
        ("FC:" + "\n" * 60_000, "missing_cards", {"cards": DECK}),
        ("x" * 70_000, "too_large", {"limit": 64 * 1024}),
        ("FC:" + " :" * 20_000, "too_many_lines", {"limit": 12_000}),
        (" " * (MAX_BYTES + 1), "too_large", {"limit": MAX_BYTES}),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_refusals(text, code, facts):
    assert refusal(text) == (code, facts)


@pytest.mark.parametrize(
    ("text", "line", "first_line"),
    [
        (DEAL_1.replace("8C", "5C"), 7, 2),
        (DEAL_1.replace("TC", "TC 5C"), 8, 2),
        (ENDGAME.replace("JC", "5C"), 7, 1),
    ],
)
def test_a_doubled_card_never_passes_for_a_move(text, line, first_line):
    facts = {"line": line, "card": Card.parse("5C"), "first_line": first_line}
    assert refusal(text) == ("doubled_card", facts)


@pytest.mark.parametrize(
    "header",
    [
        "Foundations: A-H",
        "Foundations: H-14",
        "Foundations: H-0 H-0",
        "Foundatoins: H-0",
        "Freecells: XX",
        "HalfCell foundations: AS / AH",
        "HalfCell foundations: AH",
    ],
)
def test_unreadable_headers(header):
    assert refusal(f"Mine\n{header}\n{DEAL_1}") == ("bad_header", {"line": 2, "text": header})


def test_a_header_may_not_come_twice():
    assert refusal("FC:\nFC:\n" + DEAL_1) == ("bad_header", {"line": 2, "text": "FC:"})


def test_halfcell_takes_foundations_by_suit_only_when_they_are_empty():
    assert refusal(ENDGAME, HALFCELL) == ("suit_foundations", {"line": 1})
    assert read("Foundations: H-0\n" + DEAL_1, HALFCELL).game.start == deal(1, HALFCELL)


@pytest.mark.parametrize(
    "label", ["cascade:", "Column {n}:", "col{n}:", "Stack {i}:", "{n}:", "{n}.", "C{n})"]
)
@pytest.mark.parametrize("position", [deal(1), ENDGAME_TABLE], ids=["deal", "endgame"])
def test_a_label_before_each_column(label, position):
    tops = " ".join(str(pile[-1]) for pile in position.foundations if pile)
    columns = "".join(
        " ".join([label.format(i=slot, n=slot + 1), *map(str, pile)]) + "\n"
        for slot, pile in enumerate(position.columns)
    )
    cells = "freecells: " + " ".join(str(card or "-") for card in position.cells)
    text = f"foundations: {tops}\n\n{columns}\n{cells}\n"
    for form in (text, flattened(text), "Monday's puzzle\n" + text):
        imported = read(form, FREECELL)
        assert (imported.game.position, imported.notes) == (position, ())
    move = "1b" if position == deal(1) else "1c"
    for form in (f"{text}{move} 4a", flattened(f"{text}{move} 4a")):
        assert read("(every move written) " + form, FREECELL).game.moves == 2


def test_numbered_labels_place_their_columns_and_empty_ones_may_be_left_out():
    text = "Home: TH 9C JD 9S\nCells: - KD - QD\n5: JC\n1: KS QH JS TC\n3: KH QS JH TS\n4: KC QC"
    imported = read(text, FREECELL)
    assert imported.game.position == ENDGAME_TABLE
    assert notes(imported) == [("columns_added", {"count": 4})]
    assert refusal(text.replace("5:", "4:")) == ("bad_label", {"line": 6, "text": "4: KC QC"})


def test_on_one_line_a_refusal_names_the_column():
    colons = flattened(write_board(deal(1)))
    for text in (flattened(DEAL_1), colons):
        assert refusal(text.replace("9C", "9X")) == (
            "bad_card",
            {"place": COLUMNS[1], "text": "9X"},
        )
        facts = {"card": Card.parse("5C"), "first": COLUMNS[1], "second": COLUMNS[6]}
        assert refusal(text.replace("8C", "5C")) == ("doubled_in_line", facts)
    assert refusal(flattened(DEAL_1 + "5C"))[0] == "doubled_in_line"


def test_a_game_in_play_on_one_line_needs_its_colons():
    assert refusal(flattened(ENDGAME)) == ("needs_colons", {})
    assert refusal("Foundations: S-A\n" + flattened(DEAL_1.replace("AS", "")))[0] == "needs_colons"


def test_a_deal_on_one_line_after_empty_headers():
    text = flattened("Foundations: H-0 C-0 D-0 S-0 Freecells: - - - - " + DEAL_1)
    assert read(text, FREECELL).game.position == deal(1)


def numeric(card):
    return card[2] + str("A23456789TJQK".index(card[1]) + 1)


@pytest.mark.parametrize(
    "text",
    [
        re.sub(r"(\w)(\w)", r"\2\1", DEAL_1),
        re.sub(r"(\w)(\w)", numeric, DEAL_1),
        re.sub(r"(\w)([♣♦♥♠])", r"\2\1", symbols(DEAL_1)),
        DEAL_1.replace("T", "0"),
        DEAL_1.replace(" ", ""),
        DEAL_1.strip().replace("\n", " / "),
        "Game 1 " + DEAL_1.replace("\n", "; "),
        json.dumps([line.split() for line in DEAL_1.splitlines()]),
        "Game #1: " + DEAL_1,
    ],
    ids=lambda text: text[:12],
)
def test_other_ways_to_write_cards_and_columns(text):
    imported = read(text, FREECELL)
    assert (imported.game.position, imported.other, imported.notes) == (deal(1), None, ())
