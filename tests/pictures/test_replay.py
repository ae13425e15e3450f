import pickle
from functools import partial
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from freecell import VARIANTS, AutoPlay, Card, Game, Move, Suit, deal
from freecell.moves import CELLS, COLUMNS
from render import Highlight, HighlightKind, draw_replay
from render.parts.canvas import Canvas
from render.parts.encoders import GIF_TRAILER, gif_frames, gif_header
from render.parts.geometry import HEADER_HEIGHT
from render.parts.palette import TRANSPARENT, Ink, palette
from render.pictures.replay import FRAME_MS, sliding_scenes
from tests.pictures.reading import PLAIN, board, frames, read_columns, where
from tests.tables import random_game, table


def short_win():
    start = table("QS KS", "KH", "KD", home=(13, 12, 12, 11))
    return Game.begin(start, AutoPlay.SAFE).play(Move(COLUMNS[0], COLUMNS[5]), AutoPlay.SAFE)


def long_win(moves):
    """Whole runs moved across the table, and then all 52 cards going home by themselves."""
    runs = [
        " ".join(str(Card(rank, Suit(suit ^ rank % 2))) for rank in range(13, 0, -1))
        for suit in Suit
    ]
    game = Game.begin(table(*runs), AutoPlay.OFF)
    for number in range(moves):
        ends = (COLUMNS[0], COLUMNS[7])[:: -1 if number % 2 else 1]
        game = game.play(Move(*ends, 3), AutoPlay.SAFE if number == moves - 1 else AutoPlay.OFF)
    return game


def test_the_frames_that_rest_are_the_positions_of_the_game():
    game = random_game(3, autoplay=AutoPlay.OFF, moves=5)
    shown = frames(draw_replay(game, title="Deal 3", detail="Move {}".format))
    resting = [pixels for pixels, duration in shown if duration > FRAME_MS]
    for number, (step, pixels) in enumerate(zip(game.steps, resting, strict=True)):
        assert read_columns(pixels) == step.position.columns
        expected = board(step.position, title="Deal 3", detail=f"Move {number}")
        assert (pixels[:200] == expected[:200]).all()


def test_a_card_slides_from_its_column_to_its_cell():
    game = Game.begin(deal(1), AutoPlay.OFF).play(Move(COLUMNS[7], CELLS[0]), AutoPlay.OFF)
    _, *between, _ = frames(draw_replay(game, title="", detail=str))
    path = [np.argwhere(where(pixels, Ink.GOLD_FACE)).mean(axis=0) for pixels, _ in between]
    assert len(path) == 4
    assert (np.diff(path, axis=0) < -40).all()


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
@pytest.mark.parametrize("in_air", [1, 4])
def test_every_card_is_in_one_place_in_every_frame(variant, in_air):
    game = random_game(5, variant, AutoPlay.EAGER)
    scenes = list(sliding_scenes(game, in_air))
    for scene in scenes:
        lying = scene.lying
        piles = (*lying.columns, *lying.foundations, filter(None, lying.cells))
        cards = [card for pile in (*piles, *(f.cards for f, _ in scene.flying)) for card in pile]
        assert len(cards) == len(set(cards)) == 52
    assert (scenes[0].lying, scenes[-1].lying) == (game.start, game.position)


def test_a_win_ends_with_bouncing_cards_and_then_the_celebration():
    words = {"banner": ["Solved!", *"1234"], "highlights": [Highlight(HighlightKind.BEST, "!")] * 4}
    *shown, (last, _) = frames(draw_replay(short_win(), title="", detail=["", ""], **words))
    covered = [where(pixels, Ink.FACE).sum() for pixels, _ in shown[-20:]]
    assert covered[0] < covered[9] < covered[19]
    assert (last == board(short_win().position, **words)).all()


def test_fifty_moves_slide_within_fifteen_seconds_and_two_megabytes():
    data = draw_replay(long_win(50), title="FreeCell #1", detail="Move {}".format, banner=["Won"])
    image, durations = Image.open(BytesIO(data)), []
    for frame in range(image.n_frames):
        image.seek(frame)
        durations.append(image.info["duration"])
    assert len(data) < 2_000_000
    assert sum(durations) <= 15_000
    assert durations.count(FRAME_MS) >= 3 * 50 + 52


def test_a_game_with_no_moves_is_one_frame():
    game = Game.begin(deal(1), AutoPlay.SAFE)
    ((pixels, _),) = frames(draw_replay(game, title="", detail=str))
    assert read_columns(pixels) == game.position.columns


@pytest.mark.parametrize("moves", [60, 1000])
def test_a_long_game_is_thinned_to_the_size_limit_and_keeps_both_ends(monkeypatch, moves):
    monkeypatch.setattr("render.pictures.replay.MOST_BYTES", 150_000)
    game = Game.begin(deal(1), AutoPlay.OFF).play(Move(COLUMNS[0], CELLS[0]), AutoPlay.OFF)
    for number in range(moves - 1):
        game = game.play(Move(CELLS[number % 4], CELLS[(number + 1) % 4]), AutoPlay.OFF)
    data = draw_replay(game, title="", detail=str)
    assert len(data) <= 150_000
    (first, _), *between, (last, _) = frames(data)
    assert 8 < len(between) < 100
    assert read_columns(first) == game.start.columns
    assert (last[:200] == board(game.position, detail=str(moves))[:200]).all()


def test_the_call_can_be_sent_to_another_process():
    game = random_game(3, moves=1)
    call = partial(draw_replay, game, title="Deal 3", detail=["Deal", "First"], look=PLAIN)
    (first, _), *_, (last, _) = frames(pickle.loads(pickle.dumps(call))())
    for pixels, detail in ((first, "Deal"), (last, "First")):
        expected = board(game.start, title="Deal 3", detail=detail)
        assert (pixels[:HEADER_HEIGHT] == expected[:HEADER_HEIGHT]).all()


def test_too_few_captions_are_refused():
    with pytest.raises(ValueError, match="moves 0 to 1 need a caption each"):
        draw_replay(short_win(), title="", detail=["Deal"])


def test_every_index_survives_the_gif_encoder():
    noise = np.random.default_rng(1).integers(0, TRANSPARENT, (3, 40, 50), np.uint8)
    noise[2] = noise[1]
    noise[2, 30, 20] = (noise[1, 30, 20] + 40) % 200
    canvases = [Canvas(50, 40, Ink.FELT) for _ in noise]
    for canvas, pixels in zip(canvases, noise, strict=True):
        canvas.pixels[...] = pixels
    data = b"".join(gif_frames((canvas, 70) for canvas in canvases))
    colours = np.frombuffer(palette(PLAIN), np.uint8).reshape(-1, 3)
    decoded = frames(gif_header(50, 40, PLAIN) + data + GIF_TRAILER)
    for (pixels, duration), indices in zip(decoded, noise, strict=True):
        assert duration == 70
        assert (pixels == colours[indices]).all()
