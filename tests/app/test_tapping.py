import pytest

from bot.views.taps import Tap
from freecell.game import play
from freecell.intents import parse_move
from freecell.moves import Area
from freecell.rules import is_idle, legal_moves
from freecell.variants import VARIANTS, AutoPlay
from tests.lines import commands_of, import_command
from tests.tables import endgame, random_game, table

RUN_TO_SPLIT = table(
    "KC QC JC TC 9C 7C 6C 8H 7S 6H", "KD QD JD TD 9D 8D 7D 6D", "KH QH JH TH 9H 7H",
    "KS QS JS TS 9S 8S 6S 8C", home=(5, 5, 5, 5),
)  # fmt: skip


def enabled(reply):
    return [button for row in reply.buttons for button in row if button.enabled]


async def reachable(seat, reply, taps=1):
    """Each move that the buttons lead to, with the fewest taps that it takes."""
    found = {}
    for button in enabled(reply):
        if button.tap.command.startswith("m "):
            found[parse_move(reply.save.position, button.tap.command)] = taps
    for button in enabled(reply):
        if button.tap.command.startswith("pick"):
            further = await reachable(seat, await seat.app.tap(seat.caller, button.tap), taps + 1)
            found |= {move: n for move, n in further.items() if n < found.get(move, 9)}
    return found


def meaning(position, move):
    return (
        move.source,
        move.count,
        move.target if position.cards_at(move.target) else move.target.area,
    )


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
async def test_the_buttons_offer_exactly_the_legal_moves_in_two_taps(ann, variant, clock):
    positions = [random_game(seed, variant, moves=seed).position for seed in range(1, 6)]
    positions += [endgame(seed, variant, left=16, columns=4, cells=2) for seed in range(5)]
    for position in positions:
        clock.advance(minutes=1)
        offered = await reachable(ann, await ann.say(import_command(position)))
        legal = [move for move in legal_moves(position) if not is_idle(position, move)]
        meanings = {meaning(position, move) for move in legal}
        assert {meaning(position, move) for move in offered} == meanings
        for move, taps in offered.items():
            splits = move.target.area is Area.COLUMN and not position.cards_at(move.target)
            assert taps <= (3 if splits else 2)
            if sum(source == move.source for source, _, _ in meanings) == 1:
                assert taps == 1


async def test_a_run_is_split_into_an_empty_column_with_a_third_tap(ann):
    await ann.say(import_command(RUN_TO_SPLIT))
    await ann.say("autoplay off")
    picked = await ann.tap("6♥")
    assert picked.in_place
    assert picked.picture.draw() != (await ann.app.command(ann.caller, "board")).picture.draw()
    await ann.tap("[6]")
    move = parse_move(RUN_TO_SPLIT, "m 1 6 x2")
    assert (await ann.tap("7♠ ×2")).save.position == play(RUN_TO_SPLIT, move, AutoPlay.OFF).position


async def test_undo_redo_and_hint_are_on_every_board(ann):
    boards = [await ann.say(import_command(RUN_TO_SPLIT))]
    boards += [
        await ann.tap(label) for label in ("6♥", "[6]", "Cancel", "More…", "Resign", "Resume")
    ]
    boards.append(await ann.win())
    for board in boards:
        assert [button.label for button in board.buttons[-1][:3]] == ["Undo", "Redo", "Hint"]
        assert len(board.buttons) <= 5
        assert max(map(len, board.buttons)) <= 4


async def test_a_hint_plays_with_one_tap_and_a_win_deals_again_with_one(ann):
    await ann.say("new 1")
    line = (await ann.tap("Hint")).save.line
    assert (await ann.tap("Play it")).save.step.move == line[0]
    won = await ann.win()
    again = await ann.tap("New deal")
    assert again.in_place
    assert (await ann.tap("New deal", won)).save == again.save


async def test_a_double_tap_counts_once_and_an_old_board_shows_the_current_one(ann):
    first = await ann.say("new 1")
    await ann.tap("6♠", first)
    again = await ann.tap("6♠", first)
    assert (again.save.moves, again.in_place) == (1, True)
    await ann.say("undo")
    assert (await ann.tap("6♠", first)).save.moves == 0
    current = (await ann.say("new halfcell 2")).save
    assert (await ann.tap("6♠", first)).save == current


async def test_a_stranger_is_offered_the_deal_and_changes_nothing(ann, bob):
    board = await ann.say("new 617")
    offer = await bob.tap("Hint", board)
    assert (offer.private, offer.in_place, offer.save) == (True, False, None)
    assert (await bob.tap("Play this deal")).save.origin.deal == 617
    assert (await ann.say("board")).save == board.save


async def test_a_shared_imported_board_can_be_played_by_others(ann, bob):
    await ann.say(import_command(RUN_TO_SPLIT))
    await ann.say("m 1 c")
    shared = await ann.say("share")
    assert (await bob.tap("Play this deal", shared)).save.position == RUN_TO_SPLIT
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
    assert last.save is None


async def test_steps_of_a_move_leave_the_save_alone_and_outlast_it(ann):
    before = (await ann.say(import_command(RUN_TO_SPLIT))).save
    first = await ann.say("steps 1 5")
    assert "takes 5 moves" in first.text
    assert (await ann.tap("Next")).save == before
    await ann.say("m 1 5")
    assert "2. **7♠" in (await ann.tap("Next", first)).text


async def test_a_replay_is_an_animation_of_the_game(ann):
    await ann.say("new 3")
    assert "no move to replay" in await ann.refused("replay")
    await ann.say(", ".join(commands_of(random_game(3, moves=5), AutoPlay.SAFE)))
    assert (await ann.say("replay")).picture.draw().startswith(b"GIF89a")


def test_the_longest_ids_fit_and_round_trip():
    tap = Tap(f"run 99 {10**9} 5000 13 c1 c2", 2**63 - 1, 10**9, 10**6, edits=True)
    assert len(tap.encode(24)) <= 100
    assert Tap.decode(tap.encode(24)) == tap
    assert Tap.decode("another bot's button") is None
