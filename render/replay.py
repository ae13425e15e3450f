"""A game as an animation."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from freecell.game import Game, Step
from freecell.rules import apply_move
from render import gif
from render.board import board_canvas
from render.canvas import Canvas
from render.header import draw_header
from render.layout import HEADER_HEIGHT, WIDTH, stepped_height
from render.look import DEFAULT_LOOK, Look
from render.marks import Marks
from render.words import DEFAULT_LABELS, Labels

MOST_BYTES = 1_900_000
_MOST_MOVES_SHOWN = 150
_FIRST_MS = 1500
_MOVE_MS = 600
_CASCADE_MS = 100
_LAST_MS = 4000


class _Shot(NamedTuple):
    number: int
    step: Step
    milliseconds: int


def draw_replay(
    game: Game,
    *,
    title: str,
    detail: Callable[[int], str],
    banner: Sequence[str] = (),
    look: Look = DEFAULT_LOOK,
    labels: Labels = DEFAULT_LABELS,
) -> bytes:
    """A looping GIF under 2 MB, in which `detail(n)` words move n. A long game skips moves."""

    def draw(shots: list[_Shot], height: int) -> Iterator[tuple[Canvas, int]]:
        for shot in shots:
            marks = Marks(shot.step.position)
            marks.add_last(shot.step)
            canvas = board_canvas(marks, height, banner, labels)
            draw_header(canvas, title, detail(shot.number))
            yield canvas, shot.milliseconds

    shown = min(game.moves, _MOST_MOVES_SHOWN)
    while True:
        shots = _shots(game, shown)
        height = stepped_height(shot.step.position for shot in shots)
        data = bytearray(gif.header(WIDTH, HEADER_HEIGHT + height, look))
        for done, frame in enumerate(gif.frames(draw(shots, height))):
            data += frame
            if len(data) > MOST_BYTES and shown > 1:
                # Moves further apart differ more, so aim well under what did fit.
                shown = max(min(done, shown) * 2 // 3, 1)
                break
        else:
            return bytes(data + gif.TRAILER)


def _shots(game: Game, shown: int) -> list[_Shot]:
    """The opening, and `shown` moves evenly spaced up to the last."""
    shots = [_Shot(0, game.steps[0], _FIRST_MS)]
    numbers = (game.moves * index // shown for index in range(1, shown + 1))
    shots += [_Shot(number, game.steps[number], _MOVE_MS) for number in numbers]
    if game.moves:
        shots[-1:] = _cascade(game)
    shots[-1] = shots[-1]._replace(milliseconds=_LAST_MS)
    return shots


def _cascade(game: Game) -> Iterator[_Shot]:
    """The last move, and then its automatic moves one by one."""
    position = game.steps[-2].position
    for index, move in enumerate(game.steps[-1].all_moves):
        cards = position.cards_at(move.source)[-move.count :]
        position = apply_move(position, move)
        yield _Shot(game.moves, Step(move, cards, (), position), _CASCADE_MS if index else _MOVE_MS)
