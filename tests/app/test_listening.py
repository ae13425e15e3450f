import pytest

from data.errors import UnavailableError

CHATTER = [
    *("m not sure", "help me please", "new phone who dis", "server is down", "import taxes are up"),
    *(
        "settings are confusing",
        "hello",
        "!next song",
        "hint hint",
        "mmm",
        "ah",
        "3",
        "steps ahead",
    ),
    *(
        "new freecell is fun",
        "?hint",
        "undo that",
        "import 500 records took forever",
        "import os\nimport sys",
        "race you there",
    ),
]


@pytest.mark.parametrize("text", CHATTER)
async def test_chatter_gets_no_answer_even_from_a_player(ann, text):
    await ann.say("new 1")
    assert await ann.chat(text) is None


async def test_a_newcomer_is_heard_only_when_naming_a_game_or_using_the_prefix(ann):
    for text in ("help", "new", "new 1", "hint", "m 3 c1", "u"):
        assert await ann.chat(text) is None
    assert "Eight commands" in (await ann.chat("!help")).text
    assert not (await ann.chat("!m not sure")).ok
    assert (await ann.chat("new halfcell")).game.variant.key == "halfcell"


async def test_everyday_words_count_for_30_minutes_in_that_channel(ann, clock):
    await ann.say("new 1")
    assert await ann.elsewhere(channel=201).chat("hint") is None
    clock.advance(minutes=29)
    assert (await ann.chat("Hint")).ok
    assert "no column" in (await ann.chat("m 9 1")).text
    clock.advance(minutes=31)
    assert await ann.chat("hint") is None
    assert await ann.chat("m 9 1") is None
    assert (await ann.chat("m 3 c1")).ok
    assert (await ann.chat("u")).ok


async def test_a_manager_changes_the_prefix_or_turns_it_off(ann, seat):
    manager = seat(manages_server=True)
    assert "Manage Server" in await ann.refused("server prefix ?")
    assert "A prefix is" in await manager.refused("server prefix @everyone")
    await manager.say("server prefix ?")
    assert await ann.chat("!help") is None
    assert (await ann.chat("?help")).ok
    await manager.say("server prefix off")
    assert await ann.chat("?help") is None
    assert (await ann.elsewhere(server=101).chat("!help")).ok


async def test_a_manager_keeps_the_bot_to_chosen_channels(ann, seat):
    manager = seat(manages_server=True)
    assert "may not post" in await manager.refused("server allow <#999>")
    await manager.say("server allow <#300> <#301>")
    assert await ann.chat("new freecell") is None
    assert "<#300>, <#301>" in (await ann.app.command(ann.caller, "new")).text
    assert (await ann.elsewhere(channel=555, parent_channel=300).chat("new freecell 1")).ok
    assert (await ann.say("forget")).ok
    await manager.say("server disallow <#300>")
    assert not (await ann.app.command(ann.elsewhere(channel=300).caller, "board")).ok
    await manager.say("server everywhere")
    assert (await ann.chat("m 3 c1")).ok


async def test_newcomers_can_race_by_typing_alone(ann, bob):
    for player, text in ((ann, "race freecell"), (bob, "race join"), (ann, "race start")):
        assert (await player.chat(text)).ok
    assert (await bob.chat("board")).game.open


async def test_a_player_is_heard_importing_and_told_of_a_missing_comma(ann):
    await ann.say("new 2")
    assert "commas between moves" in (await ann.chat("m 3 c1 4 c2 5")).text
    for text in ("import 1", "import #1", "import 1 3a 32 4b"):
        assert (await ann.chat(text)).game.origin.deal == 1


async def test_a_player_is_told_when_the_saves_cannot_be_read(ann, bob, monkeypatch):
    async def unavailable(*arguments):
        raise UnavailableError("down")

    await ann.say("new 1")
    monkeypatch.setattr("data.players.load", unavailable)
    assert "was not made" in (await ann.chat("m 3 c1")).text
    assert [await ann.chat("back"), await ann.chat("3"), await bob.chat("hint")] == [None] * 3


async def test_a_move_that_looks_legal_is_never_talk(ann):
    await ann.say("new 1")
    assert await ann.chat("ah") is None
    assert (await ann.chat("3a")).ok
    for text in ("ah", "a8", "a 8", "b 3"):
        assert (await ann.chat(text)).refused, text
    assert (await ann.chat("a b")).game.position.cells[1] is not None


async def test_a_word_that_is_also_talk_deals_once_it_has_a_number(seat):
    ann = seat(locale="de")
    await ann.start()
    assert await ann.chat("neu") is None
    assert (await ann.chat("neu 5")).game.origin.deal == 5
