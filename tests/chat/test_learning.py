from freecell.variants import AutoPlay
from tests.lines import commands_of, spoilt_game


async def test_the_tutorial_by_slash_goes_on_after_a_restart(chat):
    await chat.ann.slash(chat.channel, "tutorial")
    await chat.ann.slash(chat.channel, "move", move="1 f")
    await chat.restart()
    await chat.ann.send(chat.channel, "2 3")
    assert "covers A♠" in chat.newest.content
    await chat.ann.slash(chat.channel, "undo")
    assert "**Build**" in chat.newest.content
    assert await chat.save(chat.ann) is None


async def test_help_suggests_topics_and_explains_them(chat):
    offered = await chat.ann.autocomplete(chat.channel, "help", "topic", "pa")
    assert offered[0]["value"] == "par"
    result = await chat.ann.slash(chat.channel, "help", topic="par")
    assert "short win" in result.response.content


async def test_review_by_slash_starts_practice(chat):
    number, game, _ = spoilt_game()
    await chat.ann.slash(chat.channel, "new", deal=number)
    await chat.ann.send(chat.channel, ", ".join(commands_of(game, AutoPlay.SAFE)))
    await chat.ann.slash(chat.channel, "review", moment=1, then="try")
    assert (await chat.save(chat.ann)).origin.kind == "practice"
