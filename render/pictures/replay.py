"""A game as an animation."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

from freecell.cards import KING, Card
from freecell.game import Game
from freecell.moves import HOME, Area, Move
from freecell.position import Pile, Position
from freecell.rules import apply_move
from render.parts.canvas import Canvas
from render.parts.captions import DEFAULT_LABELS, Highlight, Labels
from render.parts.cards import column_card
from render.parts.encoders import GIF_TRAILER, gif_frames, gif_header
from render.parts.geometry import (
    CARD_HEIGHT,
    COLUMNS_Y,
    HEADER_HEIGHT,
    TOP_ROW_Y,
    WIDTH,
    TableSize,
    foundation_spot,
    spot_of,
    tight_size,
)
from render.parts.header_and_footer import draw_header
from render.parts.look import DEFAULT_LOOK, Look
from render.parts.marks import CardMarks, Mark, MarkStyle
from render.parts.palette import Ink
from render.parts.table import draw_table
from render.pictures.win import celebration_height, draw_celebration

MOST_BYTES = 1_950_000
# Pairs of (moves, frames): a game of up to that many one-card moves fits in MOST_BYTES when each
# move's card is in the air for that many frames.
_SLIDES = ((64, 4), (90, 3), (120, 2), (170, 1))
# Each card of a moved run after the first adds this fraction of a one-card move to the file.
_FURTHER_CARD = 0.4
_MOST_STILLS = 70
_BOUNCE_FRAMES = 26
_BOUNCE_MS = 40
# How far left each King drifts, in pixels, in the time of its first fall.
_DRIFTS = (215, 130, 270, 75)
_LAST_MS = 2400
_IN_AIR = Mark(MarkStyle.MOVING, Ink.GOLD)

FRAME_MS = 30
_FIRST_MS = 700
# The pause after each move is chosen so that all the moves take about this long, but it stays
# between the shortest and the longest rest.
_MOVES_MS = 9000
_SHORTEST_REST_MS = 60
_LONGEST_REST_MS = 450
_STILL_MS = 200

# A drawn frame, and how many milliseconds it is shown for.
Shot = tuple[Canvas, int]


class Flight(NamedTuple):
    """Cards on their way from where they lie in one position to where they lie in the next."""

    cards: Pile
    before: Position
    after: Position


class Scene(NamedTuple):
    """What one frame of move `number` shows.

    `lying` is the position without the cards in the air. `flying` pairs each flight with how far
    along it is, from 0 to 1.
    """

    number: int
    lying: Position
    flying: tuple[tuple[Flight, float], ...]
    milliseconds: int


def draw_replay(
    game: Game,
    *,
    title: str,
    detail: Sequence[str] | Callable[[int], str],
    banner: Sequence[str] = (),
    highlights: Sequence[Highlight] = (),
    look: Look = DEFAULT_LOOK,
    labels: Labels = DEFAULT_LABELS,
) -> bytes:
    """A looping GIF under 2 MB, with `detail[n]` or `detail(n)` as the caption after n moves.

    The longer the game, the fewer frames a move has, and a very long one skips moves.
    The look's `mark_next` is ignored, since a viewer has no move to find.
    """
    if not callable(detail) and len(detail) <= game.moves:
        raise ValueError(f"moves 0 to {game.moves} need a caption each, but got {len(detail)}")
    caption = detail if callable(detail) else detail.__getitem__
    for script in _scripts(game):
        scenes = list(script)
        size = tight_size(scene.lying for scene in scenes)
        if game.position.won:
            size = size.at_least(celebration_height(banner, highlights))
        painter = _ScenePainter(title, caption, labels, size)
        ending = painter.ending(scenes[-1], banner, highlights)
        data = bytearray(gif_header(WIDTH, HEADER_HEIGHT + size.height, look))
        for frame in gif_frames(chain(map(painter.shot, scenes[:-1]), ending)):
            data += frame
            if len(data) >= MOST_BYTES:
                break
        else:
            break
    return bytes(data + GIF_TRAILER)


def _scripts(game: Game) -> Iterator[Iterable[Scene]]:
    """Ways to show the game, each with fewer frames than the last, to try until one fits."""
    load = sum(1 + _FURTHER_CARD * (len(step.cards) - 1) for step in game.steps[1:])
    slides = [frames for most, frames in _SLIDES if load <= most]
    for frames in slides[::2]:
        yield sliding_scenes(game, frames)
    shown = min(game.moves, _MOST_STILLS)
    while shown:
        yield _still_scenes(game, shown)
        shown //= 2


@dataclass(frozen=True, slots=True)
class _ScenePainter:
    title: str
    caption: Callable[[int], str]
    labels: Labels
    size: TableSize

    def shot(self, scene: Scene) -> Shot:
        return draw_scene(self._bare(scene.number), scene, self.labels, HEADER_HEIGHT, self.size)

    def ending(
        self, scene: Scene, banner: Sequence[str], highlights: Sequence[Highlight]
    ) -> Iterator[Shot]:
        """The last scene, and after a win the cards bouncing off and the celebration."""
        canvas, _ = self.shot(scene)
        if scene.lying.won:
            yield canvas, 5 * FRAME_MS
            yield from self._bounce(canvas, scene.lying)
            canvas = self._bare(scene.number)
            draw_celebration(canvas, banner, highlights, HEADER_HEIGHT, self.size.height)
        yield canvas, _LAST_MS

    def _bare(self, number: int) -> Canvas:
        canvas = Canvas(WIDTH, HEADER_HEIGHT + self.size.height, Ink.FELT)
        draw_header(canvas, self.title, self.caption(number))
        return canvas

    def _bounce(self, canvas: Canvas, won: Position) -> Iterator[Shot]:
        """The Kings leap from the foundations and bounce along the table, leaving trails."""
        kings = [card for pile in won.foundations for card in pile if card.rank == KING]
        drop = canvas.height - CARD_HEIGHT - HEADER_HEIGHT - TOP_ROW_Y
        for frame in range(_BOUNCE_FRAMES):
            canvas = canvas.copy()
            for index, king in enumerate(kings):
                x, y = _corner(won, king, HEADER_HEIGHT, self.size)
                for stamp in (2 * frame, 2 * frame + 1):
                    time = (stamp - 2 * index) / 17
                    if time > 0:
                        left = x - round(time * _DRIFTS[index])
                        top = y + round(drop * _fallen(time))
                        canvas.overlay(column_card(king, None, None).pixels, left, top)
            yield canvas, _BOUNCE_MS


def draw_scene(canvas: Canvas, scene: Scene, labels: Labels, top: int, size: TableSize) -> Shot:
    """On a table that starts at `top`."""
    draw_table(canvas, CardMarks(scene.lying), labels, top, size)
    for flight, share in scene.flying:
        eased = share * share * (3 - 2 * share)
        x, y = _corner(flight.before, flight.cards[0], top, size)
        to_x, to_y = _corner(flight.after, flight.cards[0], top, size)
        x, y = round(x + (to_x - x) * eased), round(y + (to_y - y) * eased)
        for index, card in enumerate(flight.cards):
            canvas.overlay(
                column_card(card, _IN_AIR, None).pixels, x, y + index * size.widest_strip
            )
    return canvas, scene.milliseconds


def _corner(position: Position, card: Card, top: int, size: TableSize) -> tuple[int, int]:
    place, count = position.locate(card)
    if place == HOME:
        pile = next(n for n, cards in enumerate(position.foundations) if card in cards)
        return foundation_spot(position, pile).left, top + TOP_ROW_Y
    if place.area is Area.CELL:
        return spot_of(place).left, top + TOP_ROW_Y
    depth = len(position.cards_at(place)) - count
    return spot_of(place).left, top + COLUMNS_Y + depth * size.widest_strip


def _fallen(time: float) -> float:
    """How far down a bouncing card is, from 0 at its start to 1 on the floor, first hit at 1."""
    speed, middle = 1.0, 0.0
    while time > middle + speed and speed > 0.1:
        middle += speed * 1.75
        speed *= 0.75
    return min(1 - speed**2 + (time - middle) ** 2, 1)


def sliding_scenes(
    game: Game, frames: int, longest_rest: int = _LONGEST_REST_MS
) -> Iterator[Scene]:
    """Scenes of every move, in which the moved cards are in the air for `frames` frames.

    Cards that go home by themselves leave one frame apart, and the next move does not wait for
    them to land.
    """
    rest = _MOVES_MS // max(game.moves, 1) - frames * FRAME_MS
    rest = min(max(rest // 10 * 10, _SHORTEST_REST_MS), longest_rest)
    position = game.start
    yield Scene(0, position, (), _FIRST_MS)
    in_air: list[tuple[Flight, int]] = []

    def advance(number: int, milliseconds: int = FRAME_MS) -> Scene:
        in_air[:] = [(flight, age + 1) for flight, age in in_air if age < frames]
        flying = tuple((flight, age / (frames + 1)) for flight, age in in_air)
        cards = {card for flight, _ in in_air for card in flight.cards}
        return Scene(number, _without(position, cards), flying, milliseconds)

    for number, step in enumerate(game.steps):
        for index, move in enumerate(step.all_moves):
            flight = _flight(position, move)
            position = flight.after
            in_air.append((flight, 0))
            yield advance(number)
            if index == 0 and step.move is not None:
                yield from (advance(number) for _ in range(frames - 1))
                yield advance(number, rest)
    while in_air:
        yield advance(game.moves)


def _still_scenes(game: Game, shown: int) -> Iterator[Scene]:
    """The deal and `shown` positions evenly spaced up to the last, for a game too long to slide."""
    yield Scene(0, game.start, (), _FIRST_MS)
    for index in range(1, shown + 1):
        number = game.moves * index // shown
        yield Scene(number, game.steps[number].position, (), _STILL_MS)


def _flight(position: Position, move: Move) -> Flight:
    cards = position.cards_at(move.source)[-move.count :]
    return Flight(cards, position, apply_move(position, move))


def _without(position: Position, cards: set[Card]) -> Position:
    def kept(piles: tuple[Pile, ...]) -> tuple[Pile, ...]:
        return tuple(tuple(card for card in pile if card not in cards) for pile in piles)

    cells = tuple(None if card in cards else card for card in position.cells)
    columns, foundations = kept(position.columns), kept(position.foundations)
    return replace(position, columns=columns, cells=cells, foundations=foundations)
