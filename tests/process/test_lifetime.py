"""Starting, stopping, dying, and sharing a database."""

import asyncio
import random

import psutil
import pytest

from freecell.deals import deal
from freecell.variants import AutoPlay
from tests.lines import winning_commands
from tests.loopback import Loopback
from tests.loopback.process import BotProcess
from tests.process.conftest import moves_shown
from tests.process.kills import kill_repeatedly

pytestmark = pytest.mark.usefixtures("compiled")


@pytest.mark.engines
async def test_sigkill_at_random_moments_loses_no_answered_move(saves):
    async with Loopback(channel_rate=None) as discord, BotProcess(discord, saves) as bot:
        gamblers = await kill_repeatedly(discord, bot, random.Random(1), kills=3)
    assert sum(gambler.moves_made for gambler in gamblers) > 0


async def test_sigkill_between_a_winning_move_and_its_reply(saves):
    *line, last = winning_commands(deal(1), AutoPlay.SAFE)
    async with Loopback() as discord, BotProcess(discord, saves) as bot:
        ann = discord.add_player()
        await ann.say(ann.dm, "new 1")
        await ann.say(ann.dm, ", ".join(line))
        discord.inject("POST", "/messages", hook=lambda _: bot.kill(), cut=True)
        ann.say(ann.dm, last)
        await bot.exit_code()
        await bot.start()
        assert "is won" in (await ann.say(ann.dm, last)).text
        assert "You won" in (await ann.say(ann.dm, "board")).text
        assert "1 won of 1 played" in (await ann.say(ann.dm, "stats")).text


async def test_sigterm_finishes_what_is_in_hand(saves):
    async with Loopback() as discord, BotProcess(discord, saves) as bot:
        ann = discord.add_player()
        await ann.slash(ann.dm, "new", deal=1)
        discord.inject("POST", "/messages", hook=lambda _: bot.terminate(), delay=1)
        assert moves_shown(await ann.say(ann.dm, "m 3 c1")) == 1
        assert await bot.exit_code() == 0
        assert len(ann.dm.bot_messages) == 1
        assert "Traceback" not in bot.output


@pytest.mark.engines
async def test_two_shards_share_one_database_and_one_player(saves):
    async with (
        Loopback(shards=2) as discord,
        BotProcess(discord, saves, shard=0),
        BotProcess(discord, saves, shard=1),
    ):
        channels = [discord.add_channel(discord.add_guild(shard=shard)) for shard in (0, 1)]
        ann = discord.add_player()
        await ann.slash(channels[0], "new", deal=1)
        await ann.slash(channels[1], "move", move="3 c1, 4 c3")

        async def shuffle(channel, here, there):
            moves = [f"{here} {there}", f"{there} {here}"] * 20
            return [moves_shown(await ann.slash(channel, "move", move=move)) for move in moves]

        first, second = await asyncio.gather(
            shuffle(channels[0], "c1", "c2"), shuffle(channels[1], "c3", "c4")
        )
        assert sorted(first + second) == list(range(3, 83))
        board = await ann.slash(channels[0], "undo", count=81)
        assert "c1 2 hearts, c2 empty, c3 empty" in board.attachments[0].alt


async def test_without_the_intent_the_bot_starts_and_tells_the_host(saves):
    async with Loopback(message_content=False) as discord, BotProcess(discord, saves) as bot:
        ann, channel = discord.add_player(), discord.add_channel(discord.add_guild())
        assert "cannot read this chat" in (await ann.slash(channel, "new", deal=1)).text
        assert moves_shown(await ann.say(channel, f"<@{discord.bot.id}> m 3 c1")) == 1
        assert "Message Content intent is off" in bot.output
        assert discord.gateway.counts["identify"] == 1


async def test_an_intent_refused_by_the_gateway_is_dropped(saves):
    async with Loopback() as discord:
        discord.inject(
            "GET", "/gateway/bot", hook=lambda _: setattr(discord, "message_content", False)
        )
        async with BotProcess(discord, saves) as bot:
            await discord.ready()
            ann = discord.add_player()
            assert moves_shown(await ann.say(ann.dm, "new 1")) == 0
            assert "Message Content intent is off" in bot.output


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "wrong.secret"}, "Reset Token"),
        ({"FREECELL_SHARD_IDS": "0,1"}, "below FREECELL_SHARD_COUNT"),
        ({"FREECELL_SHARD_COUNT": "many"}, "FREECELL_SHARD_COUNT: Input should be a valid integer"),
    ],
)
async def test_a_wrong_setting_gets_advice_and_no_traceback(saves, settings, advice):
    async with Loopback() as discord:
        bot = BotProcess(discord, saves, **settings)
        assert await bot.run() == 2
        assert advice in bot.output
        assert not any(word in bot.output for word in ("Traceback", "wrong.secret", discord.token))


async def test_a_damaged_database_stops_the_start_untouched(saves):
    saves.write_bytes(b"rubbish" * 1000)
    async with Loopback() as discord:
        bot = BotProcess(discord, saves)
        assert await bot.run("run") == 2
        assert "Restore a backup" in bot.output
        assert "Traceback" not in bot.output
        assert not discord.requests
    assert saves.read_bytes() == b"rubbish" * 1000


async def test_doctor_reports_each_part(saves):
    async with Loopback(message_content=False) as discord:
        healthy = BotProcess(discord, saves)
        assert await healthy.run("doctor") == 0
        states = [line.split()[:2] for line in healthy.output.splitlines()]
        parts = ["settings", "database", "solver", "token"]
        assert states[:5] == [*(["ok", part] for part in parts), ["note", "intent"]]
        saves.write_bytes(b"rubbish" * 1000)
        ill = BotProcess(discord, saves, DISCORD_TOKEN="wrong")
        assert await ill.run("doctor") == 1
        assert [line.split()[1] for line in ill.output.splitlines() if "FAIL" in line] == [
            "database",
            "token",
        ]


async def test_a_backup_of_a_running_bot_restores_as_documented(saves):
    copy = saves.with_name("copy.db")
    async with Loopback() as discord, BotProcess(discord, saves) as bot:
        ann = discord.add_player()
        await ann.say(ann.dm, "new 1")
        await ann.say(ann.dm, "m 3 c1")
        assert await BotProcess(discord, saves).run("backup", str(copy)) == 0
        await ann.say(ann.dm, "m 4 c2")
        await bot.kill()
        for stale in saves.parent.glob("saves.db*"):
            stale.unlink()
        copy.rename(saves)
        await bot.start()
        assert moves_shown(await ann.say(ann.dm, "board")) == 1


def drawing_process(bot):
    """The boards', and not the replays', which has a lower priority."""
    parent, *children = bot.family
    workers = (child for child in children if "spawn_main" in " ".join(child.cmdline()))
    return min(workers, key=lambda worker: worker.nice() - parent.nice())


async def test_a_dead_or_hung_drawing_process_is_replaced_and_none_outlives_the_bot(saves):
    async with Loopback() as discord, BotProcess(discord, saves) as bot:
        ann = discord.add_player()
        for text in ("new 1", "m 3 c1", "stats", "share", "replay", "steps", "settings"):
            assert (await ann.say(ann.dm, text)).attachments
        assert "could not be drawn" not in bot.output
        first = (await ann.say(ann.dm, "board")).attachments[0].data

        async def pictures_come_back():
            for _ in range(10):
                if attachments := (await ann.say(ann.dm, "board")).attachments:
                    return attachments[0].data == first
            return False

        drawing_process(bot).kill()
        assert await pictures_come_back()
        assert "The drawing worker died" in bot.output

        (hung := drawing_process(bot)).suspend()
        in_words = await ann.say(ann.dm, "board")
        assert not in_words.attachments
        assert "jack of diamonds" in in_words.text.lower() or "J♦" in in_words.text
        assert await pictures_come_back()
        assert "The drawing worker hung" in bot.output
        assert not is_alive(hung)
        assert "Traceback" not in bot.output
        assert "voice" not in bot.output

        parent, *children = bot.family
        parent.kill()
        await discord.until(lambda: not any(map(is_alive, children)))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


async def test_sigterm_does_not_wait_for_a_search(saves):
    """The search takes ten minutes, which is longer than the test waits for the exit."""
    async with (
        Loopback() as discord,
        BotProcess(discord, saves, module="tests.process.endless_search") as bot,
    ):
        ann = discord.add_player()
        dealing = ann.slash(ann.dm, "new")
        await discord.until(lambda: dealing.interaction.acknowledged_after)
        bot.terminate()
        await discord.until(lambda: any("restarting" in each.text for each in dealing.unread))
        assert await bot.exit_code() == 0
