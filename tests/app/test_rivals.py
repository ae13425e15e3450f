"""The running score between two players, and the rematch on a result."""

import pytest


async def race(winner, *others):
    await winner.say("race halfcell")
    for each in others:
        await each.say("race join")
    await winner.say("race start")
    for each in others:
        await each.say("board")
        await each.say("resign")
    return await winner.win()


@pytest.mark.engines
async def test_races_and_challenges_keep_one_score(ann, bob, seat):
    cy = seat("cy")
    assert "So far: ann **1–0** bob" in (await race(ann, bob)).text
    assert (await ann.tap("Rematch")).race.stage == "lobby"
    assert "**ann** wants a rematch" in (await bob.say("board")).text
    assert "wants a rematch" not in (await ann.say("board")).text
    await ann.say("race leave")
    assert "wants a rematch" not in (await bob.say("board")).text
    await race(cy, ann, bob)
    assert "So far: cy **1–0** bob" in (await bob.say("board")).text
    await ann.say(f"challenge <@{bob.caller.id}> halfcell")
    await ann.say("challenge play")
    await ann.say("resign")
    await bob.say("challenge play")
    assert "So far: ann **1–1** bob" in (await bob.win()).text
    assert (await bob.tap("Rematch")).pings == (ann.caller.id,)
    assert "**bob** wants a rematch" in (await ann.say("board")).text
    shown = (await ann.say("stats")).picture.in_words()
    assert ("1–1 against bob" in shown, "0–1 against cy" in shown) == (True, True)
    await bob.say("settings private on")
    assert "bob" not in (await ann.say("stats")).picture.in_words()
