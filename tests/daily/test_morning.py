"""What the morning post tells, and the roles that go with it."""

from dataclasses import replace
from itertools import count

import pytest

from bot.service.daily import posts
from bot.service.daily.standings import Leaderboard, Standing
from bot.service.daily.stories import Feat, Honour, Story
from bot.service.puzzles import daily as daily_puzzle
from bot.views.daily.posts import show_morning_post
from bot.views.words import words_for
from data.live_messages import Live, LiveKind, Subject
from freecell import VARIANTS, solver
from freecell.solver.difficulty import Level, Rating
from tests.lines import commands_of, verdicts
from tests.loopback.model import Permission, Role
from tests.tables import random_game


async def test_it_names_the_move_that_lost_the_deal_for_most(host, ann, bob):
    await host.seat(ann).say("daily halfcell")
    variant, number = VARIANTS["halfcell"], await host.seat(ann).deal_number()
    mode = variant.default_autoplay
    games = (random_game(seed, variant, mode, 40, number) for seed in count())
    lost = next(g for g in games if solver.solve(g.position, mode).verdict is solver.Verdict.LOST)
    for player in (ann, bob):
        await host.seat(player).say("daily halfcell")
        await host.seat(player).say(", ".join(commands_of(lost, mode)))
    host.clock.advance(days=1)
    await host.tick()
    fatal = verdicts(lost, mode).index(solver.Verdict.LOST)
    move = lost.steps[fatal].move
    card = lost.steps[fatal - 1].position.cards_at(move.source)[-move.count]
    assert f"At least 2 players lost it by putting {card.label}" in host.posts[0].text.replace(
        "\ufe0e", ""
    )


async def test_the_honour_goes_to_another_than_the_winner_and_takes_turns(host, ann, bob):
    honours = []
    for _ in range(6):
        await host.seat(ann).say("daily halfcell")
        host.clock.advance(minutes=5)
        await host.win(bob, wasted=20)
        assert "took first place from **bob**" in (await host.win(ann)).text
        host.clock.advance(days=1)
        await host.tick(upkeep=False)
        (honour,) = (line for line in host.posts[-1].text.splitlines() if "🎖" in line)
        assert "bob" in honour
        assert host.posts[-1].text.count("🔎") == 1
        honours.append(honour)
    for said in ("Fastest: **bob**, in 0:00", "no undo", "Longest streak"):
        assert any(said in each for each in honours), honours


async def test_the_first_post_of_a_month_has_the_last_ones_table(host, ann):
    host.clock.advance(days=30)
    await host.win(ann)
    for _ in range(3):
        await host.tick(upkeep=False)
        host.clock.advance(days=1)
    assert ["Last month's points:** 👑 ann" in each.text for each in host.posts] == [
        False,
        True,
        False,
    ]


async def test_without_the_puzzle_its_picture_is_the_podium(host, ann):
    await host.seat(ann).say("server puzzle off")
    await host.tick()
    (post,) = host.posts
    assert ("puzzle" in f"{post.text} {post.buttons}", post.attachments[0].filename) == (
        False,
        "podium.png",
    )


async def test_the_fullest_post_fits_one_message(host):
    live = Live(Subject(LiveKind.MORNING, 1, "2027-03-01"), 1, 1)
    many = [Standing(n, "*" * 32, rank=n, moves=400, par=40, points=3000) for n in range(1, 30)]
    boards = [Leaderboard(each, many, 999, 999) for each in VARIANTS.values()]
    full = {"podium": many[:3], "last_week": many[:5], "last_month": many[:5], "streak": 999}
    post = replace(
        await posts.morning_post(host.app.resources, live),
        today=boards,
        yesterday=boards[0],
        **full,
    )
    puzzle = replace(
        await daily_puzzle.post_for(host.app.resources, live), solvers=[("*" * 32, 12)] * 99
    )
    story = Story(
        Rating(fewest_cells=3, proved=True, level=Level.HARD), Honour(Feat.STREAK, many[0], 999)
    )
    for language in ("en", "de", "es"):
        assert len(show_morning_post(words_for(language), post, story, puzzle, {}).text) < 2000


@pytest.fixture
async def roles(host):
    """From the lowest: two plain roles, one with powers, the bot's, a plain one, and the boss's."""
    discord, guild = host.discord, host.channel.guild
    boss = discord.add_player("boss", manager=True)
    made = {
        "plain": Role(discord.new_id()),
        "fans": Role(discord.new_id(), mentionable=True),
        "mods": Role(discord.new_id(), Permission.MANAGE_GUILD),
        "bot": Role(discord.new_id(), Permission.MANAGE_ROLES, holders={discord.bot.id}),
        "high": Role(discord.new_id()),
        "boss": Role(discord.new_id(), Permission.MANAGE_ROLES, holders={boss.id}),
    }
    guild.roles += made.values()
    await host.restart()
    return boss, made


async def test_a_role_is_refused_with_what_is_lacking(host, roles):
    boss, made = roles
    lesser = host.discord.add_player("lesser", manager=True)
    for who, command, role, why in (
        (boss, "role", "mods", "carries permissions"),
        (boss, "role", "high", "My own role must be above"),
        (lesser, "role", "plain", "could not give that role yourself"),
        (boss, "ping", "plain", "cannot be pinged"),
    ):
        assert why in (await who.slash(host.channel, f"server {command}", role=made[role])).text
    everyone = await boss.say(host.channel, f"!server ping <@&{host.channel.guild.id}>")
    assert "belongs to Discord" in everyone.text


async def test_the_role_is_pinged_once_a_day(host, roles, ann):
    boss, made = roles
    await boss.slash(host.channel, "server ping", role=made["fans"])
    await host.tick()
    assert host.posts[0].pinged == {f"&{made['fans'].id}"}
    host.discord.delete_message(host.posts[0])
    await host.win(ann)
    await host.tick()
    assert not host.posts[0].pinged


@pytest.mark.engines
async def test_the_champions_role_is_taken_back_only_from_those_it_was_given_to(
    host, roles, ann, bob
):
    boss, made = roles
    role = made["plain"]
    role.holders.add(bob.id)
    await boss.slash(host.channel, "server role", role=role)
    for champion, holders in ((ann, {ann.id, bob.id}), (bob, {bob.id}), (ann, {ann.id, bob.id})):
        await host.win(champion)
        host.clock.advance(days=7)
        await host.tick(upkeep=False)
        assert role.holders == holders
    await host.seat(ann).say("forget")
    await host.seat(ann).say("forget confirm")
    await host.tick(upkeep=False)
    assert role.holders == {bob.id}


async def test_a_role_that_gains_powers_is_not_given_and_the_server_is_told_once(host, roles, ann):
    boss, made = roles
    await boss.slash(host.channel, "server role", role=made["plain"])
    made["plain"].permissions = Permission.MANAGE_GUILD
    await host.restart()
    await host.win(ann)
    host.clock.advance(days=7)
    for _ in range(2):
        await host.tick(upkeep=False)
    (warning,) = host.messages("⚠")
    assert ("carries permissions" in warning.text, made["plain"].holders) == (True, set())
    assert "carries permissions" in (await boss.slash(host.channel, "server show")).text
