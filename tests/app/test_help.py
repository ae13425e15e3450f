import re

import pytest

from bot.catalogues import languages, phrases
from bot.commands.coach.help_pages import Subject, page_of, suggest_topics, topics, typed_commands
from bot.commands.parser import parse
from bot.views.words import words_for
from tests.lines import COMMAND_NAMES

TERMS = {
    "par": "short win",
    "auto-play": "`eager` sends every card",
    "cells": "holds any one card",
    "home": "foundations",
    "run": "empty cells + 1",
    "streak": "wins in a row",
    "with help": "ranks apart",
    "hard": "Difficulty",
    "yellow": "has just moved",
    "standard notation": "cells `a`-`d`",
    "halfcell": "two foundations",
    "theme": "`settings theme blue`",
    "server": "`server prefix`",
    "give up": "`resign`",
    "zelle": "holds any one card",
    "all": "**Commands**",
    "commands": "**Commands**",
    "more": "`tutorial`",
    "moves": "`m 3 5 x2`",
}


async def test_terms_aliases_settings_and_the_released_pages_are_topics(ann):
    for topic, expected in TERMS.items():
        assert expected in (await ann.say(f"help {topic}")).text, topic
    assert "Did you mean `help streak`" in await ann.refused("help straek")
    assert "`help terms`" in await ann.refused("help xylophone")


def test_every_command_has_a_page_and_every_alias_is_a_topic():
    for each in typed_commands():
        topic = parse(f"help {each.name}").values[0]
        assert (topic.subject, topic.name) == (Subject.COMMAND, each.name)
        assert words_for()(f"command.{each.key}") in page_of(words_for(), topic)
        assert set(phrases(f"alias.{each.key}")) <= topics().keys()


@pytest.mark.parametrize("language", languages())
def test_every_page_fits_and_the_commands_that_it_quotes_can_be_typed(language):
    names = {each.name.split()[0] for each in typed_commands()}
    for topic in set(topics().values()):
        page = page_of(words_for(language), topic)
        assert len(page) < 1500, topic
        for quoted in page.split("`")[1::2]:
            example = (
                " " in quoted and quoted not in COMMAND_NAMES and not re.search("[#@]", quoted)
            )
            if example and quoted.split()[0] in names:
                parse(quoted)


async def test_help_leads_with_eight_commands(ann):
    text = (await ann.say("help")).text
    commands, rules = text.split("**The game:**")
    named = re.findall(r"`(\w+)", commands)
    assert named == ["tutorial", "new", "m", "undo", "hint", "daily", "journey", "stats"]
    assert ("other colour" in rules, "ForeCell" in text) == (True, False)
    assert "short win" in (await ann.tap("Par")).text
    assert (await ann.tap("Tutorial")).board.kind == "lesson"


async def test_a_plea_for_help_in_chat_is_talk(ann):
    await ann.start()
    for talk in ("help me", "help us", "help me out", "help stop"):
        assert await ann.chat(talk) is None
    assert "short win" in (await ann.chat("help par")).text
    assert "Eight commands" in (await ann.say("help me")).text


async def test_the_slash_option_suggests_topics_that_work(ann):
    assert (await ann.app.suggest(ann.caller, suggest_topics, "give"))[0][1] == "resign"
    for typed in ("", "re", "s"):
        suggested = await ann.app.suggest(ann.caller, suggest_topics, typed)
        assert 1 < len(suggested) <= 25
        for label, value in suggested:
            assert len(label) <= 100
            assert parse(f"help {value}").values[0].name == value
