import json
import re
from pathlib import Path

import pytest

from bot.catalogues import catalogue
from bot.service.caller import Upload
from bot.views.reply import Tap
from freecell import formats
from freecell.deals import deal
from freecell.formats import write_board
from freecell.game import position_after
from freecell.moves import COLUMNS, HOME, Move
from freecell.variants import VARIANTS, AutoPlay
from tests.formats.samples import DEAL_1, SOLVED_1, flattened, in_rows
from tests.lines import commands_of
from tests.tables import random_game

ROWS = in_rows(deal(77))
BOARD = formats.write_board(deal(1))


def attached(seat, data):
    async def read():
        return data

    return seat.elsewhere(upload=Upload(len(data), read))


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
@pytest.mark.parametrize("what", ["export", "export moves"])
async def test_an_export_pasted_back_reaches_the_same_position(ann, bob, variant, what):
    game = random_game(2, variant, variant.default_autoplay, moves=12)
    await ann.say(f"new {variant.key} 2")
    await ann.say(", ".join(commands_of(game, variant.default_autoplay)))
    reply = await bob.say(f"import {(await ann.say(what)).text}")
    assert reply.game.position == game.position
    assert ("every move is written" in reply.text) == (what == "export moves")


async def test_the_catalogue_dialect_is_named_and_can_be_undone(ann):
    reply = await ann.say("import #1 A title\n3a 32")
    assert "2 moves in the catalogue dialect" in reply.text
    assert (await ann.say("undo 2")).game.position == deal(1)


@pytest.mark.parametrize("key", VARIANTS)
async def test_a_game_named_first_applies_to_pasted_and_attached_boards(ann, key):
    columns = "\n".join(" ".join(map(str, column)) for column in deal(1).columns)
    assert (await ann.say(f"import {key}\n{columns}")).game.variant.key == key
    await ann.say("new 1")
    saved = attached(ann, columns.encode("utf-16"))
    assert (await saved.say(f"import {key}")).game.variant.key == key


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (BOARD.replace("JD ", ""), "missing J♦"),
        (BOARD.replace("JD", "2D"), "Line 4: 2♦ is there twice"),
        (BOARD.replace("H-0", "H-Z"), "Line 1: I cannot read the header"),
        (BOARD.replace("6S\n:", "6S"), "this one has 7"),
        ("#1\n3a\n12", "Line 3: move 2, `12`, is illegal. 6♠ goes on a red 7"),
        ("#1\n3a @everyone", "`@\u200beveryone`"),
        (flattened(BOARD).replace("9C", "9X"), "Column 2: `9X` is not a card"),
        ("freecell\n " + flattened(DEAL_1).replace("8C", "5C"), "5♣ is there twice: in column 2"),
        ("#1 3a 12", "Move 2, `12`, is illegal"),
        ("Move a card from stack 3 to freecell 2", "There are moves, but no deal or board"),
        ("forecell #1 (2 cells)", "asks for 2 cells. ForeCell deals a card to each"),
        ("#1 1a " + "ab ba " * 2525 + "ab", "at most 5000 moves"),
        ("hello", "neither a board nor a deal"),
        ("", "or attach a file"),
        ("x" * 270_000, "over 256 KB"),
    ],
    ids=lambda value: value[:12],
)
async def test_a_bad_import_is_refused_by_name_and_line(ann, text, reason):
    await ann.start()
    assert reason in await ann.refused(f"import {text}")


async def test_a_large_file_is_refused_unread(ann):
    async def read():
        raise AssertionError

    assert "over 256 KB" in await ann.elsewhere(upload=Upload(262_145, read)).refused("import")


def labels(reply):
    return [button.label for row in reply.buttons for button in row]


@pytest.mark.parametrize("opening", ["import\n", "import ", "import ```", "import freecell "])
async def test_rows_are_named_as_rows(ann, opening):
    reply = await ann.say(opening + ROWS)
    assert reply.game.position == deal(77)
    assert "as rows, across the table." in reply.text
    assert "Read as columns" not in labels(reply)


async def test_the_other_reading_is_one_tap_away_and_one_tap_back(ann, bob):
    first = await ann.say(f"import {flattened(ROWS)}")
    assert "as columns, one after another. They could also be rows." in first.text
    assert len(first.buttons) <= 5
    assert max(map(len, first.buttons)) <= 5
    assert (await bob.tap("Read as rows", first)).game is None
    second = await ann.tap("Read as rows")
    assert (second.game.position, second.in_place) == (deal(77), True)
    assert (await ann.tap("Read as rows", first)).game == second.game
    assert (await ann.tap("Read as columns", second)).game.position == first.game.position


async def test_the_other_reading_says_that_it_drops_the_moves(ann):
    await ann.say(f"import {flattened(ROWS)} 1a 2b")
    reply = await ann.tap("Read as rows")
    assert (reply.game.position, "I left them out" in reply.text) == (deal(77), True)


async def test_only_an_imported_board_is_read_again(ann):
    await ann.say("new 1")
    reply = await ann.app.tap(ann.caller, Tap("reread rows"))
    assert (reply.ok, reply.game.position) == (False, deal(1))


async def test_without_buttons_a_word_chooses_rows(seat):
    ann = seat("ann", in_terminal=True)
    assert "write `rows` before them" in (await ann.say(f"import {flattened(ROWS)}")).text
    assert (await ann.say(f"import rows {flattened(ROWS)}")).game.position == deal(77)


@pytest.mark.parametrize("what", ["export", "export moves"])
@pytest.mark.parametrize("cells", [0, 2])
async def test_fewer_cells_survive_an_export(ann, bob, what, cells):
    await ann.say(f"new 1 {cells} cells")
    reply = await bob.say(f"import {(await ann.say(what)).text}")
    assert reply.game.position == deal(1).with_cells(cells)
    assert f"The game has {cells} cells." in reply.text


async def test_what_is_written_beside_a_file_counts(ann):
    assert len((await attached(ann, BOARD.encode()).say("import 2 cells")).game.position.cells) == 2
    line = attached(ann, flattened(ROWS).encode())
    assert (await line.say("import rows")).game.position == deal(77)
    assert (await attached(ann, SOLVED_1.encode()).say("import #1")).game.position.won
    reply = await attached(ann, b"#1\n3a").say("import #2")
    assert (reply.game.moves, "I left out `#2`." in reply.text) == (1, True)


async def test_what_was_left_out_is_quoted_as_text(ann):
    reply = await ann.say("import #1\n3a 32\nThanks @everyone")
    assert "I left out `Thanks @\u200beveryone`." in reply.text


@pytest.mark.parametrize("text", ["import 1:3r32", "import 1 2 cells"])
async def test_short_imports_are_heard_in_chat(ann, text):
    await ann.say("new 2")
    await ann.chat(text)
    assert await ann.deal_number() == 1


@pytest.mark.parametrize("language", ["en", "de", "es"])
def test_every_refusal_and_note_has_its_words(language):
    codes = re.findall(r"(?m)^    ([a-z_]+)  ", formats.__doc__)
    source = "".join(path.read_text() for path in Path(formats.__file__).parent.rglob("*.py"))
    assert set(re.findall(r'(?:FormatError|Note)\(\s*"(\w+)"', source)) <= set(codes)
    messages = catalogue(language)
    assert all(f"format.{code}" in messages or f"import_note.{code}" in messages for code in codes)
    assert all(f"import.{dialect}" in messages for dialect in formats.Dialect)


@pytest.mark.parametrize(
    ("text", "stopped_at"),
    [
        ("24, 12, 8a 8b 27 5c", "`12`"),
        (json.dumps({"stacks": [list(map(str, p)) for p in deal(24).columns]}, indent=1), "`"),
        (write_board(deal(24)).replace("6D", "XX"), "`XX`"),
    ],
)
async def test_a_refusal_is_true_of_a_slip_and_of_another_format(ann, text, stopped_at):
    said = await ann.refused(f"import {text}")
    assert stopped_at in said
    assert "a format that I do not know" in said or "I do not know this format" in said


async def test_suit_symbols_work_in_a_solvers_output(ann):
    def listed(position):
        spades = "A" if position.cards_home else "0"
        columns = [": " + " ".join(map(str, column)) for column in position.columns]
        return [f"Foundations: H-0 C-0 D-0 S-{spades}", "Freecells:", *columns, "", "=" * 20, ""]

    after = position_after(deal(24), Move(COLUMNS[3], HOME), AutoPlay.OFF)
    moved = "Move a card from stack 3 to the foundations"
    text = "\n".join(["-=" * 11 + "-", "", *listed(deal(24)), moved, "", *listed(after)])
    symbols = re.sub(r"[CDHS](?=-|\s)", lambda suit: "♣♦♥♠"["CDHS".index(suit[0])], text)
    assert (await ann.say(f"import {symbols}")).game.position == after


async def test_an_imported_win_is_shared_with_the_figures_that_a_rival_gets(ann, bob):
    await ann.say("new 5")
    won = (await ann.win()).game
    await ann.say(f"import {(await ann.say('export moves')).document}")
    shared = await ann.say("share")
    dealt = (await bob.tap("Play this deal", shared)).game
    assert f"{won.moves} moves" in shared.text
    assert f"par {dealt.par}" in shared.text
