"""What people really type, and the talk that must stay unanswered."""

from itertools import product
from pathlib import Path

import pytest

from bot.catalogues import catalogue, fold, languages, phrases
from bot.commands.declaration import commands
from bot.commands.parser import is_only_a_name, parse
from bot.views.reply import Tap
from freecell.deals import deal
from freecell.formats import read
from tests.lines import import_command
from tests.tables import table

# Model-written.
CHATTER = Path(__file__).with_name("chatter.txt").read_text("utf-8").splitlines()


async def position_after(seat, text, start="new 1"):
    await seat.say(start)
    return (await seat.say(text)).game.position


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((text, "m 3 c1") for text in ("3a", "m 3a", "3 c1", "3 c", "2h c", "3 to cell", "3A")),
        *((text, "m 3 c1") for text in ("m 3 celda", "3 a la celda", "ziehe 3 in die Zelle")),
        *((text, "m 3 c1, 3 2, 7 c2") for text in ("3a 32 7b", "m 3a 32 7b", "3a, 32, 7b")),
        *((text, "m 4 c1, 2 c2") for text in ("4 c 2 c", "m 4 c 2 c", "4 c1 2 c2")),
        ("7c 6d", "m 7 c3, 6 c4"),
        ("m 8c", "m 7 c1"),
        ("m 7c", "m 7 c3"),
    ],
)
async def test_moves_are_played_in_every_spelling(ann, bob, typed, meant):
    assert await position_after(ann, typed) == await position_after(bob, meant)


async def test_the_box_takes_moves_without_commas(ann):
    save = (await ann.say("new 1")).game
    box = Tap("", save.owner, save.address)
    assert (await ann.app.tap(ann.caller, box, "4 c 2 c")).game.moves == 2


async def test_a_word_with_two_legal_readings_offers_both_unless_it_follows_m(ann):
    await ann.say("new 1")
    question = await ann.app.command(ann.caller, "8c")
    assert (question.ok, question.game.moves) == (False, 0)
    assert ("`m 7 c1`" in question.text, "`m 8 c3`" in question.text) == (True, True)
    assert (await ann.chat("8c")).text == question.text
    reply = await ann.app.tap(ann.caller, question.buttons[1][0].tap)
    assert str(reply.game.position.cells[2]) == "TC"


async def test_a_line_of_standard_moves_is_read_as_a_published_solution_is(ann):
    # One empty cell and a spare column would allow four cards; catalogues move two.
    columns = ("9S 8H 7S 6H", "", "", "KC QC JC TC 9C 8C 7C 6C", "KD QD JD TD 9D 8D 7D 6D")
    columns += ("KH QH JH TH 9H", "KS QS", "7H 8S")
    start = table(*columns, cells="JS TS 6S -", home=(5, 5, 5, 5))
    await ann.say("autoplay off")
    assert (await ann.say(import_command(start))).game.position == start
    assert len((await ann.say("12")).game.position.columns[1]) == 4
    await ann.say("undo")
    assert len((await ann.say("12 ch")).game.position.columns[1]) == 2


async def test_a_failed_line_names_its_move_and_changes_nothing(ann):
    await ann.say("new 1")
    assert "Move 3, `12`, failed" in await ann.refused("3a 32 12")


@pytest.mark.parametrize("text", ["home", "m home", "move f", "ins Ziel"])
async def test_home_sends_every_card_that_fits_as_a_step_each(ann, text):
    await ann.say("new 1 off")
    assert "No free card" in await ann.refused(text)
    await ann.say("m 6 c, 6 c")
    reply = await ann.say(text)
    assert (reply.game.moves, reply.game.position.cards_home) == (5, 3)
    assert (await ann.say("undo")).game.position.cards_home == 2


@pytest.mark.parametrize(
    ("text", "command"),
    [
        *(("give up", "resign"), ("Back", "undo"), ("deal 617", "new"), ("#617", "new")),
        *(("halfcell", "play"), ("Baker’s Game 5", "play"), ("play", "play"), ("start", "play")),
        *(("stuck", "hint"), ("top", "leaderboard"), ("?", "help"), ("Hilfe!", "help")),
        *(("tipp", "hint"), ("¿ayuda?", "help"), ("pista", "hint"), ("ruckgangig", "undo")),
        *(("clasificación hoy", "leaderboard"), ("undo3", "undo"), ("server", "server show")),
        *(("import617", "import"), ("ｉｍｐｏｒｔ 1", "import"), ("new game #5", "new")),
    ],
)
def test_the_words_that_people_reach_for(text, command):
    assert parse(text).command.name == command


def test_every_alias_reaches_its_own_command():
    keys = {each.key: each for each in commands().values()}
    for language in languages():
        for key in catalogue(language):
            table_name, _, name = key.partition(".")
            for phrase in phrases(key) if table_name in {"alias", "talk"} else ():
                text = f"{phrase} 3 c1" if name == "move" else phrase
                assert parse(text).command is keys[name], (key, fold(phrase))


async def test_play_carries_on_and_a_games_name_goes_to_that_game(ann):
    first = (await ann.say("start")).game
    await ann.say("m 1 c")
    assert (await ann.say("halfcell")).game.variant.key == "halfcell"
    assert (await ann.say("play freecell")).game.id == first.id
    assert (await ann.say("#617")).game.position == deal(617)
    await ann.say("m 1 c, 2 c")
    assert (await ann.say("undo all")).game.moves == 0


@pytest.mark.parametrize("text", ["import617", "import1", "ｉｍｐｏｒｔ　１"])
async def test_import_needs_no_space_and_may_be_wide(ann, text):
    await ann.say("new 2")
    number = 617 if "617" in text else 1
    assert (await ann.chat(text)).game.position == read(f"#{number}", deal(1).variant).game.position


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("new halfcel", "Did you mean `new halfcell`?"),
        ("hnit", "Did you mean `hint`?"),
        ("leaderbord all", "Did you mean `leaderboard all`?"),
        ("autoplay sometimes", "`autoplay safe`"),
        ("settings theme pink", "`green`, `blue`"),
        ("settings thme blue", "no setting `thme`"),
        ("undo 2x", "`undo 3`"),
        ("m 10 c", "Try `m 10c`"),
        ("m 12 c", "Try `m 3 c1`"),
        ("server allow", "`server allow #channel`"),
    ],
)
async def test_a_player_never_gets_silence_for_a_near_miss(ann, text, answer):
    await ann.say("new 1")
    reply = await ann.chat(text)
    assert answer in reply.text
    assert not reply.ok


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("settings table blue", "Table: blue"),
        ("settings text mode on", "Text mode: on"),
        ("Einstellungen Tisch blau", "Table: blue"),
        ("autoplay on", "`safe`"),
        ("help rules", "`rules`"),
        ("m 3a", "Moved"),
    ],
)
async def test_a_loosely_worded_command_is_carried_out(ann, text, answer):
    await ann.say("new 1")
    reply = await ann.chat(text)
    assert answer in reply.text
    assert reply.ok


async def test_a_suggestion_is_never_a_far_fetched_one(ann):
    for text in ("pizza", "pistons", "dial 11982", "hello there"):
        assert "Did you mean" not in await ann.refused(text)


async def test_what_the_bot_tells_a_newcomer_to_type_is_heard(ann, bob):
    await ann.say("leaderboard")
    assert (await ann.chat("daily")).game.open
    await bob.say("forget")
    assert "are deleted" in (await bob.chat("forget confirm")).text


async def test_ordinary_talk_stays_unanswered_even_from_a_player(ann, clock):
    await ann.say("new 1")
    assert len(CHATTER) > 300
    assert await ann.chat("hello") is None
    assert [text for text in CHATTER if await ann.chat(text)] == ["!play some song"]


async def test_talk_is_a_command_with_the_prefix_or_in_a_reply(ann):
    await ann.start()
    assert (await ann.chat("!back")).game.moves == 0
    assert (await ann.app.overhear(ann.caller, "?", answering_bot=True)).ok


async def test_a_move_without_m_counts_only_here_and_only_if_legal(ann, bob, clock):
    await ann.say("new 1")
    await bob.elsewhere(channel=201).say("new 1")
    await bob.say("help")
    assert [await ann.chat("hello"), await bob.chat("hello")] == [None] * 2
    assert [await ann.chat("1 2"), await ann.chat("12"), await bob.chat("3a")] == [None] * 3
    assert (await ann.chat("3a")).game.moves == 1
    clock.advance(minutes=31)
    assert await ann.chat("32") is None


async def test_advice_can_be_followed(ann):
    assert "`undo`" not in (await ann.say("new forecell 1")).text
    await ann.say("new freecell 1")
    assert "• **13 cards** onto a card" in (await ann.say("limit 4 7")).text
    await ann.say("m 2 c")
    assert "nothing builds on a card in a cell" in await ann.refused("m 8c 9c")


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("a8", "2♥ goes on a black 3"),
        ("1 5", "6♠ goes on a red 7"),
        ("6a", "already holds 2♥"),
        ("back", "Took back 1 move"),
        ("I give up", "You resigned"),
        ("help foo", "no help on `foo`"),
        ("finish", "No free card can go home"),
        ("move", "Which move?"),
    ],
)
async def test_a_bare_move_or_name_is_answered_until_the_player_talks(ann, bob, text, answer):
    for player in (ann, bob):
        await player.say("new 1")
        await player.tap("2♥›c1")
    assert answer in (await ann.chat(text)).text
    assert [await bob.chat("nice weather"), await bob.chat(text)] == [None] * 2


async def test_talk_straight_after_a_move_is_answered_only_if_it_is_a_command(ann, clock):
    answered = []
    for text in CHATTER:
        clock.advance(seconds=10)
        await ann.say("stats")
        answered += [text] if await ann.chat(text) else []
    others = [text for text in answered if not is_only_a_name(text)]
    assert others == ["!play some song", "help wanted"]
    assert len(answered) < len(CHATTER) / 4


async def test_quit_leaves_the_tutorial(ann):
    await ann.say("tutorial")
    assert "You left the tutorial" in (await ann.chat("quit")).text


@pytest.mark.parametrize("text", ["server colour", "undo everything I did", "lb xp", "play it"])
async def test_a_command_after_the_prefix_is_answered_whatever_follows(ann, text):
    assert (await ann.chat(f"!{text}")).code == "bad_word"


def test_no_alias_in_any_language_hides_a_move_in_standard_notation():
    for source, target in product("12345678abcd", "12345678abcdh"):
        for text in (source + target, (source + target).upper(), f"{source}{target} 3a"):
            assert parse(text).command.name == "move", text


@pytest.mark.parametrize("text", ["stop", "Next!", "again", "quit?", "back?"])
async def test_a_question_or_an_aside_does_not_end_a_game(ann, text):
    await ann.start()
    assert await ann.chat(text) is None


async def test_again_deals_after_a_win(ann):
    await ann.say("new 1")
    await ann.win()
    assert (await ann.chat("again")).game.playing
