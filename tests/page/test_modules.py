"""The page's own tests, its generated types, and its offers against the service's."""

import json
import re
import subprocess
from dataclasses import replace

from bot.service.session import Session
from bot.service.table.showing import showing
from bot.settings import Preferences
from bot.views.viewer import Viewer
from bot.web import boards
from bot.web.files import load_page
from freecell.deals import deal
from freecell.variants import AutoPlay
from tests import extras
from tests.app.conftest import ann, seat  # noqa: F401
from tests.lines import commands_of, spoilt_game, winning_commands
from tests.page import protocol_types
from tests.page.node import ROOT, call


def test_the_pages_own_tests_pass():
    files = sorted((ROOT / "tests/page").glob("*.test.js"))
    done = subprocess.run(
        [extras.program("node"), "--test", *files], capture_output=True, text=True
    )
    assert files
    assert not done.returncode, done.stdout


def test_the_pages_types_are_those_that_python_declares():
    """If not, run `python -m tests.page.protocol_types`."""
    node_modules = extras.package("json-schema-to-typescript").parent
    assert protocol_types.FILE.read_text() == protocol_types.generated(node_modules)


def test_the_page_is_sent_every_message_that_it_names_or_that_a_socket_is_refused_with():
    def text_of(*patterns):
        return "".join(file.read_text() for each in patterns for file in ROOT.glob(each))

    named = re.findall(r'(?:say|remark)\("([\w.]+)"', text_of("bot/web/static/**/*.js"))
    door = text_of("bot/web/*.py", "bot/chat/activity.py", "bot/service/workers/queues.py")
    codes = re.findall(r'(?:RefusedError\(|refuse\(.*, )"(\w+)"', door)
    assert len(named) > 100
    assert len(codes) > 10
    sent = json.loads(load_page().files["words/en.json"].plain)
    assert {*named, *(f"refusal.{code}" for code in codes)} - sent.keys() == set()


async def test_the_page_offers_what_the_service_allows(ann):  # noqa: F811
    number, spoilt, _ = spoilt_game()
    texts = [
        "new 1 off",
        *winning_commands(deal(1), AutoPlay.OFF),
        "undo",
        "resign",
        "new forecell 1",
    ]
    texts += ["settings verdict on", f"new freecell {number}", *commands_of(spoilt, AutoPlay.SAFE)]
    caller, sent, expected, phases = replace(ann.caller, at_table=True), [], [], set()
    for text in [*texts, "puzzle 2", "m 1 c", "resign", "daily"]:
        await ann.app.command(replace(ann.caller, in_terminal=True), text)
        game = (await Session(ann.app.resources, caller).peek(showing)).game
        sent.append([boards.game(Viewer(caller, Preferences()), game, bool)])
        expected.append([[*game.view.allowed], [each.name for each in game.view.next_steps]])
        phases.add(game.view.cards.phase)
    assert call("tests/page/offered.js", "offered", sent) == expected
    assert len(phases) == 5
    assert any("finish" in allowed for allowed, _ in expected)
