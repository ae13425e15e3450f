import re

import pytest

from bot.app import Application
from bot.catalogues import languages
from bot.commands.play.moves import suggest_moves
from bot.service.coach.tutorial import COURSES, Progress
from bot.service.resources import Resources
from bot.views.reply import Style
from freecell.cards import Card
from tests.databases import rows

UP_TO_THE_LIMIT = "m ah, 5h 6s, 8d c, 6s 7d"


def blue(reply):
    return next(
        (b for row in reply.buttons for b in row if getattr(b, "style", None) is Style.PRIMARY),
        None,
    )


def offered(reply):
    return re.findall(r"`(m [^`]+)`", reply.text)[-1]


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("course", COURSES)
async def test_typing_what_it_says_finishes_the_course(ann, course, language):
    await ann.say(f"settings language {language}")
    words = len((await ann.say(f"tutorial {course}")).text.split())
    for _ in COURSES[course].lessons:
        assert "🎉" not in ann.last.text
        words += len((await ann.say(offered(await ann.say("hint")))).text.split())
    assert "🎉" in ann.last.text
    # At 240 words a minute this leaves half a minute of the two for tapping.
    assert words <= 360
    assert "`play`" in await ann.refused("m 1 c")


@pytest.mark.parametrize("course", COURSES)
def test_every_accepted_move_leads_to_the_end(course):
    reached = [Progress.at(course)]
    while reached[0].lesson:
        assert all(each.right_moves for each in reached)
        reached = [each.after(move) for each in reached for move in each.right_moves]
    for each in reached:
        assert Progress.at(course, each.path) == each
        if course == "freecell":
            assert not any(each.position.columns)
            assert not any(each.position.cells)
        else:
            assert each.position.foundations[0][-2:] == (Card.parse("KH"), Card.parse("AC"))


async def test_buttons_finish_it_and_outlive_a_restart(ann, app, saves):
    await ann.say("tutorial")
    for _ in COURSES["freecell"].lessons:
        ann.app = Application(Resources(app.resources.database))
        button = blue(ann.last) or blue(await ann.tap("Hint"))
        assert (await ann.tap(button.label)).in_place
        ann.app.resources.close()
    ann.app = app
    assert "That is FreeCell" in ann.last.text
    assert rows(saves, "SELECT id FROM attempts") == []
    assert (await ann.tap("Play FreeCell")).game.moves == 0
    assert (await ann.say("m 1 c")).game.moves == 1


async def test_typing_leaves_the_real_game_and_the_stats_alone(ann):
    real = await ann.start()
    stats = await ann.stats()
    await ann.say("tutorial")
    for text in ("home", "undo", "m 1 f", "hint", "check", "rescue", "redo", "restart", "board"):
        reply = await ann.say(text)
        assert reply.board.kind == "lesson", text
        assert reply.game == real.game, text
    assert (await ann.app.suggest(ann.caller, suggest_moves, ""))[0][1] == "1 f"
    left = await ann.say("give up")
    assert left.board.is_own_game
    assert left.game == real.game
    assert await ann.stats() == stats
    assert (await ann.say("undo")).game.moves == 0


async def test_a_real_boards_button_moves_the_real_game_and_ends_the_tutorial(ann):
    real = await ann.start()
    await ann.say("tutorial")
    assert (await ann.tap("Undo", real)).game.moves == 0
    assert (await ann.say("redo")).game.moves == 1


async def test_a_wrong_move_gets_the_rules_own_reason(ann):
    await ann.say("tutorial")
    assert "5♥ goes on a black 6" in await ann.refused("m 2 5")
    assert "cannot go home yet" in await ann.refused("m 2 f")
    assert "is a legal move" in await ann.refused("m 2 c")
    await ann.say(UP_TO_THE_LIMIT)
    assert "with 1 empty cell and 0 spare columns you can move 2" in await ann.refused("m 5s 6d")
    assert "**2 cards** onto a card" in (await ann.say("limit")).text
    await ann.say("m 4s 5h, 5s 6d")
    assert "7♣ would be stuck in its cell: it goes on a red 8" in await ann.refused("m 7c c")
    assert "Right!" in (await ann.say("m 6c c")).text


async def test_in_chat_a_learner_without_a_game_is_heard_and_talk_is_not(ann):
    await ann.say("tutorial")
    for talk in ("3", "back", "2 5", "as"):
        assert await ann.chat(talk) is None
    assert await ann.elsewhere(channel=201).chat("1 f") is None
    assert "**Build**" in (await ann.chat("1 f")).text
    assert not (await ann.chat("m 2 5")).ok


async def test_its_buttons_are_the_learners_own(ann, bob):
    shown = await ann.say("tutorial")
    assert "someone else" in (await bob.tap(blue(shown).label, shown)).text


@pytest.mark.parametrize("course", COURSES)
async def test_a_puzzles_answer_is_on_a_button_without_a_hint(ann, course):
    await ann.say(f"tutorial {course}")
    for _ in COURSES[course].lessons:
        unhinted = ann.last
        await ann.tap(blue(await ann.say("hint")).label, unhinted)
    assert "🎉" in ann.last.text
