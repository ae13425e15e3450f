import pytest

from bot.commands.caller import Upload
from freecell import formats
from freecell.deals import deal
from freecell.variants import VARIANTS
from tests.lines import commands_of
from tests.tables import random_game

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
    assert reply.save.position == game.position
    assert ("every move is written" in reply.text) == (what == "export moves")


async def test_the_catalogue_dialect_is_named_and_can_be_undone(ann):
    reply = await ann.say("import #1 A title\n3a 32")
    assert "2 moves in the catalogue dialect" in reply.text
    assert (await ann.say("undo 2")).save.position == deal(1)


@pytest.mark.parametrize("key", VARIANTS)
async def test_a_game_named_first_applies_to_pasted_and_attached_boards(ann, key):
    columns = "\n".join(" ".join(map(str, column)) for column in deal(1).columns)
    assert (await ann.say(f"import {key}\n{columns}")).save.variant.key == key
    await ann.say("new 1")
    saved = attached(ann, columns.encode("utf-16"))
    assert (await saved.say(f"import {key}")).save.variant.key == key


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (BOARD.replace("JD ", ""), "missing J♦"),
        (BOARD.replace("JD", "2D"), "Line 4: 2♦ is there twice"),
        (BOARD.replace("H-0", "H-Z"), "Line 1: I cannot read the header"),
        (BOARD.replace("6S\n:", "6S"), "this one has 7"),
        ("#1\n3a\n12", "Line 3: move 2, `12`, is illegal. 6♠ goes on a red 7"),
        ("#1\n3a @everyone", "`@\u200beveryone`"),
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
