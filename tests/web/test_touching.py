"""Playing by mouse and by finger, in a real browser."""

import pytest
from playwright.async_api import expect

from freecell.cards import DECK, Card
from freecell.game import play
from freecell.position import Position, empty_foundations
from freecell.solver.puzzles import shortest_win
from freecell.variants import FREECELL, AutoPlay
from tests.app.conftest import CHANNEL
from tests.app.test_puzzles import miss
from tests.lines import commands_of, import_command, spoilt_game
from tests.web.driving import DESKTOP, PHONE, SIDEWAYS, head_of, piles_of, winning_steps

pytestmark = pytest.mark.asyncio(loop_scope="session")

LONGEST = "2D 3D 4D 5D 6D 7D KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"
# Whether the page scrolls, and of each card: what shows, its rank's size, and whether it is hit.
MEASURE = """() => ({
    scrolls: [document.scrollingElement, ...document.querySelectorAll("body, main, #board")].some(
        (each) => (each.scrollTo(99, 99), each.scrollTop + each.scrollLeft > 0)),
    cards: [...document.querySelectorAll("[data-card]")].map((card) => {
        const { x, y, width, height } = card.getBoundingClientRect();
        const index = card.querySelector(".index, .corner use");
        return {
            hit: [0.2, 0.8].every(
                (share) => document.elementFromPoint(x + width / 2, y + height * share) === card),
            whole: index.getBoundingClientRect().bottom <= y + height + 0.5,
            print: index.matches("use")
                ? parseFloat(getComputedStyle(card.querySelector(".rank"), "::before").fontSize)
                : parseFloat(getComputedStyle(index).fontSize),
        };
    }),
})"""


def with_first_column(text):
    first = tuple(map(Card.parse, text.split()))
    others = [card for card in DECK if card not in first]
    columns = (first, *(tuple(others[n::7]) for n in range(7)))
    return Position(FREECELL, columns, (None,) * 4, empty_foundations(FREECELL))


async def test_a_newcomer_gets_a_game_and_a_tap_makes_the_natural_move(ann, sit):
    table = await sit(ann, PHONE)
    await table.press("Play", "#side")
    await table.says("Tap a card")
    game = (await ann.say("new 1")).game
    await table.shows(game.position)
    for card in ("2H", "8C", "3D"):
        await table.card(card).tap()
    await table.saved()
    tapped = (await ann.say("board")).game
    await ann.say("undo all")
    assert (await ann.say("m 2h, 8c, 3d")).game.position == tapped.position


async def test_a_double_click_moves_one_card_and_a_buried_one_says_why_not(ann, sit):
    await ann.say("new 1")
    table = await sit(ann)
    box = await table.card("6S").bounding_box()
    await table.page.mouse.dblclick(box["x"] + 20, box["y"] + 20)
    await table.says("Move 1 ", "#progress")
    await table.card("JD").click()
    await table.says("cannot move with the cards on it")
    await table.says("Move 1 ", "#progress")


async def test_targets_light_up_a_near_drop_counts_and_an_illegal_one_slides_back(ann, sit):
    game = (await ann.say("new 617")).game
    table = await sit(ann, reduced_motion="no-preference")
    home = await table.card("QH").bounding_box()
    await table.drag("QH", "4", drop=False)
    lit = await table.page.locator(".open").evaluate_all("(all) => all.map((e) => e.dataset.place)")
    assert lit == ["c1", "c2", "c3", "c4", "2", "3"]
    await table.page.mouse.up()
    await table.says("goes on a black King; column 4 ends in 4♥")
    await table.still()
    assert await table.card("QH").bounding_box() == home
    assert await table.piles() == piles_of(game.position)
    await table.drag("QH", "3", aside=0.7 * home["width"])
    await table.saved()
    assert str((await ann.say("board")).game.position.columns[2][-1]) == "QH"


@pytest.mark.parametrize(
    ("deal", "device"),
    [("freecell 1 3 cells", PHONE), ("halfcell 3", DESKTOP)],
    ids=["finger", "mouse"],
)
async def test_a_whole_game_by_dragging(host, ann, sit, deal, device):
    game = (await ann.say(f"new {deal}")).game
    table = await sit(ann, device)
    for position, move in winning_steps(game):
        await (table.swipe if device is PHONE else table.drag)(head_of(position, move), move.target)
        await table.shows(play(position, move, game.autoplay).position)
    await table.says("You won", "#ending")
    assert (await ann.stats())["won"] == 1
    assert host.posts == [(ann.caller.id, CHANNEL, "board")]


async def test_a_cascade_blocks_no_move_and_a_win_is_celebrated(ann, sit):
    game = (await ann.say("new 1 off")).game
    steps = list(winning_steps(game))
    await ann.say(
        ", ".join(f"m {move.source} {move.target} x{move.count}" for _, move in steps[:-9])
    )
    table = await sit(ann, reduced_motion="no-preference")
    moving = "document.getAnimations().length"
    await table.press("Finish")
    assert await table.page.evaluate(moving) > 9
    await table.page.keyboard.press("Control+z")
    await expect(table.page.locator(".flier")).to_have_count(0)
    await table.press("Redo")
    await expect(table.page.locator(".flier").first).to_be_attached()
    await table.page.keyboard.press("Escape")
    await table.press("New deal", "#ending")
    await table.says("Move 0", "#progress")
    await expect(table.page.locator(".flier")).to_have_count(0)


async def test_nothing_moves_for_those_who_ask_for_less_motion(ann, sit):
    await ann.say("new 1")
    table = await sit(ann)
    await table.page.evaluate(
        "() => { Element.prototype.animate = () => { throw Error('moved') } }"
    )
    await table.card("JD").click()
    await table.card("6S").click()
    await table.saved()
    await ann.win()
    await table.says("You won", "#ending")
    assert await table.page.evaluate("document.getAnimations().length") == 0


@pytest.mark.parametrize(
    "device", [PHONE, SIDEWAYS, DESKTOP], ids=["upright", "sideways", "desktop"]
)
async def test_the_longest_column_is_readable_without_scrolling(ann, sit, device):
    await ann.say(import_command(with_first_column(LONGEST)))
    table = await sit(ann, device)
    measured = await table.page.evaluate(MEASURE)
    assert not measured["scrolls"]
    assert all(card["hit"] and card["whole"] for card in measured["cards"])
    assert min(card["print"] for card in measured["cards"]) >= 17


async def test_every_game_and_the_players_look_and_language(ann, sit):
    await ann.say("new 1")
    table = await sit(ann, PHONE)
    for deal, cells, foundations in (
        ("forecell 2", 4, 4),
        ("halfcell 2 0 cells", 0, 2),
        ("bakers 1 2 cells", 2, 4),
    ):
        await table.shows((await ann.say(f"new {deal}")).game.position)
        await expect(table.page.locator('[data-place^="c"]')).to_have_count(cells)
        await expect(table.page.locator('[data-place="f"]')).to_have_count(foundations)
    corner = "(face) => getComputedStyle(face, '::after').content"
    assert await table.card("AD").locator(".face").evaluate(corner) == '""'
    await ann.say("settings theme wine colours four next off language de")
    await table.says("Zurück", "nav")
    await expect(table.page.locator("main")).to_have_css("background-color", "rgb(110, 31, 56)")
    await expect(table.card("AD").locator(".index")).to_have_css("color", "rgb(208, 94, 0)")
    await table.menu("Optionen")
    await table.page.get_by_label("Sprache").select_option("es")
    await table.says("Deshacer", "nav")
    await table.says("Idioma", "#side")
    assert await table.card("AD").locator(".face").evaluate(corner) == "none"


async def test_the_coach(ann, sit):
    number, spoilt, last_winnable = spoilt_game()
    await ann.say(f"new {number}")
    table = await sit(ann, PHONE)
    await table.press("Hint")
    await table.says("💡 Move")
    await table.press("Play it")
    await table.saved()
    assert (await ann.say("undo")).game.hints == 1
    await ann.say(", ".join(commands_of(spoilt, AutoPlay.SAFE)))
    await table.shows(spoilt.position)
    await table.menu("Check")
    await table.says("This position is lost")
    await table.press("rescue")
    await table.shows(spoilt.steps[last_winnable].position)
    await ann.say("redo all")
    await table.shows(spoilt.position)
    await table.menu("Review")
    await table.press("Moment 1 ›")
    await table.says("lost the game", "[data-screen=analysis]")
    await table.press("Try from here")
    await table.says("Practice", "#title")
    await table.menu("Back to my game")
    await table.shows(spoilt.position)


async def test_the_menu_leads_to_other_games_and_the_rules(ann, sit):
    first = (await ann.start("new 1")).game
    table = await sit(ann, PHONE)
    await table.menu("Choose a game…")
    await table.page.locator("dialog").get_by_label("Cells").select_option("2")
    await table.page.get_by_role("combobox", name="Game").select_option("halfcell")
    await table.page.get_by_label("Deal number").fill("9" * 12)
    await table.press("Deal")
    await table.says("Deals are numbered", "dialog")
    await table.page.get_by_label("Deal number").fill("7")
    await table.press("Deal")
    await table.says("HalfCell (2 cells) #7", "#title")
    for item, text in ("Rules", "two foundations"), ("Run limit", "(2 + 1) = 3"):
        await table.menu(item)
        await table.says(text, "dialog")
        await table.press("Close")
    await table.menu("Today's daily")
    await table.says("Closes", "#standing")
    await table.press("Hint")
    await table.says("This counts as help", "dialog")
    await ann.say("daily freecell")
    await expect(table.page.locator("dialog")).to_be_hidden()
    assert not (await ann.say("board")).game.helped
    await table.menu("My games")
    await table.page.get_by_role("button", name="FreeCell #1").click()
    await table.shows(first.position)
    await table.menu("Restart")
    await table.says("Move 0", "#progress")
    await table.menu("Resign")
    await table.press("Resume", "#ending")
    await expect(table.page.locator("#ending")).to_be_hidden()


async def test_a_runs_steps_are_shown_on_the_table_and_change_nothing(ann, sit):
    game = (await ann.say("new 1")).game
    steps = list(winning_steps(game))
    last = next(n for n, (_, move) in enumerate(steps) if move.count > 1)
    typed = (f"m {move.source} {move.target} x{move.count}" for _, move in steps[: last + 1])
    game, (before, run) = (await ann.say(", ".join(typed))).game, steps[last]
    table = await sit(ann, PHONE)
    await table.menu("A run in steps")
    await table.shows(before)
    for step in range(1, 2 * run.count):
        await table.says(f"Step {step} of {2 * run.count - 1}")
        await table.press("Next")
    await table.press("Done")
    await table.shows(game.position)
    assert (await ann.say("board")).game == game


async def test_sharing_to_the_channel_and_as_a_file(host, ann, sit):
    await ann.start("new 1")
    table = await sit(ann, PHONE)
    await table.menu("Share")
    async with table.page.expect_download() as saving:
        await table.page.get_by_role("link", name="Save the picture").click()
    assert (await (await saving.value).path()).read_bytes().startswith(b"\x89PNG")
    assert host.posts == []
    await table.press("Post in the channel")
    await table.says("Posted")
    assert host.posts == [(ann.caller.id, CHANNEL, "share")]


async def test_a_race_starts_at_the_table_and_a_rivals_name_stays_text(host, ann, sit):
    name = "<img src=x>**`new`"
    rival = host.seat(name)
    await ann.say("new 1")
    table = await sit(ann, PHONE)
    await ann.say("race")
    await rival.say("race join")
    await rival.say("race start")
    await table.says(f"{name} · 0/52", "#standing")
    await expect(table.page.locator("#standing :is(img, button)")).to_have_count(0)
    await expect(table.page.locator("#hint")).to_be_disabled()
    await table.says("Go!")
    for item, warning in ("Resign", "cannot be taken back"), ("New deal", "race goes on"):
        await table.menu(item)
        await table.says(warning, "dialog")
        await table.press("Cancel")
    await rival.win()
    await table.says("🏆", "#standing")


async def test_a_drop_on_a_full_cell_takes_a_free_one_and_a_hint_shifts_no_card(ann, sit):
    await ann.say("new 1")
    await ann.say("m 1 c2")
    table = await sit(ann)
    await table.drag("9C", "c2", aside=10)
    await expect(table.place("c3").locator('[data-card="9C"]')).to_be_visible()
    await table.saved()
    before = await table.card("6H").bounding_box()
    await table.press("Hint")
    await table.says("💡")
    assert await table.card("6H").bounding_box() == before


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
async def test_a_message_leaves_a_dead_ends_buttons_in_reach(ann, sit, device):
    table = await sit(ann, device)
    await table.shows((await ann.say("new forecell 1")).game.position)
    await table.menu("Check")
    await table.says("lost")
    await table.press("New deal", "#ending")
    await expect(table.page.locator("#ending")).to_be_hidden()


async def test_a_puzzle_at_the_table(host, ann, sit):
    await ann.say("new 1")
    table = await sit(ann, PHONE)
    await table.menu("A new puzzle")
    await table.says("Win in 2 · 2 left", "#progress")
    start = (await ann.say("board")).game
    await table.shows((await miss(ann)).game.position)
    await table.says("Out of moves", "#ending")
    await table.press("Try again", "#ending")
    await table.shows(start.position)
    position = start.position
    for move in shortest_win(position, 2):
        await table.swipe(head_of(position, move), move.target)
        position = play(position, move, start.autoplay).position
        await table.shows(position)
    await table.says("At try 2", "#ending")
    await table.press("A new puzzle", "#ending")
    await table.says("Win in 3", "#progress")
    await miss(ann)
    await table.press("Answer", "#ending")
    await table.says("The answer", "[data-screen=analysis]")
    assert host.posts == []


async def test_the_shared_board_at_the_table(host, ann, bob, sit):
    own = (await ann.start("new 2")).game
    table = await sit(ann, PHONE)
    await bob.say("together 1")
    await table.menu("Shared board")
    await table.says("#1 · Together", "#title")
    await table.card("6S").tap()
    await table.says("ann moved 6♠", "#standing")
    await table.card("9C").tap()
    await table.says("someone else's turn")
    await expect(table.place("2").locator('[data-card="9C"]')).to_be_visible()
    await bob.tap("9♣›c2", await bob.say("together"))
    await table.says("bob moved", "#standing")
    await expect(table.page.locator("#undo")).to_be_disabled()
    await table.page.keyboard.press("Control+z")
    await table.says("Only whoever")
    await host.stop()
    await host.start()
    await table.saved()
    await table.swipe("2H", "c3")
    await table.says("ann moved 2♥", "#standing")
    assert (await bob.say("together")).board.facts.game.moves == 3
    await table.page.reload()
    await table.says("#1 · Together", "#title")
    await table.menu("My own game")
    await table.shows(own.position)
    await table.page.reload()
    await table.shows(own.position)
    assert (await ann.say("board")).game.version == own.version


async def test_a_lesson_at_the_table_shows_only_its_own_cards(ann, sit):
    await ann.start("new 2")
    table = await sit(ann, PHONE)
    await table.menu("Tutorial")
    lesson = (await ann.say("tutorial")).board.cards.position
    await table.shows(lesson)
    await table.page.reload()
    await table.shows(lesson)
    await table.page.locator("#hint").tap()
    await table.says("💡 Move")
