"""What counts: help, undos, streaks, par and bests."""

import asyncio
from dataclasses import replace

import pytest

from bot.service.contests.races import MOST_RACERS
from bot.service.workers import limits
from bot.views.reply import Tap
from data.races import RaceStage
from freecell.deals import deal
from freecell.game import play
from freecell.intents import parse_move
from tests.databases import rows
from tests.lines import commands_of, import_command, spoilt_game, winning_commands

pytestmark = pytest.mark.engines


def swapped(position):
    first, second, *others = position.columns
    return replace(position, columns=(second, first, *others))


async def waste_moves(seat, pairs=1):
    await seat.say("m 1 c1")
    await seat.say("m " + ", ".join(["c1 c2, c2 c1"] * pairs))


async def start_race(*racers):
    lobby = await racers[0].say("race halfcell")
    for racer in racers[1:]:
        await racer.tap("Join", lobby)
    race = (await racers[0].say("race start")).race
    for racer in racers:
        await racer.say("board")
    return race


async def test_joining_at_once_stops_at_the_cap(ann, seat):
    lobby = await ann.say("race halfcell")
    replies = await asyncio.gather(*(seat(f"p{n}").tap("Join", lobby) for n in range(40)))
    assert sum(reply.ok for reply in replies) == MOST_RACERS - 1
    assert len((await ann.say("race")).race.racers) == MOST_RACERS


@pytest.mark.parametrize("order", [1, -1])
async def test_a_leave_and_a_start_at_once_give_no_race_of_one(ann, bob, order):
    lobby = await ann.say("race halfcell")
    lobby = await bob.tap("Join", lobby)
    taps = [(ann, "Start"), (bob, "Leave")][::order]
    await asyncio.gather(*(player.tap(label, lobby) for player, label in taps))
    race = (await ann.say(f"race {lobby.race.id}")).race
    assert (race.stage, len(race.racers)) in {(RaceStage.RUNNING, 2), (RaceStage.LOBBY, 1)}


async def test_one_players_leaving_changes_no_other_record(ann, bob, seat, clock, saves):
    cy = seat("cy")
    race = await start_race(ann, bob, cy)
    await bob.say("m 1 c")
    for racer in (ann, cy):
        clock.advance(seconds=10)
        await racer.win()
    clock.advance(minutes=20)
    await bob.say(f"race {race.id}")
    for number in (1, 2, 3):
        clock.advance(minutes=1)
        await bob.say(f"new halfcell {number}")
        await bob.win()
    before = await bob.stats(), rows(saves, "SELECT revision FROM races")
    clock.advance(minutes=1)
    await ann.say("forget")
    await ann.say("forget confirm")
    assert before[0]["streak"] == 3
    assert (await bob.stats(), rows(saves, "SELECT revision FROM races")) == before
    result = (await bob.say(f"race {race.id}")).text
    assert "`2.` cy" in result
    assert "🏆" not in result


async def test_a_race_ends_after_two_hours_however_busy(ann, bob, clock):
    race = await start_race(ann, bob)
    await ann.say("m 1 c1")
    for turn in range(11):
        clock.advance(minutes=10)
        await ann.say("m c2 c1" if turn % 2 else "m c1 c2")
    clock.advance(minutes=9)
    assert (await ann.say("race")).race.stage is RaceStage.RUNNING
    clock.advance(minutes=1)
    assert (await ann.say(f"race {race.id}")).race.stage is RaceStage.FINISHED


async def test_an_idle_racer_does_not_block_the_channel_after_the_others(ann, bob, seat, clock):
    cy = seat("cy")
    race = await start_race(ann, bob, cy)
    assert "You won the race" in (await ann.win()).text
    second = (await cy.win()).text
    assert "**place 2**. **ann** won the race" in second
    assert "You won" not in second
    clock.advance(minutes=3)
    assert (await ann.say("race")).race.id != race.id


async def test_joining_again_and_again_keeps_no_lobby_open(ann, bob, clock):
    lobby = await ann.say("race halfcell")
    for action in ("Join", "Leave", "Join"):
        await bob.tap(action, lobby)
        clock.advance(minutes=5)
    assert (await ann.tap("Join", lobby)).race.stage is RaceStage.CANCELLED


async def test_the_dailys_cards_in_another_order_are_help_even_beforehand(ann, bob):
    start = (await bob.say("daily halfcell")).game
    await ann.say(import_command(swapped(deal(await bob.deal_number(), start.variant))))
    await ann.say("hint")
    await ann.say("daily halfcell")
    assert (await ann.win()).game.result.helped
    assert "with help" in (await ann.say("share")).text


async def test_a_position_that_was_imported_and_then_played_over_is_help(ann):
    await ann.say("daily halfcell")
    reached = (await ann.say("m 8 c4")).game.position
    await ann.say(import_command(swapped(reached)))
    await ann.say("daily halfcell")
    await ann.say("undo")
    assert (await ann.win()).game.result.helped


async def test_an_import_that_reaches_the_dailys_line_is_help(ann, bob):
    save = (await bob.say("daily halfcell")).game
    first, *rest = winning_commands(save.position, save.autoplay)
    later = play(save.position, parse_move(save.position, first), save.autoplay).position
    await ann.say(import_command(later))
    await ann.say("daily halfcell")
    assert (await ann.say(", ".join([first, *rest]))).game.result.helped


async def test_unrelated_imports_and_deals_are_no_help(ann, bob):
    await bob.say(import_command(swapped(deal(5))))
    shared = await bob.say("share")
    await ann.start("daily halfcell")
    await ann.say("import halfcell #7")
    await ann.win()
    await ann.tap("Play this deal", shared)
    await ann.say("daily halfcell")
    assert not (await ann.win()).game.result.helped
    assert "with help" not in (await ann.say("share")).text


async def test_a_restart_counts_every_move_that_it_takes_back(ann):
    await ann.say("daily halfcell")
    await waste_moves(ann, pairs=4)
    await ann.say("restart")
    assert (await ann.win()).game.result.undos == 9


async def test_a_second_win_has_its_own_time_and_can_be_the_shortest(ann, clock):
    await ann.say("new halfcell 1")
    await waste_moves(ann, pairs=20)
    clock.advance(minutes=9)
    first = (await ann.win()).game
    await ann.say("restart")
    clock.advance(minutes=2)
    second = await ann.win()
    assert f"Your best on this deal**, down from {first.moves} moves" in second.text
    figures = dict((await ann.say("share")).picture.draw.keywords["facts"])
    assert (figures["Moves"], figures["Time"]) == (str(second.game.moves), "2:00")
    stats = await ann.stats()
    assert (stats["won"], stats["fewest_moves"]) == (1, second.game.moves)


async def test_a_win_says_when_it_is_the_servers_best(ann, bob, seat):
    far, cy = seat("far", server=101, channel=201), seat("cy")
    for player in (ann, bob, far, cy):
        await player.say("new halfcell 1")
    await waste_moves(ann, pairs=20)
    slow = await ann.win()
    assert "best" not in slow.text + (await far.win()).text
    await cy.say("check")
    assert "best" not in (await cy.win()).text
    assert f"server's best on this deal**, down from {slow.game.moves}" in (await bob.win()).text
    shared = await bob.say("share")
    assert "Can you beat it?" in shared.text
    assert shared.picture.draw.keywords["highlights"][0].text == "Server's best"
    assert shared.picture.draw.keywords["solved"] == deal(1, slow.game.variant)
    await ann.say("autoplay off")
    assert (await ann.tap("Play this deal", shared)).game.autoplay == "eager"


async def test_restarting_does_not_take_a_resignation_back(ann, clock):
    await ann.say("new halfcell 1")
    await ann.win()
    await ann.start("new 2")
    for text in ("resign", "restart"):
        await ann.say(text)
    assert (await ann.stats())["streak"] == 0


async def test_a_hint_that_offers_no_move_is_help_but_no_hint(ann):
    number, game, _ = spoilt_game()
    await ann.say(f"new {number}")
    await ann.say(", ".join(commands_of(game, game.start.variant.default_autoplay)))
    save = (await ann.say("hint")).game
    assert (save.hints, save.helped) == (0, True)


async def test_a_restart_has_the_par_of_a_fresh_deal(ann, bob):
    for text in ("new 1", "m 3 c1", "autoplay off"):
        await ann.say(text)
    assert (await ann.say("restart")).game.par == (await bob.say("new 1 off")).game.par > 80


async def test_a_clock_that_is_set_back_gives_no_negative_time(ann, clock):
    await ann.say("new halfcell 1")
    clock.advance(days=-1)
    assert (await ann.win()).game.seconds == 0


async def test_a_day_has_a_limit_of_stored_moves(ann, bob, clock, monkeypatch):
    monkeypatch.setattr(limits, "MOVES_PER_DAY", 20)
    await ann.say("new 1")
    await waste_moves(ann, pairs=4)
    await ann.say("restart")
    for text in ("m 1 c, 2 c", "restart", "new 2", "import #1 3a"):
        assert "today's limit of 20 moves" in await ann.refused(text)
    await bob.say("new 1")
    clock.advance(days=1)
    await ann.say("m 1 c, 2 c")


@pytest.mark.parametrize("contest", ["daily", "race", "challenge"])
@pytest.mark.parametrize("way", ["return", "resume"])
async def test_after_a_contest_there_is_a_way_back_that_keeps_the_streak(ann, bob, contest, way):
    await ann.say("new halfcell 1")
    await ann.win()
    await ann.start("new freecell 5")
    casual = (await ann.start("new halfcell 2")).game
    if contest == "race":
        await start_race(ann, bob)
    else:
        await ann.say(contest)
    if contest == "challenge":
        await ann.say("challenge play")
    won = (await ann.win()).game
    if way == "return":
        await ann.app.tap(ann.caller, Tap("return", won.owner, won.address))
    else:
        await ann.say("resume")
    assert (await ann.say("board")).game.step == casual.step
    # An open challenge stays out of the stats, which the rival could look at.
    assert (await ann.stats())["streak"] == (1 if contest == "challenge" else 2)


async def test_the_picture_of_a_win_shows_its_rank_streak_and_place(ann, bob, clock):
    def shown(reply):
        return [(each.kind.name, each.number) for each in reply.picture.draw.keywords["highlights"]]

    for _ in range(2):
        clock.advance(days=1)
        await ann.say("daily halfcell")
        won = await ann.win()
    assert shown(won)[:2] == shown(await ann.say("share"))[:2] == [("DAILY", 1), ("STREAK", None)]
    await start_race(ann, bob)
    await ann.win()
    assert shown(await bob.win())[0] == ("RACE", 2)
