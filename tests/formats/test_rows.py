import random
import re

import pytest

from freecell import VARIANTS, AutoPlay, deal
from freecell.formats import Reading, other_reading, read
from freecell.moves import COLUMNS
from freecell.variants import FORECELL, FREECELL
from tests.formats.samples import DEAL_1, flattened, headers_of, in_rows, notes, refusal
from tests.tables import cards, random_game, table

ROWS = in_rows(deal(77))
RULER = "1  2  3  4  5  6  7  8\n"


def each_line(template):
    return "".join(template.format(row, n) + "\n" for n, row in enumerate(ROWS.splitlines(), 1))


FORMS = {
    "plain": ROWS,
    "blank line after": ROWS + "\n",
    "double spaced": ROWS.replace("\n", "\n\n"),
    "indented": each_line("      {}"),
    "tens": ROWS.replace("T", "10"),
    "title and ruler below": f"== Game 77 ==\n\n{ROWS}{RULER}",
    "cell letters and suit signs": f"a b c d  ♣ ♦ ♥ ♠\n{RULER}-- -- -- --\n{ROWS}",
    "padded numbers": f"CC DD HH SS\n01 02 03 04\n01 02 03 04 05 06 07 08\n{ROWS}",
    "row labels": each_line("Row {1}: {0}"),
    "numbered rows": each_line("{1}: {0}"),
    "slashes": " / ".join(ROWS.splitlines()),
    "title in the first row": "Game #77: " + ROWS,
    "colons": each_line(": {}"),
    "spreadsheet": "1,2,3,4,5,6,7,8\n" + in_rows(deal(77), "", ",") + ",,,,,,,\n",
    "tabs": in_rows(deal(77), "", "\t"),
    "markdown": "|1|2|3|4|5|6|7|8|\n|-|-|-|-|-|-|-|-|\n"
    + each_line("| {} |").replace(" ", "|").replace("||", "|"),
    "brackets": re.sub(r"\w\w", r"[\g<0>]", ROWS),
    "quoted": each_line('"{}",'),
    "empty headers": headers_of(deal(77)) + ROWS,
}


@pytest.mark.parametrize("form", FORMS)
def test_a_deal_in_rows(form):
    imported = read(FORMS[form], FREECELL)
    assert imported.game.position == deal(77)
    assert (imported.reading, imported.other, imported.notes) == (Reading.ROWS, None, ())


def test_moves_follow_rows():
    for text in (ROWS + "1a 2b", ROWS + RULER + "\n1a 2b", flattened(f"#77 {ROWS} {RULER} 1a 2b")):
        assert read(text, FREECELL).game == read("#77 1a 2b", FREECELL).game


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
@pytest.mark.parametrize(("gap", "between"), [("  ", " "), ("  ", "   "), ("--", " "), ("", "\t")])
def test_games_in_play_keep_their_gaps(variant, gap, between):
    for seed in range(1, 13):
        position = random_game(seed, variant, AutoPlay.SAFE, seed * 4).position
        ruler = between.join(f"{number:2}" for number in range(1, 9))
        text = f"{headers_of(position)}{ruler}\n{in_rows(position, gap, between)}"
        assert read(text, variant).game.position == position, text


def test_empty_columns_at_the_left_are_an_indent():
    position = table("", "", "KS", "KH QS", "", "", "", "KD KC", home=(12, 12, 12, 11))
    assert read(headers_of(position) + in_rows(position), FREECELL).game.position == position


def test_a_top_row_of_cells_and_foundations():
    position = read("#1 6a 6b 3c", FREECELL).game.position
    assert read("3D    2H    2C AS\n" + in_rows(position), FREECELL).game.position == position


def test_one_line_is_columns_unless_the_text_says_otherwise():
    line = flattened(ROWS)
    plain = read(line, FREECELL)
    assert (plain.reading, plain.other) == (Reading.ONE_LINE_COLUMNS, deal(77))
    titled = read("Game 77 " + line, FREECELL)
    assert (titled.game.start, titled.reading, titled.other) == (
        deal(77),
        Reading.ONE_LINE_ROWS,
        None,
    )
    ruled = read(RULER.strip() + " " + line, FREECELL)
    assert (ruled.game.start, ruled.other) == (deal(77), plain.game.start)
    confirmed = read("#1 " + flattened(DEAL_1), FREECELL)
    assert (confirmed.game.start, confirmed.other) == (deal(1), None)


def test_moves_that_are_legal_in_only_one_reading_decide():
    imported = read(flattened(in_rows(deal(1))) + " 3a 32 7b", FREECELL)
    assert (imported.game.start, imported.game.moves, imported.other) == (deal(1), 3, None)


def test_a_title_whose_deal_is_not_the_board_is_pointed_out():
    imported = read("Game 78 " + flattened(ROWS), FREECELL)
    assert (imported.other, notes(imported)) == (deal(77), [("other_deal", {"deal": 78})])


def test_forecell_on_one_line():
    start = deal(5, FORECELL)
    text = f"ForeCell #5\n{headers_of(start)}{flattened(in_rows(start))}"
    assert read(text, FREECELL).game.start == start


@pytest.mark.parametrize("lengths", [[52], [8, 8, 7, 7, 6, 6, 5, 5], [8, 8, 8, 8, 8, 6, 4, 2]])
def test_the_other_reading_follows_from_the_start_alone(lengths):
    deck = ROWS.split()
    random.Random(len(lengths)).shuffle(deck)
    text = "\n".join(" ".join(deck.pop() for _ in range(length)) for length in lengths)
    imported = read(text, FREECELL)
    assert not imported.reading.in_rows
    assert imported.other not in {None, imported.game.start}
    assert other_reading(imported.game.start, imported.reading) == imported.other
    assert other_reading(imported.other, imported.reading.other) == imported.game.start


def test_a_word_after_every_row_is_named_as_the_cause():
    assert refusal(each_line("{} seen")) == ("bad_card", {"line": 1, "text": "seen"})


def test_seven_columns_are_not_taken_for_rows():
    deck = ROWS.split()
    text = "\n".join(" ".join(deck[slot::7]) for slot in range(7))
    assert refusal(text) == ("wrong_columns", {"line": 7, "count": 7})


@pytest.mark.parametrize(
    ("text", "code", "facts"),
    [
        (ROWS.replace(" 4D", ""), "missing_cards", {"cards": cards("4D")}),
        (ROWS.replace("4D", "4D 81 62"), "bad_card", {"line": 3, "text": "81"}),
        (ROWS.replace("4D", "4X"), "bad_card", {"line": 3, "text": "4X"}),
        (
            ROWS.replace("4D", "4D 8H"),
            "doubled_card",
            {"line": 3, "card": cards("8H")[0], "first_line": 1},
        ),
        (
            ROWS.replace("3S\nTH", "3S TH\n").replace("\n ", "\n"),
            "uneven_row",
            {"line": 6, "text": "TH"},
        ),
        (
            "#77 " + flattened(ROWS).replace("4D", "4X"),
            "bad_card",
            {"place": COLUMNS[3], "text": "4X"},
        ),
    ],
    ids=["missing", "numbers", "unreadable", "doubled", "uneven", "one line"],
)
def test_faulty_rows_are_refused_for_their_fault(text, code, facts):
    assert refusal(text) == (code, facts)
