import re
from pathlib import Path
from string import Formatter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bot
import freecell
from bot.catalogues import catalogue, languages
from bot.commands.parser import ParseError, parse
from bot.views.refusals import explain
from bot.views.words import Echo, escape, words_for
from tests.lines import COMMAND_NAMES

OWN_KEY = re.compile(r"unit\.\w+\.(zero|one|two|few|many)$|(alias|talk|spelling)\.")


def messages(language):
    """Each language has plural forms of its own, besides `other`, and its own aliases."""
    return {key: text for key, text in catalogue(language).items() if not OWN_KEY.match(key)}


def placeholders(text):
    return {(name, unit) for _, name, unit, _ in Formatter().parse(text) if name}


def source_of(package):
    return "".join(path.read_text("utf-8") for path in Path(package.__file__).parent.rglob("*.py"))


def test_the_three_languages_are_there():
    assert set(languages()) >= {"en", "es", "de"}


@pytest.mark.parametrize("language", languages())
def test_no_message_or_placeholder_is_missing(language):
    english, translated = messages("en"), messages(language)
    assert translated.keys() == english.keys()
    for key, text in english.items():
        assert placeholders(translated[key]) == placeholders(text), key
        assert translated[key].count("`") % 2 == 0, key


@pytest.mark.parametrize("language", languages())
def test_messages_fit_where_discord_shows_them(language):
    limits = {"command": 100, "option": 100, "button": 30, "help": 600, "rules": 600}
    for key, text in catalogue(language).items():
        assert len(text) <= (
            45 if key.startswith("chat.box") else limits.get(key.split(".")[0], 400)
        ), key
    assert len(catalogue(language)["help.start"].split("\n")) <= 10


def test_every_code_raised_in_the_source_has_its_message():
    raised = {
        "refusal": re.findall(
            r'(?:Refused|UnknownCommand|Mistyped)Error\(\s*"(\w+)"', source_of(bot)
        ),
        "rule": re.findall(r'(?:FreeCell|Move)Error\(\s*"(\w+)"', source_of(freecell)),
        "format": re.findall(r'FormatError\(\s*"(\w+)"', source_of(freecell)),
    }
    for section, codes in raised.items():
        assert len(codes) > 10
        assert {f"{section}.{code}" for code in codes} <= catalogue("en").keys()
    named = set(re.findall(r'(?:words|note)\(\s*"([\w.]+)"', source_of(bot)))
    assert named <= catalogue("en").keys()


@given(
    st.sampled_from(("", *COMMAND_NAMES)),
    st.text(max_size=30) | st.text("0123456789cfhx ,#-♥", max_size=12),
)
def test_any_text_is_a_command_or_gets_a_worded_refusal(name, rest):
    try:
        outcome = parse(f"{name} {rest}").command.name
    except ParseError as error:
        outcome = explain(words_for(), error)
    assert outcome in COMMAND_NAMES or ("`" in outcome and "Something broke" not in outcome)


def test_names_and_echoes_stay_text():
    assert escape("**x** <@1> [a](http://b)\n# c") == (
        "\\*\\*x\\*\\* \\<@\u200b1\\> \\[a\\](http:\u200b//b) \\# c"
    )
    assert str(Echo("` @everyone\n" + "x" * 99)) == "`' @\u200beveryone " + "x" * 27 + "…`"


async def test_replies_follow_discords_language_unless_one_is_set(ann):
    save = (await ann.elsewhere(locale="de").start()).game
    assert "zurückgenommen" in (await ann.say("undo")).text
    await ann.say("settings language español")
    reply = await ann.elsewhere(locale="de").say("redo")
    assert "rehecho" in reply.text
    assert reply.game.step == save.step
    await ann.say("settings language auto")
    assert "Took back" in (await ann.elsewhere(locale="ja").say("undo")).text


@pytest.mark.parametrize("language", languages())
async def test_the_whole_board_fits_its_alt_text(ann, language):
    await ann.say(f"settings language {language}")
    for game in ("daily bakers", "new halfcell 1 off", "new forecell 8589934591"):
        reply = await ann.say(game)
        last = reply.words.short_card_names[reply.game.position.columns[-1][-1]]
        assert reply.picture.alt.endswith(f"{last}.")


async def test_settings_are_kept_checked_and_change_the_picture(ann, bob):
    plain = (await ann.say("new 1")).picture.draw()
    assert "Table: blue · Colours: four" in (await ann.say("settings theme blue colors 4")).text
    assert (await ann.say("board")).picture.draw() != plain
    assert (await bob.say("new 1")).picture.draw() == plain
    assert "`green`, `blue`" in await ann.refused("settings theme pink")
    assert "no setting `volume`" in await ann.refused("settings text on volume 3")
    assert "Text mode: off" in (await ann.elsewhere(in_terminal=True).say("settings")).text
