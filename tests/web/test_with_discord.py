"""The real bot with a table, against the loopback Discord."""

import pytest

from bot.config import SetupError, load_settings
from tests.databases import stored_save
from tests.loopback import Loopback
from tests.loopback.process import BotProcess
from tests.web.driving import Sockets, free_port, link_in


async def test_links_are_private_and_wins_and_shares_reach_the_channel(app, saves):
    address = f"http://127.0.0.1:{free_port()}"
    settings = {"FREECELL_WEB_URL": address, "FREECELL_LOG_LEVEL": "debug"}
    async with (
        Loopback(shards=2, channel_rate=None) as discord,
        BotProcess(discord, saves, shard=0, **settings) as bot,
        BotProcess(discord, saves, shard=1, FREECELL_WEB_PORT=str(free_port()), **settings),
        Sockets() as sockets,
    ):
        here, there = (discord.add_channel(discord.add_guild(shard=shard)) for shard in (0, 1))
        ann = discord.add_player("ann")
        board = await ann.slash(here, "new", deal=1)
        tapped = await ann.click(board, "Table")
        await ann.say(here, "!web")
        await discord.until(lambda: ann.dm.bot_messages)
        assert tapped.ephemeral
        assert address in ann.dm.bot_messages[0].text
        assert not [
            each for each in here.bot_messages if address in each.text and not each.ephemeral
        ]

        def public(channel):
            return [each.text for each in channel.bot_messages if each.attachments]

        socket = await sockets.greet(link_in(tapped.text))
        await socket.win(await stored_save(app.resources.database, ann.id))
        await discord.until(lambda: ["You won" in each for each in public(here)] == [True])
        assert public(here)[0].startswith("**ann** · ")

        # This server's shard is the other process's, which gives the link and has no table open.
        link = link_in((await ann.slash(there, "web")).text)
        socket = await sockets.greet(link, socket.session)
        assert (await socket.ask("share", post=True))["ok"]
        assert "Solved FreeCell #1" in public(there)[0]
        there.guild.departed.add(ann.id)
        assert "could not post" in (await socket.ask("share", post=True))["text"]
        assert len(public(there)) == 1
    assert [each for each in (socket.session, link.partition("#")[2]) if each in bot.output] == []
    assert "Traceback" not in bot.output


@pytest.mark.parametrize(
    ("given", "address", "port"),
    [
        ("cards.example.org", "https://cards.example.org/", 8617),
        (" HTTPS://Example.org:8443/freecell ", "https://example.org:8443/freecell/", 8617),
        ("http://localhost:9000/", "http://localhost:9000/", 9000),
    ],
)
def test_the_address_is_taken_as_people_write_it(given, address, port, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FREECELL_WEB_URL", given)
    assert (load_settings().web_url, load_settings().table_port) == (address, port)


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("URL", "http://cards.example.org", "must begin with https"),
        ("URL", "https://example.org/?a=1", "plain address"),
        ("PORT", "8617", "needs FREECELL_WEB_URL"),
    ],
)
def test_a_wrong_address_names_its_cause(name, value, cause, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(f"FREECELL_WEB_{name}", value)
    with pytest.raises(SetupError, match=cause):
        load_settings()
