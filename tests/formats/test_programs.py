"""What other programs write, made here from games of our own or by running the program."""

import pytest

from freecell import AutoPlay, Game, deal, solver
from freecell.formats import Dialect, read, write_board, write_moves
from freecell.intents import resolve
from freecell.moves import CELLS, COLUMNS, HOME, Area
from freecell.notation import Intent
from freecell.variants import BAKERS, FREECELL, HALFCELL
from tests.formats.samples import (
    DEAL_1,
    SOLVED_1,
    fc_solve,
    flattened,
    notes,
    refusal,
)
from tests.lines import commands_of
from tests.tables import random_game, table

WON_1 = read("#1\n" + SOLVED_1, FREECELL).game
TWO_MOVES = read("#1 3a 32", FREECELL).game


def before_and_step(game):
    return [
        (before.position, step) for before, step in zip(game.steps, game.steps[1:], strict=False)
    ]


@pytest.mark.parametrize("options", ["", "-p", "-sam", "-p -t -sam", "-p -sam -sn", "-sam -snx"])
def test_freecell_solvers_boards(options):
    output = fc_solve(DEAL_1, options)
    for text in (output, f"Game 1\n{DEAL_1}{output}", *[flattened(output)] * ("-p" in options)):
        imported = read(text, HALFCELL)
        assert (imported.game.start, imported.game.position.won) == (deal(1), True)
        assert (imported.dialect, imported.game.moves, imported.notes) == (Dialect.BOARDS, 127, ())


@pytest.mark.parametrize("options", ["-m", "-m -sn", "-m -snx"])
def test_freecell_solvers_moves_need_the_board_or_deal_above(options):
    board = write_board(deal(24))
    output = fc_solve(board, options)
    for text in (board + output, "#24\n" + output, flattened(board + output)):
        imported = read(text, FREECELL)
        assert (imported.game.position.won, imported.notes) == (True, ())
    assert refusal(output) == ("no_start", {})


@pytest.mark.parametrize("options", ["-sam", "-p -sam"])
def test_freecell_solvers_boards_show_the_cells(options):
    start = table("KS QS", "QH KH", cells="- JH", home=(13, 13, 10, 11)).with_cells(2)
    game = read(fc_solve(write_board(start), f"{options} --freecells-num 2"), FREECELL).game
    assert (game.start, game.position.won) == (start, True)


def test_freecell_solvers_boards_of_bakers_game():
    game = read(fc_solve(write_board(deal(24)), "-p --game bakers_game"), FREECELL).game
    assert (game.start, game.position.won) == (deal(24, BAKERS), True)


def test_each_board_must_follow_from_the_last():
    def output(*positions):
        boards = (write_board(each).replace("# FreeCell", "") for each in positions)
        return ("=" * 20 + "\n").join(boards)

    first, second, third = (step.position for step in TWO_MOVES.steps)
    assert read(output(first, second, third), FREECELL).game.position == third
    assert refusal(output(first, third)) == ("board_mismatch", {"line": 13})
    assert (
        refusal(write_board(deal(2)) + SOLVED_1[:24] + output(first, second))[0] == "board_mismatch"
    )


def test_a_count_that_is_not_written_is_found_if_it_wins():
    start = table("JH KS QH JS", "KH QS", home=(13, 13, 10, 10))
    text = "(every move written)\n" + write_board(start) + "13 1h 3h 3h 2h 2h 3h"
    assert read(text, FREECELL).game.position.won


@pytest.mark.parametrize(
    "text",
    [
        "1:3r32",
        "#1 3r32",
        "#1\n3r 32",
        "Look: https://cards.example/play?deal=1:3r32",
        "1:3a32",
        "#1\n3a32",
    ],
)
def test_packed_moves(text):
    imported = read(text, FREECELL)
    assert (imported.game.position, imported.deal, imported.game.moves) == (
        TWO_MOVES.position,
        1,
        2,
    )


def packed_win(number, mode):
    """None if the solver's line takes less than it could into an empty column."""
    game, waiting, text = Game.begin(deal(number), mode), [], f"{number}:"
    for move in solver.solve(game.position, mode, short=True, width=20).moves:
        target = Area.CELL if move.target in CELLS else move.target
        if resolve(game.position, Intent(move.source, target)) != move:
            return None
        card = game.position.cards_at(move.source)[-1]
        text += "abcd"[waiting.index(card)] if move.source in CELLS else str(move.source)
        text += {Area.CELL: "r", HOME: "h"}.get(target, str(target))
        game = game.play(move, mode)
        waiting = [each for each in (*waiting, card) if each in game.position.cells]
    return text, game


@pytest.mark.parametrize("mode", AutoPlay)
def test_packed_cells_close_up_in_each_mode_of_autoplay(mode):
    text, game = next(filter(None, (packed_win(number, mode) for number in range(1, 40))))
    imported = read(text, HALFCELL)
    assert (imported.dialect, imported.game.moves) == (Dialect.PACKED, game.moves)
    assert (imported.game.start, imported.game.position.won) == (game.start, True)


@pytest.mark.parametrize("moves", ["1. 3a 2. 32", "1) 3a\n2) 32", "3-a, 3->2.", "Solution: 3A 32"])
def test_numbered_and_punctuated_moves(moves):
    assert read(f"#1\n{moves}", FREECELL).game == TWO_MOVES


def test_moves_that_name_their_cards():
    lines = []
    for before, step in before_and_step(WON_1):
        target = step.move.target
        parent = before.cards_at(target)[-1:] or ["empty pile"]
        where = {Area.CELL: "to temp", Area.FOUNDATION: "out"}.get(target.area, f"to {parent[0]}")
        lines.append(f"{step.cards[0]} {where}\n")
    for text in (DEAL_1 + "".join(lines), flattened("#1 " + "".join(lines))):
        imported = read(text, FREECELL)
        assert (imported.dialect, imported.game.moves) == (Dialect.CARDS, 127)
        assert imported.game.position.won
    assert refusal("#1\n2H to temp\n8D sideways\n8D to 9C") == (
        "bad_move",
        {"line": 3, "number": 2, "text": "8D"},
    )


@pytest.mark.parametrize("variant", [FREECELL, HALFCELL], ids=["freecell", "halfcell"])
def test_this_programs_own_moves(variant):
    game = random_game(3, variant, variant.default_autoplay, 30)
    commands = commands_of(game, variant.default_autoplay)
    chain = "m " + ", ".join(command.removeprefix("m ") for command in commands)
    for text in (
        f"#3: winnable in 30 moves (0.3 ms)\n{chain}",
        f"#3 {chain}",
        "\n".join(["#3", *commands]),
    ):
        imported = read(text, variant)
        assert (imported.game, imported.dialect, imported.notes) == (game, Dialect.TYPED, ())


def test_a_table_of_moves_with_the_cards_that_went_home():
    game = read("#1\n1|6a|3D|f|\n2|6b|2C|f|AC-2C;AS\n", FREECELL).game
    assert game.position == read("#1 6a 6b", FREECELL).game.position
    assert (game.moves, game.position.cards_home) == (2, 3)


def kpatience(game, current, kind="freecell"):
    ranks = "ace two three four five six seven eight nine ten jack queen king"

    def move(place, moved):
        slot = moved[0].suit if place == HOME else place.slot
        pile = ("store", "freecell", "target")[place.area]
        tags = (
            f'<card suit="{c.suit.name.lower()}" rank="{ranks.split()[c.rank - 1]}"/>\n'
            for c in moved
        )
        return f'<move pile="{pile}{slot}">\n{"".join(tags)}</move>\n'

    states = ["".join(map(move, COLUMNS, game.start.columns))]
    states += (move(step.move.target, step.cards) for step in game.steps[1:])
    mark = ' current="true"'
    body = "".join(
        f"<state{mark * (n == current)}>\n{text}</state>\n" for n, text in enumerate(states)
    )
    head = f'<?xml version="1.0"?>\n<kpat-game game-type="{kind}" deal-number="1">\n'
    return f"{head}{body}</kpat-game>\n"


def test_kpatience():
    assert read(kpatience(WON_1, 127), HALFCELL).game == WON_1
    undone = read(kpatience(WON_1, 125), FREECELL)
    assert (undone.game.steps, notes(undone)) == (WON_1.steps[:126], [("taken_back", {"count": 2})])
    padded = kpatience(WON_1, -1).replace("</kpat-game>", "<state/>" * 1000 + "</kpat-game>")
    assert notes(read(padded, FREECELL)) == []
    assert refusal(kpatience(WON_1, 127)[:9000])[0] == "broken_file"
    assert refusal(kpatience(WON_1, 0, "spider")) == ("other_game", {"line": 2, "text": "spider"})


@pytest.mark.parametrize("variant", [FREECELL, HALFCELL], ids=["freecell", "halfcell"])
@pytest.mark.parametrize("mode", [AutoPlay.SAFE, AutoPlay.EAGER])
def test_an_export_at_the_limit_comes_back_with_its_automatic_moves(variant, mode):
    longer = 0
    for seed in range(1, 9):
        game = random_game(seed, variant, mode, 25)
        text = write_moves(game, seed)
        imported = read(text, FREECELL, max_moves=game.moves).game
        assert imported.position == game.position
        assert imported.moves <= game.moves
        longer += read(text, FREECELL).game.moves > game.moves
    assert longer


def test_moves_past_the_limit_are_refused():
    text = "#1 (every move written)\n1a " + "ab ba " * 2499 + "ab"
    assert read(text, FREECELL).game.moves == 5000
    for extra in (" ba", " ba ab" * 26, " ba ab" * 100):
        assert refusal(text + extra) == ("too_many_moves", {"line": 2, "limit": 5000})
