from io import BytesIO

import numpy as np
from PIL import Image, ImageSequence

from freecell import AutoPlay, Game, Move, deal
from freecell.moves import CELLS, COLUMNS
from render import draw_replay, replay
from tests.pictures.reading import board, read_columns
from tests.tables import random_game, table


def frames(data):
    return [
        (np.asarray(frame.convert("RGB")), frame.info["duration"])
        for frame in ImageSequence.Iterator(Image.open(BytesIO(data)))
    ]


def test_each_frame_is_the_board_after_that_move():
    game = random_game(3, autoplay=AutoPlay.OFF, moves=5)
    shown = frames(draw_replay(game, title="Deal 3", detail="Move {}".format))
    assert len(shown) == 6
    for number, (step, (pixels, _)) in enumerate(zip(game.steps, shown, strict=True)):
        expected = board(step.position, last=step, title="Deal 3", detail=f"Move {number}")
        assert (pixels == expected).all()
    first, *between, last = (duration for _, duration in shown)
    assert min(first, last) > 2 * max(between)


def test_the_last_cards_go_home_one_by_one_and_the_banner_follows():
    start = table("QS KS", "KH", "KD", home=(13, 12, 12, 11))
    game = Game.begin(start, AutoPlay.SAFE).play(Move(COLUMNS[0], COLUMNS[5]), AutoPlay.SAFE)
    shown = frames(draw_replay(game, title="", detail=lambda _: "", banner=["Solved!"]))
    left = [sum(map(len, read_columns(pixels))) for pixels, _ in shown[:-1]]
    assert left == [4, 4, 3, 2, 1]
    assert (shown[-1][0][200:] == board(game.position, banner=["Solved!"])[200:]).all()


def test_a_game_with_no_moves_is_one_frame():
    game = Game.begin(deal(1), AutoPlay.SAFE)
    ((pixels, _),) = frames(draw_replay(game, title="", detail=str))
    assert read_columns(pixels) == game.position.columns


def test_a_long_game_is_thinned_to_the_size_limit_and_keeps_both_ends(monkeypatch):
    monkeypatch.setattr(replay, "MOST_BYTES", 150_000)
    game = Game.begin(deal(1), AutoPlay.OFF).play(Move(COLUMNS[0], CELLS[0]), AutoPlay.OFF)
    for number in range(999):
        game = game.play(Move(CELLS[number % 4], CELLS[(number + 1) % 4]), AutoPlay.OFF)
    data = draw_replay(game, title="", detail=str)
    assert len(data) <= 150_000
    shown = frames(data)
    assert 10 < len(shown) < 100
    assert (shown[0][0] == board(game.start, detail="0")).all()
    assert (shown[-1][0] == board(game.position, detail="1000", last=game.steps[-1])).all()
