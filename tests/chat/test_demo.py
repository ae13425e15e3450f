import re
from contextlib import closing

import pytest

from bot.hosting.demo import NAMES, DemoServer
from data.engines import open_database
from tests.databases import stored_save
from tests.lines import winning_commands


@pytest.fixture
async def database(compiled, saves):
    async with open_database(saves) as opened:
        yield opened


@pytest.fixture
async def demo(database, monkeypatch):
    monkeypatch.setattr("bot.hosting.demo._SAMPLES_EACH_DAY", 0)
    with closing(DemoServer(database)) as made:
        yield made


@pytest.fixture
def simcord_bot(demo):
    return demo.client


@pytest.mark.usefixtures("quick_solver")
async def test_the_samples_are_in_an_event(simcord_env, demo, monkeypatch):
    monkeypatch.setattr("bot.hosting.demo.HISTORY_DAYS", 1)
    monkeypatch.setattr("bot.hosting.demo._STAGES_PLAYED", ())
    guild = simcord_env.create_guild()
    channel = guild.create_text_channel("general")
    samples = {guild.add_member(simcord_env.create_user(name)).id: name for name in NAMES}
    await demo.add_history(guild.id, channel.id, samples)
    (event,) = (each.content for each in channel.history() if "Sample cup" in each.content)
    wins = dict(re.findall(r"Sample (\w+) · \d+ points · (\d)/3", event))
    assert wins == {"Owl": "3", "Fox": "2", "Elk": "1"}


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
