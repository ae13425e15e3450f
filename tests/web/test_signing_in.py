"""Who gets a table, and what a socket that misbehaves is told."""

import asyncio
import json
import re

import aiohttp
import pytest

from bot.service.accounts import forget_server
from bot.service.daily import memberships
from bot.web import open_tables, server
from bot.web.messages import MOST_BYTES
from tests.app.conftest import SERVER, taps_of
from tests.databases import rows
from tests.web.driving import act_message, link_for, link_in, move

pytestmark = pytest.mark.asyncio(loop_scope="session")


def refusal(code):
    return {"type": "refused", "code": code}


@pytest.mark.engines
async def test_a_link_works_once_and_fetching_it_spends_nothing(ann, sockets, saves, caplog):
    caplog.set_level("DEBUG", "bot")
    game = (await ann.say("new 1")).game
    reply = await ann.say("web")
    link = link_in(reply.text)
    assert reply.confidential
    assert (await sockets.http.get(link)).status == 200
    both = await asyncio.gather(sockets.greet(link), sockets.greet(link))
    refused, admitted = sorted(both, key=lambda socket: socket.welcome["type"])
    assert refused.welcome == refusal("link_unknown")
    assert admitted.game["address"] == str(game.address)
    stored = repr(rows(saves, "SELECT * FROM sign_ins")) + caplog.text
    assert link.partition("#")[2] not in stored
    assert admitted.session not in stored


async def test_a_link_and_a_session_cannot_stand_in_for_each_other(host, ann, sockets):
    session = (await sockets.greet(await link_for(ann))).session
    secret = (await link_for(ann)).partition("#")[2]
    assert (await sockets.greet(host.address, secret)).welcome == refusal("signed_out")
    assert (await sockets.greet(f"{host.address}#{session}")).welcome == refusal("link_unknown")


async def test_a_link_lasts_ten_minutes_and_a_session_90_days_from_its_last_use(
    host, ann, sockets, clock
):
    early, late = await link_for(ann), await link_for(ann)
    clock.advance(seconds=599)
    session = (await sockets.greet(early)).session
    clock.advance(seconds=1)
    assert (await sockets.greet(late)).welcome == refusal("link_unknown")
    assert (await sockets.greet(late, session)).welcome["linkRefused"]
    for _ in range(2):
        clock.advance(days=89)
        assert (await sockets.greet(host.address, session)).welcome["type"] == "welcome"
    clock.advance(days=90)
    assert (await sockets.greet(host.address, session)).welcome == refusal("signed_out")


async def test_another_players_link_is_refused_and_stays_good(ann, bob, sockets):
    session, link = (await sockets.greet(await link_for(ann))).session, await link_for(bob)
    assert (await sockets.greet(link, session)).welcome == refusal("other_player")
    assert (await sockets.greet(link)).welcome["player"] == str(bob.caller.id)


async def test_the_button_under_a_board_gives_whoever_taps_it_their_own_link(ann, bob, sockets):
    reply = await bob.tap("Table", await ann.say("new 1"))
    assert reply.confidential
    assert not reply.in_place
    assert (await sockets.greet(link_in(reply.text))).welcome["player"] == str(bob.caller.id)


async def test_without_an_address_there_is_no_button_and_no_link(host, ann):
    host.app.resources.table_address = None
    assert "Table" not in taps_of(await ann.say("new 1"))
    assert "not set up" in await ann.refused("web")
    assert "freecell-bot web" in await ann.elsewhere(in_terminal=True).refused("web link")


@pytest.mark.engines
@pytest.mark.parametrize("commands", [["web signout"], ["forget", "forget confirm"]])
async def test_signing_out_ends_sessions_sockets_and_links(host, ann, bob, sockets, commands):
    await ann.say("new 1")
    own, other = [await sockets.greet(await link_for(each)) for each in (ann, bob)]
    unused = await link_for(ann)
    for command in commands:
        await ann.say(command)
    assert await own.next("refused") == refusal("signed_out")
    assert (await sockets.greet(host.address, own.session)).welcome == refusal("signed_out")
    assert (await sockets.greet(unused)).welcome == refusal("link_unknown")
    assert (await sockets.greet(host.address, other.session)).welcome["type"] == "welcome"


@pytest.mark.parametrize("origin", ["https://evil.example", "null", "http://127.0.0.1:1"])
async def test_another_origin_is_refused(ann, sockets, origin):
    link = await link_for(ann)
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await sockets.connect(link, origin)
    assert (await sockets.greet(link)).welcome["type"] == "welcome"


async def test_another_host_name_is_refused_and_the_page_has_a_strict_policy(host, sockets):
    refused = await sockets.http.get(host.address, headers={"Host": "evil.example:80"})
    assert (refused.status, "host name" in await refused.text()) == (421, True)
    page = await sockets.http.get(host.address, headers={"Host": "localhost:1"})
    policy = page.headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy
    files = re.search(r'href="(static/\w+/)', await page.text())[1]
    for name in ("worker.js", f"{files}index.html", f"{files}icon.svg"):
        served = await sockets.http.get(host.address + name)
        assert served.headers["Content-Security-Policy"] == policy


def malformed(game):
    def act(*actions, **changes):
        return json.dumps(act_message(game, "v", 0, *actions) | changes)

    sound, source = move("1>c1>1"), act_message(game, "v", 0)["source"]
    cards = source["opening"]
    wrong_cards = ("", cards.replace("A", "B"), cards.replace("A", "1"), cards[1:] + cards[0])
    return [
        *("", "{", "[]", "null", "[" * 100_000, '{"type": "hello"}', b"\x00", act()),
        *(act(sound, done=2**63), act(sound, moves="1"), act(sound | {"seconds": -1})),
        *(act(sound, move("9>c1>1")), act(move("1>c1>0")), act(move()), act(sound, moves=1)),
        *(act(sound, source=source | {"opening": each}) for each in wrong_cards),
        act(sound, source=source | {"day": "tomorrow"}),
        json.dumps({"type": "ahead", "variant": "forecell", "cells": 2, "level": "any"}),
        json.dumps({"type": "ask", "on": "1|1", "command": "\ud800"}),
        *(json.dumps({"type": "show", "board": each}) for each in ("1", f"{2**63}|1", [1, 1])),
        json.dumps({"type": "play", "on": "shared1|1", "source": "f", "target": "1", "count": 1}),
    ]


async def test_a_malformed_or_oversized_message_changes_nothing(host, ann, sockets, caplog):
    game = (await ann.say("new 1")).game
    first = await sockets.greet(await link_for(ann))
    session = first.session
    for text in malformed(first.game):
        socket = await sockets.greet(host.address, session)
        await (socket.socket.send_str if isinstance(text, str) else socket.socket.send_bytes)(text)
        assert await socket.next("refused", "saved", "answer") == refusal("bad_message"), text
    socket = await sockets.greet(host.address, session)
    await socket.socket.send_json({"type": "refresh", "padding": "x" * MOST_BYTES})
    assert (await socket.socket.receive()).data == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
    assert (await ann.say("board")).game == game
    assert [record for record in caplog.records if record.levelname == "ERROR"] == []
    socket = await sockets.greet(host.address, session)
    assert (await socket.act(move("1>c1>1")))["type"] == "saved"


async def test_too_many_messages_are_refused(host, ann, sockets, monkeypatch):
    monkeypatch.setattr(server, "MESSAGE_BURST", 3)
    monkeypatch.setattr(server, "MESSAGES_PER_SECOND", 0.001)
    await host.stop()
    await host.start()
    await ann.say("new 1")
    socket = await sockets.greet(await link_for(ann))
    answers = [await socket.act(move(f"{n}>c{n}>1")) for n in range(1, 5)]
    assert [each["type"] for each in answers[:3]] == ["saved"] * 3
    assert answers[3] == refusal("too_many_messages")
    assert (await ann.say("board")).game.moves == 3


async def test_sockets_are_limited_before_and_after_signing_in(host, ann, sockets, monkeypatch):
    oldest = await sockets.greet(await link_for(ann))
    for _ in range(open_tables.MOST_EACH):
        await sockets.greet(host.address, oldest.session)
    assert await oldest.next("refused") == refusal("too_many_tables")
    monkeypatch.setattr(server, "HELLO_SECONDS", 60)
    monkeypatch.setattr(server, "MOST_STRANGERS", 3)
    silent = [await sockets.connect(host.address) for _ in range(3)]
    assert (await sockets.greet(host.address, oldest.session)).welcome["type"] == "welcome"
    assert await silent[0].next("refused") == refusal("bad_message")
    monkeypatch.setattr(server, "HELLO_SECONDS", 0.1)
    assert await (await sockets.connect(host.address)).next("refused") == refusal("bad_message")


async def test_a_refused_origin_or_host_is_logged_once(host, sockets, caplog):
    for _ in range(2):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await sockets.connect(host.address, "https://other.example")
        await sockets.http.get(host.address, headers={"Host": "wrong.example"})
    assert [caplog.text.count(each) for each in ("other.example", "wrong.example")] == [1, 1]


async def test_allowed_channels_hold_and_a_new_link_moves_the_table(host, ann, sockets):
    await ann.say("new 1")
    socket = await sockets.greet(await link_for(ann))
    await ann.elsewhere(manages_server=True).say("server allow <#201>")
    assert "I play in" in await ann.refused("web")
    action = move("1>c1>1")
    assert (await socket.act(action))["wait"]
    assert not (await socket.ask("new"))["ok"]
    socket = await sockets.greet(await link_for(ann.elsewhere(channel=201)), socket.session)
    assert (await socket.act(action))["type"] == "saved"
    await ann.say("web signout")


@pytest.mark.engines
@pytest.mark.parametrize("who", ["player", "bot"])
async def test_a_table_keeps_nobody_in_a_server(host, ann, sockets, saves, who):
    socket, resources = await sockets.greet(await link_for(ann)), host.app.resources
    assert rows(saves, "SELECT name FROM members") == [("ann",)]
    if who == "player":
        await memberships.remove(resources, SERVER, ann.caller.id)
    else:
        await forget_server(resources, SERVER)
    assert not (await socket.next("state"))["state"]["profile"]["canPost"]
    await socket.send(type="ask", command="daily", game=0, version=0)
    assert (await socket.next("answer"))["ok"]
    assert rows(saves, "SELECT name FROM members") == []
    assert rows(saves, "SELECT server, channel FROM sign_ins") == [(None, None)]


async def test_what_belongs_in_chat_is_refused_at_the_table(ann, sockets):
    await ann.say("new 1")
    socket = await sockets.greet(await link_for(ann.elsewhere(manages_server=True)))
    for command in ("web", "forget confirm", "server prefix ?", "thread"):
        for typed in (False, True):
            answer = await socket.ask(command, typed=typed)
            assert answer["text"] == "That works only in Discord's chat."
    assert not (await socket.ask("board", post=True))["ok"]
