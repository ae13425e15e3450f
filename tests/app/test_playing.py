import asyncio

import pytest

from bot.service.workers import limits
from data.records import Status
from freecell.cards import Card
from freecell.deals import deal
from freecell.rules import legal_moves
from freecell.variants import VARIANTS, AutoPlay
from tests.lines import commands_of, import_command, winning_commands
from tests.tables import random_game, table

pytestmark = pytest.mark.engines

SPELLINGS = [
    *("m 3 c1", "M 3 C1", "move 3 c1", "m3 c1", "m 3c1", "m 3 to c1", "m 3->c1", "m 3 → c1"),
    *("m 3 cell 1", "m 3 c1.", "!m 3 c1", "`m 3 c1`", "`!m 3 c1`", "m\u00a03\u00a0c1", "m ３ c１"),
    *(
        "m 3 c",
        "m 3",
        "m 2h",
        "m 2♥\ufe0f c",
        "/move 3 c1",
        "move m 3 c1",
        "m 2 of hearts to cell 1",
    ),
]


async def test_every_spelling_of_a_move_makes_it(ann):
    await ann.say("new 1")
    for text in SPELLINGS:
        save = (await ann.say(text)).game
        assert (save.moves, save.position.cells[0]) == (1, Card.parse("2H")), text
        await ann.say("u")


@pytest.mark.parametrize(
    ("text", "variant", "number", "mode"),
    [
        ("new #617", "freecell", 617, "safe"),
        ("NEW HalfCell 2", "halfcell", 2, "eager"),
        ("new off 3 half cell", "halfcell", 3, "off"),
        ("new Baker’s Game # 4.", "bakers", 4, "safe"),
        ("new game forecell 8589934591", "forecell", 2**33 - 1, "safe"),
    ],
)
async def test_new_reads_its_words_in_any_order(ann, text, variant, number, mode):
    save = (await ann.say(text)).game
    assert (save.variant.key, save.origin.deal, save.autoplay) == (variant, number, mode)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("m 2 1", "9♣ goes on a red 10; column 1 ends in 6♠."),
        ("m c1 2", "Cell 1 is empty."),
        ("m 1 f", "6♠ cannot go home yet: next comes A♠."),
        ("m 9 1", "There is no column `9`"),
        ("m 3 banana", "Try `m 3 c`"),
        ("m 3 c1, 4 c1", "Move 2, `4 c1`, failed, so none was made. Cell 1 already holds 2♥"),
        ("m 3 c1; 4 zz", "Move 2, `4 zz`, failed"),
        ("m", "Which move?"),
        ("hnit", "Did you mean `hint`?"),
        ("new 0", "Deals are numbered 1 to 8589934591."),
        ("new 8589934592", "Deals are numbered 1 to 8589934591."),
        ("new spider", "I do not understand `spider` after `new`"),
        ("undo", "nothing to undo"),
        ("undo 0", "1 or more"),
        ("redo", "nothing to redo"),
        ("resume", "no other unfinished game"),
        ("switch", "`switch freecell`"),
        ("autoplay sometimes", "`autoplay off`"),
        ("pick 3", "I do not know that command"),
    ],
)
async def test_a_refusal_says_why_and_changes_nothing(ann, text, reason):
    await ann.say("new 1")
    assert reason in await ann.refused(text)


async def test_a_run_too_long_gives_the_sum_and_points_to_the_lessons(ann):
    position = table(
        "9H 8S 7H 6S 5H", "TS", "KC QC JC TC 9C 8C 7C 6C 5C", "KD QD JD TD 9D 8D 7D 6D 5D",
        "KH QH JH TH 8H 6H", "KS QS", "JS", cells="9S 7S 5S", home=(4, 4, 4, 4),
    )  # fmt: skip
    await ann.say(import_command(position))
    text = await ann.refused("m 1 2")
    assert "That run is 5 cards; with 1 empty cell and 1 spare column you can move 4." in text
    assert "`limit`" in text
    assert "`steps`" in text


async def test_without_a_game_commands_say_how_to_start(ann):
    for text in (
        "m 3 c1",
        "board",
        "undo",
        "hint",
        "restart",
        "resign",
        "share",
        "export",
        "limit",
    ):
        assert "`new` deals one" in await ann.refused(text)


async def test_the_first_board_shows_a_move_that_is_legal_on_it(ann):
    for key in VARIANTS:
        text = (await ann.say(f"new {key} 2")).text
        example = text.split("type, `")[1].split("`")[0]
        assert (await ann.say(example)).game.moves == 1


async def test_each_move_of_a_chain_is_its_own_undo_step(ann):
    await ann.say("new 1")
    assert (await ann.say("m 3 c1, 3 2\n4 c")).game.moves == 3
    assert (await ann.say("undo")).game.position.cells[1] is None
    assert (await ann.say("undo 99")).game.position == deal(1)
    assert (await ann.say("redo 2")).game.moves == 2
    await ann.say("m 5 c")
    assert "nothing to redo" in await ann.refused("redo")


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
@pytest.mark.parametrize("mode", AutoPlay)
async def test_undo_and_redo_pass_through_the_same_positions(ann, variant, mode):
    game = random_game(7, variant, mode, moves=15)
    await ann.say(f"new {variant.key} 7 {mode}")
    await ann.say(", ".join(commands_of(game, mode)))
    for step in reversed(game.steps[:-1]):
        assert (await ann.say("undo")).game.step == step
    await ann.say("autoplay off")
    for step in game.steps[1:]:
        assert (await ann.say("redo")).game.step == step


async def test_a_win_is_announced_with_par_hints_and_undos(ann):
    await ann.say("new 1")
    await ann.say("hint")
    await ann.say("hint")
    await ann.say("m 3 c1, 4 c")
    await ann.say("undo 2")
    reply = await ann.win()
    assert reply.game.status is Status.WON
    assert "You won FreeCell #1" in reply.text
    assert f"{reply.game.moves} moves" in reply.text
    assert f"par {reply.game.par}" in reply.text
    assert "1 hint, 2 undos" in reply.text
    assert "is won" in await ann.refused("m 1 2")
    assert (await ann.say("undo")).game.status is Status.PLAYING


async def test_moves_listed_past_the_win_are_let_go(ann):
    await ann.say("new 1")
    line = winning_commands(deal(1), AutoPlay.SAFE)
    assert (await ann.say(", ".join([*line, "1 2"]))).game.moves == len(line)


async def test_a_position_with_no_legal_move_is_announced(ann):
    seed = next(n for n in range(1, 200) if not legal_moves(random_game(n).position))
    await ann.say(f"new {seed}")
    reply = await ann.say(", ".join(commands_of(random_game(seed), AutoPlay.SAFE)))
    assert "No legal move is left" in reply.text
    assert "No legal move" not in (await ann.say("undo")).text


@pytest.mark.parametrize("slip", ["new 2", "restart", "resign", "import #2", "new halfcell 2"])
async def test_resume_takes_back_a_slip_of_the_thumb(ann, slip):
    before = (await ann.start()).game
    await ann.say(slip)
    after = (await ann.say("resume")).game
    assert (after.id, after.step, after.status) == (before.id, before.step, Status.PLAYING)


async def test_dealing_twice_by_mistake_costs_no_game(ann):
    before = (await ann.start()).game
    await ann.say("new 2")
    await ann.say("new 3")
    assert (await ann.say("resume")).game.id == before.id
    assert (await ann.say("resume")).game.origin.deal == 3


async def test_a_resigned_game_takes_no_moves(ann):
    await ann.start()
    assert (await ann.say("resign")).game.status is Status.RESIGNED
    for text in ("m 4 c", "undo", "hint", "resign"):
        assert "You resigned" in await ann.refused(text)


async def test_each_variant_keeps_its_own_save_in_every_server(ann):
    saved = {key: (await ann.start(f"new {key} 2")).game for key in ("freecell", "halfcell")}
    away = ann.elsewhere(server=101, channel=201)
    for key, save in saved.items():
        assert (await away.say(f"switch {key}")).game == save
    assert (await ann.say("switch bakers")).game.variant.key == "bakers"


async def test_autoplay_applies_from_the_next_move_and_is_remembered_by_variant(ann):
    await ann.say("new 2 off")
    before = (await ann.say("m 1 c, 1 c")).game
    assert (await ann.say("autoplay eager")).game.position == before.position
    assert (await ann.say("new 5")).game.autoplay is AutoPlay.EAGER
    assert (await ann.say("new forecell 5")).game.autoplay is AutoPlay.SAFE
    assert "`safe`" in (await ann.say("autoplay")).text


async def test_commands_sent_at_once_apply_in_order(ann, app):
    await ann.say("new 1")
    line = winning_commands(deal(1), AutoPlay.SAFE)
    replies = await asyncio.gather(*(app.overhear(ann.caller, text) for text in line))
    assert [reply.game.moves for reply in replies] == list(range(1, len(line) + 1))


async def test_limits_on_length_chain_and_game(ann, clock):
    await ann.say("new 1")
    assert "at most 4000 characters" in await ann.refused("m 3 c1" + " " * 4000 + "x")
    assert "the limit is 250" in await ann.refused("m " + "3 c1," * 251)
    await ann.say("m 3 c1, 4 c3")
    shuffle = ", ".join(["c1 c2, c2 c1"] * 119)
    for _ in range(21):
        await ann.say(f"m {shuffle}")
    assert ann.last.game.moves == limits.MAX_GAME_MOVES
    assert "at most 5000 moves" in await ann.refused("m c1 c2")
    assert (await ann.say("undo")).ok


async def test_a_flood_is_refused_and_the_allowance_returns(ann, bob, app, clock):
    await ann.say("new 1")
    replies = [await app.command(ann.caller, "board") for _ in range(limits.COMMAND_BURST)]
    assert [reply.ok for reply in replies[-2:]] == [True, False]
    assert "too fast" in replies[-1].text
    await bob.say("new 1")
    await ann.elsewhere(in_terminal=True).say("board")
    clock.advance(seconds=1)
    await ann.say("m 3 c1")


async def test_costly_commands_run_out_before_moves_do(ann, app):
    await ann.say("new 1")
    replies = [await app.command(ann.caller, "check") for _ in range(limits.COSTLY_BURST)]
    assert [reply.ok for reply in replies[-2:]] == [True, False]
    await ann.say("m 3 c1")


async def test_a_mode_given_to_new_is_for_that_game_alone(ann):
    await ann.say("new 1 off")
    assert (await ann.say("restart")).game.autoplay is AutoPlay.OFF
    assert (await ann.say("new 1")).game.autoplay is AutoPlay.SAFE


async def test_new_says_how_to_get_back_to_a_game_that_was_not_on_the_table(ann):
    casual = (await ann.start()).game
    assert "`resume` goes back to **FreeCell #1**" in (await ann.say("daily")).text
    await ann.say("m 1 c")
    dealt = await ann.say("new 2")
    assert "`resume` goes back to **FreeCell #1**" in dealt.text
    await ann.say("resign")
    await ann.say("resume")
    assert (await ann.say("resume")).game.id == casual.id


async def test_changing_mode_cannot_buy_an_easier_par(ann):
    par = (await ann.say("new 1")).game.par
    assert (await ann.say("autoplay off")).game.par > par
    await ann.say("autoplay safe")
    await ann.say("m 3 c1")
    assert (await ann.say("autoplay off")).game.par == par
    await ann.win()
    assert (await ann.say("autoplay eager")).game.par == par
