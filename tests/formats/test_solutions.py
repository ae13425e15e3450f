import pytest

from freecell import VARIANTS, AutoPlay, Game, deal, legal_moves, parse_move
from freecell.deals import LAST_DEAL
from freecell.formats import Dialect, read, write_board, write_moves
from freecell.variants import BAKERS, FORECELL, FREECELL, HALFCELL
from tests.formats.samples import DEAL_1, ENDGAME, SOLVED_1, flattened, refusal
from tests.tables import cards, endgame, random_game, table

MOVES_1 = SOLVED_1.split("\n\n")[1]


@pytest.mark.parametrize(
    ("title", "variant", "number"),
    [
        ("617", HALFCELL, 617),
        ("#617 Ann Baker", HALFCELL, 617),
        ("#617 Ann\n========", HALFCELL, 617),
        ("# 617", HALFCELL, 617),
        ("Game #617", HALFCELL, 617),
        ("Deal 617, won in 45 moves", HALFCELL, 617),
        ("FreeCell #617", FREECELL, 617),
        ("FreeCell: 617", FREECELL, 617),
        ("# ForeCell 617", FORECELL, 617),
        ("Baker’s Game #11,982", BAKERS, 11982),
        ("1999 solutions\n\n#617\nby Ann", HALFCELL, 617),
        (f"#{LAST_DEAL}", HALFCELL, LAST_DEAL),
    ],
)
def test_titles(title, variant, number):
    bare = read(title, HALFCELL)
    assert (bare.game.position, bare.deal, bare.dialect) == (deal(number, variant), number, None)
    assert read(title + "\n", HALFCELL) == bare


@pytest.mark.parametrize("start", ["1\n", "#1 Ann\n", "FreeCell #1\n\n", DEAL_1, DEAL_1.lower()])
@pytest.mark.parametrize("moves", [SOLVED_1, MOVES_1, MOVES_1.upper()], ids=["all", "bare", "caps"])
def test_freecell_solvers_output(start, moves):
    for text in (start + moves, flattened(start + moves), f"```\n{start}{moves}\n```"):
        imported = read(text, FREECELL)
        assert imported.game.position.won
        assert (imported.dialect, imported.game.moves) == (Dialect.EXPLICIT, 127)


def test_an_exported_board_and_its_solution_on_one_line():
    assert read(flattened(write_board(deal(1)) + SOLVED_1), BAKERS).game.position.won


def test_a_catalogue_leaves_out_safe_moves_and_may_run_past_the_win():
    imported = read(ENDGAME + "1h 4a 12 34\n", FREECELL)
    assert imported.game.position.won
    assert (imported.dialect, imported.game.moves) == (Dialect.CATALOGUE, 1)


def test_into_an_empty_column():
    start = endgame(1, left=40, columns=6, cells=2)
    run = cards("KS QH JS TH")
    columns = [tuple(card for card in pile if card not in run) for pile in start.columns]
    assert not set(run) & set(start.cells)
    columns[0] += run
    board = write_board(type(start)(FREECELL, tuple(columns), start.cells, start.foundations))

    def moved(text):
        return read(board + text, FREECELL).game.steps[1].cards

    assert moved("18") == run[-3:]
    assert moved("# (every move written)\n18") == run[-1:]
    assert moved("18v4") == run


def test_counts_are_hexadecimal():
    run = "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S"
    game = Game.begin(table(run), AutoPlay.OFF)
    game = game.play(parse_move(game.position, "1 2 x11"), AutoPlay.OFF)
    assert write_moves(game, None).endswith("\n12vb\n")


def test_an_export_names_game_and_deal():
    game = Game.begin(deal(1), AutoPlay.OFF).play(parse_move(deal(1), "3 c1"), AutoPlay.OFF)
    assert write_moves(game, 1) == "FreeCell #1 (every move written)\n3a\n"


def test_an_unfinished_export_is_not_taken_for_a_catalogue_entry():
    exported = read("#1 (every move written)\n6a 6b", FREECELL)
    listed = read("#1\n6a 6b", FREECELL)
    assert (exported.dialect, exported.game.position.cards_home) == (Dialect.EXPLICIT, 0)
    assert (listed.dialect, listed.game.position.cards_home) == (Dialect.CATALOGUE, 3)


@pytest.mark.parametrize("mode", AutoPlay)
@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_exports_round_trip(variant, mode):
    games = [(random_game(seed, variant, mode, seed * 3 - 3), seed) for seed in range(1, 11)]
    games += [(random_game(seed, variant, mode, seed), None) for seed in range(1, 6)]
    for seed in range(10):
        game = Game.begin(endgame(seed, variant), mode)
        while game.moves < seed * 3 and (moves := legal_moves(game.position)):
            game = game.play(moves[seed % len(moves)], mode)
        games.append((game, None))
    for game, number in games:
        text = write_moves(game, number)
        for form in (text, flattened(text), text.lower(), text.upper()):
            imported = read(form, BAKERS)
            assert (imported.game.position, imported.deal) == (game.position, number)


def test_an_illegal_move_is_named_in_the_dialect_that_got_further():
    code, facts = refusal("#1\n" + MOVES_1.replace("4b 4h 3h", "4b 4b 3h"))
    assert facts.pop("reason").code == "cell_taken"
    assert (code, facts) == ("illegal_move", {"line": 13, "number": 112, "text": "4b"})


@pytest.mark.parametrize(
    ("text", "line", "number", "word"),
    [
        ("#1\n5a 5z", 2, 2, "5z"),
        ("#1 Ann 9a 5a\n5b", 1, 1, "9a"),
        ("#1\n5a\nand then\n5b", 3, 2, "and"),
        ("#1 5a oops\n5b", 1, 2, "oops"),
        ("#1\n5a oops\n5b", 2, 2, "oops"),
        ("#1\n5a5b5", 2, 3, "5"),
        ("Mine\n1:5r5r5z", 2, 3, "5z"),
        (DEAL_1 + "5a qh", 9, 2, "qh"),
    ],
)
def test_no_word_among_the_moves_is_passed_over(text, line, number, word):
    assert refusal(text) == ("bad_move", {"line": line, "number": number, "text": word})


@pytest.mark.parametrize("number", [0, LAST_DEAL + 1, "9" * 5000], ids=["zero", "next", "huge"])
def test_no_such_deal(number):
    assert refusal(f"Mine\n#{number}") == ("no_such_deal", {"line": 2, "last": LAST_DEAL})


def test_moves_need_a_deal():
    assert refusal("5a 5b\n58 6b") == ("no_start", {})


def test_the_limit_on_moves():
    assert read("#1\n1a ab ba", FREECELL, max_moves=3).game.moves == 3
    assert refusal("#1\n1a ab\nba", max_moves=2) == ("too_many_moves", {"line": 3, "limit": 2})
