"""A command, a setting and a variant, each added in one place and the catalogues."""

import pytest

from bot import catalogues, settings
from bot.commands import arguments, declaration
from bot.commands.declaration import Section, command
from bot.service.session import Audience
from bot.views import words
from bot.views.reply import Reply
from freecell.variants import VARIANTS, Variant

MESSAGES = {
    "command.knock": "Knock on the table",
    "option.times": "How often",
    "alias.knock": "rap",
    "setting.gloves": "Gloves",
    "option.gloves": "Knock softly",
}


def forget_catalogues():
    for cached in (catalogues.catalogue, catalogues.phrases, words._words):
        cached.cache_clear()


@pytest.fixture
async def simcord_bot(host, monkeypatch):
    declared = declaration.commands()
    forget_catalogues()
    for language in catalogues.languages():
        catalogues.catalogue(language).update(MESSAGES)

    gloves = settings.switch("gloves")

    @command("knock", Section.PLAY, Audience.CHANNEL).taking(arguments.number("times", 1))
    async def knock(request, times):
        sound = "thud" if request.player.preferences[gloves] else "knock"
        return Reply(" ".join([sound] * times), request.words)

    for number in range(4):
        key = f"kings{'abcd'[number]}"
        monkeypatch.setitem(
            VARIANTS, key, Variant(key, key.title(), twin_foundations=True, kings_only=True)
        )
    yield await host.new_bot()
    del declared["knock"], settings.SETTINGS["gloves"]
    forget_catalogues()


async def test_a_new_command_and_setting_work_typed_and_by_slash(chat):
    await chat.ann.send(chat.channel, "!rap 2")
    assert chat.newest.content == "knock knock"
    await chat.ann.slash(chat.channel, "settings", gloves="on")
    await chat.ann.slash(chat.channel, "knock", times=3)
    assert chat.newest.content == "thud thud thud"
    for text in ("settings gloves off", "knock"):
        await chat.ann.send(chat.channel, text)
    assert chat.newest.content == "knock"
    await chat.ann.send(chat.channel, "help more")
    assert "`knock`" in chat.newest.content


async def test_a_new_variant_is_dealt_solved_and_offered_everywhere(chat):
    await chat.ann.slash(chat.channel, "new", game="kingsd")
    await chat.bob.send(chat.channel, "new kingsd")
    for member in (chat.ann, chat.bob):
        await member.send(chat.channel, "hint")
        save = await chat.save(member)
        assert (save.variant.key, save.hints) == ("kingsd", 1)
    for text in ("rules", "leaderboard", "stats", "race"):
        await chat.ann.send(chat.channel, text)
        assert "Kingsd" in chat.newest.content, text
    await chat.ann.slash(chat.channel, "daily", game="kingsd")
    assert (await chat.save(chat.ann)).origin.kind == "daily"
