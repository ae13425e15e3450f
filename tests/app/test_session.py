"""The rules hold for any front, with no command or parser in between."""

from dataclasses import fields, replace
from functools import partial

import pytest

from bot.service import servers
from bot.service.boards import acting
from bot.service.boards.own import own_game
from bot.service.contests import races
from bot.service.events import DailyWon, LiveChanged, PlayerChanged, RaceChanged, ServerChanged
from bot.service.kinds import finding
from bot.service.session import Action, Audience, Done, Refused, Session, Stale
from bot.service.workers import limits
from data.errors import ConflictError
from data.records import Terms
from freecell.phrases import read_phrases
from freecell.variants import HALFCELL, AutoPlay
from tests.databases import rows

pytestmark = pytest.mark.engines


def session(seat, **changes):
    return Session(seat.app.resources, replace(seat.caller, **changes))


def move(text, on):
    async def make(player):
        return await acting.move(await finding.at(player, on), read_phrases(text, after_m=True))

    return Action(make)


async def test_a_move_ends_as_moved_stale_or_refused(ann):
    dealt = (await ann.say("new 1")).game
    moved = await session(ann).run(move("3 c1", dealt.address))
    assert (type(moved), moved.game.moves) == (Done, 1)
    again = await session(ann).run(move("3 c2", dealt.address))
    assert (type(again), again.game) == (Stale, moved.game)
    illegal = await session(ann).run(move("2 1", moved.game.address))
    assert (type(illegal), illegal.error.code, illegal.game) == (
        Refused,
        "wrong_parent",
        moved.game,
    )
    await ann.say("new 2")
    assert isinstance(await session(ann).run(move("3 c2", moved.game.address)), Stale)


async def test_a_reply_keeps_the_code_and_a_stale_tap_is_not_ok(ann):
    dealt = await ann.say("new 1")
    assert (await ann.chat("m 3 c1, 2 1")).code == "wrong_parent"
    assert (await ann.chat("redo")).code == "nothing_to_redo"
    await ann.say("m 3 c1")
    stale = await ann.tap("Hint", dealt)
    assert (stale.ok, stale.code, stale.in_place, stale.game.hints) == (False, "stale", True, 0)


async def test_settings_take_manage_server_and_moves_an_allowed_channel(ann):
    game = (await ann.say("new 1")).game
    allow = Action(partial(servers.allow, channels=[300]), anywhere=True)
    assert (await session(ann).run(allow)).error.code == "managers_only"
    assert (await session(ann, manages_server=True).run(allow)).value.channels == (300,)
    assert (await session(ann).run(move("3 c1", game.address))).error.code == "wrong_channel"
    assert isinstance(await session(ann, channel=300).run(move("3 c1", game.address)), Done)


async def test_a_lobby_opens_only_where_the_bot_can_post(ann):
    opening = Action(
        partial(races.open_lobby, terms=Terms(HALFCELL, AutoPlay.EAGER), language="en")
    )
    assert (await session(ann, channel=999).run(opening)).error.code == "cannot_post"


async def test_an_open_game_is_secret_and_its_view_holds_no_line_or_number(ann):
    await ann.say("daily halfcell")
    hinted = await session(ann).run(Action(lambda player: acting.hint(own_game(player))))
    refused = await session(ann).run(move("c1 c2", hinted.game.address))
    assert (hinted.secret, refused.secret, hinted.game.origin.deal) == (True, True, None)
    assert "line" not in {each.name for each in fields(hinted.game)}


async def test_the_allowance_is_spent_once_however_often_a_conflict_repeats_the_work(ann):
    async def losing_twice(player):
        tries.append(player)
        if len(tries) < 3:
            raise ConflictError

    tries, action = [], Action(losing_twice, audience=Audience.ASKER)
    ann.app.resources.commands.spend(ann.caller.id, limits.COMMAND_BURST - 1)
    assert (type(await session(ann).run(action)), len(tries)) == (Done, 3)
    assert (await session(ann).run(action)).error.code == "too_fast"


async def test_events_follow_a_commit_and_never_a_refusal(app, ann, saves):
    heard = []
    app.resources.listeners.add(
        lambda event: heard.append((event, len(rows(saves, "SELECT attempt FROM results"))))
    )
    await ann.say("daily halfcell")
    await ann.win()
    race = (await ann.say("race")).race
    await ann.refused("race start")
    changed = PlayerChanged(ann.caller.id)
    won, opened = DailyWon(ann.caller.id), RaceChanged(race.id, race.stage)
    heard = [each for each in heard if not isinstance(each[0], LiveChanged)]
    assert heard == [(changed, 0), (won, 1), (changed, 1), (opened, 1)]
    with pytest.raises(ConflictError):  # noqa: PT012
        async with app.resources.change() as change:
            change.events.append(ServerChanged(1))
            raise ConflictError
    assert len(heard) == 4
