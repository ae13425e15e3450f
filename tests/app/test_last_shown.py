"""A move lands only on the cards that its player was last shown."""

import pytest

from data.records import Kind


@pytest.mark.engines
@pytest.mark.parametrize("text", ["m 3 c1", "3a", "undo", "home", "restart", "resign"])
async def test_a_race_that_another_starts_takes_no_blind_move(ann, bob, text):
    casual = (await ann.start()).game
    for seat, said in ((bob, "race halfcell"), (ann, "race join"), (bob, "race start")):
        await seat.say(said)
    shown = await ann.app.command(ann.caller, text)
    assert (shown.ok, shown.confidential, shown.game.origin.kind) == (False, True, Kind.RACE)
    assert "I did nothing" in shown.text
    assert (shown.game.moves, shown.game.playing) == (0, True)
    assert (await ann.say("m 3 c")).game.moves == 1
    assert (await ann.say("resume")).game == casual


async def test_a_setting_does_not_end_the_lesson(ann):
    saved = (await ann.start()).game
    for text in ("tutorial", "m 1 f", "m 2 3", "settings colours two"):
        await ann.say(text)
    reply = await ann.app.command(ann.caller, "m 4 c3")
    assert reply.game == saved
    assert (await ann.say("board")).board.kind == "lesson"


async def test_leaving_the_lesson_is_said(ann):
    await ann.start()
    await ann.say("tutorial")
    assert "You have left the tutorial" in (await ann.say("new 2")).text


@pytest.mark.parametrize("has_game", [True, False])
async def test_a_move_days_after_a_lesson_only_shows_the_cards(ann, clock, has_game):
    saved = (await ann.start()).game if has_game else None
    lesson = (await ann.say("tutorial")).table
    clock.advance(days=3)
    shown = await ann.app.command(ann.caller, "m 1 f")
    assert "I did nothing" in shown.text
    assert (shown.game, shown.table.position) == (
        (saved, saved.position) if has_game else (None, lesson.position)
    )
    await ann.say("m 1 c" if has_game else "m 1 f")


async def test_a_lesson_begun_after_the_race_started_takes_moves(ann, bob):
    for seat, said in ((bob, "race halfcell"), (ann, "race join"), (bob, "race start")):
        await seat.say(said)
    await ann.say("tutorial")
    assert (await ann.say("m 1 f")).board.kind == "lesson"
