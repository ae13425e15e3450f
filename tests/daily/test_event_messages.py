"""An event's messages, from the real bot."""

import pytest

from bot.chat.jobs import live as live_jobs


def marks(channel):
    return [each.text[0] for each in channel.bot_messages if not each.ephemeral]


@pytest.mark.engines
async def test_it_is_announced_begun_and_closed_once_across_restarts_and_processes(host, ann, bob):
    boss, channel = host.discord.add_player("boss", manager=True), host.channel
    await host.seat(boss).say("server daily off")
    options = {"game": "halfcell", "deals": 1, "hours": 1, "ranking": "by time"}
    await boss.slash(channel, "event new", **options, start="13:00", name="Easy @everyone")
    await host.tick()
    (live,) = host.messages("🏆")
    assert (await ann.click(live, "Ping me at the start")).ephemeral
    await host.restart(processes=2)
    host.clock.advance(minutes=60)
    for _ in range(2):
        host.discord.expire_nonces()
        await host.tick()
    assert marks(channel) == ["🏆", "🔔"]
    assert host.messages("🔔")[0].pinged == {ann.id}
    await host.restart()
    assert (await bob.click(host.messages("🏆")[0], "Play")).ephemeral
    await host.seat(bob).win()
    await host.tick()
    assert "🥇 bob" in host.messages("🏆")[0].text
    host.clock.advance(minutes=60)
    for _ in range(2):
        await host.restart(processes=2)
        host.discord.expire_nonces()
        await host.tick()
    assert marks(channel) == ["🏆", "🔔", "🏁"]
    (final,) = host.messages("🏁")
    assert ("🥇 bob" in final.text, final.attachments[0].filename) == (True, "podium.png")
    assert not final.pinged
    assert not host.discord.violations


async def test_a_manager_names_one_in_a_box(host):
    boss = host.discord.add_player("boss", manager=True)
    panel = await boss.click(await boss.slash(host.channel, "event show"), "A new event…")
    panel = await boss.select(panel, "1 deal")
    made = await boss.submit(
        host.channel, await boss.click(panel, "Create…"), 'The "big" one', message=panel
    )
    assert 'The "big" one' in made.text
    await host.tick()
    assert "HalfCell · 1 deal" in host.messages("🏆")[0].text


@pytest.mark.parametrize("has_daily", [True, False])
async def test_a_deleted_channel_loses_no_result(host, ann, has_daily, monkeypatch):
    monkeypatch.setattr(live_jobs, "POSTING_SECONDS", 0)
    boss = host.discord.add_player("boss", manager=True)
    doomed = host.discord.add_channel(host.channel.guild)
    if not has_daily:
        await host.seat(boss).say("server daily off")
    await host.seat(boss).elsewhere(channel=doomed.id).say("event new halfcell 1 deal")
    await host.seat(ann).say("event play")
    await host.seat(ann).win()
    await host.tick()
    host.discord.delete_channel(doomed)
    await host.discord.until(lambda: not host.clients[0].get_channel(doomed.id))
    await host.tick()
    host.clock.advance(days=1)
    await host.tick()
    shown = await boss.slash(host.channel, "event show")
    assert ("🥇 ann" in shown.text, "is deleted" in shown.text) == (True, not has_daily)
    if not has_daily:
        await boss.select(shown, "Move it to this channel")
        await host.tick()
    (final,) = host.messages("🏁")
    assert "🥇 ann" in final.text
