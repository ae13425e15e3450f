"""A replay's timing: which cards lie where, and which are in the air, in each frame."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from freecell.cards import Card
from freecell.game import Game
from freecell.moves import Move
from freecell.position import Pile, Position
from freecell.rules import apply_move

FRAME_MS = 30
_FIRST_MS = 700
# The moves share this much time, unless each would have less than its frames need or too much.
_MOVES_MS = 9000
_SHORTEST_REST_MS = 60
_LONGEST_REST_MS = 450
_STILL_MS = 200


class Flight(NamedTuple):
    """Cards on their way from where they lie in one position to where they lie in the next."""

    cards: Pile
    before: Position
    after: Position


class Scene(NamedTuple):
    """One frame. `flying` pairs each flight with how far along it is, from 0 to 1."""

    number: int
    lying: Position
    flying: tuple[tuple[Flight, float], ...]
    milliseconds: int


def sliding_scenes(game: Game, frames: int) -> Iterator[Scene]:
    """Every move, with its cards in the air for so many frames.

    Cards that go home by themselves leave one frame apart, and the next move does not wait for
    them to land.
    """
    rest = _MOVES_MS // max(game.moves, 1) - frames * FRAME_MS
    rest = min(max(rest // 10 * 10, _SHORTEST_REST_MS), _LONGEST_REST_MS)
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


def still_scenes(game: Game, shown: int) -> Iterator[Scene]:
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
