from contextlib import closing

import pytest

from bot.hosting.demo import DemoServer
from data.engines import open_database
from tests.databases import stored_save
from tests.lines import winning_commands


@pytest.fixture
async def database(compiled, saves):
    async with open_database(saves) as opened:
        yield opened


@pytest.fixture
async def simcord_bot(database, monkeypatch):
    monkeypatch.setattr("bot.hosting.demo._SAMPLES_EACH_DAY", 0)
    with closing(DemoServer(database)) as demo:
        yield demo.client


async def test_tomorrow_closes_contests_and_sends_reminders(simcord_env, database):
    guild = simcord_env.create_guild()
    channel = guild.create_text_channel("general")
    ann = guild.add_member(simcord_env.create_user("ann"))
    for text in ("!challenge", "!race", "!reminder on", "!daily halfcell"):
        await ann.send(channel, text)
    save = await stored_save(database, ann.id)
    await ann.send_dm(", ".join(winning_commands(save.position, save.autoplay)))
    for _ in range(3):
        await ann.slash(channel, "tomorrow")
    assert not any("Join" in str(each.components) for each in channel.history())
    assert any("ended with no rival" in each.content for each in channel.history())
    assert "Stop reminders" in str(ann.user.dm_channel.history()[-1].components)
