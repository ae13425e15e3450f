"""The analysis board, and the other things that its viewer plays."""

import pytest
from playwright.async_api import expect

from data.records import Status
from freecell.game import play, played_from, wins
from freecell.rules import legal_moves
from freecell.variants import AutoPlay
from tests import extras
from tests.databases import rows
from tests.lines import commands, commands_of, spoilt_game
from tests.web.driving import DESKTOP, PHONE, head_of, link_in, winning_moves

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.usefixtures("narrow_searches")]
SAYS = "#viewer-says"


def action(table, name):
    return table.page.locator(f'[data-screen=analysis] [data-action="{name}"]')


async def analysed(seat):
    """A won game's review, as the table gets it."""
    await seat.say("new halfcell 1")
    await seat.win()
    await seat.say("review")
    return (await seat.elsewhere(at_table=True).say("review")).screen


async def open_review(table):
    if await table.page.locator('#tabs [data-action="board"]').is_visible():
        await table.to_the_cards()
    await table.menu("Review")
    await expect(action(table, "quiz")).to_be_visible()


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
async def test_a_game_is_stepped_through_and_tried_out_and_stays_as_it_was(ann, sit, saves, device):
    await ann.say("new halfcell 1")
    won = (await ann.win()).game
    table = await sit(ann, device)
    await open_review(table)
    review = (await ann.elsewhere(at_table=True).say("review")).screen
    steps = review.history.steps
    await table.shows(steps[0].position)
    await table.says(f"The best line takes {review.needed[0]}", SAYS)
    await expect(table.page.locator("#figures")).to_be_hidden()
    await table.press("One move on")
    await table.page.keyboard.press("ArrowRight")
    await table.shows(steps[2].position)
    await table.page.locator("#viewer-slider").fill("9")
    await table.shows(steps[9].position)
    costs = await table.page.locator("#viewer-moves b").all_inner_texts()
    assert sum(map(int, costs)) == review.gap
    assert not rows(saves, "SELECT id FROM attempts WHERE line_shown = 1")

    position = steps[9].position
    other = next(m for m in legal_moves(position) if m.source != steps[10].move.source)
    await table.drag(head_of(position, other), other.target)
    await table.shows(play(position, other, AutoPlay.EAGER).position)
    await table.says("it needs", SAYS)
    await table.page.keyboard.press("End")
    await table.says("0 moves to go", "#viewer-figure")
    await action(table, "back").click()
    await table.shows(position)

    await action(table, "next-moment").click()
    moment = review.moments[0]
    await table.shows(moment.position)
    await expect(table.page.locator(".arrows .better")).to_have_count(1)
    await table.page.evaluate((extras.package("axe-core") / "axe.min.js").read_text())
    found = await table.page.evaluate("axe.run()")
    assert [(each["id"], each["nodes"][0]["html"]) for each in found["violations"]] == []
    for _ in range(2):
        await table.page.locator("#viewer-speed").click()
    await action(table, "better").click()
    await table.shows(moment.instead.position)
    await table.page.reload()
    await table.shows(steps[0].position)
    await table.press("Close", "header")
    await table.shows(won.position)
    await table.says("Solved", "#ending")
    after = await ann.stored()
    assert (after.version, after.status, after.result.helped) == (won.version, Status.WON, False)
    assert rows(saves, "SELECT id FROM attempts WHERE line_shown = 1")


async def test_the_quiz_asks_first_and_takes_any_move_that_is_as_good(ann, sit):
    review = await analysed(ann)
    first = review.moments[0].first
    made = next(n for n in range(first - 1, review.game.moves) if review.costs[n + 1])
    position, played = review.history.steps[made].position, review.history.steps[made + 1].move
    best = review.line_after(made)
    # The same moves in another order.
    alike = [
        move
        for n, move in enumerate(best[1:6], 1)
        if move in legal_moves(position)
        and wins(position, (move, *best[:n], *best[n + 1 :]), AutoPlay.EAGER)
    ]
    table = await sit(ann)
    await open_review(table)
    await action(table, "quiz").click()
    await table.shows(position)
    await expect(table.page.locator(".arrows > g")).to_have_class("worse")
    await table.type(position, played)
    await table.says("the move that you made", SAYS)
    await table.type(position, [*alike, best[0]][0])
    await table.says("as good as any", SAYS)
    await action(table, "next").click()
    await action(table, "tell").click()
    await table.says("Better:", SAYS)
    await expect(table.page.locator(".arrows .better")).to_have_count(1)


async def test_a_losing_move_that_was_taken_back_is_shown_and_asked_for(ann, sit):
    number, spoilt, last = spoilt_game()
    await ann.say(f"new freecell {number}")
    await ann.say(", ".join(commands_of(spoilt, AutoPlay.SAFE)))
    for command in ("rescue", "undo all", "m 1 c1", "resign"):
        await ann.say(command)
    table = await sit(ann)
    await open_review(table)
    await action(table, "next-moment").click()
    await table.says("until you took it back", SAYS)
    await table.shows(spoilt.steps[last].position)
    await table.type(spoilt.steps[last].position, spoilt.steps[last + 1].move)
    await table.says("No win is left", SAYS)


async def test_an_open_daily_gives_one_move_at_a_time_and_only_to_its_player(ann, bob, sockets):
    await ann.say("daily halfcell")
    await ann.win()
    await ann.say("review")
    socket, other = [
        await sockets.greet(link_in((await each.say("web")).text)) for each in (ann, bob)
    ]
    screen = (await socket.ask("review"))["screen"]
    assert screen["secret"]
    assert all(len(each["better"]["steps"]) <= 8 for each in screen["moments"])
    trial = {name: screen[name] for name in ("game", "stamp")}
    trial |= {"type": "try", "after": 0, "moment": None, "steps": "", "closely": False}

    async def answer(asker, **changes):
        await asker.send(**trial | changes)
        return await asker.next("answer")

    tried = (await answer(socket))["tried"]
    assert (len(tried["steps"]), tried["needed"]) == (1, screen["needed"][0])
    assert "stay hidden" in (await socket.ask("review best"))["text"]
    for asker, changes in ((other, {}), (socket, {"after": 999}), (socket, {"steps": "c1>1>1 "})):
        refused = await answer(asker, **changes)
        assert (refused["ok"], "tried" in refused) == (False, False)
        assert "broke" not in refused["text"]


async def test_chats_button_opens_the_same_moment_whatever_game_is_current(ann, new_table):
    review = await analysed(ann)
    page = await ann.say("review 2")
    await ann.say("new 617")
    table = await new_table(PHONE)
    await table.open(link_in((await ann.tap("At the table", page)).text))
    await table.says("(2)", SAYS)
    await table.shows(review.moments[1].position)
    await ann.say("new halfcell 9")
    await ann.win()
    await table.page.goto(
        link_in((await ann.tap("At the table", await ann.elsewhere().tap("1", page))).text)
    )
    await table.says("(1)", SAYS)
    dealt = (await ann.say("new 618")).game
    await table.says("#618", "#title")
    await table.shows(review.moments[0].position)
    await table.page.keyboard.press("Escape")
    await table.shows(dealt.position)


async def test_a_replay_plays_pauses_and_needs_no_connection(ann, host, sit):
    start = (await ann.say("new 1")).game.position
    line = winning_moves(start, "safe")[:6]
    game = played_from(start, line, AutoPlay.SAFE)
    await ann.say(", ".join(commands(start, line, AutoPlay.SAFE)))
    table = await sit(ann, PHONE)
    await host.stop()
    await table.menu("Replay")
    await table.shows(game.steps[1].position)
    await table.press("Pause")
    await table.press("To the start")
    await table.card(head_of(start, line[0])).tap()
    await table.says("cannot be moved")
    await table.shows(start)
    await table.page.go_back()
    await table.shows(game.position)


async def test_a_puzzles_answer_is_played_and_a_reload_does_not_ask_again(ann, sit):
    puzzle = (await ann.say("puzzle 2")).game
    await ann.say("resign")
    table = await sit(ann)
    await table.press("Answer", "#ending")
    await table.says("2 / 2", "#viewer-figure")
    assert (await ann.stored()).helped
    await table.page.reload()
    await table.shows(puzzle.position)
    await expect(table.page.locator("[data-screen=board]")).to_be_visible()


async def test_the_winners_daily_is_shown_beside_ones_own(ann, bob, sit, clock):
    await bob.say("daily halfcell")
    await bob.win()
    own = (await ann.start("daily halfcell")).game
    clock.advance(days=1)
    table = await sit(ann)
    await table.page.goto(f"{table.page.url.partition('#')[0]}#/leaderboard/halfcell/yesterday")
    await table.press("Watch the winner")
    await table.says("bob’s win", "#viewer-title")
    await table.press("To the end")
    await table.shows(bob.last.game.position)
    await table.says("Your game · 1 move", ".beside")
    await table.press("Swap")
    await table.shows(own.position)
