import pytest

from bot.catalogues import languages
from bot.service.visibility import Address
from bot.settings import SETTINGS
from bot.views.reply import Role, Select, Style, Tap
from freecell.game import play
from freecell.intents import parse_move
from freecell.rules import is_idle, legal_moves
from freecell.variants import FREECELL, VARIANTS, AutoPlay
from tests.app.conftest import taps_of
from tests.lines import commands_of, import_command, spoilt_game
from tests.tables import endgame, random_game, table

RUN_TO_SPLIT = table(
    "KC QC JC TC 9C 7C 6C 8H 7S 6H", "KD QD JD TD 9D 8D 7D 6D", "KH QH JH TH 9H 7H",
    "KS QS JS TS 9S 8S 6S 8C", home=(5, 5, 5, 5),
)  # fmt: skip
# More moves than the buttons and the menu hold together.
LONG_RUNS = table(
    "2S KC QD JC TD 9C 8D 7C 6D 5C 4D", "2C KD QC JD TC 9D 8C 7D 6C 5D 4C",
    "2D KS QH JS TH 9S 8H 7S 6H 5S 4H", "AS AC AD AH 2H 3S 3C 3D 3H KH QS JH TS 9H 8S 7H 6S 5H 4S",
)  # fmt: skip


def enabled(reply):
    return [button for row in reply.buttons for button in row if button.enabled]


def last_row(reply):
    return [button.label for button in reply.buttons[-1]]


async def reachable(seat, reply, interactions=1):
    """Each move that the controls lead to, with the fewest interactions that it takes."""
    found = {}
    for tap in taps_of(reply).values():
        if tap.command.startswith("pick"):
            further = await seat.app.tap(seat.caller, tap)
            found = await reachable(seat, further, interactions + 1) | found
        elif tap.command.startswith("m "):
            found[parse_move(reply.game.position, tap.command)] = interactions
    return found


def meaning(position, move):
    target = move.target if position.cards_at(move.target) else move.target.area
    return move.source, move.count, target


async def most_interactions(seat, position):
    """Having checked that the controls offer exactly the legal moves."""
    board = await seat.say(import_command(position))
    position = board.game.position
    offered = await reachable(seat, board)
    legal = {
        meaning(position, move) for move in legal_moves(position) if not is_idle(position, move)
    }
    assert {meaning(position, move) for move in offered} == legal
    return max(offered.values(), default=0)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
async def test_the_controls_offer_exactly_the_legal_moves(ann, variant, clock):
    positions = [random_game(seed, variant, moves=seed).position for seed in range(1, 4)]
    positions += [endgame(seed, variant, left=16, columns=4, cells=2) for seed in range(3)]
    for position in positions:
        clock.advance(minutes=1)
        assert await most_interactions(ann, position) <= 2


@pytest.mark.parametrize("text", ["off", "on"])
async def test_moves_that_overflow_the_menu_take_two_interactions(ann, text):
    await ann.say(f"settings text {text}")
    assert await most_interactions(ann, LONG_RUNS) == 2


@pytest.mark.parametrize("cells", range(5))
async def test_every_number_of_cells_has_the_same_rows(ann, cells):
    position = random_game(2, FREECELL.with_cells(cells), moves=0).position
    assert await most_interactions(ann, position) == 1
    assert [len(row) for row in ann.last.buttons] == [3, 3, 3, 1, 3]


async def test_a_control_names_the_card_that_moves_and_where_to(ann):
    await ann.say("new 1")
    board = await ann.say("m 7 c1, 7 c2, 7 c3, 3 2, 6 3, 6 3, c2 6, 4 c2, 4 7")
    position = board.game.position
    for label, tap in taps_of(board).items():
        if tap.command.startswith("m "):
            move = parse_move(position, tap.command)
            assert label.startswith(position.cards_at(move.source)[-move.count].label)
            under = position.cards_at(move.target)
            assert not under or label.endswith(under[-1].label)


async def test_how_to_move_names_no_card_and_goes_after_the_first_win(ann):
    assert "`m 3 c1` means column 3 to cell 1" in (await ann.say("new 1")).text
    await ann.win()
    assert (await ann.say("new 2")).text == "**FreeCell #2**"
    first = (await ann.say("new halfcell 1")).text
    assert "two piles" in first
    assert "eager" not in first
    await ann.win()
    assert "two piles" not in (await ann.say("new halfcell 2")).text
    assert "auto-play `off`" in (await ann.say("new 2 off")).text


async def test_the_text_above_a_tapped_board_stays_the_same_except_in_text_mode(ann):
    await ann.say("new 1")
    texts = {(await ann.tap(label)).text for label in ("2♥›c1", "Undo", "Redo", "More…", "Back")}
    assert texts == {"**FreeCell #1**"}
    await ann.say("settings text on")
    assert "Moved 6 of spades" in (await ann.tap("6 of spades to cell 2")).text


async def test_no_button_is_green_or_spent_on_parking_an_ace(ann):
    board = await ann.say("new 2")
    moves = [button for row in board.buttons[:3] for button in row]
    assert [each.label for each in moves if each.label.startswith("A♠")] == ["A♠›🏠"]
    assert {each.style for each in moves} == {Style.PLAIN}
    assert "A♠ to cell 1" in taps_of(board)


async def test_the_menu_lists_the_likelier_moves_first(ann):
    await ann.say("settings text on")
    (menu,) = (await ann.say(import_command(RUN_TO_SPLIT))).buttons[0]
    labels = [choice.label for choice in menu.choices]
    assert labels[0].endswith("home")
    whole, split = (f"{run} to empty column 5" for run in ("8 of hearts (3 cards)", "6 of hearts"))
    assert labels.index(whole) < labels.index(split)


async def test_a_menu_of_one_choice_is_a_button(ann):
    (control,) = (await ann.say("new 1")).buttons[3]
    assert (control.label, isinstance(control, Select)) == ("Type moves…", False)


async def test_the_new_game_panel_keeps_each_choice_when_another_changes(ann):
    await ann.say("new 1")
    for label in ("More…", "New game…", "Hard", "1 cell"):
        panel = await ann.tap(label)
    assert "needs more cells" in panel.text
    assert "Deal" not in taps_of(panel)
    for label in ("Easy", "3 cells", "ForeCell", "HalfCell", "FreeCell"):
        panel = await ann.tap(label)
    assert taps_of(panel)["Deal"].command == "new freecell 3 cells easy"
    await ann.tap("Deal")
    assert taps_of(await ann.say("resign"))["New deal"].command == "new 3 cells easy"
    await ann.say("new 1")
    assert taps_of(await ann.say("resign"))["New deal"].command == "new"


async def test_the_daily_under_more_is_the_servers_featured_one(ann, seat):
    await ann.say("new halfcell 1")
    assert taps_of(await ann.tap("More…"))["FreeCell daily"].command == "daily freecell"
    await seat(manages_server=True).say("server daily <#300>")
    assert (await ann.say("daily")).game.variant == FREECELL


async def test_the_first_deal_is_easy_and_the_tutorial_is_offered_only_before_it_is_taken(ann):
    first = await ann.say("new")
    assert "· easy" in first.text
    await ann.tap("Tutorial")
    assert "Tutorial" not in taps_of(await ann.tap("Leave"))
    assert "· easy" not in (await ann.say("new")).text
    await ann.say("tutorial halfcell")
    assert "· easy" in (await ann.say("play halfcell")).text


async def test_a_column_keeps_its_place_among_the_buttons(ann):
    def sources(reply):
        return [button.tap.command.split()[1] for button in reply.buttons[0][:2]]

    assert sources(await ann.say("new 1")) == sources(await ann.tap("2♥›c1")) == ["1", "2"]


async def test_a_run_is_split_into_an_empty_column_from_the_menu(ann):
    await ann.say(import_command(RUN_TO_SPLIT))
    await ann.say("autoplay off")
    split = await ann.tap("6♥ to empty column 5")
    move = parse_move(RUN_TO_SPLIT, "m 1 5 x1")
    assert split.game.position == play(RUN_TO_SPLIT, move, AutoPlay.OFF).position
    await ann.tap("Undo")
    assert (await ann.tap("Redo")).game.position == split.game.position


async def test_the_hinted_move_is_the_one_coloured_button_and_the_hint_names_its_card(ann, clock):
    await ann.say("new 1")
    for _ in range(12):
        clock.advance(minutes=1)
        hint = await ann.tap("Hint")
        (marked,) = [b for row in hint.buttons[:3] for b in row if b.style is not Style.PLAIN]
        assert marked.label.partition("›")[0] in hint.text
        hinted = (await ann.stored()).line[0]
        assert (await ann.tap(marked.label)).game.step.move == hinted


async def test_the_moves_on_offer_owe_nothing_to_a_line_that_was_hinted(ann, bob):
    await ann.say("new 1")
    await ann.tap("Hint")
    mine = await ann.tap("Play it")
    await bob.say("new 1")
    theirs = await bob.say(f"m {mine.game.step.move.source} {mine.game.step.move.target}")
    assert list(taps_of(mine)) == list(taps_of(theirs))


async def test_the_last_row_stays_and_a_double_tap_on_more_leads_back(ann):
    await ann.start()
    for label in ("More…", "Settings", "Table: green", "Back", "More…", "New game…", "Back"):
        reply = await ann.tap(label)
        assert reply.in_place
        assert last_row(reply) == ["Undo", "Hint", "More…" if label == "Back" else "Back"]


async def test_a_finished_game_has_only_a_menu_where_the_move_buttons_were(ann):
    await ann.say("new 1")
    (menu,), *others = (await ann.win()).buttons
    rows = [[button.label for button in row] for row in others]
    assert menu.choices
    assert rows == [["New deal", "Share"], ["Undo", "Review", "More…"]]


async def test_what_posts_or_ends_a_game_is_not_a_button_under_more(seat):
    ann = seat(may_start_threads=True)
    await ann.start()
    assert "To a thread" not in taps_of(
        await ann.elsewhere(parent_channel=9).tap("More…", ann.last)
    )
    more = await ann.tap("More…")
    guarded = {"share", "replay", "thread", "resign", "restart", "race", "challenge"}
    guarded.add("daily freecell")
    assert guarded | {"leaderboard", "stats"} <= {tap.command for tap in taps_of(more).values()}
    assert not (guarded | {"new"}) & {control.tap.command for control in enabled(more)}


async def test_a_game_its_cells_and_its_difficulty_are_chosen_by_taps(ann):
    before = (await ann.start()).game
    for label in ("More…", "New game…", "HalfCell", "3 cells", "Easy"):
        assert (await ann.tap(label)).game == before
    assert "HalfCell" in (await ann.app.tap(ann.caller, taps_of(ann.last)["Rules"])).text
    dealt = await ann.tap("Deal")
    assert dealt.game.variant == VARIANTS["halfcell"].with_cells(3)
    assert "easy" in dealt.text.lower()
    for label in ("More…", "New game…", "FreeCell", "2 cells"):
        await ann.tap(label)
    assert (await ann.tap("Carry on")).game.id == before.id


async def test_a_first_board_offers_the_tutorial_and_a_later_one_the_game_put_away(ann):
    assert last_row(await ann.say("new 1"))[0] == "Tutorial"
    before = (await ann.tap("2♥›c1")).game
    await ann.say("new 2")
    assert (await ann.tap("Resume")).game.id == before.id
    await ann.start("new 3")
    await ann.tap("More…")
    assert (await ann.tap("Resume")).game.id == before.id


async def test_after_a_daily_one_button_leads_back_and_none_deals(ann):
    before = (await ann.start()).game
    await ann.say("daily")
    won = await ann.win()
    for reply in (won, await ann.tap("More…")):
        assert not {"new", "choose"} & {control.tap.command for control in enabled(reply)}
    assert (await ann.tap("Back to my game", won)).game.id == before.id


async def test_rescue_is_offered_only_where_it_works(ann):
    await ann.say("new 11982")
    await ann.say("m 1 c")
    assert "Rescue" not in taps_of(await ann.tap("Hint"))
    number, game, _ = spoilt_game()
    await ann.say(f"new {number}")
    await ann.say(", ".join(commands_of(game, AutoPlay.SAFE)))
    assert {"Rescue", "Review"} <= set(taps_of(await ann.say("check")))


async def test_a_resigned_race_offers_no_review(ann, bob):
    lobby = await ann.say("race")
    await ann.tap("Start", await bob.tap("Join", lobby))
    await ann.start("board")
    resigned = await ann.say("resign")
    assert "review" not in resigned.text
    assert "Review" not in [control.label for row in resigned.buttons for control in row]


async def test_a_setting_shows_on_the_board_at_once_typed_or_tapped(ann):
    boards = [await ann.start(), await ann.say("settings theme blue")]
    await ann.say("settings")
    boards.append(await ann.tap("High contrast: off"))
    await ann.tap("Table: blue")
    boards.append(await ann.tap("wine"))
    assert {board.role for board in boards} == {Role.BOARD}
    assert len({board.picture.draw() for board in boards}) == len(boards)
    assert (await ann.tap("Back")).picture.draw() == boards[-1].picture.draw()


@pytest.mark.parametrize("language", languages())
async def test_the_panel_lists_each_setting_once_even_before_a_first_game(ann, language):
    panel = await ann.elsewhere(locale=language).say("settings")
    (menu,) = [control for control in enabled(panel) if isinstance(control, Select)]
    shown = "\n".join([panel.text, *(choice.label for choice in menu.choices)])
    for name in SETTINGS:
        assert shown.count(f"\n{panel.words(f'setting.{name}')}:") == 1
    assert (
        await ann.app.tap(ann.caller, menu.tap._replace(command=menu.choices[1].command))
    ).in_place


async def test_a_secret_board_stays_secret_under_the_settings(ann):
    await ann.say("daily")
    assert (await ann.say("settings")).confidential
    assert (await ann.say("settings theme blue")).confidential


async def test_a_hint_plays_with_one_tap_and_a_win_deals_again_with_one(ann):
    await ann.say("new 1")
    await ann.tap("Hint")
    line = (await ann.stored()).line
    assert (await ann.tap("Play it")).game.step.move == line[0]
    won = await ann.win()
    again = await ann.tap("New deal")
    assert again.in_place
    assert (await ann.tap("New deal", won)).game == again.game


async def test_a_double_tap_counts_once_and_an_old_board_shows_the_current_one(ann):
    first = await ann.say("new 1")
    await ann.tap("6♠›c1", first)
    again = await ann.tap("6♠›c1", first)
    assert (again.game.moves, again.in_place) == (1, True)
    await ann.say("undo")
    assert (await ann.tap("6♠›c1", first)).game.moves == 0
    current = (await ann.say("new halfcell 2")).game
    assert (await ann.tap("6♠›c1", first)).game == current


async def test_a_stranger_is_offered_the_deal_and_changes_nothing(ann, bob):
    board = await ann.say("new 617")
    offer = await bob.tap("Hint", board)
    assert (offer.prefer_ephemeral, offer.in_place, offer.game) == (True, False, None)
    assert (await bob.tap("Play this deal")).game.origin.deal == 617
    assert (await ann.say("board")).game == board.game


async def test_a_shared_imported_board_can_be_played_by_others(ann, bob):
    await ann.say(import_command(RUN_TO_SPLIT))
    await ann.say("m 1 c")
    shared = await ann.say("share")
    assert (await bob.tap("Play this deal", shared)).game.position == RUN_TO_SPLIT
    assert not (await bob.tap("Remove", shared)).ok


async def test_limit_gives_the_sums(ann):
    text = (await ann.say("limit 1 2")).text
    assert "**8 cards** onto a card: (1 + 1) × 2 × 2 = 8" in text
    assert "**4 cards** into an empty column: (1 + 1) × 2 = 4" in text
    await ann.say("new forecell 1")
    assert "**1 card** onto a card" in (await ann.say("limit")).text
    assert "**2 cards** into an empty column" in (await ann.say("limit 1 2")).text
    assert "only 4 cells" in await ann.refused("limit 5 0")


async def test_the_lesson_pages_forward_and_back(ann):
    first = await ann.say("steps")
    assert "1. **5♣ → cell 1**\n2. 6♥ → cell 2\n3. 7♠ → column 2" in first.text
    for _ in range(5):
        last = await ann.tap("Next")
    assert "Column 2: J clubs, 8 hearts, 7 spades, 6 hearts, 5 clubs." in last.picture.alt
    assert [button.label for button in enabled(last)] == ["Back"]
    assert "5. **5♣" in (await ann.tap("Back")).text
    assert last.game is None


async def test_steps_of_a_move_leave_the_save_alone_and_outlast_it(ann):
    before = (await ann.say(import_command(RUN_TO_SPLIT))).game
    first = await ann.say("steps 1 5")
    assert "takes 5 moves" in first.text
    assert (await ann.tap("Next")).game == before
    await ann.say("m 1 5")
    assert "2. **7♠" in (await ann.tap("Next", first)).text


async def test_a_replay_is_an_animation_of_the_game(ann):
    await ann.say("new 3")
    assert "no move to replay" in await ann.refused("replay")
    await ann.say(", ".join(commands_of(random_game(3, moves=5), AutoPlay.SAFE)))
    assert (await ann.say("replay")).picture.draw().startswith(b"GIF89a")


def test_the_longest_ids_fit_and_round_trip():
    tap = Tap(f"run 99 {10**9} 5000 13 c1 c2", 2**63 - 1, Address(10**9, 10**6), edits=True)
    assert len(tap.encode(24)) <= 100
    assert Tap.decode(tap.encode(24)) == tap
    assert Tap.decode("another bot's button") is None
